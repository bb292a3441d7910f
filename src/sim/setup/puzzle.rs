//! A puzzle: a designed scene, the shots to clear it with, and one way to do so.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::scene::{Pile, Scene, SlidingWall, Surfaces, Wall, default_room_size};
use crate::sim::physics::{Aim, Gadgets, Level};
use crate::sim::rules::{Revision, Rules, Weapon};

/// A file of puzzles/. They are offered in the order of their file names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle {
    pub title: String,
    /// One line, shown while the player aims.
    pub lesson: String,
    /// A room by name. With none, the puzzle is set in a plain box: see `plain_level`.
    #[serde(default)]
    pub room: Option<String>,
    #[serde(default = "default_room_size")]
    pub size: Vec3,
    #[serde(default)]
    pub surfaces: Surfaces,
    /// How a plain box is dressed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub theme: String,
    /// Solved in this many shots, it earns three stars.
    pub par: u32,
    /// The shots that the player has, by weapon. It is lost when they run out.
    pub weapons: BTreeMap<String, u32>,
    #[serde(default)]
    pub wind: Vec2,
    /// Where the player stands, as (x, z), facing north.
    pub tank: Vec2,
    /// Each stands on whatever is at its (x, z).
    pub targets: Vec<Vec2>,
    #[serde(default = "default_target_life")]
    pub target_life: f32,
    #[serde(default)]
    pub blocks: Vec<Pile>,
    /// Parts of a plain box, which no shot destroys.
    #[serde(default)]
    pub walls: Vec<Wall>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doors: Vec<SlidingWall>,
    /// With a `room`, these are added to its own.
    #[serde(default, skip_serializing_if = "Gadgets::is_empty")]
    pub gadgets: Gadgets,
    /// The targets that have armour, counted from 1.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub armoured: Vec<usize>,
    /// The rules under which the solution was found, which the puzzle keeps.
    #[serde(default, skip_serializing_if = "Revision::is_first")]
    pub revision: Revision,
    /// Empty until its maker has found one.
    #[serde(default)]
    pub solution: Vec<SolutionShot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SolutionShot {
    #[serde(default = "shell_name")]
    pub weapon: String,
    pub pitch: f32,
    pub yaw: f32,
    pub power: f32,
}

impl Puzzle {
    /// The level of a puzzle that names no `room`.
    pub fn plain_level(&self, rules: &Rules) -> Result<Level> {
        let scene = Scene {
            size: self.size,
            surfaces: &self.surfaces,
            theme: &self.theme,
            walls: &self.walls,
            doors: &self.doors,
            gadgets: &self.gadgets,
            blocks: &self.blocks,
        };
        scene.level(None, rules)
    }

    /// From 1 to 3, for a puzzle solved in this many shots.
    pub fn stars(&self, shots: u32) -> u8 {
        match shots.saturating_sub(self.par) {
            0 => 3,
            1 | 2 => 2,
            _ => 1,
        }
    }
}

impl SolutionShot {
    pub fn aim(&self) -> Aim {
        Aim::new(self.pitch, self.yaw, self.power)
    }
}

fn default_target_life() -> f32 {
    30.0
}

fn shell_name() -> String {
    Weapon::SHELL_NAME.to_owned()
}
