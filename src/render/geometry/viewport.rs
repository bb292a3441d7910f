//! Camera space, in which x runs right, y down and z away from the eye, and the frustum in it.

use fearless_simd::prelude::*;
use glam::{Affine3A, Mat3, Vec2, Vec3, Vec4};

use crate::render::camera::{Camera, NEAR};
use crate::render::simd::{Floats, Points};

/// Nothing wholly beyond this many metres is drawn.
pub const FAR: f32 = 2000.0;

pub struct Viewport {
    pub from_world: Affine3A,
    pub width: usize,
    pub height: usize,
    /// The pixel straight ahead.
    pub centre: Vec2,
    /// Pixels for a metre that is one metre away.
    pub focal: f32,
    /// The part of the screen that is drawn.
    pub scissor: PixelBox,
    /// A plane behind which nothing is drawn. The view in a mirror needs one.
    pub clip_plane: Vec4,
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
            scissor: PixelBox {
                left: 0,
                right: width as u16,
                top: 0,
                bottom: height as u16,
            },
            clip_plane: Vec4::W,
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

    /// The world's up, in camera space.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.from_world.matrix3.y_axis.into()
    }

    /// The points at a depth of 1 that fall on these places on the screen.
    #[inline(always)]
    pub fn rays<S: Simd>(&self, x: Floats<S>, y: Floats<S>) -> Points<S> {
        let per_pixel = self.focal.recip();
        Points::new(
            (x - self.centre.x) * per_pixel,
            (y - self.centre.y) * per_pixel,
            Floats::splat(x.simd, 1.0),
        )
    }

    /// The pixels that a convex body may cover, from its corners in camera space.
    pub fn pixels_round(&self, corners: &[Vec3]) -> Option<PixelBox> {
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        let mut include = |point: Vec3| {
            let pixel = self.project(point);
            (low, high) = (low.min(pixel), high.max(pixel));
        };
        for &seen in corners.iter().filter(|corner| corner.z >= NEAR) {
            include(seen);
            for &behind in corners.iter().filter(|corner| corner.z < NEAR) {
                include(seen.lerp(behind, (seen.z - NEAR) / (seen.z - behind.z)));
            }
        }
        self.pixels_between(low, high)
    }

    /// The pixels whose centres lie from `low` up to, but not at, `high`; `None` if there are none.
    #[inline]
    pub fn pixels_between(&self, low: Vec2, high: Vec2) -> Option<PixelBox> {
        let PixelBox {
            left,
            right,
            top,
            bottom,
        } = self.scissor;
        let first_from = |edge: f32, min: u16, max: u16| {
            // `ceil` is a call into the C library on x86 without SSE4.
            let edge = (edge - 0.5).max(min.into()).min(max.into());
            let whole = edge as i32;
            whole as u16 + u16::from((whole as f32) < edge)
        };
        let pixels = PixelBox {
            left: first_from(low.x, left, right),
            right: first_from(high.x, left, right),
            top: first_from(low.y, top, bottom),
            bottom: first_from(high.y, top, bottom),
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
    #[inline(always)]
    pub fn meets_rows(self, rows: &std::ops::Range<usize>) -> bool {
        (usize::from(self.top) < rows.end) & (usize::from(self.bottom) > rows.start)
    }
}
