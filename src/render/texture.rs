//! Pictures made ready for drawing. Each keeps its own size and gains a chain of mipmaps, so that
//! distant surfaces neither shimmer nor miss the cache.

use std::sync::OnceLock;

use super::bilinear::PairedImage;
use super::simd::{WINDOW, pair};

/// Larger pictures are scaled down to this side.
const MAX_SIDE: usize = 2048;

/// Unused texels after each mip, so that a window of them can be read from any texel.
const PADDING_TEXELS: usize = WINDOW;

/// One size of a texture: rows of `0xAARRGGBB` texels, with colour already multiplied by alpha.
pub struct Mip {
    pub width: usize,
    pub height: usize,
    pub texels: Vec<u32>,
    /// The width and height, and the steps to the next column and row, as pairs of 16-bit numbers.
    pub(super) size: u32,
    pub(super) steps: u32,
    /// Made when a surface first needs it. Icons, particles and mips that are never seen need none.
    paired: OnceLock<PairedImage>,
}

pub struct Texture {
    mips: Vec<Mip>,
}

impl Texture {
    /// Takes rows of straight-alpha RGBA bytes, of any size from 1x1.
    pub fn from_rgba(width: usize, height: usize, rgba: &[u8]) -> Self {
        assert!(width > 0 && height > 0 && rgba.len() == width * height * 4);
        let mut largest = Mip::new(width, height, rgba.as_chunks().0.iter().map(premultiply));
        if width.max(height) > MAX_SIDE {
            largest = largest.resized(width.min(MAX_SIDE), height.min(MAX_SIDE));
        }
        let halved = |mip: &Mip| {
            (mip.width * mip.height > 1)
                .then(|| mip.resized(mip.width.div_ceil(2), mip.height.div_ceil(2)))
        };
        Self {
            mips: std::iter::successors(Some(largest), halved).collect(),
        }
    }

    /// Level 0 is the largest; levels past the last give the last, a single texel.
    #[inline]
    pub fn mip(&self, level: usize) -> &Mip {
        &self.mips[level.min(self.mips.len() - 1)]
    }

    #[inline]
    pub(super) fn mips(&self) -> &[Mip] {
        &self.mips
    }
}

impl Mip {
    fn new(width: usize, height: usize, texels: impl IntoIterator<Item = u32>) -> Self {
        Self {
            width,
            height,
            texels: texels.into_iter().chain([0; PADDING_TEXELS]).collect(),
            size: pair(width as i32, height as i32),
            steps: pair(1, width as i32),
            paired: OnceLock::new(),
        }
    }

    /// The texels as bilinear filtering reads them.
    #[inline(always)]
    pub(super) fn paired(&self) -> &PairedImage {
        (self.paired).get_or_init(|| PairedImage::new(self.width, self.height, &self.texels))
    }

    /// Each new texel is the mean of the old ones that it covers.
    fn resized(&self, width: usize, height: usize) -> Self {
        let covered = |index: usize, new: usize, old: usize| {
            index * old / new..((index + 1) * old).div_ceil(new)
        };
        let columns: Vec<_> = (0..width).map(|x| covered(x, width, self.width)).collect();
        let mut texels = Vec::with_capacity(width * height);
        for rows in (0..height).map(|y| covered(y, height, self.height)) {
            for columns in &columns {
                let mut sums = [0; 4];
                for row in rows.clone() {
                    for texel in &self.texels[row * self.width..][columns.clone()] {
                        for (sum, channel) in sums.iter_mut().zip(texel.to_le_bytes()) {
                            *sum += u32::from(channel);
                        }
                    }
                }
                // Halving is the usual case, and a shift is far faster than a division.
                let mean = match (rows.len() * columns.len()) as u32 {
                    4 => sums.map(|sum| (sum + 2) / 4),
                    count => sums.map(|sum| (sum + count / 2) / count),
                };
                texels.push(u32::from_le_bytes(mean.map(|channel| channel as u8)));
            }
        }
        Self::new(width, height, texels)
    }
}

fn premultiply(&[red, green, blue, alpha]: &[u8; 4]) -> u32 {
    let scaled = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    u32::from_le_bytes([scaled(blue), scaled(green), scaled(red), alpha])
}
