//! A room as its maker describes it: a file of rooms/, or the same made in code.
//!
//! x and z are centred on 0, the floor is at y = 0, lengths are in metres and angles in degrees.

use std::fmt;

use glam::{Vec2, Vec3};
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Fog, Prop, Sky, Sun};
use crate::assets::printable;
use crate::assets::tree::bounds::{one, ones, positive, scale, within, yes};
use crate::sim::{BlockTraits, Gadgets, Side};

const DEFAULT_REPEAT_METRES: f32 = 4.0;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct RoomDescription {
    /// Its file's name, if none.
    pub title: Option<String>,
    #[serde(default)]
    pub description: String,
    /// With none, the room is its meshes.
    pub size: Option<Vec3>,
    /// With none, a dim grey.
    #[serde(default, deserialize_with = "within::<0, 2, _, _>")]
    pub ambient: Option<Vec3>,
    /// With none, it follows from the size and the materials.
    #[serde(default, deserialize_with = "positive::<20, _, _>")]
    pub decay_seconds: Option<f32>,
    pub sky: Option<Sky>,
    pub sun: Option<Sun>,
    pub fog: Option<Fog>,
    /// A sound, which is repeated for as long as a match lasts.
    pub music: Option<String>,
    #[serde(default)]
    pub surfaces: Surfaces,
    /// With no such key, the room gets plain lights.
    pub lights: Option<Vec<PlacedLight>>,
    #[serde(default)]
    pub boxes: Vec<PlacedBox>,
    #[serde(default)]
    pub meshes: Vec<PlacedMesh>,
    #[serde(default)]
    pub movers: Vec<PlacedMover>,
    #[serde(default)]
    pub spawns: Vec<Spawn>,
    #[serde(default)]
    pub blocks: Blocks,
    #[serde(default)]
    pub gadgets: Gadgets,
    /// Only a dungeon's floors have them.
    #[serde(skip)]
    pub props: Vec<Prop>,
}

impl RoomDescription {
    pub(super) fn shown_title(&self, name: &str) -> String {
        printable(self.title.as_deref().unwrap_or(name))
    }

    /// With everything in it moved up.
    pub(super) fn raised(&self, metres: f32) -> Self {
        let mut room = self.clone();
        let lights = room.lights.iter_mut().flatten();
        (lights.map(|light| &mut light.position))
            .chain(room.boxes.iter_mut().map(|placed| &mut placed.position))
            .chain(room.meshes.iter_mut().map(|placed| &mut placed.position))
            .chain(room.movers.iter_mut().map(|placed| &mut placed.position))
            .chain(room.gadgets.positions_mut())
            .for_each(|position| position.y += metres);
        room
    }
}

/// What is left out is `floor`, `ceiling` or `wall`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Surfaces {
    pub floor: Option<Covering>,
    pub ceiling: Option<Covering>,
    pub walls: Option<Covering>,
    pub north: Option<Covering>,
    pub south: Option<Covering>,
    pub east: Option<Covering>,
    pub west: Option<Covering>,
}

impl Surfaces {
    /// For a room that is its meshes: what is left out is sky, but for the floor.
    pub(super) fn or_sky(&self) -> Self {
        let or_sky = |own: &Option<Covering>| own.clone().or(Some(Covering::of("sky")));
        Self {
            ceiling: or_sky(&self.ceiling),
            walls: or_sky(&self.walls),
            ..self.clone()
        }
    }

    pub(super) fn on(&self, side: Side) -> Covering {
        let (own, shared, default) = match side {
            Side::Floor => (&self.floor, &None, "floor"),
            Side::Ceiling => (&self.ceiling, &None, "ceiling"),
            Side::North => (&self.north, &self.walls, "wall"),
            Side::South => (&self.south, &self.walls, "wall"),
            Side::East => (&self.east, &self.walls, "wall"),
            Side::West => (&self.west, &self.walls, "wall"),
        };
        (own.clone().or(shared.clone())).unwrap_or(Covering::of(default))
    }
}

/// Written as a texture's name, or as a table.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(remote = "Self")]
pub struct Covering {
    pub texture: String,
    /// Metres for one repeat; 0 stretches the texture to fit.
    #[serde(default = "default_repeat", deserialize_with = "repeat")]
    pub repeat: f32,
}

impl Covering {
    pub fn of(texture: &str) -> Self {
        Self {
            texture: texture.to_owned(),
            repeat: DEFAULT_REPEAT_METRES,
        }
    }
}

impl<'de> Deserialize<'de> for Covering {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct NameOrTable;
        impl<'de> Visitor<'de> for NameOrTable {
            type Value = Covering;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a texture's name in quotes, or { texture = \"wall\", repeat = 4 }")
            }

            fn visit_str<E>(self, texture: &str) -> Result<Covering, E> {
                Ok(Covering::of(texture))
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Covering, A::Error> {
                Covering::deserialize(MapAccessDeserializer::new(table))
            }
        }
        input.deserialize_struct("Covering", &["texture", "repeat"], NameOrTable)
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct PlacedLight {
    #[serde(deserialize_with = "coordinates")]
    pub position: Vec3,
    #[serde(default = "ones", deserialize_with = "within::<0, 8, _, _>")]
    pub color: Vec3,
    #[serde(default = "one", deserialize_with = "within::<0, 16, _, _>")]
    pub intensity: f32,
    #[serde(
        default = "default_radius",
        deserialize_with = "positive::<4000, _, _>"
    )]
    pub radius: f32,
    #[serde(default, deserialize_with = "within::<0, 100, _, _>")]
    pub corona: f32,
    #[serde(
        default = "default_softness",
        deserialize_with = "within::<0, 100, _, _>"
    )]
    pub softness: f32,
    #[serde(default = "one", deserialize_with = "copies")]
    pub copies: u32,
    #[serde(default, deserialize_with = "coordinates")]
    pub step: Vec3,
}

impl PlacedLight {
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            color: Vec3::ONE,
            intensity: 1.0,
            radius: default_radius(),
            corona: 0.0,
            softness: default_softness(),
            copies: 1,
            step: Vec3::ZERO,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct PlacedBox {
    /// Of its centre.
    #[serde(deserialize_with = "coordinates")]
    pub position: Vec3,
    #[serde(deserialize_with = "positive::<4000, _, _>")]
    pub size: Vec3,
    #[serde(default, deserialize_with = "coordinates")]
    pub rotation: Vec3,
    pub texture: String,
    /// Another texture for its upper face.
    pub top: Option<String>,
    #[serde(default = "default_repeat", deserialize_with = "repeat")]
    pub repeat: f32,
    #[serde(default = "yes")]
    pub solid: bool,
    #[serde(default = "one", deserialize_with = "copies")]
    pub copies: u32,
    #[serde(default, deserialize_with = "coordinates")]
    pub step: Vec3,
}

impl PlacedBox {
    pub fn new(position: Vec3, size: Vec3, texture: &str) -> Self {
        Self {
            position,
            size,
            rotation: Vec3::ZERO,
            texture: texture.to_owned(),
            top: None,
            repeat: DEFAULT_REPEAT_METRES,
            solid: true,
            copies: 1,
            step: Vec3::ZERO,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct PlacedMesh {
    pub model: String,
    #[serde(default, deserialize_with = "coordinates")]
    pub position: Vec3,
    #[serde(default, deserialize_with = "coordinates")]
    pub rotation: Vec3,
    #[serde(default = "ones", deserialize_with = "scale")]
    pub scale: Vec3,
    #[serde(default = "yes")]
    pub children: bool,
    /// One of the model's clips, which plays in a loop.
    pub clip: Option<String>,
    /// For every triangle, whatever its texture.
    pub material: Option<MaterialChoice>,
    /// For textures that materials.txt does not list.
    pub fallback_material: Option<MaterialChoice>,
    #[serde(default)]
    pub layer: Layer,
    /// Whether the model's own count. With none, they do in a room that has no `size`.
    pub lights_and_spawns: Option<bool>,
    #[serde(default = "yes")]
    pub solid: bool,
    #[serde(default = "one", deserialize_with = "copies")]
    pub copies: u32,
    #[serde(default, deserialize_with = "coordinates")]
    pub step: Vec3,
}

/// Which of a surface's textures decides its material.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    #[default]
    Base,
    Emissive,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a material's name in quotes, or its index"
)]
pub enum MaterialChoice {
    Index(i64),
    Name(String),
}

/// A box (`size` and `texture`) or a `model`, on a `path` or a `spin` or both.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct PlacedMover {
    #[serde(deserialize_with = "positive::<4000, _, _>")]
    pub size: Option<Vec3>,
    pub texture: Option<String>,
    pub top: Option<String>,
    #[serde(deserialize_with = "some_repeat")]
    pub repeat: Option<f32>,
    pub model: Option<String>,
    #[serde(deserialize_with = "some_scale")]
    pub scale: Option<Vec3>,
    pub material: Option<MaterialChoice>,
    #[serde(deserialize_with = "coordinates")]
    pub position: Vec3,
    #[serde(deserialize_with = "coordinates")]
    pub rotation: Vec3,
    /// Offsets from `position`, there and back in `seconds`.
    #[serde(deserialize_with = "within::<-4000, 4000, _, _>")]
    pub path: Vec<Vec3>,
    #[serde(deserialize_with = "within::<0, 3600, _, _>")]
    pub seconds: f32,
    /// An axis, with a length in degrees a second.
    #[serde(deserialize_with = "coordinates")]
    pub spin: Vec3,
    #[serde(deserialize_with = "within::<0, 1, _, _>")]
    pub phase: f32,
    /// It waits for the switch of this name, and then takes `seconds` to go one way.
    pub switch: Option<String>,
}

impl PlacedMover {
    pub(super) fn repeat_metres(&self) -> f32 {
        self.repeat.unwrap_or(DEFAULT_REPEAT_METRES)
    }
}

/// A rectangle of floor, as (x, z).
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Spawn {
    pub min: Vec2,
    pub max: Vec2,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Blocks {
    #[serde(deserialize_with = "within::<0, 100_000, _, _>")]
    pub count: u32,
    pub min: Option<Vec2>,
    pub max: Option<Vec2>,
    /// With none, they are stone cubes.
    pub mix: Vec<BlockMix>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct BlockMix {
    pub texture: String,
    #[serde(default = "default_block_size", deserialize_with = "scale")]
    pub size: Vec3,
    #[serde(default = "one", deserialize_with = "positive::<1_000_000, _, _>")]
    pub weight: f32,
    #[serde(default)]
    pub traits: BlockTraits,
}

fn coordinates<'de, D: Deserializer<'de>>(input: D) -> Result<Vec3, D::Error> {
    within::<-4000, 4000, _, _>(input)
}

fn copies<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    within::<1, 1000, _, _>(input)
}

fn repeat<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    match f32::deserialize(input)? {
        metres @ (0.0 | 0.05..=4000.0) => Ok(metres),
        other => Err(D::Error::custom(format!(
            "{other} is out of range; use 0.05 to 4000, or 0 to stretch the texture"
        ))),
    }
}

fn some_repeat<'de, D: Deserializer<'de>>(input: D) -> Result<Option<f32>, D::Error> {
    repeat(input).map(Some)
}

fn some_scale<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Vec3>, D::Error> {
    scale(input).map(Some)
}

fn default_repeat() -> f32 {
    DEFAULT_REPEAT_METRES
}

fn default_radius() -> f32 {
    20.0
}

fn default_softness() -> f32 {
    0.5
}

fn default_block_size() -> Vec3 {
    Vec3::splat(2.0)
}
