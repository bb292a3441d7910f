//! Where the player's own files live.
//!
//! `BANKSHOT_HOME` replaces the system's usual folders. No folder is made until it is written to.

use std::env;
use std::path::PathBuf;

/// The folder of the settings file.
pub fn settings() -> PathBuf {
    within(dirs::config_dir())
}

/// The folder that holds saves, replays and packs, and whatever else the game keeps.
pub fn data() -> PathBuf {
    within(dirs::data_dir())
}

pub fn packs() -> PathBuf {
    data().join("packs")
}

fn within(system_folder: Option<PathBuf>) -> PathBuf {
    match env::var_os("BANKSHOT_HOME").filter(|home| !home.is_empty()) {
        Some(home) => home.into(),
        None => system_folder.unwrap_or_default().join("bankshot"),
    }
}
