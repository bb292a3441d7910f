//! Billboards, which have a filler of their own.
//!
//! A square parallel to the screen has one depth, needs no division, and takes the same texel
//! columns on every row. So the filler works down one vector-wide strip at a time: it finds the
//! columns once, and fetches and tints texels again only when it reaches a new row of them.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::camera::NEAR;
use super::lanes::{Channels, Layer, lane_count, load, pixel_centres, store, whole, word_picker};
use super::polygon::Job;
use super::scan::{BAND_ROWS, row_centres};
use super::target::Target;
use super::viewport::PixelBox;
use super::{Billboard, TextureKey};

/// A billboard on the screen.
pub struct Sprite {
    pub pixels: PixelBox,
    pub inverse_depth: f32,
    /// Its top left corner, which may be off the screen.
    corner: Vec2,
    /// The share of its side that one pixel covers.
    per_pixel: f32,
    texture: TextureKey,
    /// Premultiplied red, green, blue and cover, from 0 to 256.
    tint: [u16; 4],
}

impl Sprite {
    #[inline(always)]
    pub fn new(job: &Job, billboard: &Billboard) -> Option<Self> {
        let centre = job.viewport.from_world.transform_point3(billboard.position);
        if !(centre.z >= NEAR && job.viewport.sees(centre, billboard.size)) {
            return None;
        }
        let side = billboard.size * job.viewport.focal / centre.z;
        let corner = job.viewport.project(centre) - side / 2.0;
        let [red, green, blue, alpha] = billboard.color.to_array();
        let cover = if billboard.additive { 0.0 } else { 1.0 };
        let factor = |share: f32| ((share * alpha).clamp(0.0, 1.0) * 256.0 + 0.5) as u16;
        Some(Self {
            pixels: job.viewport.pixels_between(corner, corner + side)?,
            inverse_depth: centre.z.recip(),
            corner,
            per_pixel: side.recip(),
            texture: billboard.texture,
            tint: [factor(red), factor(green), factor(blue), factor(cover)],
        })
    }

    #[inline(always)]
    pub fn fill<S: Simd>(&self, simd: S, job: &Job, target: &mut Target) {
        let texture = &job.library.textures[self.texture];
        let step = texture.mip(0).width.max(texture.mip(0).height) as f32 * self.per_pixel;
        let exponent = ((step * step).to_bits() >> 23) as i32 - 127;
        // This mip has under two texels to a pixel, so two vectors of them serve one of pixels.
        let mip = texture.mip(((exponent + 1) >> 1).max(0) as usize);
        let texels_per_pixel = Vec2::new(mip.width as f32, mip.height as f32) * self.per_pixel;

        let (top, stride) = (target.top, target.stride);
        let rows = usize::from(self.pixels.top).saturating_sub(top)
            ..(usize::from(self.pixels.bottom) - top).min(BAND_ROWS);
        let texel_rows = (row_centres(simd, top as f32) - self.corner.y) * texels_per_pixel.y;
        let texel_rows: i32x16<S> = texel_rows.to_int();
        let row_starts =
            (texel_rows.max(0).min(mip.height as i32 - 1) * mip.width as i32).to_array();

        let tint = Channels::splat(simd, self.tint);
        let (left, right) = (
            usize::from(self.pixels.left),
            usize::from(self.pixels.right),
        );
        let lanes = lane_count::<S>();
        // Wide sprites go by whole cache lines; a narrow one should not be cut in two by them.
        let mut column = if right - left > 4 * lanes {
            left / lanes * lanes
        } else {
            left
        };
        while column < right {
            let strip = column;
            column += lanes;
            if target.hides(simd, strip, column.min(right), self.inverse_depth) {
                continue;
            }
            let x = pixel_centres(simd, strip);
            let inside = x.simd_gt(left as i32 as f32) & x.simd_lt(right as i32 as f32);
            let near = inside.select(
                S::f32s::splat(simd, self.inverse_depth),
                S::f32s::splat(simd, 0.0),
            );
            let texel_x = whole::<S>(((x - self.corner.x) * texels_per_pixel.x).max(0.0));
            let texel_x = texel_x.min(mip.width as u32 - 1);
            let first = texel_x.as_slice()[0];
            let picker = word_picker::<S>(texel_x - first);

            let (colors, depths) = target.buffers();
            let mut row = rows.start;
            while row < rows.end {
                let row_start = row_starts[row];
                let window = &mip.texels[row_start as usize + first as usize..][..2 * lanes];
                let (low, high): (S::u32s, S::u32s) =
                    (load(simd, window, 0), load(simd, window, lanes));
                let texels = low.concat_swizzle_dyn(high, picker);
                let layer = Layer::new(simd, Channels::<S>::of(texels).scaled(tint));
                let is_clear = texels.simd_eq(0).all_true();
                while row < rows.end && row_starts[row] == row_start {
                    if !is_clear {
                        let at = row * stride + strip;
                        let shows = near.simd_gt(load::<S, S::f32s>(simd, depths, at));
                        let behind: S::u32s = load(simd, colors, at);
                        store(shows.select(layer.over(behind), behind), colors, at);
                    }
                    row += 1;
                }
            }
        }
    }
}
