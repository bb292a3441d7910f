//! Bringing the cannon to an aim as a person does: bearing first, fast and then with care; then
//! pitch and power; then a last look.

use super::Plan;
use crate::sim::{Action, Aim, Tank, wrap_degrees};

const LAST_LOOK_TICKS: u32 = 20;
/// Long enough for a player to read the numbers.
const SHOWING_TICKS: u32 = 100;
/// Pitch and power wait until the bearing is this near, in degrees.
const ROUGHLY_FACING: f32 = 8.0;

pub struct Turret {
    plan: Plan,
    ticks: u32,
    /// On target, before it fires.
    ticks_to_wait: u32,
}

impl Turret {
    pub fn new(plan: Plan) -> Turret {
        Turret {
            plan,
            ticks: 0,
            ticks_to_wait: LAST_LOOK_TICKS,
        }
    }

    pub fn showing(plan: Plan) -> Turret {
        Turret {
            ticks_to_wait: SHOWING_TICKS,
            ..Turret::new(plan)
        }
    }

    pub fn next_action(&mut self, tank: &Tank) -> Option<Action> {
        self.ticks += 1;
        let (now, goal) = (tank.aim, self.plan.aim);
        if tank.weapon != self.plan.weapon && tank.has(self.plan.weapon) {
            return Some(Action::Select(self.plan.weapon));
        }
        if now == goal {
            if self.ticks_to_wait == 0 {
                return Some(Action::Fire);
            }
            self.ticks_to_wait -= 1;
            return None;
        }
        let turn = wrap_degrees(goal.yaw - now.yaw);
        let mut by = Aim {
            yaw: self.step(turn),
            ..Aim::default()
        };
        if turn.abs() < ROUGHLY_FACING {
            (by.pitch, by.power) = (
                self.step(goal.pitch - now.pitch),
                self.step(goal.power - now.power),
            );
        }
        (by != Aim::default()).then_some(Action::Adjust(by))
    }

    /// This tick's part of a distance: a held key while it is far, and taps when it is near.
    fn step(&self, distance: f32) -> f32 {
        let (size, every_ticks) = match distance.abs() {
            60.0.. => (3.0, 1),
            25.0.. => (2.0, 1),
            10.0.. => (1.0, 1),
            3.0.. => (1.0, 2),
            _ => (1.0, 5),
        };
        if self.ticks.is_multiple_of(every_ticks) {
            distance.clamp(-size, size)
        } else {
            0.0
        }
    }
}
