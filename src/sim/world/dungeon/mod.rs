//! The state that only a dungeon has: its tiles, enemies, bullets, pickups and doors.

mod crowd;
mod enemy;
mod grid;
mod lock;
mod paths;

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::sim::clock::{TICK_SECONDS, ticks_in};
use crate::sim::physics::{BlockKey, MaterialIndex, Nearest, Struck};
use crate::sim::rules::{
    Cannon, DungeonRules, EnemyKind, Gun, KindIndex, Perks, Revision, UpgradeIndex, WeaponIndex,
    is_default,
};
use crate::sim::setup::TankIndex;
use crowd::Crowd;
use paths::Paths;

pub use enemy::{Attack, Enemy, FRONT_DEGREES, Stance, WARNING_TICKS};
pub use grid::{Flood, Grid, Shape, Tile, TileIndex, are_level};
pub use lock::{Lock, LockState, Wave};

/// Empty in every other mode.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dungeon {
    pub rules: Arc<DungeonRules>,
    pub grid: Arc<Grid>,
    pub title: String,
    pub hint: String,
    /// What is told when this floor is won, if it is the last of the story.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ending: String,
    /// Multiplies every enemy's life.
    pub(in crate::sim) toughness: f32,

    /// One for each tank.
    pub drivers: Vec<Driver>,
    /// One for each tank, or none if the rules have no upgrades.
    #[serde(default, skip_serializing_if = "is_default")]
    pub loadouts: Vec<Loadout>,
    pub enemies: Vec<Enemy>,
    pub bullets: Vec<Bullet>,
    pub pickups: Vec<Pickup>,
    pub doors: Vec<Door>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locks: Vec<Lock>,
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
pub struct Driver {
    pub is_firing: bool,
    pub gun_ticks: u32,
    pub cannon_ticks: u32,
    /// Nothing hurts it meanwhile.
    pub grace_ticks: u32,
    /// Until a spare takes its place.
    pub return_ticks: u32,
    /// Until it goes back to the checkpoint, as its driver has asked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub recall_ticks: u32,
    /// Of the gun, from 0 to 1.
    #[serde(default, skip_serializing_if = "is_default")]
    pub heat: f32,
    /// The gun has reached 1, and is silent until it is back at 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_overheated: bool,
    /// The yaw that flankers keep out of. It follows the barrel slowly, so that they do not dither.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::sim) front: f32,
    /// The yaw in which it was steering a moment ago.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::sim) heading: f32,
    /// No shell has hit an enemy since the cannon was fired.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::sim) awaits_hit: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Loadout {
    /// In the order in which they came; some more than once.
    pub upgrades: Vec<UpgradeIndex>,
    /// What it has yet to pick one of.
    pub offer: Vec<UpgradeIndex>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prize {
    Key,
    Repair,
    Treasure,
    /// Shots for the cannon.
    Weapon(WeaponIndex),
    /// One more spare tank.
    Spare,
    /// One for each tank, by chance.
    Upgrade,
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
    /// It is a lock's, and no key fits it. It has no leaves while it is open.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_gate: bool,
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
    /// The walls that it can still come off, and the enemies that it can still go through.
    #[serde(default, skip_serializing_if = "is_default")]
    pub walls: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pierces: u8,
    /// The enemy that it last went through.
    #[serde(default, skip_serializing_if = "is_default")]
    pub passed: Option<u32>,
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
            walls: 0,
            pierces: 0,
            passed: None,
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

    pub fn boss(&self) -> Option<&Enemy> {
        self.enemies.iter().find(|enemy| self.kind_of(enemy).boss)
    }

    /// How many walls a shell must come off to harm it.
    pub fn walls_needed(&self, enemy: &Enemy) -> u8 {
        let kind = self.kind_of(enemy);
        (kind.phase(enemy.phase).and_then(|phase| phase.plating)).unwrap_or(kind.plating)
    }

    /// Whether a shot straight at it is wasted.
    pub fn needs_bank(&self, enemy: &Enemy) -> bool {
        self.walls_needed(enemy) > 0 || self.kind_of(enemy).shy.is_some()
    }

    /// Whether nothing at all can harm it just now.
    pub fn is_sealed(&self, enemy: &Enemy) -> bool {
        match enemy.stance {
            Stance::Arriving | Stance::Shut => true,
            Stance::Stunned => false,
            _ => self
                .kind_of(enemy)
                .charge
                .is_some_and(|charge| charge.sealed),
        }
    }

    /// The room that the tanks are locked in.
    pub fn shut_lock(&self) -> Option<&Lock> {
        self.locks.iter().find(|lock| lock.state == LockState::Shut)
    }

    /// By a boss, by a locked room, or by a room whose boss has yet to come.
    pub fn is_exit_sealed(&self) -> bool {
        let awaits_boss = |lock: &Lock| {
            let mut to_come = lock.waves.iter().skip(lock.wave).flatten();
            !lock.is_dare && to_come.any(|&(kind, _)| self.rules.enemies[kind].boss)
        };
        self.boss().is_some() || self.shut_lock().is_some() || self.locks.iter().any(awaits_boss)
    }

    /// Those that keep a room locked.
    pub fn enemies_in<'a>(&'a self, lock: &'a Lock) -> impl Iterator<Item = &'a Enemy> {
        (self.enemies.iter()).filter(|enemy| {
            lock.holds(&self.grid, enemy.position) && !self.kind_of(enemy).is_mine()
        })
    }

    /// The floor holds still until every tank has picked an upgrade.
    pub fn is_picking(&self) -> bool {
        self.loadouts
            .iter()
            .any(|loadout| !loadout.offer.is_empty())
    }

    pub fn offer(&self, tank: TankIndex) -> &[UpgradeIndex] {
        self.loadouts
            .get(tank)
            .map_or(&[], |loadout| &loadout.offer)
    }

    pub fn upgrades(&self, tank: TankIndex) -> &[UpgradeIndex] {
        self.loadouts
            .get(tank)
            .map_or(&[], |loadout| &loadout.upgrades)
    }

    pub fn perks(&self, tank: TankIndex) -> Perks {
        (self.upgrades(tank).iter()).fold(Perks::default(), |sum, &upgrade| {
            sum.plus(&self.rules.upgrades[upgrade].adds)
        })
    }

    pub fn generators(&self) -> impl Iterator<Item = &Enemy> {
        (self.enemies.iter()).filter(|enemy| self.kind_of(enemy).is_generator())
    }

    pub fn exit_position(&self) -> Vec3 {
        self.grid.ground(self.exit)
    }

    /// From 0, just fired, to 1, ready.
    pub fn cannon_readiness(&self, tank: TankIndex) -> f32 {
        let Cannon { seconds, miss, .. } = self.rules.cannon;
        1.0 - self.drivers[tank].cannon_ticks as f32 / ticks_in(seconds + miss) as f32
    }

    pub fn is_door(&self, key: BlockKey) -> bool {
        (self.doors.iter().flat_map(|door| &door.leaves)).any(|(_, leaf)| *leaf == key)
    }

    /// A shut gate is as good as a wall to bank off.
    pub(in crate::sim) fn turns_shells(&self, key: BlockKey) -> bool {
        let gates = self.doors.iter().filter(|door| door.is_gate);
        gates
            .flat_map(|door| &door.leaves)
            .any(|(_, leaf)| *leaf == key)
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
            stance: Stance::Ready,
            stance_ticks: (0, 0),
            phase: 0,
            turret: None,
            aim: 0.0,
            rest_ticks: 0,
            slow_ticks: 0,
        })
    }

    pub(in crate::sim) fn sort_crowd(&mut self, revision: Revision) {
        self.crowd
            .sort(&self.grid, &self.enemies, &self.rules, revision);
    }

    /// Offers every enemy to a sweep. It needs no sorted crowd, so it suits a question from outside.
    pub(in crate::sim) fn cast_at_enemies(&self, nearest: &mut Nearest) {
        for enemy in 0..self.enemies.len() {
            self.cast_at_enemy(enemy, nearest);
        }
    }

    /// The same for the enemies that `is_target` accepts, by way of the sorted crowd.
    pub(in crate::sim) fn cast_at_crowd(
        &self,
        nearest: &mut Nearest,
        is_target: impl Fn(&Enemy) -> bool,
    ) {
        if self.enemies.is_empty() {
            return;
        }
        let ((min, max), mut near) = (nearest.sweep.bounds(), Vec::new());
        // A box grown by the sweep's radius reaches further than that at its corners.
        let margin = nearest.sweep.radius;
        (self.crowd).visit_near(min.xz() - margin, max.xz() + margin, |enemy| {
            near.push(enemy)
        });
        // The earlier enemy wins a tie.
        near.sort_unstable();
        for enemy in near
            .into_iter()
            .filter(|&enemy| is_target(&self.enemies[enemy]))
        {
            self.cast_at_enemy(enemy, nearest);
        }
    }

    pub(in crate::sim) fn cast_at_enemy(&self, index: usize, nearest: &mut Nearest) {
        let enemy = &self.enemies[index];
        if let Some(contact) = enemy.shape(self.kind_of(enemy)).cast(nearest.sweep)
            && enemy.life > 0.0
            && enemy.stance != Stance::Arriving
        {
            nearest.offer(contact, Struck::Enemy(index), MaterialIndex::METAL);
        }
    }
}
