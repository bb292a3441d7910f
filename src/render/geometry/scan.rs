//! Scan conversion: from a convex polygon's edges to one span of pixels on each row.
//!
//! A pixel belongs to a polygon if its centre is inside, or exactly on a left or top edge. An edge
//! is always stored from its upper end, so two polygons that share one compute the very same
//! crossing on every row, and each pixel goes to exactly one of them: no cracks, no doubled edges.
//!
//! Nothing is stepped from row to row. Each lane of a vector is one row of a band, so one
//! multiplication finds where an edge crosses all of them.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use super::viewport::Viewport;
use crate::render::simd::{Floats, Ints, LANES, pixel_centres};

/// The rows of a band, and the lanes of the vectors that hold a value for each.
pub const BAND_ROWS: usize = LANES;

#[derive(Clone, Copy)]
pub struct Edge {
    /// Its ends, in the polygon's order, which is counter-clockwise.
    pub ends: [Vec2; 2],
    top: f32,
    bottom: f32,
    x_at_top: f32,
    x_per_row: f32,
}

impl Edge {
    #[inline]
    pub fn between(a: Vec2, b: Vec2) -> Self {
        let (upper, lower) = if a.y < b.y { (a, b) } else { (b, a) };
        // A level edge gets no finite slope, and needs none: it crosses no row.
        Self {
            ends: [a, b],
            top: upper.y,
            bottom: lower.y,
            x_at_top: upper.x,
            x_per_row: (lower.x - upper.x) / (lower.y - upper.y),
        }
    }
}

/// For each row of a band, the first pixel of a polygon and the one after its last.
pub struct Spans<S: Simd> {
    /// The y of each row's pixel centres.
    pub y: Floats<S>,
    pub start: Floats<S>,
    pub end: Floats<S>,
}

impl<S: Simd> Spans<S> {
    #[inline(always)]
    pub fn new(simd: S, edges: &[Edge], top_row: f32, width: usize) -> Self {
        let y = pixel_centres(simd, top_row);
        let mut left = Floats::splat(simd, f32::MAX);
        let mut right = Floats::splat(simd, f32::MIN);
        for edge in edges {
            let crosses = y.simd_ge(edge.top) & y.simd_lt(edge.bottom);
            let x = (y - edge.top) * edge.x_per_row + edge.x_at_top;
            left = crosses.select(left.min(x), left);
            right = crosses.select(right.max(x), right);
        }
        Self {
            y,
            start: (left - 0.5).max(0.0).min(width as f32).ceil(),
            end: (right - 0.5).max(0.0).min(width as f32).ceil(),
        }
    }

    /// The rows that have any pixels, top first: (row in the band, start, end).
    #[inline(always)]
    pub fn rows(&self) -> Rows {
        Rows {
            remaining: self.start.simd_lt(self.end).to_bitmask(),
            start: self.start.to_int::<Ints<S>>().to_array(),
            end: self.end.to_int::<Ints<S>>().to_array(),
        }
    }
}

pub struct Rows {
    remaining: u64,
    start: [i32; BAND_ROWS],
    end: [i32; BAND_ROWS],
}

impl Iterator for Rows {
    type Item = (usize, usize, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let row = self.remaining.trailing_zeros() as usize;
        let (&start, &end) = self.start.get(row).zip(self.end.get(row))?;
        self.remaining &= self.remaining - 1;
        Some((row, start as usize, end as usize))
    }
}

/// A value that changes linearly across the screen.
///
/// Depth and texture coordinates do not, but 1/z does, and so does anything divided by z. Dividing
/// one such gradient by that of 1/z gives the true value back: perspective-correct interpolation.
#[derive(Clone, Copy, Default)]
pub struct Gradient {
    pub per_x: f32,
    pub per_y: f32,
    pub at_origin: f32,
}

impl Gradient {
    /// From the vector whose dot product with a pixel's ray (x, y, 1) in camera space is the value.
    #[inline]
    pub fn from_ray_factors(viewport: &Viewport, factors: Vec3) -> Self {
        let per_pixel = factors.truncate() * viewport.focal.recip();
        Self {
            per_x: per_pixel.x,
            per_y: per_pixel.y,
            at_origin: factors.z - per_pixel.dot(viewport.centre),
        }
    }

    /// The value at x = 0.
    #[inline(always)]
    pub fn on_row(&self, y: f32) -> f32 {
        self.per_y * y + self.at_origin
    }

    /// Multiplies and adds apart: a fused step would round differently on CPUs that have one.
    #[inline(always)]
    pub fn at<S: Simd>(&self, x: Floats<S>, y: Floats<S>) -> Floats<S> {
        x * self.per_x + (y * self.per_y + self.at_origin)
    }
}

/// The gradients of a face, from which any of its attributes follows.
#[derive(Clone, Copy)]
pub struct Gradients {
    /// 1/z, which is also what the depth test compares.
    pub inverse_depth: Gradient,
    /// The shares of the second and the third corner in a pixel, over z.
    pub shares: [Gradient; 2],
}

impl Gradients {
    /// Takes corners in camera space, which may be behind the eye: clipping changes only edges.
    #[inline]
    pub fn new(viewport: &Viewport, [a, b, c]: [Vec3; 3]) -> Self {
        let (to_b, to_c) = (b - a, c - a);
        let normal = to_b.cross(to_c);
        let scale = normal.dot(a).recip();
        let gradient = |factors: Vec3| Gradient::from_ray_factors(viewport, factors * scale);
        Self {
            inverse_depth: gradient(normal),
            shares: [gradient(to_c.cross(a)), gradient(a.cross(to_b))],
        }
    }
}
