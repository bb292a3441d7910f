//! The ways in which a campaign match can ask to be won with style.

use serde::{Deserialize, Serialize};

/// Each needs the win as well. A hit is harm that the player does to an enemy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    /// Fire no more than this many.
    Shots(u32),
    /// End with this much, or more.
    Life(u32),
    Unhurt,
    AlliesUnhurt,
    NoMisses,
    /// No hit by a shell that has not banked.
    AllBanked,
    ShellOnly,
    /// A hit after this many different surfaces.
    Banks(u32),
    /// A hit by way of this.
    Off(Cushion),
    /// A hit after a bounce off this material.
    OffMaterial(String),
    /// A hit of this kind.
    Cause(Harm),
    /// Destroy an enemy with this one.
    Weapon(String),
    /// Hit this many enemies with one shot.
    AtOnce(u32),
    /// Destroy this many enemies with one shot.
    KillsAtOnce(u32),
    /// Break this many.
    Blocks(u32),
}

/// What a shell may meet on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cushion {
    Wall,
    Ceiling,
    Floor,
    Block,
    Mover,
    Bumper,
    Portal,
}

/// The causes of damage in a match that takes turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Harm {
    Direct,
    Splash,
    Crush,
    Fall,
    Shock,
    Burn,
}

impl Medal {
    /// Whether it is the player's from the start, to be lost; the others are to be earned.
    pub fn is_kept(&self) -> bool {
        use Medal::*;
        matches!(
            self,
            Shots(_) | Life(_) | Unhurt | AlliesUnhurt | NoMisses | AllBanked | ShellOnly
        )
    }
}
