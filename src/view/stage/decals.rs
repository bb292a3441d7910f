//! Scorches, holes and cracks.
//!
//! A decal is cut from the very faces that it lies on, so it follows any shape, ends at their edges
//! and shares their lightmap. It is kept in the space of its block or mover, and goes where they go.

use std::collections::VecDeque;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::blocks::block_transform;
use super::chart::plane_axes;
use super::lamps::Lamps;
use super::moment::{Moment, transform_of};
use super::render_assets::{RenderAssets, Skin};
use super::room::Room;
use crate::render::{Blend, Instance, Light, Mesh, MeshKey, Scene, Vertex};
use crate::sim::{BlockKey, World};

pub const MAX_DECALS: usize = 64;

/// The oldest few fade as newer ones come, so that none is seen to vanish.
const FADING_DECALS: usize = 8;

/// A ball that marks every surface within it that faces its middle.
pub struct Stamp {
    pub skin: Skin,
    pub position: Vec3,
    pub normal: Vec3,
    /// Metres across.
    pub size: f32,
    /// Radians about the normal.
    pub turn: f32,
}

#[derive(Clone, Copy)]
enum Anchor {
    Piece(usize),
    Block(BlockKey),
    Mover(usize),
}

struct Decal {
    stamp: Stamp,
    /// For the parts that have no lightmap.
    light: Vec3,
    parts: Vec<(Anchor, MeshKey)>,
}

#[derive(Default)]
pub struct Decals {
    oldest_first: VecDeque<Decal>,
}

impl Decals {
    pub fn add(
        &mut self,
        stamp: Stamp,
        world: &World,
        room: &Room,
        lamps: &Lamps,
        render_assets: &mut RenderAssets,
    ) {
        let pieces = room
            .pieces
            .iter()
            .enumerate()
            .filter(|(_, piece)| piece.takes_decals);
        let pieces =
            pieces.map(|(index, piece)| (Anchor::Piece(index), piece.mesh, Affine3A::IDENTITY));
        let blocks = world
            .blocks
            .near(stamp.position - stamp.size, stamp.position + stamp.size);
        let blocks = blocks.map(|(key, block)| {
            (
                Anchor::Block(key),
                render_assets.cube,
                block_transform(block, 1.0),
            )
        });
        let movers = room.movers.iter().enumerate().flat_map(|(index, parts)| {
            (parts.iter()).map(move |part| {
                (
                    Anchor::Mover(index),
                    part.mesh,
                    transform_of(world.mover_pose(index)),
                )
            })
        });
        let cut = |(anchor, mesh, transform)| {
            Some((
                anchor,
                stamp.cut(&render_assets.library.meshes[mesh], &transform)?,
            ))
        };
        let meshes: Vec<_> = pieces.chain(blocks).chain(movers).filter_map(cut).collect();
        if meshes.is_empty() {
            return;
        }
        // One that the new one covers would cost a layer of blending and show nothing.
        let is_covered = |old: &Decal| {
            old.stamp.skin.at(0.0) == stamp.skin.at(0.0)
                && old.stamp.position.distance(stamp.position) < 0.2 * stamp.size
        };
        let is_full = self.oldest_first.len() == MAX_DECALS;
        if let Some(index) = self
            .oldest_first
            .iter()
            .position(is_covered)
            .or(is_full.then_some(0))
        {
            self.remove(index, render_assets);
        }
        self.oldest_first.push_back(Decal {
            light: lamps.in_air(stamp.position + stamp.normal * 0.5),
            parts: meshes
                .into_iter()
                .map(|(anchor, mesh)| (anchor, render_assets.library.meshes.insert(mesh)))
                .collect(),
            stamp,
        });
    }

    pub fn clear(&mut self, render_assets: &mut RenderAssets) {
        while !self.oldest_first.is_empty() {
            self.remove(0, render_assets);
        }
    }

    fn remove(&mut self, index: usize, render_assets: &mut RenderAssets) {
        for (_, mesh) in self
            .oldest_first
            .remove(index)
            .into_iter()
            .flat_map(|decal| decal.parts)
        {
            render_assets.library.meshes.remove(mesh);
        }
    }

    pub fn show(&self, moment: &Moment, room: &Room, scene: &mut Scene) {
        let (world, free) = (moment.world, MAX_DECALS - self.oldest_first.len());
        for (index, decal) in self.oldest_first.iter().enumerate() {
            let skin = &decal.stamp.skin;
            for &(anchor, mesh) in &decal.parts {
                let carried = |transform| (transform, Light::Painted, decal.light);
                let (transform, light, tint) = match anchor {
                    Anchor::Piece(piece) if !room.shows(&room.pieces[piece]) => continue,
                    Anchor::Piece(piece) => {
                        (Affine3A::IDENTITY, room.pieces[piece].light, Vec3::ONE)
                    }
                    Anchor::Mover(mover) => carried(transform_of(
                        world.mover_pose_at(mover, moment.tick_fraction),
                    )),
                    Anchor::Block(key) => match world.blocks.get(key) {
                        Some(block) => carried(block_transform(block, moment.tick_fraction)),
                        None => continue,
                    },
                };
                let (light, tint) = if skin.self_lit {
                    (Light::Emitted, Vec3::ONE)
                } else {
                    (light, tint)
                };
                scene.instances.push(Instance {
                    transform,
                    tint,
                    blend: Blend::Decal,
                    opacity: ((index + free + 1) as f32 / FADING_DECALS as f32).min(1.0),
                    ..Instance::new(mesh, skin.at(moment.seconds), light)
                });
            }
        }
    }
}

impl Stamp {
    /// The marked part of a mesh, in the mesh's own space.
    fn cut(&self, mesh: &Mesh, to_world: &Affine3A) -> Option<Mesh> {
        let radius = self.size / 2.0;
        let (centre, reach) = mesh.bounds_after(to_world);
        if centre.distance(self.position) > reach + radius {
            return None;
        }
        let from_middle =
            |vertex: &Vertex| to_world.transform_point3(vertex.position) - self.position;
        let (mut triangles, mut corners) = (Vec::new(), Vec::new());
        for face in mesh.faces() {
            corners.clear();
            corners.extend(face.copied());
            let [a, b, c] = [0, 1, 2].map(|i| from_middle(&corners[i]));
            let normal = (b - a).cross(c - a).normalize_or_zero();
            // Faces that roughly agree with the hit share one projection, so that bumps do not tear it.
            let shares_projection = normal.dot(self.normal) > 0.7;
            let height = -a.dot(normal);
            if normal == Vec3::ZERO
                || height.abs() >= radius
                || (height < -0.05 && !shares_projection)
            {
                continue;
            }
            let (axis, half_side) = match shares_projection {
                true => (self.normal, radius),
                false => (normal, (radius * radius - height * height).sqrt()),
            };
            let (right, up) = plane_axes(axis);
            let turn = Quat::from_axis_angle(axis, self.turn);
            for corner in &mut corners {
                let offset = from_middle(corner);
                corner.uv = Vec2::new(offset.dot(turn * right), -offset.dot(turn * up))
                    / (2.0 * half_side)
                    + 0.5;
            }
            for outward in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
                corners = keep_where(&corners, |corner| 0.49 - (corner.uv - 0.5).dot(outward));
            }
            triangles.extend((2..corners.len()).map(|i| [corners[0], corners[i - 1], corners[i]]));
        }
        (!triangles.is_empty()).then(|| Mesh::welded(triangles))
    }
}

/// The part of a convex polygon in which `inside` is not negative.
fn keep_where(corners: &[Vertex], inside: impl Fn(&Vertex) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (start, end) = (inside(from), inside(to));
        kept.extend((start >= 0.0).then_some(*from));
        kept.extend(((start >= 0.0) != (end >= 0.0)).then(|| from.lerp(to, start / (start - end))));
    }
    kept
}
