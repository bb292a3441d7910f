//! Normal maps and highlights, under moving lights.
//!
//! A normal is kept as its lean along the texture's two axes. A leaning pixel gains light in
//! proportion to its lean towards the light, so all lights together cost one dot product. It shows
//! a highlight where its lean is near to that of the vector halfway between the light and the eye.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use super::batch::{Attribute, Batch, Tiles};
use super::light::{MovingLights, falloff};
use crate::render::color::{self, Factors, Wide, channel, from_floats};
use crate::render::job::SetBits;
use crate::render::lightmap::FULL_LIGHT;
use crate::render::scene::PointLight;
use crate::render::simd::{
    Floats, Points, Shorts, Words, dot_pairs, round_to_pairs, shuffle, splat_pair, truncate,
};

/// The texel of a normal map that does not lean.
pub const FLAT: u32 = 0x80_80ff;

/// What [`leans`] gives for a normal that lies in the surface.
pub const FULL_LEAN: f32 = 2048.0;

/// A highlight ends where the lean is this far from the best, at no gloss and at full gloss.
const HIGHLIGHT_RADII: [f32; 2] = [0.6, 0.22];

/// A full gloss makes a highlight this many times as bright as its light.
const HIGHLIGHT_GAIN: f32 = 2.0;

/// Each pixel's lean to the right and up, from the texels of a normal map.
#[inline(always)]
pub fn leans<S: Simd>(normals: Words<S>) -> Shorts<S> {
    let red_green = shuffle(
        normals,
        &[2, 2, 1, 1, 6, 6, 5, 5, 10, 10, 9, 9, 14, 14, 13, 13],
    );
    ((red_green & 0xff) - 128) << 4
}

#[inline(always)]
fn centres<S: Simd>(batch: &Batch<S>, lights: &MovingLights) -> Points<S> {
    Points::new(
        batch.interpolate(lights.position.component(0)).value,
        batch.interpolate(lights.position.component(1)).value,
        batch.interpolate(lights.position.component(2)).value,
    )
}

/// A bit for each light that reaches any tile of a batch.
#[inline(always)]
pub fn lights_reaching<S: Simd>(batch: &Batch<S>, lights: &MovingLights) -> u32 {
    let (centres, mut reached) = (centres(batch, lights), 0);
    for index in SetBits(lights.near) {
        let light = &lights.all[index];
        let is_within = centres
            .offset(-light.position)
            .length_squared()
            .simd_lt(light.radius * light.radius);
        reached |= u32::from(is_within.any_true()) << index;
    }
    reached
}

pub struct Relief {
    /// The texture's right and up, in camera space.
    axes: [Vec3; 2],
    gloss: f32,
}

impl Relief {
    pub fn new(lights: &MovingLights, uv: &Attribute<Vec2>, gloss: f32) -> Self {
        let ([_, first, second], [_, first_uv, second_uv]) = (lights.position.0, uv.0);
        let sign = first_uv.perp_dot(second_uv).signum();
        let right = (first * second_uv.y - second * first_uv.y) * sign;
        let down = (second * first_uv.x - first * second_uv.x) * sign;
        // A face with one texture coordinate all over still needs axes for its highlight.
        let right = right.normalize_or(lights.normal.any_orthonormal_vector());
        let up = lights.normal.cross(right);
        Self {
            axes: [right, if up.dot(down) > 0.0 { -up } else { up }],
            gloss,
        }
    }

    /// Brightens the texels that lean towards the lights in `reached` and darkens the others, and
    /// writes the highlights, which are to be added after the light is applied.
    #[inline(always)]
    pub fn shade<S: Simd>(
        &self,
        batch: &Batch<S>,
        (lights, reached, all_light): (&MovingLights, u32, Words<S>),
        normals: &Tiles,
        (texels, highlights): (&mut Tiles, &mut Tiles),
    ) {
        let simd = batch.x.simd;
        let centres = centres(batch, lights);
        let (from_eye, [right, up]) = (centres.normalized(), self.axes);
        let radius = HIGHLIGHT_RADII[0] + (HIGHLIGHT_RADII[1] - HIGHLIGHT_RADII[0]) * self.gloss;
        let zero = Floats::splat(simd, 0.0);
        let (mut pull_right, mut pull_up) = (zero, zero);
        for highlight in &mut highlights[..batch.count] {
            highlight.store(Words::splat(simd, 0));
        }
        for index in SetBits(reached) {
            let light = &lights.all[index];
            let from_light = centres.offset(-light.position);
            let (share, from_light) = (
                falloff(light, from_light.length_squared()),
                from_light.normalized(),
            );
            let pull =
                share * ((light.color * lights.tint).element_sum() * (1.0 - PointLight::WRAP));
            pull_right -= from_light.dot(right) * pull;
            pull_up -= from_light.dot(up) * pull;
            if self.gloss == 0.0 {
                continue;
            }
            let halfway = from_light.plus(from_eye).normalized();
            let best = round_to_pairs(
                halfway.dot(right * -FULL_LEAN),
                halfway.dot(up * -FULL_LEAN),
            )
            .to_array();
            let color = light.color * (255.0 * HIGHLIGHT_GAIN * self.gloss);
            let color = color * (255.0 / color.max_element()).min(1.0);
            let colors = from_floats(Points::along(color, share.sqrt())).to_array();
            for tile in 0..batch.count {
                let miss = leans(normals[tile].load(simd)) - splat_pair(simd, best[tile]);
                let miss: Floats<S> = dot_pairs(miss, miss).to_float();
                let near = (miss * -(radius * FULL_LEAN).powi(-2) + 1.0).max(0.0);
                let highlight = Factors::new(near * near).scale(Words::splat(simd, colors[tile]));
                highlights[tile].store(color::add(highlights[tile].load(simd), highlight));
            }
        }

        // The gain is a share of all the light, so that steady light flattens the relief.
        const UNIT: f32 = 2048.0;
        let total = channel(all_light, 0) + channel(all_light, 8) + channel(all_light, 16);
        let scale = (zero + UNIT * FULL_LIGHT) / (total + 1.0);
        let pulls = round_to_pairs(
            (pull_right * scale).max(-4.0 * UNIT).min(4.0 * UNIT),
            (pull_up * scale).max(-4.0 * UNIT).min(4.0 * UNIT),
        );
        let pulls = pulls.to_array();
        for tile in 0..batch.count {
            let gain = dot_pairs(
                leans(normals[tile].load(simd)),
                splat_pair(simd, pulls[tile]),
            );
            let factor = (gain.to_float::<Floats<S>>() * FULL_LEAN.recip() + UNIT).max(0.25 * UNIT);
            let old = texels[tile].load(simd);
            let new = Wide::of(old)
                .shifted_left(4)
                .times(Wide::spread_low(truncate(factor)));
            texels[tile].store(new.packed() & color::RGB | old & color::ALPHA);
            // Dark texels are mostly joints and dirt, which should not shine.
            let clean = Factors::new(
                channel(old, 8).max(channel(old, 16)).max(channel(old, 0)) * (1.0 / 150.0),
            );
            highlights[tile].store(clean.scale(highlights[tile].load(simd)));
        }
    }
}
