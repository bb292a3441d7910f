//! A match in progress: its state, and its recording so far.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Recording, Snapshot};
use crate::sim::World;

#[derive(Clone)]
pub struct Save {
    pub world: World,
    pub recording: Recording,
    pub hosting: Option<Hosting>,
}

impl Save {
    /// Of a match that begins in this world.
    pub fn new(world: World) -> Save {
        let recording = Recording::new(&world);
        Save {
            world,
            recording,
            hosting: None,
        }
    }
}

/// What it takes to host a match again, with the same code and seats. The rules never read it,
/// and a replay, which may be shared, does not have it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hosting {
    /// In hexadecimal, as the keys are.
    pub secret: String,
    pub port: u16,
    /// For each tank, the public key of the guest whose it is.
    pub seats: Vec<Option<String>>,
    pub turn_seconds: Option<u32>,
}

/// A save as it is written, with its level and rules listed once.
#[derive(Serialize, Deserialize)]
pub struct StoredSave {
    now: Snapshot,
    recording: Recording,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hosting: Option<Hosting>,
}

impl StoredSave {
    pub fn of(save: &Save) -> Self {
        let mut recording = save.recording.clone();
        Self {
            now: recording.snapshot(&save.world),
            recording,
            hosting: save.hosting.clone(),
        }
    }

    /// Refuses a save that could not be played.
    pub fn checked(self) -> Result<Save> {
        let Self {
            now,
            recording,
            hosting,
        } = self;
        recording.check()?;
        let world = recording.restore(&now)?;
        world.check()?;
        ensure!(
            (recording.chapters.last()).is_some_and(|last| last.end_tick == world.tick),
            "its recording stops elsewhere"
        );
        Ok(Save {
            world,
            recording,
            hosting,
        })
    }
}
