//! Finds the shots that win a puzzle, knowing nothing of its stored solution.
//!
//! An `explorer` searches for one shot. If none wins, each attempt that changed the room in a new
//! way starts a line. Every line gets a brief look, the most promising get a long one, and so on, a
//! shot deeper each time. If that fails too, it begins again with twice the effort. The effort is a
//! count of trial shots and never a time, so the answer is the same on every machine.

mod aim_map;
pub(super) mod attempt;
mod explorer;
pub(super) mod leeway;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

pub use aim_map::{AimMap, Cell, Mark};
use attempt::{Attempt, Change, after, attempt, is_won};
use explorer::{Explorer, spread_aim};
use rayon::prelude::*;

use super::Plan;
use crate::sim::{Controller, Phase, Setup, SolutionShot, World};

/// Trial shots, after which the search gives up.
pub const USUAL_TRIES: usize = 600_000;
const MAX_SHOTS: usize = 8;
/// In the first pass: batches of each sort for the first shot, a brief look and a long one.
const FIRST_BATCHES: usize = 50;
const BRIEF_BATCHES: usize = 1;
const LONG_BATCHES: usize = 12;
/// In the first pass: how many lines get a brief look, and how many of those a long one.
const BRIEF_LINES: usize = 32;
const LONG_LINES: usize = 5;
/// `winning_share` is of at least this many aims.
const SPREAD_AIMS: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// The fewest shots that were found to win. Empty if none were.
    pub solution: Vec<SolutionShot>,
    /// For each of those, the share of the aims one step from it that win too.
    pub leeway: Vec<f32>,
    /// For the last shot: the share that win, of its own aim and an even spread of all others.
    pub winning_share: f64,
    pub tried: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub tried: usize,
    /// The shot that is being searched for, from 1.
    pub shot: usize,
}

/// Tank 0's shots so far, and the search for its next.
struct Line {
    plans: Vec<Plan>,
    /// All that they changed, sorted.
    changes: Vec<Change>,
    promise: f32,
    explorer: Explorer,
}

struct Search<'a> {
    progress: Progress,
    max_tries: usize,
    /// Doubles with each pass.
    effort: usize,
    watch: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
}

/// Why the search ends: with a line whose explorer has winners, or with none.
type Step<T = ()> = ControlFlow<Option<Box<Line>>, T>;

/// Searches from a turn of tank 0's, with every other tank holding still. `watch` is told how it
/// goes, and may stop it.
pub fn solve(
    world: &World,
    max_tries: usize,
    watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Findings {
    let world = alone(world);
    if world.phase != Phase::Aiming || world.tanks[0].weapons().next().is_none() {
        return Findings::default();
    }
    let mut search = Search {
        progress: Progress::default(),
        max_tries,
        effort: 1,
        watch,
    };
    let won = search.run(&world).break_value().flatten();
    let findings = won.map(|line| search.findings(&world, *line));
    Findings {
        tried: search.progress.tried,
        ..findings.unwrap_or_default()
    }
}

/// The world with only tank 0 taking turns.
fn alone(world: &World) -> World {
    let (mut world, mut setup) = (world.clone(), Setup::clone(&world.setup));
    for player in &mut setup.players {
        player.controller = Controller::Target;
    }
    setup.players[0].controller = Controller::Human;
    (world.setup, world.active_tank) = (setup.into(), 0);
    world
}

impl Search<'_> {
    fn run(&mut self, world: &World) -> Step {
        let par =
            (world.setup.puzzle.as_ref()).map_or(MAX_SHOTS, |(_, puzzle)| puzzle.par as usize);
        let mut first = Line {
            plans: Vec::new(),
            changes: Vec::new(),
            promise: 0.0,
            explorer: Explorer::new(world.clone(), &[], 0),
        };
        loop {
            first = self.look(first, FIRST_BATCHES * self.effort)?;
            // Longer ways are easier to find, so par is given a start on them.
            let shots = if self.effort > 2 { MAX_SHOTS } else { par };
            let mut lines = Vec::new();
            for shot in 2..=shots.min(MAX_SHOTS) {
                let parents = match shot {
                    2 => std::slice::from_ref(&first),
                    _ => &lines[..],
                };
                lines = self.deepen(parents)?;
            }
            self.effort *= 2;
        }
    }

    /// The best lines that are one shot longer than these.
    fn deepen(&mut self, parents: &[Line]) -> Step<Vec<Line>> {
        let mut lines = Vec::new();
        for (parent, attempt) in openings(parents)
            .into_iter()
            .take(BRIEF_LINES * self.effort)
        {
            let line = parent.followed_by(attempt, self.progress.tried as u64);
            self.progress.tried += line.explorer.tried;
            let line = self.look(line, BRIEF_BATCHES * self.effort.isqrt())?;
            lines.push((line.worth(), line));
        }
        lines.sort_by(|(one, _), (other, _)| other.total_cmp(one));
        let mut kept = Vec::new();
        for (_, line) in lines.into_iter().take(LONG_LINES + self.effort - 1) {
            kept.push(self.look(line, LONG_BATCHES * self.effort)?);
        }
        ControlFlow::Continue(kept)
    }

    /// Spreads aims, and then nudges the best.
    fn look(&mut self, mut line: Line, batches: usize) -> Step<Line> {
        for batch in 0..2 * batches {
            if !line.explorer.winners.is_empty() {
                break;
            }
            let before = line.explorer.tried;
            match batch < batches {
                true => line.explorer.spread(),
                false => line.explorer.nudge(self.effort > 1),
            }
            self.progress.tried += line.explorer.tried - before;
            self.progress.shot = line.plans.len() + 1;
            let must_stop =
                (self.watch)(self.progress).is_break() || self.progress.tried >= self.max_tries;
            if must_stop && line.explorer.winners.is_empty() {
                return ControlFlow::Break(None);
            }
        }
        match line.explorer.winners.is_empty() {
            true => ControlFlow::Continue(line),
            false => ControlFlow::Break(Some(Box::new(line))),
        }
    }

    fn findings(&mut self, start: &World, mut line: Line) -> Findings {
        const FINALISTS: usize = 12;
        let explorer = &mut line.explorer;
        let before = explorer.tried;
        while explorer.spread_tried < SPREAD_AIMS {
            let progress = Progress {
                tried: self.progress.tried + explorer.tried - before,
                shot: line.plans.len() + 1,
            };
            if (self.watch)(progress).is_break() {
                break;
            }
            explorer.spread();
        }
        self.progress.tried += explorer.tried - before;

        // Of the winners, the most forgiving; of equals, the one with the fewest banks.
        explorer.winners.sort_by_key(|winner| winner.banks);
        let finalists = (explorer.winners.iter().take(FINALISTS))
            .map(|winner| leeway::centred(&explorer.world, &[winner.plan], 4));
        let last = finalists
            .rev()
            .max_by(|one, other| one.1.total_cmp(&other.1));
        let mut plans = line.plans.clone();
        plans.extend(last.map(|(plan, _)| plan));
        let mut leeway = Vec::new();
        for shot in 0..plans.len() {
            let world = after(start, &plans[..shot]);
            if shot + 1 < plans.len() {
                plans[shot] = plainest(&world, &plans[shot..]);
            }
            let (plan, share) = leeway::centred(&world, &plans[shot..], 40);
            plans[shot] = plan;
            leeway.push(share);
        }
        Findings {
            solution: Vec::from_iter(plans.iter().map(|plan| plan.to_stored(start))),
            leeway,
            winning_share: (explorer.spread_wins + 1) as f64 / (explorer.spread_tried + 1) as f64,
            tried: 0,
        }
    }
}

impl Line {
    fn followed_by(&self, attempt: &Attempt, seed: u64) -> Line {
        const LEADS: usize = 40;
        let leads = self.explorer.ranked().into_iter().take(LEADS);
        let leads = Vec::from_iter(leads.map(|lead| lead.plan).chain([attempt.plan]));
        Line {
            plans: [&self.plans[..], &[attempt.plan]].concat(),
            changes: self.changes_with(attempt),
            promise: self.promise + attempt.promise(),
            explorer: Explorer::new(after(&self.explorer.world, &[attempt.plan]), &leads, seed),
        }
    }

    fn changes_with(&self, attempt: &Attempt) -> Vec<Change> {
        let mut changes = [&self.changes[..], &attempt.changes].concat();
        changes.sort();
        changes
    }

    /// How near to winning its best next shot comes.
    fn worth(&self) -> f32 {
        let best = self.explorer.ranked()[0];
        self.promise + best.promise() + best.score
    }
}

/// The attempts that are worth following, the best first. Each makes a change that no better one
/// with its weapon does, and leads to a room that no other has.
fn openings(parents: &[Line]) -> Vec<(&Line, &Attempt)> {
    /// What each of a parent's openings costs the next, so that no parent has them all.
    const CROWDING: f32 = 2.0;
    let (mut openings, mut rooms) = (Vec::new(), BTreeSet::new());
    for parent in parents {
        let (mut made, mut crowding) = (BTreeSet::new(), 0.0);
        for attempt in parent.explorer.ranked() {
            let weapon = attempt.plan.weapon;
            let made_before = made.len();
            if attempt.goes_on {
                made.extend(attempt.changes.iter().map(|change| (weapon, *change)));
            }
            let mut weapons = Vec::from_iter(parent.plans.iter().map(|plan| plan.weapon));
            weapons.push(weapon);
            weapons.sort();
            if made.len() > made_before && rooms.insert((weapons, parent.changes_with(attempt))) {
                let worth = parent.promise + attempt.promise() + attempt.score - crowding;
                openings.push((worth, (parent, attempt)));
                crowding += CROWDING;
            }
        }
    }
    openings.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    openings.into_iter().map(|(_, opening)| opening).collect()
}

/// A shot that prepares is often first found by a wild fluke. This is the simplest that will do instead.
fn plainest(world: &World, plans: &[Plan]) -> Plan {
    let found = attempt(world, plans[0]);
    let simplicity = |attempt: &Attempt| (attempt.banks, attempt.plan.aim.yaw.abs() as u32);
    let others = (0..SPREAD_AIMS / 4).into_par_iter().map(|index| {
        let aim = spread_aim(index);
        attempt(world, Plan { aim, ..plans[0] })
    });
    let mut others: Vec<_> = others
        .filter(|other| other.changes == found.changes)
        .collect();
    others.push(found);
    others.sort_by_key(simplicity);
    let wins = |plan: &Plan| is_won(&after(&after(world, &[*plan]), &plans[1..]));
    (others.iter().map(|other| other.plan).find(wins)).unwrap_or(plans[0])
}
