//! The colour and depth of one band, small enough to stay in a core's cache until it is finished.
//!
//! Depth is kept as nearness, 1/z, which is linear on the screen and 0 where nothing is drawn.
//! Beside it is a coarse copy, the least nearness of each cell of 16 by 16 pixels, against which a
//! whole polygon or sprite can be found hidden in a few comparisons.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::lanes::{MAX_LANES, load};
use super::scan::BAND_ROWS;

pub const CELL_COLUMNS: usize = 16;

const CACHE_LINE_BYTES: usize = 64;

/// Words that start on a cache line, so that aligned vectors never straddle two.
#[derive(Default)]
struct Buffer<T> {
    words: Vec<T>,
    start: usize,
}

impl<T: Copy> Buffer<T> {
    fn clear(&mut self, length: usize, value: T) {
        let line = CACHE_LINE_BYTES / size_of::<T>();
        self.words.clear();
        self.words.reserve(length + line);
        self.start = self.words.as_ptr().align_offset(CACHE_LINE_BYTES).min(line);
        self.words.resize(self.start + length, value);
    }

    #[inline(always)]
    fn words(&mut self) -> &mut [T] {
        &mut self.words[self.start..]
    }
}

#[derive(Clone, Copy)]
struct Cell {
    /// Never more than the truth, so a stale value only fails to reject.
    min_inverse_depth: f32,
    stale: bool,
}

#[derive(Default)]
pub struct Target {
    /// The screen row of the band's first row.
    pub top: usize,
    pub rows: usize,
    pub width: usize,
    /// Words from one row to the next.
    pub stride: usize,
    colors: Buffer<u32>,
    inverse_depth: Buffer<f32>,
    cells: Vec<Cell>,
}

impl Target {
    pub fn clear(&mut self, top: usize, rows: usize, width: usize, background: u32) {
        // An odd number of lines spreads a column of pixels over all of the cache's sets.
        let lines = (width + MAX_LANES).div_ceil(CELL_COLUMNS) | 1;
        (self.top, self.rows, self.width, self.stride) = (top, rows, width, lines * CELL_COLUMNS);
        self.colors.clear(self.stride * BAND_ROWS, background);
        self.inverse_depth.clear(self.stride * BAND_ROWS, 0.0);
        // What lies off the screen is nearer than anything, so it never keeps a cell open.
        let stride = self.stride;
        for (row, inverse_depth) in self.buffers().1.chunks_mut(stride).enumerate() {
            inverse_depth[if row < rows { width } else { 0 }..].fill(f32::INFINITY);
        }
        let empty = Cell {
            min_inverse_depth: 0.0,
            stale: false,
        };
        self.cells.clear();
        self.cells.resize(lines, empty);
    }

    #[inline(always)]
    pub fn buffers(&mut self) -> (&mut [u32], &mut [f32]) {
        (self.colors.words(), self.inverse_depth.words())
    }

    /// Notes that depth was written between two columns.
    #[inline(always)]
    pub fn touch(&mut self, left: usize, right: usize) {
        for cell in &mut self.cells[left / CELL_COLUMNS..right.div_ceil(CELL_COLUMNS)] {
            cell.stale = true;
        }
    }

    /// Whether every pixel between two columns is already nearer than `inverse_depth`.
    #[inline(always)]
    pub fn hides<S: Simd>(
        &mut self,
        simd: S,
        left: usize,
        right: usize,
        inverse_depth: f32,
    ) -> bool {
        for index in left / CELL_COLUMNS..right.div_ceil(CELL_COLUMNS) {
            let cell = &mut self.cells[index];
            if cell.stale && cell.min_inverse_depth <= inverse_depth {
                let depths = self.inverse_depth.words();
                let mut min = f32x16::splat(simd, f32::INFINITY);
                for row in 0..BAND_ROWS {
                    let at = row * self.stride + index * CELL_COLUMNS;
                    min = min.min(load::<S, f32x16<S>>(simd, depths, at));
                }
                (cell.min_inverse_depth, cell.stale) = (min.reduce_min(), false);
            }
            if cell.min_inverse_depth <= inverse_depth {
                return false;
            }
        }
        true
    }

    pub fn copy_to(&mut self, pixels: &mut [u32]) {
        let (stride, width) = (self.stride, self.width);
        for (to, from) in pixels
            .chunks_mut(width)
            .zip(self.buffers().0.chunks(stride))
        {
            to.copy_from_slice(&from[..width]);
        }
    }
}
