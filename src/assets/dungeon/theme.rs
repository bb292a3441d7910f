//! How a floor looks: a `[themes.NAME]` of dungeon.toml.

use glam::Vec3;
use serde::Deserialize;

use crate::assets::tree::bounds::within;

/// Textures, light and props for all that a sign leaves unsaid.
#[derive(Clone, Deserialize)]
pub struct Theme {
    /// Of its endless floors.
    pub title: String,
    pub floor: String,
    pub walls: String,
    pub wall_top: String,
    pub trim: String,
    pub deck: String,
    pub blocks: String,
    pub lamp: String,
    #[serde(deserialize_with = "within::<0, 8, _, _>")]
    pub light: Vec3,
    #[serde(deserialize_with = "within::<0, 2, _, _>")]
    pub ambient: Vec3,
    /// The legend's entry for the patches of ground on its endless floors.
    pub patch: String,
    #[serde(default)]
    pub props: Props,
    /// Textures for the middles of its halls.
    #[serde(default)]
    pub inlays: Vec<String>,
}

/// Models. Those of a list take turns.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Props {
    pub landmarks: Vec<String>,
    pub features: Vec<String>,
    pub pillars: Vec<String>,
    pub edging: Vec<String>,
    pub clutter: Vec<String>,
}

impl Props {
    /// Each model, with the key of its list.
    pub fn all(&self) -> impl Iterator<Item = (&'static str, &String)> {
        let lists = [
            ("landmarks", &self.landmarks),
            ("features", &self.features),
            ("pillars", &self.pillars),
            ("edging", &self.edging),
            ("clutter", &self.clutter),
        ];
        (lists.into_iter()).flat_map(|(key, models)| models.iter().map(move |model| (key, model)))
    }
}

/// What a wall's tile carries.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ornament {
    /// On top. Tiles that make a rectangle carry one between them.
    Landmark,
    /// In its south face.
    Feature,
}
