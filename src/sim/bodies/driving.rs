//! Tanks on the move: steering, climbing ramps, riding lifts and falling.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{corners, damage, support};
use crate::sim::clock::TICK_SECONDS;
use crate::sim::event::{Cause, Event};
use crate::sim::physics::{STEP_METRES, Struck, at_height, bearing, wrap_degrees, yaw_of};
use crate::sim::setup::{Mode, TankIndex};
use crate::sim::world::{Tank, World};

const HULL_DEGREES_A_SECOND: f32 = 420.0;
const HARMLESS_FALL_METRES: f32 = 1.0;
/// Slower than this, in metres a second, is standing still.
const CRAWL_SPEED: f32 = 0.01;

pub fn move_tanks(world: &mut World, events: &mut Vec<Event>) {
    for index in 0..world.tanks.len() {
        let is_real_time = world.is_real_time();
        let tank = &mut world.tanks[index];
        tank.previous_position = tank.position;
        if tank.is_alive() && (tank.is_loose || is_real_time || tank.steering != Vec2::ZERO) {
            let before = tank.shape();
            drive(world, index);
            follow_ground(world, index, events);
            if world.tanks[index].shape() != before {
                support::release_load(world, before, events);
            }
        }
    }
}

fn drive(world: &mut World, index: TankIndex) {
    let rules = &world.rules.tuning.tank;
    let tank = &world.tanks[index];
    let grip = world
        .rules
        .material(tank.ground_material)
        .map_or(1.0, |material| material.grip);
    let steering = if tank.fuel > 0.0 {
        tank.steering
    } else {
        Vec2::ZERO
    };
    let course = if world.is_real_time() && !world.revision.is_first() {
        corners::steer_round(world, tank.position, steering)
    } else {
        steering
    };
    let velocity = tank.velocity.xz().move_towards(
        course * rules.drive_speed,
        rules.acceleration * grip * TICK_SECONDS,
    );
    if velocity == Vec2::ZERO && !world.is_real_time() {
        world.tanks[index].velocity *= Vec3::Y;
        return;
    }
    let start = tank.position;
    let mut body = Tank::body_at(start + at_height(velocity * TICK_SECONDS, 0.0));
    for (_, other) in world
        .living_tanks()
        .filter(|(_, other)| (other.position.y - start.y).abs() < Tank::SIZE.y)
    {
        if !std::ptr::eq(other, tank) {
            body.keep_from(other.position.xz(), 2.0 * Tank::RADIUS);
        }
    }
    // Taking turns, movers start again with the next shot, so their ground is out of bounds.
    let space = world.space();
    let end = body.push_out(space, space.reserved().filter(|_| !world.is_real_time()));
    // A wall may take speed away, but being pushed out of one gives none.
    let kept = ((end - start).xz() / TICK_SECONDS).clamp_length_max(velocity.length());

    let burns_fuel =
        matches!(world.setup.mode, Mode::Tournament | Mode::Campaign) && steering != Vec2::ZERO;
    let tank = &mut world.tanks[index];
    tank.position = end;
    tank.velocity = at_height(
        if kept.length() < CRAWL_SPEED {
            Vec2::ZERO
        } else {
            kept
        },
        tank.velocity.y,
    );
    if burns_fuel {
        tank.fuel = (tank.fuel - kept.length() * TICK_SECONDS).max(0.0);
    }
    if tank.fuel == 0.0 {
        tank.steering = Vec2::ZERO;
    }
    if steering != Vec2::ZERO {
        let max = HULL_DEGREES_A_SECOND * TICK_SECONDS;
        tank.forward = bearing(
            tank.heading() + wrap_degrees(yaw_of(steering) - tank.heading()).clamp(-max, max),
        );
    }
}

fn follow_ground(world: &mut World, index: TankIndex, events: &mut Vec<Event>) {
    let position = world.tanks[index].position;
    let Some(ground) = world.cast_ray(position + Vec3::Y * STEP_METRES, position.with_y(-1.0))
    else {
        return;
    };
    let is_firm = !matches!(ground.struck, Struck::Block(key) if world.is_falling(key));
    let carried = at_height(world.space().velocity_at(&ground).xz() * TICK_SECONDS, 0.0);
    let gravity = world.rules.tuning.flight.gravity;
    let tank = &mut world.tanks[index];
    let height = ground.position.y.max(0.0);
    tank.velocity.y -= gravity * TICK_SECONDS;
    // Tracks hold to a slope that falls away beneath them.
    let max_drop = if tank.fell_from.is_none() {
        STEP_METRES
    } else {
        0.0
    };
    let next = tank.position.y + tank.velocity.y * TICK_SECONDS;
    if next - max_drop > height || !is_firm {
        tank.fell_from.get_or_insert(tank.position.y);
        tank.position.y = next.max(height);
        tank.is_loose = true;
        return;
    }
    tank.position = tank.position.with_y(height) + carried;
    (tank.velocity.y, tank.ground_material) = (0.0, ground.material);
    tank.up = if ground.is_ground() {
        ground.normal
    } else {
        Vec3::Y
    };
    tank.is_loose = tank.velocity != Vec3::ZERO;
    if let Some(from) = tank.fell_from.take()
        && !matches!(world.setup.mode, Mode::Classic | Mode::Dungeon)
    {
        let amount =
            world.rules.tuning.tournament.crush_per_metre * (from - height - HARMLESS_FALL_METRES);
        let shot = damage::credit_for_falls(world);
        damage::hurt(world, index, amount, Cause::Fall, shot, events);
    }
}
