//! The surface being painted: a colour, a height and a gloss for each texel.

use glam::{IVec2, Vec2, Vec3, ivec2};

use super::{Ink, SeededRng, point};

#[derive(Clone, Copy)]
pub struct Texel {
    pub color: Vec3,
    pub alpha: f32,
    /// In texels, towards the viewer.
    pub height: f32,
    pub gloss: f32,
    /// The share of the colour that relief lighting leaves alone.
    pub glow: f32,
}

pub struct Canvas {
    pub size: IVec2,
    pub rng: SeededRng,
    pub(super) texels: Vec<Texel>,
    /// Whether what runs off one edge comes back at the other.
    pub(super) tiles: bool,
}

impl Canvas {
    /// An opaque canvas that tiles.
    pub fn new(width: i32, height: i32, ground: impl Ink) -> Self {
        let color = ground.rgb();
        let texel = Texel {
            color,
            alpha: 1.0,
            height: 0.0,
            gloss: 0.0,
            glow: 0.0,
        };
        Self {
            size: ivec2(width, height),
            rng: SeededRng(color.element_sum().to_bits()),
            texels: vec![texel; (width * height) as usize],
            tiles: true,
        }
    }

    /// An opaque canvas that ends at its edges.
    pub fn panel(width: i32, height: i32, ground: impl Ink) -> Self {
        Self {
            tiles: false,
            ..Self::new(width, height, ground)
        }
    }

    /// A transparent canvas that ends at its edges.
    pub fn clear(width: i32, height: i32) -> Self {
        let mut canvas = Self::panel(width, height, 0);
        canvas.all().erase();
        canvas
    }

    pub fn centre(&self) -> Vec2 {
        self.size.as_vec2() / 2.0
    }

    pub fn anywhere(&mut self) -> Vec2 {
        point(self.rng.between(0.0, 1.0), self.rng.between(0.0, 1.0)) * self.size.as_vec2()
    }

    pub(super) fn index(&self, at: IVec2) -> usize {
        let at = if self.tiles {
            at.rem_euclid(self.size)
        } else {
            at.clamp(IVec2::ZERO, self.size - 1)
        };
        (at.y * self.size.x + at.x) as usize
    }
}
