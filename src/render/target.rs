//! The colour and depth of one band, small enough to stay in a core's cache until it is finished.
//!
//! Pixels are kept in tiles of 4 by 4, each of which is one vector. A small polygon fills far more
//! of a square's lanes than of a line's, and a tile is small enough for much of the work to be done
//! once for all its pixels.
//!
//! Depth is kept as 1/z, which is linear on the screen and 0 where nothing is drawn. A pixel's
//! alpha says how much it glows.

use std::ops::Range;

use fearless_simd::mask32x16;
use fearless_simd::prelude::*;

use super::geometry::{BAND_ROWS, Gradient, PixelBox, Spans};
use super::simd::{Floats, Ints, LANES, Stored, lane_numbers, splat_quarters, transpose_quarters};

/// The side of a tile, in pixels.
pub const TILE: usize = 4;
pub const TILE_ROWS: usize = BAND_ROWS / TILE;

/// The alpha of pixels that glow too little to be seen, which marks them as taking no shadows.
pub const UNSHADOWED: u32 = 1 << 24;

/// The pixels of one tile that a polygon has won.
#[derive(Clone, Copy, Default)]
pub struct Coverage(pub u32);

impl Coverage {
    /// The tile's place in the target. Tiles run down each column of the band in turn.
    #[inline(always)]
    pub fn tile(self) -> usize {
        (self.0 & 0xffff) as usize
    }

    #[inline(always)]
    pub fn is_whole(self) -> bool {
        self.0 >> 16 == 0xffff
    }

    #[inline(always)]
    pub fn mask<S: Simd>(self, simd: S) -> mask32x16<S> {
        mask32x16::from_bitmask(simd, u64::from(self.0 >> 16))
    }
}

#[derive(Default)]
pub struct Target {
    /// The rows of the screen that the band holds.
    pub rows: Range<usize>,
    pub width: usize,
    pub colors: Vec<Stored<u32>>,
    pub depths: Vec<Depths>,
}

#[derive(Clone, Copy, Default)]
pub struct Depths(Stored<f32>);

impl Depths {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Floats<S> {
        Floats::load_array_ref(simd, &self.0.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, vector: Floats<S>) {
        vector.store_array(&mut self.0.0);
    }

    /// Keeps the nearer of the old depth and the new. Choosing by a mask would compile to a masked
    /// store, which takes twenty times as long on AMD's processors before Zen 4.
    #[inline(always)]
    pub fn keep_nearer<S: Simd>(&mut self, new: Floats<S>) {
        self.store(new.max(self.load(new.simd)));
    }
}

/// The column and the row of each pixel within its tile.
#[inline(always)]
pub fn places_in_tile<S: Simd>(simd: S) -> (Ints<S>, Ints<S>) {
    (lane_numbers(simd) & 3, lane_numbers(simd) >> 2)
}

/// The centres of a tile's pixels, in the band whose first row is `top`.
#[inline(always)]
pub fn centres_of_tile<S: Simd>(simd: S, tile: usize, top: usize) -> (Floats<S>, Floats<S>) {
    let (x, y) = places_in_tile(simd);
    let (left, top) = (tile / TILE_ROWS * TILE, top + tile % TILE_ROWS * TILE);
    (
        (x + left as i32).to_float::<Floats<S>>() + 0.5,
        (y + top as i32).to_float::<Floats<S>>() + 0.5,
    )
}

/// The columns of tiles that a box touches.
#[inline(always)]
pub fn tile_columns(pixels: PixelBox) -> Range<usize> {
    usize::from(pixels.left) / TILE..usize::from(pixels.right).div_ceil(TILE)
}

impl Target {
    /// Colours are left as they are, since the background fills whatever stays uncovered.
    #[inline(always)]
    pub fn clear<S: Simd>(&mut self, simd: S, rows: Range<usize>, width: usize) {
        (self.rows, self.width) = (rows, width);
        let tiles = width.next_multiple_of(LANES) / TILE * TILE_ROWS;
        self.colors.resize(tiles, Stored::default());
        self.depths.resize(tiles, Depths::default());
        for depths in &mut self.depths {
            depths.store(Floats::splat(simd, 0.0));
        }
    }

    /// The band's rows of tiles that a box touches.
    #[inline(always)]
    pub fn tile_rows(&self, pixels: PixelBox) -> Range<usize> {
        let in_band = |row: u16| {
            usize::from(row)
                .saturating_sub(self.rows.start)
                .min(BAND_ROWS)
        };
        in_band(pixels.top) / TILE..in_band(pixels.bottom).div_ceil(TILE)
    }

    /// The 1/z of a pixel, by its column and its row in the band.
    #[inline(always)]
    pub fn inverse_depth_at(&self, x: usize, row: usize) -> f32 {
        self.depths[x / TILE * TILE_ROWS + row / TILE].0.0[row % TILE * TILE + x % TILE]
    }

    /// Whether every tile that a box touches is already nearer than `inverse_depth`.
    #[inline(always)]
    pub fn hides<S: Simd>(&self, simd: S, pixels: PixelBox, inverse_depth: f32) -> bool {
        let rows = self.tile_rows(pixels);
        let limit = |row: usize| {
            if (rows.start <= row) & (row < rows.end) {
                inverse_depth
            } else {
                0.0
            }
        };
        let limits = [limit(0), limit(1), limit(2), limit(3)];
        for [a, b, c, d] in &self.depths.as_chunks().0[tile_columns(pixels)] {
            let upper = a.load(simd).simd_lt(limits[0]) | b.load(simd).simd_lt(limits[1]);
            let lower = c.load(simd).simd_lt(limits[2]) | d.load(simd).simd_lt(limits[3]);
            if (upper | lower).any_true() {
                return false;
            }
        }
        true
    }

    /// Tests a polygon's depth, lists the tiles in which any pixel passes, and returns their count.
    /// The list must have room for every tile.
    #[inline(always)]
    pub fn cover<S: Simd, const WRITES_DEPTH: bool>(
        &mut self,
        spans: &Spans<S>,
        inverse_depth: Gradient,
        covered: &mut [Coverage],
    ) -> usize {
        let simd = spans.y.simd;
        let first = spans.start.reduce_min() as i32 as usize / TILE;
        let end = (spans.end.reduce_max() as i32 as usize).div_ceil(TILE);
        // For each row of tiles: where its spans start and end, and its depth at x = 0.
        let at_zero = spans.y * inverse_depth.per_y + inverse_depth.at_origin;
        let by_row = [spans.start, spans.end, at_zero];
        let mut rows = [by_row; TILE_ROWS];
        for index in 0..3 {
            let values = Stored(by_row[index].to_bits().to_array());
            for (row, spread) in rows.iter_mut().enumerate() {
                spread[index] = splat_quarters(simd, values.quarter(row)).bitcast();
            }
        }

        // Between these, every pixel of the band is within the polygon.
        let inner =
            spans.start.reduce_max() as i32 as usize..spans.end.reduce_min() as i32 as usize;

        let (mut x, _) = centres_of_tile(simd, first * TILE_ROWS, 0);
        let (columns, mut count) = (self.depths.as_chunks_mut::<TILE_ROWS>().0, 0);
        for (index, column) in (first..).zip(&mut columns[first.min(end)..end]) {
            let across = x * inverse_depth.per_x;
            let (free, mut used) = (&mut covered[count..count + TILE_ROWS], 0);
            macro_rules! test {
                ($row:ident, $new:expr) => {
                    for $row in 0..TILE_ROWS {
                        let new = $new;
                        let mask = new.simd_gt(column[$row].load(simd)).to_bitmask() as u32;
                        if WRITES_DEPTH {
                            column[$row].keep_nearer(new);
                        }
                        // An empty tile is written and then overwritten, which is cheaper than a branch.
                        free[used] = Coverage(mask << 16 | (index * TILE_ROWS + $row) as u32);
                        used += usize::from(mask != 0);
                    }
                };
            }
            if inner.start <= index * TILE && (index + 1) * TILE <= inner.end {
                test!(row, across + rows[row][2]);
            } else {
                test!(row, {
                    let [start, end, at_zero] = rows[row];
                    let is_inside = x.simd_gt(start) & x.simd_lt(end);
                    is_inside.select(across + at_zero, Floats::splat(simd, 0.0))
                });
            }
            count += used;
            x += TILE as f32;
        }
        count
    }

    /// Writes the band out as rows of pixels, four at a time, so that each tile is read only once.
    #[inline(always)]
    pub fn copy_to<S: Simd>(&self, simd: S, pixels: &mut [u32]) {
        let (squares, width) = (self.colors.as_chunks::<LANES>().0, self.width);
        for (tile_row, pixels) in pixels.chunks_mut(TILE * width).enumerate().take(TILE_ROWS) {
            let is_whole = pixels.len() == TILE * width;
            for (left, tiles) in (0..width).step_by(LANES).zip(squares) {
                let tile = |column: usize| &tiles[column * TILE_ROWS + tile_row];
                let rows = transpose_quarters(simd, [tile(0), tile(1), tile(2), tile(3)]);
                if is_whole && left + LANES <= width {
                    for row in 0..TILE {
                        rows[row].store_slice(&mut pixels[row * width + left..][..LANES]);
                    }
                } else {
                    for (pixels, row) in pixels.chunks_mut(width).zip(rows) {
                        let count = LANES.min(width - left);
                        pixels[left..][..count].copy_from_slice(&row.to_array()[..count]);
                    }
                }
            }
        }
    }
}
