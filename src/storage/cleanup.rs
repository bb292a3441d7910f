//! Clears out old saves and replays. It takes only what the game named and can still read: never a
//! file that the player has renamed, a damaged one, or one from a newer version.
//!
//! Each mode is counted apart, so that an evening of puzzles does not push out a tournament.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use super::Entry;
use crate::files;
use crate::sim::{Mode, Recording, Save};

pub const SAVES_OF_EACH_MODE: usize = 5;
pub const RECENT_REPLAYS_OF_EACH_MODE: usize = 50;
/// No write takes this long, so an older temporary file was left by a game that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

/// Dates a file that was just written after all others of its kind. It already is, unless the
/// clock has been set back, which would make the newest match look like the oldest.
pub fn make_newest(path: &Path) {
    /// FAT keeps dates no finer than this.
    const STEP: Duration = Duration::from_secs(2);
    let (Some(folder), Some(extension)) = (path.parent(), path.extension()) else {
        return;
    };
    let entries = Entry::all_in(folder, extension);
    let ours = entries.iter().find(|entry| entry.path == path);
    if let Some((ours, newest)) = ours.zip(entries.first())
        && ours.modified < newest.modified
        && let Ok(file) = File::options().write(true).open(path)
    {
        let _ = file.set_modified(newest.modified + STEP);
    }
}

/// A save goes in two steps: after one match has begun the player is warned and the save is marked,
/// and after the next it is removed. Gives what to tell the player.
pub fn expire_saves(folder: &Path, mode: Mode, current: &str) -> Option<String> {
    let is_sound = |bytes: &[u8]| Save::from_bytes(bytes).is_ok();
    let mut warned = Vec::new();
    let surplus = surplus(folder, "save", mode, current, SAVES_OF_EACH_MODE, is_sound);
    for entry in surplus {
        if entry.is_expiring() {
            let _ = fs::remove_file(&entry.path);
        } else if File::create(entry.expiry_mark()).is_ok() {
            warned.push(entry);
        }
    }
    for mark in Entry::all_in(folder, Entry::EXPIRY_EXTENSION) {
        if !mark.path.with_extension("save").exists() {
            let _ = fs::remove_file(mark.path);
        }
    }
    let subject = match &warned[..] {
        [] => return None,
        [one] => format!("The oldest ({}; {}) goes", one.title(), one.age()),
        several => format!("The {} oldest go", several.len()),
    };
    Some(format!(
        "You have over {SAVES_OF_EACH_MODE} unfinished {} matches. {subject} after you begin \
         another. To keep one, continue it from Replays.",
        mode.title()
    ))
}

pub fn expire_replays(folder: &Path, mode: Mode, current: &str) {
    let is_sound = |bytes: &[u8]| Recording::from_bytes(bytes).is_ok();
    let max = RECENT_REPLAYS_OF_EACH_MODE;
    for entry in surplus(folder, "replay", mode, current, max, is_sound) {
        let _ = fs::remove_file(entry.path);
    }
}

pub fn remove_abandoned_writes(folder: &Path) {
    for entry in Entry::all_in(folder, "tmp") {
        let age = entry.modified.elapsed().unwrap_or_default();
        if entry.name().starts_with(files::TEMPORARY_PREFIX) && age > ABANDONED_AFTER {
            let _ = fs::remove_file(entry.path);
        }
    }
}

/// The files of a mode beyond the newest `max`. The `current` match is the newest, whatever its date.
fn surplus(
    folder: &Path,
    extension: &str,
    mode: Mode,
    current: &str,
    max: usize,
    is_sound: fn(&[u8]) -> bool,
) -> Vec<Entry> {
    let entries = Entry::all_in(folder, extension).into_iter();
    let others = entries.filter(|entry| entry.mode() == Some(mode) && entry.name() != current);
    let may_go = |entry: &Entry| {
        files::ensure_not_read_only(&entry.path).is_ok()
            && fs::read(&entry.path).is_ok_and(|bytes| is_sound(&bytes))
    };
    others.skip(max - 1).filter(may_go).collect()
}
