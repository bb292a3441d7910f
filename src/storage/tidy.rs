//! Clears out old saves and replays. It takes only what the game named and can still read: never a
//! file that the player has renamed, a damaged one, or one from a newer version.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::Entry;

/// No write takes this long, so an older temporary file was left by a game that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

/// Counts each mode apart, so that an evening of puzzles does not push out a tournament.
pub fn keep_newest(folder: &Path, extension: &str, max: usize, is_sound: fn(&[u8]) -> bool) {
    let mut newer = Vec::new();
    for entry in Entry::all_in(folder, extension) {
        let Some(mode) = entry.mode() else { continue };
        if newer.iter().filter(|other| **other == mode).count() < max {
            newer.push(mode);
        } else if fs::read(&entry.path).is_ok_and(|bytes| is_sound(&bytes)) {
            let _ = fs::remove_file(entry.path);
        }
    }
    for entry in Entry::all_in(folder, "tmp") {
        let age = entry.modified.elapsed().unwrap_or_default();
        if entry.name().starts_with(".bankshot-") && age > ABANDONED_AFTER {
            let _ = fs::remove_file(entry.path);
        }
    }
}
