//! Builds a room's level and scenery from its description, gathering every mistake on the way.

mod materials;
mod placement;
mod solids;

use glam::{Vec3, Vec3Swizzles};

use super::description::{Blocks, PlacedLight, RoomDescription};
use super::scenery::wall;
use super::{Light, Scenery, plain};
use crate::assets::problem::{Place, Problem};
use crate::assets::tree::Tree;
use crate::assets::{Assets, limits, name};
use crate::sim::{Area, BlockKind, BlockPlan, Level, Side};

pub struct Builder<'a> {
    assets: &'a mut Assets,
    /// The file, for the places of problems.
    tree: &'a Tree,
    errors: Vec<Problem>,
    /// Of the models placed so far.
    triangles: usize,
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
        }
    }

    /// Every error becomes a notice, and the first is returned.
    pub fn build(
        mut self,
        name: &str,
        room: &RoomDescription,
    ) -> Result<(Level, Scenery), Problem> {
        let walls = Side::ALL.map(|side| wall(room.size, side, &room.surfaces.on(side)));
        let mut level = Level {
            name: name.to_owned(),
            size: room.size,
            surfaces: Side::ALL
                .map(|side| self.material_of_texture(&room.surfaces.on(side).texture)),
            spawn_areas: (room.spawns.iter())
                .map(|spawn| Area {
                    min: spawn.min,
                    max: spawn.max,
                })
                .collect(),
            blocks: self.block_plan(&room.blocks, room.size),
            ..Level::default()
        };
        let mut scenery = Scenery {
            walls,
            fixtures: Vec::new(),
            animated: Vec::new(),
            movers: Vec::new(),
            lights: match &room.lights {
                Some(lights) => self.lights(lights),
                None => plain::lights(room.size),
            },
            ambient: room.ambient.unwrap_or(plain::AMBIENT),
            decay_seconds: room.decay_seconds,
        };
        let copies = (room.boxes.iter().map(|placed| placed.copies))
            .chain(room.meshes.iter().map(|placed| placed.copies));
        let parts = copies.map(u64::from).sum::<u64>() + room.movers.len() as u64;
        if self.accept(&self.tree.place, limits::ROOM_PARTS.check(parts)) {
            for (index, placed) in room.boxes.iter().enumerate() {
                let first = scenery.fixtures.len();
                self.add_box(placed, &mut level.mesh, &mut scenery);
                self.check_fit(&level, scenery.fixtures.get(first), "boxes", index);
            }
            for (index, placed) in room.meshes.iter().enumerate() {
                let first = scenery.fixtures.len();
                self.add_mesh(placed, &mut level.mesh, &mut scenery);
                self.check_fit(&level, scenery.fixtures.get(first), "meshes", index);
            }
            for (index, placed) in room.movers.iter().enumerate() {
                let (mover, surfaces) =
                    self.mover(placed, self.tree.place_of_item("movers", index));
                level.movers.push(mover);
                scenery.movers.push(surfaces);
            }
        }
        let fixtures = scenery
            .fixtures
            .iter()
            .flat_map(|fixture| &fixture.surfaces);
        let surfaces = fixtures.chain(scenery.movers.iter().flatten());
        self.accept(&self.tree.place, self.assets.check_texture_memory(surfaces));
        self.check_areas(&level);
        self.check_lights(&level, room.lights.as_deref().unwrap_or_default());
        if self.errors.is_empty()
            && let Err(error) = level.check()
        {
            self.errors.push(self.tree.locate(error));
        }
        let first = self.errors.first().cloned();
        self.assets.stack.notices.extend(self.errors);
        first.map_or(Ok((level, scenery)), Err)
    }

    /// Whether a check has passed. If not, its error is kept.
    fn accept(&mut self, place: &Place, check: anyhow::Result<()>) -> bool {
        check
            .map_err(|error| self.errors.push(place.failure(error)))
            .is_ok()
    }

    fn lights(&mut self, placed: &[PlacedLight]) -> Vec<Light> {
        let count: u64 = placed.iter().map(|light| u64::from(light.copies)).sum();
        if !self.accept(self.tree.place_at(&["lights"]), limits::LIGHTS.check(count)) {
            return Vec::new();
        }
        let copies = |light: &PlacedLight| -> Vec<Light> {
            let at = |position| Light {
                position,
                color: light.color,
                intensity: light.intensity,
                radius: light.radius,
                corona: light.corona,
                softness: light.softness,
            };
            row(light.position, light.copies, light.step)
                .map(at)
                .collect()
        };
        placed.iter().flat_map(copies).collect()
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
                })
                .collect();
        }
        plan
    }
}
