//! Making puzzles, rooms and floors. Nothing here knows of a screen.
//!
//! The file's text is the only state. Whatever a player does becomes a list of [`Edit`]s, which a
//! [`Document`] applies to that text and can take back. All else is read from the text again:
//!
//! ```text
//! stamp, arrange, fields, tiles -> Edit -> document -> pieces, tiles  (what can be picked)
//!                                                   -> draft          (a world, and findings)
//!                                                   -> file           (autosave)
//! ```

pub mod arrange;
mod document;
mod draft;
pub mod fields;
mod file;
pub mod palette;
mod pieces;
pub mod proof;
pub mod snap;
mod solid;
mod stamp;
mod subject;
#[cfg(test)]
mod tests;
pub mod tiles;
mod value;
pub mod works;

pub use document::{Document, Edit};
pub use draft::{Draft, Drafter, Location};
pub use file::{Synced, WorkFile};
pub use pieces::{Piece, Role, bounds_of, pieces_of, raised};
pub use solid::{Bounds, Solid};
pub use stamp::{Spot, Stamp};
pub use subject::Subject;
pub use value::Value;
