//! Repeatable randomness: a generator, and two kinds of noise that tile over the unit square.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::{ease, grid, polar};

fn scramble(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

pub struct SeededRng(pub u32);

impl SeededRng {
    /// The generator that belongs to one square of a lattice which repeats every `period` squares.
    fn of_square(square: IVec2, period: IVec2, seed: u32) -> Self {
        let square = square.rem_euclid(period).as_uvec2();
        Self(scramble(square.x ^ scramble(square.y ^ scramble(seed))))
    }

    pub fn seed(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        scramble(self.0)
    }

    pub fn between(&mut self, min: f32, max: f32) -> f32 {
        min + (max - min) * (self.seed() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.seed() as usize % choices.len()]
    }
}

/// Layers of gradient noise, each twice as fine as the last.
#[derive(Clone, Copy)]
pub struct Noise {
    seed: u32,
    waves: IVec2,
    layers: u32,
}

impl Noise {
    pub fn new(seed: u32, waves_across: i32, waves_down: i32, layers: u32) -> Self {
        let waves = ivec2(waves_across, waves_down).max(IVec2::ONE);
        Self {
            seed,
            waves,
            layers,
        }
    }

    /// Mostly between -1 and 1.
    pub fn at(self, uv: Vec2) -> f32 {
        let layer = |layer: u32| {
            let period = self.waves << layer;
            let seed = self.seed.wrapping_add(layer);
            let place = uv * period.as_vec2() + vec2(0.37, 0.61);
            let slope = |x, y| {
                let corner = place.floor().as_ivec2() + ivec2(x, y);
                let turns = SeededRng::of_square(corner, period, seed).between(0.0, 1.0);
                polar(turns, 2).dot(place - corner.as_vec2())
            };
            let blend = (place - place.floor()).map(|share| ease(0.0, 1.0, share));
            let row = |y| slope(0, y) * (1.0 - blend.x) + slope(1, y) * blend.x;
            (row(0) * (1.0 - blend.y) + row(1) * blend.y) * 0.58_f32.powi(layer as i32)
        };
        (0..self.layers).map(layer).sum()
    }
}

/// One cell of a Voronoi pattern. Lengths are in cells.
pub struct Cell {
    /// From the cell's seed point to the place asked about.
    pub offset: Vec2,
    pub to_edge: f32,
    /// From 0 to 1, and the same all over the cell.
    pub random: f32,
}

pub fn cell(uv: Vec2, across: i32, down: i32, seed: u32) -> Cell {
    let period = ivec2(across, down);
    let place = uv * period.as_vec2();
    let mut near: Vec<(Vec2, f32)> = grid(3, 3)
        .map(|(x, y)| {
            let square = place.floor().as_ivec2() + ivec2(x - 1, y - 1);
            let mut rng = SeededRng::of_square(square, period, seed);
            let jitter = vec2(rng.between(0.1, 0.9), rng.between(0.1, 0.9));
            (place - square.as_vec2() - jitter, rng.between(0.0, 1.0))
        })
        .collect();
    near.sort_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
    let (offset, random) = near[0];
    let to_edge = near[1..]
        .iter()
        .map(|(other, _)| ((*other + offset) / 2.0).dot((*other - offset).normalize()))
        .fold(f32::MAX, f32::min);
    Cell {
        offset,
        to_edge,
        random,
    }
}
