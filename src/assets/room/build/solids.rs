//! Boxes, meshes and movers. Each gives the same triangles to the eye and, if solid, to the rules.

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::materials::MaterialRule;
use super::{Builder, row};
use crate::assets::description::{PlacedBox, PlacedMesh, PlacedMover};
use crate::assets::kind::Kind;
use crate::assets::problem::{MAX_PROBLEMS, Place};
use crate::assets::room::{AnimatedFixture, Fixture};
use crate::assets::{Surface, limits, name};
use crate::sim::{Mesh, Motion, Mover, Pose, Side};

/// Rolls about z, then pitches about x, then turns about y.
fn rotation(degrees: Vec3) -> Quat {
    let radians = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
}

/// Where each copy of a mesh goes.
pub(super) fn placements(placed: &PlacedMesh) -> impl Iterator<Item = Affine3A> {
    row(placed.position, placed.copies, placed.step).map(|position| {
        Affine3A::from_scale_rotation_translation(placed.scale, rotation(placed.rotation), position)
    })
}

impl Builder<'_> {
    pub(super) fn add_box(&mut self, placed: &PlacedBox, mesh: &mut Mesh) -> Vec<Fixture> {
        let mut fixtures = Vec::new();
        let surfaces = self.box_surfaces(placed);
        let rule = placed.solid.then(MaterialRule::default);
        for position in row(placed.position, placed.copies, placed.step) {
            let transform =
                Affine3A::from_rotation_translation(rotation(placed.rotation), position);
            fixtures.push(self.fixture(&surfaces, transform, rule, &placed.texture, mesh));
        }
        fixtures
    }

    pub(super) fn add_mesh(&mut self, placed: &PlacedMesh, mesh: &mut Mesh) -> Vec<Fixture> {
        let mut fixtures = Vec::new();
        if self.errors.len() >= MAX_PROBLEMS {
            return fixtures;
        }
        let rule = MaterialRule {
            forced: self.chosen_material(&placed.material, &placed.model),
            fallback: self.chosen_material(&placed.fallback_material, &placed.model),
            layer: placed.layer,
        };
        let surfaces = self.model_surfaces(&placed.model, placed.children, placed.copies);
        for transform in placements(placed) {
            let rule = placed.solid.then_some(rule);
            let fixture = self.fixture(&surfaces, transform, rule, &placed.model, mesh);
            match &placed.clip {
                Some(clip) => self.animated.push(AnimatedFixture {
                    model: name::bare(&placed.model),
                    clip: clip.clone(),
                    transform,
                }),
                None => fixtures.push(fixture),
            }
        }
        if let Some(clip) = placed.clip.as_ref().filter(|_| !surfaces.is_empty()) {
            let key = self.assets.model(&placed.model);
            if self.assets[key].clip_named(clip).is_none() {
                let place = self
                    .tree
                    .find_value("clip", clip)
                    .unwrap_or(&self.tree.place);
                (self.errors).push(place.error(self.assets[key].missing_clip_message(clip)));
            }
        }
        fixtures
    }

    pub(super) fn mover(&mut self, placed: &PlacedMover, place: &Place) -> (Mover, Vec<Surface>) {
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
            forced: self.chosen_material(&placed.material, mention),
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
                switch: placed.switch.clone(),
            },
        };
        (mover, fixture.surfaces)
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

    fn model_surfaces(&mut self, model: &str, with_children: bool, copies: u32) -> Vec<Surface> {
        let bare = name::bare(model);
        if !self.assets.stack.has(Kind::Model, &bare) {
            let message = self.assets.missing_message(Kind::Model, model);
            self.errors.push(self.tree.place_of(model).error(message));
            return Vec::new();
        }
        let key = self.assets.model(model);
        let loaded = self.assets[key].clone();
        let was_within = self.triangles as u64 <= limits::TRIANGLES.max;
        self.triangles += loaded.triangle_count() * copies as usize;
        let check = limits::TRIANGLES.check(self.triangles);
        let mut surfaces =
            match was_within && (check.is_ok() || self.accept(self.tree.place_of(model), check)) {
                true if with_children => loaded.surfaces(),
                true => loaded.surfaces_without_children(),
                false => Vec::new(),
            };
        for surface in surfaces
            .iter_mut()
            .filter(|surface| surface.texture.is_none())
        {
            if self.textures_by_name && self.assets.has_texture(&surface.material_name) {
                surface.texture = Some(name::bare(&surface.material_name));
                surface.color = Vec3::ONE.extend(surface.color.w);
            }
        }
        surfaces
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
                let material = self.material_of_surface(surface, rule, mention);
                mesh.add(
                    surface.positions.iter().copied(),
                    surface.indices.iter().copied(),
                    material,
                );
            }
        }
        Fixture::new(surfaces)
    }
}
