//! Makes a year of daily shots, plays each one's proof, and times the making.

use std::collections::BTreeMap;
use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use jiff::ToSpan;
use jiff::civil::date;

use super::Options;
use crate::assets::Assets;
use crate::bots::daily;
use crate::sim::Controller;

const DAYS: usize = 365;

/// `--seed N` starts N - 1 years later.
pub fn run(options: &Options) -> Result<()> {
    let first = date(2027, 1, 1).checked_add((options.seed.clamp(1, 7000) as i64 - 1).years())?;
    let mut by_idea: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    let mut proved = 0;
    for day in first.series(1.day()).take(DAYS) {
        let make = || daily::world(day, &Assets::base().rules()?, Controller::Human);
        let (world, milliseconds) = options.best_of(make)?;
        proved += usize::from(world.solution_wins());
        let title = (world.setup.puzzle.as_ref()).map_or("", |(_, puzzle)| &puzzle.title);
        let idea = title.split(" in the ").next().unwrap_or(title);
        by_idea
            .entry(idea.to_owned())
            .or_default()
            .push(milliseconds);
    }
    let median_and_slowest = |times: &mut Vec<f64>| {
        times.sort_by(f64::total_cmp);
        (times[times.len() / 2], times[times.len() - 1])
    };
    for (idea, times) in &mut by_idea {
        let (days, (median, slowest)) = (times.len(), median_and_slowest(times));
        writeln!(
            stdout(),
            "{idea:<10} {days:>3} days   median {median:5.0} ms   slowest {slowest:5.0} ms"
        )?;
    }
    let (median, slowest) = median_and_slowest(&mut by_idea.into_values().flatten().collect());
    writeln!(
        stdout(),
        r#"{{"days":{DAYS},"proved":{proved},"median_ms":{median:.1},"slowest_ms":{slowest:.1}}}"#
    )?;
    ensure!(proved == DAYS, "{} proofs do not win", DAYS - proved);
    Ok(())
}
