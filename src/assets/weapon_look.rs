//! The `look` tables of weapons.toml: how each weapon is seen and heard. They are kept apart from
//! the rules, so they never reach a save or a replay.

use std::collections::BTreeMap;
use std::fmt;

use glam::{Vec3, Vec4};
use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};

use super::name;
use super::stack::Stack;
use super::tree::Tree;
use super::tree::bounds::{color, positive, within};
use crate::sim::Weapon;

/// The key of a weapon's table that holds its look.
pub const LOOK_KEY: &str = "look";

#[derive(Clone, Debug, PartialEq)]
pub struct WeaponLook {
    pub model: String,
    /// Of its glow and its light.
    pub color: Vec3,
    /// Turns a second about its path.
    pub spin: f32,
    pub trail: String,
    /// Effects that play together where it goes off.
    pub impact: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct WeaponSounds {
    pub fire: Vec<String>,
    pub flight: String,
    pub flight_pitch: f32,
    pub impact: Vec<String>,
}

/// A look as a pack writes it, with any key left out.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Written {
    model: Option<String>,
    #[serde(deserialize_with = "color")]
    color: Option<Vec4>,
    #[serde(deserialize_with = "within::<-60, 60, _, _>")]
    spin: Option<f32>,
    trail: Option<String>,
    impact: Option<Names>,
    fire_sound: Option<Names>,
    flight_sound: Option<String>,
    #[serde(deserialize_with = "positive::<4, _, _>")]
    flight_pitch: Option<f32>,
    impact_sound: Option<Names>,
}

fn is_base(tree: &Tree) -> bool {
    tree.place.pack.is_empty()
}

impl Written {
    /// A pack that restyles the common trail or explosion restyles it for every weapon, but for
    /// those whose own effect it names too.
    fn follow_common_effects(&mut self, effects: &Tree) {
        let is_restyled = |name: &str| effects.get(name).is_some_and(|effect| !is_base(effect));
        if is_restyled("shell_trail") && !self.trail.as_deref().is_some_and(is_restyled) {
            self.trail = None;
        }
        if let Some(Names(names)) = &mut self.impact
            && is_restyled("explosion")
            && !names.iter().any(|name| is_restyled(name))
        {
            names.push("explosion".to_owned());
        }
    }

    /// Sounds default to the common ones, which a pack can replace for one weapon by file name alone.
    fn sounds(self) -> WeaponSounds {
        WeaponSounds {
            fire: several(self.fire_sound, "fire"),
            flight: one(self.flight_sound, "whistle"),
            flight_pitch: self.flight_pitch.unwrap_or(1.0),
            impact: several(self.impact_sound, "explosion"),
        }
    }
}

fn one(name: Option<String>, usual: &str) -> String {
    name::bare(name.as_deref().unwrap_or(usual))
}

fn several(names: Option<Names>, usual: &str) -> Vec<String> {
    match names {
        Some(Names(names)) => names.iter().map(|name| name::bare(name)).collect(),
        None => vec![usual.to_owned()],
    }
}

#[derive(Clone, Default)]
pub struct WeaponLooks {
    written: BTreeMap<String, Written>,
    /// Worked out beforehand, because a shell in flight asks in every frame.
    sounds: BTreeMap<String, WeaponSounds>,
    common_sounds: WeaponSounds,
}

impl WeaponLooks {
    pub(super) fn load(stack: &mut Stack, effects: &Tree) -> Self {
        let (written, tree) =
            stack.merged("weapons.toml", |tree| tree.split_entries(LOOK_KEY).1.read());
        let mut written: BTreeMap<String, Written> = written.unwrap_or_default();
        for (weapon, look) in &mut written {
            if tree
                .get(weapon)
                .and_then(|table| table.get(LOOK_KEY))
                .is_some_and(is_base)
            {
                look.follow_common_effects(effects);
            }
        }
        Self {
            sounds: written
                .iter()
                .map(|(name, look)| (name.clone(), look.clone().sounds()))
                .collect(),
            common_sounds: Written::default().sounds(),
            written,
        }
    }

    /// What a weapon's look leaves out comes from the weapon that is named after its behaviour.
    pub fn get(&self, weapon: &Weapon) -> WeaponLook {
        let written = |name: &str| self.written.get(name).cloned().unwrap_or_default();
        let (own, like) = (written(&weapon.name), written(weapon.behaviour.name()));
        WeaponLook {
            model: one(own.model.or(like.model), "shot_shell"),
            color: own.color.or(like.color).map_or(Vec3::ONE, Vec4::truncate),
            spin: own.spin.or(like.spin).unwrap_or(0.0),
            trail: one(own.trail.or(like.trail), "shell_trail"),
            impact: several(own.impact.or(like.impact), "explosion"),
        }
    }

    pub fn sounds(&self, weapon: &Weapon) -> &WeaponSounds {
        self.sounds.get(&weapon.name).unwrap_or(&self.common_sounds)
    }

    /// Every effect that a weapon names.
    pub(super) fn effects(&self) -> impl Iterator<Item = String> {
        let names = self.written.values().flat_map(|look| {
            (look.trail.iter()).chain(look.impact.iter().flat_map(|Names(names)| names))
        });
        names.map(|effect| name::bare(effect))
    }
}

/// One name, or a short list of them.
#[derive(Clone)]
struct Names(Vec<String>);

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(NamesVisitor)
    }
}

struct NamesVisitor;

impl<'de> Visitor<'de> for NamesVisitor {
    type Value = Names;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a name in quotes, or a list of up to 8")
    }

    fn visit_str<E>(self, name: &str) -> Result<Names, E> {
        Ok(Names(vec![name.to_owned()]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Names, A::Error> {
        const MAX_NAMES: usize = 8;
        let names: Vec<String> =
            std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>()?;
        match names.len() {
            0..=MAX_NAMES => Ok(Names(names)),
            count => Err(serde::de::Error::invalid_length(count, &self)),
        }
    }
}
