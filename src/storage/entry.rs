//! A save or a replay as a list shows it, known from its name and date without opening it.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::name;
use crate::sim::Mode;

#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub modified: SystemTime,
}

impl Entry {
    pub(super) const EXPIRY_EXTENSION: &str = "expiring";

    /// The newest first. A folder that cannot be read holds none.
    pub fn all_in(folder: &Path, extension: impl AsRef<OsStr>) -> Vec<Entry> {
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut entries: Vec<Entry> = files
            .map(|file| file.path())
            .filter(|path| path.extension() == Some(extension.as_ref()))
            .filter_map(|path| {
                let file = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
                let modified = file.modified().ok()?;
                Some(Entry { path, modified })
            })
            .collect();
        entries.sort_by_cached_key(|entry| Reverse((entry.modified, entry.path.clone())));
        entries
    }

    /// The file's, without its extension.
    pub fn name(&self) -> String {
        let stem = self.path.file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    }

    /// None if the player named the file.
    pub fn mode(&self) -> Option<Mode> {
        name::parse(&self.name()).map(|(mode, _)| mode)
    }

    /// Whether the game named it for this mode, and this room, puzzle or campaign match.
    pub fn is_of(&self, mode: Mode, place: &str) -> bool {
        name::parse(&self.name()) == Some((mode, name::safe_place(place).trim_end_matches('_')))
    }

    /// Whether the player has been told that this save is the next to be cleared out.
    pub fn is_expiring(&self) -> bool {
        self.expiry_mark().exists()
    }

    pub(super) fn expiry_mark(&self) -> PathBuf {
        self.path.with_extension(Self::EXPIRY_EXTENSION)
    }

    /// Such as `Classic, hall`.
    pub fn title(&self) -> String {
        let name = self.name();
        match name::parse(&name) {
            Some((mode, "")) => mode.title().to_owned(),
            Some((mode, place)) => {
                format!("{}, {}", mode.title(), place.replace('_', " "))
            }
            None => name,
        }
    }

    /// Such as `5 min ago`, which needs no time zone.
    pub fn age(&self) -> String {
        const HOUR: u64 = 60;
        const DAY: u64 = 24 * HOUR;
        match self.modified.elapsed().unwrap_or_default().as_secs() / 60 {
            0 => "just now".to_owned(),
            minutes @ ..HOUR => format!("{minutes} min ago"),
            minutes if minutes < 2 * DAY => format!("{} h ago", minutes / HOUR),
            minutes => format!("{} days ago", minutes / DAY),
        }
    }
}
