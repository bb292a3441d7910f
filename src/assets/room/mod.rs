//! Rooms. One description gives two things that agree triangle for triangle: a [`Level`] for the
//! rules, which travels with saves and replays, and [`Scenery`] for the eye, which does not.

mod atmosphere;
mod build;
pub mod description;
mod dressing;
mod facing;
mod lookup;
mod plain;
mod scenery;
mod theme;
mod tour;

use std::sync::Arc;

use anyhow::Result;
pub use atmosphere::{Fog, Sky, Sun};
use build::Builder;
use description::RoomDescription;
pub(super) use lookup::Recent;
pub use scenery::{AnimatedFixture, Fixture, Light, Prop, Scenery};
pub(super) use theme::{THEMES_FILE, Theme};

use super::kind::Kind;
use super::problem::Place;
use super::tree::Tree;
use super::{Assets, name, text};
use crate::sim::Level;

#[derive(Clone, Debug)]
pub struct Room {
    pub title: String,
    pub description: String,
    pub level: Arc<Level>,
}

impl Assets {
    pub const DEFAULT_ROOM: &str = "hall";

    /// The default room first, then by the alphabet.
    pub fn room_names(&self) -> Vec<String> {
        let mut names = self.stack.names(Kind::Room);
        names.sort_by_key(|name| name != Self::DEFAULT_ROOM);
        names
    }

    pub fn room(&mut self, name: &str) -> Result<Room> {
        let name = name::bare(name);
        let (description, tree) = self.stack.document(Kind::Room, &name)?;
        self.build_room(&name, &description, &tree)
    }

    /// How far a room that is its meshes is moved up, with all else in its file.
    pub fn room_lift(&mut self, name: &str) -> Option<f32> {
        let (description, tree) = self.stack.document(Kind::Room, &name::bare(name)).ok()?;
        Builder::new(self, &tree).lift(&description)
    }

    /// Its name, if no pack has such a room.
    pub fn room_title(&mut self, name: &str) -> String {
        let file = self.stack.document::<RoomDescription>(Kind::Room, name);
        file.unwrap_or_default().0.shown_title(name)
    }

    /// A room that is described in code. [`Self::scenery`] knows its level for a while after, so
    /// call this again before showing a level that came from a save or a replay.
    pub fn described_room(&mut self, name: &str, description: &RoomDescription) -> Result<Room> {
        self.build_room(name, description, &Tree::empty(Place::nowhere(name)))
    }

    fn build_room(
        &mut self,
        name: &str,
        description: &RoomDescription,
        tree: &Tree,
    ) -> Result<Room> {
        let (level, scenery) = Builder::new(self, tree).build(name, description)?;
        let level = Arc::new(level);
        self.recent_rooms.remember(name, description);
        self.cache_scenery(level.clone(), scenery);
        Ok(Room {
            title: description.shown_title(name),
            description: text::printable(&description.description),
            level,
        })
    }
}
