//! A straight cut across the picture, so that two cameras can share one frame.
//!
//! Instances wholly beyond the seam are culled, and the pixels there start with the nearest depth
//! there is, so the depth test spares them. Two halves then cost little more than one whole.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::camera::NEAR;
use super::frame::Frame;
use super::geometry::PixelBox;
use super::simd::{Floats, Words};
use super::target::{Target, centres_of_tile};

/// It is drawn this many screen heights past the seam, for what reads its neighbours' pixels.
const OVERLAP: f32 = 0.02;

/// In screen heights from the middle of the picture, with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seam {
    pub point: Vec2,
    /// A unit vector, towards the side that is beyond it.
    pub normal: Vec2,
}

impl Seam {
    /// The same line, seen from its other side.
    pub fn reversed(self) -> Self {
        Self {
            normal: -self.normal,
            ..self
        }
    }

    pub(super) fn upside_down(self) -> Self {
        let flip = Vec2::new(1.0, -1.0);
        Self {
            point: self.point * flip,
            normal: self.normal * flip,
        }
    }

    /// How many pixels beyond it a pixel is, on a screen of that size.
    pub fn beyond(&self, pixel: Vec2, screen: Vec2) -> f32 {
        (pixel - screen / 2.0 - self.point * screen.y).dot(self.normal)
    }

    /// Copies into `frame` all of `other` that is beyond the seam. They are of one size.
    pub fn join(&self, frame: &mut Frame, other: &Frame) {
        let (width, screen) = (
            frame.width,
            Vec2::new(frame.width as f32, frame.height as f32),
        );
        let rows = frame
            .pixels
            .chunks_mut(width.max(1))
            .zip(other.pixels.chunks(width.max(1)));
        for (y, (to, from)) in rows.enumerate() {
            let at_left = self.beyond(Vec2::new(0.5, y as f32 + 0.5), screen);
            // A level seam gives an infinity, which the cast takes to one end of the row.
            let crossing = ((-at_left / self.normal.x).ceil() as usize).min(width);
            let beyond = match self.normal.x.is_sign_positive() {
                true => crossing..width,
                false => 0..crossing,
            };
            to[beyond.clone()].copy_from_slice(&from[beyond]);
        }
    }

    /// Whether all of a box is so far beyond it that it need not be drawn.
    #[inline(always)]
    pub(super) fn spares(&self, pixels: PixelBox, screen: Vec2) -> bool {
        let low = Vec2::new(pixels.left.into(), pixels.top.into());
        let high = Vec2::new(pixels.right.into(), pixels.bottom.into());
        let nearest = Vec2::select(self.normal.cmpgt(Vec2::ZERO), low, high);
        self.beyond(nearest, screen) > OVERLAP * screen.y
    }

    #[inline(always)]
    pub(super) fn cover<S: Simd>(&self, simd: S, screen: Vec2, target: &mut Target) {
        let at_origin = self.beyond(Vec2::ZERO, screen) - OVERLAP * screen.y;
        let tiles = target.colors.iter_mut().zip(&mut target.depths);
        for (tile, (colors, depths)) in tiles.enumerate() {
            let (x, y) = centres_of_tile(simd, tile, target.rows.start);
            let is_beyond = (x * self.normal.x + y * self.normal.y + at_origin).simd_gt(0.0);
            depths
                .store(is_beyond.select(Floats::splat(simd, 2.0 / NEAR), Floats::splat(simd, 0.0)));
            // Stale colours would glow across the seam.
            colors.store(Words::splat(simd, 0));
        }
    }
}
