//! Triangles that share one material: what models, rooms and tanks are all made of.

use glam::{Affine3A, Vec2, Vec3, Vec4};

use crate::assets::name;

#[derive(Clone, Debug, Default)]
pub struct Surface {
    pub material_name: String,
    /// A name for `Assets::texture` and `Assets::texture_look`.
    pub texture: Option<String>,
    pub emissive_texture: Option<String>,
    /// As shown, from 0 to 1, with alpha. It multiplies the texture.
    pub color: Vec4,
    /// Light of its own; black for most.
    pub emissive_color: Vec3,
    pub double_sided: bool,
    pub positions: Vec<Vec3>,
    /// Of unit length, one for each position.
    pub normals: Vec<Vec3>,
    /// One for each position. v = 0 is a texture's top row.
    pub uvs: Vec<Vec2>,
    /// Counter-clockwise, seen from the front.
    pub indices: Vec<[u32; 3]>,
    /// `positions` for each frame of an animated model; empty for a still one.
    pub frames: Vec<Vec<Vec3>>,
}

impl Surface {
    /// Light grey, with no triangles yet.
    pub fn plain(material_name: &str) -> Self {
        Self {
            material_name: super::shortened(material_name),
            color: Vec4::new(0.8, 0.8, 0.8, 1.0),
            ..Self::default()
        }
    }

    /// With no triangles yet.
    pub fn textured(texture: &str) -> Self {
        Self {
            texture: Some(texture.to_owned()),
            color: Vec4::ONE,
            ..Self::plain(texture)
        }
    }

    /// A plain box about the origin; see [`Self::add_box_face`].
    pub fn cuboid(size: Vec3, repeat_metres: f32) -> Self {
        let mut surface = Self::plain("");
        for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            surface.add_box_face(size, normal, repeat_metres);
        }
        surface
    }

    /// Adds the face of a box about the origin that looks along an axis.
    pub fn add_box_face(&mut self, size: Vec3, normal: Vec3, repeat_metres: f32) {
        self.add_rectangle(normal * size / 2.0, size, normal, repeat_metres);
    }

    /// Adds a rectangle that looks along an axis, with its sides taken from `size`. The texture
    /// hangs upright from the top left corner; with a repeat of 0 it is stretched to fit.
    pub fn add_rectangle(&mut self, centre: Vec3, size: Vec3, normal: Vec3, repeat_metres: f32) {
        let up = if normal.y == 0.0 {
            Vec3::Y
        } else {
            Vec3::NEG_Z
        };
        let (right, up) = (up.cross(normal) * size, up * size);
        let repeats = if repeat_metres > 0.0 {
            Vec2::new(right.length(), up.length()) / repeat_metres
        } else {
            Vec2::ONE
        };
        let first = self.positions.len() as u32;
        for corner in [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y] {
            (self.positions).push(centre + right * (corner.x - 0.5) + up * (corner.y - 0.5));
            self.normals.push(normal);
            let along = corner * repeats;
            (self.uvs).push(Vec2::new(along.x, repeats.y - along.y));
        }
        (self.indices).extend([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|n| first + n)));
    }

    /// The name by which materials.txt knows it: its texture's, or with none its material's.
    pub fn paint_name(&self) -> String {
        name::bare(self.texture.as_ref().unwrap_or(&self.material_name))
    }

    /// Its texture's name and its material's. Either picks it out in a model's settings.
    pub fn paint_names(&self) -> impl Iterator<Item = String> {
        (self.texture.iter().chain([&self.material_name])).map(|paint| name::bare(paint))
    }

    /// Whether it takes the colour of the player whose tank it is.
    pub fn takes_team_color(&self) -> bool {
        (self.paint_names()).any(|name| name.replace("steam", "").contains("team"))
    }

    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        (self.indices.iter()).map(|corners| corners.map(|corner| self.positions[corner as usize]))
    }

    pub fn area(&self) -> f64 {
        let area = |[a, b, c]: [Vec3; 3]| (b - a).as_dvec3().cross((c - a).as_dvec3()).length();
        self.triangles().map(area).sum::<f64>() / 2.0
    }

    /// The triangles that `is_first` picks, and the others. Either may be none.
    pub fn split(&self, is_first: impl Fn([Vec3; 3]) -> bool) -> (Option<Self>, Option<Self>) {
        let (first, others): (Vec<_>, Vec<_>) = (self.indices.iter())
            .partition(|corners| is_first(corners.map(|corner| self.positions[corner as usize])));
        (self.reduced_to(&first), self.reduced_to(&others))
    }

    /// Drops the vertices that are left over, which would count towards its bounds.
    fn reduced_to(&self, triangles: &[[u32; 3]]) -> Option<Self> {
        let mut kept = triangles.as_flattened().to_vec();
        kept.sort_unstable();
        kept.dedup();
        let renumbered = |vertex| kept.partition_point(|own| *own < vertex) as u32;
        (!kept.is_empty()).then(|| Self {
            positions: pick(&self.positions, &kept),
            normals: pick(&self.normals, &kept),
            uvs: pick(&self.uvs, &kept),
            indices: triangles
                .iter()
                .map(|corners| corners.map(renumbered))
                .collect(),
            frames: self.frames.iter().map(|frame| pick(frame, &kept)).collect(),
            ..self.clone()
        })
    }

    /// Cheaper than a clone, for a surface with many frames.
    pub fn without_frames(&self) -> Self {
        Self {
            material_name: self.material_name.clone(),
            texture: self.texture.clone(),
            emissive_texture: self.emissive_texture.clone(),
            positions: self.positions.clone(),
            normals: self.normals.clone(),
            uvs: self.uvs.clone(),
            indices: self.indices.clone(),
            frames: Vec::new(),
            ..*self
        }
    }

    /// A mirroring transform also turns the triangles over, so that their fronts stay outside.
    pub fn transformed(&self, transform: Affine3A) -> Self {
        let mut surface = self.clone();
        let frames = surface.frames.iter_mut().chain([&mut surface.positions]);
        for position in frames.flatten() {
            *position = transform.transform_point3(*position);
        }
        let for_normals = transform.matrix3.inverse().transpose();
        for normal in &mut surface.normals {
            *normal = (for_normals * *normal).normalize_or(*normal);
        }
        if transform.matrix3.determinant() < 0.0 {
            (surface.indices.iter_mut()).for_each(|corners| corners.swap(1, 2));
        }
        surface
    }
}

/// The entries of some vertices, in the order given. An empty list stays empty.
pub(super) fn pick<T: Copy>(all: &[T], vertices: &[u32]) -> Vec<T> {
    let entry = |vertex: &u32| all.get(*vertex as usize).copied();
    vertices.iter().filter_map(entry).collect()
}

/// The least and the greatest corner of the box around some surfaces.
pub fn bounds_of<'a>(surfaces: impl IntoIterator<Item = &'a Surface>) -> (Vec3, Vec3) {
    let positions = surfaces.into_iter().flat_map(|surface| &surface.positions);
    (positions.map(|position| (*position, *position)))
        .reduce(|(min, max), (position, _)| (min.min(position), max.max(position)))
        .unwrap_or_default()
}
