//! Finished pixels, with straight alpha.

use glam::{IVec2, Vec2, Vec4, ivec2};

use super::grid;

#[derive(Clone)]
pub struct Picture {
    pub size: IVec2,
    pub(super) pixels: Vec<Vec4>,
}

impl Picture {
    pub fn from_fn(size: IVec2, pixel: impl Fn(IVec2) -> Vec4) -> Self {
        let pixels = grid(size.x, size.y)
            .map(|(x, y)| pixel(ivec2(x, y)))
            .collect();
        Self { size, pixels }
    }

    /// A square sprite, from a function of the place in it, -1 to 1 each way.
    pub fn sprite(side: i32, pixel: impl Fn(Vec2) -> Vec4) -> Self {
        Self::from_fn(IVec2::splat(side), |at| {
            pixel((at.as_vec2() + 0.5) * 2.0 / side as f32 - 1.0)
        })
    }

    /// Frames stacked from top to bottom. Each is told how far through the cycle it is, 0 to 1.
    pub fn strip(count: i32, frame: impl Fn(f32) -> Self) -> Self {
        let frames: Vec<Self> = (0..count)
            .map(|index| frame(index as f32 / count as f32))
            .collect();
        Self {
            size: frames[0].size * ivec2(1, count),
            pixels: frames.into_iter().flat_map(|frame| frame.pixels).collect(),
        }
    }

    pub fn pixel(&self, at: IVec2) -> Vec4 {
        self.pixels[(at.y * self.size.x + at.x) as usize]
    }

    pub fn paste(&mut self, other: &Self, corner: IVec2) {
        for (x, y) in grid(other.size.x, other.size.y) {
            self.pixels[((corner.y + y) * self.size.x + corner.x + x) as usize] =
                other.pixel(ivec2(x, y));
        }
    }

    /// Every pixel either there or not, which the game draws faster than a blend.
    pub fn masked(mut self) -> Self {
        for pixel in &mut self.pixels {
            pixel.w = pixel.w.round();
        }
        self
    }
}
