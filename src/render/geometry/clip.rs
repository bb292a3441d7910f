//! Cuts away the part of a face that is behind the eye or far off the screen.
//!
//! Only the near plane is a must. The sides of the screen are dealt with for free when spans are
//! clamped, so faces are cut only at a guard band well outside, where floats would grow too coarse.

use glam::{Vec2, Vec3};

use super::viewport::Viewport;
use crate::render::camera::NEAR;

/// How far from the middle of the screen a corner may lie uncut, in pixels.
const GUARD_PIXELS: f32 = 16384.0;

/// Four corners, and one more for each of six planes.
pub const MAX_CORNERS: usize = 10;

#[derive(Clone, Copy)]
pub struct Corners {
    points: [Vec3; MAX_CORNERS],
    count: usize,
}

impl Corners {
    const NONE: Self = Self {
        points: [Vec3::ZERO; MAX_CORNERS],
        count: 0,
    };

    pub fn as_slice(&self) -> &[Vec3] {
        &self.points[..self.count]
    }

    fn push(&mut self, point: Vec3) {
        // Rounding can make a sliver cross one plane more than twice.
        if let Some(free) = self.points.get_mut(self.count) {
            *free = point;
            self.count += 1;
        }
    }

    /// Keeps the part where `inside` is not negative (Sutherland and Hodgman's method).
    fn cut(&self, inside: impl Fn(Vec3) -> f32) -> Self {
        if self.as_slice().iter().all(|&point| inside(point) >= 0.0) {
            return *self;
        }
        let mut kept = Self::NONE;
        for (i, &from) in self.as_slice().iter().enumerate() {
            let to = self.points[(i + 1) % self.count];
            let keeps_from = inside(from) >= 0.0;
            if keeps_from {
                kept.push(from);
            }
            if keeps_from != (inside(to) >= 0.0) {
                // Always from the inner end, so that two faces on one edge get the same bits.
                let (inner, outer) = if keeps_from { (from, to) } else { (to, from) };
                let share = inside(inner) / (inside(inner) - inside(outer));
                kept.push(inner + (outer - inner) * share);
            }
        }
        kept
    }
}

/// Whether a point in camera space can be projected as it is.
#[inline]
pub fn is_safe(viewport: &Viewport, point: Vec3) -> bool {
    let reach = point.z * GUARD_PIXELS;
    (point.z >= NEAR)
        & (viewport.clip_plane.dot(point.extend(1.0)) >= 0.0)
        & (point.truncate().abs() * viewport.focal)
            .cmple(Vec2::splat(reach))
            .all()
}

pub fn clip(viewport: &Viewport, face: &[Vec3]) -> Corners {
    let mut corners = Corners::NONE;
    if face.iter().all(|point| point.z < NEAR) {
        return corners;
    }
    face.iter().for_each(|&point| corners.push(point));
    corners = corners.cut(|point| point.z - NEAR);
    corners = corners.cut(|point| viewport.clip_plane.dot(point.extend(1.0)));
    for outward in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
        corners = corners.cut(|p| p.z * GUARD_PIXELS - p.truncate().dot(outward) * viewport.focal);
    }
    corners
}
