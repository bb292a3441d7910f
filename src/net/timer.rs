//! How long the others can be kept waiting. It counts ticks, so the host and its guests keep it alike.

use serde::{Deserialize, Serialize};

use crate::sim::{Action, Command, Phase, TICKS_PER_SECOND, World};

/// The shop stays open for this many turns' time.
const SHOP_TURNS: u64 = 3;
/// A dungeon has no turn timer to choose, and stands still until everyone has an upgrade.
const UPGRADE_SECONDS: u64 = 30;
/// A shot that is fired as a guest's timer ends still has to reach the host.
const GRACE_TICKS: u64 = TICKS_PER_SECOND as u64 / 2;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct TurnTimer {
    seconds: Option<u32>,
    timing: Option<Wait>,
    ticks: u64,
}

/// A turn and the shop after it go by the turn's number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Wait {
    Turn(u32),
    Shop(u32),
    Upgrade,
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
            _ if world.dungeon.is_picking() => Some(Wait::Upgrade),
            Phase::Aiming if !world.is_real_time() => Some(Wait::Turn(world.turn)),
            Phase::Shopping => Some(Wait::Shop(world.turn)),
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
        let seconds = match self.timing? {
            Wait::Turn(_) => u64::from(self.seconds?),
            Wait::Shop(_) => u64::from(self.seconds?) * SHOP_TURNS,
            Wait::Upgrade => UPGRADE_SECONDS,
        };
        Some(seconds * u64::from(TICKS_PER_SECOND))
    }

    pub fn seconds_left(&self) -> Option<u32> {
        let ticks = self.allowed_ticks()?.saturating_sub(self.ticks);
        Some(ticks.div_ceil(TICKS_PER_SECOND.into()) as u32)
    }

    /// What the host does for those whose time has run out.
    pub fn overdue_commands(&self, world: &World) -> Vec<Command> {
        if (self.allowed_ticks()).is_none_or(|allowed| self.ticks < allowed + GRACE_TICKS) {
            return Vec::new();
        }
        let command = |tank: usize| {
            let action = match self.timing? {
                Wait::Turn(_) if tank == world.active_tank => Action::Pass,
                Wait::Shop(_) if !world.tanks[tank].is_ready => Action::LeaveShop,
                Wait::Upgrade if !world.dungeon.offer(tank).is_empty() => Action::Pick(0),
                _ => return None,
            };
            Some(Command { tank, action })
        };
        (0..world.tanks.len()).filter_map(command).collect()
    }
}
