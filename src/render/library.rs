//! What outlives a frame. A scene refers to it by typed keys.

use std::sync::Arc;

use slotmap::{SecondaryMap, SlotMap, new_key_type};

use super::lightmap::Lightmap;
use super::mesh::Mesh;
use super::texture::Texture;

new_key_type! {
    pub struct TextureKey;
    pub struct MeshKey;
    pub struct LightmapKey;
}

#[derive(Default)]
pub struct Library {
    pub textures: SlotMap<TextureKey, Arc<Texture>>,
    pub meshes: SlotMap<MeshKey, Mesh>,
    pub lightmaps: SlotMap<LightmapKey, Lightmap>,
    /// A texture with no entry here is matt and does not glow.
    pub finishes: SecondaryMap<TextureKey, Finish>,
}

/// How whatever wears a texture takes part in the effects.
#[derive(Clone, Default)]
pub struct Finish {
    /// Red leans right and green leans up, as in glTF.
    pub normal_map: Option<Arc<Texture>>,
    /// How bright and tight the highlights of moving lights are, from 0 to 1.
    pub gloss: f32,
    /// How much of the room it shows where it lies in the scene's mirror, from 0 to 1.
    pub reflection: f32,
    /// How much it blooms, from 0 to 1. Whatever is added to the picture blooms fully.
    pub glow: f32,
    /// Whether its billboards fade where they meet surfaces.
    pub is_soft: bool,
}

impl Library {
    #[inline]
    pub(super) fn finish(&self, texture: TextureKey) -> &Finish {
        static MATT: Finish = Finish {
            normal_map: None,
            gloss: 0.0,
            reflection: 0.0,
            glow: 0.0,
            is_soft: false,
        };
        self.finishes.get(texture).unwrap_or(&MATT)
    }
}
