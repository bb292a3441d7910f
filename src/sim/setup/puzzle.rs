//! A puzzle: a designed scene, the shots to clear it with, and one way to do so.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::sim::checks::within;
use crate::sim::physics::{
    Aim, BlockKind, BlockPlan, BlockTraits, Gadgets, Level, Mesh, Motion, Mover, Pose, Side,
};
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

/// A plain box's materials by name; stone where none is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Surfaces {
    floor: Option<String>,
    ceiling: Option<String>,
    walls: Option<String>,
}

/// Blocks that are let down one by one onto whatever is below them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pile {
    pub material: String,
    /// (x, z).
    pub at: Vec2,
    #[serde(default = "default_block_size")]
    pub size: Vec3,
    #[serde(default)]
    pub yaw: f32,
    #[serde(default = "one")]
    pub high: u8,
    /// A row of such piles, each a `step` from the last.
    #[serde(default = "one")]
    pub copies: u8,
    #[serde(default)]
    pub step: Vec2,
    #[serde(default, skip_serializing_if = "BlockTraits::are_plain")]
    pub traits: BlockTraits,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wall {
    material: String,
    /// Of its centre.
    position: Vec3,
    size: Vec3,
}

/// A wall that a switch slides away, and back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SlidingWall {
    material: String,
    /// Of its centre.
    position: Vec3,
    size: Vec3,
    switch: String,
    slide: Vec3,
    #[serde(default = "default_slide_seconds")]
    seconds: f32,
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
        let mut level = Level {
            blocks: BlockPlan::default(),
            gadgets: self.gadgets.clone(),
            ..Level::empty(self.size)
        };
        for side in Side::ALL {
            let name = match side {
                Side::Floor => &self.surfaces.floor,
                Side::Ceiling => &self.surfaces.ceiling,
                _ => &self.surfaces.walls,
            };
            if let Some(name) = name {
                level.surfaces[side as usize] = rules.material_named(name)?;
            }
        }
        for wall in &self.walls {
            level.mesh.add_box(
                wall.position,
                wall.size,
                rules.material_named(&wall.material)?,
            );
        }
        for door in &self.doors {
            within(
                "doors.size",
                door.size.min_element(),
                0.05,
                Level::MAX_SIDE_METRES,
            )?;
            let mut mesh = Mesh::default();
            mesh.add_box(Vec3::ZERO, door.size, rules.material_named(&door.material)?);
            level.movers.push(Mover {
                mesh,
                rest: Pose {
                    position: door.position,
                    rotation: Quat::IDENTITY,
                },
                motion: Motion {
                    path: vec![door.slide],
                    seconds: door.seconds,
                    switch: Some(door.switch.clone()),
                    ..Motion::default()
                },
            });
        }
        // No block is placed from this mix. It tells the view what the puzzle's own look like.
        for name in self.blocks.iter().map(|pile| &pile.material) {
            let material = rules.material_named(name)?;
            if level
                .blocks
                .mix
                .iter()
                .all(|kind| kind.material != material)
            {
                let texture = format!("block_{name}");
                level.blocks.mix.push(BlockKind {
                    texture,
                    ..BlockKind::plain(material, default_block_size())
                });
            }
        }
        level.check()?;
        Ok(level)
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
        Aim {
            pitch: self.pitch,
            yaw: self.yaw,
            power: self.power,
        }
    }
}

fn default_room_size() -> Vec3 {
    Vec3::new(28.0, 12.0, 40.0)
}

fn default_block_size() -> Vec3 {
    Vec3::splat(2.0)
}

fn default_target_life() -> f32 {
    30.0
}

fn default_slide_seconds() -> f32 {
    0.8
}

fn one() -> u8 {
    1
}

fn shell_name() -> String {
    Weapon::SHELL_NAME.to_owned()
}
