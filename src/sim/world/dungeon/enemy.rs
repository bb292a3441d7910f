//! One enemy: where it is, what state it is in, and what can be seen of that.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::sim::clock::{TICK_SECONDS, ticks_in};
use crate::sim::physics::{UprightBox, at_height, bearing, wrap_degrees, yaw_of};
use crate::sim::rules::{EnemyKind, KindIndex, is_default};

/// It attacks, or walks towards, what is within this many degrees of straight ahead.
pub const FRONT_DEGREES: f32 = 50.0;
/// A gun's muzzle is this far above its owner's feet.
const GUN_METRES: f32 = 1.3;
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

    #[serde(default, skip_serializing_if = "is_default")]
    pub stance: Stance,
    /// How long it has been in that stance, and how long that lasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::sim) stance_ticks: (u32, u32),
    /// From 0, which is its kind as it stands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub phase: u8,
    /// The yaw of its cannon, once that has turned.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::sim) turret: Option<f32>,
    /// The yaw along which it is about to fire.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::sim) aim: f32,
    /// Until its next shell or charge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(in crate::sim) rest_ticks: u32,
    /// It is chilled meanwhile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub slow_ticks: u32,
}

/// What an enemy is busy with. All but `Ready` last a set time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    #[default]
    Ready,
    /// One of a wave, which is seen before it can hurt or be hurt.
    Arriving,
    /// It shows what it is about to do.
    WindingUp(Attack),
    Charging,
    Stunned,
    Shut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attack {
    Bite,
    Cannon,
    Charge,
    Blast,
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

    /// Where it looks and fires from.
    pub fn pivot(&self) -> Vec3 {
        self.position + Vec3::Y * GUN_METRES
    }

    pub fn muzzle(&self, kind: &EnemyKind) -> Vec3 {
        self.position + at_height(bearing(self.yaw) * kind.radius, GUN_METRES)
    }

    /// Climbs from 0 to 1 just before any attack.
    pub fn warning(&self) -> f32 {
        match self.stance {
            Stance::WindingUp(_) => self.stance_progress(),
            _ => WARNING_TICKS.saturating_sub(self.gun_ticks) as f32 / WARNING_TICKS as f32,
        }
    }

    /// From 0, as its stance begins, to 1.
    pub fn stance_progress(&self) -> f32 {
        let (passed, whole) = self.stance_ticks;
        (passed as f32 / whole.max(1) as f32).min(1.0)
    }

    pub fn stance_seconds_left(&self) -> f32 {
        let (passed, whole) = self.stance_ticks;
        whole.saturating_sub(passed) as f32 * TICK_SECONDS
    }

    pub(in crate::sim) fn take_stance(&mut self, stance: Stance, seconds: f32) {
        (self.stance, self.stance_ticks) = (stance, (0, ticks_in(seconds)));
    }

    pub fn turret_yaw(&self) -> f32 {
        self.turret.unwrap_or(self.yaw)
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
