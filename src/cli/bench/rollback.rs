//! What a guest's rollback costs in a frame of the dungeon's most crowded fights.
//!
//! Two aces play, and a guest follows them: in each frame it plays a confirmed tick, and predicts
//! from there. Every round has the same frames, so each counts with its best time.

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Options;
use super::fights::{Fight, two_aces};
use super::timings::milliseconds;
use super::worlds::{CROWD, CROWDED_FLOOR, add_crowd};
use crate::assets::Assets;
use crate::game::Game;
use crate::net::Prediction;
use crate::net::limits::MAX_TICKS_AHEAD;
use crate::sim::Command;

/// How far ahead a guest runs with a round trip of 150 ms.
const USUAL_TICKS_AHEAD: u64 = 15;

pub fn run(options: &Options) -> Result<()> {
    let fights = Fight::most_crowded_of_each_floor()?;
    let mut crowded = two_aces(&mut Assets::base(), CROWDED_FLOOR)?;
    add_crowd(&mut crowded, CROWD);
    let crowd = [Fight::next(&mut Game::new(crowded))];

    let mut out = stdout();
    writeln!(
        out,
        "fights  most enemies  ticks ahead  mean ms  99th percentile  worst"
    )?;
    for (name, fights) in [("floors", &fights[..]), ("crowd", &crowd)] {
        let enemies = fights.iter().map(|it| it.enemies).max().unwrap_or(0);
        for ahead in [USUAL_TICKS_AHEAD, MAX_TICKS_AHEAD] {
            let round = || Vec::from_iter(fights.iter().flat_map(|it| time_frames(it, ahead)));
            let mut times = options.best_of_each(round);
            times.sort();
            let frames = times.len();
            let mean = times.iter().sum::<Duration>() / frames as u32;
            let [mean, high, worst] =
                [mean, times[frames * 99 / 100], times[frames - 1]].map(milliseconds);
            writeln!(
                out,
                "{name:6} {enemies:13} {ahead:12} {mean:8.2} {high:16.2} {worst:6.2}"
            )?;
        }
    }
    Ok(())
}

/// The guest drives the second tank.
fn time_frames(fight: &Fight, ahead: u64) -> Vec<Duration> {
    let own_from = |first: u64| {
        let unconfirmed = (first..).zip(&fight.commands[first as usize..]);
        let commands = (unconfirmed.take(ahead as usize))
            .flat_map(|(due, commands)| commands.iter().map(move |command| (due, *command)));
        Vec::from_iter(commands.filter(|(_, command)| command.tank == 1))
    };
    let (mut confirmed, mut prediction) = (fight.start.clone(), Prediction::new(ahead - 1));
    prediction.advance(&confirmed, 0, &own_from(0));
    let frame = |(next, commands): (u64, &Vec<Command>)| {
        let (own, mut events, began) = (own_from(next), Vec::new(), Instant::now());
        confirmed.step(commands, &mut events);
        prediction.confirm(next, &events);
        std::hint::black_box(prediction.advance(&confirmed, next, &own));
        prediction.take_events();
        began.elapsed()
    };
    (1..).zip(&fight.commands).map(frame).collect()
}
