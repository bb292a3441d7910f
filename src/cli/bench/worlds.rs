//! The matches that several benchmarks time.

use anyhow::Result;
use glam::Vec3;

use crate::assets::Assets;
use crate::sim::dungeon::Shape;
use crate::sim::{Controller, Mode, Setup, Skill, TICKS_PER_SECOND, World};

/// Far more enemies than any floor wakes at once.
pub const CROWD: usize = 300;
pub const CROWDED_FLOOR: u32 = 5;
const ENEMIES_ON_A_TILE: usize = 2;

pub fn eight_bots() -> Setup {
    Setup::new(Mode::Tournament, &[Controller::Bot(Skill::Gunner); 8], 1)
}

/// Eight bots in the default room.
pub fn battle(assets: &mut Assets) -> Result<World> {
    let level = assets.room(Assets::DEFAULT_ROOM)?.level;
    World::new(level, assets.rules()?, &eight_bots())
}

/// A floor with room for a crowd, and tanks that nobody drives.
pub fn dungeon(tanks: usize) -> Result<World> {
    Assets::base().dungeon(&Setup {
        floor: CROWDED_FLOOR,
        ..Setup::new(Mode::Dungeon, &vec![Controller::Human; tanks], 1)
    })
}

/// The middle of each tile of a dungeon on which an enemy can stand.
pub fn open_ground(world: &World) -> Vec<Vec3> {
    let (grid, blocked) = (&world.dungeon.grid, Vec::from_iter(world.blocked_tiles()));
    let is_open = |tile: &usize| grid.tiles[*tile].shape == Shape::Floor && !blocked.contains(tile);
    let tiles = (0..grid.tiles.len()).filter(is_open);
    tiles.map(|tile| grid.ground(tile)).collect()
}

/// Wakes so many enemies on the tiles nearest to the tanks, which can no longer be hurt.
pub fn add_crowd(world: &mut World, count: usize) {
    for driver in &mut world.dungeon.drivers {
        driver.grace_ticks = 600 * TICKS_PER_SECOND;
    }
    let (rules, mut places) = (world.dungeon.rules.clone(), open_ground(world));
    places.sort_by_key(|place| {
        let distances = world.tanks.iter().map(|tank| place.distance(tank.position));
        distances.map(f32::to_bits).min()
    });
    // Enemies that breed, blow up or fire shells would change the size of the crowd.
    let is_steady = |&kind: &usize| {
        let kind = &rules.enemies[kind];
        kind.brood.is_none() && kind.blast.is_none() && kind.cannon.is_none() && !kind.boss
    };
    let kinds = (0..rules.enemies.len()).filter(is_steady);
    for (index, kind) in kinds.cycle().take(count).enumerate() {
        let place = places[(world.tanks.len() + index / ENEMIES_ON_A_TILE) % places.len()];
        let aside = Vec3::X * ((index % ENEMIES_ON_A_TILE) as f32 - 0.5);
        world.dungeon.add_enemy(kind, place + aside).is_awake = true;
    }
}
