//! The dungeon's numbers. dungeon.toml explains each one.
//!
//! They travel with a world, so a rule that has a key here needs no condition on the revision: a
//! world of the first release lacks the key, and plays without the rule.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

use super::enemy::{Blast, EnemyKind};
use super::upgrade::Upgrade;
use crate::sim::checks::{BadValue, DataFile, Entry, all_within};

/// A place in `DungeonRules::enemies`.
pub type KindIndex = usize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DungeonRules {
    pub tank: DungeonTank,
    pub gun: Gun,
    pub cannon: Cannon,
    pub prizes: Prizes,
    /// In the order of their names.
    pub enemies: Vec<EnemyKind>,
    /// In the order of their names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub upgrades: Vec<Upgrade>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DungeonTank {
    pub drive_speed: f32,
    pub acceleration: f32,
    pub spares: u8,
    pub return_seconds: f32,
    pub grace_seconds: f32,
    pub arrival_blast: Blast,
    #[serde(default, skip_serializing_if = "is_default")]
    pub overheat: Option<Overheat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overheat {
    /// Of firing, from cold until the gun stops.
    pub seconds: f32,
    /// Of rest, until it is cold again.
    pub cooling_seconds: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gun {
    pub damage: f32,
    pub speed: f32,
    pub range: f32,
    /// From one shot to the next.
    pub seconds: f32,
    /// Bullets in one shot.
    #[serde(default = "one")]
    pub fan: u8,
    /// Between two bullets of a fan.
    #[serde(default)]
    pub degrees: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cannon {
    pub power: f32,
    pub seconds: f32,
    /// The reload is this many seconds longer, unless a shell hits an enemy meanwhile.
    #[serde(default, skip_serializing_if = "is_default")]
    pub miss: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub banking: Option<Banking>,
}

/// With this a shell loses no speed, and each wall charges it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Banking {
    /// It comes off this many, and goes off at the next.
    pub walls: u8,
    /// It goes off after this many metres, or further if an upgrade has added walls.
    pub range: f32,
    /// The share of its weapon's damage, and of its radius, that it has before any wall.
    pub direct: f32,
    /// The share of the damage that each wall adds.
    pub gain: f32,
    /// The share of the gun's heat that a banked kill takes away.
    pub vent: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prizes {
    pub repair: f32,
    pub shots: u8,
    pub treasure: u16,
    pub exit: u16,
    pub all_generators: u16,
    pub bank_factor: u8,
    pub paid_offspring: u16,
}

pub(super) fn one<T: From<u8>>() -> T {
    T::from(1)
}

/// A key that the first release lacked is stored only when it says something.
pub(in crate::sim) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl DungeonRules {
    pub fn name_enemies(enemies: BTreeMap<String, EnemyKind>) -> Vec<EnemyKind> {
        let named = |(name, kind)| EnemyKind { name, ..kind };
        enemies.into_iter().map(named).collect()
    }

    pub fn enemy_named(&self, name: &str) -> Result<KindIndex> {
        let names = || self.enemies.iter().map(|kind| kind.name.as_str());
        match names().position(|own| own.eq_ignore_ascii_case(name)) {
            Some(kind) => Ok(kind),
            None => {
                let names = Vec::from_iter(names()).join(", ");
                bail!(BadValue::new(
                    name,
                    format!("there is no enemy `{name}`; there are {names}")
                ))
            }
        }
    }

    /// An error has the [`DataFile`] at fault.
    pub fn check(&self) -> Result<()> {
        let Self { tank, cannon, .. } = self;
        all_within(&[
            ("tank.drive_speed", tank.drive_speed, 0.1, 30.0),
            ("tank.acceleration", tank.acceleration, 1.0, 1000.0),
            ("tank.return_seconds", tank.return_seconds, 0.1, 60.0),
            ("tank.grace_seconds", tank.grace_seconds, 0.0, 60.0),
            (
                "tank.arrival_blast.damage",
                tank.arrival_blast.damage,
                0.0,
                1e5,
            ),
            (
                "tank.arrival_blast.radius",
                tank.arrival_blast.radius,
                0.1,
                40.0,
            ),
            ("cannon.power", cannon.power, 1.0, 100.0),
            ("cannon.seconds", cannon.seconds, 0.1, 60.0),
            ("cannon.miss", cannon.miss, 0.0, 60.0),
            ("prizes.repair", self.prizes.repair, 0.0, 1e5),
        ])
        .and(self.gun.check())
        .and(tank.overheat.map_or(Ok(()), Overheat::check))
        .and(cannon.banking.map_or(Ok(()), Banking::check))
        .context(DataFile::Dungeon)?;
        self.upgrades.iter().try_for_each(|upgrade| {
            (upgrade.check())
                .with_context(|| Entry(upgrade.name.clone()))
                .context(DataFile::Upgrades)
        })?;
        self.enemies.iter().try_for_each(|kind| {
            (kind.check(self))
                .with_context(|| Entry(kind.name.clone()))
                .context(DataFile::Enemies)
        })
    }
}

impl Overheat {
    fn check(self) -> Result<()> {
        all_within(&[
            ("tank.overheat.seconds", self.seconds, 0.1, 1e6),
            (
                "tank.overheat.cooling_seconds",
                self.cooling_seconds,
                0.1,
                60.0,
            ),
        ])
    }
}

impl Banking {
    fn check(self) -> Result<()> {
        all_within(&[
            ("cannon.banking.walls", self.walls.into(), 2.0, 12.0),
            ("cannon.banking.range", self.range, 10.0, 400.0),
            ("cannon.banking.direct", self.direct, 0.0, 10.0),
            ("cannon.banking.gain", self.gain, 0.0, 10.0),
            ("cannon.banking.vent", self.vent, 0.0, 1.0),
        ])
    }
}

impl Gun {
    pub(super) fn check(&self) -> Result<()> {
        all_within(&[
            ("gun.damage", self.damage, 0.0, 1e5),
            ("gun.speed", self.speed, 1.0, 1e5),
            ("gun.range", self.range, 1.0, 200.0),
            ("gun.seconds", self.seconds, 0.02, 60.0),
            ("gun.fan", f32::from(self.fan), 1.0, 36.0),
            ("gun.degrees", self.degrees, 0.0, 180.0),
        ])
    }
}
