//! The shapes that select a part of a canvas. A shape is a function that tells how deep inside it
//! a point is, which is all that bevels, outlines and soft edges need.

use glam::{IVec2, Vec2, ivec2};

use super::brush::{Brush, Spot};
use super::{Canvas, Texels, grid, point};

/// How far outside its shape a brush can reach, for halos and rough edges.
const REACH_TEXELS: f32 = 10.0;

impl Canvas {
    fn select(&mut self, first: IVec2, end: IVec2, depth: impl Fn(Vec2) -> f32) -> Brush<'_> {
        let (first, end) = if self.tiles {
            (first, end)
        } else {
            (first.max(IVec2::ZERO), end.min(self.size))
        };
        let spots = grid(end.x - first.x, end.y - first.y)
            .map(|(x, y)| {
                let texel = first + ivec2(x, y);
                let at = texel.as_vec2() + 0.5;
                Spot {
                    index: self.index(texel),
                    at,
                    uv: at / self.size.as_vec2(),
                    depth: depth(at),
                }
            })
            .collect();
        Brush::new(self, spots)
    }

    fn around(&mut self, corners: &[Vec2], margin: f32, depth: impl Fn(Vec2) -> f32) -> Brush<'_> {
        let min = corners.iter().copied().fold(Vec2::MAX, Vec2::min) - margin - REACH_TEXELS;
        let max = corners.iter().copied().fold(Vec2::MIN, Vec2::max) + margin + REACH_TEXELS;
        self.select(min.as_ivec2(), max.as_ivec2(), depth)
    }

    /// Any shape, given as depth in texels at each place in the unit square.
    pub fn field(&mut self, depth: impl Fn(Vec2) -> f32) -> Brush<'_> {
        let size = self.size.as_vec2();
        self.select(IVec2::ZERO, self.size, |at| depth(at / size))
    }

    pub fn all(&mut self) -> Brush<'_> {
        self.field(|_| f32::MAX)
    }

    pub fn rect(
        &mut self,
        x: impl Texels,
        y: impl Texels,
        width: impl Texels,
        height: impl Texels,
    ) -> Brush<'_> {
        let (corner, half) = (point(x, y), point(width, height) / 2.0);
        self.around(&[corner, corner + 2.0 * half], 0.0, |at| {
            let outside = (at - corner - half).abs() - half;
            -outside.max(Vec2::ZERO).length() - outside.max_element().min(0.0)
        })
    }

    /// The whole canvas less a margin.
    pub fn within(&mut self, margin: impl Texels) -> Brush<'_> {
        let size = self.size.as_vec2() - 2.0 * margin.real();
        self.rect(margin, margin, size.x, size.y)
    }

    /// A band right across the canvas.
    pub fn row(&mut self, y: impl Texels, height: impl Texels) -> Brush<'_> {
        self.band(1, y.real(), height.real())
    }

    pub fn column(&mut self, x: impl Texels, width: impl Texels) -> Brush<'_> {
        self.band(0, x.real(), width.real())
    }

    fn band(&mut self, axis: usize, start: f32, breadth: f32) -> Brush<'_> {
        let (mut first, mut end) = (IVec2::ZERO, self.size);
        first[axis] = (start - REACH_TEXELS) as i32;
        end[axis] = (start + breadth + REACH_TEXELS) as i32;
        self.select(first, end, |at| {
            (at[axis] - start).min(start + breadth - at[axis])
        })
    }

    pub fn disc(&mut self, centre: Vec2, radius: impl Texels) -> Brush<'_> {
        self.around(&[centre], radius.real(), |at| {
            radius.real() - at.distance(centre)
        })
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: impl Texels) -> Brush<'_> {
        self.strokes(&[vec![from, to]], width)
    }

    /// Several paths as one shape.
    pub fn strokes(&mut self, paths: &[Vec<Vec2>], width: impl Texels) -> Brush<'_> {
        self.around(&paths.concat(), width.real(), |at| {
            let steps = paths.iter().flat_map(|path| path.windows(2));
            let distances = steps.map(|step| distance_to_segment(at, step[0], step[1]));
            width.real() / 2.0 - distances.fold(f32::MAX, f32::min)
        })
    }

    /// A polygon whose corners are given from the canvas's centre.
    pub fn centred_polygon(&mut self, corners: &[Vec2]) -> Brush<'_> {
        let centre = self.centre();
        self.polygon(&Vec::from_iter(
            corners.iter().map(|corner| *corner + centre),
        ))
    }

    pub fn polygon(&mut self, corners: &[Vec2]) -> Brush<'_> {
        self.around(corners, 0.0, |at| {
            let (mut distance, mut inside) = (f32::MAX, false);
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                distance = distance.min(distance_to_segment(at, from, to));
                let straddles = (from.y > at.y) != (to.y > at.y);
                inside ^= straddles
                    && at.x < from.x + (at.y - from.y) / (to.y - from.y) * (to.x - from.x);
            }
            if inside { distance } else { -distance }
        })
    }
}

fn distance_to_segment(at: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = (at - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
    at.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}
