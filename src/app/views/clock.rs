//! Turns frames of any length into whole ticks.

use crate::sim::TICK_SECONDS;

#[derive(Default)]
pub struct Clock {
    spare_ticks: f32,
}

impl Clock {
    /// How many ticks fall due in these seconds.
    pub fn advance(&mut self, seconds: f32) -> u32 {
        self.spare_ticks += seconds / TICK_SECONDS;
        let due = self.spare_ticks.floor();
        self.spare_ticks -= due;
        due as u32
    }

    /// How far the picture is between the last tick (0) and the newest (1).
    pub fn tick_fraction(&self) -> f32 {
        self.spare_ticks
    }
}
