//! A collision mesh with a material on each triangle.

use std::sync::OnceLock;

use anyhow::{Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use serde::{Deserialize, Serialize};

use super::geometry::{Bounds, Contact, Sweep, TOUCH_METRES, UprightBox, at_height, bounds_meet};
use super::triangle::{Polygon, cast_at_triangle};

/// What a surface is made of, as numbered in materials.txt.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct MaterialIndex(pub u8);

impl MaterialIndex {
    /// Sky: a shell bounces, with no effect.
    pub const NONE: Self = Self(0);
    /// The default.
    pub const STONE: Self = Self(1);
    pub const METAL: Self = Self(2);
}

/// Shells bounce off both sides of a triangle. Its front (counter-clockwise) tells placement
/// which side is open air.
#[derive(Clone, Default, Debug, Serialize, Deserialize)]
pub struct Mesh {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    materials: Vec<MaterialIndex>,
    /// Built at the first query, and never stored.
    #[serde(skip)]
    tree: OnceLock<Bvh>,
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        self.vertices == other.vertices
            && self.triangles == other.triangles
            && self.materials == other.materials
    }
}

impl Mesh {
    /// Merges in one surface, whose `triangles` index its own `vertices`.
    pub fn add(
        &mut self,
        vertices: impl IntoIterator<Item = Vec3>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
        material: MaterialIndex,
    ) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.triangles.extend(
            triangles
                .into_iter()
                .map(|corners| corners.map(|corner| first + corner)),
        );
        self.materials.resize(self.triangles.len(), material);
        self.tree = OnceLock::new();
    }

    /// Merges in a closed box that is not turned.
    pub fn add_box(&mut self, centre: Vec3, size: Vec3, material: MaterialIndex) {
        const FACES: [[u32; 4]; 6] = [
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        let corner = |bits: u32| {
            let side = |bit: u32| if bits & bit == 0 { -0.5 } else { 0.5 };
            centre + size * Vec3::new(side(1), side(2), side(4))
        };
        self.add(
            (0..8).map(corner),
            FACES
                .into_iter()
                .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]),
            material,
        );
    }

    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    pub fn bounds(&self) -> Bounds {
        let corner = |pick: fn(Vec3, Vec3) -> Vec3| self.vertices.iter().copied().reduce(pick);
        corner(Vec3::min).zip(corner(Vec3::max)).unwrap_or_default()
    }

    /// Every triangle's corners and material.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = ([Vec3; 3], MaterialIndex)> {
        (0..self.triangles.len()).map(|index| (self.corners(index), self.materials[index]))
    }

    pub(in crate::sim) fn check(&self) -> Result<()> {
        let vertex_count = self.vertices.len();
        ensure!(
            self.materials.len() == self.triangles.len(),
            "a mesh lacks materials"
        );
        ensure!(
            self.triangles
                .iter()
                .flatten()
                .all(|&corner| (corner as usize) < vertex_count),
            "a triangle names a vertex that does not exist"
        );
        ensure!(
            self.vertices.iter().all(|vertex| vertex.is_finite()),
            "a vertex is not a finite number"
        );
        Ok(())
    }

    fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|corner| self.vertices[corner as usize])
    }

    fn tree(&self) -> &Bvh {
        self.tree.get_or_init(|| {
            let bounds = self
                .triangles()
                .map(|([a, b, c], _)| Aabb::new(a.min(b).min(c), a.max(b).max(c)));
            Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate())
        })
    }

    /// The triangles whose bounds meet a box, in no fixed order.
    pub(in crate::sim) fn triangles_near(
        &self,
        min: Vec3,
        max: Vec3,
    ) -> impl Iterator<Item = (usize, [Vec3; 3])> {
        self.tree()
            .leaves(move |node| bounds_meet((node.mins(), node.maxs()), (min, max)))
            .map(|index| (index as usize, self.corners(index as usize)))
    }

    /// The first touch. Ties go to the lower triangle, so the tree's shape decides nothing.
    pub(in crate::sim) fn cast(&self, sweep: &Sweep) -> Option<(Contact, MaterialIndex)> {
        let (contact, triangle) = self.first_touch(sweep)?;
        Some((contact, self.materials[triangle]))
    }

    /// Whether the face that a point lies on is level enough to stand on.
    pub(super) fn is_level_at(&self, point: Vec3) -> bool {
        const STEEPEST_NORMAL_Y: f32 = 0.85;
        const REACH: Vec3 = Vec3::new(0.0, 0.1, 0.0);
        let ray = Sweep {
            from: point + REACH,
            travel: REACH * -2.0,
            radius: 0.0,
        };
        (self.first_touch(&ray)).is_some_and(|(contact, _)| contact.normal.y > STEEPEST_NORMAL_Y)
    }

    /// 1 if a ray meets the front of a triangle first, and -1 if it meets a back.
    pub(super) fn first_facing(&self, from: Vec3, to: Vec3) -> Option<i32> {
        // A ray of no width could slip between two triangles that share an edge.
        const RADIUS_METRES: f32 = 0.005;
        let travel = to - from;
        let (_, triangle) = self.first_touch(&Sweep {
            from,
            travel,
            radius: RADIUS_METRES,
        })?;
        let [a, b, c] = self.corners(triangle);
        Some(-(b - a).cross(c - a).dot(travel).signum() as i32)
    }

    fn first_touch(&self, sweep: &Sweep) -> Option<(Contact, usize)> {
        const LONG_SWEEP_METRES: f32 = 2.0;
        const SLACK_METRES: f32 = 1e-3;
        if self.triangles.is_empty() {
            return None;
        }
        let (min, max) = sweep.bounds();
        let (min, max) = (min - SLACK_METRES, max + SLACK_METRES);
        let is_short = sweep.travel.length_squared() < LONG_SWEEP_METRES * LONG_SWEEP_METRES;
        let may_touch = |low: Vec3, high: Vec3| {
            bounds_meet((low, high), (min, max))
                && (is_short || crosses(sweep, low - SLACK_METRES, high + SLACK_METRES))
        };
        self.tree()
            .leaves(|node| may_touch(node.mins(), node.maxs()))
            .filter_map(|index| {
                Some((
                    cast_at_triangle(sweep, self.corners(index as usize))?,
                    index,
                ))
            })
            .min_by(|(one, one_index), (other, other_index)| {
                one.fraction
                    .total_cmp(&other.fraction)
                    .then(one_index.cmp(other_index))
            })
            .map(|(contact, index)| (contact, index as usize))
    }

    /// The height of the highest part of the mesh that is inside `space`.
    pub(in crate::sim) fn highest_in(&self, space: &UprightBox) -> Option<f32> {
        let (min, max) = space.bounds();
        let half = space.half_size;
        let highest_of = |triangle: [Vec3; 3]| {
            let mut part = Polygon::from_triangle(triangle.map(|corner| space.to_local(corner)));
            for (axis, limit) in Vec3::AXES.into_iter().zip(half.to_array()) {
                part = part.cut(axis, limit).cut(-axis, limit);
            }
            part.corners()
                .iter()
                .map(|corner| corner.y + space.centre.y)
                .reduce(f32::max)
        };
        self.triangles_near(min, max)
            .filter_map(|(_, triangle)| highest_of(triangle))
            .reduce(f32::max)
    }

    /// Every stretch above a point, from `floor` up to `ceiling`, whether it is air or solid.
    pub(super) fn stretches_at(&self, point: Vec2, floor: f32, ceiling: f32) -> Vec<Stretch> {
        let (low, high) = (
            at_height(point, floor - TOUCH_METRES),
            at_height(point, ceiling + TOUCH_METRES),
        );
        let mut faces: Vec<(f32, i32)> = (self.triangles_near(low, high))
            .filter_map(|(_, triangle)| height_over(triangle, point))
            .filter(|(height, _)| (low.y..=high.y).contains(height))
            .map(|(height, looks_up)| (height.max(floor).min(ceiling), looks_up))
            .collect();
        faces.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.cmp(&other.1)));
        let faces = Vec::from_iter([(floor, 0)].into_iter().chain(faces).chain([(ceiling, 0)]));
        let between = |pair: &[(f32, i32)]| Stretch {
            bottom: pair[0].0,
            top: pair[1].0,
            floor_facing: pair[0].1,
            roof_facing: -pair[1].1,
        };
        faces.windows(2).map(between).collect()
    }

    /// The lowest stretch of open air above a point of the floor that is `headroom` tall, as its
    /// bottom and top. Coming down from above, a face that looks up leads into something solid
    /// and one that looks down leads out again; so the underside of a terrain is never open.
    pub(in crate::sim) fn open_air_at(
        &self,
        point: Vec2,
        headroom: f32,
        ceiling: f32,
    ) -> Option<(f32, f32)> {
        let mut faces: Vec<(f32, i32)> = self
            .triangles_near(at_height(point, 0.0), at_height(point, f32::MAX))
            .filter_map(|(_, triangle)| height_over(triangle, point))
            .collect();
        faces.sort_by(|one, other| other.0.total_cmp(&one.0).then(other.1.cmp(&one.1)));
        let (mut lowest, mut top, mut solids) = (None, ceiling, 0);
        for (height, entering) in faces.into_iter().chain([(0.0, 1)]) {
            let height = height.clamp(0.0, ceiling);
            if solids == 0 && top - height >= headroom {
                lowest = Some((height, top));
            }
            solids = (solids + entering).max(0);
            top = height;
        }
        lowest
    }
}

/// The air between one face and the next above it. A facing is 1 for a face that looks into the
/// stretch, -1 for one that looks away, and 0 for the floor or ceiling of the room's box.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub bottom: f32,
    pub top: f32,
    pub floor_facing: i32,
    pub roof_facing: i32,
}

impl Stretch {
    pub fn height(&self) -> f32 {
        self.top - self.bottom
    }
}

/// Whether a sweep passes through an unturned box.
fn crosses(sweep: &Sweep, low: Vec3, high: Vec3) -> bool {
    let to_low = (low - sweep.radius - sweep.from) / sweep.travel;
    let to_high = (high + sweep.radius - sweep.from) / sweep.travel;
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for axis in (0..3).filter(|&axis| sweep.travel[axis] != 0.0) {
        enter = enter.max(to_low[axis].min(to_high[axis]));
        leave = leave.min(to_low[axis].max(to_high[axis]));
    }
    enter <= leave
}

/// A triangle's height over a point, with 1 if it faces up or -1 if it faces down.
fn height_over([a, b, c]: [Vec3; 3], point: Vec2) -> Option<(f32, i32)> {
    let side = |start: Vec3, end: Vec3| (point - start.xz()).perp_dot((end - start).xz());
    let weights = Vec3::new(side(b, c), side(c, a), side(a, b));
    let total = weights.element_sum();
    let inside = total != 0.0 && (weights * total.signum()).min_element() >= 0.0;
    inside.then(|| {
        (
            weights.dot(Vec3::new(a.y, b.y, c.y)) / total,
            total.signum() as i32,
        )
    })
}
