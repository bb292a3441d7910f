//! `bench aids`: learners play in every room and puzzle, and the aids and cameras are scored.
//!
//! The aids and the cameras are the game's own. What a shot did is measured here, by firing it in a
//! copy of the world, so that the aids do not mark their own work.

mod learner;
mod session;

use std::io::{Write, stdout};

use anyhow::Result;
use serde_json::json;
use session::Session;

use crate::assets::Assets;
use crate::sim::{Controller, Mode, Setup, SimRng, World};

const SHOTS_IN_A_ROOM: u32 = 96;
const SHOTS_IN_A_MATCH: u32 = 12;
const SHOTS_IN_A_PUZZLE: u32 = 4;

/// How often something was so, of all the times that it was looked at.
#[derive(Clone, Copy, Default)]
struct Share {
    yes: f64,
    all: u32,
}

impl Share {
    fn count(&mut self, share: impl Into<f64>) {
        self.yes += share.into();
        self.all += 1;
    }

    fn since(self, before: Share) -> Share {
        Share {
            yes: self.yes - before.yes,
            all: self.all - before.all,
        }
    }

    /// To four places, rounded down. With nothing counted, 0.
    fn value(self) -> f64 {
        (self.yes / f64::from(self.all.max(1)) * 1e4).floor() / 1e4
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    shots: u32,
    advice_given: Share,
    advice_helps: Share,
    /// For the free camera, and for the top-down one.
    aim_in_view: [Share; 2],
    shell_in_view: [Share; 2],
    opening_self_hits: Share,
}

pub fn run(seed: u64) -> Result<()> {
    let (mut assets, mut rng) = (Assets::base(), SimRng::new(seed));
    let (rules, mut tally) = (assets.rules()?, Tally::default());
    writeln!(
        stdout(),
        "                   advice         aim in view    shell in view\n\
         room        shots  given  helps   free  above    free  above  self-hits"
    )?;
    for room in assets.room_names() {
        let (level, before) = (assets.room(&room)?.level, tally);
        for number in 0.. {
            if tally.shots - before.shots >= SHOTS_IN_A_ROOM {
                break;
            }
            let world = World::new(level.clone(), rules.clone(), &setup(number, rng.bits()))?;
            Session::new(world).play(SHOTS_IN_A_MATCH, &mut rng, &mut tally);
        }
        tally.print_row(&room, &before)?;
    }
    let before = tally;
    for name in assets.puzzle_names() {
        let (puzzle, level) = assets.puzzle(&name)?;
        let setup = Setup::for_puzzle(&name, puzzle, Controller::Human);
        let world = World::new(level, rules.clone(), &setup)?;
        Session::new(world).play(SHOTS_IN_A_PUZZLE, &mut rng, &mut tally);
    }
    tally.print_row("puzzles", &before)?;
    tally.print_row("all", &Tally::default())?;

    let worse = |[free, above]: [Share; 2]| free.value().min(above.value());
    let figures = json!({
        "shots": tally.shots,
        "advice_given": tally.advice_given.value(),
        "advice_helps": tally.advice_helps.value(),
        "aim_in_view": worse(tally.aim_in_view),
        "shell_in_view": worse(tally.shell_in_view),
        "openings": tally.opening_self_hits.all,
        "opening_self_hits": tally.opening_self_hits.yes as u32,
    });
    Ok(writeln!(stdout(), "{figures}")?)
}

/// In turn: a Classic duel, two teams in the wind, and three with every weapon.
fn setup(number: usize, seed: u64) -> Setup {
    let (mode, players) = [
        (Mode::Classic, 2),
        (Mode::Tournament, 4),
        (Mode::Practice, 3),
    ][number % 3];
    let mut setup = Setup::new(mode, &vec![Controller::Human; players], seed);
    if mode == Mode::Tournament {
        (setup.wind, setup.rounds) = (true, 1);
        for (player, team) in setup.players.iter_mut().zip([1, 2, 1, 2]) {
            player.team = Some(team);
        }
    }
    setup
}

impl Tally {
    /// What has been counted since `before`.
    fn print_row(&self, name: &str, before: &Tally) -> Result<()> {
        let since = |share: fn(&Tally) -> Share| share(self).since(share(before));
        let self_hits = since(|tally| tally.opening_self_hits);
        Ok(writeln!(
            stdout(),
            "{name:11} {:5} {:6.3} {:6.3} {:6.3} {:6.3}  {:6.3} {:6.3}  {} of {}",
            self.shots - before.shots,
            since(|tally| tally.advice_given).value(),
            since(|tally| tally.advice_helps).value(),
            since(|tally| tally.aim_in_view[0]).value(),
            since(|tally| tally.aim_in_view[1]).value(),
            since(|tally| tally.shell_in_view[0]).value(),
            since(|tally| tally.shell_in_view[1]).value(),
            self_hits.yes,
            self_hits.all,
        )?)
    }
}
