//! A finished picture.

use std::fmt;
use std::ops::{Deref, DerefMut, Range};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::simd::LANES;
use crate::files;

/// Rows of `0x__RRGGBB` pixels from the top left. The top byte means nothing.
#[derive(Clone, Default)]
pub struct Frame {
    pub width: usize,
    pub height: usize,
    pub pixels: Pixels,
}

impl Frame {
    pub fn new(width: usize, height: usize) -> Self {
        let mut frame = Self::default();
        frame.resize(width, height);
        frame
    }

    /// A frame that is drawn straight into memory that it is given, such as a display's.
    #[cfg(not(any(windows, target_os = "macos")))]
    pub fn in_memory(
        width: usize,
        height: usize,
        memory: impl DerefMut<Target = [u32]> + Send + Sync + 'static,
    ) -> Self {
        assert_eq!(memory.len(), width * height);
        let pixels = Pixels::Given(Box::new(memory));
        Self {
            width,
            height,
            pixels,
        }
    }

    /// Keeps the memory, and leaves the pixels meaningless until they are drawn again.
    pub fn resize(&mut self, width: usize, height: usize) {
        (self.width, self.height) = (width, height);
        if self.pixels.len() != width * height {
            let memory = match std::mem::take(&mut self.pixels) {
                Pixels::Owned(memory, _) => memory,
                Pixels::Given(_) => Vec::new(),
            };
            self.pixels = Pixels::aligned_in(memory, width * height);
        }
    }

    pub fn to_rgb(&self) -> Vec<u8> {
        let rgb = |pixel: &u32| [(pixel >> 16) as u8, (pixel >> 8) as u8, *pixel as u8];
        self.pixels.iter().flat_map(rgb).collect()
    }

    pub fn save_png(&self, path: &Path) -> anyhow::Result<()> {
        let mut png = Vec::new();
        let (width, height) = (self.width as u32, self.height as u32);
        PngEncoder::new(&mut png).write_image(
            &self.to_rgb(),
            width,
            height,
            ExtendedColorType::Rgb8,
        )?;
        files::write_atomically(path, &png)
    }
}

/// A slice of pixels, wherever it is kept.
pub enum Pixels {
    /// With the part that is in use.
    Owned(Vec<u32>, Range<usize>),
    Given(Box<dyn DerefMut<Target = [u32]> + Send + Sync>),
}

impl Pixels {
    /// They start on a cache line, or every vector that is stored would straddle two.
    fn aligned_in(mut memory: Vec<u32>, count: usize) -> Self {
        memory.resize(count + LANES, 0);
        let first = memory.as_ptr().align_offset(size_of::<[u32; LANES]>());
        Self::Owned(memory, first..first + count)
    }
}

impl Deref for Pixels {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        match self {
            Self::Owned(memory, used) => &memory[used.clone()],
            Self::Given(memory) => memory,
        }
    }
}

impl DerefMut for Pixels {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u32] {
        match self {
            Self::Owned(memory, used) => &mut memory[used.clone()],
            Self::Given(memory) => memory,
        }
    }
}

impl Default for Pixels {
    fn default() -> Self {
        Self::Owned(Vec::new(), 0..0)
    }
}

impl Clone for Pixels {
    fn clone(&self) -> Self {
        self.iter().copied().collect()
    }
}

impl PartialEq for Pixels {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(out)
    }
}

impl FromIterator<u32> for Pixels {
    fn from_iter<I: IntoIterator<Item = u32>>(pixels: I) -> Self {
        let memory = Vec::from_iter(pixels);
        let used = 0..memory.len();
        Self::Owned(memory, used)
    }
}

impl<'a> IntoIterator for &'a Pixels {
    type Item = &'a u32;
    type IntoIter = std::slice::Iter<'a, u32>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
