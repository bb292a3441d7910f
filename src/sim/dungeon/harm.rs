//! Harm in the dungeon: to enemies through their shields and armour, to tanks, and to heaps.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::blasts;
use crate::sim::bodies::{damage, support};
use crate::sim::clock::ticks_in;
use crate::sim::event::{Cause, DungeonEvent, Event};
use crate::sim::physics::BlockKey;
use crate::sim::rules::Weapon;
use crate::sim::setup::TankIndex;
use crate::sim::world::dungeon::Grid;
use crate::sim::world::{Projectile, Shot, World};

/// Damage to an enemy, before its shield and armour.
#[derive(Clone, Copy)]
pub struct EnemyDamage {
    pub amount: f32,
    /// Decides whether a shield is in the way.
    pub from: Vec3,
    /// Who gets the credit.
    pub tank: Option<TankIndex>,
    pub is_bullet: bool,
    /// That its shell had come off.
    pub walls: u8,
}

impl EnemyDamage {
    pub fn of_blast(amount: f32, from: Vec3) -> EnemyDamage {
        EnemyDamage {
            amount,
            from,
            tank: None,
            is_bullet: false,
            walls: 0,
        }
    }

    pub fn of_shell(shot: Shot, amount: f32, from: Vec3) -> EnemyDamage {
        EnemyDamage {
            amount,
            from,
            tank: Some(shot.tank),
            is_bullet: false,
            walls: shot.walls.max((shot.surfaces_banked() > 0).into()),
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

/// False if all of it was turned aside.
pub fn hurt_enemy(
    world: &mut World,
    index: usize,
    damage: EnemyDamage,
    events: &mut Vec<Event>,
) -> bool {
    let dungeon = &mut world.dungeon;
    let enemy = &dungeon.enemies[index];
    if enemy.life <= 0.0 {
        return false;
    }
    let is_proof = dungeon.is_sealed(enemy) || damage.walls < dungeon.walls_needed(enemy);
    let is_banked = damage.walls > 0;
    let enemy = &mut dungeon.enemies[index];
    let kind = &dungeon.rules.enemies[enemy.kind];
    let shield = kind
        .shield
        .filter(|_| enemy.is_shielded_from(kind, damage.from));
    let share = match (shield, damage.is_bullet) {
        _ if is_proof => 0.0,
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
        let factor = if is_banked {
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
            is_banked,
        }
    } else {
        DungeonEvent::EnemyHit {
            position: centre + normal * kind.radius,
            normal,
            is_shielded: shield.is_some() || is_proof,
        }
    }));
    if let Some(tank) = damage.tank.filter(|_| is_dead && is_banked) {
        reward_bank(world, tank, world.dungeon.enemies[index].is_worth_score);
    }
    share > 0.0
}

/// A kill that is worth no score repairs nothing either, or a generator would be a hospital.
fn reward_bank(world: &mut World, tank: TankIndex, is_worth_score: bool) {
    let (perks, banking) = (
        world.dungeon.perks(tank),
        world.dungeon.rules.cannon.banking,
    );
    let (driver, tank) = (&mut world.dungeon.drivers[tank], &mut world.tanks[tank]);
    driver.heat = (driver.heat - banking.map_or(0.0, |banking| banking.vent)).max(0.0);
    driver.cannon_ticks = driver.cannon_ticks.saturating_sub(ticks_in(perks.reload));
    if is_worth_score && tank.is_alive() && perks.salvage > 0.0 {
        tank.life = (tank.life + perks.salvage).min(world.rules.tuning.tank.life);
    }
}

/// A shell's direct hit, which comes on top of its splash. An enemy's shell has only that.
pub fn hit_enemy(world: &mut World, index: usize, shell: &Projectile, events: &mut Vec<Event>) {
    if shell.shot.enemy.is_some() {
        return;
    }
    let amount = damage::of_shot(world, shell.shot).direct;
    let damage = EnemyDamage::of_shell(shell.shot, amount, shell.position);
    if hurt_enemy(world, index, damage, events) {
        let miss_ticks = ticks_in(world.dungeon.rules.cannon.miss);
        let driver = &mut world.dungeon.drivers[shell.shot.tank];
        if std::mem::take(&mut driver.awaits_hit) {
            driver.cannon_ticks = driver.cannon_ticks.saturating_sub(miss_ticks);
        }
    }
}

/// Clears away the dead. One that explodes may add to them.
pub fn remove_dead_enemies(world: &mut World, events: &mut Vec<Event>) {
    let rules = Arc::clone(&world.dungeon.rules);
    while let Some(index) = (world.dungeon.enemies.iter()).position(|enemy| enemy.life <= 0.0) {
        let enemy = world.dungeon.enemies.swap_remove(index);
        let kind = &rules.enemies[enemy.kind];
        if let Some(blast) = kind.blast {
            blasts::explode(world, enemy.centre(kind), blast, None, events);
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
