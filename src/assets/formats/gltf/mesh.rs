//! A glTF mesh as surfaces, with what binds their vertices to joints and morph targets.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use glam::{Vec3, Vec4, Vec4Swizzles};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Mesh};

use super::{Reader, to_display};
use crate::assets::limits;
use crate::assets::model::{Binding, Corner, Influences, Surface, SurfaceBuilder};

/// How one node uses a mesh.
pub struct Usage<'a> {
    /// Of the morph targets, with no clip playing.
    pub weights: &'a [f32],
    /// A clip changes those weights.
    pub is_morphing: bool,
    pub is_skinned: bool,
}

impl Reader<'_, '_> {
    pub(super) fn mesh(&mut self, mesh: &Mesh, usage: &Usage) -> Result<Vec<(Surface, Binding)>> {
        let mut surfaces = Vec::new();
        for primitive in &mesh.primitives {
            let material = primitive.material.map(|material| material.value());
            if !self.paints.contains_key(&material) {
                let paint = self.paint(primitive.material)?;
                self.paints.insert(material, paint);
            }
            let (paint, uv_set) = self.paints[&material].clone();
            let mut corners = self.corners(primitive, uv_set)?;
            let binding = self.bind(primitive, usage, &mut corners)?;
            let indices = match primitive.indices {
                Some(indices) => self.data.indices(indices, self.resolver)?,
                None => (0..corners.len()).collect(),
            };
            let Some(triangles) = triangles(primitive.mode, &indices) else {
                self.resolver.drop_feature("points and lines");
                continue;
            };
            self.count_triangles(triangles.len())?;
            let mut builder = SurfaceBuilder::default();
            for triangle in triangles {
                ensure!(
                    triangle.iter().all(|index| *index < corners.len()),
                    "a triangle uses a vertex that does not exist; export it again"
                );
                builder.add_face(&triangle.map(|index| corners[index]), true);
            }
            let finished = paint.finish(builder, self.resolver).into_iter();
            surfaces.extend(finished.map(|(surface, sources)| (surface, binding.picked(&sources))));
        }
        Ok(surfaces)
    }

    pub(super) fn count_triangles(&mut self, more: usize) -> Result<()> {
        self.triangles = self.triangles.saturating_add(more);
        limits::TRIANGLES.check(self.triangles)
    }

    /// Empty with no accessor. Missing components are 0.
    pub(super) fn vectors(&mut self, accessor: Option<Index<Accessor>>) -> Result<Vec<Vec4>> {
        let Some(accessor) = accessor else {
            return Ok(Vec::new());
        };
        let elements = self.data.elements::<4>(accessor, self.resolver)?;
        Ok(elements.into_iter().map(Vec4::from).collect())
    }

    fn attribute(&mut self, primitive: &Primitive, semantic: Semantic) -> Result<Vec<Vec4>> {
        self.vectors(primitive.attributes.get(&Checked::Valid(semantic)).copied())
    }

    fn corners(&mut self, primitive: &Primitive, uv_set: u32) -> Result<Vec<Corner>> {
        let positions = self.attribute(primitive, Semantic::Positions)?;
        let normals = self.attribute(primitive, Semantic::Normals)?;
        let uvs = self.attribute(primitive, Semantic::TexCoords(uv_set))?;
        let colors = self.attribute(primitive, Semantic::Colors(0))?;
        if colors.iter().any(|color| 0.0 < color.w && color.w < 0.99) {
            self.resolver.drop_feature("the alpha of vertex colours");
        }
        let corner = |(index, position): (usize, Vec4)| Corner {
            position: position.xyz(),
            normal: normals.get(index).map(|normal| normal.xyz()),
            uv: uvs.get(index).map(|uv| uv.xy()),
            color: colors.get(index).map(|color| to_display(color.xyz())),
            source: 0,
        };
        Ok(positions.into_iter().enumerate().map(corner).collect())
    }

    /// Applies the default morph weights, and gives each corner its `source` in the binding.
    fn bind(
        &mut self,
        primitive: &Primitive,
        usage: &Usage,
        corners: &mut [Corner],
    ) -> Result<Binding> {
        let mut binding = Binding::default();
        for (target, &weight) in primitive.targets.iter().flatten().zip(usage.weights) {
            if weight == 0.0 && !usage.is_morphing {
                continue;
            }
            let (shifts, tilts) = (
                self.vectors(target.positions)?,
                self.vectors(target.normals)?,
            );
            self.data.count_elements(corners.len())?;
            let at =
                |all: &[Vec4], index: usize| all.get(index).map_or(Vec3::ZERO, |one| one.xyz());
            let changes = (0..corners.len()).map(|index| (at(&shifts, index), at(&tilts, index)));
            let changes: Vec<_> = changes.collect();
            for (corner, (shift, tilt)) in corners.iter_mut().zip(&changes) {
                corner.position += *shift * weight;
                corner.normal = corner.normal.map(|normal| normal + *tilt * weight);
            }
            binding.targets.extend(usage.is_morphing.then_some(changes));
        }
        if usage.is_skinned {
            binding.influences = self.influences(primitive, corners.len())?;
        }
        // Vertices that move alike share a source, so that equal ones can still be merged.
        let mut first_alike = HashMap::new();
        for (index, corner) in corners.iter_mut().enumerate() {
            corner.source = match binding.influences.get(index) {
                _ if !binding.targets.is_empty() => index as u32,
                Some(influences) => {
                    let key = influences.map(|(joint, weight)| (joint, weight.to_bits()));
                    *first_alike.entry(key).or_insert(index as u32)
                }
                None => 0,
            };
        }
        Ok(binding)
    }

    fn influences(&mut self, primitive: &Primitive, vertices: usize) -> Result<Vec<Influences>> {
        let mut all = vec![Influences::default(); vertices];
        for set in 0..2 {
            let joints = self.attribute(primitive, Semantic::Joints(set))?;
            let weights = self.attribute(primitive, Semantic::Weights(set))?;
            for (influences, (joints, weights)) in all.iter_mut().zip(joints.iter().zip(weights)) {
                for slot in 0..4 {
                    influences[4 * set as usize + slot] =
                        (joints[slot] as u16, weights[slot].max(0.0));
                }
            }
        }
        if (primitive.attributes).contains_key(&Checked::Valid(Semantic::Joints(2))) {
            self.resolver
                .drop_feature("joints after a vertex's first eight");
        }
        for influences in &mut all {
            let total: f32 = influences.iter().map(|(_, weight)| weight).sum();
            for (_, weight) in influences {
                *weight /= total.max(f32::MIN_POSITIVE);
            }
        }
        Ok(all)
    }
}

/// None for points and lines.
fn triangles(mode: Checked<Mode>, indices: &[usize]) -> Option<Vec<[usize; 3]>> {
    let runs = indices.windows(3);
    Some(match mode {
        Checked::Valid(Mode::Triangles) => indices.as_chunks().0.to_vec(),
        Checked::Valid(Mode::TriangleFan) => runs.map(|run| [indices[0], run[1], run[2]]).collect(),
        Checked::Valid(Mode::TriangleStrip) => (runs.enumerate())
            .map(|(index, run)| [run[0], run[1 + index % 2], run[2 - index % 2]])
            .collect(),
        _ => return None,
    })
}
