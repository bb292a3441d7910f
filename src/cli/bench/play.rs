//! Times real play in a window, with the simulation, thinking bots, sound and showing the frame.
//!
//! Real time never repeats, so there are no rounds: every frame counts as it came.

use anyhow::Result;
use glam::Vec3;

use super::timings::Timings;
use super::{Options, worlds};
use crate::app;
use crate::assets::Assets;
use crate::game::Game;
use crate::sim::{TICKS_PER_SECOND, World};

const FRAMES: usize = 1800;
/// The first frames pay for the window and for memory that is touched for the first time.
const UNTIMED_FRAMES: usize = 10;

const ENEMIES: usize = 300;
const ENEMIES_ON_A_TILE: usize = 2;

pub fn run_match(options: &Options) -> Result<()> {
    time(worlds::battle(&mut Assets::base())?, options)
}

/// Tanks that cannot be hurt, with a crowd of enemies on the nearest tiles.
pub fn run_crowd(options: &Options, tanks: usize) -> Result<()> {
    let mut world = worlds::dungeon(tanks)?;
    for driver in &mut world.dungeon.drivers {
        driver.grace_ticks = 600 * TICKS_PER_SECOND;
    }
    let (rules, grid) = (world.dungeon.rules.clone(), world.dungeon.grid.clone());
    let mut places = worlds::open_ground(&world);
    // A second tank waits at the first checkpoint.
    if let (Some(second), Some(&tile)) = (world.tanks.get_mut(1), world.dungeon.checkpoints.first())
    {
        (second.position, second.previous_position) = (grid.ground(tile), grid.ground(tile));
    }
    let gap = |place: &Vec3| {
        world
            .tanks
            .iter()
            .map(|tank| place.distance(tank.position).to_bits())
            .min()
    };
    places.sort_by_key(gap);
    // Enemies that breed, blow up or fire shells would change the size of the crowd.
    let is_steady = |&kind: &usize| {
        let kind = &rules.enemies[kind];
        kind.brood.is_none() && kind.blast.is_none() && kind.cannon.is_none() && !kind.boss
    };
    let kinds = (0..rules.enemies.len()).filter(is_steady);
    for (index, kind) in kinds.cycle().take(ENEMIES).enumerate() {
        let place = places[(tanks + index / ENEMIES_ON_A_TILE) % places.len()];
        let aside = Vec3::X * ((index % ENEMIES_ON_A_TILE) as f32 - 0.5);
        world.dungeon.add_enemy(kind, place + aside).is_awake = true;
    }
    time(world, options)
}

fn time(world: World, options: &Options) -> Result<()> {
    let renderer = (options.renderer(), options.quality.unwrap_or_default());
    let frames = app::time_frames(
        Game::new(world),
        options.size,
        renderer,
        UNTIMED_FRAMES + FRAMES,
    )?;
    Timings::of(frames.into_iter().skip(UNTIMED_FRAMES)).print()
}
