//! Light worked out ahead of time for a surface, on a coarse grid of cells called luxels.

use glam::{Vec2, Vec3};

use super::bilinear::PairedImage;
use super::color::to_pixel;

/// The byte that stands for a light of 1. Bytes above it brighten a texture, up to double.
pub const FULL_LIGHT: f32 = 128.0;

/// Luxel (x, y) lies at exactly those coordinates, and light is blended between luxels.
pub struct Lightmap {
    pub(super) luxels: PairedImage,
}

impl Lightmap {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            luxels: PairedImage::black(width, height),
        }
    }

    pub fn set(&mut self, x: usize, y: usize, light: Vec3) {
        self.luxels.set(x, y, to_pixel(light * FULL_LIGHT));
    }

    pub(super) fn size(&self) -> Vec2 {
        let (width, height) = self.luxels.size();
        Vec2::new(width as f32, height as f32)
    }
}
