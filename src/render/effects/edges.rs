//! Smooth edges, from coverage.
//!
//! The renderer knows exactly where each edge runs. Where one passes between two pixels, it cuts a
//! part off one of them, and that part belongs to the other's colour. So each edge of a polygon
//! that was drawn is walked once more, and those pairs of pixels are blended when they are finished.

use fearless_simd::prelude::*;
use glam::Vec2;

use crate::render::bilinear::spread;
use crate::render::geometry::{Edge, Gradient};
use crate::render::job::SetBits;
use crate::render::simd::{Floats, Ints, LANES, pixel_centres};
use crate::render::target::Target;

/// An edge counts as seen if it is no more than this much behind what the pixel shows.
const DEPTH_TOLERANCE: f32 = 1.002;

/// A pixel that takes a share of its neighbour's colour. Both are places in the frame.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Crossing {
    pixel: u32,
    neighbour: u32,
    /// In 256ths.
    share: u32,
}

#[derive(Default)]
pub struct EdgeSmoother {
    within_band: Vec<Crossing>,
    /// These must wait until the neighbouring band is finished too.
    pub between_bands: Vec<Crossing>,
}

impl EdgeSmoother {
    /// Notes where a polygon's edges cross between pixels, if it is seen on their inner side.
    #[inline(always)]
    pub fn trace<S: Simd>(
        &mut self,
        simd: S,
        edges: &[Edge],
        inverse_depth: &Gradient,
        screen_rows: usize,
        target: &Target,
    ) {
        let (width, rows) = (
            target.width as f32,
            Vec2::new(target.rows.start as f32, target.rows.end as f32),
        );
        for &Edge {
            ends: [from, to], ..
        } in edges
        {
            let (low, high, run) = (from.min(to), from.max(to), to - from);
            if high.y < rows.x - 0.5 || low.y > rows.y + 0.5 {
                continue;
            }
            // A steep edge is walked row by row and a shallow one column by column.
            let is_steep = run.y.abs() > run.x.abs();
            let (along, across) = if is_steep { (1, 0) } else { (0, 1) };
            let slope = run[across] / run[along];
            let (mut start, mut end) = (low.y.max(rows.x), high.y.min(rows.y));
            if !is_steep {
                let [a, b] = [rows.x - 0.5, rows.y + 0.5].map(|y| from.x + (y - from.y) / slope);
                (start, end) = (
                    low.x.max(a.min(b)).max(0.0),
                    high.x.min(a.max(b)).min(width),
                );
            }
            // Corners run counter-clockwise, so the inside is right of an edge that goes down.
            let inward = if is_steep {
                run.y.signum()
            } else {
                -run.x.signum()
            };
            let mut first = start.floor();
            while first < end {
                let steps = pixel_centres(simd, first);
                let crossing = (steps - from[along]) * slope + from[across];
                let after = (crossing - 0.5).ceil() + 0.5;
                let inner = after - if inward > 0.0 { 0.0 } else { 1.0 };
                let outer = inner - inward;
                let (x, y, outer_x, outer_y) = match is_steep {
                    true => (inner, steps, outer, steps),
                    false => (steps, inner, steps, outer),
                };
                let is_valid = steps.simd_ge(start)
                    & steps.simd_lt(end)
                    & y.simd_gt(rows.x)
                    & y.simd_lt(rows.y)
                    & x.min(outer_x).simd_gt(0.0)
                    & x.max(outer_x).simd_lt(width)
                    & outer_y.simd_gt(0.0)
                    & outer_y.simd_lt(screen_rows as f32);
                // How far past the pixels' common side the edge lies, towards the inner one.
                let cut = (crossing - (after - 0.5)) * inward;
                let (inner, outer) = (
                    place(x, y, target.width),
                    place(outer_x, outer_y, target.width),
                );
                let cuts_inner = cut.simd_gt(0.0);
                let pixels = cuts_inner.select(inner, outer).to_array();
                let neighbours = cuts_inner.select(outer, inner).to_array();
                let shares = (cut.abs() * 256.0).to_int::<Ints<S>>().to_array();
                let own_depth = (inverse_depth.at(x, y) * DEPTH_TOLERANCE).to_array();
                let (columns, band_rows) = (
                    x.to_int::<Ints<S>>().to_array(),
                    (y - rows.x).to_int::<Ints<S>>().to_array(),
                );
                let leaves_band = (outer_y.simd_lt(rows.x) | outer_y.simd_gt(rows.y)).to_bitmask();
                for lane in SetBits(is_valid.to_bitmask() as u32) {
                    if own_depth[lane]
                        >= target.inverse_depth_at(columns[lane] as usize, band_rows[lane] as usize)
                    {
                        let list = if leaves_band >> lane & 1 == 0 {
                            &mut self.within_band
                        } else {
                            &mut self.between_bands
                        };
                        list.push(Crossing {
                            pixel: pixels[lane] as u32,
                            neighbour: neighbours[lane] as u32,
                            share: shares[lane] as u32,
                        });
                    }
                }
                first += LANES as f32;
            }
        }
    }

    /// Takes the band's finished pixels, and the place of the first of them in the frame.
    pub fn finish_band(&mut self, pixels: &mut [u32], first_pixel: usize) {
        blend(&mut self.within_band, pixels, first_pixel);
    }
}

#[inline(always)]
fn place<S: Simd>(x: Floats<S>, y: Floats<S>, width: usize) -> Ints<S> {
    y.to_int::<Ints<S>>() * width as i32 + x.to_int::<Ints<S>>()
}

/// Blends each crossing and empties the list. All colours are read before any is written, so an
/// edge that two polygons share, and that is therefore listed twice, is still blended once.
pub fn blend(crossings: &mut Vec<Crossing>, pixels: &mut [u32], first_pixel: usize) {
    for Crossing {
        pixel,
        neighbour,
        share,
    } in crossings.iter_mut()
    {
        let color = |place: u32| spread(pixels[place as usize - first_pixel]);
        let sum = color(*pixel) * u64::from(256 - *share) + color(*neighbour) * u64::from(*share);
        let [_, blue, _, green, _, red, ..] = (sum + 0x80_0080_0080).to_le_bytes();
        // The neighbour's place is no longer needed, and holds the new colour.
        *neighbour = u32::from_le_bytes([blue, green, red, 0]);
    }
    for crossing in crossings.drain(..) {
        pixels[crossing.pixel as usize - first_pixel] = crossing.neighbour;
    }
}
