//! Where a tank will be if it holds its course, be that a line or a circle.
//!
//! An enemy that `leads` goes for that place, and aims at it. So no one way of driving is safe, and
//! a driver who changes course is still missed.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Actor;
use crate::sim::clock::TICK_SECONDS;
use crate::sim::physics::{at_height, bearing, wrap_degrees, yaw_of};
use crate::sim::world::dungeon::{Grid, are_level};
use crate::sim::world::{Tank, World};

/// `Driver::heading` trails the steering by this long, so the gap between them is a rate of turn.
const LAG_SECONDS: f32 = 0.5;

pub fn follow_steering(world: &mut World) {
    if world.dungeon.rules.enemies.iter().any(|kind| kind.leads) {
        for (tank, driver) in world.tanks.iter().zip(&mut world.dungeon.drivers) {
            let turn = degrees_a_second(tank, driver.heading) * TICK_SECONDS;
            driver.heading = wrap_degrees(driver.heading + turn);
        }
    }
}

fn degrees_a_second(tank: &Tank, heading: f32) -> f32 {
    wrap_degrees(yaw_of(tank.steering) - heading) / LAG_SECONDS
}

impl Actor<'_> {
    /// How far the tank will have moved after so many seconds, if no wall is in its way.
    fn travel(&self, seconds: f32) -> Vec3 {
        let (tank, driver) = (self.target(), &self.world.dungeon.drivers[self.tank]);
        let half_turn = degrees_a_second(tank, driver.heading) * seconds / 2.0;
        let radians = half_turn.to_radians().abs().max(0.001);
        let chord = tank.velocity.xz().length() * seconds * libm::sinf(radians) / radians;
        at_height(bearing(yaw_of(tank.steering) + half_turn) * chord, 0.0)
    }

    /// The same until a shot meets it, which leaves after `delay` seconds. A wall stops the tank.
    pub(super) fn lead(&self, speed: f32, delay: f32) -> Vec3 {
        let (from, here) = (self.enemy.pivot(), self.target().centre());
        // The flight depends on the lead, and the lead on the flight. Three rounds settle both.
        (0..3).fold(Vec3::ZERO, |lead, _| {
            let lead = self.travel(delay + from.distance(here + lead) / speed);
            let wall = self.world.cast_ray(here, here + lead);
            lead.clamp_length_max(wall.map_or(f32::MAX, |hit| {
                (hit.position.distance(here) - Tank::RADIUS).max(0.0)
            }))
        })
    }

    /// Where a flanker can meet the tank, which is `metres` away on foot, if it has a clear run.
    pub(super) fn cut_off(&self, metres: f32) -> Option<Vec2> {
        const NEAR_METRES: f32 = 20.0;
        /// A tank that will have gone no further is as good as standing.
        const STANDING_METRES: f32 = 0.5;
        let (dungeon, kind) = (&self.world.dungeon, self.kind);
        let (here, target) = (self.enemy.position, self.target().position);
        let closes_in = kind.leads && kind.stand_off == 0.0 && kind.speed > 0.0;
        if !(closes_in && metres <= NEAR_METRES && self.is_flanker() && are_level(here, target)) {
            return None;
        }
        let gap = (here.distance(target) - kind.radius - Tank::RADIUS).max(0.0);
        let lead = self.travel(gap / kind.speed);
        let point = (target + lead).xz();
        let ahead = here.xz().move_towards(point, Grid::TILE_METRES / 2.0);
        let is_clear = dungeon
            .paths
            .metres_from(dungeon.grid.tile_at(ahead))
            .is_some();
        (is_clear && lead.length() > STANDING_METRES).then_some(point)
    }
}
