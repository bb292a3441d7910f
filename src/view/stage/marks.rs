//! What the player's aids add to the picture: dots in the air, and patches that lie on surfaces.
//! They look alike in every pack, and no light changes them.

use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4};

use super::render_assets::{RenderAssets, painted};
use crate::render::{Billboard, Blend, Instance, Light, Mesh, MeshKey, Scene, TextureKey, square};
use crate::sim::BlockKey;

/// Enough to clear the bumps of rough ground under a flat patch.
const LIFT_METRES: f32 = 0.06;

#[derive(Default)]
pub struct Marks {
    pub dots: Vec<Dot>,
    /// Later ones cover earlier ones.
    pub patches: Vec<Patch>,
    pub highlighted: Vec<BlockKey>,
    /// Blocks that are in the way of the aim, and are drawn to be seen through.
    pub faded: Vec<BlockKey>,
}

/// A spot of colour in the world, which nearer things hide.
#[derive(Clone, Copy)]
pub struct Dot {
    pub position: Vec3,
    /// Metres across.
    pub size: f32,
    /// From 0 to 1.
    pub color: Vec3,
}

#[derive(Clone, Copy)]
pub struct Patch {
    pub position: Vec3,
    pub normal: Vec3,
    /// The way that it points, once that is laid on the surface.
    pub along: Vec3,
    /// Metres across.
    pub size: f32,
    pub shape: PatchShape,
    /// Red, green, blue and opacity, from 0 to 1.
    pub color: Vec4,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PatchShape {
    Arrow,
    Ring,
    Spot,
}

pub struct MarkAssets {
    /// From -1 to 1 on the floor, with the texture's u along x.
    flat: MeshKey,
    /// In the order of `PatchShape`.
    shapes: [TextureKey; 3],
}

impl MarkAssets {
    pub fn new(render_assets: &mut RenderAssets) -> Self {
        let library = &mut render_assets.library;
        let flat = Mesh::polygon(square(Vec3::ZERO, Vec3::X, Vec3::NEG_Z).to_vec());
        let shapes: [fn(Vec2) -> f32; 3] = [arrow, ring, |at| at.length() - 0.58];
        Self {
            flat: library.meshes.insert(flat),
            shapes: shapes.map(|shape| library.textures.insert(painted(|at| rimmed(shape(at))))),
        }
    }

    pub fn show(&self, marks: &Marks, scene: &mut Scene) {
        scene.instances.extend(marks.patches.iter().map(|patch| {
            let along = patch.along.reject_from_normalized(patch.normal);
            let along = along.normalize_or(patch.normal.any_orthonormal_vector());
            let axes = Mat3::from_cols(along, patch.normal, along.cross(patch.normal));
            let position = patch.position + patch.normal * LIFT_METRES;
            Instance {
                transform: Affine3A::from_mat3_translation(axes * (patch.size / 2.0), position),
                tint: patch.color.truncate(),
                opacity: patch.color.w,
                blend: Blend::Decal,
                ..Instance::new(self.flat, self.shapes[patch.shape as usize], Light::Emitted)
            }
        }));
        (scene.billboards).extend(marks.dots.iter().map(|dot| Billboard {
            position: dot.position,
            size: dot.size,
            texture: self.shapes[PatchShape::Spot as usize],
            color: dot.color.extend(1.0),
            additive: false,
        }));
    }
}

/// White in a dark rim, so that it reads over any ground. `distance` is negative inside the shape.
pub(super) fn rimmed(distance: f32) -> [u8; 4] {
    match distance {
        ..0.0 => [255; 4],
        ..0.22 => [0, 0, 0, 200],
        _ => [0; 4],
    }
}

/// A long dart that points along x, since the floor is mostly seen at a slant.
fn arrow(at: Vec2) -> f32 {
    let (side, notch) = (
        at.y.abs() - 0.36 * (0.7 - at.x),
        -0.5 - 0.6 * at.y.abs() - at.x,
    );
    side.max(notch).max(at.x - 0.7).max(-0.74 - at.x)
}

/// With a dot in the middle.
fn ring(at: Vec2) -> f32 {
    ((at.length() - 0.66).abs() - 0.1).min(at.length() - 0.1)
}
