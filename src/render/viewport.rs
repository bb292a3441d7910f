//! Camera space, in which x runs right, y down and z away from the eye, and the frustum in it.

use glam::{Affine3A, Mat3, Vec2, Vec3};

use super::Camera;
use super::camera::NEAR;

/// Nothing wholly beyond this many metres is drawn.
const FAR: f32 = 2000.0;

pub struct Viewport {
    pub from_world: Affine3A,
    pub width: usize,
    pub height: usize,
    /// The pixel straight ahead.
    pub centre: Vec2,
    /// Pixels for a metre that is one metre away.
    pub focal: f32,
    /// The outward normal of the right plane as (x, z), and of the bottom one as (y, z).
    /// The left and top planes mirror them.
    sides: [Vec2; 2],
}

impl Viewport {
    pub fn new(camera: &Camera, width: usize, height: usize) -> Self {
        let axes = Mat3::from_cols(camera.right(), -camera.up(), camera.forward()).transpose();
        let centre = Vec2::new(width as f32, height as f32) / 2.0;
        let focal = camera.focal_pixels(height as f32);
        Self {
            from_world: Affine3A::from_mat3_translation(axes, -(axes * camera.position)),
            width,
            height,
            centre,
            focal,
            sides: [centre.x, centre.y].map(|half| Vec2::new(focal, -half).normalize()),
        }
    }

    /// Whether a sphere in camera space is inside, or touches, all six planes of the frustum.
    #[inline]
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        let [side, bottom] = self.sides;
        (centre.z > NEAR - radius)
            & (centre.z < FAR + radius)
            & (side.dot(Vec2::new(centre.x.abs(), centre.z)) < radius)
            & (bottom.dot(Vec2::new(centre.y.abs(), centre.z)) < radius)
    }

    #[inline]
    pub fn project(&self, point: Vec3) -> Vec2 {
        self.centre + point.truncate() * (self.focal / point.z)
    }

    /// The pixels whose centres lie from `low` up to, but not at, `high`; `None` if there are none.
    #[inline]
    pub fn pixels_between(&self, low: Vec2, high: Vec2) -> Option<PixelBox> {
        let first_from = |edge: f32, limit: usize| {
            // `ceil` is a call into the C library on x86 without SSE4.
            let edge = (edge - 0.5).clamp(0.0, limit as f32);
            let whole = edge as u16;
            whole + u16::from(f32::from(whole) < edge)
        };
        let pixels = PixelBox {
            left: first_from(low.x, self.width),
            right: first_from(high.x, self.width),
            top: first_from(low.y, self.height),
            bottom: first_from(high.y, self.height),
        };
        ((pixels.left < pixels.right) & (pixels.top < pixels.bottom)).then_some(pixels)
    }
}

/// A rectangle of pixels. `right` and `bottom` are just outside it.
#[derive(Clone, Copy)]
pub struct PixelBox {
    pub left: u16,
    pub right: u16,
    pub top: u16,
    pub bottom: u16,
}

impl PixelBox {
    pub const NONE: Self = Self {
        left: u16::MAX,
        right: 0,
        top: u16::MAX,
        bottom: 0,
    };

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
        }
    }
}
