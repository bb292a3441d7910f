//! Tanks on the move: steering, climbing ramps, riding lifts and falling.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::body::{Body, STEP_METRES};
use super::geometry::at_height;
use super::{
    Cause, Event, Mode, Struck, TICK_SECONDS, Tank, TankIndex, World, bearing, wrap_degrees, yaw_of,
};

/// Between the hull's half width and half length: it passes a 4 m door, and its corners seldom show in a wall.
pub(super) const TANK_RADIUS: f32 = 1.6;
const HULL_DEGREES_A_SECOND: f32 = 420.0;
const HARMLESS_FALL_METRES: f32 = 1.0;
/// Slower than this, in metres a second, is standing still.
const CRAWL_SPEED: f32 = 0.01;

impl World {
    pub(super) fn move_tanks(&mut self, events: &mut Vec<Event>) {
        for index in 0..self.tanks.len() {
            let is_real_time = self.is_real_time();
            let tank = &mut self.tanks[index];
            tank.previous_position = tank.position;
            if tank.is_alive() && (tank.is_loose || is_real_time || tank.steering != Vec2::ZERO) {
                let before = tank.shape();
                self.drive(index);
                self.follow_ground(index, events);
                if self.tanks[index].shape() != before {
                    self.release_load(before, events);
                }
            }
        }
    }

    fn drive(&mut self, index: TankIndex) {
        let rules = &self.rules.tuning.tank;
        let tank = &self.tanks[index];
        let grip = self
            .rules
            .material(tank.ground_material)
            .map_or(1.0, |material| material.grip);
        let steering = if tank.fuel > 0.0 {
            tank.steering
        } else {
            Vec2::ZERO
        };
        let velocity = tank.velocity.xz().move_towards(
            steering * rules.drive_speed,
            rules.acceleration * grip * TICK_SECONDS,
        );
        if velocity == Vec2::ZERO && !self.is_real_time() {
            self.tanks[index].velocity *= Vec3::Y;
            return;
        }
        let start = tank.position;
        let mut body = Body {
            position: start + at_height(velocity * TICK_SECONDS, 0.0),
            radius: TANK_RADIUS,
            height: Tank::SIZE.y,
        };
        for (_, other) in self
            .living_tanks()
            .filter(|(_, other)| (other.position.y - start.y).abs() < Tank::SIZE.y)
        {
            if !std::ptr::eq(other, tank) {
                body.keep_from(other.position.xz(), 2.0 * TANK_RADIUS);
            }
        }
        let end = self.push_out(body);
        // A wall may take speed away, but being pushed out of one gives none.
        let kept = ((end - start).xz() / TICK_SECONDS).clamp_length_max(velocity.length());

        let burns_fuel = self.setup.mode == Mode::Tournament && steering != Vec2::ZERO;
        let tank = &mut self.tanks[index];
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

    fn follow_ground(&mut self, index: TankIndex, events: &mut Vec<Event>) {
        let Some(ground) = self.ground_below(self.tanks[index].position) else {
            return;
        };
        let is_firm = !matches!(ground.struck, Struck::Block(key) if self.is_falling(key));
        let carried = at_height(self.velocity_at(&ground).xz() * TICK_SECONDS, 0.0);
        let gravity = self.rules.tuning.flight.gravity;
        let tank = &mut self.tanks[index];
        let height = ground.position.y.max(0.0);
        tank.velocity.y -= gravity * TICK_SECONDS;
        // Tracks hold to a slope that falls away beneath them.
        let grasp = if tank.fell_from.is_none() {
            STEP_METRES
        } else {
            0.0
        };
        let next = tank.position.y + tank.velocity.y * TICK_SECONDS;
        if next - grasp > height || !is_firm {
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
            && !matches!(self.setup.mode, Mode::Classic | Mode::Dungeon)
        {
            let amount = self.rules.tuning.tournament.crush_per_metre
                * (from - height - HARMLESS_FALL_METRES);
            self.hurt(index, amount, Cause::Fall, self.blame_for_falls(), events);
        }
    }
}
