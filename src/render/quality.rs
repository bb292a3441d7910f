//! How much work goes into a picture.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq)]
pub struct Quality {
    /// The share of the frame's width and height that is really drawn, from 0.25 to 1.
    pub scale: f32,
    /// Large square pixels in a dithered palette. Overrides `scale`.
    pub chunky: bool,
    pub features: Features,
}

/// The sets of features that a player chooses among.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
pub enum QualityLevel {
    /// Filtered textures and soft particles
    Low,
    /// Also bloom, smooth edges and sharp distant floors
    Medium,
    /// Also reflections, normal maps and shadows in their real shapes
    #[default]
    High,
}

impl QualityLevel {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub fn features(self) -> Features {
        let (medium, high) = (self >= Self::Medium, self >= Self::High);
        Features {
            filter: if medium {
                Filter::Anisotropic
            } else {
                Filter::Bilinear
            },
            sharpening: true,
            soft_particles: true,
            bloom: medium,
            smooth_edges: medium,
            reflections: high,
            normal_maps: high,
            shadows: high,
        }
    }
}

/// The default has nothing but the nearest texels.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Features {
    pub filter: Filter,
    /// Keeps the texels of a magnified surface crisp.
    pub sharpening: bool,
    pub soft_particles: bool,
    pub bloom: bool,
    pub smooth_edges: bool,
    pub reflections: bool,
    /// Also the highlights of moving lights.
    pub normal_maps: bool,
    /// Whether the scene's shadows are drawn.
    pub shadows: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Filter {
    #[default]
    Nearest,
    Bilinear,
    /// Up to four bilinear samples along the longer side of a pixel's footprint.
    Anisotropic,
}
