//! What a guest's rollback costs in a frame of the dungeon.
//!
//! Two aces play each floor for a minute. Then it is played again as a guest sees it, at its worst:
//! every frame confirms a tick, and so predicts all the way from the confirmed world again.

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Options;
use super::timings::milliseconds;
use crate::assets::Assets;
use crate::game::Game;
use crate::net::Prediction;
use crate::net::limits::MAX_TICKS_AHEAD;
use crate::sim::{Command, Controller, Mode, Setup, Skill, TICKS_PER_SECOND, World};

const FLOORS: u32 = 5;
const TICKS: usize = 60 * TICKS_PER_SECOND as usize;
/// How far ahead a guest runs with a round trip of 150 ms.
const USUAL_TICKS_AHEAD: u64 = 15;

pub fn run(options: &Options) -> Result<()> {
    let mut assets = Assets::base();
    let mut matches = Vec::new();
    for floor in 1..=FLOORS {
        let setup = Setup {
            floor,
            ..Setup::new(Mode::Dungeon, &[Controller::Bot(Skill::Ace); 2], 1)
        };
        let world = assets.dungeon(&setup)?;
        let (mut game, mut ticks) = (Game::new(world.clone()), Vec::new());
        while ticks.len() < TICKS && game.world().outcome().is_none() {
            game.tick();
            ticks.push(game.played().to_vec());
        }
        matches.push((world, ticks));
    }
    writeln!(
        stdout(),
        "ticks ahead   frames  mean ms  99th percentile  worst"
    )?;
    for ahead in [USUAL_TICKS_AHEAD, MAX_TICKS_AHEAD] {
        let round = |_| {
            Vec::from_iter(
                matches
                    .iter()
                    .flat_map(|(world, ticks)| time(world.clone(), ticks, ahead)),
            )
        };
        let best = |one: Vec<Duration>, other| {
            Vec::from_iter(
                one.into_iter()
                    .zip(other)
                    .map(|(one, other)| one.min(other)),
            )
        };
        let mut times = (0..options.rounds)
            .map(round)
            .reduce(best)
            .unwrap_or_default();
        times.sort();
        let frames = times.len();
        let mean = times.iter().sum::<Duration>() / frames as u32;
        let [mean, high, worst] =
            [mean, times[frames * 99 / 100], times[frames - 1]].map(milliseconds);
        writeln!(
            stdout(),
            "{ahead:11} {frames:8} {mean:8.2} {high:16.2} {worst:6.2}"
        )?;
    }
    Ok(())
}

/// The guest drives the second tank.
fn time(mut confirmed: World, ticks: &[Vec<Command>], ahead: u64) -> Vec<Duration> {
    let mut prediction = Prediction::new(ahead);
    let frame = |(next, commands): (u64, &Vec<Command>)| {
        let unconfirmed = (next..).zip(&ticks[next as usize..]).take(ahead as usize);
        let own = unconfirmed
            .flat_map(|(due, commands)| commands.iter().map(move |command| (due, *command)));
        let own = Vec::from_iter(own.filter(|(_, command)| command.tank == 1));
        let (began, mut events) = (Instant::now(), Vec::new());
        confirmed.step(commands, &mut events);
        prediction.confirm(next, &events);
        std::hint::black_box((
            prediction.advance(&confirmed, next, &own),
            prediction.take_events(),
        ));
        began.elapsed()
    };
    Vec::from_iter((1..).zip(ticks).map(frame))
}
