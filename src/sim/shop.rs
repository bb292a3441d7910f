//! Tournament's money, and what it buys.

use serde::{Deserialize, Serialize};

use super::{Event, Mode, Phase, Rules, Tank, TankIndex, Weapon, WeaponIndex, World};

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
    fn lot(self, rules: &Rules) -> (f32, std::ops::RangeInclusive<f32>) {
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

impl World {
    pub fn can_buy(&self, tank: TankIndex, ware: Ware) -> bool {
        self.after_trading(tank, ware, 1.0).is_some()
            && self.tanks[tank].money >= ware.price(&self.rules)
    }

    pub fn can_use(&self, tank: TankIndex, item: Item) -> bool {
        let (tank, tuning) = (&self.tanks[tank], &self.rules.tuning);
        match item {
            Item::Shield => tank.shields > 0 && tank.shield < tuning.shield.amount,
            Item::Repair => tank.repairs > 0 && tank.life < tuning.tank.life,
        }
    }

    /// What a tank would own after buying this many lots, if that is allowed.
    fn after_trading(&self, tank: TankIndex, ware: Ware, lots: f32) -> Option<f32> {
        let tank = Some(&self.tanks[tank])
            .filter(|tank| self.phase == Phase::Shopping && !tank.is_ready)?;
        let owned = ware.owned_by(tank)?;
        let (lot, allowed) = ware.lot(&self.rules);
        Some(owned + lots * lot).filter(|after| allowed.contains(after))
    }

    pub(super) fn buy(&mut self, tank: TankIndex, ware: Ware, events: &mut Vec<Event>) {
        if let Some(owned) = self
            .after_trading(tank, ware, 1.0)
            .filter(|_| self.can_buy(tank, ware))
        {
            ware.set_owned(&mut self.tanks[tank], owned);
            self.tanks[tank].money -= ware.price(&self.rules);
            events.push(Event::Bought { tank, ware });
        }
    }

    pub(super) fn sell(&mut self, tank: TankIndex, ware: Ware, events: &mut Vec<Event>) {
        if let Some(owned) = self.after_trading(tank, ware, -1.0) {
            ware.set_owned(&mut self.tanks[tank], owned);
            self.pay(tank, ware.price(&self.rules));
            events.push(Event::Sold { tank, ware });
        }
    }

    pub(super) fn pay(&mut self, tank: TankIndex, money: u32) {
        let purse = &mut self.tanks[tank].money;
        *purse = purse.saturating_add(money).min(MAX_MONEY);
    }

    pub(super) fn use_item(&mut self, index: TankIndex, item: Item, events: &mut Vec<Event>) {
        if !self.can_use(index, item) {
            return;
        }
        let (tank, tuning) = (&mut self.tanks[index], &self.rules.tuning);
        match item {
            Item::Shield => (tank.shields, tank.shield) = (tank.shields - 1, tuning.shield.amount),
            Item::Repair => {
                tank.repairs -= 1;
                tank.life = (tank.life + tuning.repair.amount).min(tuning.tank.life);
                tank.fire = None;
            }
        }
        events.push(Event::ItemUsed { tank: index, item });
    }

    /// What tanks start a match with, beyond their shells.
    pub(super) fn issue_kit(&mut self) {
        let tournament = &self.rules.tuning.tournament;
        for tank in &mut self.tanks {
            match self.setup.mode {
                Mode::Tournament => {
                    tank.money = tournament.starting_money.min(MAX_MONEY);
                    tank.fuel = tournament.starting_fuel;
                    for (shots, weapon) in tank.ammunition.iter_mut().zip(&self.rules.weapons) {
                        *shots = shots.map(|_| weapon.issued.min(MAX_SHOTS));
                    }
                }
                Mode::Practice => {
                    tank.ammunition.fill(None);
                    tank.fuel = MAX_FUEL_METRES;
                }
                _ => {}
            }
        }
    }
}
