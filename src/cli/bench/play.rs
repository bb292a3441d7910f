//! Times real play in a window, with the simulation, thinking bots, sound and showing the frame.
//!
//! Real time never repeats, so there are no rounds: every frame counts as it came.

use anyhow::{Context, Result};

use super::fights::{FIGHT_TICKS, Fight};
use super::timings::Timings;
use super::{Options, worlds};
use crate::app;
use crate::assets::Assets;
use crate::game::Game;
use crate::sim::World;

const FRAMES: usize = 1800;
/// The first frames pay for the window and for memory that is touched for the first time.
const UNTIMED_FRAMES: usize = 10;

pub fn run_match(options: &Options) -> Result<()> {
    time(worlds::battle(&mut Assets::base())?, FRAMES, options)
}

/// Two aces play on from the start of the most crowded fight of all the floors.
pub fn run_fight(options: &Options) -> Result<()> {
    let fights = Fight::most_crowded_of_each_floor()?.into_iter();
    let fight = fights.max_by_key(|fight| fight.enemies);
    time(fight.context("no floors")?.start, FIGHT_TICKS, options)
}

/// Tanks that cannot be hurt, with a crowd of enemies on the nearest tiles.
pub fn run_crowd(options: &Options, tanks: usize) -> Result<()> {
    let mut world = worlds::dungeon(tanks)?;
    let grid = world.dungeon.grid.clone();
    // A second tank waits at the first checkpoint.
    if let (Some(second), Some(&tile)) = (world.tanks.get_mut(1), world.dungeon.checkpoints.first())
    {
        (second.position, second.previous_position) = (grid.ground(tile), grid.ground(tile));
    }
    worlds::add_crowd(&mut world, worlds::CROWD);
    time(world, FRAMES, options)
}

fn time(world: World, frames: usize, options: &Options) -> Result<()> {
    let renderer = (options.renderer(), options.quality.unwrap_or_default());
    let frames = app::time_frames(
        Game::new(world),
        options.size,
        renderer,
        UNTIMED_FRAMES + frames,
    )?;
    Timings::of(frames.into_iter().skip(UNTIMED_FRAMES)).print()
}
