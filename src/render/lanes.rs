//! Arithmetic on a vector of pixels, written once for every CPU.
//!
//! A vector has as many lanes as the CPU likes: 4, 8 or 16. To multiply colours, each pixel's four
//! bytes are spread over two vectors of 16-bit numbers, so that no product can overflow.

use fearless_simd::prelude::*;

/// The most lanes on any CPU. Rows have this much padding, so a vector may hang over their end.
pub const MAX_LANES: usize = 16;

#[inline(always)]
pub fn lane_count<S: Simd>() -> usize {
    S::u32s::LEN
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> S::u32s {
    const NUMBERS: [u32; MAX_LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    load(simd, &NUMBERS, 0)
}

/// The x of the centres of the pixels from `first` on.
#[inline(always)]
pub fn pixel_centres<S: Simd>(simd: S, first: usize) -> S::f32s {
    lane_numbers(simd)
        .bitcast::<S::i32s>()
        .to_float::<S::f32s>()
        + (first as i32 as f32 + 0.5)
}

#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S>>(simd: S, row: &[V::Element], at: usize) -> V {
    V::from_slice(simd, &row[at..at + V::LEN])
}

#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S>>(vector: V, row: &mut [V::Element], at: usize) {
    vector.store_slice(&mut row[at..at + V::LEN]);
}

/// Drops the fraction. Through signed numbers, which every CPU converts in one step.
#[inline(always)]
pub fn whole<S: Simd>(values: S::f32s) -> S::u32s {
    values.to_int::<S::i32s>().bitcast()
}

/// The shuffle pattern that picks, for each lane, the 32-bit word with that lane's number.
#[inline(always)]
pub fn word_picker<S: Simd>(words: S::u32s) -> S::u8s {
    (words * 0x0404_0404 + 0x0302_0100).bitcast()
}

/// The word at each lane's index. An index past the end gives the last word.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn gather<S: Simd>(simd: S, words: &[u32], indices: S::u32s) -> S::u32s {
    assert!((1..=i32::MAX as usize).contains(&words.len()));
    let indices = indices.min(words.len() as u32 - 1);
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_mm256_i32gather_epi32, _mm512_i32gather_epi32};
        use std::mem::transmute_copy;
        let (level, base) = (simd.level(), words.as_ptr().cast());
        // SAFETY: the token proves that the CPU has the instruction, every index is within
        // `words`, and both sides of each transmute are plain vectors of the same size.
        unsafe {
            if S::u32s::LEN == 16 && level.as_avx512().is_some() {
                return transmute_copy(&_mm512_i32gather_epi32::<4>(
                    transmute_copy(&indices),
                    base,
                ));
            }
            if S::u32s::LEN == 8 && level.as_avx2().is_some() {
                return transmute_copy(&_mm256_i32gather_epi32::<4>(
                    base,
                    transmute_copy(&indices),
                ));
            }
        }
    }
    let mut found = indices;
    for word in found.as_mut_slice() {
        *word = words[*word as usize];
    }
    found
}

/// Pixels with each channel widened to 16 bits.
#[derive(Clone, Copy)]
pub struct Channels<S: Simd> {
    pub blue_red: S::u16s,
    pub green_alpha: S::u16s,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    pub fn of(pixels: S::u32s) -> Self {
        let pairs: S::u16s = pixels.bitcast();
        Self {
            blue_red: pairs & 0xff,
            green_alpha: pairs >> 8,
        }
    }

    #[inline(always)]
    pub fn splat(simd: S, [red, green, blue, alpha]: [u16; 4]) -> Self {
        let pair = |low: u16, high: u16| u32::from(high) << 16 | u32::from(low);
        Self {
            blue_red: S::u32s::splat(simd, pair(blue, red)).bitcast(),
            green_alpha: S::u32s::splat(simd, pair(green, alpha)).bitcast(),
        }
    }

    /// From floats, which are held within 0 to 255. Alpha is left at 0.
    #[inline(always)]
    pub fn from_floats([red, green, blue]: [S::f32s; 3]) -> Self {
        Self {
            blue_red: (to_byte::<S>(red) << 16 | to_byte::<S>(blue)).bitcast(),
            green_alpha: to_byte::<S>(green).bitcast(),
        }
    }

    /// Each channel times its factor, where 256 stands for 1.
    #[inline(always)]
    pub fn scaled(self, factors: Self) -> S::u32s {
        Self::high_bytes(
            self.blue_red * factors.blue_red + 128,
            self.green_alpha * factors.green_alpha + 128,
        )
    }

    /// Each channel times its light, where 128 stands for 1, up to white.
    #[inline(always)]
    pub fn lit(self, light: Self) -> S::u32s {
        let blue_red = self.blue_red * light.blue_red + 64;
        let green_alpha = self.green_alpha * light.green_alpha + 64;
        Self::high_bytes(
            blue_red.saturating_add(blue_red),
            green_alpha.saturating_add(green_alpha),
        )
    }

    /// From `self` at a share of 0 to `other` at 256.
    #[inline(always)]
    pub fn mixed(self, other: Self, share: S::u16s) -> Self {
        // The difference may wrap round; the sum is back within 16 bits.
        let blue_red = (self.blue_red << 8) + (other.blue_red - self.blue_red) * share;
        let green_alpha = (self.green_alpha << 8) + (other.green_alpha - self.green_alpha) * share;
        Self {
            blue_red: (blue_red + 128) >> 8,
            green_alpha: (green_alpha + 128) >> 8,
        }
    }

    #[inline(always)]
    pub fn packed(self) -> S::u32s {
        (self.blue_red | self.green_alpha << 8).bitcast()
    }

    #[inline(always)]
    fn high_bytes(blue_red: S::u16s, green_alpha: S::u16s) -> S::u32s {
        (blue_red >> 8 | green_alpha & 0xff00).bitcast()
    }
}

#[inline(always)]
fn to_byte<S: Simd>(values: S::f32s) -> S::u32s {
    (values + 0.5).to_int::<S::i32s>().max(0).min(255).bitcast()
}

/// Each lane's number in both of its 16-bit halves, to scale a whole pixel by.
#[inline(always)]
pub fn in_both_halves<S: Simd>(values: S::u32s) -> S::u16s {
    (values << 16 | values).bitcast()
}

#[inline(always)]
pub fn add_up_to_white<S: Simd>(a: S::u32s, b: S::u32s) -> S::u32s {
    a.bitcast::<S::u8s>()
        .saturating_add(b.bitcast::<S::u8s>())
        .bitcast()
}

/// Pixels with premultiplied alpha, ready to be laid over others.
#[derive(Clone, Copy)]
pub struct Layer<S: Simd> {
    pixels: S::u32s,
    /// How much of what is behind shows through, from 0 to 256.
    clearness: S::u16s,
}

impl<S: Simd> Layer<S> {
    #[inline(always)]
    pub fn new(simd: S, pixels: S::u32s) -> Self {
        // Adding the top bit stretches 255 to 256, so that full alpha hides all.
        let clearness = S::u32s::splat(simd, 256) - (pixels >> 24) - (pixels >> 31);
        Self {
            pixels,
            clearness: in_both_halves::<S>(clearness),
        }
    }

    #[inline(always)]
    pub fn over(self, behind: S::u32s) -> S::u32s {
        let factors = Channels::<S> {
            blue_red: self.clearness,
            green_alpha: self.clearness,
        };
        add_up_to_white::<S>(self.pixels, Channels::<S>::of(behind).scaled(factors))
    }
}
