//! Textures by name: each is decoded when first asked for, and then kept.

use std::ops::Index;
use std::sync::Arc;

use anyhow::Result;

use crate::assets::kind::Kind;
use crate::assets::model::OwnPicture;
use crate::assets::store::Key;
use crate::assets::texture::{Look, Strip, Texture, TextureSettings};
use crate::assets::{Assets, formats, name};

pub type TextureKey = Key<Texture>;

/// A model's own pictures keep their long names, since two models may each have a `skin`.
fn store_name(name: &str) -> String {
    if name.starts_with(OwnPicture::PREFIX) {
        name.to_owned()
    } else {
        name::bare(name)
    }
}

impl Assets {
    pub fn texture(&mut self, name: &str) -> TextureKey {
        if let Some(key) = self.textures.key(name) {
            return key;
        }
        let name = store_name(name);
        self.textures.key(&name).unwrap_or_else(|| {
            if self.own_picture(&name).is_none() {
                self.warn_if_missing(Kind::Texture, &name);
            }
            self.load_texture(&name)
        })
    }

    pub fn has_texture(&self, name: &str) -> bool {
        self.own_picture(name).is_some() || self.stack.has(Kind::Texture, &name::bare(name))
    }

    pub fn look(&mut self, name: &str) -> Look {
        let key = self.texture(name);
        let settings = self.texture_settings(name);
        Look {
            blend: settings.blend.unwrap_or(self[key].guessed_blend),
            self_lit: settings.self_lit,
            fps: settings.fps,
        }
    }

    fn texture_settings(&self, name: &str) -> TextureSettings {
        let settings = self.tables.textures.get(&name::bare(name));
        settings.copied().unwrap_or_default()
    }

    /// For the picture of that name in a given pack.
    pub(in crate::assets) fn strip(&self, name: &str, pack: usize) -> Strip {
        let name = name::bare(name);
        let said_in = &self.tables.textures_tree.place_at(&[&name, "frames"]).pack;
        let frames = self.texture_settings(&name).frames as usize;
        Strip {
            frames,
            is_certain: frames == 1
                || (self.stack.packs.iter().skip(pack)).any(|own| own.id == *said_in),
        }
    }

    fn own_picture(&self, name: &str) -> Option<&OwnPicture> {
        self.own_pictures().find(|picture| picture.name == name)
    }

    /// Reads a texture afresh. One that is missing looks like its material, if it is listed.
    pub(in crate::assets) fn load_texture(&mut self, name: &str) -> TextureKey {
        let old = self.textures.get(name);
        let found = match self.own_picture(name).cloned() {
            Some(own) => {
                let extension = name::split_extension(&own.place.file).1.to_lowercase();
                let strip = self.strip(name, self.stack.packs.len());
                (self.decode_texture(strip, &own.bytes, &extension, own.is_opaque))
                    .map_err(|error| self.stack.notices.add(own.place.failure(error)))
                    .ok()
                    .or(old)
            }
            None if name.starts_with(OwnPicture::PREFIX) => None,
            None => self.fetch_texture(name, old).or_else(|| {
                let material = self.materials().get(self.materials().of_texture(name)?);
                self.fetch_texture(&name::bare(&material.texture.clone()?), None)
            }),
        };
        let texture = found.unwrap_or_else(|| Arc::new(Texture::placeholder()));
        self.textures.set(name, texture)
    }

    fn fetch_texture(&mut self, name: &str, old: Option<Arc<Texture>>) -> Option<Arc<Texture>> {
        self.fetch(Kind::Texture, name, old, |assets, pack, file, bytes| {
            assets.decode_texture(assets.strip(name, pack), bytes, &file.extension(), false)
        })
    }

    fn decode_texture(
        &mut self,
        strip: Strip,
        bytes: &[u8],
        extension: &str,
        is_opaque: bool,
    ) -> Result<Arc<Texture>> {
        self.textures.share((bytes, strip, is_opaque), || {
            let mut picture = formats::decode_picture(bytes, extension)?;
            if is_opaque {
                picture.make_opaque();
            }
            Ok(Texture::new(&picture, strip.frames_in(&picture)))
        })
    }
}

impl Index<TextureKey> for Assets {
    type Output = Arc<Texture>;

    fn index(&self, key: TextureKey) -> &Arc<Texture> {
        &self.textures[key]
    }
}
