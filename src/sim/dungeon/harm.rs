//! Harm in the dungeon: to enemies through their shields and armour, to tanks, and to heaps.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use crate::sim::bodies::{damage, support};
use crate::sim::clock::ticks_in;
use crate::sim::event::{Cause, DungeonEvent, Event};
use crate::sim::physics::{BlockKey, Struck};
use crate::sim::rules::{Blast, Weapon};
use crate::sim::setup::TankIndex;
use crate::sim::world::dungeon::Grid;
use crate::sim::world::{Projectile, Shot, Tank, World};

/// Damage to an enemy, before its shield and armour.
#[derive(Clone, Copy)]
pub struct EnemyDamage {
    pub amount: f32,
    /// Decides whether a shield is in the way.
    pub from: Vec3,
    /// Who gets the credit.
    pub tank: Option<TankIndex>,
    pub is_bullet: bool,
    /// By a shell that had come off a wall.
    pub is_banked: bool,
}

impl EnemyDamage {
    fn of_blast(amount: f32, from: Vec3) -> EnemyDamage {
        EnemyDamage {
            amount,
            from,
            tank: None,
            is_bullet: false,
            is_banked: false,
        }
    }

    fn of_shell(shot: Shot, amount: f32, from: Vec3) -> EnemyDamage {
        EnemyDamage {
            amount,
            from,
            tank: Some(shot.tank),
            is_bullet: false,
            is_banked: shot.surfaces_banked() > 0,
        }
    }
}

pub fn hurt_tank(
    world: &mut World,
    tank: TankIndex,
    amount: f32,
    cause: Cause,
    events: &mut Vec<Event>,
) {
    if world.dungeon.drivers[tank].grace_ticks == 0 && world.tanks[tank].is_alive() {
        damage::hurt(
            world,
            tank,
            amount,
            cause,
            Shot::new(tank, Weapon::SHELL),
            events,
        );
        world.dungeon.drivers[tank].return_ticks =
            ticks_in(world.dungeon.rules.tank.return_seconds);
    }
}

pub fn hurt_enemy(world: &mut World, index: usize, damage: EnemyDamage, events: &mut Vec<Event>) {
    let dungeon = &mut world.dungeon;
    let enemy = &mut dungeon.enemies[index];
    let kind = &dungeon.rules.enemies[enemy.kind];
    if enemy.life <= 0.0 {
        return;
    }
    let shield = kind
        .shield
        .filter(|_| enemy.is_shielded_from(kind, damage.from));
    let share = match (shield, damage.is_bullet) {
        (Some(_), true) => 0.0,
        (Some(shield), false) => shield.leak,
        (None, true) => 1.0 - kind.armour,
        (None, false) => 1.0,
    };
    let lost = (damage.amount * share).min(enemy.life);
    enemy.life -= lost;
    if lost > 0.0 {
        enemy.last_hurt_tick = Some(world.tick);
        if enemy.is_worth_score {
            dungeon.last_progress_tick = world.tick;
        }
    } else {
        enemy.is_awake = true;
    }
    let (centre, is_dead) = (enemy.centre(kind), enemy.life <= 0.0);
    if let Some(tank) = damage.tank {
        world.tanks[tank].score.damage += lost;
        world.tanks[tank].score.kills += u32::from(is_dead);
    }
    let normal = (damage.from - centre).with_y(0.0).normalize_or(Vec3::Y);
    events.push(Event::Dungeon(if is_dead {
        let factor = if damage.is_banked {
            dungeon.rules.prizes.bank_factor
        } else {
            1
        };
        let score = u32::from(kind.score) * u32::from(factor) * u32::from(enemy.is_worth_score);
        dungeon.score = dungeon.score.saturating_add(score);
        DungeonEvent::EnemyDestroyed {
            kind: enemy.kind,
            tank: damage.tank,
            position: centre,
            score,
            is_banked: damage.is_banked,
        }
    } else {
        DungeonEvent::EnemyHit {
            position: centre + normal * kind.radius,
            normal,
            is_shielded: shield.is_some(),
        }
    }));
}

/// A shell's direct hit, which comes on top of its splash.
pub fn hit_enemy(world: &mut World, index: usize, shell: &Projectile, events: &mut Vec<Event>) {
    let amount = damage::of_shot(world, shell.shot).direct;
    hurt_enemy(
        world,
        index,
        EnemyDamage::of_shell(shell.shot, amount, shell.position),
        events,
    );
}

/// k / max(distance, 1 m), as between tanks in the other modes. Here it spares the tanks.
pub fn splash_enemies(
    world: &mut World,
    position: Vec3,
    blast: damage::ShotDamage,
    shot: Shot,
    events: &mut Vec<Event>,
) {
    let damage =
        |metres: f32| EnemyDamage::of_shell(shot, blast.splash / metres.max(1.0), position);
    blast_enemies(world, position, blast.radius, damage, events);
}

/// A spare tank arrives with a blast, so that a swarm at the checkpoint cannot take it too.
pub fn clear_arrival(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) {
    let Blast { damage, radius } = world.dungeon.rules.tank.arrival_blast;
    let position = world.tanks[tank].centre();
    blast_enemies(
        world,
        position,
        radius,
        |metres| EnemyDamage::of_blast(damage * (1.0 - metres / radius), position),
        events,
    );
}

/// `damage` is given the distance to an enemy's side.
fn blast_enemies(
    world: &mut World,
    position: Vec3,
    radius: f32,
    damage: impl Fn(f32) -> EnemyDamage,
    events: &mut Vec<Event>,
) {
    for index in 0..world.dungeon.enemies.len() {
        let enemy = &world.dungeon.enemies[index];
        let kind = world.dungeon.kind_of(enemy);
        let metres = (enemy.centre(kind).distance(position) - kind.radius).max(0.0);
        if metres < radius && !is_sheltered(world, enemy.centre(kind), position) {
            hurt_enemy(world, index, damage(metres), events);
        }
    }
}

/// Walls and doors stop a blast. Blocks do not.
fn is_sheltered(world: &World, point: Vec3, blast: Vec3) -> bool {
    (world.cast_ray(point, blast)).is_some_and(|hit| match hit.struck {
        Struck::Block(key) => world.dungeon.is_door(key),
        _ => true,
    })
}

/// Clears away the dead. One that explodes may add to them.
pub fn remove_dead_enemies(world: &mut World, events: &mut Vec<Event>) {
    let rules = Arc::clone(&world.dungeon.rules);
    while let Some(index) = (world.dungeon.enemies.iter()).position(|enemy| enemy.life <= 0.0) {
        let enemy = world.dungeon.enemies.swap_remove(index);
        let kind = &rules.enemies[enemy.kind];
        if let Some(blast) = kind.blast {
            explode_enemy(world, enemy.centre(kind), blast, events);
        }
        let dungeon = &mut world.dungeon;
        dungeon.spares = dungeon.spares.saturating_add(kind.boss.into());
        if kind.is_generator() && dungeon.generators().next().is_none() {
            let score = rules.prizes.all_generators.into();
            dungeon.score = dungeon.score.saturating_add(score);
            events.push(Event::Dungeon(DungeonEvent::GeneratorsCleared { score }));
        }
    }
}

fn explode_enemy(world: &mut World, position: Vec3, blast: Blast, events: &mut Vec<Event>) {
    let damage_at = |metres: f32| blast.damage * (1.0 - metres.max(0.0) / blast.radius);
    for tank in 0..world.tanks.len() {
        let centre = world.tanks[tank].centre();
        let distance = centre.distance(position);
        let amount = damage_at(distance - Tank::RADIUS);
        if amount > 0.0 && !is_sheltered(world, centre, position) {
            hurt_tank(world, tank, amount, Cause::Splash { distance }, events);
        }
    }
    let damage = |metres| EnemyDamage::of_blast(damage_at(metres), position);
    blast_enemies(world, position, blast.radius, damage, events);
}

/// A heap that has lost one block loses the rest, so that any hole is wide enough to use.
pub fn topple_heaps(world: &mut World, first_event: usize, events: &mut Vec<Event>) {
    for index in first_event..events.len() {
        if let Event::BlockDestroyed { block, .. } = events[index] {
            let grid = &world.dungeon.grid;
            let tile = grid.tile_at(block.centre.xz());
            let (middle, reach) = (grid.ground(tile), Grid::TILE_METRES / 2.0);
            let heap: Vec<BlockKey> = (world.blocks.near(middle - reach, middle + reach))
                .filter(|(_, other)| grid.tile_at(other.centre.xz()) == tile)
                .map(|(key, _)| key)
                .collect();
            heap.into_iter()
                .for_each(|key| support::destroy_block(world, key, events));
        }
    }
}
