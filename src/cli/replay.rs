//! `bankshot replay`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::events::print_replay;
use crate::sim::Recording;

#[derive(clap::Args)]
pub struct Options {
    file: PathBuf,
    /// Print its events, one JSON object a line, with no window
    #[arg(long, required = true)]
    json: bool,
}

pub fn run(options: Options) -> Result<()> {
    let name = || options.file.display().to_string();
    let bytes = fs::read(&options.file).with_context(name)?;
    let recording = Recording::from_bytes(&bytes).with_context(name)?;
    print_replay(recording).with_context(name)
}
