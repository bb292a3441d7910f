//! The span filler: colours a polygon's pixels in one band, a vector at a time.
//!
//! Depth is tested first, and polygons come nearest first, so a hidden pixel costs one comparison.
//! A visible one costs a division, one texel and one multiplication by its light.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::lanes::{Channels, Layer, gather, lane_count, load, pixel_centres, store, whole};
use super::polygon::{Job, Polygon, Shading};
use super::scan::{Edge, Gradient, Spans};
use super::shade::{LightGrid, Shader, SmoothShader, SpanLight};
use super::target::Target;
use super::{Blend, Texture};

/// Lets a decal win against the surface that it lies on, whatever the rounding.
pub const DECAL_NEARER: f32 = 1.0005;

/// A span that needs more than one mip chooses again after this many pixels.
const PIXELS_PER_MIP_CHOICE: usize = 32;

const OPAQUE: u8 = 0;
const MASKED: u8 = 1;
const BLENDED: u8 = 2;

#[inline(always)]
pub fn fill<S: Simd>(
    simd: S,
    job: &Job,
    (polygon, edges): (&Polygon, &[Edge]),
    grid: &mut LightGrid,
    target: &mut Target,
) {
    let spans = Spans::new(simd, edges, target.top as f32, target.width);
    let filler = Filler {
        simd,
        polygon,
        texture: &job.library.textures[polygon.texture],
        spans: &spans,
    };
    match &polygon.shading {
        &Shading::Smooth(gradients) => {
            filler.blend(&mut SmoothShader { gradients, y: 0.0 }, target)
        }
        Shading::Mapped(light) => {
            grid.light_polygon(simd, job, (light, &polygon.inverse_depth), &spans);
            filler.blend(grid, target);
        }
    }
}

struct Filler<'a, S: Simd> {
    simd: S,
    polygon: &'a Polygon,
    texture: &'a Texture,
    spans: &'a Spans<S>,
}

/// Part of a span that takes all its texels from one mip.
struct Run {
    row: usize,
    y: f32,
    /// Where the first vector goes, which may be a little before `start`.
    first_column: usize,
    start: usize,
    end: usize,
    level: usize,
}

impl<S: Simd> Filler<'_, S> {
    /// Each way of blending is compiled apart, so that the inner loop does not branch on it.
    #[inline(always)]
    fn blend(&self, shader: &mut impl Shader<S>, target: &mut Target) {
        match self.polygon.blend {
            Blend::Opaque => self.fill_spans::<OPAQUE>(shader, target),
            Blend::Masked => self.fill_spans::<MASKED>(shader, target),
            _ => self.fill_spans::<BLENDED>(shader, target),
        }
    }

    #[inline(always)]
    fn fill_spans<const MODE: u8>(&self, shader: &mut impl Shader<S>, target: &mut Target) {
        let (simd, spans) = (self.simd, self.spans);
        let at_start = self.mip_levels(spans.start + 0.5, spans.y);
        let at_end = self.mip_levels(spans.end - 0.5, spans.y);
        for (row, start, end) in spans.rows() {
            let y = spans.y[row];
            let mut run = Run {
                row,
                y,
                first_column: shader.begin_span(simd, row, y, start, end),
                start,
                end,
                level: at_start[row] as usize,
            };
            let one_mip = at_start[row] == at_end[row];
            let (mut levels, mut piece) = ([0; 16], 16);
            loop {
                if !one_mip {
                    if piece == levels.len() {
                        (levels, piece) = (self.mip_levels_along(run.first_column, end, y), 0);
                    }
                    let alike = levels[piece..]
                        .iter()
                        .take_while(|&&level| level == levels[piece])
                        .count();
                    run.level = levels[piece] as usize;
                    run.end = end.min(run.first_column + alike * PIXELS_PER_MIP_CHOICE);
                    piece += alike;
                }
                self.fill_run::<MODE>(&run, shader, target);
                if run.end == end {
                    break;
                }
                run.first_column = run.end;
            }
        }
    }

    #[inline(always)]
    fn fill_run<const MODE: u8>(&self, run: &Run, shader: &impl Shader<S>, target: &mut Target) {
        let (simd, polygon, y) = (self.simd, self.polygon, run.y);
        let mip = self.texture.mip(run.level);
        let (level, row_shift) = (run.level as u32, mip.width.trailing_zeros());
        let (last_column, last_row) = (mip.width as u32 - 1, mip.height as u32 - 1);
        let (opacity, row_start) = (polygon.opacity, run.row * target.stride);
        let cover = if polygon.blend == Blend::Add {
            0
        } else {
            opacity
        };
        let (colors, depths) = target.buffers();
        let (inverse_depth, [u, v]) = (polygon.inverse_depth, polygon.uv);
        let (start, end) = (run.start as i32 as f32, run.end as i32 as f32);

        let (all_texels, shader) = (mip.texels.as_slice(), shader.on_span(simd));

        let mut x = pixel_centres(simd, run.first_column);
        let mut column = run.first_column;
        while column < run.end {
            let at = row_start + column;
            let near = inverse_depth.at(x, y);
            let old_near: S::f32s = load(simd, depths, at);
            let biased = if MODE == BLENDED {
                near * DECAL_NEARER
            } else {
                near
            };
            let mut shows = biased.simd_gt(old_near) & x.simd_gt(start) & x.simd_lt(end);
            if shows.any_true() {
                let z = near.recip();
                let texel_x = whole::<S>(u.at(x, y) * z) >> level & last_column;
                let texel_y = whole::<S>(v.at(x, y) * z) >> level & last_row;
                let texels = gather(simd, all_texels, texel_y << row_shift | texel_x);
                let mut pixels = Channels::<S>::of(texels).lit(shader.light(simd, column, x, z));
                let behind: S::u32s = load(simd, colors, at);
                if MODE == MASKED {
                    shows &= texels.bitcast::<S::i32s>().simd_lt(0);
                }
                if MODE == BLENDED {
                    let faded = Channels::<S>::of(pixels | texels & 0xff00_0000)
                        .scaled(Channels::splat(simd, [opacity, opacity, opacity, cover]));
                    pixels = Layer::new(simd, faded).over(behind);
                } else {
                    store(shows.select(near, old_near), depths, at);
                }
                store(shows.select(pixels, behind), colors, at);
            }
            column += lane_count::<S>();
            x += lane_count::<S>() as f32;
        }
    }

    /// The mip for the middle of each of the next sixteen pieces of a span.
    #[inline(always)]
    fn mip_levels_along(&self, from: usize, end: usize, y: f32) -> [i32; 16] {
        let middles = f32x16::from_fn(self.simd, |i| {
            (i as f32 + 0.5) * PIXELS_PER_MIP_CHOICE as f32
        });
        let x = (middles + from as f32).min(end as f32 - 0.5);
        self.mip_levels(x, f32x16::splat(self.simd, y))
    }

    /// The mip whose texels are nearest to a pixel's size, at sixteen places.
    #[inline(always)]
    fn mip_levels(&self, x: f32x16<S>, y: f32x16<S>) -> [i32; 16] {
        #[inline(always)]
        fn value<S: Simd>(gradient: &Gradient, x: f32x16<S>, y: f32x16<S>) -> f32x16<S> {
            x * gradient.per_x + y * gradient.per_y + gradient.at_origin
        }
        let inverse_depth = &self.polygon.inverse_depth;
        let z = value(inverse_depth, x, y).recip();
        let mut across = f32x16::splat(self.simd, 0.0);
        let mut down = across;
        for over_z in &self.polygon.uv {
            // The quotient rule, without its last factor of z.
            let texel = value(over_z, x, y) * z;
            let per_x = texel * inverse_depth.per_x - over_z.per_x;
            let per_y = texel * inverse_depth.per_y - over_z.per_y;
            across += per_x * per_x;
            down += per_y * per_y;
        }
        let step_squared = across.max(down) * z * z;
        // A float's exponent is its logarithm, which is halved to undo the square, and rounded.
        let exponent = (step_squared.bitcast::<i32x16<S>>() >> 23) - 127;
        ((exponent + 1) >> 1).max(0).min(16).to_array()
    }
}
