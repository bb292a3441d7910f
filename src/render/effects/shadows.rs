//! The shadows of moving things, in their real shapes.
//!
//! A thing's silhouette is drawn as its light sees it, into a few rows of bits, and blurred. Each
//! pixel near the thing is then taken back into the world by its depth and looked up in that
//! picture, so the shadow drapes over floors, steps and walls alike.

use fearless_simd::prelude::*;
use glam::{Affine3A, Mat3, Vec2, Vec3};

use crate::render::bilinear::{PairedImage, REPEAT};
use crate::render::color::{ALPHA, Factors, channel};
use crate::render::geometry::{BAND_ROWS, Edge, Gradient, PixelBox, Spans};
use crate::render::job::Job;
use crate::render::scene::{Blend, Instance, Shadow};
use crate::render::simd::{Floats, Words, truncate};
use crate::render::target::{TILE_ROWS, Target, centres_of_tile, tile_columns};

/// A row of a silhouette is the bits of one `u64`.
const MAX_SIDE: usize = 64;

/// The weights of the blur, and the clear texels that it needs round the silhouette.
const BLUR: [u16; 5] = [1, 4, 6, 4, 1];
const MARGIN: f32 = 3.5;

/// A shadow ends this far beyond its thing, so that it seldom passes through a wall, and fades over
/// the last part of the way.
const REACH_METRES: f32 = 3.5;
const FADE_METRES: f32 = 1.5;

/// One shadow, ready to be laid on the picture.
#[repr(align(128))] // Two threads never write to one cache line.
pub struct Silhouette {
    /// `None` if the shadow is out of view.
    pixels: Option<PixelBox>,
    image: PairedImage,
    /// From camera space to the shadow's box, in which each axis runs from 0 to 1, and z away from
    /// the light.
    to_box: Affine3A,
    /// The strength at z is `(1 - z) * fade`, but no more than `strength`.
    fade: f32,
    strength: f32,
    points: Vec<Vec3>,
}

impl Default for Silhouette {
    fn default() -> Self {
        Self {
            pixels: None,
            image: PairedImage::black(1, 1),
            to_box: Affine3A::IDENTITY,
            fade: 0.0,
            strength: 0.0,
            points: Vec::new(),
        }
    }
}

impl Silhouette {
    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, job: &Job, shadow: &Shadow) {
        let is_solid =
            |instance: &&Instance| matches!(instance.blend, Blend::Opaque | Blend::Masked);
        let instances = job.scene.instances[shadow.instances.clone()]
            .iter()
            .filter(is_solid);
        let (right, down) = (-shadow.toward_light).any_orthonormal_pair();
        let to_light =
            Affine3A::from_mat3(Mat3::from_cols(right, down, -shadow.toward_light).transpose());
        self.points.clear();
        for instance in instances.clone() {
            let transform = to_light * instance.transform;
            let positions = job.library.meshes[instance.mesh].positions.iter();
            self.points
                .extend(positions.map(|&position| transform.transform_point3(position)));
        }
        let low = self
            .points
            .iter()
            .fold(Vec3::MAX, |low, &point| low.min(point));
        let high = self
            .points
            .iter()
            .fold(Vec3::MIN, |high, &point| high.max(point));
        let width = (high - low).truncate().max_element();
        self.pixels = None;
        if !width.is_normal() || width < 0.0 {
            return;
        }

        // A small or distant thing needs fewer texels.
        let viewport = &job.viewport;
        let to_camera = viewport.from_world * to_light.inverse();
        let distance = to_camera.transform_point3(low.midpoint(high)).length();
        let side = if width * viewport.focal > distance * (MAX_SIDE / 2) as f32 {
            MAX_SIDE
        } else {
            MAX_SIDE / 2
        };
        let texel = width / (side as f32 - 2.0 * MARGIN);
        let origin = low - Vec3::new(MARGIN, MARGIN, 0.0) * texel;
        let size = Vec2::splat(texel * side as f32).extend(high.z - low.z + REACH_METRES);
        let from_box = to_camera * Affine3A::from_translation(origin) * Affine3A::from_scale(size);
        let corner = |i: usize| Vec3::new((i & 1) as f32, (i >> 1 & 1) as f32, (i >> 2) as f32);
        let corners: [Vec3; 8] = std::array::from_fn(|i| from_box.transform_point3(corner(i)));
        self.pixels = viewport.pixels_round(&corners);
        if self.pixels.is_none() {
            return;
        }
        self.to_box = from_box.inverse();
        (self.strength, self.fade) = (shadow.strength, shadow.strength * size.z / FADE_METRES);

        let (mut rows, mut points) = ([0_u64; MAX_SIDE + BAND_ROWS], self.points.as_slice());
        for instance in instances {
            let mesh = &job.library.meshes[instance.mesh];
            for face in &mesh.faces {
                let place = |corner: usize| {
                    (points[face.positions[corner] as usize] - origin).truncate() * texel.recip()
                };
                let [a, b, c, d] = [place(0), place(1), place(2), place(3)];
                if (b - a).perp_dot(c - a) >= 0.0 {
                    continue;
                }
                let edges = [
                    Edge::between(a, b),
                    Edge::between(b, c),
                    Edge::between(c, d),
                    Edge::between(d, a),
                ];
                let (top, bottom) = (a.min(b).min(c).min(d).y, a.max(b).max(c).max(d).y);
                for top in (top as usize..(bottom as usize + 1).min(side)).step_by(BAND_ROWS) {
                    for (row, start, end) in Spans::new(simd, &edges, top as f32, side - 1).rows() {
                        rows[top + row] |= (1 << end) - (1 << start);
                    }
                }
            }
            points = &points[mesh.positions.len()..];
        }
        self.blur(&rows[..side]);
    }

    /// The image's alpha becomes the share of the light that is stopped.
    #[inline(always)]
    fn blur(&mut self, rows: &[u64]) {
        let (side, reach) = (rows.len(), BLUR.len() / 2);
        let mut across = [[0_u16; MAX_SIDE]; MAX_SIDE + BLUR.len()];
        for (bits, sums) in rows.iter().zip(&mut across[reach..]) {
            let mut covered = [0; MAX_SIDE + BLUR.len()];
            for x in 0..MAX_SIDE {
                covered[x + reach] = (bits >> x & 1) as u16;
            }
            for (tap, weight) in BLUR.into_iter().enumerate() {
                for x in 0..MAX_SIDE {
                    sums[x] += covered[x + tap] * weight;
                }
            }
        }
        let mut texels = [0; MAX_SIDE * MAX_SIDE];
        for (y, texels) in texels.chunks_mut(side).take(side).enumerate() {
            let mut sums = [0; MAX_SIDE];
            for (tap, weight) in BLUR.into_iter().enumerate() {
                for x in 0..MAX_SIDE {
                    sums[x] += across[y + tap][x] * weight;
                }
            }
            for (texel, sum) in texels.iter_mut().zip(sums) {
                *texel = u32::from(sum.min(255)) << 24;
            }
        }
        if self.image.size() != (side, side) {
            self.image = PairedImage::black(side, side);
        }
        self.image.copy_from(&texels);
    }

    /// Darkens the band's pixels, except for those that glow or belong to a thing with a shadow.
    #[inline(always)]
    pub fn cast<S: Simd>(&self, simd: S, job: &Job, target: &mut Target) {
        let Some(pixels) = self.pixels.filter(|pixels| pixels.meets_rows(&target.rows)) else {
            return;
        };
        let gradients = [0, 1, 2].map(|axis| {
            Gradient::from_ray_factors(&job.viewport, self.to_box.matrix3.row(axis).into())
        });
        let (origin, columns) = (self.to_box.translation, tile_columns(pixels));
        for tile in columns.start * TILE_ROWS..columns.end * TILE_ROWS {
            let old = target.colors[tile].load(simd);
            let can_darken = (old & ALPHA).simd_eq(0);
            if !can_darken.any_true() {
                continue;
            }
            let (x, y) = centres_of_tile(simd, tile, target.rows.start);
            let z = target.depths[tile].load(simd).max(1e-6).recip();
            let u = gradients[0].at(x, y) * z + origin.x;
            let v = gradients[1].at(x, y) * z + origin.y;
            let away = gradients[2].at(x, y) * z + origin.z;
            let is_within = u.min(v).min(away).simd_gt(0.0) & u.max(v).max(away).simd_lt(1.0);
            let takes_shadow = is_within & can_darken;
            if takes_shadow.any_true() {
                let uv: Words<S> = truncate(v * REPEAT) << 16 | truncate(u * REPEAT) & 0xffff;
                let stopped = channel(self.image.sample(uv.bitcast()).unweighted(), 24);
                let strength: Floats<S> = ((-away + 1.0) * self.fade).min(self.strength);
                let darker = Factors::new(stopped * strength * (1.0 / 255.0))
                    .rest()
                    .scale(old);
                target.colors[tile].store(takes_shadow.select(darker, old));
            }
        }
    }
}
