//! The container of saves and replays: gzipped JSON that says what it is.
//!
//! `{"bankshot": "replay", "format": 1, "content": ...}`. Any gzip tool opens one, its checksum
//! catches damage, and a later version can add fields that older files simply lack.

use std::io::{Read, Write};

use anyhow::{Context, Result, bail, ensure};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::sim::{Recording, Save, StoredSave};

const FORMAT: u32 = 1;
/// A small file must not unpack into all of memory.
const MAX_UNPACKED_MIB: u64 = 256;

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    bankshot: String,
    format: u32,
    content: T,
}

/// The file was written by a later version of the game. It is not damaged, so leave it be.
#[derive(Debug)]
pub struct NewerFormat(u32);

impl std::fmt::Display for NewerFormat {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            out,
            "it is in format {}, from a newer Bankshot; this one reads format {FORMAT}",
            self.0
        )
    }
}

impl std::error::Error for NewerFormat {}

impl Recording {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        pack("replay", self)
    }

    /// An error is a `NewerFormat` if the file is sound but too new.
    pub fn from_bytes(bytes: &[u8]) -> Result<Recording> {
        let recording: Recording = unpack("replay", bytes)?;
        recording.check().context("it is damaged")?;
        Ok(recording)
    }
}

impl Save {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        pack("save", &StoredSave::of(self))
    }

    /// An error is a `NewerFormat` if the file is sound but too new.
    pub fn from_bytes(bytes: &[u8]) -> Result<Save> {
        let stored: StoredSave = unpack("save", bytes)?;
        stored.checked().context("it is damaged")
    }
}

fn pack(kind: &str, content: &impl Serialize) -> Result<Vec<u8>> {
    let json = serde_json::to_vec(&Envelope {
        bankshot: kind.to_owned(),
        format: FORMAT,
        content,
    })?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(3));
    packer.write_all(&json)?;
    Ok(packer.finish()?)
}

fn unpack<T: DeserializeOwned>(kind: &str, bytes: &[u8]) -> Result<T> {
    const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
    ensure!(
        bytes.starts_with(&GZIP_MAGIC),
        "it is not a Bankshot {kind}"
    );
    let limit = MAX_UNPACKED_MIB << 20;
    let mut json = Vec::new();
    GzDecoder::new(bytes)
        .take(limit + 1)
        .read_to_end(&mut json)
        .context("it is damaged or cut short")?;
    ensure!(
        json.len() as u64 <= limit,
        "it unpacks to more than {MAX_UNPACKED_MIB} MiB"
    );
    // The label is read alone first, since a newer format's content could be anything.
    let label: Envelope<Option<serde::de::IgnoredAny>> = serde_json::from_slice(&json)
        .ok()
        .with_context(|| format!("it is not a Bankshot {kind}"))?;
    ensure!(
        label.bankshot == kind,
        "it is a {}, not a {kind}",
        label.bankshot
    );
    if label.format > FORMAT {
        bail!(NewerFormat(label.format));
    }
    let envelope: Envelope<T> = serde_json::from_slice(&json).context("it is damaged")?;
    Ok(envelope.content)
}
