//! `bankshot solve`: searches for the shots that win a puzzle.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use serde::Serialize;

use super::match_options::MatchOptions;
use super::{WrongUsage, terminal};
use crate::bots::solver::{self, Findings, Progress};
use crate::sim::{Controller, SolutionShot, Weapon};

#[derive(clap::Args)]
pub struct Options {
    /// Print the result as a line of JSON
    #[arg(long)]
    json: bool,
    /// Give up after this many trial shots
    #[arg(long, value_name = "N", default_value_t = solver::USUAL_TRIES)]
    tries: usize,
    #[command(flatten)]
    game: MatchOptions,
}

#[derive(Serialize)]
struct Answer<'a> {
    solution: &'a [SolutionShot],
    winning_share: f64,
    leeway: &'a [f32],
    tried: usize,
}

pub fn run(options: Options) -> Result<()> {
    let mut assets = options.game.load_assets()?;
    let players = [Controller::Human, Controller::Target];
    let world = options.game.world(&mut assets, players)?;
    assets.report_notices()?;
    if world.is_real_time() {
        let error = anyhow!("a dungeon has no turns to solve; give a puzzle, or another --mode");
        return Err(WrongUsage(error).into());
    }
    let mut next_report = Instant::now();
    let findings = solver::solve(&world, options.tries, &mut |Progress { tried, shot }| {
        if Instant::now() >= next_report {
            next_report = Instant::now() + Duration::from_secs(1);
            let _ = writeln!(
                io::stderr(),
                "searching for shot {shot}: {tried} aims tried"
            );
        }
        ControlFlow::Continue(())
    });
    let mut out = io::stdout().lock();
    if !options.json {
        return Ok(write_summary(&mut out, &findings)?);
    }
    let answer = Answer {
        solution: &findings.solution,
        winning_share: findings.winning_share,
        leeway: &findings.leeway,
        tried: findings.tried,
    };
    let line = terminal::json(serde_json::to_string(&answer)?);
    Ok(writeln!(out, "{line}")?)
}

/// Its last lines can be pasted into a puzzle's file.
fn write_summary(out: &mut impl Write, findings: &Findings) -> io::Result<()> {
    if findings.solution.is_empty() {
        let tried = findings.tried;
        return writeln!(
            out,
            "No solution in {tried} aims. --tries searches for longer."
        );
    }
    let percent = findings.winning_share * 100.0;
    writeln!(out, "# {percent:.2}% of all aims win with the last shot.")?;
    writeln!(out, "solution = [")?;
    for (shot, leeway) in findings.solution.iter().zip(&findings.leeway) {
        let weapon = match shot.weapon.as_str() {
            Weapon::SHELL_NAME => String::new(),
            name => format!(
                "weapon = {}, ",
                terminal::json(serde_json::json!(name).to_string())
            ),
        };
        let (pitch, yaw, power, percent) = (shot.pitch, shot.yaw, shot.power, leeway * 100.0);
        writeln!(
            out,
            "    {{ {weapon}pitch = {pitch}, yaw = {yaw}, power = {power} }}, \
             # {percent:.0}% of the aims next to it win too"
        )?;
    }
    writeln!(out, "]")
}
