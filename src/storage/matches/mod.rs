//! The matches that the game keeps: a save of each unfinished one, and a replay of every one.
//!
//! ```text
//! saves/            unfinished matches, the newest few of each mode
//! replays/recent/   every match, the newest few dozen of each mode
//! replays/          what the player has kept or put there, which the game never clears out
//! ```
//!
//! Each sitting of a match writes under a name of its own, and continuing one starts by renaming
//! its files. So two copies of the game never write the same file, and need no lock.

#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::writer::Writer;
use super::{Entry, NewerFormat, cleanup, match_name, unique_stamp};
use crate::files;
use crate::sim::{Mode, Recording, Save, TICKS_PER_SECOND, World};

/// Where one match is kept.
#[derive(Clone, Default)]
pub struct Slot {
    /// Given when the match is first stored.
    name: Option<String>,
    /// Where the player asked for a copy of the replay.
    record_path: Option<PathBuf>,
    /// A file was there already, which stays until the match has begun.
    is_record_path_taken: bool,
    /// A guest cannot continue the host's match, so it leaves a replay and no save.
    pub is_replay_only: bool,
}

impl Slot {
    /// A path that cannot work is refused now, before the match starts.
    pub fn recording_to(path: PathBuf, recording: &Recording) -> Result<Self> {
        let mut slot = Self::default();
        slot.record_to(path, recording).map(|()| slot)
    }

    pub fn record_to(&mut self, path: PathBuf, recording: &Recording) -> Result<()> {
        let is_taken = fs::metadata(&path).is_ok_and(|file| file.is_file() && file.len() > 0);
        match is_taken {
            true => files::ensure_writable(&path)?,
            false => files::write_atomically(&path, &recording.to_bytes()?)?,
        }
        (self.record_path, self.is_record_path_taken) = (Some(path), is_taken);
        Ok(())
    }
}

#[derive(Clone)]
struct Folders {
    saves: PathBuf,
    recent: PathBuf,
    kept: PathBuf,
}

impl Folders {
    fn save(&self, name: &str) -> PathBuf {
        self.saves.join(format!("{name}.save"))
    }

    fn replay(&self, name: &str) -> PathBuf {
        self.recent.join(format!("{name}.replay"))
    }

    fn write(&self, name: &str, save: &Save, is_replay_only: bool) -> Result<()> {
        let write = |path: PathBuf, bytes: Result<Vec<u8>>| {
            files::write_atomically(&path, &bytes?).map(|()| cleanup::make_newest(&path))
        };
        let replay = || write(self.replay(name), save.recording.to_bytes());
        if !is_replay_only && is_worth_continuing(&save.world) {
            return write(self.save(name), save.to_bytes()).and(replay());
        }
        // The save goes only once the replay has all that it held.
        replay()?;
        let _ = fs::remove_file(self.save(name));
        Ok(())
    }

    /// Makes room for a match that has just begun.
    fn clean_up(&self, mode: Mode, name: &str) {
        cleanup::remove_abandoned_writes(&self.saves);
        cleanup::remove_abandoned_writes(&self.recent);
        cleanup::expire_replays(&self.recent, mode, name);
    }
}

pub struct Storage {
    data: PathBuf,
    folders: Folders,
    writer: Writer,
    /// The menu asks in every frame, so the folder is read again only after a change.
    unfinished: Option<Vec<Entry>>,
    /// Saves that could not be opened, and could not or must not be moved.
    refused: Vec<PathBuf>,
    /// The newest match of each mode that has begun since saves were last expired.
    begun: Vec<(Mode, String)>,
}

impl Storage {
    /// Touches nothing on disk.
    pub fn new(data: &Path) -> Self {
        Self {
            data: data.to_owned(),
            folders: Folders {
                saves: data.join("saves"),
                recent: data.join("replays").join("recent"),
                kept: data.join("replays"),
            },
            writer: Writer::start(),
            unfinished: None,
            refused: Vec::new(),
            begun: Vec::new(),
        }
    }

    /// The folder that holds all the others.
    pub fn data(&self) -> &Path {
        &self.data
    }

    pub fn replay_folder(&self) -> &Path {
        &self.folders.kept
    }

    /// Returns at once: another thread packs and writes. A failure comes back as a notice.
    pub fn store(&mut self, slot: &mut Slot, save: &Save) {
        // A hosted match's code and seats are worth keeping from the start.
        let has_begun = has_begun(&save.world) || save.hosting.is_some();
        if let Some(path) = slot.record_path.clone()
            && (has_begun || !slot.is_record_path_taken)
        {
            let recording = save.recording.clone();
            self.writer.send("The recording", path.clone(), move || {
                files::write_atomically(&path, &recording.to_bytes()?).map(|()| None)
            });
        }
        if !has_begun {
            return;
        }
        let is_first = slot.name.is_none();
        let name = slot.name.get_or_insert_with(|| match_name(&save.world));
        let (mode, is_replay_only) = (save.world.setup.mode, slot.is_replay_only);
        let (folders, own_name, save) = (self.folders.clone(), name.clone(), save.clone());
        self.writer.send("The match", folders.save(name), move || {
            folders
                .write(&own_name, &save, is_replay_only)
                .map(|()| None)
        });
        if is_first {
            // The cleanup looks for the match's own save, so the write above must not be put off.
            self.writer.keep_order();
            self.begun.retain(|(other, _)| *other != mode);
            self.begun.push((mode, name.clone()));
            let (folders, name) = (self.folders.clone(), name.clone());
            self.writer
                .send("Tidying", folders.recent.clone(), move || {
                    folders.clean_up(mode, &name);
                    Ok(None)
                });
        }
        self.unfinished = None;
    }

    /// Makes room for the saves of matches begun since the last call. It may give a long warning,
    /// so it is for when nobody is playing.
    pub fn expire_saves(&mut self) {
        for (mode, name) in std::mem::take(&mut self.begun) {
            self.writer.keep_order();
            let folders = self.folders.clone();
            self.writer.send("Tidying", folders.saves.clone(), move || {
                let has_save = folders.save(&name).exists();
                let expire = || cleanup::expire_saves(&folders.saves, mode, &name);
                Ok(has_save.then(expire).flatten())
            });
            self.unfinished = None;
        }
    }

    /// Does any other slow writing in the background, in place of any for the same path that
    /// is still waiting. What `work` returns becomes a notice, and if it fails it is tried again.
    pub fn write_later(
        &mut self,
        subject: &'static str,
        path: PathBuf,
        work: impl Fn(&Path) -> Result<Option<String>> + Send + 'static,
    ) {
        self.writer.send(subject, path.clone(), move || work(&path));
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.writer.take_notices()
    }

    /// The newest first, like the other lists.
    pub fn unfinished(&mut self) -> &[Entry] {
        self.unfinished.get_or_insert_with(|| {
            self.writer.wait();
            let mut entries = Entry::all_in(&self.folders.saves, "save");
            entries.retain(|entry| !self.refused.contains(&entry.path));
            entries
        })
    }

    pub fn recent_replays(&self) -> Vec<Entry> {
        self.writer.wait();
        Entry::all_in(&self.folders.recent, "replay")
    }

    pub fn kept_replays(&self) -> Vec<Entry> {
        self.writer.wait();
        Entry::all_in(&self.folders.kept, "replay")
    }

    /// Opens a save to play on from. A damaged one is set aside, and a newer one left alone.
    pub fn resume(&mut self, entry: &Entry) -> Result<(Save, Slot)> {
        self.unfinished = None;
        let save = self.read_save(entry).inspect_err(|_| {
            self.refused.push(entry.path.clone());
        })?;
        let name = match_name(&save.world);
        // In a folder that cannot be written these fail, and so will the next store, which says so.
        let _ = files::rename(&entry.path, &self.folders.save(&name));
        let _ = files::rename(
            &self.folders.replay(&entry.name()),
            &self.folders.replay(&name),
        );
        let slot = Slot {
            name: Some(name),
            ..Slot::default()
        };
        Ok((save, slot))
    }

    fn read_save(&self, entry: &Entry) -> Result<Save> {
        let file = || format!("{}.save", entry.name());
        let bytes = fs::read(&entry.path).with_context(file)?;
        Save::from_bytes(&bytes).map_err(|error| {
            if error.is::<NewerFormat>() {
                return anyhow!("{}: {error}, so it is left alone", file());
            }
            let aside = entry.path.with_extension("damaged");
            let aside = match aside.exists() {
                true => aside.with_extension(format!("{}.damaged", unique_stamp())),
                false => aside,
            };
            match files::rename(&entry.path, &aside) {
                Ok(()) => anyhow!("{}: {error:#}, so it is set aside as .damaged", file()),
                Err(_) => anyhow!("{}: {error}", file()),
            }
        })
    }

    /// Puts a replay where it is never cleared out.
    pub fn keep(&mut self, world: &World, recording: &Recording) {
        let path = (self.folders.kept).join(format!("{}.replay", match_name(world)));
        let (recording, folder) = (recording.clone(), self.folders.kept.clone());
        self.write_later("The replay", path, move |path| {
            let bytes = recording.to_bytes()?;
            let is_twin = |other: &Entry| {
                fs::metadata(&other.path).is_ok_and(|file| file.len() == bytes.len() as u64)
                    && fs::read(&other.path).is_ok_and(|theirs| theirs == bytes)
            };
            if let Some(twin) = Entry::all_in(&folder, "replay").into_iter().find(is_twin) {
                return Ok(Some(format!("Already kept as {}", twin.path.display())));
            }
            files::write_atomically(path, &bytes)?;
            Ok(Some(format!("Kept as {}", path.display())))
        });
    }
}

/// A match that was only looked at is not worth a file.
fn has_begun(world: &World) -> bool {
    const GLANCE_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
    world.turn > 1
        || world.tanks.iter().any(|tank| tank.shots_fired > 0)
        || (world.is_real_time() && world.tick > GLANCE_TICKS)
}

/// A puzzle is a few shots, and is given up more often than finished: Continue would offer little
/// else. A dungeon has no end: it goes on from a floor that is won, and from a checkpoint if lost.
fn is_worth_continuing(world: &World) -> bool {
    match world.setup.mode {
        Mode::Puzzle => false,
        Mode::Dungeon => true,
        _ => world.outcome().is_none(),
    }
}
