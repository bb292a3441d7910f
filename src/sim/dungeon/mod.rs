//! The dungeon: the same world in real time, with enemies in it and a way out.
//!
//! Tanks drive, shells bounce and blocks break by the code that every mode shares. This module
//! adds what a tick needs beyond that, in the order of `World::step_dungeon`. `start.rs` makes a
//! world from a floor's plan.

mod attacks;
mod bullets;
mod crowd;
mod enemies;
mod enemy;
mod event;
mod flood;
mod grid;
mod harm;
mod paths;
mod plan;
mod progress;
mod rules;
mod sight;
mod start;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::{Result, ensure};
pub use bullets::Bullet;
use crowd::Crowd;
pub use enemy::Enemy;
pub use event::DungeonEvent;
pub use flood::Flood;
use glam::Vec3;
pub use grid::{Grid, Shape, Tile, TileIndex};
use paths::Paths;
pub use plan::{Flaw, FloorPlan, Skin, TileObject};
pub use progress::{Door, Pickup, Prize};
pub use rules::{Cannon, DungeonRules, DungeonTank, EnemyKind, Gun, KindIndex, Prizes};
use serde::{Deserialize, Serialize};

use super::hash::Fingerprint;
use super::{Action, Aim, Event, TankIndex, World, ticks_in};

/// Empty in every other mode.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dungeon {
    pub rules: Arc<DungeonRules>,
    pub grid: Arc<Grid>,
    pub title: String,
    pub hint: String,
    toughness: f32,

    /// One for each tank.
    pub drivers: Vec<Driver>,
    pub enemies: Vec<Enemy>,
    pub bullets: Vec<Bullet>,
    pub pickups: Vec<Pickup>,
    pub doors: Vec<Door>,
    /// Those not yet reached.
    pub checkpoints: Vec<TileIndex>,
    /// The start, or the last checkpoint.
    pub return_tile: TileIndex,
    pub exit: TileIndex,

    /// The players share these three.
    pub score: u32,
    pub keys: u32,
    pub spares: u32,
    next_enemy_id: u32,
    /// When something was last found, or an enemy that is worth a score last hurt.
    pub last_progress_tick: u64,

    /// These two are worked out afresh in every tick, and are kept only for their memory.
    #[serde(skip)]
    paths: Paths,
    #[serde(skip)]
    crowd: Crowd,
}

/// What a tank needs only in real time. Each count of ticks runs down to 0.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Driver {
    pub is_firing: bool,
    pub gun_ticks: u32,
    pub cannon_ticks: u32,
    /// Nothing hurts it meanwhile.
    pub grace_ticks: u32,
    /// Until a spare takes its place.
    pub return_ticks: u32,
}

impl Dungeon {
    pub(super) fn is_unused(&self) -> bool {
        self.drivers.is_empty()
    }

    pub fn kind_of(&self, enemy: &Enemy) -> &EnemyKind {
        &self.rules.enemies[enemy.kind]
    }

    pub fn full_life(&self, kind: KindIndex) -> f32 {
        self.rules.enemies[kind].life * self.toughness
    }

    /// While there is one, the exit is sealed.
    pub fn boss(&self) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| self.kind_of(enemy).boss)
    }

    pub fn generators(&self) -> impl Iterator<Item = &Enemy> {
        (self.enemies.iter()).filter(|enemy| self.kind_of(enemy).is_generator())
    }

    pub fn exit_position(&self) -> Vec3 {
        self.grid.ground(self.exit)
    }

    /// From 0, just fired, to 1, ready.
    pub fn cannon_readiness(&self, tank: TankIndex) -> f32 {
        1.0 - self.drivers[tank].cannon_ticks as f32 / ticks_in(self.rules.cannon.seconds) as f32
    }

    pub(super) fn fingerprint(&self, print: &mut Fingerprint) {
        if self.is_unused() {
            return;
        }
        for count in [
            self.score,
            self.keys,
            self.spares,
            self.pickups.len() as u32,
        ] {
            print.count(count);
        }
        for enemy in &self.enemies {
            print.measure(enemy.position);
            print.measure([enemy.yaw, enemy.life]);
        }
        for bullet in &self.bullets {
            print.measure(bullet.position);
        }
    }
}

impl World {
    pub(super) fn obey_in_dungeon(
        &mut self,
        index: TankIndex,
        action: Action,
        events: &mut Vec<Event>,
    ) {
        let (tank, driver) = (&mut self.tanks[index], &mut self.dungeon.drivers[index]);
        let Cannon { power, seconds } = self.dungeon.rules.cannon;
        match action {
            Action::Aim(aim) => tank.aim = Aim { power, ..aim }.limited(),
            Action::Drive(steering) => tank.steering = steering.clamp_length_max(1.0),
            Action::Select(weapon) if tank.has(weapon) => tank.weapon = weapon,
            Action::Trigger(is_held) => driver.is_firing = is_held,
            Action::Fire if tank.is_alive() && driver.cannon_ticks == 0 => {
                driver.cannon_ticks = ticks_in(seconds);
                self.fire_cannon(index, events);
                self.fire_limpets(index, events);
            }
            _ => {}
        }
    }

    /// The rest of a tick, once tanks, shells and blocks have moved. `first_event` is where the
    /// tick's events begin.
    pub(super) fn step_dungeon(&mut self, first_event: usize, events: &mut Vec<Event>) {
        self.topple_heaps(first_event, events);
        self.find_paths();
        self.move_enemies(events);
        self.fire_guns(events);
        self.move_bullets(events);
        self.bury_enemies(events);
        self.make_progress(events);
        for driver in &mut self.dungeon.drivers {
            for ticks in [
                &mut driver.gun_ticks,
                &mut driver.cannon_ticks,
                &mut driver.grace_ticks,
            ] {
                *ticks = ticks.saturating_sub(1);
            }
        }
    }

    /// Refuses a dungeon, read from a file, in which something names what is not there.
    pub(super) fn check_dungeon(&self) -> Result<()> {
        let dungeon = &self.dungeon;
        let tanks = self.tanks.len();
        ensure!(
            dungeon.drivers.len() == if self.is_real_time() { tanks } else { 0 },
            "its dungeon does not suit its mode"
        );
        if dungeon.is_unused() {
            return Ok(());
        }
        dungeon.rules.check()?;
        dungeon.grid.check()?;
        let mut tiles = (dungeon.checkpoints.iter())
            .chain([&dungeon.return_tile, &dungeon.exit])
            .chain(
                dungeon
                    .doors
                    .iter()
                    .flat_map(|door| &door.leaves)
                    .map(|(tile, _)| tile),
            );
        let is_known = |pickup: &Pickup| match pickup.prize {
            Prize::Weapon(weapon) => weapon < self.rules.weapons.len(),
            _ => true,
        };
        ensure!(
            tiles.all(|&tile| tile < dungeon.grid.tiles.len() && !dungeon.grid.is_wall(tile))
                && dungeon.pickups.iter().all(is_known)
                && (dungeon.enemies.iter()).all(|enemy| enemy.kind < dungeon.rules.enemies.len())
                && (dungeon.bullets.iter())
                    .all(|bullet| bullet.tank.is_none_or(|tank| tank < tanks)),
            "its dungeon names an unknown tile, weapon, enemy or tank"
        );
        Ok(())
    }
}
