//! Billboards, which have a filler of their own.
//!
//! A square parallel to the screen has one depth and takes the same texel columns on every row. So
//! each row of texels is stretched to the billboard's width and tinted once, however many rows of
//! pixels it covers, and a pixel only blends the stretched rows above and below it.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec4};

use crate::render::color::{self, Factors, ONE, RGB, WEIGHT, Wide, weight_pairs};
use crate::render::cull::Entry;
use crate::render::job::Job;
use crate::render::quality::Filter;
use crate::render::simd::{
    LANES, Shorts, Stored, Words, from_quarters, pick, pixel_centres, splat_quarters, truncate,
};
use crate::render::target::{TILE, TILE_ROWS, Target, tile_columns};
use crate::render::texture::Mip;

/// A soft billboard fades out over this share of its size in front of a surface.
const SOFT_SHARE: f32 = 0.4;

/// Where sixteen columns or rows of pixels fall in a mip.
struct Places<S: Simd> {
    /// The nearest texel, or the first of the two that are blended.
    texels: Words<S>,
    /// A pair of byte weights for those two.
    weights: Words<S>,
    is_inside: fearless_simd::mask32x16<S>,
}

/// One axis of a billboard on the screen.
#[derive(Clone, Copy)]
struct Axis {
    /// Where its first edge is, which may be off the screen.
    origin: f32,
    texels_per_pixel: f32,
    last_texel: f32,
    pixels: [u16; 2],
}

impl Axis {
    #[inline(always)]
    fn places<S: Simd, const FILTERED: bool>(&self, simd: S, first_pixel: usize) -> Places<S> {
        let centres = pixel_centres(simd, first_pixel as i32 as f32);
        let exact =
            (centres - self.origin) * self.texels_per_pixel - if FILTERED { 0.5 } else { 0.0 };
        let exact = truncate(
            exact.max(0.0).min(self.last_texel) * WEIGHT as f32 + if FILTERED { 0.5 } else { 0.0 },
        );
        Places {
            texels: exact >> WEIGHT.ilog2(),
            weights: weight_pairs(exact & (WEIGHT as u32 - 1)),
            is_inside: centres.simd_gt(f32::from(self.pixels[0]))
                & centres.simd_lt(f32::from(self.pixels[1])),
        }
    }
}

struct Sprite<'a> {
    entry: &'a Entry,
    mip: &'a Mip,
    axes: [Axis; 2],
    /// Premultiplied blue, green, red and alpha, as fractions.
    tint: [i16; 4],
    is_additive: bool,
    glows: bool,
    /// It is whole in front of surfaces whose 1/z is under this.
    soft_inverse_depth: f32,
}

impl<'a> Sprite<'a> {
    #[inline(always)]
    fn new(job: &Job<'a>, entry: &'a Entry) -> Option<Self> {
        let (viewport, billboard) = (&job.viewport, &job.scene.billboards[entry.index as usize]);
        let centre = viewport.from_world.transform_point3(billboard.position);
        if viewport.clip_plane.dot(centre.extend(1.0)) < 0.0 {
            return None;
        }
        let scale = viewport.focal * entry.inverse_depth;
        let side = billboard.size * scale;
        let corner = viewport.centre + centre.truncate() * scale - side / 2.0;
        let (texture, finish) = (
            &job.library.textures[billboard.texture],
            job.library.finish(billboard.texture),
        );
        let per_pixel = side.recip();
        let step = texture.mip(0).width.max(texture.mip(0).height) as i32 as f32 * per_pixel;
        // This mip has under two texels to a pixel, which is what `pick` needs.
        let exponent = ((step * step).to_bits() >> 23) as i32 - 127;
        let mip = texture.mip(((exponent + 1) >> 1).max(0) as usize);
        let size = Vec2::new(mip.width as i32 as f32, mip.height as i32 as f32);
        let axis = |axis: usize, pixels: [u16; 2]| Axis {
            origin: corner[axis],
            texels_per_pixel: size[axis] * per_pixel,
            last_texel: size[axis] - 1.0,
            pixels,
        };
        let tint = billboard.color.with_w(1.0) * (billboard.color.w * job.clearness(centre));
        let tint = tint.max(Vec4::ZERO).min(Vec4::ONE) * ONE;
        let is_soft = job.features.soft_particles && finish.is_soft;
        Some(Self {
            entry,
            mip,
            axes: [
                axis(0, [entry.pixels.left, entry.pixels.right]),
                axis(1, [entry.pixels.top, entry.pixels.bottom]),
            ],
            tint: [tint.z as i16, tint.y as i16, tint.x as i16, tint.w as i16],
            is_additive: billboard.additive,
            glows: billboard.additive || finish.glow > 0.0,
            soft_inverse_depth: match is_soft {
                true => (centre.z + SOFT_SHARE * billboard.size).recip(),
                false => entry.inverse_depth,
            },
        })
    }
}

/// One thread's memory for filling billboards.
#[derive(Default)]
pub struct SpriteFiller {
    /// A clear row, and then the stretched rows that the band needs.
    stretched: Vec<Stored<u32>>,
}

impl SpriteFiller {
    #[inline(never)]
    pub fn fill<S: Simd>(&mut self, simd: S, job: &Job, entry: &Entry, target: &mut Target) {
        simd.vectorize(
            #[inline(always)]
            || match Sprite::new(job, entry) {
                Some(sprite) if job.features.filter == Filter::Nearest => {
                    self.fill_as::<S, false>(simd, &sprite, target)
                }
                Some(sprite) => self.fill_as::<S, true>(simd, &sprite, target),
                None => {}
            },
        );
    }

    #[inline(always)]
    fn fill_as<S: Simd, const FILTERED: bool>(
        &mut self,
        simd: S,
        sprite: &Sprite,
        target: &mut Target,
    ) {
        let (pixels, columns) = (sprite.entry.pixels, tile_columns(sprite.entry.pixels));
        let down = sprite.axes[1].places::<S, FILTERED>(simd, target.rows.start);
        let texel_rows = down.texels.to_array();
        let first_row = texel_rows[0];
        let row_count = (texel_rows[LANES - 1] - first_row) as usize + 1 + usize::from(FILTERED);
        let strips = columns.len().div_ceil(LANES / TILE);
        if self.stretched.len() < strips * (row_count + 1) {
            self.stretched
                .resize(strips * (row_count + 1), Stored::default());
        }
        for strip in 0..strips {
            let left = columns.start * TILE + strip * LANES;
            self.stretch::<S, FILTERED>(
                simd,
                sprite,
                left,
                (first_row as usize, row_count),
                (strip, strips),
            );
        }

        // Rows of pixels outside the billboard take the clear row, so no edge needs a mask.
        let zero = Words::splat(simd, 0);
        let upper = down.is_inside.select(down.texels - first_row + 1, zero);
        let lower = Stored(down.is_inside.select(upper + 1, zero).to_array());
        let (upper, weights) = (Stored(upper.to_array()), Stored(down.weights.to_array()));
        let rows = target.tile_rows(pixels);
        let colors = &mut target.colors.as_chunks_mut::<TILE_ROWS>().0[columns.clone()];
        let depths = &target.depths.as_chunks::<TILE_ROWS>().0[columns.clone()];
        let (near, soft) = (sprite.entry.inverse_depth, sprite.soft_inverse_depth);
        let (kept, is_additive) = (if sprite.glows { !0 } else { RGB }, sprite.is_additive);
        for row in rows.start..rows.end.min(TILE_ROWS) {
            let above = self.four_rows(upper.quarter(row), strips, colors.len());
            let below = if FILTERED {
                self.four_rows(lower.quarter(row), strips, colors.len())
            } else {
                above
            };
            let weights = Wide::spread_low(splat_quarters(simd, weights.quarter(row)));
            for column in 0..colors.len() {
                let mut new = tile_of(simd, &above, column);
                if FILTERED {
                    new = Wide::zip(new, tile_of(simd, &below, column))
                        .weighted(weights)
                        .unweighted();
                }
                let depth = depths[column][row].load(simd);
                if soft >= near {
                    new = depth.simd_lt(near).select(new, zero);
                } else if depth.simd_ge(soft).any_true() {
                    new = Factors::new((depth - near) * (soft - near).recip()).scale(new);
                }
                let old = &mut colors[column][row];
                let behind = match is_additive {
                    true => old.load(simd),
                    false => Factors::from_alpha(!new).scale(old.load(simd)),
                };
                old.store(color::add(new & kept, behind));
            }
        }
    }

    /// Stretches and tints some rows of texels for the sixteen columns of pixels from `left` on.
    #[inline(always)]
    fn stretch<S: Simd, const FILTERED: bool>(
        &mut self,
        simd: S,
        sprite: &Sprite,
        left: usize,
        (first_row, row_count): (usize, usize),
        (strip, strips): (usize, usize),
    ) {
        let (mip, across) = (sprite.mip, sprite.axes[0].places::<S, FILTERED>(simd, left));
        let first = across.texels[0];
        let (indices, weights) = (across.texels - first, Wide::spread_low(across.weights));
        let tint = Shorts::block_splat(fearless_simd::i16x8::from_fn(
            simd,
            #[inline(always)]
            |i| sprite.tint[i % 4],
        ));
        let tint = if FILTERED {
            (tint >> WEIGHT.ilog2()) + ((tint >> (WEIGHT.ilog2() - 1)) & 1)
        } else {
            tint
        };
        let zero = Words::splat(simd, 0);
        let (stretched, texels, width, last_row) = (
            self.stretched.as_mut_slice(),
            mip.texels.as_slice(),
            mip.width,
            mip.height - 1,
        );
        stretched[strip].store(zero);
        for row in 0..row_count {
            let start = (first_row + row).min(last_row) * width + first as usize;
            let Some(window) = texels[start..].first_chunk() else {
                return;
            };
            let texels = match FILTERED {
                true => {
                    Wide::zip(pick(window, indices), pick(window, indices + 1)).weighted(weights)
                }
                false => Wide::of(pick(window, indices)),
            };
            let tinted = texels.times(Wide(tint, tint)).packed();
            stretched[(row + 1) * strips + strip].store(across.is_inside.select(tinted, zero));
        }
    }

    /// The stretched rows with these numbers, each as the pixels of `columns` tiles.
    #[inline(always)]
    fn four_rows(&self, numbers: &[u32; 4], strips: usize, columns: usize) -> [&[[u32; TILE]]; 4] {
        let all = Stored::quarters(&self.stretched);
        let row =
            |index: usize| &all[numbers[index] as usize * strips * (LANES / TILE)..][..columns];
        [row(0), row(1), row(2), row(3)]
    }
}

#[inline(always)]
fn tile_of<S: Simd>(simd: S, [a, b, c, d]: &[&[[u32; TILE]]; 4], column: usize) -> Words<S> {
    from_quarters(simd, [&a[column], &b[column], &c[column], &d[column]])
}
