//! An image laid out so that one load fetches all four texels of a bilinear sample.
//!
//! Each entry holds a texel and the one below it, channel by channel, and each row repeats its
//! first entry at its end. Two neighbouring entries are then the square round a point, at twice the
//! memory of a plain image. Textures, lightmaps, shadows and reflections are all read this way.
//!
//! A coordinate is 16 bits, in which 65536 is the whole width or height, so it repeats by itself.
//! Multiplied by the size, its high half is the texel and its low half is the fraction. No size
//! has to be a power of two.

use fearless_simd::prelude::*;

use super::color::{WEIGHT, Wide};
use super::simd::{
    Shorts, Stored, dot_pairs, from_quarters, high_halves, low_halves, multiply_fraction,
    multiply_high, pair, splat_factor, splat_pair,
};

/// The coordinate of one whole repeat.
pub const REPEAT: f32 = 65536.0;

/// The sharpness of plain bilinear filtering. Twice this makes the ramp between texels half as wide.
pub const UNSHARPENED: i32 = WEIGHT / 2;

pub struct PairedImage {
    width: usize,
    height: usize,
    entries: Vec<u64>,
    /// Pairs of numbers for the two coordinates, ready to be put in every lane.
    size: u32,
    steps: u32,
    half_texel: u32,
}

/// Where sixteen samples fall in an image.
#[derive(Clone, Copy, Default)]
pub struct Footprints {
    entries: Stored<u32>,
    /// The negated fraction across, and the pair of weights down.
    weights: Stored<u32>,
}

impl PairedImage {
    pub fn black(width: usize, height: usize) -> Self {
        assert!(
            (1..i16::MAX as usize).contains(&width) && (1..i16::MAX as usize).contains(&height)
        );
        let half = |side: usize| (65536 / side).div_ceil(2) as i32;
        Self {
            width,
            height,
            entries: vec![0; (width + 1) * height],
            size: pair(width as i32, height as i32),
            steps: pair(1, width as i32 + 1),
            half_texel: pair(half(width), half(height)),
        }
    }

    pub fn new(width: usize, height: usize, texels: &[u32]) -> Self {
        let mut image = Self::black(width, height);
        image.copy_from(texels);
        image
    }

    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    #[inline(always)]
    pub fn copy_from(&mut self, texels: &[u32]) {
        let (width, height) = self.size();
        for (y, entries) in self.entries.chunks_mut(width + 1).enumerate() {
            let row = |y: usize| &texels[y % height * width..][..width];
            pair_rows(row(y), row(y + 1), entries);
        }
    }

    /// The rows of entries, for [`pair_rows`] to fill.
    pub fn entries_mut(&mut self) -> &mut [u64] {
        &mut self.entries
    }

    pub fn set(&mut self, x: usize, y: usize, texel: u32) {
        const UPPER: u64 = 0x00ff_00ff_00ff_00ff;
        let (stride, above) = (self.width + 1, (y + self.height - 1) % self.height);
        for x in [x, if x == 0 { self.width } else { x }] {
            let entry = &mut self.entries[y * stride + x];
            *entry = *entry & !UPPER | spread(texel);
            let entry = &mut self.entries[above * stride + x];
            *entry = *entry & UPPER | spread(texel) << 8;
        }
    }

    /// Finds the texels round each coordinate. The first texel's centre is at half a texel.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, uv: Shorts<S>, sharpness: Shorts<S>, found: &mut Footprints) {
        let simd = uv.simd;
        let (uv, size) = (
            uv - splat_pair(simd, self.half_texel),
            splat_factor(simd, &self.size),
        );
        let entries = dot_pairs(multiply_high(uv, size), splat_pair(simd, self.steps));
        found.entries.store(entries.cast_unsigned());
        // Fractions are counted from halfway, so that sharpening is one multiplication.
        const HALF: i32 = WEIGHT / 2;
        let fractions = multiply_fraction((uv * size) ^ i16::MIN, sharpness);
        let fractions = fractions.max(-HALF as i16).min(HALF as i16);
        let weights = fractions * splat_pair(simd, pair(-32768 / WEIGHT, 255))
            + splat_pair(simd, pair(-16384, HALF * 255 + WEIGHT));
        found.weights.store(weights.bitcast());
    }

    /// Blends the texels of each footprint. The channels are [`WEIGHT`] times too large.
    ///
    /// This is apart from [`Self::locate`] so that the two can run in separate loops. The loads
    /// then never wait for their addresses, and plain loads are faster than a gather instruction.
    ///
    /// # Safety
    /// The footprints must have been located in this image.
    #[inline(always)]
    pub unsafe fn fetch<S: Simd>(&self, simd: S, found: &Footprints) -> Wide<S> {
        macro_rules! squares {
            ($($lane:literal),*) => {
                // SAFETY: a located entry is within the image and not the last of its row. The
                // volatile read keeps the compiler from extracting it from a vector, which is slower.
                from_quarters(simd, [$(unsafe {
                    let entry = (&raw const found.entries.0[$lane]).read_volatile();
                    &*self.entries.as_ptr().add(entry as usize).cast::<[u32; 4]>()
                }),*])
            };
        }
        let weights = found.weights.load(simd);
        let (a, b) = (squares!(0, 4, 8, 12), squares!(1, 5, 9, 13));
        let (c, d) = (squares!(2, 6, 10, 14), squares!(3, 7, 11, 15));
        let down = Wide::spread_high(weights);
        let left = Wide(low_halves(a, b), low_halves(c, d)).weighted(down);
        let right = Wide(high_halves(a, b), high_halves(c, d)).weighted(down);
        left.plus(left.minus(right).times(Wide::spread_low(weights)))
    }

    /// Takes plain bilinear samples in one step.
    #[inline(always)]
    pub fn sample<S: Simd>(&self, uv: Shorts<S>) -> Wide<S> {
        let mut found = Footprints::default();
        self.locate(uv, Shorts::splat(uv.simd, UNSHARPENED as i16), &mut found);
        // SAFETY: they were just located here.
        unsafe { self.fetch(uv.simd, &found) }
    }
}

/// Makes one row of entries from a row of texels and the row below it.
#[inline(always)]
pub fn pair_rows(upper: &[u32], lower: &[u32], entries: &mut [u64]) {
    for ((entry, &upper), &lower) in entries.iter_mut().zip(upper).zip(lower) {
        *entry = spread(upper) | spread(lower) << 8;
    }
    entries[upper.len()] = entries[0];
}

/// Moves each byte of a texel to the low half of 16 bits.
#[inline(always)]
pub fn spread(texel: u32) -> u64 {
    let halves = (u64::from(texel) << 16 | u64::from(texel)) & 0x0000_ffff_0000_ffff;
    (halves << 8 | halves) & 0x00ff_00ff_00ff_00ff
}
