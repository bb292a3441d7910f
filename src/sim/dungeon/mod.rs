//! The dungeon: the same world in real time, with enemies in it and a way out.
//!
//! Tanks drive, shells bounce and blocks break by the code that every mode shares. This module
//! adds what a tick needs beyond that, in the order of `step`. `start.rs` makes a world from a
//! floor's plan. The state that it works on is in `world/dungeon/`.

mod attacks;
mod bullets;
mod enemies;
pub(super) mod harm;
mod plan;
mod progress;
mod sight;
mod start;
#[cfg(test)]
mod tests;
mod traps;

use glam::Vec3Swizzles;

use super::event::Event;
use super::world::World;

pub use super::event::DungeonEvent;
pub use super::rules::{Cannon, DungeonRules, DungeonTank, Gun, Prizes};
pub use super::world::dungeon::{
    Bullet, Enemy, Flood, Grid, Pickup, Prize, Shape, Tile, TileIndex,
};
pub use plan::{BlockLook, FloorError, FloorPlan, TileObject};

/// The rest of a tick, once tanks, shells and blocks have moved. `first_event` is where the
/// tick's events begin.
pub(super) fn step(world: &mut World, first_event: usize, events: &mut Vec<Event>) {
    harm::topple_heaps(world, first_event, events);
    find_paths(world);
    enemies::move_enemies(world, events);
    bullets::fire_guns(world, events);
    bullets::move_bullets(world, events);
    harm::remove_dead_enemies(world, events);
    progress::advance(world, events);
    for driver in &mut world.dungeon.drivers {
        for ticks in [
            &mut driver.gun_ticks,
            &mut driver.cannon_ticks,
            &mut driver.grace_ticks,
        ] {
            *ticks = ticks.saturating_sub(1);
        }
    }
}

fn find_paths(world: &mut World) {
    let mut paths = std::mem::take(&mut world.dungeon.paths);
    let grid = &world.dungeon.grid;
    let tanks = world
        .living_tanks()
        .map(|(_, tank)| grid.tile_at(tank.position.xz()));
    paths.find(grid, world.blocked_tiles(), tanks);
    world.dungeon.paths = paths;
}
