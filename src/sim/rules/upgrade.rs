//! Upgrades. Each only adds to a few numbers that the rules of shots read, so any two combine.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::dungeon::{is_default, one};
use crate::sim::checks::within;

/// A place in `DungeonRules::upgrades`.
pub type UpgradeIndex = usize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upgrade {
    /// Its table's name in upgrades.toml.
    #[serde(default)]
    pub name: String,
    pub title: String,
    pub description: String,
    /// How many times one tank can have it. With 0 it is never offered.
    #[serde(default = "one", rename = "most")]
    pub max: u8,
    pub adds: Perks,
}

/// Declares each number once, with the most that it can come to, however many upgrades add to it.
macro_rules! perks {
    ($($(#[$doc:meta])* $name:ident: $type:ty = $max:expr,)*) => {
        /// What one upgrade adds, or all of a tank's together.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Perks {
            $($(#[$doc])* #[serde(skip_serializing_if = "is_default")] pub $name: $type,)*
        }

        impl Perks {
            pub fn plus(self, other: &Perks) -> Perks {
                Perks { $($name: (self.$name + other.$name).min($max),)* }
            }

            fn check(&self) -> Result<()> {
                $(
                    let max: $type = $max;
                    within(concat!("adds.", stringify!($name)), self.$name.into(), 0.0, max.into())?;
                )*
                Ok(())
            }
        }
    };
}

perks! {
    /// More walls that a shell comes off.
    walls: u8 = 6,
    /// More damage for each wall, as a share of the weapon's.
    gain: f32 = 4.0,
    /// A wider blast, as a share of the weapon's.
    radius: f32 = 2.0,
    /// More shells in a fan.
    shells: u8 = 4,
    /// Shells fired backwards.
    tail: u8 = 4,
    /// The walls at which a shell splits in two.
    forks: u8 = 3,
    /// The kills that a shell goes on through.
    plough: u8 = 8,
    /// Degrees a second at which a banked shell turns towards an enemy.
    seek: f32 = 720.0,
    /// The damage of a small blast at each wall.
    tremor: f32 = 1000.0,
    /// Bullets thrown off each wall.
    sparks: u8 = 12,
    /// Bullets thrown out by a blast.
    shrapnel: u8 = 24,
    /// The enemies that a banked blast jumps on to.
    lightning: u8 = 12,
    /// The seconds for which a blast slows enemies.
    chill: f32 = 20.0,
    /// The damage with which a banked kill bursts.
    volatile: f32 = 1000.0,
    /// The metres within which a blast wipes out the enemies' shots.
    sweep: f32 = 40.0,
    /// The seconds that a banked kill takes off the cannon's wait.
    reload: f32 = 10.0,
    /// The life that a banked kill restores.
    salvage: f32 = 100.0,
    /// More bullets in the gun's fan, each of half the damage.
    bullets: u8 = 8,
    /// The walls that a bullet comes off.
    bullet_walls: u8 = 4,
    /// The enemies that a bullet goes through.
    bullet_pierces: u8 = 8,
}

impl Upgrade {
    pub(super) fn check(&self) -> Result<()> {
        within("most", self.max.into(), 0.0, 9.0)?;
        self.adds.check()
    }
}
