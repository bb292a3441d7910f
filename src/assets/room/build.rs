//! Builds a room's level and scenery from its description, giving each triangle the material of
//! its texture's name.

use glam::{Affine3A, EulerRot, Quat, Vec3, Vec3Swizzles};

use super::description::{
    Blocks, Layer, MaterialChoice, PlacedBox, PlacedLight, PlacedMesh, PlacedMover, RoomDescription,
};
use super::{Fixture, Light, Scenery, plain, wall};
use crate::assets::pack::Kind;
use crate::assets::problem::{MOST_PROBLEMS, Place, Problem};
use crate::assets::tables::Tree;
use crate::assets::{Assets, Surface, bounds_of, limits, name, rules};
use crate::sim::{
    Area, BlockKind, BlockPlan, Level, MaterialIndex, Mesh, Motion, Mover, Pose, Side,
};

pub struct Builder<'a> {
    assets: &'a mut Assets,
    /// The file, for the places of problems.
    tree: &'a Tree,
    errors: Vec<Problem>,
    triangles: usize,
}

/// How the surfaces of one box or model get their materials.
#[derive(Clone, Copy, Default)]
struct MaterialRule {
    forced: Option<MaterialIndex>,
    fallback: Option<MaterialIndex>,
    layer: Layer,
}

/// Rolls about z, then pitches about x, then turns about y.
fn rotation(degrees: Vec3) -> Quat {
    let radians = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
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
        self.check_areas(&level);
        self.check_lights(&level, room.lights.as_deref().unwrap_or_default());
        if self.errors.is_empty()
            && let Err(error) = level.check()
        {
            self.errors.push(rules::locate(error, self.tree));
        }
        let first = self.errors.first().cloned();
        self.assets.stack.notices.extend(self.errors);
        first.map_or(Ok((level, scenery)), Err)
    }

    fn accept(&mut self, place: &Place, check: anyhow::Result<()>) -> bool {
        check
            .map_err(|error| self.errors.push(place.failure(error)))
            .is_ok()
    }

    /// Parts may be sunk into the walls, but one that is lost or vast is a slip.
    fn check_fit(&mut self, level: &Level, fixture: Option<&Fixture>, key: &str, index: usize) {
        const MOST_ROOMS_ACROSS: f32 = 2.0;
        let Some(fixture) = fixture else {
            return;
        };
        let ((least, most), (low, high)) = (level.bounds(), bounds_of(&fixture.surfaces));
        let message = if low.cmpgt(most).any() || high.cmplt(least).any() {
            format!("this is outside the room, which runs from {least} to {most}; move it in")
        } else if (high - low).max_element() > MOST_ROOMS_ACROSS * level.size.max_element() {
            let across = (high - low).max_element();
            format!("this is {across:.0} m across, far larger than the room; scale it down")
        } else {
            return;
        };
        let warning = self.tree.place_of_item(key, index).warning(message);
        self.assets.stack.notices.add(warning);
    }

    fn check_lights(&mut self, level: &Level, lights: &[PlacedLight]) {
        let (least, most) = level.bounds();
        for (index, light) in lights.iter().enumerate() {
            if light.position.distance(light.position.max(least).min(most)) >= light.radius {
                let place = self.tree.place_of_item("lights", index);
                (self.assets.stack.notices).add(place.warning(format!(
                    "this light does not reach the room, which runs from {least} to {most}; move it in"
                )));
            }
        }
    }

    fn check_areas(&mut self, level: &Level) {
        let half = level.size.xz() / 2.0;
        let spawns = (level.spawn_areas.iter().enumerate())
            .map(|(index, area)| (area, self.tree.place_of_item("spawns", index)));
        let blocks = (level.blocks.area.iter()).map(|area| (area, self.tree.place_at(&["blocks"])));
        for (Area { min, max }, place) in spawns.chain(blocks) {
            if min.cmpgt(*max).any() {
                self.errors
                    .push(place.error(format!("`min` {min} is beyond `max` {max}; swap them")));
            } else if min.cmpgt(half).any() || max.cmplt(-half).any() {
                let message = format!(
                    "this area is outside the room, which runs from {} to {half}",
                    -half
                );
                self.errors.push(place.error(message));
            }
        }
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

    fn add_box(&mut self, placed: &PlacedBox, mesh: &mut Mesh, scenery: &mut Scenery) {
        let surfaces = self.box_surfaces(placed);
        let rule = placed.solid.then(MaterialRule::default);
        for position in row(placed.position, placed.copies, placed.step) {
            let transform =
                Affine3A::from_rotation_translation(rotation(placed.rotation), position);
            scenery
                .fixtures
                .push(self.fixture(&surfaces, transform, rule, &placed.texture, mesh));
        }
    }

    fn box_surfaces(&mut self, placed: &PlacedBox) -> Vec<Surface> {
        let mut surfaces = Vec::new();
        for texture in [&placed.texture].into_iter().chain(&placed.top) {
            self.expect_texture(texture);
            surfaces.push(Surface::textured(&name::bare(texture)));
        }
        for normal in Side::ALL.map(Side::normal) {
            let surface = if normal == Vec3::Y {
                surfaces.len() - 1
            } else {
                0
            };
            surfaces[surface].add_box_face(placed.size, normal, placed.repeat);
        }
        surfaces
    }

    fn add_mesh(&mut self, placed: &PlacedMesh, mesh: &mut Mesh, scenery: &mut Scenery) {
        if self.errors.len() >= MOST_PROBLEMS {
            return;
        }
        let rule = MaterialRule {
            forced: self.chosen(&placed.material, &placed.model),
            fallback: self.chosen(&placed.fallback_material, &placed.model),
            layer: placed.layer,
        };
        let surfaces = self.model_surfaces(&placed.model, placed.children, placed.copies);
        for position in row(placed.position, placed.copies, placed.step) {
            let turn = rotation(placed.rotation);
            let transform = Affine3A::from_scale_rotation_translation(placed.scale, turn, position);
            let rule = placed.solid.then_some(rule);
            scenery
                .fixtures
                .push(self.fixture(&surfaces, transform, rule, &placed.model, mesh));
        }
    }

    fn model_surfaces(&mut self, model: &str, with_children: bool, copies: u32) -> Vec<Surface> {
        let bare = name::bare(model);
        if !self.assets.stack.has(Kind::Model, &bare) {
            let message = self.assets.missing(Kind::Model, model);
            self.errors.push(self.tree.place_of(model).error(message));
            return Vec::new();
        }
        let key = self.assets.model(model);
        let loaded = self.assets[key].clone();
        let was_within = self.triangles as u64 <= limits::TRIANGLES.most;
        self.triangles += loaded.triangle_count() * copies as usize;
        let check = limits::TRIANGLES.check(self.triangles);
        match was_within && (check.is_ok() || self.accept(self.tree.place_of(model), check)) {
            true if with_children => loaded.surfaces(),
            true => loaded.surfaces_without_children(),
            false => Vec::new(),
        }
    }

    /// Places surfaces, and with a rule for their materials also merges them into `mesh`.
    /// `mention` is the name by which the file asks for them.
    fn fixture(
        &mut self,
        surfaces: &[Surface],
        transform: Affine3A,
        rule: Option<MaterialRule>,
        mention: &str,
        mesh: &mut Mesh,
    ) -> Fixture {
        let surfaces: Vec<_> = surfaces
            .iter()
            .map(|surface| surface.transformed(transform))
            .collect();
        if let Some(rule) = rule {
            for surface in &surfaces {
                let emissive =
                    (surface.emissive_texture.as_ref()).filter(|_| rule.layer == Layer::Emissive);
                let name = emissive
                    .or(surface.texture.as_ref())
                    .unwrap_or(&surface.material_name);
                let material = (rule.forced)
                    .or(self.assets.materials().of_texture(name))
                    .or(rule.fallback)
                    .unwrap_or_else(|| self.unlisted(name, mention));
                mesh.add(
                    surface.positions.iter().copied(),
                    surface.indices.iter().copied(),
                    material,
                );
            }
        }
        Fixture { surfaces }
    }

    fn mover(&mut self, placed: &PlacedMover, place: &Place) -> (Mover, Vec<Surface>) {
        let (surfaces, mention) = match (&placed.model, placed.size, &placed.texture) {
            (Some(model), None, None) => (self.model_surfaces(model, true, 1), model.as_str()),
            (None, Some(size), Some(texture)) => {
                let shape = PlacedBox {
                    top: placed.top.clone(),
                    repeat: placed.repeat_metres(),
                    ..PlacedBox::new(Vec3::ZERO, size, texture)
                };
                (self.box_surfaces(&shape), texture.as_str())
            }
            _ => {
                self.errors
                    .push(place.error("give a mover either `model`, or `size` and `texture`"));
                (Vec::new(), "")
            }
        };
        if !placed.path.is_empty() && placed.seconds <= 0.0 {
            self.errors
                .push(place.error("a mover with a `path` needs `seconds`, for there and back"));
        }
        let rule = MaterialRule {
            forced: self.chosen(&placed.material, mention),
            ..MaterialRule::default()
        };
        let mut mesh = Mesh::default();
        let scale = Affine3A::from_scale(placed.scale.unwrap_or(Vec3::ONE));
        let fixture = self.fixture(&surfaces, scale, Some(rule), mention, &mut mesh);
        let mover = Mover {
            mesh,
            rest: Pose {
                position: placed.position,
                rotation: rotation(placed.rotation),
            },
            motion: Motion {
                path: placed.path.clone(),
                seconds: placed.seconds,
                spin: placed.spin,
                phase: placed.phase,
            },
        };
        (mover, fixture.surfaces)
    }

    fn chosen(&mut self, choice: &Option<MaterialChoice>, model: &str) -> Option<MaterialIndex> {
        let materials = self.assets.materials();
        let (written, found) = match choice.as_ref()? {
            MaterialChoice::Name(name) => {
                (name.clone(), materials.named(name).map(|found| found.index))
            }
            MaterialChoice::Index(index) => {
                let found = u8::try_from(*index).ok().map(MaterialIndex);
                (
                    index.to_string(),
                    found.filter(|index| materials.contains(*index)),
                )
            }
        };
        if found.is_none() {
            let place = self
                .tree
                .find_value("material", &written)
                .unwrap_or(self.tree.place_of(model));
            let choices = materials.choices();
            (self.errors).push(place.error(format!(
                "there is no material `{written}`; use one of {choices}"
            )));
        }
        found
    }

    fn expect_texture(&mut self, texture: &str) {
        if !self.assets.has_texture(texture) {
            let (message, tree) = (self.assets.missing(Kind::Texture, texture), self.tree);
            self.assets
                .stack
                .notices
                .add_once(message, || tree.place_of(texture));
        }
    }

    fn material_of_texture(&mut self, texture: &str) -> MaterialIndex {
        self.expect_texture(texture);
        (self.assets.materials().of_texture(texture))
            .unwrap_or_else(|| self.unlisted(texture, texture))
    }

    fn unlisted(&mut self, texture: &str, mention: &str) -> MaterialIndex {
        let name = name::bare(texture);
        let advice = match name.as_str() {
            "" => format!(
                "a surface of `{mention}` has no texture or material name; give the mesh a `fallback_material`"
            ),
            _ if name.contains(' ') => format!(
                "`{name}` is not in materials.txt, so it is stone; add a line such as `\"{name}\" 1`"
            ),
            _ => format!(
                "`{name}` is not in materials.txt, so it is stone; add a line such as `{name} 1`"
            ),
        };
        let tree = self.tree;
        self.assets.stack.notices.add_once(advice, || {
            tree.find_name(&name).unwrap_or(tree.place_of(mention))
        });
        MaterialIndex::STONE
    }
}
