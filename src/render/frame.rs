//! A finished picture.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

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
        match &mut self.pixels {
            Pixels::Owned(pixels) => pixels.resize(width * height, 0),
            Pixels::Given(memory) if memory.len() == width * height => {}
            Pixels::Given(_) => self.pixels = Pixels::Owned(vec![0; width * height]),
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
    Owned(Vec<u32>),
    Given(Box<dyn DerefMut<Target = [u32]> + Send + Sync>),
}

impl Deref for Pixels {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        match self {
            Self::Owned(pixels) => pixels,
            Self::Given(memory) => memory,
        }
    }
}

impl DerefMut for Pixels {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u32] {
        match self {
            Self::Owned(pixels) => pixels,
            Self::Given(memory) => memory,
        }
    }
}

impl Default for Pixels {
    fn default() -> Self {
        Self::Owned(Vec::new())
    }
}

impl Clone for Pixels {
    fn clone(&self) -> Self {
        Self::Owned(self.to_vec())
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
        Self::Owned(Vec::from_iter(pixels))
    }
}

impl<'a> IntoIterator for &'a Pixels {
    type Item = &'a u32;
    type IntoIter = std::slice::Iter<'a, u32>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
