//! Every number that the rules use. They come from packs, and travel with saves and replays.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Weapon, WeaponIndex};

/// What a surface is made of, as numbered in materials.txt.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct MaterialIndex(pub u8);

impl MaterialIndex {
    /// Sky: a shell bounces, with no effect.
    pub const NONE: Self = Self(0);
    /// The default.
    pub const STONE: Self = Self(1);
    pub const METAL: Self = Self(2);
}

/// What the rules need to know of a material.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MaterialRules {
    pub index: MaterialIndex,
    pub name: String,
    /// The share of its kinetic energy that a shell keeps. Classic ignores it.
    pub bounce: f32,
    /// How well tracks hold; 1 is stone.
    pub grip: f32,
}

/// rules.toml, which explains each number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub flight: Flight,
    pub tank: TankRules,
    pub classic: Classic,
    pub tournament: Tournament,
    pub shield: Supply,
    pub repair: Supply,
    pub fuel: Supply,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flight {
    pub gravity: f32,
    pub base_speed: f32,
    pub speed_per_power: f32,
    pub spent_speed: f32,
    pub longest_seconds: f32,
    pub pause_seconds: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TankRules {
    pub life: f32,
    pub drive_speed: f32,
    pub acceleration: f32,
    pub stalemate_turns: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Classic {
    pub energy_kept: f32,
    pub splash: f32,
    pub splash_radius: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tournament {
    pub starting_money: u32,
    pub money_per_damage: f32,
    pub bank_bonus: f32,
    pub kill_money: u32,
    pub round_money: u32,
    pub win_money: u32,
    pub strongest_wind: f32,
    pub crush_per_metre: f32,
    pub crush_reach: f32,
    pub starting_fuel: f32,
}

/// An item in the shop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Supply {
    pub price: u32,
    /// Life for a shield or a repair; metres for fuel.
    pub amount: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub tuning: Tuning,
    /// The shell, then the others from cheap to dear. A `WeaponIndex` counts in this order.
    pub weapons: Vec<Weapon>,
    pub materials: Vec<MaterialRules>,
}

impl Rules {
    /// From rules.toml, weapons.toml and materials.toml. An error starts with the file at fault.
    pub fn new(
        tuning: Tuning,
        weapons: BTreeMap<String, Weapon>,
        materials: Vec<MaterialRules>,
    ) -> Result<Rules> {
        let mut weapons: Vec<Weapon> = weapons
            .into_iter()
            .map(|(name, weapon)| Weapon { name, ..weapon })
            .collect();
        weapons.sort_by_key(|weapon| (weapon.name != Weapon::SHELL_NAME, weapon.price));
        let rules = Rules {
            tuning,
            weapons,
            materials,
        };
        rules.check()?;
        Ok(rules)
    }

    pub(super) fn check(&self) -> Result<()> {
        self.tuning.check().context("rules.toml")?;
        ensure!(
            self.weapons
                .first()
                .is_some_and(|weapon| weapon.name == Weapon::SHELL_NAME),
            "weapons.toml: there must be a weapon named `shell`"
        );
        for weapon in &self.weapons {
            weapon
                .check(self)
                .with_context(|| format!("weapons.toml: [{}]", weapon.name))?;
        }
        for material in &self.materials {
            within("bounce", material.bounce, 0.0, 1.0)
                .and(within("grip", material.grip, 0.01, 10.0))
                .with_context(|| format!("materials.toml: [{}]", material.name))?;
        }
        Ok(())
    }

    pub fn weapon_named(&self, name: &str) -> Option<WeaponIndex> {
        self.weapons.iter().position(|weapon| weapon.name == name)
    }

    pub fn material(&self, index: MaterialIndex) -> Option<&MaterialRules> {
        self.materials
            .iter()
            .find(|material| material.index == index)
    }

    pub fn material_name(&self, index: MaterialIndex) -> &str {
        self.material(index)
            .map_or("none", |material| &material.name)
    }

    pub fn material_named(&self, name: &str) -> Result<MaterialIndex> {
        let found = self.materials.iter().find(|material| material.name == name);
        found.map(|material| material.index).with_context(|| {
            let names: Vec<&str> = self
                .materials
                .iter()
                .map(|material| material.name.as_str())
                .collect();
            format!(
                "there is no material `{name}`; there are {}",
                names.join(", ")
            )
        })
    }

    /// Whether a material is one of those named.
    pub fn is_among(&self, index: MaterialIndex, names: &[String]) -> bool {
        let name = self.material_name(index);
        names.iter().any(|listed| listed == name)
    }
}

impl Tuning {
    fn check(&self) -> Result<()> {
        let Tuning {
            flight,
            tank,
            classic,
            tournament,
            ..
        } = self;
        all_within(&[
            ("flight.gravity", flight.gravity, 0.5, 100.0),
            ("flight.base_speed", flight.base_speed, 0.0, 200.0),
            ("flight.speed_per_power", flight.speed_per_power, 0.01, 5.0),
            ("flight.spent_speed", flight.spent_speed, 0.5, 100.0),
            ("flight.longest_seconds", flight.longest_seconds, 1.0, 30.0),
            ("flight.pause_seconds", flight.pause_seconds, 0.0, 10.0),
            ("tank.life", tank.life, 1.0, 1e5),
            ("tank.drive_speed", tank.drive_speed, 0.1, 30.0),
            ("tank.acceleration", tank.acceleration, 1.0, 1000.0),
            (
                "tank.stalemate_turns",
                tank.stalemate_turns as f32,
                1.0,
                1000.0,
            ),
            ("classic.energy_kept", classic.energy_kept, 0.0, 1.0),
            ("classic.splash", classic.splash, 0.0, 1e5),
            ("classic.splash_radius", classic.splash_radius, 0.0, 100.0),
            (
                "tournament.money_per_damage",
                tournament.money_per_damage,
                0.0,
                1000.0,
            ),
            ("tournament.bank_bonus", tournament.bank_bonus, 0.0, 100.0),
            (
                "tournament.strongest_wind",
                tournament.strongest_wind,
                0.0,
                50.0,
            ),
            (
                "tournament.crush_per_metre",
                tournament.crush_per_metre,
                0.0,
                1e5,
            ),
            ("tournament.crush_reach", tournament.crush_reach, 0.0, 20.0),
            (
                "tournament.starting_fuel",
                tournament.starting_fuel,
                0.0,
                1000.0,
            ),
            ("shield.amount", self.shield.amount, 1.0, 1e5),
            ("repair.amount", self.repair.amount, 1.0, 1e5),
            ("fuel.amount", self.fuel.amount, 1.0, 100.0),
        ])
    }
}

/// Each entry is a key, its value, and the least and the most that it may be.
pub(super) fn all_within(numbers: &[(&str, f32, f32, f32)]) -> Result<()> {
    (numbers.iter()).try_for_each(|&(key, value, least, most)| within(key, value, least, most))
}

pub(super) fn within(key: &str, value: f32, least: f32, most: f32) -> Result<()> {
    ensure!(
        (least..=most).contains(&value),
        "`{key}` is {value}, but must be from {least} to {most}"
    );
    Ok(())
}
