//! dungeon.toml and the files of floors/, as their makers write them.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;

use super::theme::{Ornament, Theme};
use crate::assets::tree::bounds::{one, positive, within};
use crate::sim::BlockTraits;
use crate::sim::dungeon::{Cannon, DungeonTank, Gun, Prizes};

/// By names that mean nothing in a map, but let a pack change one entry.
pub type Legend = BTreeMap<String, LegendEntry>;

#[derive(Deserialize)]
pub struct DungeonDescription {
    pub tank: DungeonTank,
    pub gun: Gun,
    pub cannon: Cannon,
    pub prizes: Prizes,
    pub themes: BTreeMap<String, Theme>,
    pub legend: Legend,
    /// The colour of each enemy's contour, by its kind's name or else its model's.
    #[serde(default)]
    pub outlines: BTreeMap<String, OutlineColor>,
}

#[derive(Deserialize)]
#[serde(transparent)]
pub struct OutlineColor(#[serde(deserialize_with = "within::<0, 1, _, _>")] pub Vec3);

#[derive(Deserialize)]
pub struct FloorDescription {
    pub title: String,
    #[serde(default)]
    pub hint: String,
    /// Told when it is won.
    #[serde(default)]
    pub ending: String,
    pub theme: String,
    #[serde(default = "one", deserialize_with = "positive::<100, _, _>")]
    pub toughness: f32,
    pub map: String,
    /// Goes over the shared legend, sign by sign.
    #[serde(default)]
    pub legend: Legend,
}

/// What one character of a map stands for.
#[derive(Clone, Deserialize)]
pub struct LegendEntry {
    pub sign: char,
    /// With none, the ground is that of its row.
    pub tile: Option<TileName>,
    /// Of the tile, or else of the door or the blocks.
    pub texture: Option<String>,
    #[serde(default, deserialize_with = "within::<0, 1000, _, _>")]
    pub harm: f32,
    #[serde(default, deserialize_with = "within::<0, 8, _, _>")]
    pub glow: Option<Vec3>,
    pub ornament: Option<Ornament>,
    pub thing: Option<TileObjectName>,
    pub weapon: Option<String>,
    pub enemy: Option<String>,
    #[serde(default = "one", deserialize_with = "within::<1, 8, _, _>")]
    pub count: u32,
    /// Of its blocks.
    #[serde(default)]
    pub traits: BlockTraits,
    /// On the open sides of a wall.
    pub gadget: Option<GadgetName>,
    /// Of a lock or a dare: how many of each enemy come in each, and what is left when all are dead.
    #[serde(default)]
    pub waves: Vec<BTreeMap<String, u8>>,
    pub prize: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TileName {
    Wall,
    Floor,
    Deck,
    Ramp,
    Lift,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TileObjectName {
    Start,
    Exit,
    Checkpoint,
    Door,
    Blocks,
    Key,
    Repair,
    Treasure,
    Spare,
    Upgrade,
    Gate,
    Lock,
    Dare,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GadgetName {
    Bumper,
    Portal,
}
