//! Whole matches between bots, with the shipped rules and rooms.
//!
//! The long runs behind the figures in docs/rules.md are ignored by default:
//! `cargo test --release bots:: -- --ignored --nocapture`.

mod balance;
mod matches;
mod puzzles;

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::*;
use crate::assets::Assets;
use crate::sim::{
    Cause, Event, Level, MaterialIndex, Mode, Recording, Save, Setup, TICKS_PER_SECOND, Weapon,
};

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
fn play(mut world: World, mut bots: Bots, mut watch: impl FnMut(&World, &[Event])) -> World {
    while world.outcome().is_none() {
        assert!(
            world.tick < HOUR_TICKS,
            "this match does not end: {:?}",
            world.setup
        );
        let events = bots.play(&mut world);
        watch(&world, &events);
    }
    world
}

fn winner_of(world: World) -> Option<TankIndex> {
    play(world, Bots::default(), |_, _| ())
        .outcome()
        .unwrap()
        .winner
}
