//! Textures by name: each is decoded when first asked for, and then kept.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Index;
use std::sync::Arc;

use anyhow::{Result, anyhow};

use crate::assets::kind::Kind;
use crate::assets::model::{Alpha, OwnPicture, Source, Surface, Treatment};
use crate::assets::picture::Picture;
use crate::assets::problem::Place;
use crate::assets::store::{self, Key};
use crate::assets::texture::{NORMAL_MAP_ENDING, Strip, Texture, TextureLook, TextureSettings};
use crate::assets::{Assets, formats, limits, name};

const MIB: u64 = 1 << 20;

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

    pub fn texture_look(&mut self, name: &str) -> TextureLook {
        let key = self.texture(name);
        let settings = self.texture_settings(name);
        // What a lower pack says of its own picture's surface is not true of one that replaces it.
        let bare = name::bare(name);
        let pack = self.top_pack_with(&bare).unwrap_or(0);
        let holds = |key: &str| self.is_set_at_or_above(pack, &bare, key);
        let by_name = format!("{bare}{NORMAL_MAP_ENDING}");
        let by_name = (self.top_pack_with(&by_name) >= Some(pack)
            && !name.starts_with(OwnPicture::PREFIX))
        .then_some(by_name);
        TextureLook {
            normal_map: (settings.normal_map.filter(|_| holds("normal_map"))).or(by_name),
            gloss: if holds("gloss") { settings.gloss } else { 0.0 },
            reflection: if holds("reflection") {
                settings.reflection
            } else {
                0.0
            },
            glow: settings.glow.unwrap_or(settings.self_lit.into()),
            blend: settings.blend.unwrap_or(self[key].guessed_blend),
            self_lit: settings.self_lit,
            fps: settings.fps,
        }
    }

    fn texture_settings(&self, name: &str) -> TextureSettings {
        let settings = self.tables.textures.get(&name::bare(name));
        settings.cloned().unwrap_or_default()
    }

    /// For the picture of that name in a given pack.
    pub(in crate::assets) fn strip(&self, name: &str, pack: usize) -> Strip {
        let name = name::bare(name);
        let frames = self.texture_settings(&name).frames as usize;
        Strip {
            frames,
            is_certain: frames == 1 || self.is_set_at_or_above(pack, &name, "frames"),
        }
    }

    fn top_pack_with(&self, name: &str) -> Option<usize> {
        (self.stack.packs.iter()).rposition(|pack| pack.asset(Kind::Texture, name).is_some())
    }

    /// Whether a key of a texture's entry comes from a given pack or from one above it.
    fn is_set_at_or_above(&self, pack: usize, name: &str, key: &str) -> bool {
        let set_in = &self.tables.textures_tree.place_at(&[name, key]).pack;
        (self.stack.packs.iter().skip(pack)).any(|own| own.id == *set_in)
    }

    fn own_picture(&self, name: &str) -> Option<&OwnPicture> {
        self.own_pictures().find(|picture| picture.name == name)
    }

    /// Refuses a set of textures that would not fit in memory together. It reads only their headers.
    pub(in crate::assets) fn check_texture_memory<'a>(
        &self,
        surfaces: impl Iterator<Item = &'a Surface>,
    ) -> Result<()> {
        const HEADER_BYTES: u64 = 256 << 10;
        let names =
            surfaces.flat_map(|surface| surface.texture.iter().chain(&surface.emissive_texture));
        let names: HashSet<_> = names.collect();
        let largest = Texture::bytes_for(usize::MAX, usize::MAX, 1);
        if names.len() as u64 * largest <= limits::TEXTURE_MEMORY.max * MIB {
            return Ok(());
        }
        let mut counted = HashSet::new();
        let mut bytes_of = |name: &String| {
            let start = match self.own_picture(name).map(|own| &own.source) {
                Some(Source::File(_, bytes)) => bytes.to_vec(),
                _ => {
                    let (pack, file) = self
                        .stack
                        .candidates(Kind::Texture, &name::bare(name))
                        .into_iter()
                        .next()?;
                    self.stack.packs[pack]
                        .read_start(&file, HEADER_BYTES)
                        .ok()?
                }
            };
            let (width, height) = formats::picture_size(&start)?;
            // The same bytes under two names are in memory once.
            (counted.insert(store::digest(&start)))
                .then(|| Texture::bytes_for(width as usize, height as usize, 1))
        };
        let total: u64 = names.into_iter().filter_map(&mut bytes_of).sum();
        check_memory(total)
    }

    /// Reads a texture afresh. One that is missing looks like its material, if it is listed.
    pub(in crate::assets) fn load_texture(&mut self, name: &str) -> TextureKey {
        let (old, plain) = (self.textures.get(name), Treatment::default());
        let found = match self.own_picture(name).cloned() {
            Some(own) => self.load_own_picture(&own, old),
            None if name.starts_with(OwnPicture::PREFIX) => None,
            None => self.fetch_texture(name, &plain, old).or_else(|| {
                let material = self.materials().get(self.materials().of_texture(name)?);
                self.fetch_texture(&name::bare(&material.texture.clone()?), &plain, None)
            }),
        };
        let texture = found.unwrap_or_else(|| Arc::new(Texture::placeholder()));
        self.textures.set(name, texture)
    }

    fn load_own_picture(
        &mut self,
        own: &OwnPicture,
        old: Option<Arc<Texture>>,
    ) -> Option<Arc<Texture>> {
        let strip = self.strip(&own.name, self.stack.packs.len());
        let (decoded, place) = match &own.source {
            Source::Named(name) => {
                let mut treatment = own.treatment.clone();
                // A pack's word on its own picture outranks a model's.
                if self.texture_settings(name).blend.is_some() && treatment.alpha == Alpha::Ignored
                {
                    treatment.alpha = Alpha::Kept;
                }
                return self.fetch_texture(name, &treatment, old);
            }
            Source::File(place, bytes) => {
                let decode = || decode_file(place, bytes);
                (
                    self.share_texture(&bytes[..], strip, &own.treatment, decode),
                    place.clone(),
                )
            }
            Source::Pixels(picture) => {
                let copy = || Ok(Picture::clone(picture));
                (
                    self.share_texture(picture, strip, &own.treatment, copy),
                    Place::nowhere(&own.name),
                )
            }
        };
        (decoded
            .map_err(|error| self.stack.notices.add(place.failure(error)))
            .ok())
        .or(old)
    }

    fn fetch_texture(
        &mut self,
        name: &str,
        treatment: &Treatment,
        old: Option<Arc<Texture>>,
    ) -> Option<Arc<Texture>> {
        self.fetch(Kind::Texture, name, old, |assets, pack, file, bytes| {
            let decode = || formats::decode_picture(bytes, &file.extension());
            assets.share_texture(bytes, assets.strip(name, pack), treatment, decode)
        })
    }

    /// The texture already made from `source` in the same way, or else a new one.
    fn share_texture(
        &mut self,
        source: impl Hash,
        strip: Strip,
        treatment: &Treatment,
        decode: impl FnOnce() -> Result<Picture>,
    ) -> Result<Arc<Texture>> {
        let mask = self.mask(treatment)?;
        let digest = store::digest((source, strip, treatment, &mask));
        if let Some(shared) = self.textures.shared(digest) {
            return Ok(shared);
        }
        let picture = decode()?;
        let frames = strip.frames_in(&picture);
        let picture = treatment.apply(picture, frames, mask.as_deref());
        self.make_room_for(Texture::bytes_for(
            picture.width,
            picture.height / frames,
            frames,
        ))?;
        Ok(self.textures.keep(digest, Texture::new(&picture, frames)))
    }

    fn mask(&mut self, treatment: &Treatment) -> Result<Option<Arc<Picture>>> {
        Ok(match &treatment.alpha {
            Alpha::From(Source::File(place, bytes)) => Some(Arc::new(decode_file(place, bytes)?)),
            Alpha::From(Source::Pixels(picture)) => Some(picture.clone()),
            Alpha::From(Source::Named(name)) => {
                self.fetch(Kind::Texture, name, None, |_, _, file, bytes| {
                    formats::decode_picture(bytes, &file.extension()).map(Arc::new)
                })
            }
            Alpha::Kept | Alpha::Ignored | Alpha::Cutoff(_) => None,
        })
    }

    /// At the limit, textures that nothing is drawing are let go. They are read again when asked for.
    fn make_room_for(&mut self, bytes: u64) -> Result<()> {
        if check_memory(self.texture_bytes + bytes).is_err() {
            let is_unused = |texture: &Texture| Arc::strong_count(&texture.frames[0]) == 1;
            self.textures.forget(is_unused, Texture::placeholder());
            self.texture_bytes = self.textures.distinct().map(|texture| texture.bytes).sum();
            check_memory(self.texture_bytes + bytes)?;
        }
        self.texture_bytes += bytes;
        Ok(())
    }
}

fn check_memory(bytes: u64) -> Result<()> {
    (limits::TEXTURE_MEMORY.check(bytes.div_ceil(MIB)))
        .map_err(|error| anyhow!("{error}; use fewer textures or smaller ones"))
}

fn decode_file(place: &Place, bytes: &[u8]) -> Result<Picture> {
    let extension = name::split_extension(&place.file).1.to_lowercase();
    formats::decode_picture(bytes, &extension).map_err(|error| place.failure(error).into())
}

impl Index<TextureKey> for Assets {
    type Output = Arc<Texture>;

    fn index(&self, key: TextureKey) -> &Arc<Texture> {
        &self.textures[key]
    }
}
