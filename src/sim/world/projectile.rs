//! A shot, and what it leaves in the world: projectiles, limpets and fires.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::clock::ticks_in;
use crate::sim::physics::{BlockKey, Side, Struck};
use crate::sim::rules::{DungeonRules, KindIndex, Rules, WeaponIndex, is_default};
use crate::sim::setup::TankIndex;

/// Counts up through a match.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ProjectileKey(u32);

impl ProjectileKey {
    /// This key, which is replaced by the one after it.
    pub(in crate::sim) fn take(&mut self) -> ProjectileKey {
        std::mem::replace(self, ProjectileKey(self.0.wrapping_add(1)))
    }
}

/// Who gets the credit for some damage, and how it came about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub tank: TankIndex,
    pub weapon: WeaponIndex,
    /// A bit for each surface that it has banked off.
    surfaces: u16,
    /// In a dungeon, how many walls have charged it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub walls: u8,
    /// In a dungeon, the kind of enemy that fired it. Then `tank` means nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enemy: Option<KindIndex>,
}

impl Shot {
    pub(in crate::sim) fn new(tank: TankIndex, weapon: WeaponIndex) -> Shot {
        Shot {
            tank,
            weapon,
            surfaces: 0,
            walls: 0,
            enemy: None,
        }
    }

    /// The room's six count one each; its mesh, movers, blocks and gadgets count as four more.
    pub fn surfaces_banked(self) -> u32 {
        self.surfaces.count_ones()
    }

    /// Any lob may skip off the floor, so that alone is no bank to armour.
    pub fn beats_armour(self) -> bool {
        self.surfaces & !(1 << Side::Floor as u16) != 0
    }

    /// An enemy's shell passes through its own kind, and through bosses.
    pub(in crate::sim) fn can_hit(self, kind: KindIndex, rules: &DungeonRules) -> bool {
        self.enemy
            .is_none_or(|own| own != kind && !rules.enemies[kind].boss)
    }

    pub fn has_banked_off(self, struck: Struck) -> bool {
        self.surfaces & surface_bit(struck) != 0
    }

    pub fn bank_off(&mut self, struck: Struck) {
        self.surfaces |= surface_bit(struck);
    }
}

fn surface_bit(struck: Struck) -> u16 {
    1 << match struck {
        Struck::Room(side) => side as u16,
        Struck::Mesh => 6,
        Struck::Mover(_) => 7,
        Struck::Gadget(_) => 9,
        _ => 8,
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
    /// A hornet, which flies at the nearest enemy.
    Homing,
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
    pub(in crate::sim) ticks_left: u32,
    /// How many forks lie between it and the cannon.
    pub(in crate::sim) forks: u8,
    pub(in crate::sim) blocks_pierced: u8,
    /// Until it has left its shooter's hull, or bounced, it cannot hit it.
    pub(in crate::sim) is_armed: bool,
}

impl Projectile {
    pub const RADIUS: f32 = 0.2;

    /// Takes the `next` key, and advances it.
    pub fn new(
        next: &mut ProjectileKey,
        shot: Shot,
        position: Vec3,
        velocity: Vec3,
        rules: &Rules,
    ) -> Projectile {
        Projectile {
            key: next.take(),
            shot,
            position,
            previous_position: position,
            velocity,
            course: Course::Ballistic,
            bounces: 0,
            ticks_left: ticks_in(rules.tuning.flight.longest_seconds),
            forks: 0,
            blocks_pierced: 0,
            is_armed: false,
        }
    }

    /// Where to draw it, between the last tick (0) and this one (1).
    pub fn position_at(&self, tick_fraction: f32) -> Vec3 {
        self.previous_position.lerp(self.position, tick_fraction)
    }
}

/// Stuck to a surface, waiting for its owner's next shot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limpet {
    pub position: Vec3,
    pub normal: Vec3,
    pub shot: Shot,
    /// It is lost if this block falls or goes.
    pub(in crate::sim) block: Option<BlockKey>,
}

/// On a block or a tank. It burns once at the end of every shot, whoever fired.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fire {
    pub turns_left: u8,
    pub shot: Shot,
}
