//! effects.toml: what a hit looks like, as particles, a flash of light, a decal and a shake.

use glam::{Vec3, Vec4};
use serde::Deserialize;

use super::tree::bounds::{color, one, pair, positive, within};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Effect {
    #[serde(deserialize_with = "within::<0, 10, _, _>")]
    pub shake: f32,
    pub light: Option<Flash>,
    pub decal: Option<Decal>,
    /// What a block leaves behind, when this is its material's `break` effect.
    pub debris: DebrisShape,
    pub particles: Vec<Particles>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct DebrisShape {
    #[serde(deserialize_with = "within::<0, 40, _, _>")]
    pub count: u32,
    /// In metres, for a block that is 2 m each way.
    #[serde(deserialize_with = "positive::<4, _, _>")]
    pub size: Vec3,
}

impl Default for DebrisShape {
    fn default() -> Self {
        Self {
            count: 7,
            size: Vec3::new(0.85, 0.5, 0.7),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct Flash {
    #[serde(deserialize_with = "within::<0, 8, _, _>")]
    pub color: Vec3,
    #[serde(deserialize_with = "positive::<200, _, _>")]
    pub radius: f32,
    #[serde(deserialize_with = "positive::<60, _, _>")]
    pub seconds: f32,
}

impl Default for Flash {
    fn default() -> Self {
        Self {
            color: Vec3::ONE,
            radius: 8.0,
            seconds: 0.25,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Decal {
    pub texture: String,
    /// Metres across.
    #[serde(default = "one", deserialize_with = "positive::<50, _, _>")]
    pub size: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ParticleBlend {
    #[default]
    Alpha,
    Add,
}

/// One burst of billboards.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Particles {
    pub texture: String,
    #[serde(default = "one", deserialize_with = "within::<0, 2000, _, _>")]
    pub count: u32,
    /// Seconds after the hit.
    #[serde(default, deserialize_with = "within::<0, 60, _, _>")]
    pub delay: f32,
    #[serde(default)]
    pub blend: ParticleBlend,
    #[serde(default)]
    pub self_lit: bool,
    /// Least and most, in seconds. Either may be 0.
    #[serde(default = "both_one", deserialize_with = "pair::<60, _>")]
    pub life: [f32; 2],
    /// Least and most, in metres a second.
    #[serde(default, deserialize_with = "pair::<500, _>")]
    pub speed: [f32; 2],
    /// Degrees from the surface's normal; 180 is every way.
    #[serde(
        default = "default_spread",
        deserialize_with = "within::<0, 180, _, _>"
    )]
    pub spread: f32,
    /// Of the ball in which they are born.
    #[serde(default, deserialize_with = "within::<0, 50, _, _>")]
    pub radius: f32,
    /// Metres, at birth and at death.
    #[serde(default = "both_one", deserialize_with = "pair::<50, _>")]
    pub size: [f32; 2],
    #[serde(default = "white", deserialize_with = "color")]
    pub color: Vec4,
    /// With none, `color` fades out over the last third of a life.
    #[serde(default, deserialize_with = "color")]
    pub end_color: Option<Vec4>,
    /// Downwards, in metres a second squared.
    #[serde(default, deserialize_with = "within::<-200, 200, _, _>")]
    pub gravity: f32,
    /// Per second.
    #[serde(default, deserialize_with = "within::<0, 100, _, _>")]
    pub drag: f32,
    /// Metres.
    #[serde(default, deserialize_with = "within::<0, 20, _, _>")]
    pub sway: f32,
    /// Seconds of its path that are drawn as a streak.
    #[serde(default, deserialize_with = "within::<0, 2, _, _>")]
    pub streak: f32,
}

fn both_one() -> [f32; 2] {
    [1.0; 2]
}

fn default_spread() -> f32 {
    60.0
}

fn white() -> Vec4 {
    Vec4::ONE
}
