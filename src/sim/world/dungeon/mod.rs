//! The state that only a dungeon has: its tiles, enemies, bullets, pickups and doors.

mod enemy;
mod grid;
mod paths;

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::clock::{TICK_SECONDS, ticks_in};
use crate::sim::physics::{BlockKey, MaterialIndex, Nearest, Struck};
use crate::sim::rules::{DungeonRules, EnemyKind, Gun, KindIndex, WeaponIndex};
use crate::sim::setup::TankIndex;
use paths::{Crowd, Paths};

pub use enemy::{Enemy, FRONT_DEGREES, GUN_METRES, WARNING_TICKS};
pub use grid::{Flood, Grid, Shape, Tile, TileIndex, are_level};

/// Empty in every other mode.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dungeon {
    pub rules: Arc<DungeonRules>,
    pub grid: Arc<Grid>,
    pub title: String,
    pub hint: String,
    /// Multiplies every enemy's life.
    pub(in crate::sim) toughness: f32,

    /// One for each tank.
    pub drivers: Vec<TankTimers>,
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
    pub(in crate::sim) next_enemy_id: u32,
    /// When something was last found, or an enemy that is worth a score last hurt.
    pub last_progress_tick: u64,

    /// These two are rebuilt in every tick, and are kept only to reuse their allocations.
    #[serde(skip)]
    pub(in crate::sim) paths: Paths,
    #[serde(skip)]
    pub(in crate::sim) crowd: Crowd,
}

/// What a tank needs only in real time. Each count of ticks runs down to 0.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct TankTimers {
    pub is_firing: bool,
    pub gun_ticks: u32,
    pub cannon_ticks: u32,
    /// Nothing hurts it meanwhile.
    pub grace_ticks: u32,
    /// Until a spare takes its place.
    pub return_ticks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prize {
    Key,
    Repair,
    Treasure,
    /// Shots for the cannon.
    Weapon(WeaponIndex),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pickup {
    pub prize: Prize,
    pub position: Vec3,
}

/// Blocks that nothing breaks, and that a key sinks into the ground.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Door {
    pub leaves: Vec<(TileIndex, BlockKey)>,
    pub is_locked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bullet {
    /// With none, it is an enemy's. Either side's bullets pass through their own side.
    pub tank: Option<TankIndex>,
    pub position: Vec3,
    pub direction: Vec3,
    pub speed: f32,
    pub flown_metres: f32,
    pub range: f32,
    pub damage: f32,
}

impl Bullet {
    pub fn new(gun: &Gun, tank: Option<TankIndex>, position: Vec3, direction: Vec3) -> Bullet {
        Bullet {
            tank,
            position,
            direction,
            speed: gun.speed,
            flown_metres: 0.0,
            range: gun.range,
            damage: gun.damage,
        }
    }

    /// Where to draw it, between the last tick (0) and this one (1).
    pub fn position_at(&self, tick_fraction: f32) -> Vec3 {
        self.position - self.direction * (self.speed * TICK_SECONDS * (1.0 - tick_fraction))
    }
}

impl Dungeon {
    pub(in crate::sim) fn is_unused(&self) -> bool {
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

    pub fn is_door(&self, key: BlockKey) -> bool {
        (self.doors.iter().flat_map(|door| &door.leaves)).any(|(_, leaf)| *leaf == key)
    }

    /// Asleep, and facing south, which is towards the camera.
    pub fn add_enemy(&mut self, kind: KindIndex, position: Vec3) -> &mut Enemy {
        self.next_enemy_id = self.next_enemy_id.wrapping_add(1);
        self.enemies.push_mut(Enemy {
            id: self.next_enemy_id,
            kind,
            position,
            previous_position: position,
            yaw: 180.0,
            life: self.full_life(kind),
            is_awake: false,
            last_hurt_tick: None,
            walked_metres: 0.0,
            sees_tank: false,
            gun_ticks: WARNING_TICKS,
            bite_ticks: 0,
            brood_ticks: 0,
            parent: None,
            births: 0,
            is_worth_score: true,
        })
    }

    pub(in crate::sim) fn sort_crowd(&mut self) {
        self.crowd.sort(&self.grid, &self.enemies, &self.rules);
    }

    /// Offers every enemy to a sweep, which is cheap enough for the few shells.
    pub(in crate::sim) fn cast_at_enemies(&self, nearest: &mut Nearest) {
        for enemy in 0..self.enemies.len() {
            self.cast_at_enemy(enemy, nearest);
        }
    }

    pub(in crate::sim) fn cast_at_enemy(&self, index: usize, nearest: &mut Nearest) {
        let enemy = &self.enemies[index];
        if let Some(contact) = enemy.shape(self.kind_of(enemy)).cast(nearest.sweep)
            && enemy.life > 0.0
        {
            nearest.offer(contact, Struck::Enemy(index), MaterialIndex::METAL);
        }
    }
}
