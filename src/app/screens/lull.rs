//! A menu that arrives in the midst of a fight waits for the firing to stop before it listens.

/// With no press for this long, the next one is meant for the menu.
const QUIET_SECONDS: f32 = 0.75;
/// Whoever is still pressing by now has seen the menu.
const MAX_SECONDS: f32 = 3.0;

#[derive(Default)]
pub struct Lull {
    seconds: f32,
    quiet_seconds: f32,
}

impl Lull {
    pub fn advance(&mut self, seconds: f32) {
        self.seconds += seconds;
        self.quiet_seconds += seconds;
    }

    pub fn has_come(&self) -> bool {
        self.quiet_seconds >= QUIET_SECONDS || self.seconds >= MAX_SECONDS
    }

    /// Says whether a press counts. One that does not starts the wait again.
    pub fn admits_press(&mut self) -> bool {
        if !self.has_come() {
            self.quiet_seconds = 0.0;
        }
        self.has_come()
    }
}
