//! All that a player, a bot or a replay can ask of the world.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Aim, Event, Item, Phase, TankIndex, Ware, WeaponIndex, World};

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
    Use(Item),
    Buy(Ware),
    /// For what it cost.
    Sell(Ware),
    LeaveShop,
}

impl Command {
    /// As the world takes it and a recording keeps it: short, finite numbers.
    pub(super) fn rounded(self) -> Command {
        let action = match self.action {
            Action::Aim(aim) => Action::Aim(aim.rounded()),
            Action::Adjust(aim) => Action::Adjust(aim.rounded()),
            Action::Drive(steering) if !steering.is_finite() => Action::Drive(Vec2::ZERO),
            Action::Drive(steering) => Action::Drive(
                steering.map(|part| libm::roundf(part.clamp(-1.0, 1.0) * 100.0) / 100.0),
            ),
            other => other,
        };
        Command { action, ..self }
    }
}

impl World {
    pub(super) fn obey(
        &mut self,
        Command {
            tank: index,
            action,
        }: Command,
        events: &mut Vec<Event>,
    ) {
        let Some(tank) = self.tanks.get_mut(index) else {
            return;
        };
        if self.setup.mode == super::Mode::Dungeon {
            self.obey_in_dungeon(index, action, events);
        } else if self.phase == Phase::Shopping {
            match action {
                Action::Buy(ware) => self.buy(index, ware, events),
                Action::Sell(ware) => self.sell(index, ware, events),
                Action::LeaveShop => tank.is_ready = true,
                _ => {}
            }
        } else if self.phase == Phase::Aiming && index == self.active_tank && tank.is_alive() {
            match action {
                Action::Aim(aim) => tank.aim = aim.limited(),
                Action::Adjust(by) => tank.aim = tank.aim.adjusted(by),
                Action::Select(weapon) if tank.has(weapon) => tank.weapon = weapon,
                Action::Fire if tank.has(tank.weapon) => self.take_shot(index, events),
                Action::Drive(steering) if tank.fuel > 0.0 => {
                    tank.steering = steering.clamp_length_max(1.0)
                }
                Action::Use(item) => self.use_item(index, item, events),
                _ => {}
            }
        }
    }
}
