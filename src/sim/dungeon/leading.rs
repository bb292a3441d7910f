//! Where a tank will be if it holds its course, be that a line or a circle.
//!
//! An enemy that `leads` goes for that place, and aims at it. So no one way of driving is safe, and
//! a driver who changes course is still missed.

use glam::{Vec3, Vec3Swizzles};

use crate::sim::clock::TICK_SECONDS;
use crate::sim::physics::{at_height, bearing, wrap_degrees, yaw_of};
use crate::sim::setup::TankIndex;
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

/// How far it will have moved after so many seconds, if no wall is in its way.
pub fn travel(world: &World, index: TankIndex, seconds: f32) -> Vec3 {
    let tank = &world.tanks[index];
    let half_turn = degrees_a_second(tank, world.dungeon.drivers[index].heading) * seconds / 2.0;
    let radians = half_turn.to_radians().abs().max(0.001);
    let chord = tank.velocity.xz().length() * seconds * libm::sinf(radians) / radians;
    at_height(bearing(yaw_of(tank.steering) + half_turn) * chord, 0.0)
}

/// The same until a shot meets it, which leaves `from` after `delay` seconds. A wall stops the tank.
pub fn lead(world: &World, index: TankIndex, from: Vec3, speed: f32, delay: f32) -> Vec3 {
    let here = world.tanks[index].centre();
    // The flight depends on the lead, and the lead on the flight. Three rounds settle both.
    (0..3).fold(Vec3::ZERO, |lead, _| {
        let lead = travel(world, index, delay + from.distance(here + lead) / speed);
        let wall = world.cast_ray(here, here + lead);
        lead.clamp_length_max(wall.map_or(f32::MAX, |hit| {
            (hit.position.distance(here) - Tank::RADIUS).max(0.0)
        }))
    })
}
