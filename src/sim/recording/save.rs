//! A match in progress: its state, and its recording so far.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Recording, Snapshot};
use crate::sim::{World, stored};

pub struct Save {
    pub world: World,
    pub recording: Recording,
}

#[derive(Serialize, Deserialize)]
struct StoredSave {
    now: Snapshot,
    recording: Recording,
}

impl Save {
    const KIND: &str = "save";

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut recording = self.recording.clone();
        stored::pack(
            Self::KIND,
            &StoredSave {
                now: recording.snapshot(&self.world),
                recording,
            },
        )
    }

    /// An error is a `NewerFormat` if the file is sound but too new.
    pub fn from_bytes(bytes: &[u8]) -> Result<Save> {
        let StoredSave { now, recording } = stored::unpack(Self::KIND, bytes)?;
        let read = || {
            recording.check()?;
            let world = recording.restore(&now)?;
            world.check()?;
            ensure!(
                recording
                    .chapters
                    .last()
                    .is_some_and(|last| last.end_tick == world.tick),
                "its recording stops elsewhere"
            );
            Ok(world)
        };
        Ok(Save {
            world: read().context("it is damaged")?,
            recording,
        })
    }
}
