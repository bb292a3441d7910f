//! A tank: where it stands, and what it owns.

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::projectile::Fire;
use crate::sim::checks::is_zero;
use crate::sim::physics::{Aim, Body, MaterialIndex, UprightBox, bearing, yaw_of};
use crate::sim::rules::{Rules, Weapon, WeaponIndex};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tank {
    /// The middle of its underside.
    pub position: Vec3,
    pub previous_position: Vec3,
    /// The way that the hull faces, on the floor, with length 1.
    pub forward: Vec2,
    /// The slope that it stands on. Only its looks lean; its aim and its shape do not.
    pub up: Vec3,
    pub ground_material: MaterialIndex,
    pub velocity: Vec3,
    /// Where its driver is steering, on the floor, with a length up to 1.
    pub steering: Vec2,
    /// False when it stands still on something that does too, and so needs no physics.
    pub(in crate::sim) is_loose: bool,
    /// The height at which it last left the ground, while it falls.
    pub(in crate::sim) fell_from: Option<f32>,

    pub aim: Aim,
    pub weapon: WeaponIndex,
    /// 0 once it is destroyed, after which nothing collides with it.
    pub life: f32,
    /// Damage that it can still absorb.
    pub shield: f32,
    /// Only a banked shot harms it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_armoured: bool,
    /// The share of a hit from the front that its plate stops; 0 if it has none.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub plate: f32,
    pub fire: Option<Fire>,
    /// In this round.
    pub shots_fired: u32,

    pub money: u32,
    /// Shots left for each weapon; none means unlimited.
    pub ammunition: Vec<Option<u32>>,
    pub shields: u32,
    pub repairs: u32,
    /// Metres that it can still drive.
    pub fuel: f32,
    /// It has left the shop.
    pub is_ready: bool,
    pub score: Score,
}

/// Over the whole match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub rounds_won: u32,
    pub kills: u32,
    /// Done to enemies.
    pub damage: f32,
}

impl Tank {
    pub const SIZE: Vec3 = Vec3::new(2.6, 2.0, 3.4);
    pub const PIVOT_HEIGHT: f32 = 1.6;
    pub const BARREL_LENGTH: f32 = 2.4;
    /// To walls it is a cylinder, between the hull's half width and half length. That passes a 4 m
    /// door, and its corners seldom show in a wall.
    pub(in crate::sim) const RADIUS: f32 = 1.6;
    /// A plate covers this much to either side, and this far up from level.
    pub const PLATE_DEGREES: Vec2 = Vec2::new(30.0, 70.0);
    const FIRST_AIM: Aim = Aim::new(45.0, 0.0, 25.0);

    /// At the middle of the floor, with nothing but shells.
    pub(in crate::sim) fn new(rules: &Rules) -> Tank {
        Tank {
            position: Vec3::ZERO,
            previous_position: Vec3::ZERO,
            forward: bearing(0.0),
            up: Vec3::Y,
            ground_material: MaterialIndex::STONE,
            velocity: Vec3::ZERO,
            steering: Vec2::ZERO,
            is_loose: true,
            fell_from: None,
            aim: Self::FIRST_AIM,
            weapon: Weapon::SHELL,
            life: rules.tuning.tank.life,
            shield: 0.0,
            is_armoured: false,
            plate: 0.0,
            fire: None,
            shots_fired: 0,
            money: 0,
            ammunition: (0..rules.weapons.len())
                .map(|weapon| (weapon != Weapon::SHELL).then_some(0))
                .collect(),
            shields: 0,
            repairs: 0,
            fuel: 0.0,
            is_ready: false,
            score: Score::default(),
        }
    }

    /// Sets it down at rest, with hull and cannon facing `yaw`.
    pub(in crate::sim) fn place(&mut self, position: Vec3, yaw: f32) {
        (self.position, self.previous_position) = (position, position);
        (self.velocity, self.steering) = (Vec3::ZERO, Vec2::ZERO);
        (self.is_loose, self.fell_from) = (true, None);
        self.forward = bearing(yaw);
        self.aim = Aim {
            yaw,
            ..Self::FIRST_AIM
        }
        .limited();
    }

    /// At the end of its turn. It goes on falling.
    pub(in crate::sim) fn halt(&mut self) {
        self.steering = Vec2::ZERO;
        (self.velocity.x, self.velocity.z) = (0.0, 0.0);
    }

    pub fn is_alive(&self) -> bool {
        self.life > 0.0
    }

    pub fn has(&self, weapon: WeaponIndex) -> bool {
        self.ammunition
            .get(weapon)
            .is_some_and(|&shots| shots != Some(0))
    }

    /// Those that it can fire, from cheap to costly.
    pub fn weapons(&self) -> impl DoubleEndedIterator<Item = WeaponIndex> {
        (0..self.ammunition.len()).filter(|&weapon| self.has(weapon))
    }

    /// Whether it has a plate that, turned to face `shooter`, is in the way of what comes from this
    /// direction.
    pub fn is_plated_against(&self, shooter: &Tank, from: Vec3) -> bool {
        let front = (shooter.position - self.position).xz();
        let Some(front) = front.try_normalize().filter(|_| self.plate > 0.0) else {
            return false;
        };
        let (ahead, aside) = (from.xz().dot(front), from.xz().perp_dot(front).abs());
        let limits = Self::PLATE_DEGREES.map(f32::to_radians);
        libm::atan2f(aside, ahead) < limits.x && libm::atan2f(from.y, from.xz().length()) < limits.y
    }

    /// The hull's yaw, in degrees.
    pub fn heading(&self) -> f32 {
        yaw_of(self.forward)
    }

    /// Where to draw it, between the last tick (0) and this one (1).
    pub fn position_at(&self, tick_fraction: f32) -> Vec3 {
        self.previous_position.lerp(self.position, tick_fraction)
    }

    /// Splash is measured to here.
    pub fn centre(&self) -> Vec3 {
        self.position + Vec3::Y * (Self::SIZE.y / 2.0)
    }

    /// Where the barrel turns.
    pub fn pivot(&self) -> Vec3 {
        self.position + Vec3::Y * Self::PIVOT_HEIGHT
    }

    pub fn muzzle(&self) -> Vec3 {
        self.pivot() + self.aim.direction() * Self::BARREL_LENGTH
    }

    /// What walls would stop, if it stood at `position`.
    pub(in crate::sim) fn body_at(position: Vec3) -> Body {
        Body {
            position,
            radius: Self::RADIUS,
            height: Self::SIZE.y,
        }
    }

    pub fn shape(&self) -> UprightBox {
        UprightBox::facing(self.centre(), Self::SIZE / 2.0, self.forward)
    }
}
