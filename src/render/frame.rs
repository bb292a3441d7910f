//! A finished picture.

use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use crate::files;

/// Rows of `0x__RRGGBB` pixels from the top left. The top byte means nothing.
#[derive(Clone, Default)]
pub struct Frame {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u32>,
}

impl Frame {
    pub fn new(width: usize, height: usize) -> Self {
        let mut frame = Self::default();
        frame.resize(width, height);
        frame
    }

    /// Keeps the memory, and leaves the pixels meaningless until they are drawn again.
    pub fn resize(&mut self, width: usize, height: usize) {
        (self.width, self.height) = (width, height);
        self.pixels.resize(width * height, 0);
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
