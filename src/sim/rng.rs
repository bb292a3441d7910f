//! Seeded chance that is the same on every system and in every version.

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::physics::Area;

/// Only raw bits are taken from `rand`, whose ways of shaping them may change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SimRng(Xoshiro256PlusPlus);

impl SimRng {
    pub fn new(seed: u64) -> SimRng {
        SimRng(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many unrelated sequences from the same seed.
    pub fn stream(seed: u64, stream: u64) -> SimRng {
        SimRng::new(SimRng::new(seed).bits() ^ stream)
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// From `min` up to `max`.
    pub fn between(&mut self, min: f32, max: f32) -> f32 {
        let unit = (self.bits() >> (u64::BITS - f32::MANTISSA_DIGITS)) as f32
            / (1 << f32::MANTISSA_DIGITS) as f32;
        min + (max - min) * unit
    }

    /// From `-max` up to `max`.
    pub fn either_way(&mut self, max: f32) -> f32 {
        self.between(-max, max)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// `count` must be above 0.
    pub fn below(&mut self, count: usize) -> usize {
        (self.bits() % count as u64) as usize
    }

    pub fn point_in(&mut self, area: Area) -> Vec2 {
        Vec2::new(
            self.between(area.min.x, area.max.x),
            self.between(area.min.y, area.max.y),
        )
    }
}
