//! Light worked out ahead of time for a surface, on a coarse grid of cells called luxels.

use glam::{Vec2, Vec3};

/// The byte that stands for a light of 1. Bytes above it brighten a texture, up to double.
pub const FULL_LIGHT: f32 = 128.0;

/// Luxel (x, y) lies at exactly those coordinates, and light is blended between luxels.
pub struct Lightmap {
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) luxels: Vec<u32>,
}

impl Lightmap {
    pub fn new(width: usize, height: usize) -> Self {
        assert!(width > 0 && height > 0);
        Self {
            width,
            height,
            luxels: vec![0; width * height],
        }
    }

    pub fn set(&mut self, x: usize, y: usize, light: Vec3) {
        let byte = |channel: f32| (channel * FULL_LIGHT + 0.5) as u8;
        self.luxels[y * self.width + x] =
            u32::from_le_bytes([byte(light.z), byte(light.y), byte(light.x), 0]);
    }

    /// The coordinates of the last luxel.
    pub(super) fn extent(&self) -> Vec2 {
        Vec2::new((self.width - 1) as f32, (self.height - 1) as f32)
    }

    /// The light at a place, blended from the four luxels round it.
    pub(super) fn sample(&self, at: Vec2) -> Vec3 {
        let at = at.max(Vec2::ZERO).min(self.extent());
        let (x, y) = (at.x as usize, at.y as usize);
        let luxel = |x: usize, y: usize| {
            let index = y.min(self.height - 1) * self.width + x.min(self.width - 1);
            let [blue, green, red, _] = self.luxels[index].to_le_bytes();
            Vec3::new(red.into(), green.into(), blue.into())
        };
        let row = |y| luxel(x, y).lerp(luxel(x + 1, y), at.x - x as f32);
        row(y).lerp(row(y + 1), at.y - y as f32) / FULL_LIGHT
    }
}
