//! The player's files and packs, which are read before there is a window, so that what is wrong
//! with a command line can be said at once in the terminal.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::settings::Settings;
use crate::assets::Assets;
use crate::home;
use crate::net::Relay;
use crate::storage::Storage;
use crate::storage::progress::{self, Progress};
use crate::storage::toml_file;

const SETTINGS_FILE: &str = "settings.toml";

pub struct Profile {
    pub assets: Assets,
    pub(super) packs: Vec<String>,
    pub(super) settings: Settings,
    pub(super) settings_path: PathBuf,
    pub(super) progress: Progress,
    pub storage: Storage,
    pub(super) complaints: Vec<String>,
}

impl Profile {
    /// With no `packs`, takes those that the settings name.
    pub fn load(packs: &[String]) -> Result<Self> {
        Self::load_from(&home::settings(), &home::data(), packs)
    }

    /// For a command that has no window, and needs nothing else of the player's.
    pub fn relay() -> Result<Relay> {
        let (settings, _) = toml_file::load::<Settings>(&home::settings().join(SETTINGS_FILE));
        settings.parsed_relay()
    }

    pub(super) fn load_from(settings: &Path, data: &Path, packs: &[String]) -> Result<Self> {
        let settings_path = settings.join(SETTINGS_FILE);
        let (settings, mut complaints) = toml_file::load::<Settings>(&settings_path);
        let clashes = settings.keys.clashes().into_iter();
        complaints.extend(clashes.map(|clash| format!("settings.toml: {clash}")));
        let (progress, more) = toml_file::load(&data.join(progress::FILE));
        complaints.extend(more);
        complaints.extend(super::crash::news(data));
        let (assets, packs) = match packs {
            [_, ..] => (Assets::load(packs)?, packs.to_vec()),
            [] => load_working_packs(&settings.packs, &mut complaints)?,
        };
        Ok(Self {
            assets,
            packs,
            settings,
            settings_path,
            progress,
            storage: Storage::new(data),
            complaints,
        })
    }
}

/// A pack that has gone or broken since the last time costs only itself. The settings still name
/// it, so it is back when it is mended.
fn load_working_packs(
    wanted: &[String],
    complaints: &mut Vec<String>,
) -> Result<(Assets, Vec<String>)> {
    if let Ok(assets) = Assets::load(wanted) {
        return Ok((assets, wanted.to_vec()));
    }
    let mut packs = wanted.to_vec();
    packs.retain(|pack| {
        let error = Assets::load(&[pack]).err();
        let works = error.is_none();
        complaints.extend(error.map(|error| format!("A pack is left out: {error:#}")));
        works
    });
    Ok((Assets::load(&packs)?, packs))
}
