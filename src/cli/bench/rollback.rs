//! What a guest's rollback costs in a frame of the dungeon's most crowded fights.
//!
//! Two aces play, and a guest follows them: in each frame it plays a confirmed tick, and predicts
//! from there. Every round has the same frames, so each counts with its best time.

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Options;
use super::timings::milliseconds;
use super::worlds::{CROWD, CROWDED_FLOOR, add_crowd};
use crate::assets::Assets;
use crate::game::Game;
use crate::net::Prediction;
use crate::net::limits::MAX_TICKS_AHEAD;
use crate::sim::{Command, Controller, Mode, Setup, Skill, TICKS_PER_SECOND, World};

const FLOORS: u32 = 10;
const MAX_FLOOR_SECONDS: u32 = 300;
const FIGHT_TICKS: usize = 5 * TICKS_PER_SECOND as usize;
/// How far ahead a guest runs with a round trip of 150 ms.
const USUAL_TICKS_AHEAD: u64 = 15;

/// A few seconds of play.
struct Fight {
    start: World,
    commands: Vec<Vec<Command>>,
    /// Those that are awake, on average.
    enemies: usize,
}

pub fn run(options: &Options) -> Result<()> {
    let mut assets = Assets::base();
    let mut floor = |floor| {
        let aces = Setup::new(Mode::Dungeon, &[Controller::Bot(Skill::Ace); 2], 1);
        assets.dungeon(&Setup { floor, ..aces })
    };
    let mut fights = Vec::new();
    for number in 1..=FLOORS {
        fights.push(most_crowded_fight(floor(number)?));
    }
    let mut crowded = floor(CROWDED_FLOOR)?;
    add_crowd(&mut crowded, CROWD);
    let crowd = [next_fight(&mut Game::new(crowded))];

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

fn most_crowded_fight(world: World) -> Fight {
    let mut game = Game::new(world);
    let mut most = next_fight(&mut game);
    let last_tick = u64::from(MAX_FLOOR_SECONDS * TICKS_PER_SECOND);
    while game.world().outcome().is_none() && game.world().tick < last_tick {
        most = std::cmp::max_by_key(most, next_fight(&mut game), |fight| fight.enemies);
    }
    most
}

fn next_fight(game: &mut Game) -> Fight {
    let (start, mut commands, mut awake) = (game.world().clone(), Vec::new(), 0);
    for _ in 0..FIGHT_TICKS {
        game.tick();
        commands.push(game.played().to_vec());
        // A floor that has ended costs nothing, however many it has.
        if game.world().outcome().is_none() {
            let enemies = game.world().dungeon.enemies.iter();
            awake += enemies.filter(|enemy| enemy.is_awake).count();
        }
    }
    Fight {
        start,
        commands,
        enemies: awake / FIGHT_TICKS,
    }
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
