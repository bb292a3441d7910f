//! What the game keeps on disk: saves, replays, settings and progress.
//!
//! Stored files outlive the code. An older one is migrated as it is read, a newer one is left alone,
//! and a damaged one is never destroyed. docs/formats.md describes them.

mod cleanup;
mod container;
pub mod daily;
mod entry;
mod matches;
pub mod migration;
mod name;
pub mod progress;
pub mod shared;
#[cfg(test)]
mod tests;
pub mod toml_file;
mod writer;

pub use entry::Entry;
pub use matches::{Slot, Storage};
pub use migration::NewerFormat;
pub use name::{match_name, unique_stamp};
