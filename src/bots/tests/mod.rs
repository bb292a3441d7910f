//! Whole matches between bots, with the shipped rules and rooms.
//!
//! The `benchmarks` modules give the figures in docs/rules.md and docs/campaign.md.

mod balance;
mod campaign;
mod campaign_balance;
mod matches;
mod puzzles;

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::*;
use crate::assets::Assets;
use crate::game::Game;
use crate::sim::{Cause, Event, Level, MaterialIndex, Mode, Save, Setup, TICKS_PER_SECOND, Weapon};

const HOUR_TICKS: u64 = 3600 * TICKS_PER_SECOND as u64;

fn bots(mode: Mode, skills: &[Skill], seed: u64) -> Setup {
    Setup::new(
        mode,
        &skills
            .iter()
            .map(|&skill| Controller::Bot(skill))
            .collect::<Vec<_>>(),
        seed,
    )
}

/// Makes worlds in one room, which is loaded once.
fn room(name: &str) -> impl Fn(&Setup) -> World + use<> {
    let mut assets = Assets::base();
    let (level, rules) = (assets.room(name).unwrap().level, assets.rules().unwrap());
    move |setup| World::new(Arc::clone(&level), Arc::clone(&rules), setup).unwrap()
}

/// Plays to the end, and calls `watch` after each tick.
fn play(world: World, mut watch: impl FnMut(&World, &[Event])) -> World {
    let mut game = Game::new(world);
    while game.world().outcome().is_none() {
        let World { tick, setup, .. } = game.world();
        assert!(*tick < HOUR_TICKS, "this match does not end: {setup:?}");
        game.tick();
        watch(game.world(), game.events());
    }
    game.world().clone()
}

fn winner_of(world: World) -> Option<TankIndex> {
    play(world, |_, _| ()).outcome().unwrap().winner
}
