//! The last step of filling a polygon: its pixels replace the target's, or are blended with them.

use fearless_simd::prelude::*;

use super::batch::Tiles;
use super::surface::Surface;
use crate::render::color::{self, ALPHA, Factors, RGB, Wide, channel};
use crate::render::job::Job;
use crate::render::polygon::Polygon;
use crate::render::scene::Blend;
use crate::render::simd::{Floats, Stored, Words, truncate};
use crate::render::target::{Coverage, Target, UNSHADOWED, centres_of_tile};

#[inline(always)]
pub fn write_opaque<S: Simd>(
    tile: Coverage,
    pixels: Words<S>,
    glow: u32,
    colors: &mut [Stored<u32>],
) {
    let (simd, old, mut new) = (pixels.simd, &mut colors[tile.tile()], pixels & RGB | glow);
    if !tile.is_whole() {
        new = tile.mask(simd).select(new, old.load(simd));
    }
    old.store(new);
}

/// Puts finished pixels, whose colour is premultiplied by their alpha, into the target.
#[inline(always)]
pub fn write<S: Simd>(
    simd: S,
    job: &Job,
    surface: &Surface,
    polygon: &Polygon,
    tiles: &[Coverage],
    pixels: &Tiles,
    target: &mut Target,
) {
    let Surface { instance, glow, .. } = *surface;
    let colors = target.colors.as_mut_slice();
    match instance.blend {
        Blend::Opaque => {
            for (&covered, pixels) in tiles.iter().zip(pixels) {
                write_opaque(covered, pixels.load(simd), glow, colors);
            }
        }
        Blend::Masked => {
            for (covered, pixels) in tiles.iter().zip(pixels) {
                let (pixels, alpha) = (pixels.load(simd), channel(pixels.load(simd), 24));
                let shows = covered.mask(simd) & alpha.simd_gt(127.5);
                // Filtering has mixed the holes' black into the rim, which dividing by alpha undoes.
                let factors = truncate(Floats::splat(simd, 255.0 * 8192.0) / alpha.max(127.5));
                let pixels = Wide::of(pixels)
                    .shifted_left(2)
                    .times(Wide::spread_low(factors))
                    .packed();
                let (color, depth) = (
                    &mut colors[covered.tile()],
                    &mut target.depths[covered.tile()],
                );
                let (x, y) = centres_of_tile(simd, covered.tile(), target.rows.start);
                color.store(shows.select(pixels & RGB | glow, color.load(simd)));
                let own = polygon.gradients.inverse_depth.at(x, y);
                depth.keep_nearer(shows.select(own, Floats::splat(simd, 0.0)));
            }
        }
        blend => {
            // A decal is fogged later, with the surface that it lies on.
            let [a, b, c] = polygon.corners;
            let clearness = if blend == Blend::Decal {
                1.0
            } else {
                job.clearness((a + b + c) / 3.0)
            };
            let opacity = Factors::splat(simd, instance.opacity * clearness);
            let glows = blend == Blend::Add || glow > UNSHADOWED;
            let (kept, hiding) = (
                if glows { !0 } else { RGB },
                if blend == Blend::Add { 0 } else { ALPHA },
            );
            for (covered, pixels) in tiles.iter().zip(pixels) {
                let (old, new) = (
                    &mut colors[covered.tile()],
                    opacity.scale(pixels.load(simd)),
                );
                let behind = Factors::from_alpha(new & hiding)
                    .rest()
                    .scale(old.load(simd));
                old.store(
                    covered
                        .mask(simd)
                        .select(color::add(new & kept, behind), old.load(simd)),
                );
            }
        }
    }
}
