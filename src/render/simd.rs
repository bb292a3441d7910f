//! Vectors of sixteen lanes, and the few instructions that `fearless_simd` does not offer.
//!
//! The renderer always works on sixteen things at once: the pixels of a tile, the rows of a band or
//! sixteen objects. That is one register with AVX-512, two with AVX2 and four with SSE or NEON, so
//! no result depends on the CPU.

use std::mem::transmute_copy;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x32, i32x16, u8x64, u32x4, u32x16};

pub const LANES: usize = 16;

pub type Floats<S> = f32x16<S>;
pub type Ints<S> = i32x16<S>;
pub type Words<S> = u32x16<S>;
/// Two 16-bit numbers for each lane.
pub type Shorts<S> = i16x32<S>;

/// A vector in memory, on a cache line of its own.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
pub struct Stored<T>(pub [T; LANES]);

impl Stored<u32> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Words<S> {
        Words::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: Words<S>) {
        vector.store_array(&mut self.0);
    }

    #[inline(always)]
    pub fn quarter(&self, index: usize) -> &[u32; 4] {
        &self.0.as_chunks().0[index]
    }

    /// Two neighbouring lanes, read from memory in one load. Being volatile, the load is neither
    /// replaced by extracting from a vector nor merged into a gather, both of which are slower.
    #[inline(always)]
    pub fn two_lanes(&self, first: usize) -> [usize; 2] {
        assert!(first.is_multiple_of(2) && first < LANES);
        // SAFETY: both lanes are within the vector, and an even lane is aligned for a `u64`.
        let both =
            u64::from_le(unsafe { self.0.as_ptr().add(first).cast::<u64>().read_volatile() });
        [both as u32 as usize, (both >> 32) as usize]
    }

    /// The quarters of many vectors, in order.
    #[inline(always)]
    pub fn quarters(vectors: &[Self]) -> &[[u32; 4]] {
        // SAFETY: a stored vector is sixteen words with no padding.
        unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), 4 * vectors.len()) }
    }
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> Ints<S> {
    Ints::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15])
}

/// The centres of sixteen pixels in a line, starting with the pixel `first`.
#[inline(always)]
pub fn pixel_centres<S: Simd>(simd: S, first: f32) -> Floats<S> {
    lane_numbers(simd).to_float::<Floats<S>>() + (first + 0.5)
}

#[inline(always)]
pub fn from_quarters<S: Simd>(simd: S, [a, b, c, d]: [&[u32; 4]; 4]) -> Words<S> {
    let low = u32x4::load_array_ref(simd, a).combine(u32x4::load_array_ref(simd, b));
    low.combine(u32x4::load_array_ref(simd, c).combine(u32x4::load_array_ref(simd, d)))
}

/// Fills each quarter of a vector with one of four values.
#[inline(always)]
pub fn splat_quarters<S: Simd>(simd: S, &[a, b, c, d]: &[u32; 4]) -> Words<S> {
    Words::load_array(simd, [a, a, a, a, b, b, b, b, c, c, c, c, d, d, d, d])
}

/// Puts one pair of 16-bit numbers in every lane.
#[inline(always)]
pub fn splat_pair<S: Simd>(simd: S, pair: u32) -> Shorts<S> {
    Words::splat(simd, pair).bitcast()
}

/// [`splat_pair`] for a factor of [`multiply_high`], read afresh in each round of a loop. If the
/// compiler lifts it out, it no longer sees that multiplication as one instruction, and uses eight.
#[inline(always)]
pub fn splat_factor<S: Simd>(simd: S, pair: &u32) -> Shorts<S> {
    // SAFETY: it is a reference.
    splat_pair(simd, unsafe { std::ptr::read_volatile(pair) })
}

pub const fn pair(low: i32, high: i32) -> u32 {
    (high << 16 | low & 0xffff) as u32
}

/// Drops the fraction. It goes through signed numbers, which every CPU converts in one step.
#[inline(always)]
pub fn truncate<S: Simd>(values: Floats<S>) -> Words<S> {
    values.to_int::<Ints<S>>().bitcast()
}

/// Rounds two vectors and packs the low 16 bits of each into one.
#[inline(always)]
pub fn round_to_pairs<S: Simd>(low: Floats<S>, high: Floats<S>) -> Words<S> {
    // Floats this large have no fraction, so the sum leaves the rounded value in the low bits.
    const WHOLE: f32 = (3 << 22) as f32;
    (high + WHOLE).to_bits() << 16 | (low + WHOLE).to_bits() & 0xffff
}

/// Rearranges the bytes of each quarter by one pattern.
#[inline(always)]
pub fn shuffle<S: Simd>(vector: Words<S>, pattern: &'static [u8; 16]) -> Shorts<S> {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the assembly is empty. It hides the pattern from the compiler, which would otherwise
    // turn one fast shuffle into two. From memory, a load repeats it for each quarter at no cost.
    let pattern: &[u8; 16] = unsafe {
        let mut hidden = std::ptr::from_ref(pattern).expose_provenance();
        std::arch::asm!("/* {0} */", inout(reg) hidden, options(pure, nomem, nostack, preserves_flags));
        &*std::ptr::with_exposed_provenance(hidden)
    };
    let pattern = u8x64::block_splat(fearless_simd::u8x16::load_array_ref(vector.simd, pattern));
    vector.swizzle_dyn_within_blocks(pattern).bitcast()
}

/// Swaps the rows and columns of four vectors of four quarters.
#[inline(always)]
pub fn transpose_quarters<S: Simd>(simd: S, [a, b, c, d]: [&Stored<u32>; 4]) -> [Words<S>; 4] {
    macro_rules! column {
        ($index:literal) => {
            from_quarters(
                simd,
                [
                    a.quarter($index),
                    b.quarter($index),
                    c.quarter($index),
                    d.quarter($index),
                ],
            )
        };
    }
    [column!(0), column!(1), column!(2), column!(3)]
}

/// Asks for the memory at a reference to be brought into the cache.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(64).chain([size_of::<T>() - 1]) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: the address is within the value.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast::<i8>().add(offset)) };
    }
}

/// [`pick`] may read this many words.
pub const WINDOW: usize = 48;

/// The word at each lane's index. Indices must rise from 0 or 1, by under 16 in any eight lanes.
#[inline(always)]
pub fn pick<S: Simd>(window: &[u32; WINDOW], indices: Words<S>) -> Words<S> {
    let simd = indices.simd;
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the token proves that the CPU has the instructions, every load is within `window`,
    // and both sides of each transmute are plain vectors of one size.
    unsafe {
        use std::arch::x86_64::*;
        let words = window.as_ptr();
        if simd.level().as_avx512().is_some() {
            let low = _mm512_loadu_si512(words.cast());
            let high = _mm512_loadu_si512(words.add(16).cast());
            let picked = _mm512_permutex2var_epi32(low, transmute_copy(&indices), high);
            return transmute_copy(&picked);
        }
        if simd.level().as_avx2().is_some() {
            let mut halves: [__m256i; 2] = transmute_copy(&indices);
            for (half, first) in halves.iter_mut().zip([0, (indices[8] - indices[0]) % 32]) {
                let indices = _mm256_sub_epi32(*half, _mm256_set1_epi32(first as i32));
                let low = _mm256_loadu_si256(words.add(first as usize).cast());
                let high = _mm256_loadu_si256(words.add(first as usize + 8).cast());
                *half = _mm256_blendv_epi8(
                    _mm256_permutevar8x32_epi32(low, indices),
                    _mm256_permutevar8x32_epi32(high, indices),
                    _mm256_cmpgt_epi32(indices, _mm256_set1_epi32(7)),
                );
            }
            return transmute_copy(&halves);
        }
    }
    let mut picked = indices.to_array();
    for word in &mut picked {
        *word = window[*word as usize % 32];
    }
    Words::load_array(simd, picked)
}

/// Applies an instruction to each pair of registers that two vectors take up.
macro_rules! on_registers {
    ($a:ident, $b:ident, [$register:ty; $count:literal], $instruction:expr) => {{
        let mut result: [$register; $count] = transmute_copy(&$a);
        let others: [$register; $count] = transmute_copy(&$b);
        let mut index = 0;
        while index < $count {
            result[index] = $instruction(result[index], others[index]);
            index += 1;
        }
        transmute_copy(&result)
    }};
}

/// Defines an operation on two vectors by its instructions, and in plain Rust for other CPUs. The
/// plain form gives element `i` of one quarter of the result from that quarter of each input.
macro_rules! operation {
    (
        $(#[$doc:meta])* $name:ident -> $result:ident,
        x86: [$avx512:ident, $avx2:ident, $sse:ident],
        neon: |$x:ident: $neon_type:ident, $y:ident| $neon:expr,
        plain: |$a:ident, $b:ident: $input:ty, $i:ident| -> $output:ty $plain:block
    ) => {
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<S: Simd>(
            a: impl Bytes<Bytes = u8x64<S>>,
            b: impl Bytes<Bytes = u8x64<S>>,
        ) -> $result<S> {
            #[inline]
            fn plain($a: $input, $b: $input) -> $output {
                std::array::from_fn(|$i| $plain)
            }
            let (a, b) = (a.to_bytes(), b.to_bytes());
            let level = a.simd.level();
            // SAFETY: the token proves that the CPU has the instruction, and both sides of each
            // transmute are 64 plain bytes.
            unsafe {
                #[cfg(target_arch = "x86_64")]
                {
                    use std::arch::x86_64::*;
                    if level.as_avx512().is_some() {
                        return on_registers!(a, b, [__m512i; 1], $avx512);
                    } else if level.as_avx2().is_some() {
                        return on_registers!(a, b, [__m256i; 2], $avx2);
                    } else if level.as_sse4_2().is_some() {
                        return on_registers!(a, b, [__m128i; 4], $sse);
                    }
                }
                #[cfg(target_arch = "aarch64")]
                if level.as_neon().is_some() {
                    use std::arch::aarch64::*;
                    let neon = |$x: $neon_type, $y: $neon_type| transmute_copy(&$neon);
                    return on_registers!(a, b, [$neon_type; 4], neon);
                }
                let plain = |a, b| transmute_copy(&plain(a, b));
                on_registers!(a, b, [$input; 4], plain)
            }
        }
    };
}

operation! {
    /// Interleaves the first eight bytes of each quarter of two vectors.
    zip_low_bytes -> Shorts,
    x86: [_mm512_unpacklo_epi8, _mm256_unpacklo_epi8, _mm_unpacklo_epi8],
    neon: |a: uint8x16_t, b| vzip1q_u8(a, b),
    plain: |a, b: [u8; 16], i| -> [u16; 8] { u16::from_le_bytes([a[i], b[i]]) }
}

operation! {
    /// Interleaves the last eight bytes of each quarter of two vectors.
    zip_high_bytes -> Shorts,
    x86: [_mm512_unpackhi_epi8, _mm256_unpackhi_epi8, _mm_unpackhi_epi8],
    neon: |a: uint8x16_t, b| vzip2q_u8(a, b),
    plain: |a, b: [u8; 16], i| -> [u16; 8] { u16::from_le_bytes([a[i + 8], b[i + 8]]) }
}

operation! {
    /// Joins the first halves of each quarter of two vectors.
    low_halves -> Shorts,
    x86: [_mm512_unpacklo_epi64, _mm256_unpacklo_epi64, _mm_unpacklo_epi64],
    neon: |a: uint64x2_t, b| vzip1q_u64(a, b),
    plain: |a, b: [u64; 2], i| -> [u64; 2] { [a, b][i][0] }
}

operation! {
    /// Joins the second halves of each quarter of two vectors.
    high_halves -> Shorts,
    x86: [_mm512_unpackhi_epi64, _mm256_unpackhi_epi64, _mm_unpackhi_epi64],
    neon: |a: uint64x2_t, b| vzip2q_u64(a, b),
    plain: |a, b: [u64; 2], i| -> [u64; 2] { [a, b][i][1] }
}

operation! {
    /// Clamps signed 16-bit numbers to bytes, and joins those of each quarter of two vectors.
    pack_bytes -> Words,
    x86: [_mm512_packus_epi16, _mm256_packus_epi16, _mm_packus_epi16],
    neon: |a: int16x8_t, b| vqmovun_high_s16(vqmovun_s16(a), b),
    plain: |a, b: [i16; 8], i| -> [u8; 16] { [a, b][i / 8][i % 8].clamp(0, 255) as u8 }
}

operation! {
    /// The high halves of the products of unsigned 16-bit numbers.
    multiply_high -> Shorts,
    x86: [_mm512_mulhi_epu16, _mm256_mulhi_epu16, _mm_mulhi_epu16],
    neon: |a: uint16x8_t, b| vshrn_high_n_u32::<16>(
        vshrn_n_u32::<16>(vmull_u16(vget_low_u16(a), vget_low_u16(b))),
        vmull_high_u16(a, b),
    ),
    plain: |a, b: [u16; 8], i| -> [u16; 8] { ((u32::from(a[i]) * u32::from(b[i])) >> 16) as u16 }
}

operation! {
    /// Multiplies signed 16-bit numbers by fractions, in which 32768 stands for 1, and rounds.
    multiply_fraction -> Shorts,
    x86: [_mm512_mulhrs_epi16, _mm256_mulhrs_epi16, _mm_mulhrs_epi16],
    neon: |a: int16x8_t, b| vqrdmulhq_s16(a, b),
    plain: |a, b: [i16; 8], i| -> [i16; 8] {
        ((i32::from(a[i]) * i32::from(b[i]) + 0x4000) >> 15) as i16
    }
}

operation! {
    /// The dot product of each pair of bytes with a pair of weights that sum to 127 at most.
    dot_bytes -> Shorts,
    x86: [_mm512_maddubs_epi16, _mm256_maddubs_epi16, _mm_maddubs_epi16],
    neon: |a: uint8x16_t, b| vpaddq_u16(
        vmull_u8(vget_low_u8(a), vget_low_u8(b)),
        vmull_high_u8(a, b),
    ),
    plain: |a, b: [u16; 8], i| -> [u16; 8] {
        (a[i] & 0xff) * (b[i] & 0xff) + (a[i] >> 8) * (b[i] >> 8)
    }
}

operation! {
    /// The dot products of pairs of signed 16-bit numbers.
    dot_pairs -> Ints,
    x86: [_mm512_madd_epi16, _mm256_madd_epi16, _mm_madd_epi16],
    neon: |a: int16x8_t, b| vpaddq_s32(
        vmull_s16(vget_low_s16(a), vget_low_s16(b)),
        vmull_high_s16(a, b),
    ),
    plain: |a, b: [i16; 8], i| -> [i32; 4] {
        let product = |i: usize| i32::from(a[i]) * i32::from(b[i]);
        product(2 * i).wrapping_add(product(2 * i + 1))
    }
}

/// Sixteen points or directions.
#[derive(Clone, Copy)]
pub struct Points<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
    pub z: Floats<S>,
}

impl<S: Simd> Points<S> {
    #[inline(always)]
    pub fn new(x: Floats<S>, y: Floats<S>, z: Floats<S>) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn dot(self, other: glam::Vec3) -> Floats<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn length_squared(self) -> Floats<S> {
        self.x * self.x + self.y * self.y + self.z * self.z
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }

    #[inline(always)]
    pub fn offset(self, by: glam::Vec3) -> Self {
        Self::new(self.x + by.x, self.y + by.y, self.z + by.z)
    }

    #[inline(always)]
    pub fn times(self, factor: Floats<S>) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }

    /// One vector at sixteen lengths.
    #[inline(always)]
    pub fn along(vector: glam::Vec3, lengths: Floats<S>) -> Self {
        Self::new(lengths * vector.x, lengths * vector.y, lengths * vector.z)
    }

    #[inline(always)]
    pub fn normalized(self) -> Self {
        self.times((self.length_squared() + 1e-9).sqrt().recip())
    }
}
