//! Reads each of a pack's pictures, sounds and models, and its materials.txt.

use std::collections::BTreeMap;

use super::Check;
use crate::assets::kind::Kind;
use crate::assets::model::{Alpha, Source};
use crate::assets::{formats, materials, name};

impl Check {
    /// The good entries of materials.txt, even if others are bad.
    pub(super) fn list_materials(&mut self) -> BTreeMap<String, u8> {
        let Some(file) = self.pack().file("materials.txt") else {
            return BTreeMap::new();
        };
        let text = self.pack().read_text(file).unwrap_or_default();
        let list = materials::list::parse(
            &text,
            &self.pack().place(&file.path),
            self.assets.materials(),
        );
        self.assets.stack.notices.extend(list.problems);
        // So that one mistake does not make every room complain of unlisted textures.
        self.assets.tables.materials.list(&list.entries);
        self.used.extend(
            list.entries
                .keys()
                .map(|name| (Kind::Texture, name.clone())),
        );
        let entries = list.entries.into_iter();
        entries.map(|(name, index)| (name, index.0)).collect()
    }

    /// Each is dropped as soon as it has been read, so a pack of any size can be checked.
    pub(super) fn decode_pictures_and_sounds(&mut self) {
        for kind in [Kind::Texture, Kind::Sound] {
            for (name, place) in self.own_assets(kind) {
                if let Err(error) = self.decode(kind, &name) {
                    self.note(place.failure(error));
                }
            }
        }
    }

    pub(super) fn load_models(&mut self) {
        for (name, place) in self.own_assets(Kind::Model) {
            let key = self.assets.model(&name);
            let model = self.assets[key].clone();
            self.assets.warn_of_dropped(&place, &model);
            for picture in &model.pictures {
                if let Alpha::From(Source::Named(mask)) = &picture.treatment.alpha {
                    self.used.insert((Kind::Texture, mask.clone()));
                }
                self.assets.texture(&picture.name);
            }
            for surface in model.unplaced_surfaces() {
                let textures = surface.texture.iter().chain(&surface.emissive_texture);
                self.used
                    .extend(textures.map(|texture| (Kind::Texture, name::bare(texture))));
            }
        }
        self.assets.tank_rig(None);
        for tank in self.assets.tank_names() {
            self.used.insert((Kind::Model, tank));
        }
    }

    fn decode(&mut self, kind: Kind, name: &str) -> anyhow::Result<()> {
        let Some(file) = self.pack().asset(kind, name) else {
            return Ok(());
        };
        let (bytes, extension) = (self.pack().read(file)?, file.extension());
        if kind == Kind::Sound {
            return formats::decode_sound(&bytes, &extension).map(drop);
        }
        let picture = formats::decode_picture(&bytes, &extension)?;
        let strip = self.assets.strip(name, self.assets.stack.packs.len() - 1);
        if strip.is_certain && strip.frames_in(&picture) != strip.frames {
            let message = format!(
                "its height of {} does not divide into the {} frames that textures.toml gives it, \
                 so it is shown still; change one of them",
                picture.height, strip.frames
            );
            self.note(self.pack().place(&file.path).warning(message));
        }
        Ok(())
    }
}
