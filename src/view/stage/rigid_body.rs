//! Something thrown, such as debris or a turret. It tumbles and comes to rest on the real geometry,
//! but the rules never see it.

use glam::{Quat, Vec3};

use crate::sim::{TICK_SECONDS, World};

const GRAVITY: f32 = 16.0;
/// Anything thrown has come to rest after this long.
pub const SETTLING_SECONDS: f32 = 4.0;

/// It collides as a single point, its underside.
pub struct RigidBody {
    pub position: Vec3,
    pub rotation: Quat,
    velocity: Vec3,
    /// Radians a second about this axis.
    spin: Vec3,
    /// The rotation in which it lies on level ground.
    lying: Quat,
    /// The normal of the ground that it rests on.
    ground: Option<Vec3>,
    seconds_since_ground_check: f32,
}

impl RigidBody {
    pub fn new(position: Vec3, velocity: Vec3, spin: Vec3, rotation: Quat, lying: Quat) -> Self {
        Self {
            position,
            rotation,
            velocity,
            spin,
            lying,
            ground: None,
            seconds_since_ground_check: 0.0,
        }
    }

    pub fn is_resting(&self) -> bool {
        self.ground.is_some()
    }

    pub fn advance(&mut self, world: &World, seconds: f32) {
        const LYING_DOWN_PER_SECOND: f32 = 14.0;
        const SECONDS_BETWEEN_GROUND_CHECKS: f32 = 0.1;
        // What it lies on may have been shot away.
        self.seconds_since_ground_check += seconds;
        if self.is_resting() && self.seconds_since_ground_check >= SECONDS_BETWEEN_GROUND_CHECKS {
            let below = world.cast_ray(self.position, self.position - Vec3::Y * 0.2);
            (self.ground, self.seconds_since_ground_check) = (below.and(self.ground), 0.0);
        }
        let mut seconds = seconds.min(SETTLING_SECONDS);
        while seconds > 0.0 && !self.is_resting() {
            self.fly(world, seconds.min(TICK_SECONDS));
            seconds -= TICK_SECONDS;
        }
        if let Some(normal) = self.ground {
            let lying = Quat::from_rotation_arc(Vec3::Y, normal) * self.lying;
            let share = (seconds * LYING_DOWN_PER_SECOND).clamp(0.0, 1.0);
            self.rotation = self.rotation.lerp(lying, share);
        }
    }

    fn fly(&mut self, world: &World, seconds: f32) {
        const REBOUND: f32 = 0.3;
        const SLIDE: f32 = 0.6;
        const RESTING_SPEED: f32 = 1.0;
        const CLEARANCE_METRES: f32 = 0.02;
        self.velocity.y -= GRAVITY * seconds;
        self.rotation = (Quat::from_scaled_axis(self.spin * seconds) * self.rotation).normalize();
        let to = self.position + self.velocity * seconds;
        let Some(hit) = world.cast_ray(self.position, to) else {
            self.position = to;
            return;
        };
        let into = hit.normal * self.velocity.dot(hit.normal);
        self.position = hit.position + hit.normal * CLEARANCE_METRES;
        self.velocity = (self.velocity - into) * SLIDE - into * REBOUND;
        self.spin *= SLIDE;
        if self.velocity.length() < RESTING_SPEED && hit.normal.y > 0.5 {
            self.ground = Some(hit.normal);
        }
    }
}
