//! Every number that the rules use. They come from packs, and travel with saves and replays.

mod dungeon;
mod enemy;
mod tuning;
mod upgrade;
mod weapon;

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::checks::{BadValue, DataFile, Entry, within};
use super::physics::MaterialIndex;

pub(super) use dungeon::is_default;
pub use dungeon::{Banking, Cannon, DungeonRules, DungeonTank, Gun, KindIndex, Prizes};
pub use enemy::{Blast, EnemyKind};
pub use tuning::Tuning;
pub use upgrade::{Perks, Upgrade, UpgradeIndex};
pub use weapon::{Behaviour, Weapon, WeaponIndex};

/// Which release's rules a world plays by. A change of behaviour is a condition on this, so that
/// old saves and replays go on as they began. It is raised once for each release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Revision(pub u32);

impl Revision {
    pub const FIRST: Revision = Revision(1);
    pub const NEWEST: Revision = Revision(2);

    /// The first revision is never written, since the files that it was released with lack it.
    pub fn is_first(&self) -> bool {
        *self == Self::FIRST
    }

    pub(super) fn check(self) -> Result<()> {
        let (Revision(first), Revision(newest)) = (Self::FIRST, Self::NEWEST);
        ensure!(
            (first..=newest).contains(&self.0),
            BadValue::new(
                "revision",
                format!(
                    "`revision` is {}, but this version of Bankshot has the rules from {first} to {newest}",
                    self.0
                )
            )
        );
        Ok(())
    }
}

impl Default for Revision {
    fn default() -> Revision {
        Revision::FIRST
    }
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    pub tuning: Tuning,
    /// The shell, then the others from cheap to costly. A `WeaponIndex` counts in this order.
    pub weapons: Vec<Weapon>,
    pub materials: Vec<MaterialRules>,
    /// Those that were on, lowest first. Play never reads this; it travels with the rules so that
    /// every save and replay can say what it was made with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub packs: Vec<PackVersion>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PackVersion {
    pub name: String,
    /// Empty if the pack states none.
    pub version: String,
}

impl Rules {
    /// From rules.toml, weapons.toml and materials.toml. An error has the [`DataFile`] at fault.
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
            packs: Vec::new(),
        };
        rules.check()?;
        Ok(rules)
    }

    pub(super) fn check(&self) -> Result<()> {
        self.tuning.check().context(DataFile::Rules)?;
        (self.weapons.first())
            .filter(|weapon| weapon.name == Weapon::SHELL_NAME)
            .context("there must be a weapon named `shell`")
            .context(DataFile::Weapons)?;
        for weapon in &self.weapons {
            weapon
                .check(|name| self.material_named(name).map(drop))
                .with_context(|| Entry(weapon.name.clone()))
                .context(DataFile::Weapons)?;
        }
        for material in &self.materials {
            within("bounce", material.bounce, 0.0, 1.0)
                .and(within("grip", material.grip, 0.01, 10.0))
                .with_context(|| Entry(material.name.clone()))
                .context(DataFile::Materials)?;
        }
        Ok(())
    }

    pub fn weapon_named(&self, name: &str) -> Option<WeaponIndex> {
        self.weapons.iter().position(|weapon| weapon.name == name)
    }

    /// As `weapon_named`, with an error for a name in a file.
    pub(super) fn known_weapon(&self, name: &str) -> Result<WeaponIndex> {
        (self.weapon_named(name))
            .with_context(|| BadValue::new(name, format!("there is no weapon `{name}`")))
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
            let names = names.join(", ");
            BadValue::new(
                name,
                format!("there is no material `{name}`; there are {names}"),
            )
        })
    }

    /// Whether a material is one of those named.
    pub fn is_among(&self, index: MaterialIndex, names: &[String]) -> bool {
        let name = self.material_name(index);
        names.iter().any(|listed| listed == name)
    }
}
