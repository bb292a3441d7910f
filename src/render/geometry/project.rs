//! Takes a mesh's faces to the screen: transform, drop those that face away, clip, project.
//! Frames and shadow maps both start here.

use glam::{Affine3A, Vec2, Vec3};

use super::clip;
use super::scan::Edge;
use super::viewport::{PixelBox, Viewport};
use crate::render::mesh::{Face, Mesh};

#[derive(Clone, Copy)]
struct Point {
    in_camera: Vec3,
    on_screen: Vec2,
    is_safe: bool,
}

/// The positions of one mesh as one camera sees them. Reused from mesh to mesh.
#[derive(Default)]
pub struct Projection {
    points: Vec<Point>,
}

/// A face that covers at least part of the screen.
pub struct Projected {
    /// In camera space, before clipping.
    pub corners: [Vec3; 4],
    pub pixels: PixelBox,
    pub nearest_z: f32,
    pub farthest_z: f32,
}

impl Projection {
    #[inline]
    pub fn load(&mut self, viewport: &Viewport, mesh: &Mesh, to_camera: &Affine3A) {
        self.points.clear();
        self.points.extend(mesh.positions.iter().map(|&position| {
            let in_camera = to_camera.transform_point3(position);
            Point {
                in_camera,
                on_screen: viewport.project(in_camera),
                is_safe: clip::is_safe(viewport, in_camera),
            }
        }));
    }

    /// If the face can be seen, adds its edges to `edges` and describes it.
    #[inline(always)]
    pub fn face(
        &self,
        viewport: &Viewport,
        face: &Face,
        edges: &mut Vec<Edge>,
    ) -> Option<Projected> {
        let point = |corner: usize| &self.points[face.positions[corner] as usize];
        let [a, b, c, d] = [point(0), point(1), point(2), point(3)];
        let normal = (b.in_camera - a.in_camera).cross(c.in_camera - a.in_camera);
        let faces_eye = normal.dot(a.in_camera) < 0.0;
        if !faces_eye {
            return None;
        }
        let corners = [a.in_camera, b.in_camera, c.in_camera, d.in_camera];
        if a.is_safe & b.is_safe & c.is_safe & d.is_safe {
            let on_screen = [a.on_screen, b.on_screen, c.on_screen, d.on_screen];
            return trace(viewport, corners, &corners, &on_screen, edges);
        }
        let clipped = clip::clip(viewport, &corners[..3 + usize::from(face.is_quad())]);
        let kept = clipped.as_slice();
        let on_screen: [Vec2; clip::MAX_CORNERS] =
            std::array::from_fn(|i| kept.get(i).map_or(Vec2::ZERO, |&p| viewport.project(p)));
        trace(viewport, corners, kept, &on_screen[..kept.len()], edges)
    }
}

#[inline(always)]
fn trace(
    viewport: &Viewport,
    corners: [Vec3; 4],
    clipped: &[Vec3],
    on_screen: &[Vec2],
    edges: &mut Vec<Edge>,
) -> Option<Projected> {
    let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
    for (point, pixel) in clipped.iter().zip(on_screen) {
        low = low.min(pixel.extend(point.z));
        high = high.max(pixel.extend(point.z));
    }
    let pixels = viewport.pixels_between(low.truncate(), high.truncate())?;
    let mut from = *on_screen.last()?;
    edges.extend(
        on_screen
            .iter()
            .map(|&to| Edge::between(std::mem::replace(&mut from, to), to)),
    );
    Some(Projected {
        corners,
        pixels,
        nearest_z: low.z,
        farthest_z: high.z,
    })
}
