//! Turns faces, as files give them, into surfaces: cuts polygons into triangles, makes up the
//! normals and texture coordinates that are missing, and merges equal vertices.

use std::collections::{BTreeMap, HashMap};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Surface, bounds_of};
use crate::assets::picture::Picture;

/// Faces that meet at a sharper angle than this (40 degrees) keep a hard edge.
const CREASE_COSINE: f32 = 0.766;
/// A vertex shared by more faces than this is a cone's tip, and is not smoothed.
const MAX_SMOOTHED_FACES: usize = 64;
/// The renderer has one colour a surface, so vertex colours are sorted into this many steps.
const COLOR_STEPS: f32 = 15.0;

#[derive(Clone, Copy, Default)]
pub struct Corner {
    pub position: Vec3,
    pub uv: Option<Vec2>,
    pub normal: Option<Vec3>,
    pub color: Option<Vec3>,
    /// Corners with different sources stay apart, since an animation moves them differently.
    pub source: u32,
}

#[derive(Default)]
pub struct SurfaceBuilder {
    triangles: Vec<[Corner; 3]>,
}

fn bits(vector: Vec3) -> [u32; 3] {
    // Adding zero makes -0 and 0 the same.
    (vector + Vec3::ZERO).to_array().map(f32::to_bits)
}

fn colors(triangle: &[Corner; 3]) -> [Vec3; 3] {
    triangle.map(|corner| corner.color.unwrap_or(Vec3::ONE))
}

/// A triangle's mean colour, and the step that it is sorted into.
fn mean_color(triangle: &[Corner; 3]) -> (Vec3, [u8; 3]) {
    let color = (colors(triangle).iter().sum::<Vec3>() / 3.0)
        .max(Vec3::ZERO)
        .min(Vec3::ONE);
    let step = (color * COLOR_STEPS).round().to_array();
    (color, step.map(|step| step as u8))
}

fn face_normal(corners: &[Corner]) -> Vec3 {
    let origin = corners[0].position;
    let fan =
        (corners.windows(2)).map(|pair| (pair[0].position - origin, pair[1].position - origin));
    fan.map(|(one, next)| one.cross(next)).sum()
}

impl SurfaceBuilder {
    /// Takes a polygon of any shape. Where a flat one lacks normals, it gets its own; the others
    /// are smoothed with their neighbours.
    pub fn add_face(&mut self, corners: &[Corner], is_flat: bool) {
        if corners.len() < 3 {
            return;
        }
        let normal = face_normal(corners).normalize_or(Vec3::Y);
        let own_normal = is_flat.then_some(normal);
        let mut add = |indices: [usize; 3]| {
            self.triangles.push(indices.map(|index| Corner {
                normal: (corners[index].normal.and_then(Vec3::try_normalize)).or(own_normal),
                uv: corners[index].uv.filter(|uv| uv.is_finite()),
                ..corners[index]
            }));
        };
        let turns_left = |index: usize| {
            let [a, b, c] = [0, 1, 2].map(|step| corners[(index + step) % corners.len()].position);
            (b - a).cross(c - b).dot(normal) >= 0.0
        };
        if corners.len() == 3 || (0..corners.len()).all(turns_left) {
            return (2..corners.len()).for_each(|last| add([0, last - 1, last]));
        }
        let (right, up) = normal.as_dvec3().any_orthonormal_pair();
        let flat = corners.iter().map(|corner| {
            let offset = corner.position.as_dvec3() - corners[0].position.as_dvec3();
            [offset.dot(right), offset.dot(up)]
        });
        let mut indices: Vec<usize> = Vec::new();
        earcut::Earcut::new().earcut(flat, &[], &mut indices);
        for &[a, b, c] in indices.as_chunks().0 {
            let is_reversed = face_normal(&[a, b, c].map(|index| corners[index])).dot(normal) < 0.0;
            add(if is_reversed { [a, c, b] } else { [a, b, c] });
        }
    }

    /// The texture coordinates that the faces came with.
    pub fn uvs_mut(&mut self) -> impl Iterator<Item = &mut Vec2> {
        (self.triangles.iter_mut().flatten()).filter_map(|corner| corner.uv.as_mut())
    }

    /// Whether the colour changes visibly within any triangle.
    pub fn has_color_gradients(&self) -> bool {
        let is_flat = |[a, b, c]: [Vec3; 3]| {
            a.abs_diff_eq(b, 0.5 / COLOR_STEPS) && a.abs_diff_eq(c, 0.5 / COLOR_STEPS)
        };
        !self.triangles.iter().map(colors).all(is_flat)
    }

    /// Paints each triangle's vertex colours into its own square of a picture, which the faces must
    /// then be given as their texture. None if one colour a triangle will do, or there are too many.
    pub fn bake_color_gradients(&mut self) -> Option<Picture> {
        const MAX_SIDE: usize = 1024;
        const MAX_CELL: usize = 64;
        let columns = (self.triangles.len().saturating_sub(1).isqrt() + 1).next_power_of_two();
        let cell = (MAX_SIDE / columns).min(MAX_CELL);
        if cell < 2 || !self.has_color_gradients() {
            return None;
        }
        // In the distance neighbouring squares blend, so they should be alike.
        self.triangles
            .sort_by_key(|triangle| mean_color(triangle).1);
        let side = columns * cell;
        let mut texels = vec![[u8::MAX; 4]; side * side];
        for (index, triangle) in self.triangles.iter_mut().enumerate() {
            let (left, top) = (index % columns * cell, index / columns * cell);
            let ([a, b, c], reach) = (colors(triangle), (cell - 1) as f32);
            for (x, y) in (0..cell).flat_map(|y| (0..cell).map(move |x| (x, y))) {
                let color = a + ((b - a) * x as f32 + (c - a) * y as f32) / reach;
                let levels = (color.extend(1.0) * 255.0).round().to_array();
                texels[(top + y) * side + left + x] = levels.map(|level| level as u8);
            }
            let first = Vec2::new(left as f32, top as f32) + 0.5;
            for (corner, way) in triangle.iter_mut().zip([Vec2::ZERO, Vec2::X, Vec2::Y]) {
                (corner.uv, corner.color) = (Some((first + way * reach) / side as f32), None);
            }
        }
        Some(Picture {
            width: side,
            height: side,
            rgba: texels.into_flattened(),
        })
    }

    pub fn forget_colors(&mut self) {
        (self.triangles.iter_mut().flatten()).for_each(|corner| corner.color = None);
    }

    /// One surface painted like `paint`, or one for each vertex colour.
    pub fn finish(self, paint: &Surface) -> Vec<Surface> {
        let finished = self.finish_with_sources(paint).into_iter();
        finished.map(|(surface, _)| surface).collect()
    }

    /// Each surface comes with the `source` of each of its vertices.
    pub fn finish_with_sources(mut self, paint: &Surface) -> Vec<(Surface, Vec<u32>)> {
        self.smooth();
        let mut by_color: BTreeMap<[u8; 3], (Vec3, Vec<[Corner; 3]>)> = BTreeMap::new();
        for triangle in self.triangles {
            let (color, step) = mean_color(&triangle);
            let (_, alike) = by_color.entry(step).or_insert((color, Vec::new()));
            alike.push(triangle);
        }
        let surface = |(color, triangles): (Vec3, Vec<_>)| {
            let (mut surface, sources) = weld(&triangles, paint.clone());
            surface.color = (paint.color * color.extend(1.0)).max(Vec3::ZERO.extend(0.0));
            surface.color = surface.color.min(Vec3::ONE.extend(1.0));
            (surface, sources)
        };
        by_color.into_values().map(surface).collect()
    }

    fn smooth(&mut self) {
        let corners = self.triangles.as_flattened();
        if corners.iter().all(|corner| corner.normal.is_some()) {
            return;
        }
        let normals: Vec<_> = (self.triangles.iter())
            .map(|triangle| face_normal(triangle).normalize_or_zero())
            .collect();
        let mut by_position: Vec<_> = (corners.iter().enumerate())
            .map(|(index, corner)| (bits(corner.position), index))
            .collect();
        by_position.sort_unstable();
        for meeting in by_position.chunk_by(|one, other| one.0 == other.0) {
            let neighbours = if meeting.len() > MAX_SMOOTHED_FACES {
                &[]
            } else {
                meeting
            };
            for &(_, index) in meeting {
                let own = normals[index / 3];
                let sum: Vec3 = (neighbours.iter().map(|(_, other)| normals[other / 3]))
                    .filter(|other| other.dot(own) > CREASE_COSINE)
                    .sum();
                let smooth = sum.normalize_or(own.normalize_or(Vec3::Y));
                self.triangles[index / 3][index % 3]
                    .normal
                    .get_or_insert(smooth);
            }
        }
    }
}

fn weld(triangles: &[[Corner; 3]], mut surface: Surface) -> (Surface, Vec<u32>) {
    let mut numbers = HashMap::new();
    let (mut projected, mut sources) = (Vec::new(), Vec::new());
    for triangle in triangles {
        let indices = triangle.map(|corner| {
            let normal = corner.normal.unwrap_or(Vec3::Y);
            let uv = (corner.uv).unwrap_or_else(|| project(corner.position, face_normal(triangle)));
            let key = [bits(corner.position), bits(normal), bits(uv.extend(0.0))];
            *numbers.entry((key, corner.source)).or_insert_with(|| {
                sources.push(corner.source);
                projected.push(corner.uv.is_none());
                surface.positions.push(corner.position);
                surface.normals.push(normal);
                surface.uvs.push(uv);
                surface.positions.len() as u32 - 1
            })
        });
        surface.indices.push(indices);
    }
    // With no knowledge of the file's units, a projected texture is made to span the surface once.
    let (min, max) = bounds_of([&surface]);
    let span = (max - min).max_element().max(f32::MIN_POSITIVE);
    for (uv, _) in (surface.uvs.iter_mut().zip(projected)).filter(|(_, projected)| *projected) {
        *uv /= span;
    }
    (surface, sources)
}

/// Where a point lies, seen along the axis that its face is most turned to.
pub fn project(position: Vec3, normal: Vec3) -> Vec2 {
    match normal.abs().max_position() {
        0 => Vec2::new(position.z, -position.y),
        1 => position.xz(),
        _ => Vec2::new(position.x, -position.y),
    }
}
