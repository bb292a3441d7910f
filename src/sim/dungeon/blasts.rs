//! Blasts: of a player's shell, with all that upgrades add to it, and of the enemies' own.

use glam::{Vec3, Vec3Swizzles};

use super::bullets;
use super::harm::{self, EnemyDamage};
use crate::sim::bodies::damage::ShotDamage;
use crate::sim::clock::ticks_in;
use crate::sim::event::{Cause, DungeonEvent, Event};
use crate::sim::physics::{Struck, yaw_of};
use crate::sim::rules::{Blast, Perks};
use crate::sim::setup::TankIndex;
use crate::sim::world::dungeon::Enemy;
use crate::sim::world::{Shot, Tank, World};

const BURST_METRES: f32 = 3.5;
/// How far lightning jumps, and its damage as a share of the blast's.
const JUMP_METRES: f32 = 10.0;
const JUMP_SHARE: f32 = 0.3;

/// A shell's or a block's. A player's does k / max(distance, 1 m), as between tanks in the other
/// modes, and spares the tanks.
pub fn splash(
    world: &mut World,
    position: Vec3,
    blast: ShotDamage,
    shot: Shot,
    events: &mut Vec<Event>,
) {
    if let Some(kind) = shot.enemy {
        let damage = world.dungeon.rules.enemies[kind]
            .cannon
            .map_or(0.0, |cannon| cannon.damage);
        let blast = Blast {
            damage,
            radius: blast.radius,
            ..Blast::default()
        };
        return explode(world, position, blast, Some(shot), events);
    }
    let perks = world.dungeon.perks(shot.tank);
    let damage = |_: &Enemy, metres: f32| {
        Some(EnemyDamage::of_shell(
            shot,
            blast.splash / metres.max(1.0),
            position,
        ))
    };
    let mut reached = blast_enemies(world, position, blast.radius, damage, events);
    if shot.walls > 0 {
        throw_lightning(
            world,
            position,
            shot,
            blast.splash * JUMP_SHARE,
            &mut reached,
            events,
        );
    }
    follow_up(world, reached, shot, &perks, events);
    if perks.sweep > 0.0 {
        let is_swept = |point: Vec3| point.distance(position) < perks.sweep;
        (world.dungeon.bullets)
            .retain(|bullet| bullet.tank.is_some() || !is_swept(bullet.position));
        for shell in &mut world.projectiles {
            if shell.shot.enemy.is_some() && is_swept(shell.position) {
                // It goes off at once, as the player's own.
                (shell.shot, shell.ticks_left) = (Shot::new(shot.tank, shell.shot.weapon), 0);
            }
        }
    }
    let degrees = 360.0 / f32::from(perks.shrapnel.max(1));
    bullets::scatter(world, shot.tank, position, 0.0, perks.shrapnel, degrees);
}

/// What upgrades add where a player's shell comes off a wall.
pub fn strike_wall(
    world: &mut World,
    position: Vec3,
    normal: Vec3,
    shot: Shot,
    events: &mut Vec<Event>,
) {
    const SPARKS_DEGREES: f32 = 120.0;
    let perks = world.dungeon.perks(shot.tank);
    if perks.tremor > 0.0 {
        let reached = burst(world, position, perks.tremor, shot, events);
        follow_up(world, reached, shot, &perks, events);
    }
    let degrees = SPARKS_DEGREES / f32::from(perks.sparks.max(1));
    bullets::scatter(
        world,
        shot.tank,
        position,
        yaw_of(normal.xz()),
        perks.sparks,
        degrees,
    );
}

/// Chills those that a blast reached, and bursts those that it killed, which reaches more.
fn follow_up(
    world: &mut World,
    mut reached: Vec<usize>,
    shot: Shot,
    perks: &Perks,
    events: &mut Vec<Event>,
) {
    let mut spent = Vec::new();
    while let Some(index) = reached.pop() {
        let enemy = &mut world.dungeon.enemies[index];
        enemy.slow_ticks = enemy.slow_ticks.max(ticks_in(perks.chill));
        if enemy.life <= 0.0 && perks.volatile > 0.0 && shot.walls > 0 && !spent.contains(&index) {
            spent.push(index);
            let position = enemy.position + Vec3::Y;
            reached.extend(burst(world, position, perks.volatile, shot, events));
        }
    }
}

fn burst(
    world: &mut World,
    position: Vec3,
    amount: f32,
    shot: Shot,
    events: &mut Vec<Event>,
) -> Vec<usize> {
    let radius = BURST_METRES * (1.0 + world.dungeon.perks(shot.tank).radius);
    events.push(Event::Dungeon(DungeonEvent::Burst { position, radius }));
    let damage = |_: &Enemy, _| Some(EnemyDamage::of_shell(shot, amount, position));
    blast_enemies(world, position, radius, damage, events)
}

/// From the blast to the nearest enemy that is still alive, and on from each to the next.
fn throw_lightning(
    world: &mut World,
    mut from: Vec3,
    shot: Shot,
    amount: f32,
    reached: &mut Vec<usize>,
    events: &mut Vec<Event>,
) {
    let first = reached.len();
    for _ in 0..world.dungeon.perks(shot.tank).lightning {
        let dungeon = &world.dungeon;
        let next = (dungeon.enemies.iter().enumerate())
            .filter(|(index, enemy)| enemy.life > 0.0 && !reached[first..].contains(index))
            .map(|(index, enemy)| (index, enemy.centre(dungeon.kind_of(enemy))))
            .filter(|&(_, to)| from.distance(to) < JUMP_METRES && !is_sheltered(world, to, from))
            .min_by_key(|(_, to)| from.distance_squared(*to).to_bits());
        let Some((index, to)) = next else { return };
        events.push(Event::ArcJumped { from, to });
        harm::hurt_enemy(
            world,
            index,
            EnemyDamage::of_shell(shot, amount, from),
            events,
        );
        reached.push(index);
        from = to;
    }
}

/// A spare tank arrives with a blast, so that a swarm at the checkpoint cannot take it too.
pub fn clear_arrival(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) {
    let Blast { damage, radius, .. } = world.dungeon.rules.tank.arrival_blast;
    let position = world.tanks[tank].centre();
    let damage = |_: &Enemy, metres: f32| {
        Some(EnemyDamage::of_blast(
            damage * (1.0 - metres / radius),
            position,
        ))
    };
    blast_enemies(world, position, radius, damage, events);
}

/// Of an enemy itself, or else of its `shell`. It hurts both sides.
pub fn explode(
    world: &mut World,
    position: Vec3,
    blast: Blast,
    shell: Option<Shot>,
    events: &mut Vec<Event>,
) {
    let damage_at = |metres: f32| blast.damage * (1.0 - metres.max(0.0) / blast.radius);
    for tank in 0..world.tanks.len() {
        let centre = world.tanks[tank].centre();
        let distance = centre.distance(position);
        let amount = damage_at(distance - Tank::RADIUS);
        if amount > 0.0 && !is_sheltered(world, centre, position) {
            harm::hurt_tank(world, tank, amount, Cause::Splash { distance }, events);
        }
    }
    let rules = std::sync::Arc::clone(&world.dungeon.rules);
    let damage = |enemy: &Enemy, metres| {
        (shell.is_none_or(|shot| shot.can_hit(enemy.kind, &rules)))
            .then(|| EnemyDamage::of_blast(damage_at(metres), position))
    };
    blast_enemies(world, position, blast.radius, damage, events);
}

/// `damage` is given an enemy and the distance to its side. Gives the enemies that were reached.
fn blast_enemies(
    world: &mut World,
    position: Vec3,
    radius: f32,
    damage: impl Fn(&Enemy, f32) -> Option<EnemyDamage>,
    events: &mut Vec<Event>,
) -> Vec<usize> {
    let mut reached = Vec::new();
    for index in 0..world.dungeon.enemies.len() {
        let enemy = &world.dungeon.enemies[index];
        let kind = world.dungeon.kind_of(enemy);
        let metres = (enemy.centre(kind).distance(position) - kind.radius).max(0.0);
        if metres < radius
            && enemy.life > 0.0
            && let Some(damage) = damage(enemy, metres)
            && !is_sheltered(world, enemy.centre(kind), position)
        {
            harm::hurt_enemy(world, index, damage, events);
            reached.push(index);
        }
    }
    reached
}

/// Walls and doors stop a blast. Blocks do not.
fn is_sheltered(world: &World, point: Vec3, blast: Vec3) -> bool {
    (world.cast_ray(point, blast)).is_some_and(|hit| match hit.struck {
        Struck::Block(key) => world.dungeon.is_door(key),
        _ => true,
    })
}
