//! What a guest's rollback costs in a frame of the dungeon.
//!
//! Two aces play each floor for a minute. Three times a second of that, a guest's frame is timed:
//! it plays a confirmed tick, predicts all the way from there again, and eases the corrections.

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
const TICKS_PER_SAMPLE: u64 = 20;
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
        let mut times = options.best_of_each(|| {
            let floors = matches.iter();
            Vec::from_iter(floors.flat_map(|(world, ticks)| time(world.clone(), ticks, ahead)))
        });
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
    let own_from = |first: u64| {
        let unconfirmed = (first..).zip(&ticks[first as usize..]).take(ahead as usize);
        let commands = unconfirmed
            .flat_map(|(due, commands)| commands.iter().map(move |command| (due, *command)));
        Vec::from_iter(commands.filter(|(_, command)| command.tank == 1))
    };
    let mut times = Vec::new();
    for (entry, commands) in (0..).zip(ticks) {
        let mut events = Vec::new();
        if entry % TICKS_PER_SAMPLE != 0 {
            confirmed.step(commands, &mut events);
            continue;
        }
        let mut prediction = Prediction::new(entry + ahead - 1);
        prediction.advance(&confirmed, entry, &own_from(entry));
        let (own, began) = (own_from(entry + 1), Instant::now());
        confirmed.step(commands, &mut events);
        prediction.confirm(entry + 1, &events);
        std::hint::black_box(prediction.advance(&confirmed, entry + 1, &own));
        times.push(began.elapsed());
    }
    times
}
