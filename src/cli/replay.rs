//! `bankshot replay`: in a window, as JSON events, or as a GIF.

use std::fs;
use std::io::{IsTerminal, Write, stderr, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::events::print_replay;
use super::terminal::warn;
use crate::app::screens::Viewer;
use crate::app::{self, Profile};
use crate::assets::{Assets, printable};
use crate::files;
use crate::render::Renderer;
use crate::sim::{Recording, Save};
use crate::view::film::{self, GifOptions};

#[derive(clap::Args)]
pub struct Options {
    /// A replay, or a .save, whose match is shown as far as it has come
    file: PathBuf,
    /// Print its events, one JSON object a line, with no window
    #[arg(long)]
    json: bool,
    /// Write a GIF of the deciding shot to this file, with no window
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// Film the shot of this turn instead
    #[arg(long, value_name = "N", requires = "gif")]
    turn: Option<u32>,
    /// The size of the window or the GIF, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = super::parse_size)]
    size: Option<(usize, usize)>,
    /// A data pack to show it with: a path, or a bundled pack's name. May be repeated
    #[arg(long = "pack", value_name = "PATH")]
    packs: Vec<String>,
}

pub fn run(options: Options) -> Result<()> {
    let name = || options.file.display().to_string();
    let bytes = fs::read(&options.file).with_context(name)?;
    let recording = match options.file.extension().is_some_and(|end| end == "save") {
        true => Save::from_bytes(&bytes).map(|save| save.recording),
        false => Recording::from_bytes(&bytes),
    };
    let recording = recording.with_context(name)?;
    warn_of_absent_packs(&options, &recording);
    if let Some(out) = &options.gif {
        write_gif(&options, recording.clone(), out)?;
    }
    if options.json {
        print_replay(recording).with_context(name)
    } else if options.gif.is_none() {
        app::run(Profile::load(&options.packs)?, options.size, |context| {
            Ok(Box::new(Viewer::new(context, recording)?))
        })
    } else {
        Ok(())
    }
}

/// A GIF suffers from any pack that is not on. The events need none, and the viewer has its own
/// notices, so for those only a pack that this machine lacks is worth a line.
fn warn_of_absent_packs(options: &Options, recording: &Recording) {
    if recording.packs().next().is_some()
        && let Ok(assets) = Assets::load(&options.packs)
    {
        let absent = assets.absent_packs(recording.packs()).into_iter();
        for pack in absent.filter(|pack| pack.is_missing || options.gif.is_some()) {
            warn(&pack.notice);
        }
    }
}

fn write_gif(options: &Options, recording: Recording, out: &Path) -> Result<()> {
    files::ensure_distinct(&options.file, out)?;
    let gif_options = GifOptions {
        turn: options.turn,
        size: options.size.unwrap_or(film::USUAL_SIZE),
        flashes: true,
    };
    let (mut assets, mut renderer) = (Assets::load(&options.packs)?, Renderer::new(0));
    let gif = film::gif(
        recording,
        gif_options,
        &mut assets,
        &mut renderer,
        show_progress,
    )
    .with_context(|| options.file.display().to_string())?;
    files::write_atomically(out, &gif)?;
    if !options.json {
        let kibibytes = gif.len().div_ceil(1024);
        let out = printable(&out.to_string_lossy());
        writeln!(stdout(), "Wrote {out} ({kibibytes} KiB)")?;
    }
    Ok(())
}

fn show_progress(share: f32) {
    const WIDTH: usize = 30;
    if stderr().is_terminal() {
        let done = "#".repeat((share * WIDTH as f32) as usize);
        let end = if share < 1.0 { "" } else { "\n" };
        let _ = write!(stderr(), "\r[{done:WIDTH$}] {:3.0}%{end}", share * 100.0);
    }
}
