//! A room's sky, sun and fog, which are the same in its file and in its scenery.

use glam::Vec3;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::assets::tree::bounds::{positive, within};

/// What is seen where nothing is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct Sky {
    #[serde(deserialize_with = "within::<0, 1, _, _>")]
    pub top: Vec3,
    #[serde(deserialize_with = "within::<0, 1, _, _>")]
    pub horizon: Vec3,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            top: Vec3::new(0.2, 0.38, 0.72),
            horizon: Vec3::new(0.72, 0.78, 0.84),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct Sun {
    /// The way that its light travels, of unit length.
    #[serde(deserialize_with = "direction")]
    pub direction: Vec3,
    #[serde(deserialize_with = "within::<0, 8, _, _>")]
    pub color: Vec3,
    #[serde(deserialize_with = "within::<0, 16, _, _>")]
    pub intensity: f32,
}

impl Default for Sun {
    fn default() -> Self {
        Self {
            direction: Vec3::new(0.4, -0.8, -0.3).normalize(),
            color: Vec3::new(1.0, 0.92, 0.78),
            intensity: 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct Fog {
    #[serde(deserialize_with = "within::<0, 1, _, _>")]
    pub color: Vec3,
    /// At this distance, half of what is seen is fog.
    #[serde(deserialize_with = "positive::<100_000, _, _>")]
    pub metres: f32,
}

impl Default for Fog {
    fn default() -> Self {
        Self {
            color: Sky::default().horizon,
            metres: 150.0,
        }
    }
}

fn direction<'de, D: Deserializer<'de>>(input: D) -> Result<Vec3, D::Error> {
    let direction: Vec3 = within::<-4000, 4000, _, _>(input)?;
    (direction.try_normalize())
        .ok_or_else(|| D::Error::custom("a direction cannot be zero; [0, -1, 0] is straight down"))
}
