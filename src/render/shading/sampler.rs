//! Fetches a texture for a batch of tiles. A [`Plan`] says how each tile is to be filtered, one loop
//! finds every address, and another loads the texels. Apart, none of them waits for the one before.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::batch::{Attribute, Batch, Tiles, Varying};
use crate::render::bilinear::{Footprints, REPEAT, UNSHARPENED};
use crate::render::color::Wide;
use crate::render::quality::{Features, Filter};
use crate::render::simd::{
    Floats, Ints, LANES, Shorts, Stored, Words, dot_pairs, multiply_high, pair, round_to_pairs,
    splat_pair, truncate,
};
use crate::render::target::places_in_tile;
use crate::render::texture::Texture;

const MAX_TAPS: usize = 4;

/// The anisotropic filter takes a finer mip until its texels are this much smaller than a pixel.
const MAX_TEXELS_PER_TAP: f32 = 1.7;

/// It takes a second tap when a pixel is this many texels long, and four at twice that.
const TEXELS_FOR_TWO_TAPS: f32 = 1.2;

/// Sharpening narrows the ramp between two magnified texels to this many pixels,
const RAMP_PIXELS: f32 = 3.0;
/// but no narrower than this share of a texel, so that diagonal lines do not become stairs.
const MIN_RAMP_TEXELS: f32 = 0.4;

/// The coordinates of each tile, as pairs of 16-bit numbers.
#[derive(Clone, Copy, Default)]
struct Coordinates {
    /// At the second pixel of the second row, so that rounded steps never go far.
    origin: [u32; LANES],
    per_x: [u32; LANES],
    per_y: [u32; LANES],
}

impl Coordinates {
    #[inline(always)]
    fn new<S: Simd>(u: &Varying<S>, v: &Varying<S>) -> Self {
        let origin_u = truncate(u.value - (u.per_x + u.per_y) * 0.5);
        let origin_v = truncate(v.value - (v.per_x + v.per_y) * 0.5);
        Self {
            origin: (origin_v << 16 | origin_u & 0xffff).to_array(),
            per_x: round_to_pairs(u.per_x, v.per_x).to_array(),
            per_y: round_to_pairs(u.per_y, v.per_y).to_array(),
        }
    }

    #[inline(always)]
    fn of_pixels<S: Simd>(&self, simd: S, tile: usize) -> Shorts<S> {
        let (x, y) = places_in_tile(simd);
        let (x, y) = (
            (x << 16 | x).bitcast::<Shorts<S>>() - 1,
            (y << 16 | y).bitcast::<Shorts<S>>() - 1,
        );
        splat_pair(simd, self.origin[tile])
            + splat_pair(simd, self.per_x[tile]) * x
            + splat_pair(simd, self.per_y[tile]) * y
    }
}

/// The mip in which a length is from 1 to 2 texels, from its square in texels of the largest.
#[inline(always)]
fn mip_levels<S: Simd>(length_squared: Floats<S>) -> Ints<S> {
    // A float's exponent is its logarithm, and halving that undoes the square.
    let exponent = (length_squared.to_bits() >> 23 & 0xff).cast_signed() - 127;
    (exponent >> 1).max(0)
}

/// How each tile of a batch is to be sampled.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Plan {
    coordinates: Coordinates,
    levels: [i32; LANES],
    sharpness: [u32; LANES],
    /// There are 2 to the power of this many taps.
    doublings: [i32; LANES],
    /// From one tap's coordinates to the next one's.
    step: [u32; LANES],
    /// Bilinear if no tile has more than one tap.
    filter: Filter,
}

impl Plan {
    /// `uv` is in the units of [`REPEAT`].
    #[inline(always)]
    pub fn make<S: Simd>(
        &mut self,
        batch: &Batch<S>,
        texture: &Texture,
        uv: &Attribute<Vec2>,
        features: &Features,
    ) {
        let (mut u, mut v) = (
            batch.interpolate(uv.component(0)),
            batch.interpolate(uv.component(1)),
        );
        // The sides of a pixel's footprint, in texels.
        let (simd, largest) = (batch.x.simd, texture.mip(0));
        let width = largest.width as i32 as f32 / REPEAT;
        let height = largest.height as i32 as f32 / REPEAT;
        let (ux, uy) = (u.per_x * width, u.per_y * width);
        let (vx, vy) = (v.per_x * height, v.per_y * height);
        let (across, down) = (ux * ux + vx * vx, uy * uy + vy * vy);
        let longer = across.max(down);
        let mut levels = mip_levels(longer * 2.0);
        self.filter = features.filter;

        if features.filter == Filter::Anisotropic {
            let area = ux * vy - uy * vx;
            let shorter = area * area / (longer + 1e-12);
            let per_tap = shorter.max(longer * (MAX_TAPS as f32).powi(-2));
            levels = mip_levels(per_tap * (2.0 / MAX_TEXELS_PER_TAP).powi(2));
            let doublings = mip_levels(longer * (2.0 / TEXELS_FOR_TWO_TAPS).powi(2)) - levels;
            let doublings = doublings.max(0).min(MAX_TAPS.ilog2() as i32);
            // The taps divide the footprint's longer side evenly, each in the middle of its part.
            let part = Floats::from_bits(((-doublings + 127) << 23).cast_unsigned());
            let is_across = across.simd_gt(down);
            let long_u = is_across.select(u.per_x, u.per_y);
            let long_v = is_across.select(v.per_x, v.per_y);
            u.value += long_u * (part - 1.0) * 0.5;
            v.value += long_v * (part - 1.0) * 0.5;
            self.step = round_to_pairs(long_u * part, long_v * part).to_array();
            self.doublings = doublings.to_array();
            if doublings.simd_eq(0).all_true() {
                self.filter = Filter::Bilinear;
            }
        }
        let mut sharpness = Words::splat(simd, pair(UNSHARPENED, UNSHARPENED));
        if features.sharpening {
            let ramp_u = (ux.abs().max(uy.abs()) * RAMP_PIXELS).max(MIN_RAMP_TEXELS);
            let ramp_v = (vx.abs().max(vy.abs()) * RAMP_PIXELS).max(MIN_RAMP_TEXELS);
            let plain = Floats::splat(simd, UNSHARPENED as f32);
            sharpness = round_to_pairs(plain / ramp_u.min(1.0), plain / ramp_v.min(1.0));
        }
        self.sharpness = sharpness.to_array();
        self.levels = levels.min(texture.mips().len() as i32 - 1).to_array();
        self.coordinates = Coordinates::new(&u, &v);
    }
}

pub struct Sampler {
    footprints: [Footprints; LANES * MAX_TAPS],
    addresses: Tiles,
}

impl Default for Sampler {
    fn default() -> Self {
        Self {
            footprints: [Footprints::default(); LANES * MAX_TAPS],
            addresses: Tiles::default(),
        }
    }
}

impl Sampler {
    /// Takes the plan that was made for this texture.
    #[inline(never)]
    pub fn sample<S: Simd>(
        &mut self,
        simd: S,
        texture: &Texture,
        plan: &Plan,
        texels: &mut [Stored<u32>],
    ) {
        simd.vectorize(
            #[inline(always)]
            || match plan.filter {
                Filter::Nearest => self.nearest(simd, texture, plan, texels),
                Filter::Bilinear => self.filtered::<S, false>(simd, texture, plan, texels),
                Filter::Anisotropic => self.filtered::<S, true>(simd, texture, plan, texels),
            },
        );
    }

    #[inline(always)]
    fn nearest<S: Simd>(
        &mut self,
        simd: S,
        texture: &Texture,
        plan: &Plan,
        texels: &mut [Stored<u32>],
    ) {
        let mut sources = [std::ptr::null(); LANES];
        let mips = texture.mips();
        for tile in 0..texels.len().min(LANES) {
            let mip = &mips[plan.levels[tile] as usize];
            let uv = plan.coordinates.of_pixels(simd, tile);
            let addresses = dot_pairs(
                multiply_high(uv, splat_pair(simd, mip.size)),
                splat_pair(simd, mip.steps),
            );
            sources[tile] = mip.texels.as_ptr();
            self.addresses[tile].store(addresses.cast_unsigned());
        }
        for (tile, texels) in texels.iter_mut().enumerate() {
            for (index, two) in texels.0.as_chunks_mut::<2>().0.iter_mut().enumerate() {
                let [first, second] = self.addresses[tile].two_lanes(2 * index);
                // SAFETY: the high half of a 16-bit number times a size is less than that size,
                // and an even lane is aligned for a `u64`.
                unsafe {
                    let both = u64::from(*sources[tile].add(first))
                        | u64::from(*sources[tile].add(second)) << 32;
                    two.as_mut_ptr().cast::<u64>().write_volatile(both.to_le());
                }
            }
        }
    }

    #[inline(always)]
    fn filtered<S: Simd, const MANY_TAPS: bool>(
        &mut self,
        simd: S,
        texture: &Texture,
        plan: &Plan,
        texels: &mut [Stored<u32>],
    ) {
        let mips = texture.mips();
        let doublings = |tile: usize| {
            if MANY_TAPS {
                plan.doublings[tile] as u32
            } else {
                0
            }
        };
        let source = |tile: usize| mips[plan.levels[tile] as usize].paired();
        let mut sources = [source(0); LANES];
        // Nearly always, one mip serves the whole batch.
        if !Ints::load_array_ref(simd, &plan.levels)
            .simd_eq(plan.levels[0])
            .all_true()
        {
            for tile in 1..texels.len() {
                sources[tile] = source(tile);
            }
        }
        for tile in 0..texels.len().min(LANES) {
            let mut uv = plan.coordinates.of_pixels(simd, tile);
            let sharpness = splat_pair(simd, plan.sharpness[tile]);
            for tap in 0..1 << doublings(tile) {
                sources[tile].locate(uv, sharpness, &mut self.footprints[tap * LANES + tile]);
                uv += splat_pair(simd, plan.step[tile]);
            }
        }
        for (tile, texels) in texels.iter_mut().enumerate() {
            let mut sum = Wide::splat(simd, 0);
            for tap in 0..1 << doublings(tile) {
                // SAFETY: the loop above located this footprint in this mip.
                let Wide(low, high) =
                    unsafe { sources[tile].fetch(simd, &self.footprints[tap * LANES + tile]) };
                sum = sum.plus(Wide(low >> doublings(tile), high >> doublings(tile)));
            }
            texels.store(sum.unweighted());
        }
    }
}
