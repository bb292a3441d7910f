//! All that a player, a bot or a replay can ask of the world.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::physics::Aim;
use super::rules::WeaponIndex;
use super::setup::{Controller, TankIndex};
use super::world::{Item, Ware};

/// One that is not allowed just now is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Command {
    pub tank: TankIndex,
    pub action: Action,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Aim(Aim),
    /// Adds to the aim.
    Adjust(Aim),
    Select(WeaponIndex),
    Fire,
    /// Steers along (x, z), with a length up to 1, until told otherwise; zero stops.
    Drive(Vec2),
    /// Holds or lets go of the dungeon's gun.
    Trigger(bool),
    /// Takes one of the upgrades on offer in a dungeon, counting from 0.
    Pick(u8),
    /// Goes back to the dungeon's last checkpoint, after a short wait.
    Recall,
    Use(Item),
    Buy(Ware),
    /// For what it cost.
    Sell(Ware),
    LeaveShop,
    /// Ends the turn with no shot.
    Pass,
    /// A bot stands in for a player, or the player is back. It is allowed at any time.
    HandOver(Controller),
}

impl Action {
    pub fn ends_turn(self) -> bool {
        matches!(self, Action::Fire | Action::Pass)
    }

    /// As the world takes it and a recording keeps it: short, finite numbers.
    pub fn rounded(self) -> Action {
        match self {
            Action::Aim(aim) => Action::Aim(aim.rounded()),
            Action::Adjust(aim) => Action::Adjust(aim.rounded()),
            Action::Drive(steering) if !steering.is_finite() => Action::Drive(Vec2::ZERO),
            Action::Drive(steering) => Action::Drive(
                steering.map(|part| libm::roundf(part.clamp(-1.0, 1.0) * 100.0) / 100.0),
            ),
            other => other,
        }
    }
}

impl Command {
    pub(super) fn rounded(self) -> Command {
        let action = self.action.rounded();
        Command { action, ..self }
    }
}
