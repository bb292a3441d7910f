//! What takes an enemy time: winding up, charging, lying stunned, staying shut and arriving.

use glam::Vec3Swizzles;

use super::{attacks, gunnery, harm};
use crate::sim::clock::{TICK_SECONDS, ticks_in};
use crate::sim::event::{Cause, DungeonEvent, Event};
use crate::sim::physics::{at_height, bearing, wrap_degrees, yaw_of};
use crate::sim::rules::{Charge, EnemyKind};
use crate::sim::setup::TankIndex;
use crate::sim::world::World;
use crate::sim::world::dungeon::{Attack, Dungeon, Enemy, Stance, WARNING_TICKS, are_level};

/// A charge that meets nothing runs this many times the range from which it may start.
pub const OVERRUN: f32 = 1.6;

pub fn wind_up(enemy: &mut Enemy, attack: Attack, seconds: f32, events: &mut Vec<Event>) {
    enemy.take_stance(Stance::WindingUp(attack), seconds);
    let (kind, position) = (enemy.kind, enemy.position);
    events.push(Event::Dungeon(DungeonEvent::WoundUp {
        kind,
        attack,
        position,
    }));
}

/// A tick of any stance but `Ready`.
pub fn carry_on(
    world: &mut World,
    enemy: &mut Enemy,
    kind: &EnemyKind,
    tank: TankIndex,
    pace: f32,
    events: &mut Vec<Event>,
) {
    enemy.gun_ticks = enemy.gun_ticks.max(WARNING_TICKS);
    enemy.stance_ticks.0 = enemy.stance_ticks.0.saturating_add(1);
    if let (Stance::Charging, Some(charge)) = (enemy.stance, kind.charge) {
        enemy.rest_ticks = ticks_in(charge.seconds / pace);
        rush(world, enemy, kind, charge, events);
    }
    if enemy.stance_ticks.0 < enemy.stance_ticks.1 {
        return;
    }
    let ended = enemy.stance;
    enemy.take_stance(Stance::Ready, 0.0);
    match (ended, kind.cannon, kind.charge) {
        (Stance::WindingUp(Attack::Bite), ..) => attacks::snap(world, enemy, kind, tank, events),
        (Stance::WindingUp(Attack::Blast), ..) => attacks::blow_up(enemy, kind, events),
        (Stance::WindingUp(Attack::Cannon), Some(cannon), _) => {
            enemy.rest_ticks = ticks_in(cannon.seconds / pace);
            gunnery::fire(world, enemy, kind, tank, events);
        }
        (Stance::WindingUp(Attack::Charge), _, Some(charge)) => {
            enemy.take_stance(Stance::Charging, charge.range * OVERRUN / charge.speed);
        }
        _ => {}
    }
}

/// It charges the way that it faces as it begins to wind up, so a step aside is enough.
pub fn square_up(
    world: &World,
    enemy: &mut Enemy,
    charge: Charge,
    tank: TankIndex,
    events: &mut Vec<Event>,
) {
    const SQUARE_DEGREES: f32 = 4.0;
    let target = world.tanks[tank].position;
    if enemy.rest_ticks == 0
        && enemy.sees_tank
        && are_level(enemy.position, target)
        && enemy.position.distance(target) < charge.range
        && enemy.degrees_off(target).abs() < SQUARE_DEGREES
    {
        wind_up(enemy, Attack::Charge, charge.windup, events);
    }
}

fn rush(
    world: &mut World,
    enemy: &mut Enemy,
    kind: &EnemyKind,
    charge: Charge,
    events: &mut Vec<Event>,
) {
    /// A wall that leaves it more than this share of its stride was only grazed.
    const GRAZE: f32 = 0.8;
    let Dungeon { paths, grid, .. } = &world.dungeon;
    let (here, way, stride) = (
        enemy.position.xz(),
        bearing(enemy.yaw),
        charge.speed * TICK_SECONDS,
    );
    let there = paths.confine(grid, grid.tile_at(here), here + way * stride, kind.radius);
    enemy.position = at_height(there, grid.height_in(grid.tile_at(there), there));
    enemy.walked_metres += stride;
    let is_run_down = |&tank: &TankIndex| {
        let target = &world.tanks[tank];
        target.is_alive()
            && attacks::is_within(enemy, kind, target, 0.0)
            && (target.position.xz() - there).dot(way) > 0.0
    };
    if let Some(tank) = (0..world.tanks.len()).find(is_run_down) {
        harm::hurt_tank(world, tank, charge.damage, Cause::Ram, events);
        enemy.take_stance(Stance::Ready, 0.0);
    } else if (there - here).dot(way) < GRAZE * stride {
        enemy.take_stance(Stance::Stunned, charge.stun);
        let position = enemy.centre(kind) + at_height(way * kind.radius, 0.0);
        events.push(Event::Dungeon(DungeonEvent::Crashed {
            kind: enemy.kind,
            position,
        }));
    }
}

/// Shuts a shy enemy, or keeps it shut, while a barrel points at it.
pub fn flinch(world: &World, enemy: &mut Enemy, kind: &EnemyKind) {
    let Some(shy) = kind.shy else { return };
    let centre = enemy.centre(kind);
    let is_pointed_at = world.living_tanks().any(|(_, tank)| {
        wrap_degrees(yaw_of((centre - tank.position).xz()) - tank.aim.yaw).abs() < shy.degrees
            && world.cast_ray(tank.pivot(), centre).is_none()
    });
    if is_pointed_at && matches!(enemy.stance, Stance::Ready | Stance::Shut) {
        enemy.is_awake = true;
        enemy.take_stance(Stance::Shut, shy.seconds);
    }
}

/// Moves on to the next phase once its life is low enough. That ends a stun, too.
pub fn change_phase(world: &World, enemy: &mut Enemy, kind: &EnemyKind, events: &mut Vec<Event>) {
    let next = kind.phases.get(usize::from(enemy.phase));
    if next.is_some_and(|next| enemy.life < next.below * world.dungeon.full_life(enemy.kind)) {
        enemy.phase += 1;
        if enemy.stance == Stance::Stunned {
            enemy.take_stance(Stance::Ready, 0.0);
        }
        let (kind, phase, position) = (enemy.kind, enemy.phase, enemy.position);
        events.push(Event::Dungeon(DungeonEvent::PhaseBegan {
            kind,
            phase,
            position,
        }));
    }
}
