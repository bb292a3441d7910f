//! Slows the last instant before a kill.
//!
//! No command matters while a shell flies, so a copy of the world, played ahead as the shot is
//! fired, says exactly when each kill will come. Only the clock slows; the ticks are the same.

use super::flight::Flight;
use crate::sim::{Event, Phase, World};

const SLOWEST_SPEED: f32 = 0.2;
/// In ticks from the kill: where time starts to slow, reaches its slowest, starts to recover and
/// is back to normal.
const RAMP_TICKS: [f32; 4] = [-14.0, -7.0, 2.0, 9.0];

#[derive(Default)]
pub struct SlowMotion {
    kill_ticks: Vec<u64>,
}

impl SlowMotion {
    /// Call after each tick.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        if !matches!(world.phase, Phase::Flying | Phase::Aftermath { .. }) {
            self.kill_ticks.clear();
        } else if let Some(flight) = Flight::foresee(world, events) {
            let kills = flight.harms.iter().filter(|harm| harm.is_kill);
            self.kill_ticks = kills
                .map(|kill| world.tick + u64::from(kill.tick))
                .collect();
        }
    }

    /// From 0 at normal speed to 1 at the slowest.
    fn depth(&self, tick: u64) -> f32 {
        let [start, slowest, recovering, end] = RAMP_TICKS;
        let depth_near = |kill: &u64| {
            let ticks = (tick as i64 - *kill as i64) as f32;
            ((ticks - start) / (slowest - start)).min((end - ticks) / (end - recovering))
        };
        self.kill_ticks
            .iter()
            .map(depth_near)
            .fold(0.0, f32::max)
            .min(1.0)
    }

    /// The world's seconds to each real one.
    pub fn speed(&self, tick: u64) -> f32 {
        SLOWEST_SPEED.powf(self.depth(tick))
    }

    /// How far the picture is given over to a kill: it rises as time slows, and then stays at 1
    /// until the turn is over.
    pub fn spotlight(&self, tick: u64) -> f32 {
        match self.kill_ticks.iter().any(|kill| *kill <= tick) {
            true => 1.0,
            false => self.depth(tick),
        }
    }

    pub fn starts_at(&self, tick: u64) -> bool {
        self.depth(tick) > 0.0 && self.depth(tick.saturating_sub(1)) == 0.0
    }

    /// If a kill is being shown at this tick, lets the rest of the shot play at normal speed.
    pub fn skip_at(&mut self, tick: u64) {
        if self.spotlight(tick) > 0.0 {
            self.kill_ticks.clear();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::Assets;
    use crate::sim::{Action, Aim, Command, Controller, Setup};

    /// The speed at each tick of the first puzzle's shot, and the tick of its kill.
    fn speeds(yaw_error: f32) -> (Vec<f32>, Option<usize>) {
        let mut assets = Assets::base();
        let (puzzle, level) = assets.puzzle("01_find_the_range").unwrap();
        let aim = puzzle.solution[0].aim();
        let aim = Aim {
            yaw: aim.yaw + yaw_error,
            ..aim
        };
        let setup = Setup::for_puzzle("", puzzle, Controller::Human);
        let mut world = World::new(level, assets.rules().unwrap(), &setup).unwrap();
        let mut commands = [Action::Aim(aim), Action::Fire]
            .map(|action| Command { tank: 0, action })
            .to_vec();
        let (mut slow_motion, mut speeds, mut kill) = (SlowMotion::default(), Vec::new(), None);
        for tick in 0..600 {
            let mut events = Vec::new();
            world.step(&std::mem::take(&mut commands), &mut events);
            slow_motion.observe(&world, &events);
            speeds.push(slow_motion.speed(world.tick));
            kill = kill.or((!world.tanks[1].is_alive()).then_some(tick));
        }
        (speeds, kill)
    }

    #[test]
    fn only_the_instant_round_a_kill_is_slow() {
        let (speeds, kill) = speeds(0.0);
        let kill = kill.unwrap();
        assert!(speeds[kill - 5] < 0.25 && speeds[kill] < 0.25);
        assert!(
            speeds[..kill - 20]
                .iter()
                .chain(&speeds[kill + 20..])
                .all(|speed| *speed == 1.0)
        );
    }

    #[test]
    fn a_miss_is_never_slow() {
        let (speeds, kill) = speeds(90.0);
        assert!(kill.is_none() && speeds.iter().all(|speed| *speed == 1.0));
    }
}
