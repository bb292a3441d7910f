//! Geometry made ready for drawing.
//!
//! Two things are done once here so that no frame repeats them. Vertices that share a position
//! share its transform, so a box costs 8 and not 24. And two triangles that form a parallelogram
//! become one face, which halves the set-up and the number of spans.

use std::collections::HashMap;

use glam::{Affine3A, Vec2, Vec3};

/// In the order of the six colours of `Light::Around`.
pub const AXES: [Vec3; 6] = [
    Vec3::X,
    Vec3::NEG_X,
    Vec3::Y,
    Vec3::NEG_Y,
    Vec3::Z,
    Vec3::NEG_Z,
];

#[derive(Clone, Copy, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// In repeats of the texture; v = 0 is its top row.
    pub uv: Vec2,
    pub color: Vec3,
    /// In luxels.
    pub lightmap_uv: Vec2,
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2) -> Self {
        Self {
            position,
            normal,
            uv,
            color: Vec3::ONE,
            lightmap_uv: Vec2::ZERO,
        }
    }

    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            normal: self.normal.lerp(other.normal, share),
            uv: self.uv.lerp(other.uv, share),
            color: self.color.lerp(other.color, share),
            lightmap_uv: self.lightmap_uv.lerp(other.lightmap_uv, share),
        }
    }
}

/// A triangle or a parallelogram, counter-clockwise from the front.
/// A triangle repeats its last corner.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub vertices: [u32; 4],
    pub positions: [u32; 4],
}

impl Face {
    pub fn is_quad(&self) -> bool {
        self.vertices[2] != self.vertices[3]
    }
}

pub struct Mesh {
    pub(super) vertices: Vec<Vertex>,
    pub(super) positions: Vec<Vec3>,
    pub(super) faces: Vec<Face>,
    /// The middle of the box and of the sphere round the whole mesh.
    pub(super) centre: Vec3,
    pub(super) half_size: Vec3,
    radius: f32,
}

impl Mesh {
    /// Takes triangles that run counter-clockwise as seen from the front.
    pub fn new(vertices: Vec<Vertex>, triangles: &[[u32; 3]]) -> Self {
        let mut positions = Vec::new();
        let mut known = HashMap::new();
        let position_of: Vec<u32> = (vertices.iter())
            .map(|vertex| {
                let bits = vertex.position.to_array().map(f32::to_bits);
                *known.entry(bits).or_insert_with(|| {
                    positions.push(vertex.position);
                    positions.len() as u32 - 1
                })
            })
            .collect();

        let mut faces = Vec::new();
        let mut rest = triangles;
        while let Some(&[a, b, c]) = rest.first() {
            let quad = (rest.get(1)).and_then(|&next| parallelogram(&vertices, [a, b, c], next));
            let corners = quad.unwrap_or([a, b, c, c]);
            faces.push(Face {
                vertices: corners,
                positions: corners.map(|corner| position_of[corner as usize]),
            });
            rest = &rest[1 + usize::from(quad.is_some())..];
        }

        let low = positions.iter().fold(Vec3::MAX, |low, &p| low.min(p));
        let high = positions.iter().fold(Vec3::MIN, |high, &p| high.max(p));
        let centre = (low + high) / 2.0;
        let radius = (positions.iter().map(|p| p.distance(centre))).fold(0.0, f32::max);
        Self {
            vertices,
            positions,
            faces,
            centre,
            half_size: (high - low) / 2.0,
            radius,
        }
    }

    /// Takes loose triangles, and joins the corners that one shares with the next, so that the
    /// halves of a parallelogram are found.
    pub fn welded(triangles: impl IntoIterator<Item = [Vertex; 3]>) -> Self {
        const LOOK_BACK: usize = 6;
        let mut vertices: Vec<Vertex> = Vec::new();
        let mut index_of = |vertex: Vertex| {
            let mut recent = (0..vertices.len()).rev().take(LOOK_BACK);
            recent.find(|&i| vertices[i] == vertex).unwrap_or_else(|| {
                vertices.push(vertex);
                vertices.len() - 1
            }) as u32
        };
        let triangles: Vec<_> = triangles
            .into_iter()
            .map(|corners| corners.map(&mut index_of))
            .collect();
        Self::new(vertices, &triangles)
    }

    /// Takes the corners of a convex polygon.
    pub fn polygon(corners: Vec<Vertex>) -> Self {
        let fan: Vec<_> = (2..corners.len() as u32).map(|i| [0, i - 1, i]).collect();
        Self::new(corners, &fan)
    }

    /// A cube from -1 to 1 that shows its whole texture on each face, upright on the sides.
    pub fn cube() -> Self {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for normal in AXES {
            let up = if normal.y == 0.0 {
                Vec3::Y
            } else {
                Vec3::NEG_Z
            };
            let first = vertices.len() as u32;
            triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
            vertices.extend(square(normal, up.cross(normal), up));
        }
        Self::new(vertices, &triangles)
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// The centre and radius of a sphere round the whole mesh, once it is placed.
    #[inline]
    pub fn bounds_after(&self, transform: &Affine3A) -> (Vec3, f32) {
        let axes = transform.matrix3;
        let stretch_squared = (axes.x_axis.length_squared())
            .max(axes.y_axis.length_squared())
            .max(axes.z_axis.length_squared());
        let centre = transform.transform_point3(self.centre);
        (centre, self.radius * stretch_squared.sqrt())
    }

    /// The corners of each face: three or four.
    pub fn faces(&self) -> impl Iterator<Item = impl Iterator<Item = &Vertex>> {
        self.faces.iter().map(|face| {
            let corners = &face.vertices[..3 + usize::from(face.is_quad())];
            corners.iter().map(|&i| &self.vertices[i as usize])
        })
    }
}

/// The corners of a rectangle that shows a whole texture, from its middle and half of each side.
pub fn square(centre: Vec3, right: Vec3, up: Vec3) -> [Vertex; 4] {
    let normal = right.cross(up).normalize_or_zero();
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
        let uv = Vec2::new(1.0 + x, 1.0 - y) / 2.0;
        Vertex::new(centre + right * x + up * y, normal, uv)
    })
}

/// The corners of the one face that looks just like two triangles, if there is one.
fn parallelogram(vertices: &[Vertex], first: [u32; 3], second: [u32; 3]) -> Option<[u32; 4]> {
    let turned = |triangle: [u32; 3], by: usize| [0, 1, 2].map(|i| triangle[(i + by) % 3]);
    let corners = (0..9).find_map(|turns| {
        let ([a, b, c], [x, y, d]) = (turned(first, turns / 3), turned(second, turns % 3));
        ((x, y) == (a, c) && d != c).then_some([a, b, c, d])
    })?;
    let [a, b, c, d] = corners.map(|corner| &vertices[corner as usize]);
    // The diagonals of a parallelogram share their midpoint, in every attribute.
    let (one, other) = (a.lerp(c, 0.5), b.lerp(d, 0.5));
    let size = a.position.distance(c.position);
    let alike = one.position.distance(other.position) <= 1e-5 * size
        && one.uv.distance(other.uv) <= 1e-4
        && one.color.distance(other.color) <= 1e-3
        && one.lightmap_uv.distance(other.lightmap_uv) <= 1e-2;
    alike.then_some(corners)
}
