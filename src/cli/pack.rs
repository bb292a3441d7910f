//! `bankshot pack`: starts, checks, zips and lists data packs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::assets::{self, Report, printable};
use crate::home;

#[derive(clap::Args)]
pub struct Options {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Write a working pack to start from, with a short guide
    New {
        /// A new or an empty folder
        dir: PathBuf,
        /// Export all of a built-in pack instead: `base`, or a bundled one
        #[arg(long, value_name = "PACK")]
        from: Option<String>,
    },
    /// Report what a pack brings, and everything that is wrong with it
    Check {
        /// A folder, .zip or .pak, or the name of a bundled or installed pack
        path: PathBuf,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Put a pack's folder into one file, to send to somebody
    Zip {
        dir: PathBuf,
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// List the packs that the menu offers, and say where to put more
    List,
}

pub fn run(options: Options) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match options.action {
        Action::New { dir, from } => new(&dir, from.as_deref(), &mut stdout),
        Action::Check { path, json } => check(&path, json, &mut stdout),
        Action::Zip { dir, out } => assets::export_zip(&dir, &out),
        Action::List => list(&mut stdout),
    }
}

fn new(folder: &Path, from: Option<&str>, out: &mut impl Write) -> Result<()> {
    let count = assets::write_pack(folder, from)?;
    let shown = printable(&folder.to_string_lossy());
    let argument = if shown.contains(' ') {
        format!("\"{shown}\"")
    } else {
        shown.clone()
    };
    writeln!(
        out,
        "Wrote {count} files to {shown}. Play it, and save files while it runs:\n"
    )?;
    Ok(writeln!(out, "    bankshot play --pack {argument}")?)
}

fn check(path: &Path, as_json: bool, out: &mut impl Write) -> Result<()> {
    let report = Report::of(path);
    let printed = if as_json {
        writeln!(
            out,
            "{}",
            super::terminal::json(serde_json::to_string(&report)?)
        )
    } else {
        print_report(&report, out)
    };
    // A closed pipe must not turn a broken pack's status into success.
    match report.errors.len() {
        0 => Ok(printed?),
        count => bail!(
            "{} has {}",
            printable(&path.to_string_lossy()),
            counted(count, "error")
        ),
    }
}

fn counted(count: usize, noun: &str) -> String {
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { plural })
}

fn print_report(report: &Report, out: &mut impl Write) -> io::Result<()> {
    const MAX_NAMES: usize = 8;
    let listed: Vec<_> = report.materials.keys().cloned().collect();
    for (noun, names) in [
        ("texture", &report.textures),
        ("sound", &report.sounds),
        ("model", &report.models),
        ("room", &report.rooms),
        ("puzzle", &report.puzzles),
        ("floor", &report.floors),
        ("campaign", &report.campaigns),
        ("match", &report.matches),
        ("listed material", &listed),
    ] {
        if !names.is_empty() {
            let first = names[..names.len().min(MAX_NAMES)].join(", ");
            let more = if names.len() > MAX_NAMES { ", ..." } else { "" };
            writeln!(out, "{}: {first}{more}", counted(names.len(), noun))?;
        }
    }
    for (severity, problems) in [("warning", &report.warnings), ("error", &report.errors)] {
        for problem in problems {
            writeln!(out, "{severity}: {problem}")?;
        }
    }
    if report.warnings.is_empty() && report.errors.is_empty() {
        writeln!(out, "Nothing is wrong.")?;
    }
    Ok(())
}

fn list(out: &mut impl Write) -> Result<()> {
    for pack in assets::discover_packs() {
        let about = pack.error.as_ref().unwrap_or(&pack.description);
        writeln!(out, "{}: {}. {about}", printable(&pack.id), pack.title)?;
    }
    let folder = printable(&home::packs().to_string_lossy());
    Ok(writeln!(
        out,
        "Put more, as folders, .zip or .pak files, in {folder}"
    )?)
}
