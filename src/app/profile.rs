//! The player's files and packs, which are read before there is a window, so that what is wrong
//! with a command line can be said at once in the terminal.

use std::path::Path;

use anyhow::Result;

use super::kept::Kept;
use super::settings::{Progress, Settings};
use super::storage::Storage;
use crate::assets::Assets;
use crate::home;

pub struct Profile {
    pub assets: Assets,
    pub(super) packs: Vec<String>,
    pub(super) settings: Kept<Settings>,
    pub(super) progress: Kept<Progress>,
    pub(super) storage: Storage,
    pub(super) complaints: Vec<String>,
}

impl Profile {
    /// With no `packs`, takes those that the settings name.
    pub fn load(packs: &[String]) -> Result<Self> {
        Self::load_from(&home::settings(), &home::data(), packs)
    }

    pub(super) fn load_from(settings: &Path, data: &Path, packs: &[String]) -> Result<Self> {
        let (settings, mut complaints) = Kept::<Settings>::load(settings.join("settings.toml"));
        let (progress, more) = Kept::load(data.join("progress.toml"));
        complaints.extend(more);
        complaints.extend(super::crash::news(data));
        let (assets, packs) = match packs {
            [_, ..] => (Assets::load(packs)?, packs.to_vec()),
            // A pack that has gone since the last time must not keep the game from starting.
            [] => match Assets::load(&settings.packs) {
                Ok(assets) => (assets, settings.packs.clone()),
                Err(error) => {
                    complaints.push(format!("{error:#}"));
                    (Assets::base(), Vec::new())
                }
            },
        };
        Ok(Self {
            assets,
            packs,
            settings,
            progress,
            storage: Storage::new(data),
            complaints,
        })
    }
}
