//! The dungeon's numbers. dungeon.toml and enemies.toml explain each one.
//!
//! A kind of enemy is a body and any mix of parts: a bite, a gun, a shield, a blast and a brood.
//! A generator is only a body that stands still and has a brood.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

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
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DungeonTank {
    pub drive_speed: f32,
    pub acceleration: f32,
    pub spares: u8,
    pub return_seconds: f32,
    pub grace_seconds: f32,
    pub arrival_blast: Blast,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EnemyKind {
    /// Its table's name in enemies.toml.
    #[serde(default)]
    pub name: String,
    pub model: String,
    /// Of the model, which changes only its looks.
    #[serde(default = "one")]
    pub scale: f32,
    pub life: f32,
    pub radius: f32,
    pub height: f32,
    pub score: u16,
    /// It wakes when a tank is this many metres' walk away.
    pub alert: f32,
    #[serde(default)]
    pub speed: f32,
    /// Degrees a second.
    #[serde(default)]
    pub turn: f32,
    /// It comes no closer to a tank that it can see.
    #[serde(default)]
    pub stand_off: f32,
    /// The share of a bullet's damage that it shrugs off.
    #[serde(default)]
    pub armour: f32,
    /// It stops a tank, which shoves lighter ones aside.
    #[serde(default)]
    pub heavy: bool,
    /// The exit is sealed while it lives.
    #[serde(default)]
    pub boss: bool,
    pub bite: Option<Bite>,
    pub gun: Option<Gun>,
    pub shield: Option<Shield>,
    pub blast: Option<Blast>,
    pub brood: Option<Brood>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bite {
    pub damage: f32,
    pub seconds: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shield {
    /// The whole arc that it covers, in front.
    pub degrees: f32,
    /// The share of a blast that gets through. No bullet does.
    pub leak: f32,
}

/// An enemy's goes off at a tank's touch or at its own death, and hurts both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Blast {
    /// At no distance; it falls evenly to nothing at the radius.
    pub damage: f32,
    pub radius: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brood {
    pub enemy: String,
    pub seconds: f32,
    /// Alive at once.
    #[serde(rename = "most")]
    pub max: u8,
}

fn one<T: From<u8>>() -> T {
    T::from(1)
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
            ("prizes.repair", self.prizes.repair, 0.0, 1e5),
        ])
        .and(self.gun.check())
        .context(DataFile::Dungeon)?;
        self.enemies.iter().try_for_each(|kind| {
            (kind.check(self))
                .with_context(|| Entry(kind.name.clone()))
                .context(DataFile::Enemies)
        })
    }
}

impl Gun {
    fn check(&self) -> Result<()> {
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

impl EnemyKind {
    pub fn is_generator(&self) -> bool {
        self.brood.is_some() && self.speed == 0.0
    }

    fn check(&self, rules: &DungeonRules) -> Result<()> {
        let mut numbers = vec![
            ("scale", self.scale, 0.001, 1000.0),
            ("life", self.life, 1.0, 1e6),
            ("radius", self.radius, 0.2, 4.0),
            ("height", self.height, 0.2, 8.0),
            ("alert", self.alert, 0.0, 1000.0),
            ("speed", self.speed, 0.0, 30.0),
            ("turn", self.turn, 0.0, 3600.0),
            ("stand_off", self.stand_off, 0.0, 200.0),
            ("armour", self.armour, 0.0, 1.0),
        ];
        if let Some(Bite { damage, seconds }) = self.bite {
            numbers.push(("bite.damage", damage, 0.0, 1e5));
            numbers.push(("bite.seconds", seconds, 0.02, 60.0));
        }
        if let Some(Shield { degrees, leak }) = self.shield {
            numbers.push(("shield.degrees", degrees, 0.0, 360.0));
            numbers.push(("shield.leak", leak, 0.0, 1.0));
        }
        if let Some(Blast { damage, radius }) = self.blast {
            numbers.push(("blast.damage", damage, 0.0, 1e5));
            numbers.push(("blast.radius", radius, 0.1, 40.0));
        }
        if let Some(brood) = &self.brood {
            numbers.push(("brood.seconds", brood.seconds, 0.1, 600.0));
            if rules.enemies[rules.enemy_named(&brood.enemy)?]
                .brood
                .is_some()
            {
                bail!(BadValue::new(
                    "brood",
                    "its `brood` has a brood too, and they would multiply without end"
                ));
            }
        }
        all_within(&numbers)?;
        self.gun.as_ref().map_or(Ok(()), Gun::check)
    }

    /// The name of the effect, and of the sound, of its end.
    pub fn death(&self) -> &'static str {
        match self {
            kind if kind.brood.is_some() || kind.boss => "tank_explosion",
            kind if kind.blast.is_some() => "explosion",
            _ => "enemy_death",
        }
    }
}
