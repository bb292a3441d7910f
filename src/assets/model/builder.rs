//! Turns faces, as files give them, into surfaces: cuts polygons into triangles, makes up the
//! normals and texture coordinates that are missing, and merges equal vertices.

use std::collections::{BTreeMap, HashMap};

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Surface, bounds_of};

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
}

#[derive(Default)]
pub struct SurfaceBuilder {
    triangles: Vec<[Corner; 3]>,
}

fn bits(vector: Vec3) -> [u32; 3] {
    // Adding zero makes -0 and 0 the same.
    (vector + Vec3::ZERO).to_array().map(f32::to_bits)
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

    /// One surface painted like `paint`, or one for each vertex colour.
    pub fn finish(mut self, paint: &Surface) -> Vec<Surface> {
        self.smooth();
        let mut by_color: BTreeMap<[u8; 3], (Vec3, Vec<[Corner; 3]>)> = BTreeMap::new();
        for triangle in self.triangles {
            // Beside a texture, vertex colours are more often blend weights than colours.
            let colors = triangle.map(|corner| corner.color.filter(|_| paint.texture.is_none()));
            let sum: Vec3 = colors.iter().map(|color| color.unwrap_or(Vec3::ONE)).sum();
            let color = (sum / 3.0).max(Vec3::ZERO).min(Vec3::ONE);
            let step = (color * COLOR_STEPS)
                .round()
                .to_array()
                .map(|step| step as u8);
            by_color
                .entry(step)
                .or_insert((color, Vec::new()))
                .1
                .push(triangle);
        }
        let surface = |(color, triangles): (Vec3, Vec<_>)| {
            let mut surface = weld(&triangles, paint.clone());
            surface.color = (paint.color * color.extend(1.0)).max(Vec3::ZERO.extend(0.0));
            surface.color = surface.color.min(Vec3::ONE.extend(1.0));
            surface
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

fn weld(triangles: &[[Corner; 3]], mut surface: Surface) -> Surface {
    let mut numbers = HashMap::new();
    let mut projected = Vec::new();
    for triangle in triangles {
        let indices = triangle.map(|corner| {
            let normal = corner.normal.unwrap_or(Vec3::Y);
            let uv = (corner.uv).unwrap_or_else(|| project(corner.position, face_normal(triangle)));
            let key = [bits(corner.position), bits(normal), bits(uv.extend(0.0))];
            *numbers.entry(key).or_insert_with(|| {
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
    surface
}

/// Where a point lies, seen along the axis that its face is most turned to.
pub fn project(position: Vec3, normal: Vec3) -> Vec2 {
    match normal.abs().max_position() {
        0 => Vec2::new(position.z, -position.y),
        1 => position.xz(),
        _ => Vec2::new(position.x, -position.y),
    }
}
