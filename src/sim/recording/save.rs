//! A match in progress: its state, and its recording so far.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Recording, Snapshot};
use crate::sim::World;

#[derive(Clone)]
pub struct Save {
    pub world: World,
    pub recording: Recording,
}

/// A save as it is written, with its level and rules listed once.
#[derive(Serialize, Deserialize)]
pub struct StoredSave {
    now: Snapshot,
    recording: Recording,
}

impl StoredSave {
    pub fn of(save: &Save) -> Self {
        let mut recording = save.recording.clone();
        Self {
            now: recording.snapshot(&save.world),
            recording,
        }
    }

    /// Refuses a save that could not be played.
    pub fn checked(self) -> Result<Save> {
        let Self { now, recording } = self;
        recording.check()?;
        let world = recording.restore(&now)?;
        world.check()?;
        ensure!(
            (recording.chapters.last()).is_some_and(|last| last.end_tick == world.tick),
            "its recording stops elsewhere"
        );
        Ok(Save { world, recording })
    }
}
