//! The background or sky where nothing solid is drawn, and the fog in front of what is.

use fearless_simd::prelude::*;
use glam::Vec3;

use crate::render::color::{Factors, RGB, from_floats, to_pixel};
use crate::render::job::Job;
use crate::render::scene::Sky;
use crate::render::simd::{Floats, Points, Words};
use crate::render::target::{Target, centres_of_tile};

/// Bayer's order. Rounding each pixel of a tile at its own threshold keeps a sky free of stripes.
const THRESHOLDS: [u8; 16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

#[inline(always)]
pub fn fill_background<S: Simd>(simd: S, job: &Job, target: &mut Target) {
    let tiles = target.colors.iter_mut().zip(&target.depths);
    for (tile, (colors, depths)) in tiles.enumerate() {
        let is_empty = depths.load(simd).simd_eq(0.0);
        if is_empty.any_true() {
            let background = match &job.scene.sky {
                Some(sky) => {
                    let (x, y) = centres_of_tile(simd, tile, target.rows.start);
                    sky_colors(
                        sky,
                        job.viewport.rays(x, y).normalized().dot(job.viewport.up()),
                    )
                }
                None => Words::splat(simd, job.scene.background & RGB),
            };
            colors.store(is_empty.select(background, colors.load(simd)));
        }
    }
}

/// Takes the sine of each ray's angle above the horizon.
#[inline(always)]
fn sky_colors<S: Simd>(sky: &Sky, height: Floats<S>) -> Words<S> {
    // Haze hugs the horizon.
    let low = (-height + 1.0).min(1.0);
    let color =
        Points::along((sky.horizon - sky.top) * 255.0, low * low * low).offset(sky.top * 255.0);
    let thresholds = Floats::from_fn(
        height.simd,
        #[inline(always)]
        |i| (f32::from(THRESHOLDS[i]) + 0.5) / 16.0,
    );
    from_floats(color.plus(Points::along(Vec3::ONE, thresholds)))
}

#[inline(always)]
pub fn add_fog<S: Simd>(simd: S, job: &Job, target: &mut Target) {
    let Some(fog) = job.scene.fog else {
        return;
    };
    let color = Words::splat(simd, to_pixel(fog.color * 255.0));
    let tiles = target.colors.iter_mut().zip(&target.depths);
    for (tile, (colors, depths)) in tiles.enumerate() {
        let (x, y) = centres_of_tile(simd, tile, target.rows.start);
        let (inverse_depth, old) = (depths.load(simd), colors.load(simd));
        let distance = job.viewport.rays(x, y).length_squared().sqrt() / inverse_depth.max(1e-6);
        // e^-x is the fourth power of e^(-x/4), whose series is within 1% after three terms.
        let quarter = distance * (fog.density / 4.0);
        let root = ((quarter * 0.5 + 1.0) * quarter + 1.0).recip();
        let fogged = Factors::new((root * root) * (root * root)).mix(color, old);
        colors.store(inverse_depth.simd_gt(0.0).select(fogged, old));
    }
}
