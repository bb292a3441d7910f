//! Bloom: the haze round lamps, fire and shells.
//!
//! Each band sums its glowing pixels into cells of 8 by 8. That small picture is halved a few times
//! and enlarged again, each size adding to the next, which gives a bright core with a wide skirt.
//! The result is stretched over the frame and brightens it, except where it is black.

use fearless_simd::prelude::*;
use fearless_simd::u32x4;
use rayon::prelude::*;

use crate::render::color::{self, Factors, RGB, WEIGHT, Wide, weight_pairs};
use crate::render::frame::Frame;
use crate::render::geometry::BAND_ROWS;
use crate::render::simd::{LANES, Words, lane_numbers, shuffle};
use crate::render::target::{TILE_ROWS, Target, UNSHADOWED};

const CELL: usize = 8;

/// A channel blooms only by how far it is above this, so a lamp glows and its dim frame does not.
const THRESHOLD: u32 = 0x60_6060;

/// What is left above the threshold is multiplied by this many sixteenths, which brings it back to 255.
const GAIN: u32 = 16 * 255 / (255 - (THRESHOLD & 0xff));

/// The picture is halved until it has no more rows than this, whatever the size of the screen.
const SMALLEST_ROWS: usize = 12;

/// Each size takes this many eighths from the smaller ones, and the rest from itself.
const SKIRT_EIGHTHS: u64 = 5;

/// Four channels of 16 bits, which plain arithmetic on the `u64` treats side by side. Each stays
/// within 12 bits, so that sums of eight do not spill.
type Cell = u64;

/// Blends cells by weights that sum to 8.
#[inline(always)]
fn eighths(sum: Cell) -> Cell {
    sum >> 3 & 0x0fff_0fff_0fff_0fff
}

#[derive(Default)]
struct Level {
    width: usize,
    cells: Vec<Cell>,
}

impl Level {
    fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Rows past either end repeat the end.
    #[inline(always)]
    fn row(&self, y: isize) -> &[Cell] {
        &self.cells[y.clamp(0, self.height() as isize - 1) as usize * self.width..][..self.width]
    }

    #[inline(always)]
    fn shrink_into(&self, half: &mut Self, line: &mut Vec<Cell>) {
        half.width = self.width.div_ceil(2);
        half.cells.resize(half.width * self.height().div_ceil(2), 0);
        for (y, cells) in (0..).step_by(2).zip(half.cells.chunks_mut(half.width)) {
            let [a, b, c, d] = [
                self.row(y - 1),
                self.row(y),
                self.row(y + 1),
                self.row(y + 2),
            ];
            fill_line(
                line,
                self.width,
                #[inline(always)]
                |x| eighths(a[x] + 3 * (b[x] + c[x]) + d[x]),
            );
            let (pairs, next_pairs) = (line.as_chunks().0, line[2..].as_chunks().0);
            for ((cell, [a, b]), [c, d]) in cells.iter_mut().zip(pairs).zip(next_pairs) {
                *cell = eighths(a + 3 * (b + c) + d);
            }
        }
    }

    #[inline(always)]
    fn take_skirt_from(&mut self, half: &Self, line: &mut Vec<Cell>) {
        for (y, cells) in (0..).zip(self.cells.chunks_mut(self.width)) {
            let (near, far) = (half.row(y / 2), half.row(y / 2 + y % 2 * 2 - 1));
            fill_line(
                line,
                half.width,
                #[inline(always)]
                |x| eighths(6 * near[x] + 2 * far[x]),
            );
            for (x, cell) in cells.iter_mut().enumerate() {
                let skirt = eighths(6 * line[x / 2 + 1] + 2 * line[x / 2 + x % 2 * 2]);
                *cell = eighths(*cell * (8 - SKIRT_EIGHTHS) + skirt * SKIRT_EIGHTHS);
            }
        }
    }
}

/// Makes a line of cells, with its first repeated before it and its last twice after it.
#[inline(always)]
fn fill_line(line: &mut Vec<Cell>, width: usize, cell: impl Fn(usize) -> Cell) {
    line.resize(width + 3, 0);
    for (x, place) in line[1..=width].iter_mut().enumerate() {
        *place = cell(x);
    }
    (line[0], line[width + 1], line[width + 2]) = (line[1], line[width], line[width]);
}

#[derive(Default)]
pub struct Bloom {
    /// The largest first.
    levels: Vec<Level>,
    line: Vec<Cell>,
}

impl Bloom {
    /// The cells that each band of a frame is to [`collect`] into.
    pub fn cells_of_bands(
        &mut self,
        width: usize,
        height: usize,
    ) -> std::slice::ChunksMut<'_, Cell> {
        let (columns, rows) = (
            width.next_multiple_of(LANES) / CELL,
            height.next_multiple_of(BAND_ROWS) / CELL,
        );
        let halvings = rows
            .div_ceil(SMALLEST_ROWS)
            .next_power_of_two()
            .ilog2()
            .max(1);
        self.levels
            .resize_with(halvings as usize + 1, Level::default);
        self.levels[0].width = columns;
        self.levels[0].cells.resize(columns * rows, 0);
        self.levels[0].cells.chunks_mut(columns * BAND_ROWS / CELL)
    }

    pub fn add_to<S: Simd>(&mut self, simd: S, frame: &mut Frame) {
        if self.levels[0].cells.iter().all(|&cell| cell == 0) {
            return;
        }
        simd.vectorize(
            #[inline(always)]
            || {
                for index in 1..self.levels.len() {
                    let (larger, smaller) = self.levels.split_at_mut(index);
                    larger[index - 1].shrink_into(&mut smaller[0], &mut self.line);
                }
                for index in (1..self.levels.len()).rev() {
                    let (larger, smaller) = self.levels.split_at_mut(index);
                    larger[index - 1].take_skirt_from(&smaller[0], &mut self.line);
                }
            },
        );
        let (haze, width) = (&self.levels[0], frame.width);
        let bands = frame.pixels.par_chunks_mut(width * BAND_ROWS).enumerate();
        bands.for_each_init(Vec::new, |line, (band, pixels)| {
            simd.vectorize(
                #[inline(always)]
                || {
                    for (row, pixels) in pixels.chunks_mut(width).enumerate() {
                        add_row(simd, haze, band * BAND_ROWS + row, line, pixels);
                    }
                },
            );
        });
    }
}

/// Sums a band's glowing pixels into its cells.
#[inline(always)]
pub fn collect<S: Simd>(simd: S, target: &Target, cells: &mut [Cell]) {
    let columns = cells.len() / (BAND_ROWS / CELL);
    for (column, tiles) in target
        .colors
        .as_chunks::<{ 2 * TILE_ROWS }>()
        .0
        .iter()
        .enumerate()
    {
        for row in 0..BAND_ROWS / CELL {
            let (left, right) = (2 * row, TILE_ROWS + 2 * row);
            let tiles = [
                tiles[left].load(simd),
                tiles[left + 1].load(simd),
                tiles[right].load(simd),
                tiles[right + 1].load(simd),
            ];
            let mut cell = 0;
            if (tiles[0] | tiles[1] | tiles[2] | tiles[3])
                .simd_gt(UNSHADOWED | RGB)
                .any_true()
            {
                let (mut blue_red, mut green) = (Words::splat(simd, 0), Words::splat(simd, 0));
                for pixels in tiles {
                    let bright = Factors::from_alpha(pixels)
                        .scale(color::subtract(pixels, Words::splat(simd, THRESHOLD)));
                    blue_red += bright & 0xff_00ff;
                    green += bright >> 8 & 0xff;
                }
                let (blue_red, green) = (blue_red.reduce_sum(), green.reduce_sum());
                let mean = |sum: u32| u64::from(sum * GAIN) / (CELL * CELL) as u64;
                cell = mean(blue_red >> 16) << 32 | mean(green) << 16 | mean(blue_red & 0xffff);
            }
            cells[row * columns + column] = cell;
        }
    }
}

/// Takes each channel a share of its way to white, so that what is bright keeps its detail.
/// The haze is [`WEIGHT`] times too large, which as a fraction is half of that share.
#[inline(always)]
fn screen<S: Simd>(pixels: Words<S>, haze: Wide<S>) -> Words<S> {
    color::add(
        pixels,
        Wide::of(!pixels).times(haze.shifted_left(1)).packed(),
    )
}

#[inline(always)]
fn add_row<S: Simd>(simd: S, haze: &Level, y: usize, line: &mut Vec<u32>, pixels: &mut [u32]) {
    // A cell's value lies at its centre. Weights are in sixteenths.
    let from_centre = y as isize - CELL as isize / 2;
    let (above, share) = (
        from_centre.div_euclid(CELL as isize),
        2 * from_centre.rem_euclid(CELL as isize) as u64 + 1,
    );
    line.resize(haze.width + 2, 0);
    for ((color, upper), lower) in line[1..]
        .iter_mut()
        .zip(haze.row(above))
        .zip(haze.row(above + 1))
    {
        let blended = upper * (16 - share) + lower * share;
        *color = (blended >> 8 & 0xff | blended >> 16 & 0xff00 | blended >> 24 & 0xff_0000) as u32;
    }
    (line[0], line[haze.width + 1]) = (line[1], line[haze.width]);

    let share = ((lane_numbers(simd) + CELL as i32 / 2) & (CELL as i32 - 1)) * 2 + 1;
    let weights = Wide::spread_low(weight_pairs((share * (WEIGHT / 16)).cast_unsigned()));
    for (index, pixels) in pixels.chunks_mut(LANES).enumerate() {
        let cells = u32x4::from_slice(simd, &line[index * LANES / CELL..][..4]);
        if cells.simd_eq(0).all_true() {
            continue;
        }
        // The four quarters of the vector lie between cells 0 and 1, 1 and 2, 1 and 2, and 2 and 3.
        let [a, b, c, d] = cells.to_array();
        let neighbours = Words::load_array(simd, [a, b, 0, 0, b, c, 0, 0, b, c, 0, 0, c, d, 0, 0]);
        let zipped = shuffle(
            neighbours,
            &[0, 4, 1, 5, 2, 6, 3, 7, 0, 4, 1, 5, 2, 6, 3, 7],
        );
        let glow = Wide(zipped, zipped).weighted(weights);
        if let Some(pixels) = pixels.first_chunk_mut() {
            screen(Words::load_array_ref(simd, pixels), glow).store_array(pixels);
        } else {
            let mut padded = [0; LANES];
            padded[..pixels.len()].copy_from_slice(pixels);
            let sum = screen(Words::load_array(simd, padded), glow).to_array();
            pixels.copy_from_slice(&sum[..pixels.len()]);
        }
    }
}
