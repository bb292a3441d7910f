//! Enemy tanks: they look for a shot, straight or banked, show it, and fire a real shell.

use glam::{Vec3, Vec3Swizzles};

use super::{leading, stances};
use crate::sim::clock::{TICK_SECONDS, ticks_in};
use crate::sim::event::{DungeonEvent, Event};
use crate::sim::physics::{at_height, bearing, wrap_degrees, yaw_of};
use crate::sim::rules::{EnemyCannon, EnemyKind, Weapon};
use crate::sim::setup::TankIndex;
use crate::sim::world::dungeon::{Attack, Enemy, GUN_METRES, Stance, are_level};
use crate::sim::world::{Projectile, Shot, World};

/// They take turns to look for a shot, each once in this many ticks.
const SEARCH_TICKS: u64 = 20;
/// Fast enough to come round within any wind-up that gives a fair warning.
const TURRET_DEGREES_A_SECOND: f32 = 540.0;
/// Between the shells of a fan.
const FAN_DEGREES: f32 = 16.0;
/// A shell flies this much further than the longest course that is tried.
pub const OVERSHOOT: f32 = 1.25;

pub fn turn_turret(world: &World, enemy: &mut Enemy, tank: TankIndex) {
    let wanted = match enemy.stance {
        Stance::WindingUp(Attack::Cannon) => enemy.aim,
        _ => yaw_of((world.tanks[tank].position - enemy.position).xz()),
    };
    let (yaw, max) = (enemy.turret_yaw(), TURRET_DEGREES_A_SECOND * TICK_SECONDS);
    enemy.turret = Some(wrap_degrees(
        yaw + wrap_degrees(wanted - yaw).clamp(-max, max),
    ));
}

/// Its aim is fixed from here on, so a tank that heeds the warning is missed.
pub fn take_aim(
    world: &World,
    enemy: &mut Enemy,
    cannon: EnemyCannon,
    tank: TankIndex,
    events: &mut Vec<Event>,
) {
    if enemy.rest_ticks > 0 || !(world.tick + u64::from(enemy.id)).is_multiple_of(SEARCH_TICKS) {
        return;
    }
    let (from, mut target) = (
        enemy.position + Vec3::Y * GUN_METRES,
        world.tanks[tank].position,
    );
    if world.dungeon.kind_of(enemy).leads {
        target += leading::lead(world, tank, from, cannon.speed, cannon.windup);
    }
    let straight = enemy.sees_tank.then(|| yaw_of((target - from).xz()));
    let banked = || {
        let is_worth_a_look =
            are_level(enemy.position, target) && from.distance(target) < cannon.range;
        (1..=cannon.walls.min(2))
            .filter(|_| is_worth_a_look)
            .find_map(|walls| {
                world
                    .bank_shots(from, target.xz(), walls, cannon.range)
                    .next()
            })
            .map(|shot| shot.yaw)
    };
    let yaw = if cannon.prefers_banks {
        banked().or(straight)
    } else {
        straight.or_else(banked)
    };
    if let Some(yaw) = yaw {
        enemy.aim = yaw;
        stances::wind_up(enemy, Attack::Cannon, cannon.windup, events);
    }
}

pub fn fire(
    world: &mut World,
    enemy: &Enemy,
    kind: &EnemyKind,
    tank: TankIndex,
    events: &mut Vec<Event>,
) {
    let Some(cannon) = kind.cannon else { return };
    let (position, target) = (
        enemy.position + Vec3::Y * GUN_METRES,
        world.tanks[tank].centre(),
    );
    // A level shell finds its own way down from a deck, but has to be lobbed up to one.
    let climb = if target.y > position.y {
        let seconds = (target.xz().distance(position.xz()) / cannon.speed).max(0.2);
        (target.y - position.y) / seconds + world.rules.tuning.flight.gravity * seconds / 2.0
    } else {
        0.0
    };
    let mut shot = Shot::new(0, Weapon::SHELL);
    shot.enemy = Some(enemy.kind);
    for yaw in fan(enemy, kind) {
        let velocity = at_height(bearing(yaw) * cannon.speed, climb);
        let shell = Projectile::new(
            &mut world.next_projectile,
            shot,
            position,
            velocity,
            &world.rules,
        );
        let ticks_left = ticks_in(cannon.range * OVERSHOOT / cannon.speed);
        world.projectiles.push(Projectile {
            ticks_left,
            ..shell
        });
    }
    let direction = at_height(bearing(enemy.aim), 0.0);
    events.push(Event::Dungeon(DungeonEvent::EnemyFired {
        kind: enemy.kind,
        position: position + direction * kind.radius,
        direction,
    }));
}

/// The yaw of each shell. The first is on its aim, and the rest are to either side in turn.
pub fn fan(enemy: &Enemy, kind: &EnemyKind) -> impl Iterator<Item = f32> + use<> {
    let (aim, shells) = (
        enemy.aim,
        kind.phase(enemy.phase).map_or(1, |phase| phase.shells),
    );
    (0..shells).map(move |shell| aim + super::fanned(shell) * FAN_DEGREES)
}
