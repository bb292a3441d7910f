//! The dungeon: the same world in real time, with enemies in it and a way out.
//!
//! Tanks drive, shells bounce and blocks break by the code that every mode shares. This module
//! adds what a tick needs beyond that, in the order of `step`. `start.rs` makes a world from a
//! floor's plan. The state that it works on is in `world/dungeon/`.

mod aiming;
pub(super) mod blasts;
mod bullets;
mod courses;
mod enemies;
pub(super) mod harm;
mod ledges;
mod locks;
mod plan;
mod progress;
mod start;
#[cfg(test)]
mod tests;
pub(super) mod upgrades;

use glam::Vec3Swizzles;

use super::clock::TICK_SECONDS;
use super::event::Event;
use super::physics::{bearing, wrap_degrees};
use super::world::World;
pub use super::world::dungeon::Dungeon;

pub use super::event::DungeonEvent;
pub use super::rules::{Cannon, DungeonRules, DungeonTank, Gun, Prizes, Upgrade};
pub use super::world::dungeon::{
    Attack, Bullet, Enemy, Flood, Grid, Lock, LockState, Prize, Shape, Stance, Tile, TileIndex,
};
pub(super) use courses::BUMPER_WALLS;
pub use plan::{BlockLook, FloorError, FloorPlan, LockPlan, TileObject};
pub(super) use progress::ask_for_recall;

/// How fast the ground that flankers avoid follows a barrel.
const FRONT_DEGREES_A_SECOND: f32 = 60.0;

/// The rest of a tick, once tanks, shells and blocks have moved. `first_event` is where the
/// tick's events begin.
pub(super) fn step(world: &mut World, first_event: usize, events: &mut Vec<Event>) {
    harm::topple_heaps(world, first_event, events);
    find_paths(world);
    enemies::move_enemies(world, events);
    bullets::fire_guns(world, events);
    let first_of_bullets = events.len();
    bullets::move_bullets(world, events);
    harm::topple_heaps(world, first_of_bullets, events);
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
    let Dungeon {
        enemies,
        rules,
        drivers,
        ..
    } = &mut world.dungeon;
    if (enemies.iter()).any(|enemy| enemy.is_awake && rules.enemies[enemy.kind].flank > 0.0) {
        let max = FRONT_DEGREES_A_SECOND * TICK_SECONDS;
        let living = (world.tanks.iter().zip(drivers)).filter(|(tank, _)| tank.is_alive());
        let fronts = Vec::from_iter(living.map(|(tank, driver)| {
            driver.front = wrap_degrees(
                driver.front + wrap_degrees(tank.aim.yaw - driver.front).clamp(-max, max),
            );
            (tank.position.xz(), bearing(driver.front))
        }));
        paths.find_detours(&world.dungeon.grid, &fronts);
    }
    world.dungeon.paths = paths;
}

/// How many steps to the left the members of a fan are: 0, 1, -1, 2, -2 and so on. So one is
/// always on the line that was aimed.
pub(super) fn fanned(member: u8) -> f32 {
    f32::from(member.div_ceil(2)) * if member.is_multiple_of(2) { -1.0 } else { 1.0 }
}
