//! Up to sixteen tiles of one polygon, which are shaded together.
//!
//! Whatever changes slowly is worked out once for each tile, with a tile in each lane: the
//! perspective division and the choice of mip. Across four pixels perspective is as good as
//! linear, so a pixel needs only its tile's values and their slopes.

use std::ops::{Mul, Sub};

use fearless_simd::prelude::*;

use crate::render::polygon::Polygon;
use crate::render::simd::{Floats, Ints, LANES, Stored, Words, lane_numbers};
use crate::render::target::{Coverage, TILE, TILE_ROWS};

/// The pixels of each tile of a batch.
pub type Tiles = [Stored<u32>; LANES];

/// A value at the centre of each tile, and how much it changes from one pixel to the next.
#[derive(Clone, Copy)]
pub struct Varying<S: Simd> {
    pub value: Floats<S>,
    pub per_x: Floats<S>,
    pub per_y: Floats<S>,
}

/// An attribute of a face: its value at the first corner, and the steps to the next two.
#[derive(Clone, Copy)]
pub struct Attribute<T>(pub [T; 3]);

impl<T: Copy + Sub<Output = T> + Mul<Output = T>> Attribute<T> {
    #[inline(always)]
    pub fn new([a, b, c]: [T; 3], scale: T) -> Self {
        Self([a * scale, (b - a) * scale, (c - a) * scale])
    }
}

impl<T: std::ops::Index<usize, Output = f32>> Attribute<T> {
    #[inline(always)]
    pub fn component(&self, index: usize) -> [f32; 3] {
        [self.0[0][index], self.0[1][index], self.0[2][index]]
    }
}

pub struct Batch<S: Simd> {
    pub count: usize,
    /// The centre of each tile on the screen.
    pub x: Floats<S>,
    pub y: Floats<S>,
    /// The shares of the face's second and third corners.
    shares: [Varying<S>; 2],
}

impl<S: Simd> Batch<S> {
    /// Only the first `count` of the tiles are the polygon's.
    #[inline(always)]
    pub fn new(
        simd: S,
        polygon: &Polygon,
        tiles: &[Coverage; LANES],
        count: usize,
        top: usize,
    ) -> Self {
        let all = Words::from_fn(
            simd,
            #[inline(always)]
            |lane| tiles[lane].0,
        );
        let is_used = lane_numbers(simd).simd_lt(count as i32);
        let tiles: Ints<S> =
            (is_used.select(all, Words::splat(simd, tiles[0].0)) & 0xffff).bitcast();
        let (side, half) = (TILE as f32, TILE as f32 / 2.0);
        let x = (tiles >> TILE_ROWS.ilog2()).to_float::<Floats<S>>() * side + half;
        let y =
            (tiles & (TILE_ROWS as i32 - 1)).to_float::<Floats<S>>() * side + (top as f32 + half);

        let inverse_depth = polygon.gradients.inverse_depth;
        let z = polygon.depth_at(x, y);
        let mut shares = [Varying {
            value: z,
            per_x: z,
            per_y: z,
        }; 2];
        for (share, over_z) in shares.iter_mut().zip(&polygon.gradients.shares) {
            // The slopes follow from the quotient rule.
            share.value = over_z.at(x, y) * z;
            share.per_x = (share.value * -inverse_depth.per_x + over_z.per_x) * z;
            share.per_y = (share.value * -inverse_depth.per_y + over_z.per_y) * z;
        }
        Self {
            count,
            x,
            y,
            shares,
        }
    }

    /// Takes one component of an [`Attribute`].
    #[inline(always)]
    pub fn interpolate(&self, [first, to_second, to_third]: [f32; 3]) -> Varying<S> {
        let [second, third] = &self.shares;
        Varying {
            value: second.value * to_second + third.value * to_third + first,
            per_x: second.per_x * to_second + third.per_x * to_third,
            per_y: second.per_y * to_second + third.per_y * to_third,
        }
    }
}
