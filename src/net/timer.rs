//! The optional turn timer. It counts ticks, so the host and its guests keep it alike.

use serde::{Deserialize, Serialize};

use crate::sim::{Phase, TICKS_PER_SECOND, World};

/// The shop stays open for this many turns' time.
const SHOP_TURNS: u64 = 3;
/// A shot that is fired as a guest's timer ends still has to reach the host.
const GRACE_TICKS: u64 = TICKS_PER_SECOND as u64 / 2;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct TurnTimer {
    seconds: Option<u32>,
    /// The turn that is being timed, and whether it is the shop after it.
    timing: Option<(u32, bool)>,
    ticks: u64,
}

impl TurnTimer {
    pub fn new(seconds: Option<u32>) -> TurnTimer {
        TurnTimer {
            seconds,
            ..TurnTimer::default()
        }
    }

    /// Call it after every tick.
    pub fn observe(&mut self, world: &World) {
        let timing = match world.phase {
            Phase::Aiming if !world.is_real_time() => Some((world.turn, false)),
            Phase::Shopping => Some((world.turn, true)),
            _ => None,
        };
        self.ticks = if timing == self.timing {
            self.ticks.saturating_add(1)
        } else {
            0
        };
        self.timing = timing;
    }

    fn allowed_ticks(&self) -> Option<u64> {
        let (_, is_shop) = self.timing?;
        let turns = if is_shop { SHOP_TURNS } else { 1 };
        Some(u64::from(self.seconds?) * turns * u64::from(TICKS_PER_SECOND))
    }

    pub fn seconds_left(&self) -> Option<u32> {
        let ticks = self.allowed_ticks()?.saturating_sub(self.ticks);
        Some(ticks.div_ceil(TICKS_PER_SECOND.into()) as u32)
    }

    pub fn has_run_out(&self) -> bool {
        (self.allowed_ticks()).is_some_and(|allowed| self.ticks >= allowed + GRACE_TICKS)
    }
}
