//! What things are made of. materials.txt takes a texture's name to an index, and materials.toml
//! takes the index to everything else.

pub mod list;

use std::collections::{BTreeMap, HashMap};

use serde::Deserialize;

use super::name;
use super::problem::Place;
use super::stack::{Reading, Stack};
use super::tree::Tree;
use super::tree::bounds::{one, positive, within};
use crate::sim::{MaterialIndex, MaterialRules};

/// An entry of materials.toml. Effects and sounds are given by name.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Material {
    #[serde(skip)]
    pub name: String,
    pub index: MaterialIndex,
    /// The share of its kinetic energy that a shell keeps, in a tournament.
    #[serde(default = "default_bounce", deserialize_with = "within::<0, 1, _, _>")]
    pub bounce: f32,
    #[serde(default = "one", deserialize_with = "positive::<10, _, _>")]
    pub grip: f32,
    /// The share of sound that it swallows.
    #[serde(
        default = "default_absorption",
        deserialize_with = "within::<0, 1, _, _>"
    )]
    pub absorption: f32,
    /// Stands in for missing art of this material.
    pub texture: Option<String>,
    pub impact: Option<String>,
    #[serde(rename = "break")]
    pub breaking: Option<String>,
    pub dust: Option<String>,
    pub impact_sound: Option<String>,
    pub bounce_sound: Option<String>,
    pub track_sound: Option<String>,
}

impl Material {
    /// Sky: a shell bounces with no effect, and sound never comes back. No pack need define it.
    fn none() -> Self {
        Self {
            name: "none".to_owned(),
            bounce: default_bounce(),
            grip: one(),
            absorption: 1.0,
            texture: Some("sky".to_owned()),
            ..Self::default()
        }
    }
}

fn default_bounce() -> f32 {
    0.6
}

fn default_absorption() -> f32 {
    0.05
}

#[derive(Default)]
pub struct Materials {
    by_index: BTreeMap<MaterialIndex, Material>,
    by_texture: HashMap<String, MaterialIndex>,
    /// Stands in if even the default is missing.
    blank: Material,
}

impl Materials {
    pub(super) fn load(stack: &mut Stack) -> (Self, Tree) {
        let (by_index, tree) = stack.merged("materials.toml", interpret);
        let mut materials = Self {
            by_index: by_index.unwrap_or_default(),
            ..Self::default()
        };
        for (pack, file) in stack.layers("materials.txt") {
            let read = |text: &str, place: &Place| match list::parse(text, place, &materials) {
                list if list.problems.iter().any(|problem| problem.is_error) => Err(list.problems),
                list => Ok(list.entries),
            };
            let entries = stack.read_text(pack, &file, read).unwrap_or_default();
            materials.list(&entries);
        }
        (materials, tree)
    }

    /// An index that no pack defines, as in another machine's replay, gives the default material.
    pub fn get(&self, index: MaterialIndex) -> &Material {
        (self.by_index.get(&index))
            .or(self.by_index.get(&MaterialIndex::STONE))
            .unwrap_or(&self.blank)
    }

    pub fn contains(&self, index: MaterialIndex) -> bool {
        self.by_index.contains_key(&index)
    }

    pub fn named(&self, name: &str) -> Option<&Material> {
        let name = name.to_lowercase();
        self.iter().find(|material| material.name == name)
    }

    /// None if materials.txt does not list the texture.
    pub fn of_texture(&self, texture: &str) -> Option<MaterialIndex> {
        self.by_texture.get(&name::bare(texture)).copied()
    }

    /// Those that materials.txt lists, by the alphabet.
    pub fn listed_textures(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.by_texture.keys().cloned());
        names.sort();
        names
    }

    pub(super) fn list(&mut self, entries: &BTreeMap<String, MaterialIndex>) {
        self.by_texture.extend(entries.clone());
    }

    /// In the order of their indices.
    pub fn iter(&self) -> impl Iterator<Item = &Material> {
        self.by_index.values()
    }

    /// `0 none, 1 stone, ...`, for messages.
    pub(super) fn choices(&self) -> String {
        let choice = |material: &Material| format!("{} {}", material.index.0, material.name);
        name::listed(&self.iter().map(choice).collect::<Vec<_>>(), 30)
    }

    pub(super) fn rules(&self) -> Vec<MaterialRules> {
        let rules = |material: &Material| MaterialRules {
            index: material.index,
            name: material.name.clone(),
            bounce: material.bounce,
            grip: material.grip,
        };
        self.iter().map(rules).collect()
    }
}

fn interpret(tree: &Tree) -> Reading<BTreeMap<MaterialIndex, Material>> {
    let mut by_name: HashMap<String, Material> = tree.read()?;
    let mut by_index: BTreeMap<_, Material> = BTreeMap::new();
    let mut problems = Vec::new();
    // In the order of the packs, so that the newcomer is the one blamed.
    for (name, entry) in tree.entries() {
        let Some(material) = by_name.remove(name) else {
            continue;
        };
        if let Some(holder) = by_index.get(&material.index) {
            let advice = match name::nearest(name, [&holder.name]) {
                Some(meant) => format!("did you mean `{meant}`? A new material needs"),
                None => "give a new material".to_owned(),
            };
            problems.push(entry.place_at(&["index"]).error(format!(
                "`{name}` and `{}` both have index {}; {advice} a free one, such as 100",
                holder.name, material.index.0
            )));
        }
        let name = name.clone();
        by_index.insert(material.index, Material { name, ..material });
    }
    by_index
        .entry(MaterialIndex::NONE)
        .or_insert(Material::none());
    if problems.is_empty() {
        Ok(by_index)
    } else {
        Err(problems)
    }
}
