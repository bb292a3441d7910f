//! Set-up: an instance's faces become polygons on the screen, but only when a band finds that the
//! instance is not hidden. Each thread keeps them for the bands that it draws next.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::geometry::{Edge, Gradients, PixelBox, Projection};
use super::job::Job;
use super::simd::Floats;

pub struct Polygon {
    pub pixels: PixelBox,
    /// Its place in its mesh's faces.
    pub face: u32,
    edges: Range<u32>,
    pub gradients: Gradients,
    /// The face's first three corners, in camera space.
    pub corners: [Vec3; 3],
    pub middle_z: f32,
    min_inverse_depth: f32,
}

impl Polygon {
    /// The z of its plane. A place may lie outside the polygon, and even past its horizon.
    #[inline(always)]
    pub fn depth_at<S: Simd>(&self, x: Floats<S>, y: Floats<S>) -> Floats<S> {
        self.gradients
            .inverse_depth
            .at(x, y)
            .max(self.min_inverse_depth)
            .recip()
    }
}

#[derive(Default)]
pub struct Polygons {
    pub list: Vec<Polygon>,
    edges: Vec<Edge>,
    /// For each instance of the scene that has been set up, where its polygons are in the list.
    of_instance: Vec<Option<Range<u32>>>,
    projection: Projection,
}

impl Polygons {
    pub fn clear(&mut self, instance_count: usize) {
        self.list.clear();
        self.edges.clear();
        self.of_instance.clear();
        self.of_instance.resize(instance_count, None);
    }

    /// Where an instance's polygons are in the list.
    #[inline(always)]
    pub fn of(&mut self, job: &Job, instance: u32) -> Range<usize> {
        let range = match &self.of_instance[instance as usize] {
            Some(range) => range.clone(),
            None => self.set_up(job, instance as usize),
        };
        range.start as usize..range.end as usize
    }

    #[inline(always)]
    pub fn edges(&self, polygon: &Polygon) -> &[Edge] {
        &self.edges[polygon.edges.start as usize..polygon.edges.end as usize]
    }

    fn set_up(&mut self, job: &Job, index: usize) -> Range<u32> {
        let (viewport, instance) = (&job.viewport, &job.scene.instances[index]);
        let mesh = &job.library.meshes[instance.mesh];
        (self.projection).load(viewport, mesh, &(viewport.from_world * instance.transform));
        let first = self.list.len() as u32;
        for (face_index, face) in mesh.faces.iter().enumerate() {
            let first_edge = self.edges.len() as u32;
            if let Some(projected) = self.projection.face(viewport, face, &mut self.edges) {
                let [a, b, c, _] = projected.corners;
                self.list.push(Polygon {
                    pixels: projected.pixels,
                    face: face_index as u32,
                    edges: first_edge..self.edges.len() as u32,
                    gradients: Gradients::new(viewport, [a, b, c]),
                    corners: [a, b, c],
                    middle_z: (projected.nearest_z + projected.farthest_z) / 2.0,
                    min_inverse_depth: 0.5 / projected.farthest_z,
                });
            }
        }
        let range = first..self.list.len() as u32;
        self.of_instance[index] = Some(range.clone());
        range
    }
}
