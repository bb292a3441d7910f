//! Every size, rate and wait that one machine allows another. docs/network.md lists them.

use std::time::Duration;

use crate::sim::TICKS_PER_SECOND;

/// Players and watchers, beside the host.
pub const MAX_GUESTS: usize = 16;
/// Connections that have not said who they are yet.
pub const MAX_STRANGERS: usize = 32;
pub const MAX_KNOCKS: usize = 4;

pub const MAX_NAME_CHARS: usize = 14;
pub const MAX_CHAT_CHARS: usize = 200;
/// For the name of a room or a model.
pub const MAX_LABEL_CHARS: usize = 64;

pub const MAX_GUEST_MESSAGE_BYTES: usize = 4 << 10;
pub const MAX_SNAPSHOT_BYTES: usize = 4 << 20;
pub const MAX_UNPACKED_SNAPSHOT_BYTES: usize = 32 << 20;
pub const MAX_HOST_MESSAGE_BYTES: usize = MAX_SNAPSHOT_BYTES + (4 << 10);
/// A little under what the smallest packet holds.
pub const MAX_DATAGRAM_BYTES: usize = 1100;

/// For one seat in one tick.
pub const MAX_COMMANDS: usize = 16;
/// How far a guest may play ahead of what the host has confirmed.
pub const MAX_TICKS_AHEAD: u64 = 30;
/// Ticks' worth of input that a guest may have sent and not yet seen played.
pub const MAX_UNCONFIRMED_INPUTS: usize = 240;
/// What the host keeps for a guest to catch up on. One that is further behind gets a snapshot.
pub const HISTORY_TICKS: usize = 3 * 60 * TICKS_PER_SECOND as usize;

pub const MESSAGES: Rate = Rate::new(200.0, 1000.0);
pub const REQUESTS: Rate = Rate::new(10.0, 30.0);
pub const CHAT_LINES: Rate = Rate::new(1.0, 3.0);
pub const REPAIRS: Rate = Rate::new(0.2, 1.0);
/// Packing one is the host's slowest work. Guests who are waiting share one.
pub const SNAPSHOTS: Rate = Rate::new(2.0, 2.0);

pub const GREETING_WAIT: Duration = Duration::from_secs(5);
pub const KNOCK_WAIT: Duration = Duration::from_secs(60);
/// After this much silence a player's controls are let go.
pub const RELEASE_WAIT: Duration = Duration::from_secs(1);
/// After this much a bot drives.
pub const COVER_WAIT: Duration = Duration::from_secs(10);
/// How long a guest tries to reach a host, at first and after losing it.
pub const CONNECT_WAIT: Duration = Duration::from_secs(15);
pub const RECONNECT_WAIT: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub struct Rate {
    per_second: f32,
    burst: f32,
}

impl Rate {
    const fn new(per_second: f32, burst: f32) -> Rate {
        Rate { per_second, burst }
    }
}

/// It starts full.
#[derive(Default)]
pub struct TokenBucket {
    spent: f32,
    since: Duration,
}

impl TokenBucket {
    /// False if one more would be over the rate.
    pub fn spend(&mut self, rate: Rate, now: Duration) -> bool {
        let earned = now.saturating_sub(self.since).as_secs_f32() * rate.per_second;
        (self.spent, self.since) = ((self.spent - earned).max(0.0), now);
        let is_allowed = self.spent + 1.0 <= rate.burst;
        self.spent += f32::from(is_allowed);
        is_allowed
    }
}
