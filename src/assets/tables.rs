//! The files at the top of the packs, such as effects.toml, merged key by key through the stack.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec3;
use serde::de::DeserializeOwned;

use super::manifest::Manifest;
use super::room::{THEMES_FILE, Theme};
use super::stack::{OVER_BASE, Reading, Stack};
use super::texture::TextureSettings;
use super::tree::Tree;
use super::{Assets, Effect, Materials, SoundTuning, WeaponLooks, name};

/// Those that the view needs at every moment, read whenever the packs change.
#[derive(Default)]
pub struct Tables {
    /// One for each pack of the stack.
    pub manifests: Vec<Manifest>,
    pub materials: Materials,
    pub materials_tree: Tree,
    pub textures_tree: Tree,
    /// The least ambient light of every room.
    pub ambient: Vec3,
    pub textures: HashMap<String, TextureSettings>,
    pub sounds: HashMap<String, SoundTuning>,
    pub effects: HashMap<String, Arc<Effect>>,
    pub themes: HashMap<String, Theme>,
    pub weapon_looks: WeaponLooks,
}

impl Tables {
    pub fn load(stack: &mut Stack) -> Self {
        let (materials, materials_tree) = Materials::load(stack);
        let (textures, textures_tree) = by_name(stack, "textures.toml");
        let (effects, effects_tree) = by_name(stack, "effects.toml");
        let manifests: Vec<_> = stack.packs.iter().map(Manifest::of).collect();
        Self {
            ambient: (manifests.iter().rev())
                .find_map(|manifest| manifest.ambient)
                .unwrap_or_default(),
            manifests,
            textures_tree,
            materials,
            materials_tree,
            textures,
            sounds: by_name(stack, "sounds.toml").0,
            effects,
            themes: by_name(stack, THEMES_FILE).0,
            weapon_looks: WeaponLooks::load(stack, &effects_tree),
        }
    }
}

fn by_name<T: DeserializeOwned>(stack: &mut Stack, file: &str) -> (HashMap<String, T>, Tree) {
    let (entries, tree) = stack.merged(file, Tree::read::<BTreeMap<String, T>>);
    let named = |(key, entry): (String, T)| (name::bare(&key), entry);
    (entries.into_iter().flatten().map(named).collect(), tree)
}

impl Assets {
    /// The name and the version of each pack over the base, lowest first. A version may be empty.
    pub fn pack_versions(&self) -> impl Iterator<Item = (&str, &str)> {
        let manifests = self.tables.manifests.iter().skip(OVER_BASE);
        manifests.map(|manifest| (manifest.name.as_str(), manifest.version.as_str()))
    }

    pub fn materials(&self) -> &Materials {
        &self.tables.materials
    }

    pub fn weapon_looks(&self) -> &WeaponLooks {
        &self.tables.weapon_looks
    }

    pub fn effect(&self, name: &str) -> Option<&Arc<Effect>> {
        let effects = &self.tables.effects;
        effects.get(name).or_else(|| effects.get(&name::bare(name)))
    }

    /// Every effect, in the order of their names.
    pub fn effects(&self) -> Vec<(String, Arc<Effect>)> {
        let mut effects: Vec<_> = self.tables.effects.clone().into_iter().collect();
        effects.sort_by(|one, other| one.0.cmp(&other.0));
        effects
    }

    /// One that is read afresh for each match.
    pub(super) fn table<T: DeserializeOwned>(&mut self, file: &str) -> Result<(T, Tree)> {
        self.table_read_by(file, Tree::read)
    }

    pub(super) fn table_read_by<T>(
        &mut self,
        file: &str,
        read: fn(&Tree) -> Reading<T>,
    ) -> Result<(T, Tree)> {
        let (table, tree) = self.stack.merged(file, read);
        Ok((
            table.with_context(|| format!("no pack has a {file} that can be used"))?,
            tree,
        ))
    }
}
