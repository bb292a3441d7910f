//! What a tank can own, and how it buys, sells and uses it.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::tank::Tank;
use crate::sim::rules::{Rules, Weapon, WeaponIndex};
use crate::sim::setup::Mode;

const MAX_MONEY: u32 = 99_999;
const MAX_SHOTS: u32 = 99;
const MAX_ITEMS: u32 = 3;
const MAX_FUEL_METRES: f32 = 200.0;

/// Used in its owner's turn, which it does not end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Item {
    Shield,
    Repair,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ware {
    Weapon(WeaponIndex),
    Item(Item),
    Fuel,
}

impl Ware {
    /// All that the shop sells, in the order of its shelves.
    pub fn all(rules: &Rules) -> impl Iterator<Item = Ware> + use<> {
        let weapons = (Weapon::SHELL + 1..rules.weapons.len()).map(Ware::Weapon);
        weapons.chain([
            Ware::Item(Item::Shield),
            Ware::Item(Item::Repair),
            Ware::Fuel,
        ])
    }

    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Ware::Weapon(weapon) => &rules.weapons[weapon].name,
            Ware::Item(Item::Shield) => "shield",
            Ware::Item(Item::Repair) => "repair",
            Ware::Fuel => "fuel",
        }
    }

    pub fn price(self, rules: &Rules) -> u32 {
        match self {
            Ware::Weapon(weapon) => rules.weapons[weapon].price,
            Ware::Item(Item::Shield) => rules.tuning.shield.price,
            Ware::Item(Item::Repair) => rules.tuning.repair.price,
            Ware::Fuel => rules.tuning.fuel.price,
        }
    }

    /// Shots, items or metres that a tank has; none if the shop does not deal in this.
    pub fn owned_by(self, tank: &Tank) -> Option<f32> {
        match self {
            Ware::Weapon(weapon) => Some((*tank.ammunition.get(weapon)?)? as f32),
            Ware::Item(Item::Shield) => Some(tank.shields as f32),
            Ware::Item(Item::Repair) => Some(tank.repairs as f32),
            Ware::Fuel => Some(tank.fuel),
        }
    }

    /// How much one purchase brings, and the least and the most that trading may leave a tank with.
    fn lot(self, rules: &Rules) -> (f32, RangeInclusive<f32>) {
        match self {
            Ware::Weapon(weapon) => (rules.weapons[weapon].bundle as f32, 0.0..=MAX_SHOTS as f32),
            Ware::Item(_) => (1.0, 0.0..=MAX_ITEMS as f32),
            Ware::Fuel => (rules.tuning.fuel.amount, 0.0..=MAX_FUEL_METRES),
        }
    }

    fn set_owned(self, tank: &mut Tank, amount: f32) {
        match self {
            Ware::Weapon(weapon) => tank.ammunition[weapon] = Some(amount as u32),
            Ware::Item(Item::Shield) => tank.shields = amount as u32,
            Ware::Item(Item::Repair) => tank.repairs = amount as u32,
            Ware::Fuel => tank.fuel = amount,
        }
    }
}

impl Tank {
    /// Gives it what it starts a match with, beyond its shells.
    pub(in crate::sim) fn equip(&mut self, mode: Mode, rules: &Rules) {
        let tournament = &rules.tuning.tournament;
        match mode {
            Mode::Tournament => {
                self.money = tournament.starting_money.min(MAX_MONEY);
                (self.fuel, self.plate) = (tournament.starting_fuel, tournament.plate);
                for (shots, weapon) in self.ammunition.iter_mut().zip(&rules.weapons) {
                    *shots = shots.map(|_| weapon.issued.min(MAX_SHOTS));
                }
            }
            Mode::Practice => {
                self.ammunition.fill(None);
                self.fuel = MAX_FUEL_METRES;
            }
            _ => {}
        }
    }

    pub(in crate::sim) fn earn(&mut self, money: u32) {
        self.money = self.money.saturating_add(money).min(MAX_MONEY);
    }

    pub(in crate::sim) fn can_buy(&self, ware: Ware, rules: &Rules) -> bool {
        self.after_trading(ware, 1.0, rules).is_some() && self.money >= ware.price(rules)
    }

    /// False if it cannot.
    pub(in crate::sim) fn buy(&mut self, ware: Ware, rules: &Rules) -> bool {
        let owned = self.after_trading(ware, 1.0, rules);
        let Some(owned) = owned.filter(|_| self.can_buy(ware, rules)) else {
            return false;
        };
        ware.set_owned(self, owned);
        self.money -= ware.price(rules);
        true
    }

    /// False if it cannot.
    pub(in crate::sim) fn sell(&mut self, ware: Ware, rules: &Rules) -> bool {
        let Some(owned) = self.after_trading(ware, -1.0, rules) else {
            return false;
        };
        ware.set_owned(self, owned);
        self.earn(ware.price(rules));
        true
    }

    /// What it would own after buying this many lots, if that is allowed.
    fn after_trading(&self, ware: Ware, lots: f32, rules: &Rules) -> Option<f32> {
        let owned = ware.owned_by(self).filter(|_| !self.is_ready)?;
        let (lot, allowed) = ware.lot(rules);
        Some(owned + lots * lot).filter(|after| allowed.contains(after))
    }

    pub(in crate::sim) fn can_use(&self, item: Item, full_life: f32, rules: &Rules) -> bool {
        match item {
            Item::Shield => self.shields > 0 && self.shield < rules.tuning.shield.amount,
            Item::Repair => self.repairs > 0 && self.life < full_life,
        }
    }

    /// False if it cannot.
    pub(in crate::sim) fn use_item(&mut self, item: Item, full_life: f32, rules: &Rules) -> bool {
        if !self.can_use(item, full_life, rules) {
            return false;
        }
        let tuning = &rules.tuning;
        match item {
            Item::Shield => (self.shields, self.shield) = (self.shields - 1, tuning.shield.amount),
            Item::Repair => {
                self.repairs -= 1;
                self.life = (self.life + tuning.repair.amount).min(full_life);
                self.fire = None;
            }
        }
        true
    }
}
