//! Finds the files that a model refers to.
//!
//! References are seldom right as written: they carry the maker's own folders, another letter case
//! or the extension of an earlier version. So the path is tried first and then the bare name, but
//! only ever among the files of the pack.

use std::fmt::Display;

use anyhow::{Context, Result};

use crate::assets::kind::Kind;
use crate::assets::model::OwnPicture;
use crate::assets::pack::{File, Pack};
use crate::assets::problem::{Place, Problem};
use crate::assets::{name, signature, store};

pub struct FileResolver<'a> {
    /// The whole stack, lowest first, and the model's own pack within it.
    packs: &'a [Pack],
    own: usize,
    /// The model's folder in lower case, with its closing slash.
    folder: String,
    pub model_name: String,
    pub place: Place,
    pub warnings: Vec<Problem>,
    pub pictures: Vec<OwnPicture>,
    /// Of all that was found, so that two models are shared only if this is the same too.
    pub digest: u64,
}

impl<'a> FileResolver<'a> {
    pub fn new(packs: &'a [Pack], own: usize, model: &File) -> Self {
        Self {
            packs,
            own,
            folder: name::folder_of(&model.path).to_lowercase(),
            model_name: model.name(),
            place: packs[own].place(&model.path),
            warnings: Vec::new(),
            pictures: Vec::new(),
            digest: 0,
        }
    }

    pub fn warn(&mut self, message: impl Display) {
        const MAX_WARNINGS: usize = 20;
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(self.place.warning(message));
        }
    }

    fn by_path(&self, reference: &str) -> Option<&'a File> {
        self.packs[self.own].file(&name::confined(&format!("{}{reference}", self.folder))?)
    }

    /// The shallowest file in the model's folder or below that `rank` gives a rank to.
    fn nearby(&self, rank: impl Fn(&File) -> Option<usize>) -> Option<&'a File> {
        (self.packs[self.own].files_under(&self.folder))
            .filter_map(|file| Some((file.path.matches('/').count(), rank(file)?, file)))
            .min_by_key(|(depth, rank, _)| (*depth, *rank))
            .map(|(_, _, file)| file)
    }

    /// Reads a material library or a buffer.
    pub fn read(&mut self, reference: &str) -> Result<Vec<u8>> {
        let lower = reference.to_lowercase();
        let (stem, extension) = name::split_extension(&lower);
        let is_named = |file: &File| file.name() == stem && file.extension() == extension;
        let file = (self.by_path(reference))
            .or_else(|| self.nearby(|file| is_named(file).then_some(0)))
            .with_context(|| {
                format!("`{reference}` is not in the pack; put it beside the model")
            })?;
        let bytes = self.packs[self.own].read(file).context(file.path.clone())?;
        self.digest = store::digest((self.digest, &bytes));
        Ok(bytes)
    }

    /// The name under which the game will find a texture that the model refers to, or a warning.
    pub fn texture(&mut self, reference: &str, is_opaque: bool) -> Option<String> {
        let found = self.texture_if_any(reference, is_opaque);
        if found.is_none() {
            self.warn(format_args!(
                "its texture `{reference}` is not in the pack, so a plain colour is used; \
                 put it beside the model or in textures/"
            ));
        }
        found
    }

    pub fn texture_if_any(&mut self, reference: &str, is_opaque: bool) -> Option<String> {
        let lower = reference.to_lowercase();
        let names = [
            name::bare(&lower),
            name::split_extension(&lower).0.to_owned(),
        ];
        let rank = |file: &File| {
            let formats = Kind::Texture.extensions();
            (names.contains(&file.name()))
                .then(|| formats.iter().position(|own| *own == file.extension()))?
        };
        let in_textures = |packs: &[Pack]| {
            let has = |name: &&String| {
                (packs.iter()).any(|pack| pack.asset(Kind::Texture, name).is_some())
            };
            names.iter().find(has).cloned()
        };
        let own = (self.by_path(reference).filter(|file| rank(file).is_some()))
            .or_else(|| self.nearby(rank))
            .filter(|file| {
                let named = self.packs[self.own].asset(Kind::Texture, &file.name());
                named.is_none_or(|named| named.path != file.path)
            });
        // A higher pack can repaint a lower one's model.
        let found = match (in_textures(&self.packs[self.own + 1..]), own) {
            (Some(name), _) => name,
            (None, Some(file)) => {
                let pack = &self.packs[self.own];
                let label = format!("{}{}", name::folder_of(&file.path), file.name());
                self.keep(&label, pack.place(&file.path), is_opaque, || {
                    pack.read(file)
                })?
            }
            (None, None) => in_textures(self.packs)?,
        };
        self.digest = store::digest((self.digest, &found));
        Some(found)
    }

    /// Takes a picture from inside the model's file.
    pub fn embedded(&mut self, name: &str, bytes: &[u8], is_opaque: bool) -> Option<String> {
        if signature::kind(bytes) != Some(Kind::Texture) {
            self.warn(format_args!(
                "its picture `{name}` is neither PNG nor JPEG, so a plain colour is used; \
                 export it again with one of those"
            ));
            return None;
        }
        // Pictures in one file may share a name.
        let label = format!(
            "{}/{:x}/{}",
            self.model_name,
            store::digest(bytes),
            name::bare(name)
        );
        self.keep(&label, self.place.clone(), is_opaque, || Ok(bytes.to_vec()))
    }

    fn keep(
        &mut self,
        label: &str,
        place: Place,
        is_opaque: bool,
        read: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Option<String> {
        let variant = if is_opaque { "opaque/" } else { "/" };
        let name = format!("{}{variant}{}", OwnPicture::PREFIX, label.to_lowercase());
        if self.pictures.iter().all(|picture| picture.name != name) {
            let bytes = read()
                .map_err(|error| self.warnings.push(place.failure(error)))
                .ok()?;
            self.digest = store::digest((self.digest, &bytes));
            self.pictures.push(OwnPicture {
                name: name.clone(),
                place,
                bytes,
                is_opaque,
            });
        }
        Some(name)
    }
}
