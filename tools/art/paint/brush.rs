//! What can be done inside a shape. Each step returns the brush, so that a part of a texture reads
//! as one sentence: `canvas.rect(..).rough(1).paint(STONE).raise(3, 2).mottle(8, 0.1)`.

use glam::Vec2;

use super::canvas::{Canvas, Texel};
use super::{Ink, Noise, Texels, ease};

pub struct Spot {
    pub(super) index: usize,
    pub at: Vec2,
    pub uv: Vec2,
    /// Texels inside the shape's edge; negative outside.
    pub depth: f32,
}

impl Spot {
    fn cover(&self) -> f32 {
        (self.depth + 0.5).clamp(0.0, 1.0)
    }
}

impl Texel {
    /// Lays a colour over this one, which may be transparent.
    pub fn overlay(&mut self, ink: impl Ink, opacity: f32) {
        let opacity = opacity.clamp(0.0, 1.0);
        self.alpha += (1.0 - self.alpha) * opacity;
        self.color = self
            .color
            .lerp(ink.rgb(), opacity / self.alpha.max(f32::EPSILON));
    }
}

pub struct Brush<'a> {
    canvas: &'a mut Canvas,
    spots: Vec<Spot>,
}

impl<'a> Brush<'a> {
    pub(super) fn new(canvas: &'a mut Canvas, spots: Vec<Spot>) -> Self {
        Self { canvas, spots }
    }

    /// Visits every texel that the shape touches.
    pub fn each(self, mut change: impl FnMut(&mut Texel, &Spot)) -> Self {
        for spot in self.spots.iter().filter(|spot| spot.cover() > 0.0) {
            change(&mut self.canvas.texels[spot.index], spot);
        }
        self
    }

    /// Fresh noise whose largest features are about this wide and tall.
    fn noise(&mut self, width: impl Texels, height: impl Texels) -> Noise {
        let (width, height) = (width.real(), height.real());
        let layers = (width.min(height).log2() as u32).clamp(1, 5);
        let waves = (self.canvas.size.as_vec2() / Vec2::new(width, height))
            .round()
            .as_ivec2();
        Noise::new(self.canvas.rng.seed(), waves.x, waves.y, layers)
    }

    fn reshape(mut self, depth: impl Fn(&Spot) -> f32) -> Self {
        for spot in &mut self.spots {
            spot.depth = depth(spot);
        }
        self
    }

    /// Shrinks the shape. Growing it, by a negative amount, rounds its corners.
    pub fn inset(self, texels: impl Texels) -> Self {
        self.reshape(|spot| spot.depth - texels.real())
    }

    /// Keeps only a rim inside the edge.
    pub fn rim(self, width: impl Texels) -> Self {
        self.reshape(|spot| spot.depth.min(width.real() - spot.depth))
    }

    /// Keeps only what is also inside another shape, given as depth at each point.
    pub fn clip(self, depth: impl Fn(Vec2) -> f32) -> Self {
        self.reshape(|spot| spot.depth.min(depth(spot.at)))
    }

    /// Chips the edge.
    pub fn rough(mut self, texels: impl Texels) -> Self {
        let noise = self.noise(10, 10);
        self.reshape(|spot| spot.depth - (noise.at(spot.uv) + 0.3).max(0.0).powi(2) * texels.real())
    }

    pub fn paint(self, ink: impl Ink) -> Self {
        self.tint(ink, 1.0)
    }

    pub fn tint(self, ink: impl Ink, opacity: f32) -> Self {
        self.each(|texel, spot| texel.overlay(ink, opacity * spot.cover()))
    }

    /// A tint that fades to nothing over the last texels before the edge.
    pub fn airbrush(self, ink: impl Ink, opacity: f32, fade: impl Texels) -> Self {
        self.each(|texel, spot| texel.overlay(ink, opacity * ease(0.0, fade.real(), spot.depth)))
    }

    pub fn shade(self, factor: f32) -> Self {
        self.each(|texel, spot| texel.color *= 1.0 + (factor - 1.0) * spot.cover())
    }

    /// Makes the whole shape lighter or darker by chance.
    pub fn vary(self, max: f32) -> Self {
        let factor = self.canvas.rng.between(1.0 - max, 1.0 + max);
        self.shade(factor)
    }

    pub fn erase(self) -> Self {
        self.each(|texel, spot| texel.alpha *= 1.0 - spot.cover())
    }

    pub fn gloss(self, gloss: f32) -> Self {
        self.each(|texel, _| texel.gloss = gloss)
    }

    /// Paints a colour that gives its own light.
    pub fn glow(self, ink: impl Ink) -> Self {
        self.paint(ink)
            .each(|texel, spot| texel.glow = texel.glow.max(spot.cover()))
    }

    /// Spills light outside the shape.
    pub fn halo(self, ink: impl Ink, strength: f32, reach: impl Texels) -> Self {
        for spot in self.spots.iter().filter(|spot| spot.depth < 0.5) {
            let nearness = (1.0 + spot.depth / reach.real()).clamp(0.0, 1.0);
            self.canvas.texels[spot.index].overlay(ink, strength * nearness * nearness);
        }
        self
    }

    /// Lifts the shape, or sinks it, with a slope `bevel` texels wide.
    pub fn raise(self, height: impl Texels, bevel: impl Texels) -> Self {
        self.each(|texel, spot| {
            texel.height += height.real() * (spot.depth / bevel.real()).clamp(0.0, 1.0)
        })
    }

    /// Like `raise`, with a round shoulder.
    pub fn dome(self, height: impl Texels, radius: impl Texels) -> Self {
        self.each(|texel, spot| {
            let outward = 1.0 - (spot.depth / radius.real()).clamp(0.0, 1.0);
            texel.height += height.real() * (1.0 - outward * outward);
        })
    }

    /// Flattens the shape to one height, hiding the relief under it.
    pub fn level(self, height: impl Texels) -> Self {
        self.each(|texel, spot| texel.height += (height.real() - texel.height) * spot.cover())
    }

    /// Light and dark streaks.
    pub fn grain(mut self, width: impl Texels, height: impl Texels, amount: f32) -> Self {
        let noise = self.noise(width, height);
        self.each(|texel, spot| texel.color *= 1.0 + noise.at(spot.uv) * amount * spot.cover())
    }

    pub fn mottle(self, size: impl Texels, amount: f32) -> Self {
        self.grain(size, size, amount)
    }

    pub fn bumps(mut self, size: impl Texels, height: f32) -> Self {
        let noise = self.noise(size, size);
        self.each(|texel, spot| texel.height += noise.at(spot.uv) * height * spot.cover())
    }

    /// Flakes that have come away, leaving shallow terraces.
    pub fn spall(mut self, size: impl Texels, depth: f32) -> Self {
        let noise = self.noise(size, size);
        self.each(|texel, spot| {
            texel.height -= ease(0.35, 0.5, noise.at(spot.uv)) * depth * spot.cover()
        })
    }

    /// Patches of another colour, which gather in the hollows.
    pub fn stain(mut self, ink: impl Ink, size: impl Texels, opacity: f32) -> Self {
        let noise = self.noise(size, size);
        self.each(|texel, spot| {
            let amount = ease(0.0, 0.9, noise.at(spot.uv) - texel.height * 0.04);
            texel.color = texel.color.lerp(ink.rgb(), amount * opacity * spot.cover());
        })
    }

    /// Streaks of something that has run down.
    pub fn drips(mut self, ink: impl Ink, opacity: f32) -> Self {
        let (streaks, patches) = (self.noise(5, 64), self.noise(48, 96));
        self.each(|texel, spot| {
            let amount = ease(
                0.1,
                1.2,
                streaks.at(spot.uv) * 0.7 + patches.at(spot.uv) * 0.7,
            );
            texel.color = texel.color.lerp(ink.rgb(), amount * opacity * spot.cover());
        })
    }

    /// Paint that has partly worn off.
    pub fn worn(mut self, ink: impl Ink, opacity: f32) -> Self {
        let noise = self.noise(16, 16);
        self.each(|texel, spot| {
            let left = 1.0 - 0.85 * ease(0.35, 0.65, noise.at(spot.uv));
            texel.overlay(ink, left * opacity * spot.cover());
        })
    }

    /// Slanting bands of one colour.
    pub fn stripes(self, ink: impl Ink, period: impl Texels) -> Self {
        self.each(|texel, spot| {
            let phase = ((spot.at.x + spot.at.y) / period.real()).rem_euclid(1.0);
            texel.overlay(ink, if phase < 0.5 { spot.cover() } else { 0.0 });
        })
    }
}
