//! Arithmetic on sixteen `0xAARRGGBB` pixels at once.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::simd::{
    Floats, Ints, LANES, Points, Shorts, Words, dot_bytes, multiply_fraction, pack_bytes, shuffle,
    splat_pair, truncate, zip_high_bytes, zip_low_bytes,
};

pub const RGB: u32 = 0x00ff_ffff;
pub const ALPHA: u32 = 0xff00_0000;

/// The 16-bit factor that leaves a byte as it is.
pub const ONE: f32 = 32767.0;

/// Weights for blending bytes sum to this.
pub const WEIGHT: i32 = 64;

/// Pixels with 16 bits for each channel: the first two of every four, and the last two.
#[derive(Clone, Copy)]
pub struct Wide<S: Simd>(pub Shorts<S>, pub Shorts<S>);

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub fn of(pixels: Words<S>) -> Self {
        Self::zip(pixels, Words::splat(pixels.simd, 0))
    }

    /// Puts each channel of two pixels side by side, ready for [`Self::weighted`].
    #[inline(always)]
    pub fn zip(a: Words<S>, b: Words<S>) -> Self {
        Self(zip_low_bytes(a, b), zip_high_bytes(a, b))
    }

    /// Gives all four channels of each pixel the low half of its lane.
    #[inline(always)]
    pub fn spread_low(lanes: Words<S>) -> Self {
        Self(
            shuffle(lanes, &[0, 1, 0, 1, 0, 1, 0, 1, 4, 5, 4, 5, 4, 5, 4, 5]),
            shuffle(
                lanes,
                &[8, 9, 8, 9, 8, 9, 8, 9, 12, 13, 12, 13, 12, 13, 12, 13],
            ),
        )
    }

    /// Gives all four channels of each pixel the high half of its lane.
    #[inline(always)]
    pub fn spread_high(lanes: Words<S>) -> Self {
        Self(
            shuffle(lanes, &[2, 3, 2, 3, 2, 3, 2, 3, 6, 7, 6, 7, 6, 7, 6, 7]),
            shuffle(
                lanes,
                &[
                    10, 11, 10, 11, 10, 11, 10, 11, 14, 15, 14, 15, 14, 15, 14, 15,
                ],
            ),
        )
    }

    #[inline(always)]
    pub fn splat(simd: S, value: i16) -> Self {
        Self(Shorts::splat(simd, value), Shorts::splat(simd, value))
    }

    /// Blends zipped pixels by pairs of byte weights.
    #[inline(always)]
    pub fn weighted(self, weights: Self) -> Self {
        Self(dot_bytes(self.0, weights.0), dot_bytes(self.1, weights.1))
    }

    /// Multiplies by fractions, in which 32768 stands for 1.
    #[inline(always)]
    pub fn times(self, factors: Self) -> Self {
        Self(
            multiply_fraction(self.0, factors.0),
            multiply_fraction(self.1, factors.1),
        )
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }

    #[inline(always)]
    pub fn shifted_left(self, bits: u32) -> Self {
        Self(self.0 << bits, self.1 << bits)
    }

    #[inline(always)]
    pub fn packed(self) -> Words<S> {
        pack_bytes(self.0, self.1)
    }

    /// Packs channels that are [`WEIGHT`] times too large.
    #[inline(always)]
    pub fn unweighted(self) -> Words<S> {
        self.times(Self::splat(self.0.simd, (32768 / WEIGHT) as i16))
            .packed()
    }
}

/// The pair of byte weights that takes `share` parts in [`WEIGHT`] of the second of two pixels.
#[inline(always)]
pub fn weight_pairs<S: Simd>(share: Words<S>) -> Words<S> {
    (share << 8) - share + WEIGHT as u32
}

/// One factor for each pixel, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Factors<S: Simd>(Shorts<S>);

impl<S: Simd> Factors<S> {
    /// Clamps the values.
    #[inline(always)]
    pub fn new(values: Floats<S>) -> Self {
        let fractions = truncate((values * ONE).max(0.0).min(ONE));
        Self(shuffle(
            fractions,
            &[0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9, 12, 13, 12, 13],
        ))
    }

    #[inline(always)]
    pub fn splat(simd: S, value: f32) -> Self {
        Self(Shorts::splat(simd, (value.clamp(0.0, 1.0) * ONE) as i16))
    }

    #[inline(always)]
    pub fn to_array(self) -> [u32; LANES] {
        self.0.bitcast::<Words<S>>().to_array()
    }

    /// Gives every pixel one lane's factor, from [`Self::to_array`].
    #[inline(always)]
    pub fn of_lane(simd: S, factors: &[u32; LANES], lane: usize) -> Self {
        Self(splat_pair(simd, factors[lane]))
    }

    #[inline(always)]
    pub fn from_alpha(pixels: Words<S>) -> Self {
        let doubled = shuffle(
            pixels,
            &[3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15],
        );
        Self((doubled.cast_unsigned() >> 1).cast_signed())
    }

    /// One minus each factor.
    #[inline(always)]
    pub fn rest(self) -> Self {
        Self(self.0 ^ i16::MAX)
    }

    #[inline(always)]
    pub fn scale(self, pixels: Words<S>) -> Words<S> {
        let pairs: Shorts<S> = pixels.bitcast();
        let blue_red = multiply_fraction(pairs & 0xff, self.0);
        let green_alpha = multiply_fraction(pairs.cast_unsigned() >> 8, self.0);
        (green_alpha << 8 | blue_red).bitcast()
    }

    /// Goes from `from` at a factor of 0 to `to` at 1.
    #[inline(always)]
    pub fn mix(self, from: Words<S>, to: Words<S>) -> Words<S> {
        add(self.rest().scale(from), self.scale(to))
    }
}

/// Adds each channel, up to white.
#[inline(always)]
pub fn add<S: Simd>(a: Words<S>, b: Words<S>) -> Words<S> {
    a.to_bytes().saturating_add(b.to_bytes()).bitcast()
}

/// Subtracts from each channel, down to black.
#[inline(always)]
pub fn subtract<S: Simd>(a: Words<S>, b: Words<S>) -> Words<S> {
    a.bitcast::<u8x64<S>>()
        .saturating_sub(b.to_bytes())
        .bitcast()
}

/// Rounds red, green and blue down to bytes, clamping them. Alpha is 0.
#[inline(always)]
pub fn from_floats<S: Simd>(color: Points<S>) -> Words<S> {
    #[inline(always)]
    fn byte<S: Simd>(values: Floats<S>) -> Words<S> {
        values.to_int::<Ints<S>>().max(0).min(255).bitcast()
    }
    byte(color.x) << 16 | byte(color.y) << 8 | byte(color.z)
}

/// One channel of each pixel, by the position of its lowest bit.
#[inline(always)]
pub fn channel<S: Simd>(pixels: Words<S>, shift: u32) -> Floats<S> {
    (pixels >> shift & 0xff).cast_signed().to_float()
}

/// Rounds one colour, whose channels run from 0 to 255, to a pixel. Alpha is 0.
#[inline(always)]
pub fn to_pixel(color: glam::Vec3) -> u32 {
    let byte = |channel: f32| (channel + 0.5) as u8;
    u32::from_le_bytes([byte(color.z), byte(color.y), byte(color.x), 0])
}
