//! Lays the view in the scene's mirror over a face that lies in it.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::batch::{Batch, Tiles};
use super::relief::{FULL_LEAN, leans};
use crate::render::bilinear::{Footprints, PairedImage, REPEAT, UNSHARPENED};
use crate::render::color::{self, Factors};
use crate::render::job::Job;
use crate::render::polygon::Polygon;
use crate::render::scene::Mirror;
use crate::render::simd::{
    Floats, LANES, Shorts, multiply_fraction, pair, round_to_pairs, splat_pair, truncate,
};
use crate::render::target::places_in_tile;

/// Looking straight down, a face reflects this share of what it does at a grazing angle.
const HEAD_ON_SHARE: f32 = 0.35;

/// A face loses less of its own colour than it reflects, or a floor in a dark room would turn black.
const DIMMING: f32 = 0.65;

/// A normal that leans fully moves the reflection by this share of the screen.
const RIPPLE: f32 = 0.03;

pub struct Reflection<'a> {
    image: &'a PairedImage,
    strength: f32,
}

impl<'a> Reflection<'a> {
    #[inline(always)]
    pub fn new(job: &Job<'a>, polygon: &Polygon, strength: f32) -> Option<Self> {
        let (image, mirror) = job
            .reflection
            .zip(job.scene.mirror)
            .filter(|_| strength > 0.0)?;
        let (up, origin) = (
            job.viewport.up(),
            Vec3::from(job.viewport.from_world.translation),
        );
        let [a, b, c] = polygon.corners;
        let is_level = (b - a).cross(c - a).normalize_or_zero().dot(up) > 0.999;
        let is_in_mirror = ((a - origin).dot(up) - mirror.height).abs() <= Mirror::THICKNESS;
        (is_level && is_in_mirror).then_some(Self { image, strength })
    }

    #[inline(always)]
    pub fn apply<S: Simd>(
        &self,
        job: &Job,
        batch: &Batch<S>,
        normals: &Tiles,
        found: &mut [Footprints; LANES],
        pixels: &mut Tiles,
    ) {
        let (simd, viewport) = (batch.x.simd, &job.viewport);
        let (per_x, per_y) = (
            REPEAT / viewport.width as f32,
            REPEAT / viewport.height as f32,
        );
        let centres = (truncate(batch.y * -per_y + REPEAT) << 16
            | truncate(batch.x * per_x) & 0xffff)
            .to_array();
        let (x, y) = places_in_tile(simd);
        let (x, y) = (x.to_float::<Floats<S>>(), y.to_float::<Floats<S>>());
        let offsets: Shorts<S> = round_to_pairs((x - 1.5) * per_x, (y - 1.5) * -per_y).bitcast();
        // Counted from the middle of the image, a saturating sum stops at its edges.
        let (width, height) = self.image.size();
        let limit = splat_pair(
            simd,
            pair(32766 - 32768 / width as i32, 32766 - 32768 / height as i32),
        );
        let ripple = Shorts::splat(simd, (RIPPLE * REPEAT / FULL_LEAN * 32768.0) as i16);
        for tile in 0..batch.count {
            let moved = offsets + multiply_fraction(leans(normals[tile].load(simd)), ripple);
            let uv = (splat_pair(simd, centres[tile]) ^ i16::MIN).saturating_add(moved);
            let plain = Shorts::splat(simd, UNSHARPENED as i16);
            self.image.locate(
                uv.max(-limit).min(limit) ^ i16::MIN,
                plain,
                &mut found[tile],
            );
        }

        // Fresnel: the lower the eye, the more is reflected.
        let grazing = viewport
            .rays(batch.x, batch.y)
            .normalized()
            .dot(viewport.up())
            + 1.0;
        let fresnel = grazing * grazing * grazing * (1.0 - HEAD_ON_SHARE) + HEAD_ON_SHARE;
        let shares = fresnel * self.strength;
        let kept = Factors::new(shares * -DIMMING + 1.0).to_array();
        let shares = Factors::new(shares).to_array();
        for tile in 0..batch.count {
            // SAFETY: the loop above located them in this image.
            let seen = unsafe { self.image.fetch(simd, &found[tile]) }.unweighted();
            let own = Factors::of_lane(simd, &kept, tile).scale(pixels[tile].load(simd));
            let seen = Factors::of_lane(simd, &shares, tile).scale(seen);
            pixels[tile]
                .store(color::add(own, seen) & color::RGB | pixels[tile].load(simd) & color::ALPHA);
        }
    }
}
