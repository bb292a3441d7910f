//! `bankshot bench`: every figure in docs/performance.md comes from here.

mod scene;
mod scene_file;
mod timings;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::value_parser;

use crate::render::Frame;
use timings::Timings;

#[derive(clap::Args)]
pub struct Options {
    /// Draw this scene file instead of the built-in battle
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = super::parse_size)]
    size: (usize, usize),
    /// How many threads draw [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How often each frame is timed; its best time counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Write the frames to this folder, as 0.png, 1.png and so on
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(options: Options) -> Result<()> {
    match &options.scene {
        Some(path) => scene::run(path, &options),
        None => anyhow::bail!("give a scene file with --scene"),
    }
}

impl Options {
    fn threads(&self) -> usize {
        self.threads.map_or(0, usize::from)
    }

    fn keep(&self, frame: &Frame, index: usize) -> Result<()> {
        let Some(folder) = &self.out else {
            return Ok(());
        };
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot make {}", folder.display()))?;
        frame.save_png(&folder.join(format!("{index}.png")))
    }
}
