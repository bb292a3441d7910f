//! `bankshot edit`.

use std::path::PathBuf;

use anyhow::Result;

use crate::app::screens::{Editor, MakeScreen};
use crate::app::{self, Profile};
use crate::editor::works::{self, Work};

#[derive(clap::Args)]
pub struct Options {
    /// The file of a puzzle, a room or a floor, or a pack's folder to choose from. A new file in
    /// a pack's puzzles, rooms or floors is begun [default: your own pack]
    path: Option<PathBuf>,
    /// The window's size, such as 1280x720 [default: as in the settings]
    #[arg(long, value_name = "WxH", value_parser = super::parse_size)]
    size: Option<(usize, usize)>,
}

pub fn run(options: Options) -> Result<()> {
    let path = options.path.map(std::path::absolute).transpose()?;
    let work = path
        .as_deref()
        .filter(|path| !path.is_dir())
        .map(Work::open)
        .transpose()?;
    // Its own pack is on, for the textures and the rooms that it names.
    let pack = match &work {
        Some(work) => works::pack_of(work.file.path()),
        None => path.as_deref(),
    };
    let packs = pack
        .filter(|pack| pack.is_dir())
        .map(|pack| pack.to_string_lossy().into_owned());
    // A folder that merely has a pack's name in it may be far too large to be one.
    let profile = Profile::load(packs.as_slice()).or_else(|_| Profile::load(&[]))?;
    app::run(profile, options.size, |context| {
        Ok(match (work, path) {
            (Some(work), _) => Box::new(Editor::new(context, work)),
            (None, pack) => {
                let own = || works::own_pack(context.storage.data());
                Box::new(MakeScreen::for_pack(pack.unwrap_or_else(own)))
            }
        })
    })
}
