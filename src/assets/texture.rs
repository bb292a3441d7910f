//! Textures, and how each one looks: textures.toml.

use std::sync::Arc;

use serde::Deserialize;

use super::picture::{Blend, Picture};
use super::tree::bounds::within;
use crate::render;

/// What textures.toml says of a picture's frames, which are stacked from top to bottom.
#[derive(Clone, Copy, Hash)]
pub(super) struct Strip {
    pub frames: usize,
    /// False if a lower pack said it, of the picture that this one replaces.
    pub is_certain: bool,
}

impl Strip {
    /// A square picture that is dropped in the place of an animated one is taken as a still.
    pub fn frames_in(self, picture: &Picture) -> usize {
        let is_likely = self.is_certain || picture.height > picture.width;
        if is_likely && picture.height.is_multiple_of(self.frames) {
            self.frames
        } else {
            1
        }
    }
}

pub struct Texture {
    /// One, unless it is animated.
    pub frames: Vec<Arc<render::Texture>>,
    pub(super) guessed_blend: Blend,
    /// The memory that it takes up.
    pub(super) bytes: u64,
}

impl Texture {
    pub(super) fn new(picture: &Picture, frames: usize) -> Self {
        let (width, height) = (picture.width, picture.height / frames);
        let frame = |rgba| Arc::new(render::Texture::from_rgba(width, height, rgba));
        Self {
            frames: picture.rgba.chunks(width * height * 4).map(frame).collect(),
            guessed_blend: picture.guess_blend(),
            bytes: Self::bytes_for(width, height, frames),
        }
    }

    /// At four bytes a texel, with a third more for mipmaps.
    pub(super) fn bytes_for(width: usize, height: usize, frames: usize) -> u64 {
        let drawn = |side: usize| side.min(Picture::MAX_DRAWN_SIDE) as u64;
        drawn(width) * drawn(height) * frames as u64 * 4 * 4 / 3
    }

    /// Magenta and black squares.
    pub(super) fn placeholder() -> Self {
        const SIDE: usize = 8;
        let pixel = |index: usize| match (index / SIDE / 2 + index / 2) % 2 {
            0 => [200, 0, 200, 255],
            _ => [20, 20, 20, 255],
        };
        let picture = Picture {
            width: SIDE,
            height: SIDE,
            rgba: (0..SIDE * SIDE).flat_map(pixel).collect(),
        };
        Self::new(&picture, 1)
    }
}

/// A texture's settings, with every guess and default filled in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextureLook {
    pub blend: Blend,
    pub self_lit: bool,
    /// Frames a second.
    pub fps: f32,
    /// The name of another texture.
    pub normal_map: Option<String>,
    /// These three run from 0 to 1.
    pub gloss: f32,
    pub reflection: f32,
    pub glow: f32,
}

/// A texture's normal map is found under its name with this ending, unless another is named.
pub(super) const NORMAL_MAP_ENDING: &str = "_normal";

/// An entry of textures.toml.
#[derive(Clone, Deserialize)]
#[serde(default)]
pub(super) struct TextureSettings {
    pub blend: Option<Blend>,
    pub self_lit: bool,
    #[serde(deserialize_with = "within::<1, 256, _, _>")]
    pub frames: u32,
    #[serde(deserialize_with = "within::<0, 120, _, _>")]
    pub fps: f32,
    pub normal_map: Option<String>,
    #[serde(deserialize_with = "within::<0, 1, _, _>")]
    pub gloss: f32,
    #[serde(deserialize_with = "within::<0, 1, _, _>")]
    pub reflection: f32,
    #[serde(deserialize_with = "within::<0, 1, _, _>")]
    pub glow: Option<f32>,
}

impl Default for TextureSettings {
    fn default() -> Self {
        Self {
            blend: None,
            self_lit: false,
            frames: 1,
            fps: 8.0,
            normal_map: None,
            gloss: 0.0,
            reflection: 0.0,
            glow: None,
        }
    }
}
