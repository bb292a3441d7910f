//! Tanks on the move: steering, sliding along walls, climbing ramps, riding lifts and falling.
//!
//! To walls a body is an upright cylinder. It moves freely, then is pushed out of whatever it has
//! entered above the height that it can step over, which is what makes it slide.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::collapse::TOUCH_METRES;
use super::geometry::{Polygon, UprightBox, at_height};
use super::{
    Cause, Event, Hit, Mode, Struck, TICK_SECONDS, Tank, TankIndex, World, bearing, wrap_degrees,
    yaw_of,
};

/// The tallest ledge that is driven over rather than into.
pub(super) const STEP_METRES: f32 = 0.6;
/// Between the hull's half width and half length: it passes a 4 m door, and its corners seldom show in a wall.
pub(super) const TANK_RADIUS: f32 = 1.6;
const HULL_DEGREES_A_SECOND: f32 = 420.0;
const HARMLESS_FALL_METRES: f32 = 1.0;
/// Slower than this, in metres a second, is standing still.
const CRAWL_SPEED: f32 = 0.01;

/// An upright cylinder that stands on `position`.
#[derive(Clone, Copy)]
pub(super) struct Body {
    pub position: Vec3,
    pub radius: f32,
    pub height: f32,
}

impl Body {
    /// The least and the greatest corner of the part that walls stop.
    fn bounds(&self) -> (Vec3, Vec3) {
        let reach = Vec2::splat(self.radius);
        (
            self.position + at_height(-reach, STEP_METRES),
            self.position + at_height(reach, self.height - 2.0 * TOUCH_METRES),
        )
    }

    /// Moves it until it is `clearance` from `point`.
    fn keep_from(&mut self, point: Vec2, clearance: f32) {
        let offset = self.position.xz() - point;
        let distance = offset.length();
        if distance < clearance && distance > 0.0 {
            self.position += at_height(offset * (clearance / distance - 1.0), 0.0);
        }
    }

    fn leave_box(&mut self, shape: UprightBox) {
        let (least, most) = self.bounds();
        if shape.top() > least.y && shape.bottom() < most.y {
            self.keep_from(shape.closest_point(self.position).xz(), self.radius);
        }
    }

    /// The nearest point of a triangle that is a wall to this body, if it is one.
    fn nearest_on_wall(&self, triangle: [Vec3; 3]) -> Option<Vec2> {
        let [a, b, c] = triangle;
        if (b - a).cross(c - a).try_normalize()?.y > Hit::LEVEL_NORMAL_Y {
            return None;
        }
        let (least, most) = self.bounds();
        let here = self.position.xz();
        let nearest_on_edge = |(start, end): (Vec3, Vec3)| {
            let edge = (end - start).xz();
            let along =
                (here - start.xz()).dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE);
            start.xz() + edge * along.clamp(0.0, 1.0)
        };
        let part = Polygon::from_triangle(triangle)
            .cut(Vec3::Y, most.y)
            .cut(Vec3::NEG_Y, -least.y);
        part.edges().map(nearest_on_edge).min_by(|one, other| {
            one.distance_squared(here)
                .total_cmp(&other.distance_squared(here))
        })
    }
}

impl World {
    /// Where a body ends up once it is out of the room's walls, mesh, movers and blocks.
    pub(super) fn push_out(&self, mut body: Body) -> Vec3 {
        // In a corner, leaving one wall can mean entering the other.
        const PASSES: usize = 3;
        for _ in 0..PASSES {
            let before = body.position;
            let (least, most) = body.bounds();
            self.blocks
                .near(least, most)
                .for_each(|(_, block)| body.leave_box(block.shape()));
            if !self.is_real_time() {
                // Movers start again with the next shot, so their ground is out of bounds.
                self.territories
                    .iter()
                    .for_each(|&territory| body.leave_box(UprightBox::between(territory)));
            }
            if let Some(point) = self.nearest_wall(&body) {
                body.keep_from(point, body.radius);
            }
            let limit = self.level.size.xz() / 2.0 - body.radius;
            body.position = at_height(body.position.xz().min(limit).max(-limit), body.position.y);
            if body.position == before {
                break;
            }
        }
        body.position
    }

    /// Only the nearest pushes, or the seams of a flat wall would catch a body sliding along it.
    fn nearest_wall(&self, body: &Body) -> Option<Vec2> {
        let (least, most) = body.bounds();
        let fixed = self
            .level
            .mesh
            .triangles_near(least, most)
            .map(|(_, triangle)| triangle);
        let is_near = |&(_, &(low, high)): &(usize, &(Vec3, Vec3))| {
            low.cmple(most).all() && high.cmpge(least).all()
        };
        let moving = self
            .territories
            .iter()
            .enumerate()
            .filter(is_near)
            .flat_map(|(index, _)| {
                let pose = self.mover_pose(index);
                let (middle, reach) = (
                    pose.to_local(least.midpoint(most)),
                    least.distance(most) / 2.0,
                );
                let triangles = self.level.movers[index]
                    .mesh
                    .triangles_near(middle - reach, middle + reach);
                triangles.map(move |(_, triangle)| triangle.map(|corner| pose.to_world(corner)))
            });
        let here = body.position.xz();
        // Triangles come in no fixed order, so the point itself settles a tie.
        let rank =
            |point: &Vec2| [point.distance_squared(here), point.x, point.y].map(f32::to_bits);
        fixed
            .chain(moving)
            .filter_map(|triangle| body.nearest_on_wall(triangle))
            .min_by_key(rank)
    }

    /// What a body at `position` stands on, or would land on.
    pub(super) fn ground_below(&self, position: Vec3) -> Option<Hit> {
        self.cast_ray(position + Vec3::Y * STEP_METRES, position.with_y(-1.0))
    }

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
            let most = HULL_DEGREES_A_SECOND * TICK_SECONDS;
            tank.forward = bearing(
                tank.heading() + wrap_degrees(yaw_of(steering) - tank.heading()).clamp(-most, most),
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
