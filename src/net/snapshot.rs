//! A whole world for the wire: a replay of no length, and so checked as any replay is.

use std::io::{self, Read};

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use serde::{Deserialize, Serialize};

use super::limits::{MAX_SNAPSHOT_BYTES, MAX_UNPACKED_SNAPSHOT_BYTES};
use crate::sim::{Playback, Recording, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot(pub Vec<u8>);

impl Snapshot {
    pub fn of(world: &World) -> Result<Snapshot> {
        let snapshot = Snapshot(Recording::new(world).to_bytes()?);
        (snapshot.check_size())
            .context("the match is too large to send; choose fewer blocks or a simpler room")?;
        Ok(snapshot)
    }

    pub fn world(&self) -> Result<World> {
        self.check_size()?;
        Ok(Playback::new(Recording::from_bytes(&self.0)?)?
            .world()
            .clone())
    }

    fn check_size(&self) -> Result<()> {
        ensure!(
            self.0.len() <= MAX_SNAPSHOT_BYTES,
            "it packs to more than {} MiB",
            MAX_SNAPSHOT_BYTES >> 20
        );
        let limit = MAX_UNPACKED_SNAPSHOT_BYTES as u64;
        let unpacked = io::copy(
            &mut GzDecoder::new(&self.0[..]).take(limit + 1),
            &mut io::sink(),
        );
        ensure!(
            unpacked.context("it is damaged")? <= limit,
            "it unpacks to more than {} MiB",
            limit >> 20
        );
        Ok(())
    }
}
