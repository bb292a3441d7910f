//! Finds the looks for a level. One from a save or a replay brings none, and one in play may have
//! outlived its file, so each description of that name is built until one has the level's shape.
//! Failing that, one will do that the level only adds walls and doors to, as a campaign's match does.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec3;

use super::build::Builder;
use super::description::RoomDescription;
use super::{Scenery, plain};
use crate::assets::Assets;
use crate::assets::kind::Kind;
use crate::assets::tree::Tree;
use crate::sim::{BlockKind, Level, Mesh};

/// The last few descriptions that were built, by name. A match keeps its looks from here if its
/// room was made in code, or if the file has since been given other geometry.
#[derive(Default)]
pub struct Recent(VecDeque<(String, RoomDescription)>);

impl Recent {
    const KEPT: usize = 16;

    pub(super) fn remember(&mut self, name: &str, description: &RoomDescription) {
        (self.0).retain(|(own, kept)| own != name || kept != description);
        self.0.push_front((name.to_owned(), description.clone()));
        self.0.truncate(Self::KEPT);
    }
}

impl Assets {
    /// The looks of the room that has the level's name and shape. With no such room, as for a
    /// replay made with other packs, they are made from the level alone.
    pub fn scenery(&mut self, level: &Level) -> Arc<Scenery> {
        if let Some((built, scenery)) = &self.last_scenery
            && **built == *level
        {
            return scenery.clone();
        }
        let scenery = (self.own_scenery(level)).unwrap_or_else(|| plain::scenery(self, level));
        self.cache_scenery(Arc::new(level.clone()), scenery)
    }

    /// The rules, the stage and the soundtrack each ask for a match's room, one after another.
    pub(super) fn cache_scenery(
        &mut self,
        level: Arc<Level>,
        mut scenery: Scenery,
    ) -> Arc<Scenery> {
        scenery.ambient = scenery.ambient.max(self.tables.ambient);
        let scenery = Arc::new(scenery);
        self.last_scenery = Some((level, scenery.clone()));
        scenery
    }

    fn own_scenery(&mut self, level: &Level) -> Option<Scenery> {
        let name = &level.name;
        let on_file = self.stack.document(Kind::Room, name).ok();
        let saved = on_file.as_ref().map(|(description, _)| description);
        let recent: Vec<_> = (self.recent_rooms.0.iter())
            .filter(|(own, _)| own == name)
            .map(|(_, played)| (with_looks_of(played, saved), Tree::default()))
            .filter(|(played, _)| Some(played) != saved)
            .collect();
        let floor = self.floor_room(name).map(|room| (room, Tree::default()));
        let mut added_to = None;
        for (description, tree) in on_file.into_iter().chain(floor).chain(recent) {
            let built = Builder::new(self, &tree).build(name, &description);
            let Some((room, scenery)) = built.ok().filter(|(room, _)| begins_with(level, room))
            else {
                continue;
            };
            if begins_with(&room, level) {
                self.recent_rooms.remember(name, &description);
                return Some(scenery);
            }
            added_to.get_or_insert((room, scenery));
        }
        let (room, mut scenery) = added_to?;
        plain::add_extras(self, &mut scenery, &room, level);
        Some(scenery)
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
        sky: looks.sky,
        sun: looks.sun,
        fog: looks.fog,
        music: looks.music.clone(),
        ..played.clone()
    }
}

/// Whether a level has all of another's triangles and movers, before any more. Materials and blocks
/// may differ: they do not change where things are drawn.
fn begins_with(level: &Level, start: &Level) -> bool {
    fn corners(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> {
        mesh.triangles().map(|(corners, _)| corners)
    }
    let first = corners(&level.mesh).take(start.mesh.triangles().len());
    level.size == start.size
        && first.eq(corners(&start.mesh))
        && level.movers.len() >= start.movers.len()
        && (level.movers.iter().zip(&start.movers))
            .all(|(one, other)| corners(&one.mesh).eq(corners(&other.mesh)))
}
