//! What outlives a frame. A scene refers to it by typed keys.

use std::sync::Arc;

use slotmap::{SlotMap, new_key_type};

use super::{Lightmap, Mesh, Texture};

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
}
