//! Times recording a puzzle's stars, in a progress file that already holds many.

use std::io::{Write, stdout};

use anyhow::Result;

use super::Options;
use crate::storage::progress::{self, Progress};
use crate::storage::toml_file;

pub fn run(options: &Options) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(progress::FILE);
    let mut before = None;
    for puzzles in [260, 2_600, 26_000] {
        let mut ours = Progress::default();
        (0..puzzles).for_each(|number| ours.award(&format!("puzzle_{number}"), 2));
        let record = || {
            toml_file::amend(&path, |stored: Progress| {
                Ok(stored.joined_with(ours.clone()))
            })
        };
        record()?;
        let (_, time) = options.best_of(record)?;
        let growth = before.map_or(String::new(), |before| format!("  x{:.1}", time / before));
        writeln!(stdout(), "{puzzles:>6} puzzles {time:8.1} ms{growth}")?;
        before = Some(time);
    }
    Ok(())
}
