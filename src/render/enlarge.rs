//! Stretches a frame that was drawn small, and gives it the look of an old palette.

use rayon::prelude::*;

use super::frame::Frame;

/// The palette is every mix of these levels. They crowd at the dark end, where the eye is keenest.
const LEVELS: [u32; 8] = [0, 17, 38, 66, 101, 144, 196, 255];

/// Bayer's order: each threshold lies as far as it can from those before it.
const THRESHOLDS: [[u32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// For each threshold, the level that each byte becomes.
static DITHERED: [[u8; 256]; 16] = {
    let mut table = [[0; 256]; 16];
    let mut index = 0;
    while index < 16 * 256 {
        let (threshold, byte) = (index as u32 / 256, index as u32 % 256);
        let mut above = 1;
        while LEVELS[above] < byte {
            above += 1;
        }
        let (low, high) = (LEVELS[above - 1], LEVELS[above]);
        let rounds_up = (byte - low) * 32 > (2 * threshold + 1) * (high - low);
        table[index / 256][index % 256] = if rounds_up { high } else { low } as u8;
        index += 1;
    }
    table
};

pub fn dither(frame: &mut Frame) {
    let rows = frame.pixels.par_chunks_mut(frame.width).enumerate();
    rows.for_each(|(y, row)| {
        for (x, pixel) in row.iter_mut().enumerate() {
            let levels = &DITHERED[THRESHOLDS[y % 4][x % 4] as usize];
            *pixel = u32::from_le_bytes(pixel.to_le_bytes().map(|byte| levels[usize::from(byte)]));
        }
    });
}

/// Each pixel of `large` takes the nearest one of `small`, which is `zoom` times smaller.
pub fn enlarge(small: &Frame, zoom: f32, large: &mut Frame) {
    const ROWS_AT_A_TIME: usize = 32;
    let step = (65536.0 / zoom) as usize;
    let source = |index: usize, count: usize| ((index * step + step / 2) >> 16).min(count - 1);
    let width = large.width;
    let slabs = large
        .pixels
        .par_chunks_mut(width * ROWS_AT_A_TIME)
        .enumerate();
    slabs.for_each(|(slab, pixels)| {
        let mut last_source = None;
        for row in 0..pixels.len() / width {
            let y = source(slab * ROWS_AT_A_TIME + row, small.height);
            if last_source.replace(y) == Some(y) {
                pixels.copy_within((row - 1) * width..row * width, row * width);
                continue;
            }
            let from = &small.pixels[y * small.width..][..small.width];
            for (x, pixel) in pixels[row * width..][..width].iter_mut().enumerate() {
                *pixel = from[source(x, from.len())];
            }
        }
    });
}
