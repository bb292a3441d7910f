//! The daily shot: a puzzle made from the date alone.
//!
//! The date picks an idea and a setting, and seeds a series of drafts. The first draft that passes
//! `proof` is the day's. Nothing here may depend on a clock, a pack, or how the bots happen to play,
//! and a change to any of it gives players of two versions different puzzles.

mod draft;
mod ideas;
mod proof;
mod settings;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::{Context, Result};
use draft::Draft;
use ideas::IDEAS;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::sim::{Controller, Puzzle, Rules, Setup, SimRng, World};

const NAME_PREFIX: &str = "daily:";
/// Most days need one or two.
const MAX_DRAFTS: usize = 200;

/// The day changes at the same moment for everyone: midnight in UTC.
pub fn today() -> Date {
    Timestamp::now().to_zoned_datetime(TimeZone::UTC).date()
}

/// What the day's puzzle is called in a match and in the player's progress.
pub fn name_of(date: Date) -> String {
    format!("{NAME_PREFIX}{date}")
}

pub fn date_in(puzzle_name: &str) -> Option<Date> {
    puzzle_name.strip_prefix(NAME_PREFIX)?.parse().ok()
}

/// The day's puzzle at its start, with its proof as its solution. `rules` must be the base pack's.
pub fn world(date: Date, rules: &Arc<Rules>, player: Controller) -> Result<World> {
    let day = (date.duration_since(Date::MIN).as_hours() / 24) as usize;
    let (cycle, place) = (day / IDEAS.len(), day % IDEAS.len());
    let idea = &IDEAS[place];
    let setting = &idea.settings[(cycle + 2 * place) % idea.settings.len()];
    let start = |puzzle: Puzzle, player| {
        let level = Arc::new(puzzle.plain_level(rules)?);
        World::new(
            level,
            Arc::clone(rules),
            &Setup::for_puzzle(&name_of(date), puzzle, player),
        )
    };
    let proved = (0..MAX_DRAFTS).find_map(|number| {
        let mut draft = Draft::new(setting, SimRng::stream(day as u64, number as u64));
        (idea.lay_out)(&mut draft);
        draft.furnish();
        let puzzle = draft.puzzle(idea).ok()?;
        let world = start(puzzle.clone(), Controller::Human).ok()?;
        let solution = proof::find(&world, &draft.leads, &mut draft.rng)?;
        Some(Puzzle { solution, ..puzzle })
    });
    start(
        proved.with_context(|| format!("no puzzle could be made for {date}"))?,
        player,
    )
}
