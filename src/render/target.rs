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
    /// One row of tiles on its way out, as four rows of pixels.
    lines: Vec<Stored<u32>>,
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

        let (mut x, _) = centres_of_tile(simd, first * TILE_ROWS, 0);
        let (mut tile, mut count) = ((first * TILE_ROWS) as u32, 0);
        let columns = self.depths.as_chunks_mut::<TILE_ROWS>().0;
        for column in &mut columns[first.min(end)..end] {
            let across = x * inverse_depth.per_x;
            let (free, mut used) = (&mut covered[count..count + TILE_ROWS], 0);
            for row in 0..TILE_ROWS {
                let [start, end, at_zero] = rows[row];
                let (new, old) = (across + at_zero, column[row].load(simd));
                let shows = new.simd_gt(old) & x.simd_gt(start) & x.simd_lt(end);
                if WRITES_DEPTH {
                    column[row].store(shows.select(new, old));
                }
                // An empty tile is written and then overwritten, which is cheaper than a branch.
                let mask = shows.to_bitmask() as u32;
                free[used] = Coverage(mask << 16 | tile);
                used += usize::from(mask != 0);
                tile += 1;
            }
            count += used;
            x += TILE as f32;
        }
        count
    }

    /// Writes the band out as rows of pixels.
    #[inline(always)]
    pub fn copy_to<S: Simd>(&mut self, simd: S, pixels: &mut [u32]) {
        let squares = self.colors.as_chunks::<LANES>().0;
        self.lines.resize(TILE * squares.len(), Stored::default());
        let lines = self.lines.as_mut_slice();
        for (tile_row, pixels) in pixels
            .chunks_mut(TILE * self.width)
            .enumerate()
            .take(TILE_ROWS)
        {
            for (index, tiles) in squares.iter().enumerate() {
                let tile = |column: usize| &tiles[column * TILE_ROWS + tile_row];
                let rows = transpose_quarters(simd, [tile(0), tile(1), tile(2), tile(3)]);
                for row in 0..TILE {
                    lines[row * squares.len() + index].store(rows[row]);
                }
            }
            // A long copy can write the frame's cache lines without reading them first.
            for (pixels, line) in pixels
                .chunks_mut(self.width)
                .zip(lines.chunks(squares.len()))
            {
                pixels.copy_from_slice(&Stored::quarters(line).as_flattened()[..pixels.len()]);
            }
        }
    }
}
