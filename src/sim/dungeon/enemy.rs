//! One enemy: where it is, what state it is in, and what can be seen of that.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Dungeon, EnemyKind, KindIndex};
use crate::sim::geometry::{UprightBox, at_height};
use crate::sim::{TICK_SECONDS, bearing, wrap_degrees, yaw_of};

/// It attacks, or walks towards, what is within this many degrees of straight ahead.
pub(super) const FRONT_DEGREES: f32 = 50.0;
/// A gun's muzzle is this far above its owner's feet.
pub(super) const GUN_METRES: f32 = 1.3;
/// A gun shows that it is about to fire for this long, which is the player's time to move.
pub(super) const WARNING_TICKS: u32 = 30;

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
    pub(super) sees_tank: bool,
    /// Until its next shot, bite and birth.
    pub(super) gun_ticks: u32,
    pub(super) bite_ticks: u32,
    pub(super) brood_ticks: u32,
    pub(super) parent: Option<u32>,
    pub(super) births: u32,
    /// A generator's later offspring are worth nothing, or one could be farmed for ever.
    pub(super) is_worth_score: bool,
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
    pub(super) fn shape(&self, kind: &EnemyKind) -> UprightBox {
        let half_size = Vec3::new(kind.radius, kind.height / 2.0, kind.radius);
        UprightBox::facing(self.centre(kind), half_size, Vec2::NEG_Y)
    }

    /// How far to its left a point is.
    pub(super) fn degrees_off(&self, point: Vec3) -> f32 {
        wrap_degrees(yaw_of((point - self.position).xz()) - self.yaw)
    }
}

impl Dungeon {
    /// Asleep, and facing south, which is towards the camera.
    pub fn add_enemy(&mut self, kind: KindIndex, position: Vec3) -> &mut Enemy {
        self.next_enemy_id = self.next_enemy_id.wrapping_add(1);
        self.enemies.push_mut(Enemy {
            id: self.next_enemy_id,
            kind,
            position,
            previous_position: position,
            yaw: 180.0,
            life: self.full_life(kind),
            is_awake: false,
            last_hurt_tick: None,
            walked_metres: 0.0,
            sees_tank: false,
            gun_ticks: WARNING_TICKS,
            bite_ticks: 0,
            brood_ticks: 0,
            parent: None,
            births: 0,
            is_worth_score: true,
        })
    }
}
