//! The matches that several benchmarks time.

use anyhow::Result;

use crate::assets::Assets;
use crate::sim::dungeon::Shape;
use crate::sim::{Controller, Mode, Setup, Skill, World};

const CROWDED_FLOOR: u32 = 5;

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
pub fn open_ground(world: &World) -> Vec<glam::Vec3> {
    let (grid, blocked) = (&world.dungeon.grid, Vec::from_iter(world.blocked_tiles()));
    let is_open = |tile: &usize| grid.tiles[*tile].shape == Shape::Floor && !blocked.contains(tile);
    let tiles = (0..grid.tiles.len()).filter(is_open);
    tiles.map(|tile| grid.ground(tile)).collect()
}
