//! Shadow maps: what a point light can see, drawn by the same scan converter as a frame.
//!
//! The light looks along each of the six axes and keeps only depth. A point is in shadow if the map
//! holds something nearer in its direction, and asking about several texels softens the edge.

use std::f32::consts::{FRAC_PI_2, PI};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use glam::{Affine3A, Vec3};

use super::camera::Camera;
use super::geometry::{BAND_ROWS, Gradients, Projection, Spans, Viewport};
use super::library::{Library, MeshKey};

/// Each view is this many texels wider than a right angle on every side, so that all the texels
/// round a point are in one view.
const BORDER: usize = 3;

/// A shadow's edge is this many texels wide.
const BLUR_TEXELS: usize = 3;

/// Something must be this much nearer to the light to cast a shadow, so no surface shades itself.
const BIAS_METRES: f32 = 0.08;

/// Yaw and pitch towards +x, -x, +y, -y, +z and -z.
const DIRECTIONS: [(f32, f32); 6] = [
    (-FRAC_PI_2, 0.0),
    (FRAC_PI_2, 0.0),
    (0.0, FRAC_PI_2),
    (0.0, -FRAC_PI_2),
    (PI, 0.0),
    (0.0, 0.0),
];

#[derive(Clone, Copy)]
pub struct Caster {
    pub mesh: MeshKey,
    pub transform: Affine3A,
}

struct View {
    viewport: Viewport,
    /// From 0 at the light to the greatest number at its reach.
    depths: Vec<u16>,
    stale: bool,
}

pub struct ShadowMap {
    position: Vec3,
    reach: f32,
    /// One along each axis, or the sun's only one.
    views: Vec<View>,
}

impl ShadowMap {
    /// `softness` is the width in metres of a shadow's edge at half of the light's reach.
    pub fn new(position: Vec3, reach: f32, softness: f32) -> Self {
        let inner = (BLUR_TEXELS as f32 * reach / softness).clamp(48.0, 160.0) as usize;
        let side = inner + 2 * BORDER;
        let fov_y = 2.0 * (side as f32 / inner as f32).atan();
        let view = |(yaw, pitch)| {
            View::new(
                &Camera {
                    position,
                    yaw,
                    pitch,
                    fov_y,
                },
                side,
            )
        };
        Self {
            position,
            reach,
            views: DIRECTIONS.map(view).into(),
        }
    }

    /// The shadows within a sphere, of a light so far outside it that one narrow view holds it all.
    pub fn distant(position: Vec3, centre: Vec3, radius: f32) -> Self {
        const SIDE: usize = 640;
        let distance = position.distance(centre);
        let camera = Camera::looking_at(position, centre, 2.04 * (radius / distance).asin());
        Self {
            position,
            reach: distance + radius,
            views: vec![View::new(&camera, SIDE)],
        }
    }

    /// Notes that a caster within this sphere has come, gone or moved.
    pub fn disturb(&mut self, centre: Vec3, radius: f32) {
        if centre.distance(self.position) < self.reach + radius {
            for view in &mut self.views {
                let centre = view.viewport.from_world.transform_point3(centre);
                view.stale |= view.viewport.sees(centre, radius);
            }
        }
    }

    /// Draws again the views that are new or were disturbed.
    pub fn refresh(&mut self, library: &Library, casters: &[Caster]) {
        if !self.views.iter().any(|view| view.stale) {
            return;
        }
        let in_reach = |caster: &&Caster| {
            let (centre, radius) = library.meshes[caster.mesh].bounds_after(&caster.transform);
            centre.distance_squared(self.position) < (self.reach + radius).powi(2)
        };
        let near: Vec<&Caster> = casters.iter().filter(in_reach).collect();
        for view in self.views.iter_mut().filter(|view| view.stale) {
            dispatch!(Level::new(), simd => view.draw(simd, library, &near, self.reach));
        }
    }

    /// The share of the light that reaches a point on a surface with this normal.
    pub fn visibility(&self, point: Vec3, normal: Vec3) -> f32 {
        let away = point - self.position;
        let axis = away.abs().max_position();
        let View {
            viewport, depths, ..
        } = &self.views[(2 * axis + usize::from(away[axis] < 0.0)) % self.views.len()];
        let point = viewport.from_world.transform_point3(point);
        let normal = viewport.from_world.transform_vector3(normal);
        let corner = viewport.project(point) - BLUR_TEXELS as f32 / 2.0;
        let last = (viewport.width - 1 - BLUR_TEXELS) as f32;
        // Only a distant light has places that no view holds.
        if corner.min_element() < 0.0 || corner.max_element() >= last + 1.0 {
            return 1.0;
        }
        let (left, top) = (corner.x as usize, corner.y as usize);
        let weight = |tap: usize, fraction: f32| match tap {
            0 => 1.0 - fraction,
            BLUR_TEXELS => fraction,
            _ => 1.0,
        };

        // Each texel is compared with where its own ray meets the surface's plane. Compared with
        // the point itself, a sloping surface would lie half in its own shadow.
        let plane = normal / normal.dot(point);
        let min_inverse_depth = 0.9 / point.z;
        let metres_per_step = self.reach / f32::from(u16::MAX);
        let rays_x: [f32; BLUR_TEXELS + 1] = std::array::from_fn(|column| {
            ((left + column) as f32 + 0.5 - viewport.centre.x) / viewport.focal
        });
        let mut lit = 0.0;
        for row in 0..=BLUR_TEXELS {
            let texels = &depths[(top + row) * viewport.width + left..][..=BLUR_TEXELS];
            let ray_y = ((top + row) as f32 + 0.5 - viewport.centre.y) / viewport.focal;
            for (column, (&depth, ray_x)) in texels.iter().zip(rays_x).enumerate() {
                let inverse_depth = plane
                    .dot(Vec3::new(ray_x, ray_y, 1.0))
                    .max(min_inverse_depth);
                if depth == u16::MAX
                    || (f32::from(depth) * metres_per_step + BIAS_METRES) * inverse_depth >= 1.0
                {
                    lit +=
                        weight(column, corner.x - left as f32) * weight(row, corner.y - top as f32);
                }
            }
        }
        lit / (BLUR_TEXELS * BLUR_TEXELS) as f32
    }
}

impl View {
    fn new(camera: &Camera, side: usize) -> Self {
        Self {
            viewport: Viewport::new(camera, side, side),
            depths: vec![u16::MAX; side * side],
            stale: true,
        }
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, library: &Library, casters: &[&Caster], reach: f32) {
        let viewport = &self.viewport;
        let steps_per_metre = f32::from(u16::MAX) / reach;
        let (mut projection, mut edges) = (Projection::default(), Vec::new());
        self.depths.fill(u16::MAX);
        self.stale = false;
        for caster in casters {
            let (mesh, to_view) = (
                &library.meshes[caster.mesh],
                viewport.from_world * caster.transform,
            );
            let (centre, radius) = mesh.bounds_after(&to_view);
            if !viewport.sees(centre, radius) {
                continue;
            }
            projection.load(viewport, mesh, &to_view);
            for face in &mesh.faces {
                edges.clear();
                let Some(projected) = projection.face(viewport, face, &mut edges) else {
                    continue;
                };
                let [a, b, c, _] = projected.corners;
                let inverse_depth = Gradients::new(viewport, [a, b, c]).inverse_depth;
                let rows = usize::from(projected.pixels.top)..usize::from(projected.pixels.bottom);
                for top in rows.clone().step_by(BAND_ROWS) {
                    let spans = Spans::new(simd, &edges, top as f32, viewport.width);
                    for (row, start, end) in spans.rows().filter(|(row, ..)| top + row < rows.end) {
                        let at_zero = inverse_depth.on_row(spans.y[row]);
                        let depths = &mut self.depths[(top + row) * viewport.width..][start..end];
                        for (depth, x) in depths.iter_mut().zip(start as i32..) {
                            let near = (x as f32 + 0.5) * inverse_depth.per_x + at_zero;
                            *depth = (*depth).min((steps_per_metre / near) as u16);
                        }
                    }
                }
            }
        }
    }
}
