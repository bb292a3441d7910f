//! One enemy: where it is, what state it is in, and what can be seen of that.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::sim::clock::TICK_SECONDS;
use crate::sim::physics::{UprightBox, at_height, bearing, wrap_degrees, yaw_of};
use crate::sim::rules::{EnemyKind, KindIndex};

/// It attacks, or walks towards, what is within this many degrees of straight ahead.
pub const FRONT_DEGREES: f32 = 50.0;
/// A gun's muzzle is this far above its owner's feet.
pub const GUN_METRES: f32 = 1.3;
/// A gun shows that it is about to fire for this long, which is the player's time to move.
pub const WARNING_TICKS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    /// Never used twice on a floor.
    pub id: u32,
    pub kind: KindIndex,
    /// The middle of its underside.
    pub position: Vec3,
    pub previous_position: Vec3,
    /// Degrees.
    pub yaw: f32,
    /// At 0 it is out of play, and it is gone by the end of the tick.
    pub life: f32,
    pub is_awake: bool,
    pub last_hurt_tick: Option<u64>,
    /// How far it has come, which is what moves its legs.
    pub walked_metres: f32,
    /// The nearest tank was in sight and in range when it last looked.
    pub(in crate::sim) sees_tank: bool,
    /// Until its next shot, bite and birth.
    pub(in crate::sim) gun_ticks: u32,
    pub bite_ticks: u32,
    pub(in crate::sim) brood_ticks: u32,
    pub(in crate::sim) parent: Option<u32>,
    pub(in crate::sim) births: u32,
    /// A generator's later offspring are worth nothing, or one could be farmed for ever.
    pub(in crate::sim) is_worth_score: bool,
}

impl Enemy {
    /// Where to draw it, between the last tick (0) and this one (1).
    pub fn position_at(&self, tick_fraction: f32) -> Vec3 {
        self.previous_position.lerp(self.position, tick_fraction)
    }

    pub fn velocity(&self) -> Vec3 {
        (self.position - self.previous_position) / TICK_SECONDS
    }

    pub fn centre(&self, kind: &EnemyKind) -> Vec3 {
        self.position + Vec3::Y * (kind.height / 2.0)
    }

    pub fn muzzle(&self, kind: &EnemyKind) -> Vec3 {
        self.position + at_height(bearing(self.yaw) * kind.radius, GUN_METRES)
    }

    /// Climbs from 0 to 1 just before it fires.
    pub fn warning(&self) -> f32 {
        WARNING_TICKS.saturating_sub(self.gun_ticks) as f32 / WARNING_TICKS as f32
    }

    /// Whether its shield, if it has one, is between it and a point.
    pub fn is_shielded_from(&self, kind: &EnemyKind, point: Vec3) -> bool {
        (kind.shield).is_some_and(|shield| self.degrees_off(point).abs() < shield.degrees / 2.0)
    }

    /// What shots hit. It does not turn, which spares a sine for every bullet that comes near.
    pub(in crate::sim) fn shape(&self, kind: &EnemyKind) -> UprightBox {
        let half_size = Vec3::new(kind.radius, kind.height / 2.0, kind.radius);
        UprightBox::facing(self.centre(kind), half_size, Vec2::NEG_Y)
    }

    /// How far to its left a point is.
    pub(in crate::sim) fn degrees_off(&self, point: Vec3) -> f32 {
        wrap_degrees(yaw_of((point - self.position).xz()) - self.yaw)
    }
}
