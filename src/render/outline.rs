//! Shows a hidden thing through its cover: a bright rim round a faint fill.
//!
//! The thing's depth is drawn again by itself, a few rows past the band on both sides. Its pixels
//! that lost to something nearer are hidden, and those near a pixel that it misses are its rim.

use fearless_simd::prelude::*;

use super::batch::Batch;
use super::scan::{BAND_ROWS, Spans};
use super::target::Target;
use super::viewport::PixelBox;

/// Cover must be this much nearer, so that a thing does not count as hidden by its own parts.
const COVER_NEARER: f32 = 1.01;
const SCREEN_ROWS_PER_RIM_PIXEL: usize = 400;

#[derive(Default)]
pub struct Outliner {
    inverse_depth: Vec<f32>,
}

impl Outliner {
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        batches: &[Batch],
        screen_rows: usize,
        target: &mut Target,
    ) {
        let rim = screen_rows
            .div_ceil(SCREEN_ROWS_PER_RIM_PIXEL)
            .min(BAND_ROWS / 2);
        let parts = || {
            (batches.iter()).flat_map(|batch| batch.outlined.iter().map(move |part| (batch, part)))
        };
        for (index, (_, first)) in parts().enumerate() {
            let color = first.color;
            if parts()
                .take(index)
                .any(|(_, earlier)| earlier.color == color)
            {
                continue;
            }
            let own_parts = || parts().filter(|(_, part)| part.color == color);
            let pixels = own_parts().fold(PixelBox::NONE, |all, (_, part)| all.union(part.pixels));
            if usize::from(pixels.top) >= target.top + target.rows
                || usize::from(pixels.bottom) <= target.top
            {
                continue;
            }

            // Two bands' worth of rows from `rim` above this one, with `rim` spare columns each side.
            let (left, right) = (usize::from(pixels.left), usize::from(pixels.right));
            let stride = right - left + 2 * rim;
            self.inverse_depth.clear();
            self.inverse_depth.resize(stride * 2 * BAND_ROWS, 0.0);
            for (batch, part) in own_parts() {
                for polygon in &batch.polygons[part.polygons.clone()] {
                    for first_row in [0, BAND_ROWS] {
                        let top = (target.top + first_row) as f32 - rim as f32;
                        let spans = Spans::new(simd, batch.edges_of(polygon), top, target.width);
                        let is_needed =
                            |(row, ..): &(usize, _, _)| first_row + row < BAND_ROWS + 2 * rim;
                        for (row, start, end) in spans.rows().take_while(is_needed) {
                            let own = &mut self.inverse_depth[(first_row + row) * stride + rim..];
                            let at_zero = polygon.inverse_depth.on_row(spans.y[row]);
                            for x in start.max(left)..end.min(right) {
                                let near = (x as f32 + 0.5) * polygon.inverse_depth.per_x + at_zero;
                                own[x - left] = own[x - left].max(near);
                            }
                        }
                    }
                }
            }

            let (rows, band_stride) = (target.rows, target.stride);
            let (colors, depths) = target.buffers();
            for row in 0..rows {
                for x in left..right {
                    let (own, at) = ((row + rim) * stride + rim + x - left, row * band_stride + x);
                    if self.inverse_depth[own] > 0.0
                        && depths[at] > self.inverse_depth[own] * COVER_NEARER
                    {
                        let beside = [own - rim, own + rim, own - rim * stride, own + rim * stride];
                        let on_rim = beside.iter().any(|&other| self.inverse_depth[other] == 0.0);
                        let quarter = |color: u32| color >> 2 & 0x3f_3f3f;
                        colors[at] = if on_rim {
                            color
                        } else {
                            3 * quarter(colors[at]) + quarter(color)
                        };
                    }
                }
            }
        }
    }
}
