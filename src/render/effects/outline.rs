//! Shows a hidden thing through its cover: a bright rim round a faint fill.
//!
//! The thing's depth is drawn again by itself, a few rows past the band on both sides. Its pixels
//! that lost to something nearer are hidden, and those near a pixel that it misses are its rim.

use fearless_simd::prelude::*;

use crate::render::color::RGB;
use crate::render::cull::{Entry, Share};
use crate::render::geometry::{BAND_ROWS, PixelBox, Spans};
use crate::render::job::Job;
use crate::render::polygon::Polygons;
use crate::render::simd::{Floats, LANES, Words, from_quarters, pixel_centres};
use crate::render::target::{TILE, TILE_ROWS, Target, tile_columns};

/// Cover must be this much nearer, so that a thing does not count as hidden by its own parts.
const COVER_NEARER: f32 = 1.01;
const SCREEN_ROWS_PER_RIM_PIXEL: usize = 400;

#[derive(Default)]
pub struct Outliner {
    /// The bits of the thing's own 1/z, with a margin as wide as the rim on every side.
    own: Vec<u32>,
    stride: usize,
    rim: usize,
}

impl Outliner {
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        shares: &[Share],
        polygons: &mut Polygons,
        target: &mut Target,
    ) {
        self.rim = job
            .viewport
            .height
            .div_ceil(SCREEN_ROWS_PER_RIM_PIXEL)
            .min(BAND_ROWS / 2);
        let rows = target.rows.start.saturating_sub(self.rim)..target.rows.end + self.rim;
        let mut parts: Vec<&(u32, Entry)> =
            shares.iter().flat_map(|share| &share.outlined).collect();
        parts.retain(|(_, part)| part.pixels.meets_rows(&rows));
        parts.sort_by_key(|(color, _)| *color);
        for parts in parts.chunk_by(|a, b| a.0 == b.0) {
            let pixels = parts
                .iter()
                .fold(PixelBox::NONE, |all, (_, part)| all.union(part.pixels));
            let columns = tile_columns(pixels);
            let (left, right) = (columns.start * TILE, columns.end * TILE);
            self.stride = right - left + 2 * self.rim + LANES;
            self.own.clear();
            self.own.resize(self.stride * (BAND_ROWS + 2 * self.rim), 0);
            for (_, part) in parts {
                let range = polygons.of(job, part.index);
                for polygon in &polygons.list[range] {
                    for first_row in [0, BAND_ROWS] {
                        if !polygon.pixels.meets_rows(&rows) {
                            break;
                        }
                        let top = (target.rows.start + first_row) as f32 - self.rim as f32;
                        let spans = Spans::new(simd, polygons.edges(polygon), top, target.width);
                        let depth = polygon.gradients.inverse_depth;
                        for (row, start, end) in spans.rows() {
                            let Some(own) =
                                self.own.chunks_exact_mut(self.stride).nth(first_row + row)
                            else {
                                break;
                            };
                            let at_zero = depth.on_row(top + row as f32 + 0.5);
                            for first in (start.max(left)..end.min(right)).step_by(LANES) {
                                let own = &mut own[self.rim + first - left..][..LANES];
                                let x = pixel_centres(simd, first as i32 as f32);
                                let old: Floats<S> = Words::from_slice(simd, own).bitcast();
                                let new = x
                                    .simd_lt(end as i32 as f32)
                                    .select(old.max(x * depth.per_x + at_zero), old);
                                new.to_bits().store_slice(own);
                            }
                        }
                    }
                }
            }
            self.paint(simd, parts[0].0 & RGB, columns, target);
        }
    }

    #[inline(always)]
    fn paint<S: Simd>(
        &self,
        simd: S,
        color: u32,
        columns: std::ops::Range<usize>,
        target: &mut Target,
    ) {
        let (rim, stride) = (self.rim, self.stride);
        for tile in columns.start * TILE_ROWS..columns.end * TILE_ROWS {
            let at = (tile % TILE_ROWS * TILE + rim) * stride
                + (tile / TILE_ROWS - columns.start) * TILE
                + rim;
            let own = self.tile_at(simd, at);
            let is_hidden =
                own.simd_gt(0.0) & target.depths[tile].load(simd).simd_gt(own * COVER_NEARER);
            if is_hidden.any_true() {
                let beside = self
                    .tile_at(simd, at - rim)
                    .min(self.tile_at(simd, at + rim));
                let over_under = self
                    .tile_at(simd, at - rim * stride)
                    .min(self.tile_at(simd, at + rim * stride));
                let old = target.colors[tile].load(simd);
                let faint = (old >> 2 & 0x3f_3f3f) * 3 + (color >> 2 & 0x3f_3f3f);
                let new = beside
                    .min(over_under)
                    .simd_eq(0.0)
                    .select(Words::splat(simd, color), faint);
                target.colors[tile].store(is_hidden.select(new, old));
            }
        }
    }

    #[inline(always)]
    fn tile_at<S: Simd>(&self, simd: S, at: usize) -> Floats<S> {
        let row = |row: usize| &self.own[at + row * self.stride..][..TILE].as_chunks().0[0];
        from_quarters(simd, [row(0), row(1), row(2), row(3)]).bitcast()
    }
}
