//! Pixels as they are decoded, before they become a texture.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Blend {
    #[default]
    Opaque,
    /// Each texel is either solid or a hole.
    Masked,
    Translucent,
    Add,
}

/// Rows of RGBA bytes from the top, with straight alpha.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub rgba: Vec<u8>,
}

impl Picture {
    /// The renderer scales a larger picture down to this.
    pub(super) const MAX_DRAWN_SIDE: usize = 2048;

    pub(super) fn check_size(width: u32, height: u32) -> Result<()> {
        ensure!(width > 0 && height > 0, "the picture has no pixels");
        limits::PICTURE_SIDE.check(width.max(height))?;
        limits::PIXELS.check(u64::from(width) * u64::from(height))
    }

    fn alphas(&self) -> impl Iterator<Item = u8> {
        self.rgba.iter().skip(3).step_by(4).copied()
    }

    /// Old tools fill an alpha channel that they do not use with zero.
    pub(super) fn has_unused_alpha(&self) -> bool {
        self.alphas().all(|alpha| alpha == 0)
    }

    pub(super) fn make_opaque(&mut self) {
        (self.rgba.iter_mut().skip(3).step_by(4)).for_each(|alpha| *alpha = u8::MAX);
    }

    /// A cut-out with softened edges is still masked: it has holes, and few pixels in between.
    pub fn guess_blend(&self) -> Blend {
        const CLEAR: u8 = 16;
        const SOLID: u8 = 240;
        const MAX_EDGE_SHARE: usize = 8;
        let clear = self.alphas().filter(|alpha| *alpha < CLEAR).count();
        let between = (self.alphas().filter(|alpha| (CLEAR..SOLID).contains(alpha))).count();
        match (clear, between) {
            _ if between * MAX_EDGE_SHARE > self.width * self.height - clear => Blend::Translucent,
            (0, _) => Blend::Opaque,
            _ => Blend::Masked,
        }
    }
}
