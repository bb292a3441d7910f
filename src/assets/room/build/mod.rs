//! Builds a room's level and scenery from its description, gathering every mistake on the way.

mod lighting;
mod markers;
mod materials;
mod placement;
mod shape;
mod solids;

use anyhow::anyhow;
use glam::{Vec3, Vec3Swizzles};

use super::description::{Blocks, RoomDescription};
use super::scenery::walls;
use super::{AnimatedFixture, Fixture, Scenery, Sky, facing};
use crate::assets::kind::Kind;
use crate::assets::problem::{Place, Problem};
use crate::assets::tree::Tree;
use crate::assets::{Assets, limits, name};
use crate::sim::{Area, BlockKind, BlockPlan, Level, Mesh, Side};
use lighting::Lighting;
use shape::Fit;

pub struct Builder<'a> {
    assets: &'a mut Assets,
    /// The file, for the places of problems.
    tree: &'a Tree,
    errors: Vec<Problem>,
    /// Of the models placed so far.
    triangles: usize,
    animated: Vec<AnimatedFixture>,
    /// Whether a bare material takes the texture of its name. Rooms with a `size` keep its colour.
    textures_by_name: bool,
}

/// One entry of the file's boxes or meshes, as it was placed.
struct Part {
    key: &'static str,
    index: usize,
    copies: Vec<Fixture>,
    may_enclose: bool,
}

fn fixtures(parts: Vec<Part>, level: &Level) -> Vec<Fixture> {
    let mut fixtures = Vec::new();
    for part in parts {
        if part.may_enclose && level.interior.is_some() {
            fixtures.extend(
                part.copies
                    .iter()
                    .flat_map(|copy| facing::split(copy, level)),
            );
        } else {
            fixtures.extend(part.copies);
        }
    }
    fixtures
}

fn row(first: Vec3, copies: u32, step: Vec3) -> impl Iterator<Item = Vec3> {
    (0..copies).map(move |copy| first + step * copy as f32)
}

impl<'a> Builder<'a> {
    pub fn new(assets: &'a mut Assets, tree: &'a Tree) -> Self {
        Self {
            assets,
            tree,
            errors: Vec::new(),
            triangles: 0,
            animated: Vec::new(),
            textures_by_name: false,
        }
    }

    /// Every error becomes a notice, and the first is returned.
    pub fn build(
        mut self,
        name: &str,
        room: &RoomDescription,
    ) -> Result<(Level, Scenery), Problem> {
        self.textures_by_name = room.size.is_none();
        let built = match room.size {
            Some(size) => self.build_in_box(name, room, size, None),
            None => self.fit_box(room).and_then(|fit| {
                self.build_in_box(name, &room.raised(fit.lift), fit.size, Some(fit))
            }),
        };
        let first = self.errors.first().cloned();
        self.assets.stack.notices.extend(self.errors);
        built.ok_or_else(|| first.expect("a room that was not built has an error"))
    }

    pub fn lift(mut self, room: &RoomDescription) -> Option<f32> {
        self.textures_by_name = true;
        Some(self.fit_box(room)?.lift)
    }

    /// For a room that has no `size`, the box that holds its meshes.
    fn fit_box(&mut self, room: &RoomDescription) -> Option<Fit> {
        let mut mesh = Mesh::default();
        self.add_solids(room, &mut mesh);
        let starts = self.markers(room, true).starts;
        // They are placed again once the lift is known. Raising these would round differently, and
        // a stored level finds its looks by its exact corners.
        self.triangles = 0;
        self.animated.clear();
        if !self.errors.is_empty() {
            return None;
        }
        let fit = match room.meshes.iter().any(|placed| placed.solid) {
            true => shape::fit_box(&mesh, &starts),
            false => Err(anyhow!(
                "a room needs a `size`, such as size = [40, 14, 30], or else [[meshes]]"
            )),
        };
        let place = self.tree.place_at(&["meshes"]);
        fit.map_err(|error| self.errors.push(place.failure(error)))
            .ok()
    }

    /// Gives nothing if there were errors.
    fn build_in_box(
        &mut self,
        name: &str,
        room: &RoomDescription,
        size: Vec3,
        fit: Option<Fit>,
    ) -> Option<(Level, Scenery)> {
        let is_roofless = fit.as_ref().is_some_and(|fit| fit.is_roofless);
        let (coverings, sky) = match fit {
            Some(_) => (room.surfaces.or_sky(), room.sky.or(Some(Sky::default()))),
            None => (room.surfaces.clone(), room.sky),
        };
        let mut markers = self.markers(room, fit.is_some());
        let spawns = room.spawns.iter().map(|spawn| (spawn.min, spawn.max));
        let marked = markers.starts.iter().map(|start| (start.xz(), start.xz()));
        let mut level = Level {
            name: name.to_owned(),
            size,
            surfaces: Side::ALL.map(|side| self.material_of_texture(&coverings.on(side).texture)),
            spawn_areas: spawns.map(|(min, max)| Area { min, max }).collect(),
            blocks: self.block_plan(&room.blocks, size),
            gadgets: room.gadgets.clone(),
            interior: fit.map(|fit| fit.interior),
            ..Level::default()
        };
        let parts = self.add_solids(room, &mut level.mesh);
        for part in &parts {
            self.check_fit(&level, part.copies.first(), part.key, part.index);
        }
        let mut movers = Vec::new();
        for (index, placed) in room
            .movers
            .iter()
            .enumerate()
            .take(limits::ROOM_PARTS.max as usize)
        {
            let (mover, surfaces) = self.mover(placed, self.tree.place_of_item("movers", index));
            level.movers.push(mover);
            movers.push(surfaces);
        }
        let placed = parts.iter().flat_map(|part| &part.copies);
        let surfaces = placed
            .flat_map(|fixture| &fixture.surfaces)
            .chain(movers.iter().flatten());
        self.accept(&self.tree.place, self.assets.check_texture_memory(surfaces));
        self.check_areas(&level);
        level
            .spawn_areas
            .extend(marked.map(|(min, max)| Area { min, max }));
        let lights = room.lights.as_deref().unwrap_or_default();
        self.check_lights(&level, lights);
        markers.lights.extend(self.lights(lights));
        if let Some(music) = &room.music
            && !self.assets.stack.has(Kind::Sound, &name::bare(music))
        {
            self.warn_of_missing(Kind::Sound, music);
        }
        if self.errors.is_empty()
            && let Err(error) = level.check()
        {
            self.errors.push(self.tree.locate(error));
        }
        if !self.errors.is_empty() {
            return None;
        }
        if level.interior.is_none() && room.meshes.iter().any(|placed| placed.solid) {
            level.interior = shape::interior_of_box(&level, &markers.starts);
        }
        self.check_starts(&level, &markers.starts);

        let lighting = Lighting::of(room, &level, markers, is_roofless);
        let scenery = Scenery {
            walls: walls(&level, sky.is_some(), |side| coverings.on(side)),
            fixtures: fixtures(parts, &level),
            movers,
            animated: std::mem::take(&mut self.animated),
            props: room.props.clone(),
            lights: lighting.lights,
            ambient: lighting.ambient,
            sky,
            sun: lighting.sun,
            fog: room.fog,
            music: room.music.as_deref().map(name::bare),
            decay_seconds: room.decay_seconds,
        };
        Some((level, scenery))
    }

    /// Places the boxes and the meshes, and merges the solid ones into `mesh`.
    fn add_solids(&mut self, room: &RoomDescription, mesh: &mut Mesh) -> Vec<Part> {
        let copies = (room.boxes.iter().map(|placed| placed.copies))
            .chain(room.meshes.iter().map(|placed| placed.copies));
        let count = copies.map(u64::from).sum::<u64>() + room.movers.len() as u64;
        let mut parts = Vec::new();
        if !self.accept(&self.tree.place, limits::ROOM_PARTS.check(count)) {
            return parts;
        }
        for (index, placed) in room.boxes.iter().enumerate() {
            let copies = self.add_box(placed, mesh);
            parts.push(Part {
                key: "boxes",
                index,
                copies,
                may_enclose: false,
            });
        }
        for (index, placed) in room.meshes.iter().enumerate() {
            let copies = self.add_mesh(placed, mesh);
            parts.push(Part {
                key: "meshes",
                index,
                copies,
                may_enclose: placed.solid,
            });
        }
        parts
    }

    /// Warns, once, of a name that no pack has.
    fn warn_of_missing(&mut self, kind: Kind, name: &str) {
        let (message, tree) = (self.assets.missing_message(kind, name), self.tree);
        (self.assets.stack.notices).add_once(message, || tree.place_of(name));
    }

    fn warn(&mut self, place: &Place, message: String) {
        self.assets.stack.notices.add(place.warning(message));
    }

    /// Whether a check has passed. If not, its error is kept.
    fn accept(&mut self, place: &Place, check: anyhow::Result<()>) -> bool {
        check
            .map_err(|error| self.errors.push(place.failure(error)))
            .is_ok()
    }

    fn block_plan(&mut self, blocks: &Blocks, room_size: Vec3) -> BlockPlan {
        let half = room_size.xz() / 2.0;
        let mut plan = Level::empty(room_size).blocks;
        plan.count = blocks.count as usize;
        plan.area = blocks.min.or(blocks.max).map(|_| Area {
            min: blocks.min.unwrap_or(-half),
            max: blocks.max.unwrap_or(half),
        });
        if !blocks.mix.is_empty() {
            plan.mix = (blocks.mix.iter())
                .map(|mix| BlockKind {
                    texture: name::bare(&mix.texture),
                    material: self.material_of_texture(&mix.texture),
                    size: mix.size,
                    weight: mix.weight,
                    traits: mix.traits,
                })
                .collect();
        }
        plan
    }
}
