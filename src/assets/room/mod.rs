//! Rooms. One description gives two things that agree triangle for triangle: a [`Level`] for the
//! rules, which travels with saves and replays, and [`Scenery`] for the eye, which does not.

mod build;
pub mod description;
mod plain;

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::Result;
use glam::Vec3;

use super::pack::Kind;
use super::problem::Place;
use super::tables::Tree;
use super::{Assets, Surface, name, text};
use crate::sim::{BlockKind, Level, Mesh, Side};
use build::Builder;
use description::RoomDescription;

#[derive(Clone, Debug)]
pub struct Room {
    pub title: String,
    pub description: String,
    pub level: Arc<Level>,
}

#[derive(Clone, Debug)]
pub struct Scenery {
    /// In the order of `Side::ALL`: rectangles that face in, with corners counter-clockwise.
    pub walls: [Surface; 6],
    pub fixtures: Vec<Fixture>,
    /// For each of the level's movers, in its own space.
    pub movers: Vec<Vec<Surface>>,
    pub lights: Vec<Light>,
    pub ambient: Vec3,
    /// How long a sound takes to fall by 60 dB, if the room says. Otherwise it follows from the
    /// level's size and its materials' `absorption`.
    pub decay_seconds: Option<f32>,
}

/// One box or placed model, in the room's space.
#[derive(Clone, Debug)]
pub struct Fixture {
    pub surfaces: Vec<Surface>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub position: Vec3,
    pub color: Vec3,
    /// 1 shows a texture as it was painted.
    pub intensity: f32,
    /// Metres at which it reaches zero.
    pub radius: f32,
    /// Metres across its glow; 0 for none.
    pub corona: f32,
    /// The lamp's size in metres, which blurs its shadows.
    pub softness: f32,
}

/// The last few descriptions that were built, by name. A match keeps its looks from here if its
/// room was made in code, or if the file has since been given other geometry.
#[derive(Default)]
pub(super) struct Recent(VecDeque<(String, RoomDescription)>);

impl Recent {
    const KEPT: usize = 16;

    fn remember(&mut self, name: &str, description: &RoomDescription) {
        (self.0).retain(|(own, kept)| own != name || kept != description);
        self.0.push_front((name.to_owned(), description.clone()));
        self.0.truncate(Self::KEPT);
    }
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
        self.room_at(&name, &description, &tree)
    }

    /// A room that is described in code. [`Self::scenery`] knows its level for a while after, so
    /// call this again before showing a level that came from a save or a replay.
    pub fn described_room(&mut self, name: &str, description: &RoomDescription) -> Result<Room> {
        self.room_at(name, description, &Tree::empty(Place::nowhere(name)))
    }

    fn room_at(&mut self, name: &str, description: &RoomDescription, tree: &Tree) -> Result<Room> {
        let (level, _) = Builder::new(self, tree).build(name, description)?;
        self.recent_rooms.remember(name, description);
        Ok(Room {
            title: text::printable(description.title.as_deref().unwrap_or(name)),
            description: text::printable(&description.description),
            level: Arc::new(level),
        })
    }

    /// The looks of the room that has the level's name and shape. With no such room, as for a
    /// replay made with other packs, they are made from the level alone.
    pub fn scenery(&mut self, level: &Level) -> Scenery {
        let mut scenery = (self.own_scenery(level)).unwrap_or_else(|| plain::scenery(self, level));
        scenery.ambient = scenery.ambient.max(self.tables.ambient);
        scenery
    }

    fn own_scenery(&mut self, level: &Level) -> Option<Scenery> {
        let name = &level.name;
        let on_file = self.stack.document(Kind::Room, name).ok();
        let saved = on_file.as_ref().map(|(description, _)| description);
        let recent: Vec<_> = (self.recent_rooms.0.iter())
            .filter(|(own, _)| own == name)
            .map(|(_, played)| (with_looks_of(played, saved), Tree::default()))
            .collect();
        let floor = self.floor_room(name).map(|room| (room, Tree::default()));
        for (description, tree) in on_file.into_iter().chain(floor).chain(recent) {
            if let Ok((built, scenery)) = Builder::new(self, &tree).build(name, &description)
                && is_same_shape(&built, level)
            {
                self.recent_rooms.remember(name, &description);
                return Some(scenery);
            }
        }
        None
    }

    /// The texture for a kind of block: the one that it names if a pack has it, else its material's.
    pub fn block_texture(&self, kind: &BlockKind) -> String {
        if self.has_texture(&kind.texture) {
            return kind.texture.clone();
        }
        plain::stand_in(self, kind.material)
    }
}

/// A room whose file has been given another shape keeps the one in play, but takes up the file's
/// light and surfaces for as long as they fit.
fn with_looks_of(played: &RoomDescription, saved: Option<&RoomDescription>) -> RoomDescription {
    let looks = saved
        .filter(|saved| saved.size == played.size)
        .unwrap_or(played);
    RoomDescription {
        surfaces: looks.surfaces.clone(),
        lights: looks.lights.clone(),
        ambient: looks.ambient,
        ..played.clone()
    }
}

/// Materials and blocks may differ: they do not change where things are drawn.
fn is_same_shape(one: &Level, other: &Level) -> bool {
    let same = |one: &Mesh, other: &Mesh| one.vertices() == other.vertices();
    one.size == other.size
        && same(&one.mesh, &other.mesh)
        && one.movers.len() == other.movers.len()
        && (one.movers.iter().zip(&other.movers)).all(|(one, other)| same(&one.mesh, &other.mesh))
}

fn wall(size: Vec3, side: Side, covering: &description::Covering) -> Surface {
    let centre = (Vec3::Y - side.normal()) * size / 2.0;
    let mut surface = Surface::textured(&name::bare(&covering.texture));
    surface.add_rectangle(centre, size, side.normal(), covering.repeat);
    // A wall's texture stands on the floor, where a cut row would show most.
    let bottom = surface.uvs[0].y;
    for uv in &mut surface.uvs {
        uv.y += bottom.ceil() - bottom;
    }
    surface
}
