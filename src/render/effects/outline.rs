//! Draws round a thing's silhouette, and shows it through its cover as a faint fill.
//!
//! The thing's depth is drawn again by itself, a few rows past the band on both sides. Its pixels
//! that lost to something nearer are hidden, and a rim is where its pixels and others are near.
//! Things with one outline whose boxes overlap are done together, so a crowd costs only its area.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::render::color::RGB;
use crate::render::cull::{Entry, Share};
use crate::render::geometry::{BAND_ROWS, Spans};
use crate::render::job::Job;
use crate::render::polygon::Polygons;
use crate::render::scene::{Outline, OutlineStyle};
use crate::render::simd::{Floats, LANES, Stored, Words, from_quarters, pixel_centres};
use crate::render::target::{TILE, TILE_ROWS, Target};

/// Cover must be this much nearer, so that a thing does not count as hidden by its own parts.
const COVER_NEARER: f32 = 1.01;
const SCREEN_ROWS_PER_RIM_PIXEL: usize = 400;
/// The outer of a contour's two lines, which sets it off from a ground of its own colour.
const INK: u32 = 0x06_05_0a;

#[derive(Default)]
pub struct Outliner {
    /// Those that reach this band, by their outline and then from the left.
    parts: Vec<(Outline, Entry)>,
    /// The bits of a thing's own 1/z, with a margin as wide as the rim on every side.
    own: Vec<u32>,
    stride: usize,
    rim: usize,
    /// The band's tiles under foremost things, as they were before anything translucent.
    clear_colors: Vec<Stored<u32>>,
}

/// The columns of tiles that a part and its rim may touch.
fn columns_of(part: &Entry, rim: usize, width: usize) -> Range<usize> {
    let left = usize::from(part.pixels.left).saturating_sub(rim);
    left / TILE
        ..(usize::from(part.pixels.right) + rim)
            .min(width)
            .div_ceil(TILE)
}

impl Outliner {
    /// To be called before the band's glass and billboards are drawn.
    pub fn prepare(&mut self, job: &Job, shares: &[Share], target: &Target) {
        self.rim = (job.viewport.height.div_ceil(SCREEN_ROWS_PER_RIM_PIXEL)).min(BAND_ROWS / 2);
        let rows = self.rows(target);
        self.parts.clear();
        let parts = shares.iter().flat_map(|share| &share.outlined);
        (self.parts).extend(parts.filter(|(_, part)| part.pixels.meets_rows(&rows)));
        (self.parts).sort_unstable_by_key(|(outline, part)| (*outline, part.pixels.left));
        self.clear_colors
            .resize(target.colors.len(), Stored::default());
        let foremost = self.parts.iter().rev();
        for (_, part) in foremost.take_while(|(outline, _)| outline.style == OutlineStyle::Foremost)
        {
            let columns = columns_of(part, self.rim, target.width);
            let tiles = columns.start * TILE_ROWS..columns.end * TILE_ROWS;
            self.clear_colors[tiles.clone()].copy_from_slice(&target.colors[tiles]);
        }
    }

    fn rows(&self, target: &Target) -> Range<usize> {
        target.rows.start.saturating_sub(self.rim)..target.rows.end + self.rim
    }

    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        polygons: &mut Polygons,
        target: &mut Target,
    ) {
        let mut first = 0;
        while let Some(&(outline, part)) = self.parts.get(first) {
            let (mut columns, mut end) = (columns_of(&part, self.rim, target.width), first + 1);
            while let Some((next, part)) = self.parts.get(end)
                && let more = columns_of(part, self.rim, target.width)
                && *next == outline
                && more.start < columns.end
            {
                (columns.end, end) = (columns.end.max(more.end), end + 1);
            }
            self.stride = columns.len() * TILE + 2 * self.rim + LANES;
            self.own.clear();
            self.own.resize(self.stride * (BAND_ROWS + 2 * self.rim), 0);
            for part in first..end {
                let instance = self.parts[part].1.index;
                self.draw_depth(simd, job, instance, &columns, polygons, target);
            }
            self.paint(simd, outline, columns, target);
            first = end;
        }
    }

    #[inline(always)]
    fn draw_depth<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        instance: u32,
        columns: &Range<usize>,
        polygons: &mut Polygons,
        target: &Target,
    ) {
        let (left, right) = (columns.start * TILE, columns.end * TILE);
        let rows = self.rows(target);
        // The band and its margins are more rows than a vector has lanes.
        let fold = target.rows.start + BAND_ROWS - self.rim;
        let halves = [(0, rows.start..fold), (BAND_ROWS, fold..rows.end)];
        let range = polygons.of(job, instance);
        let (all, stride, rim) = (self.own.as_mut_slice(), self.stride, self.rim);
        for polygon in &polygons.list[range] {
            for (first_row, rows) in &halves {
                if !polygon.pixels.meets_rows(rows) {
                    continue;
                }
                let top = (target.rows.start + first_row) as i32 as f32 - rim as i32 as f32;
                let spans = Spans::new(simd, polygons.edges(polygon), top, target.width);
                let depth = polygon.gradients.inverse_depth;
                for (row, start, end) in spans.rows() {
                    let Some(own) =
                        all.get_mut((first_row + row) * stride..(first_row + row + 1) * stride)
                    else {
                        break;
                    };
                    let at_zero = depth.on_row(top + row as i32 as f32 + 0.5);
                    let mut first = start.max(left);
                    while first < end.min(right) {
                        let own = &mut own[rim + first - left..][..LANES];
                        let x = pixel_centres(simd, first as i32 as f32);
                        let old: Floats<S> = Words::from_slice(simd, own).bitcast();
                        let new = (x.simd_lt(end as i32 as f32))
                            .select(x * depth.per_x + at_zero, Floats::splat(simd, 0.0));
                        new.max(old).to_bits().store_slice(own);
                        first += LANES;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn paint<S: Simd>(
        &self,
        simd: S,
        outline: Outline,
        columns: Range<usize>,
        target: &mut Target,
    ) {
        let (rim, stride, color) = (self.rim, self.stride, outline.color & RGB);
        let line = Words::splat(simd, color);
        for tile in columns.start * TILE_ROWS..columns.end * TILE_ROWS {
            let at = (tile % TILE_ROWS * TILE + rim) * stride
                + (tile / TILE_ROWS - columns.start) * TILE
                + rim;
            let own = self.tile_at(simd, at);
            let is_own = own.simd_gt(0.0);
            let is_hidden = is_own & target.depths[tile].load(simd).simd_gt(own * COVER_NEARER);
            let is_unchanged = match outline.style {
                OutlineStyle::WhereHidden => !is_hidden.any_true(),
                OutlineStyle::Contour => (is_own & !is_hidden).all_true(),
                OutlineStyle::Foremost => false,
            };
            if is_unchanged {
                continue;
            }
            let (farthest, nearest) = self.around(simd, at, rim);
            if !own.max(nearest).simd_gt(0.0).any_true() {
                continue;
            }
            let mut old = target.colors[tile].load(simd);
            if outline.style == OutlineStyle::Foremost {
                // An eighth of the smoke stays, so that the thing is still seen to be in it.
                let clear = self.clear_colors[tile].load(simd);
                old = is_own.select((clear >> 3 & 0x1f_1f1f) * 7 + (old >> 3 & 0x1f_1f1f), old);
            }
            let faint = (old >> 2 & 0x3f_3f3f) * 3 + (color >> 2 & 0x3f_3f3f);
            let new = if outline.style == OutlineStyle::WhereHidden {
                is_hidden.select(farthest.simd_eq(0.0).select(line, faint), old)
            } else {
                let (_, close) = self.around(simd, at, rim.div_ceil(2));
                let outside = nearest.simd_gt(0.0).select(Words::splat(simd, INK), old);
                let outside = close.simd_gt(0.0).select(line, outside);
                is_own.select(is_hidden.select(faint, old), outside)
            };
            target.colors[tile].store(new);
        }
    }

    /// The least and the greatest 1/z of the four pixels that are `reach` away from each of a tile's.
    #[inline(always)]
    fn around<S: Simd>(&self, simd: S, at: usize, reach: usize) -> (Floats<S>, Floats<S>) {
        let (left, right) = (
            self.tile_at(simd, at - reach),
            self.tile_at(simd, at + reach),
        );
        let over = self.tile_at(simd, at - reach * self.stride);
        let under = self.tile_at(simd, at + reach * self.stride);
        (
            left.min(right).min(over.min(under)),
            left.max(right).max(over.max(under)),
        )
    }

    #[inline(always)]
    fn tile_at<S: Simd>(&self, simd: S, at: usize) -> Floats<S> {
        let own = &self.own[at..at + 3 * self.stride + TILE];
        let row = |row: usize| &own[row * self.stride..][..TILE].as_chunks().0[0];
        from_quarters(simd, [row(0), row(1), row(2), row(3)]).bitcast()
    }
}
