//! What is in the air or rolling, and the shot that it belongs to.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Struck, TankIndex, WeaponIndex};

/// Counts up through a match.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ProjectileKey(pub(super) u32);

/// Who is to thank for some damage, and how it came about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub tank: TankIndex,
    pub weapon: WeaponIndex,
    /// A bit for each surface that it has banked off.
    surfaces: u16,
}

impl Shot {
    pub(super) fn new(tank: TankIndex, weapon: WeaponIndex) -> Shot {
        Shot {
            tank,
            weapon,
            surfaces: 0,
        }
    }

    /// The room's six count one each; its mesh, its movers and all blocks count as three more.
    pub fn surfaces_banked(self) -> u32 {
        self.surfaces.count_ones()
    }

    pub(super) fn bank_off(&mut self, struck: Struck) {
        self.surfaces |= 1
            << match struck {
                Struck::Room(side) => side as u16,
                Struck::Mesh => 6,
                Struck::Mover(_) => 7,
                _ => 8,
            };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    Ballistic,
    /// A bowler on the ground.
    Rolling,
    /// A plumb bob on its way down, which no wind moves.
    Dropping,
    /// What a limpet fires.
    Dart,
    /// Neither gravity nor wind bends it.
    Beam,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Projectile {
    pub key: ProjectileKey,
    pub shot: Shot,
    pub position: Vec3,
    pub previous_position: Vec3,
    pub velocity: Vec3,
    pub course: Course,
    pub bounces: u32,
    pub(super) ticks_left: u32,
    /// How often it and its forebears have forked.
    pub(super) forks: u8,
    pub(super) blocks_pierced: u8,
    /// Until it has left its shooter's hull, or bounced, it cannot hit it.
    pub(super) is_armed: bool,
}

impl Projectile {
    pub const RADIUS: f32 = 0.2;

    /// Where to draw it, between the last tick (0) and this one (1).
    pub fn position_at(&self, tick_fraction: f32) -> Vec3 {
        self.previous_position.lerp(self.position, tick_fraction)
    }
}
