//! A charge: a rush in a straight line, which hurts a tank or ends stunned at a wall.

use glam::Vec3Swizzles;

use super::Actor;
use crate::sim::clock::{TICK_SECONDS, ticks_in};
use crate::sim::dungeon::harm;
use crate::sim::event::{Cause, DungeonEvent};
use crate::sim::physics::{at_height, bearing};
use crate::sim::world::Tank;
use crate::sim::world::dungeon::{Attack, Stance, are_level};

/// A charge that meets nothing runs this many times the range from which it may start.
pub const OVERRUN: f32 = 1.6;
/// It winds up once it faces a tank this nearly.
const FACING_DEGREES: f32 = 4.0;
/// A wall that leaves it more than this share of its stride was only grazed.
const GRAZE: f32 = 0.8;

impl Actor<'_> {
    /// It charges the way that it faces as it begins to wind up, so a step aside is enough.
    pub(super) fn aim_charge(&mut self) {
        let (enemy, target) = (&self.enemy, self.target().position);
        if let Some(charge) = self.kind.charge
            && enemy.stance == Stance::Ready
            && enemy.rest_ticks == 0
            && enemy.sees_tank
            && are_level(enemy.position, target)
            && enemy.position.distance(target) < charge.range
            && enemy.degrees_off(target).abs() < FACING_DEGREES
        {
            self.wind_up(Attack::Charge, charge.windup);
        }
    }

    pub(super) fn begin_charge(&mut self) {
        if let Some(charge) = self.kind.charge {
            let seconds = charge.range * OVERRUN / charge.speed;
            self.enemy.take_stance(Stance::Charging, seconds);
        }
    }

    pub(super) fn continue_charge(&mut self, pace: f32) {
        let Some(charge) = self.kind.charge else {
            return;
        };
        self.enemy.rest_ticks = ticks_in(charge.seconds / pace);
        let (here, way) = (self.enemy.position.xz(), bearing(self.enemy.yaw));
        let stride = charge.speed * TICK_SECONDS;
        self.step_to(here + way * stride, stride);
        let there = self.enemy.position.xz();
        let is_run_down = |tank: &Tank| {
            tank.is_alive()
                && self.reaches(tank, 0.0)
                && (tank.position.xz() - there).dot(way) > 0.0
        };
        if let Some(tank) = self.world.tanks.iter().position(is_run_down) {
            harm::hurt_tank(self.world, tank, charge.damage, Cause::Ram, self.events);
            self.enemy.take_stance(Stance::Ready, 0.0);
        } else if (there - here).dot(way) < GRAZE * stride {
            self.enemy.take_stance(Stance::Stunned, charge.stun);
            self.report(DungeonEvent::Crashed {
                kind: self.enemy.kind,
                position: self.enemy.centre(self.kind) + at_height(way * self.kind.radius, 0.0),
            });
        }
    }
}
