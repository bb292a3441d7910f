//! What the last frame cost.

use std::time::Duration;

/// A stage that threads share counts their mean time.
#[derive(Clone, Copy, Default)]
pub struct Stats {
    pub total: Duration,
    pub(super) set_up: Duration,
    pub(super) solid: Duration,
    pub(super) blended: Duration,
    pub(super) output: Duration,
    pub(super) mirror: Duration,
    pub objects: usize,
    /// Objects outside the frustum.
    pub culled: usize,
    pub polygons: usize,
    pub sprites: usize,
}

impl Stats {
    pub fn stages(&self) -> [(&'static str, Duration); 5] {
        [
            ("set-up", self.set_up),
            ("solid", self.solid),
            ("blended", self.blended),
            ("output", self.output),
            ("mirror", self.mirror),
        ]
    }
}
