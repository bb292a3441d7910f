//! Where the player looks from.
//!
//! The [`Director`] works out a [`Framing`] for turn-based play, and the [`CameraRig`] moves the
//! free and the top-down camera to it. `views` chooses the free camera's views of a shot, by the
//! search in `placement`. In the dungeon two players share the picture by a `split`.

mod director;
mod framing;
mod placement;
mod portrait;
mod rig;
mod safe_area;
mod split;
#[cfg(test)]
mod tests;
mod views;

pub use director::Director;
pub use framing::{Framing, TopDown};
pub use portrait::portrait;
pub use rig::{CameraMode, CameraRig, Steering};
pub use safe_area::SafeArea;
pub use split::{Panes, Split, views_of};
pub use views::{ViewKind, close_up, over_shoulder, shot_views};
