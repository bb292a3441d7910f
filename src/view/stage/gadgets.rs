//! Things that react to a shot, drawn so that each tells what it will do: gadgets as drums with a
//! glowing face, arrows on doors, marks on blocks with traits, and a cage round armour.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3};

use super::blocks::block_transform;
use super::moment::{Moment, transform_of};
use super::render_assets::{MaterialLayer, RenderAssets};
use crate::assets::Assets;
use crate::render::{Blend, Instance, Light, Mesh, MeshKey, Scene, Vertex, square};
use crate::sim::{BlockTraits, Disc, GadgetKey, Mover, Tank, World};
use crate::view::gadget_colors::{circuit, gadget_color};
use crate::view::sphere::Sphere;

const SEGMENTS: usize = 24;
/// The share of a drum's radius that glows.
const FACE_SHARE: f32 = 0.84;
/// Between two layers, so that they do not flicker.
const LAYER_METRES: f32 = 0.02;

pub struct Gadgets {
    /// A radius of 1 about the z axis. The circle faces +z, and the side runs from 0 to 1 along it.
    circle: MeshKey,
    drum_side: MeshKey,
    /// From -1 to 1, facing +z.
    square: MeshKey,
    casing: MaterialLayer,
    lid: MaterialLayer,
    bumper: MaterialLayer,
    portal: MaterialLayer,
    switch: MaterialLayer,
    arrows: MaterialLayer,
    explosive: MaterialLayer,
    hits: MaterialLayer,
    cracks: MaterialLayer,
    armour: MaterialLayer,
    /// Each with its switch and its mover, and placed in the mover's space.
    door_signs: Vec<(usize, usize, Affine3A)>,
}

impl Gadgets {
    pub fn new(assets: &mut Assets, world: &World, render_assets: &mut RenderAssets) -> Self {
        let meshes = &mut render_assets.library.meshes;
        let circle = meshes.insert(circle());
        let drum_side = meshes.insert(drum_side());
        let square = meshes.insert(Mesh::polygon(square(Vec3::ZERO, Vec3::X, Vec3::Y).to_vec()));
        let mut door_signs = Vec::new();
        for switch in 0..world.gadgets().switches.len() {
            // Switches of one name work the same doors.
            for mover in world
                .doors_of(switch)
                .filter(|_| circuit(world, switch) == switch)
            {
                let signs = signs_on(&world.level.movers[mover]);
                door_signs.extend(signs.map(|place| (switch, mover, place)));
            }
        }
        let mut layer = |name| MaterialLayer::plain(render_assets.skin(assets, name));
        Self {
            circle,
            drum_side,
            square,
            casing: layer("gadget_casing"),
            lid: layer("gadget_lid"),
            bumper: layer("bumper"),
            portal: layer("portal"),
            switch: layer("switch"),
            arrows: layer("door_arrows"),
            explosive: layer("mark_explosive"),
            hits: layer("mark_hits"),
            cracks: layer("mark_cracks"),
            armour: layer("armour"),
            door_signs,
        }
    }

    pub fn show(&self, moment: &Moment, scene: &mut Scene) {
        let world = moment.world;
        for (key, disc) in world.gadgets().discs() {
            self.show_disc(moment, key, disc, scene);
        }
        for &(switch, mover, place) in &self.door_signs {
            // The arrows point the way that the next hit will send it.
            let turn = Affine3A::from_rotation_z(PI * f32::from(world.is_switched_on(switch)));
            let place =
                transform_of(world.mover_pose_at(mover, moment.tick_fraction)) * place * turn;
            scene.instances.push(Instance {
                tint: gadget_color(world, GadgetKey::Switch(switch)),
                ..self
                    .arrows
                    .on(self.square, place, Light::Emitted, moment.seconds)
            });
        }
        if world
            .blocks
            .kinds()
            .iter()
            .any(|kind| !kind.traits.are_plain())
        {
            self.mark_blocks(moment, scene);
        }
        for (_, tank) in world.living_tanks().filter(|(_, tank)| tank.is_armoured) {
            const MARGIN_METRES: f32 = 0.15;
            let half_size = Tank::SIZE / 2.0 + MARGIN_METRES;
            let centre =
                tank.position_at(moment.tick_fraction) + Vec3::Y * (half_size.y + LAYER_METRES);
            let turn = Quat::from_rotation_y(tank.heading().to_radians());
            let place = Affine3A::from_scale_rotation_translation(half_size, turn, centre);
            scene.instances.push(self.armour.on(
                moment.render_assets.cube,
                place,
                Light::Emitted,
                moment.seconds,
            ));
        }
    }

    fn show_disc(&self, moment: &Moment, key: GadgetKey, disc: Disc, scene: &mut Scene) {
        const GHOST_OPACITY: f32 = 0.45;
        let (world, seconds) = (moment.world, moment.seconds);
        // A height above its back, and a share of its radius. A negative share turns it round.
        let place = |height: f32, share: f32| {
            let scale = Vec3::new(
                disc.radius * share,
                disc.radius * share.abs(),
                Disc::THICKNESS.copysign(share),
            );
            Affine3A::from_mat3_translation(
                disc.axes() * Mat3::from_diagonal(scale),
                disc.position + disc.normal * height,
            )
        };
        let glowing = |layer: &MaterialLayer| {
            layer.on(
                self.circle,
                place(Disc::THICKNESS + LAYER_METRES, FACE_SHARE),
                Light::Emitted,
                seconds,
            )
        };
        let face = match key {
            GadgetKey::Bumper(_) => glowing(&self.bumper),
            GadgetKey::Portal { .. } => Instance {
                tint: gadget_color(world, key),
                ..glowing(&self.portal)
            },
            GadgetKey::Switch(switch) => Instance {
                tint: gadget_color(world, key),
                texture: self
                    .switch
                    .skin
                    .through(f32::from(world.is_switched_on(switch))),
                ..glowing(&self.switch)
            },
        };
        // On a wall that is cut away, it must neither hide the room nor be missed.
        let (min, max) = world.level.bounds();
        let behind = disc.position - disc.normal * Disc::THICKNESS;
        if behind.clamp(min, max) != behind
            && (moment.camera.position - disc.position).dot(disc.normal) < 0.0
        {
            let transform = place(Disc::THICKNESS, -FACE_SHARE);
            return scene.instances.push(Instance {
                transform,
                blend: Blend::Translucent,
                opacity: GHOST_OPACITY,
                ..face
            });
        }
        let body = Sphere::new(disc.face() + disc.normal, disc.radius.min(1.0));
        let light = moment.light_on(body, scene);
        scene.instances.extend([
            self.casing
                .on(self.drum_side, place(0.0, 1.0), light, seconds),
            self.lid.on(self.circle, place(0.0, -1.0), light, seconds),
            self.lid
                .on(self.circle, place(Disc::THICKNESS, 1.0), light, seconds),
            face,
            // From behind, a small copy of its face tells what it is.
            Instance {
                transform: place(-LAYER_METRES, -FACE_SHARE / 2.5),
                ..face
            },
        ]);
    }

    fn mark_blocks(&self, moment: &Moment, scene: &mut Scene) {
        let blocks = &moment.world.blocks;
        for (_, block) in blocks.iter() {
            let traits = blocks.traits_of(block);
            if traits.are_plain() {
                continue;
            }
            let light = moment.light_on(Sphere::new(block.centre, block.half_size.length()), scene);
            let mut grown = *block;
            let mut next = |layer: &MaterialLayer| {
                grown.half_size += LAYER_METRES;
                layer.on(
                    moment.render_assets.cube,
                    block_transform(&grown, moment.tick_fraction),
                    light,
                    moment.seconds,
                )
            };
            if traits.blast > 0.0 {
                scene.instances.push(next(&self.explosive));
            }
            if block.hits_taken > 0 {
                scene.instances.push(next(&self.cracks));
            }
            if traits.hits > 1 {
                let left = f32::from(traits.hits.saturating_sub(block.hits_taken));
                let texture = self
                    .hits
                    .skin
                    .through((left - 0.5) / f32::from(BlockTraits::MAX_HITS));
                scene.instances.push(Instance {
                    texture,
                    ..next(&self.hits)
                });
            }
            if traits.armoured {
                scene.instances.push(next(&self.armour));
            }
        }
    }
}

/// A square on each of a door's two broadest sides and, unless it only rises or sinks, on its top.
/// The square's up is along the door's path.
fn signs_on(door: &Mover) -> impl Iterator<Item = Affine3A> {
    const MAX_HALF_METRES: f32 = 1.5;
    let corners = || door.mesh.vertices().iter().copied();
    let (min, max) = (
        corners().fold(Vec3::MAX, Vec3::min),
        corners().fold(Vec3::MIN, Vec3::max),
    );
    let (centre, half_size) = (min.midpoint(max), (max - min) / 2.0);
    let heading =
        door.rest.rotation.conjugate() * door.motion.path.last().copied().unwrap_or(Vec3::X);
    let thinnest = Vec3::AXES[half_size.min_position()];
    let top = Some(Vec3::Y).filter(|&top| top != thinnest && heading.with_y(0.0) != Vec3::ZERO);
    [thinnest, -thinnest]
        .into_iter()
        .chain(top)
        .map(move |normal| {
            let up = (heading.reject_from_normalized(normal).try_normalize())
                .unwrap_or(normal.any_orthonormal_vector());
            let half_side = (half_size + normal.abs() * f32::MAX).min_element() * 0.8;
            let axes =
                Mat3::from_cols(up.cross(normal), up, normal) * half_side.min(MAX_HALF_METRES);
            Affine3A::from_mat3_translation(axes, centre + normal * (half_size + LAYER_METRES))
        })
}

fn on_rim(corner: usize) -> Vec2 {
    Vec2::from_angle(corner as f32 / SEGMENTS as f32 * TAU)
}

fn circle() -> Mesh {
    let vertex = |at: Vec2| {
        Vertex::new(
            at.extend(0.0),
            Vec3::Z,
            Vec2::new(1.0 + at.x, 1.0 - at.y) / 2.0,
        )
    };
    Mesh::polygon((0..SEGMENTS).map(on_rim).map(vertex).collect())
}

fn drum_side() -> Mesh {
    const SEGMENTS_A_REPEAT: f32 = 3.0;
    let vertex = |corner: usize, height: f32| {
        let uv = Vec2::new(corner as f32 / SEGMENTS_A_REPEAT, height);
        Vertex::new(
            on_rim(corner).extend(height),
            on_rim(corner).extend(0.0),
            uv,
        )
    };
    Mesh::welded((0..SEGMENTS).flat_map(|corner| {
        let [a, b, c, d] = [(0, 0.0), (1, 0.0), (1, 1.0), (0, 1.0)]
            .map(|(next, height)| vertex(corner + next, height));
        [[a, b, c], [a, c, d]]
    }))
}
