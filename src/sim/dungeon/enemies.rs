//! The enemies' part of a tick: they wake, walk towards the tanks and jostle.

use std::ops::ControlFlow;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{attacks, gunnery, leading, stances};
use crate::sim::clock::TICK_SECONDS;
use crate::sim::event::{DungeonEvent, Event};
use crate::sim::physics::{at_height, bearing, wrap_degrees};
use crate::sim::rules::EnemyKind;
use crate::sim::setup::TankIndex;
use crate::sim::world::dungeon::{
    Attack, Dungeon, Enemy, FRONT_DEGREES, GUN_METRES, Grid, Stance, are_level,
};
use crate::sim::world::{Tank, World};

/// Enemies take turns to look for a tank, each once in this many ticks.
const LOOK_TICKS: u64 = 8;
/// Below half its life, a boss with no phases does everything this much faster.
const ENRAGED_PACE: f32 = 1.5;
const CHILLED_PACE: f32 = 0.45;

pub fn move_enemies(world: &mut World, events: &mut Vec<Event>) {
    let rules = Arc::clone(&world.dungeon.rules);
    world.dungeon.sort_crowd(world.revision);
    // Those born in this tick first act in the next.
    for index in 0..world.dungeon.enemies.len() {
        let mut enemy = world.dungeon.enemies[index];
        let kind = &rules.enemies[enemy.kind];
        enemy.previous_position = enemy.position;
        if let Some(tank) = nearest_tank(world, enemy.position).filter(|_| enemy.life > 0.0) {
            look(world, &mut enemy, kind, tank, events);
            if enemy.is_awake {
                act(world, &mut enemy, kind, tank, events);
            }
            if kind.heavy && enemy.stance != Stance::Arriving {
                stop_tanks(world, &enemy, kind);
            }
        }
        world.dungeon.enemies[index] = enemy;
    }
    world.dungeon.sort_crowd(world.revision);
}

fn act(
    world: &mut World,
    enemy: &mut Enemy,
    kind: &EnemyKind,
    tank: TankIndex,
    events: &mut Vec<Event>,
) {
    stances::change_phase(world, enemy, kind, events);
    let pace = pace(world, enemy, kind);
    enemy.slow_ticks = enemy.slow_ticks.saturating_sub(1);
    if kind.cannon.is_some() {
        gunnery::turn_turret(world, enemy, tank);
    }
    if matches!(
        enemy.stance,
        Stance::Ready | Stance::WindingUp(Attack::Bite | Attack::Blast)
    ) {
        walk(world, enemy, kind, tank, pace);
    }
    if enemy.stance != Stance::Ready {
        return stances::carry_on(world, enemy, kind, tank, pace, events);
    }
    enemy.rest_ticks = enemy.rest_ticks.saturating_sub(1);
    attacks::touch(world, enemy, kind, tank, events);
    attacks::open_fire(world, enemy, kind, tank, pace, events);
    attacks::breed(world, enemy, kind, pace, events);
    if let (Stance::Ready, Some(charge)) = (enemy.stance, kind.charge) {
        stances::square_up(world, enemy, charge, tank, events);
    }
    if let (Stance::Ready, Some(cannon)) = (enemy.stance, kind.cannon) {
        gunnery::take_aim(world, enemy, cannon, tank, events);
    }
}

fn pace(world: &World, enemy: &Enemy, kind: &EnemyKind) -> f32 {
    let is_enraged = kind.boss
        && kind.phases.is_empty()
        && enemy.life < world.dungeon.full_life(enemy.kind) / 2.0;
    let own = match kind.phase(enemy.phase) {
        Some(phase) => phase.pace,
        None if is_enraged => ENRAGED_PACE,
        None => 1.0,
    };
    own * if enemy.slow_ticks > 0 && !kind.boss {
        CHILLED_PACE
    } else {
        1.0
    }
}

fn nearest_tank(world: &World, point: Vec3) -> Option<TankIndex> {
    let distance = |tank: &Tank| tank.position.distance_squared(point).to_bits();
    let nearest = world.living_tanks().min_by_key(|(_, tank)| distance(tank));
    nearest.map(|(index, _)| index)
}

fn walk_to_tank(world: &World, enemy: &Enemy) -> Option<f32> {
    let Dungeon { paths, grid, .. } = &world.dungeon;
    paths.metres_from(grid.tile_at(enemy.position.xz()))
}

fn look(
    world: &World,
    enemy: &mut Enemy,
    kind: &EnemyKind,
    tank: TankIndex,
    events: &mut Vec<Event>,
) {
    if (world.tick + u64::from(enemy.id)).is_multiple_of(LOOK_TICKS) {
        let ranges = [
            kind.gun_in(enemy.phase).map(|gun| gun.range),
            kind.cannon.map(|cannon| cannon.range),
            kind.charge.map(|charge| charge.range),
        ];
        if let Some(range) = ranges.into_iter().flatten().reduce(f32::max) {
            let (eye, target) = (
                enemy.position + Vec3::Y * GUN_METRES,
                world.tanks[tank].pivot(),
            );
            let sight = if enemy.is_awake {
                range
            } else {
                range.min(kind.alert)
            };
            enemy.sees_tank = eye.distance(target) < sight && world.cast_ray(eye, target).is_none();
        }
        stances::flinch(world, enemy, kind);
    }
    let is_alerted = || {
        enemy.sees_tank
            || enemy.last_hurt_tick.is_some()
            || walk_to_tank(world, enemy).is_some_and(|metres| metres <= kind.alert)
    };
    if !enemy.is_awake && is_alerted() {
        enemy.is_awake = true;
        if kind.boss {
            let position = enemy.position;
            events.push(Event::Dungeon(DungeonEvent::BossWoke { position }));
        }
    }
}

fn walk(world: &World, enemy: &mut Enemy, kind: &EnemyKind, tank: TankIndex, pace: f32) {
    let Dungeon { paths, grid, .. } = &world.dungeon;
    let (here, tank_position) = (enemy.position.xz(), world.tanks[tank].position);
    let tile = grid.tile_at(here);
    let is_close_enough = enemy.sees_tank && here.distance(tank_position.xz()) < kind.stand_off;
    let is_circling = is_close_enough && kind.circles;
    let goal = match paths.metres_from(tile) {
        _ if is_circling => Some(here + circling(world, enemy, tank_position.xz() - here)),
        Some(metres) if let Some(point) = cut_off(world, enemy, kind, tank, metres) => Some(point),
        Some(metres) if metres <= Grid::TILE_METRES => Some(tank_position.xz()),
        _ => (paths.next_tile(grid, tile, is_flanker(enemy, kind))).map(|tile| grid.centre(tile)),
    };
    // A turret aims for itself, and a charge needs facing only when it is due.
    let is_aiming = kind.cannon.is_none() && (kind.charge.is_none() || enemy.rest_ticks == 0);
    let faced = if enemy.sees_tank && is_aiming {
        Some(tank_position.xz())
    } else {
        goal
    };
    let off = faced.map_or(0.0, |point| enemy.degrees_off(at_height(point, 0.0)));
    let max = kind.turn * pace * TICK_SECONDS;
    enemy.yaw = wrap_degrees(enemy.yaw + off.clamp(-max, max));
    if kind.speed == 0.0 {
        return;
    }
    // It turns before it walks, so one that turns slowly can be circled.
    let stride = match goal {
        Some(goal) if (is_circling || !is_close_enough) && off.abs() < FRONT_DEGREES => {
            (goal - here).normalize_or_zero() * (kind.speed * pace * TICK_SECONDS)
        }
        _ => Vec2::ZERO,
    };
    let there = paths.confine(
        grid,
        tile,
        here + stride + jostle(world, enemy, kind),
        kind.radius,
    );
    enemy.position = at_height(there, grid.height_in(grid.tile_at(there), there));
    enemy.walked_metres += stride.length();
}

/// Where a flanker that leads can meet a tank that is `metres` away on foot, if it has a clear run.
fn cut_off(
    world: &World,
    enemy: &Enemy,
    kind: &EnemyKind,
    tank: TankIndex,
    metres: f32,
) -> Option<Vec2> {
    const NEAR_METRES: f32 = 20.0;
    /// A tank that will have gone no further is as good as standing.
    const STANDING_METRES: f32 = 0.5;
    let (grid, target) = (&world.dungeon.grid, world.tanks[tank].position);
    let is_hunting = kind.leads && kind.stand_off == 0.0 && kind.speed > 0.0;
    if !is_hunting
        || metres > NEAR_METRES
        || !is_flanker(enemy, kind)
        || !are_level(enemy.position, target)
    {
        return None;
    }
    let gap = (enemy.position.distance(target) - kind.radius - Tank::RADIUS).max(0.0);
    let lead = leading::travel(world, tank, gap / kind.speed);
    let (here, point) = (enemy.position.xz(), (target + lead).xz());
    let ahead = grid.tile_at(here.move_towards(point, Grid::TILE_METRES / 2.0));
    let is_clear = world.dungeon.paths.metres_from(ahead).is_some();
    (is_clear && lead.length() > STANDING_METRES).then_some(point)
}

/// Multiples of the golden ratio are spread evenly, so any run of ids has its share of flankers.
fn is_flanker(enemy: &Enemy, kind: &EnemyKind) -> bool {
    const GOLDEN: u16 = 40_503;
    f32::from((enemy.id as u16).wrapping_mul(GOLDEN)) < kind.flank * 65_536.0
}

/// Across the way to the tank, and a little back from it. It changes sides now and then.
fn circling(world: &World, enemy: &Enemy, to_tank: Vec2) -> Vec2 {
    const SIDE_TICKS: u64 = 170;
    let is_leftward = ((world.tick + 53 * u64::from(enemy.id)) / SIDE_TICKS).is_multiple_of(2);
    to_tank.perp() * if is_leftward { 1.0 } else { -1.0 } - to_tank / 4.0
}

/// How far its neighbours and the tanks push it in this tick.
fn jostle(world: &World, enemy: &Enemy, kind: &EnemyKind) -> Vec2 {
    /// Well under any radius, so that no crush can force it through a corner.
    const MAX_METRES: f32 = 0.18;
    /// Of the overlap with a neighbour, who gives way too.
    const SHARE: f32 = 0.3;
    /// As many as fit round it. In a worse crush it heeds no more, so the cost stays in step.
    const MAX_NEIGHBOURS: u32 = 6;
    let dungeon = &world.dungeon;
    let here = enemy.position.xz();
    let overlap = |other: Vec3, radius: f32| {
        let (offset, clearance) = (here - other.xz(), kind.radius + radius);
        if offset.length_squared() >= clearance * clearance || !are_level(other, enemy.position) {
            return Vec2::ZERO;
        }
        // Two on the very same spot part in ways of their own.
        let away = offset
            .try_normalize()
            .unwrap_or_else(|| bearing((enemy.id % 360) as f32 * 137.0));
        away * (clearance - offset.length())
    };
    let (mut push, mut neighbours) = (Vec2::ZERO, 0);
    let is_limited = !world.revision.is_first();
    // Searching from each corner in turn keeps the limit from favouring one side.
    let is_backwards = is_limited && world.tick.is_multiple_of(2);
    let _ = (dungeon.crowd).search(
        here - kind.radius,
        here + kind.radius,
        is_backwards,
        |other| {
            let other = &dungeon.enemies[other];
            let other_kind = dungeon.kind_of(other);
            if other.id != enemy.id && (other_kind.heavy || !kind.heavy) {
                let overlap = overlap(other.position, other_kind.radius);
                push += overlap * SHARE;
                neighbours += u32::from(overlap != Vec2::ZERO);
            }
            if is_limited && neighbours == MAX_NEIGHBOURS {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        },
    );
    let shove: Vec2 = (world
        .living_tanks()
        .map(|(_, tank)| overlap(tank.position, Tank::RADIUS)))
    .sum();
    let give = if kind.heavy {
        kind.speed * ENRAGED_PACE * TICK_SECONDS
    } else {
        f32::MAX
    };
    (push.clamp_length_max(MAX_METRES) + shove.clamp_length_max(give))
        .clamp_length_max(kind.radius / 2.0)
}

fn stop_tanks(world: &mut World, enemy: &Enemy, kind: &EnemyKind) {
    /// Far less than a tank's radius, so that it cannot be pressed through a wall.
    const MAX_METRES: f32 = 0.6;
    for index in 0..world.tanks.len() {
        let position = world.tanks[index].position;
        let offset = (position - enemy.position).xz();
        let depth = kind.radius + Tank::RADIUS - offset.length();
        if depth > 0.0 && are_level(position, enemy.position) && world.tanks[index].is_alive() {
            let push = offset.normalize_or(Vec2::Y) * depth.min(MAX_METRES);
            world.tanks[index].position = Tank::body_at(position + at_height(push, 0.0))
                .push_out(world.space(), std::iter::empty());
        }
    }
}
