//! The formats of stored files, and the steps from each to the next.
//!
//! A new key with a default, a new variant and a new rules revision need no new format. A key that
//! is renamed or changes its meaning does: add a step here that rewrites the old file's tree, which
//! raises the format's number, and a new folder of samples.

use std::fmt;

pub const SAVES: Migrations<serde_json::Value> = Migrations(&[]);
pub const REPLAYS: Migrations<serde_json::Value> = Migrations(&[]);
pub const SETTINGS: Migrations<toml::Table> = Migrations(&[]);
pub const PROGRESS: Migrations<toml::Table> = Migrations(&[]);

/// The first step turns format 1 into format 2, and so on.
pub struct Migrations<Tree: 'static>(pub &'static [fn(&mut Tree)]);

impl<Tree> Migrations<Tree> {
    /// The format that this version writes.
    pub fn current(&self) -> u64 {
        self.0.len() as u64 + 1
    }

    /// The steps that bring a file up to date, in order.
    pub fn since(&self, format: u64) -> Result<&[fn(&mut Tree)], NewerFormat> {
        let current = self.current();
        if format > current {
            let sign = format!("it is in format {format}, and this one reads format {current}");
            return Err(NewerFormat(sign));
        }
        Ok(&self.0[format.saturating_sub(1) as usize..])
    }
}

/// A later version of the game wrote the file, as this sign shows. It is not damaged, so leave it be.
#[derive(Debug)]
pub struct NewerFormat(pub(super) String);

impl fmt::Display for NewerFormat {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "it is from a newer Bankshot ({})", self.0)
    }
}

impl std::error::Error for NewerFormat {}
