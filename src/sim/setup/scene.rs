//! What a puzzle or a campaign match sets out by hand: a plain box, walls, doors and piles of blocks.

use anyhow::{Result, ensure};
use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::sim::checks::{BadValue, within};
use crate::sim::physics::{
    BlockKind, BlockPlan, BlockTraits, Gadgets, Level, Mesh, Motion, Mover, Pose, Side,
};
use crate::sim::rules::Rules;

/// The keys that both kinds of file have.
pub struct Scene<'a> {
    pub size: Vec3,
    pub surfaces: &'a Surfaces,
    pub theme: &'a str,
    pub walls: &'a [Wall],
    pub doors: &'a [SlidingWall],
    pub gadgets: &'a Gadgets,
    pub blocks: &'a [Pile],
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

impl Scene<'_> {
    /// A room with the scene's fixed parts added to it. With no room, a plain box takes them.
    pub fn level(&self, room: Option<&Level>, rules: &Rules) -> Result<Level> {
        let mut level = match room {
            Some(room) => {
                ensure!(
                    *self.surfaces == Surfaces::default(),
                    BadValue::new(
                        "surfaces",
                        "`room` brings its own surfaces; leave out one of the two"
                    )
                );
                room.clone()
            }
            None => Level {
                blocks: BlockPlan::default(),
                theme: self.theme.to_owned(),
                ..Level::empty(self.size)
            },
        };
        level.gadgets.extend(self.gadgets);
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
        for wall in self.walls {
            level.mesh.add_box(
                wall.position,
                wall.size,
                rules.material_named(&wall.material)?,
            );
        }
        for door in self.doors {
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
        // The mix tells the view what the piles' blocks look like.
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
}

pub(super) fn default_room_size() -> Vec3 {
    Vec3::new(28.0, 12.0, 40.0)
}

fn default_block_size() -> Vec3 {
    Vec3::splat(2.0)
}

fn default_slide_seconds() -> f32 {
    0.8
}

fn one() -> u8 {
    1
}
