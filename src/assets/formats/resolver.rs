//! Finds the files that a model refers to.
//!
//! References are seldom right as written: they carry the maker's own folders, another letter case
//! or the extension of an earlier version. So the path is tried first and then the bare name, but
//! only ever among the files of the pack.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::assets::kind::Kind;
use crate::assets::model::{OwnPicture, Source, Treatment};
use crate::assets::name::Fold;
use crate::assets::pack::{File, Pack};
use crate::assets::problem::{Place, Problem};
use crate::assets::{name, signature, store};

const MAX_WARNINGS: usize = 20;

/// A picture that a model refers to.
#[derive(Clone)]
pub struct FoundPicture {
    /// Tells it from every other, and ends with the name that materials.txt knows.
    path: String,
    pub source: Source,
}

pub struct FileResolver<'a> {
    /// The whole stack, lowest first, and the model's own pack within it.
    packs: &'a [Pack],
    own: usize,
    /// The model's folder in lower case, with its closing slash.
    folder: String,
    pub model_name: String,
    pub place: Place,
    pub warnings: Vec<Problem>,
    /// What the model's file has that the game does not use.
    pub dropped: BTreeSet<String>,
    pub pictures: Vec<OwnPicture>,
    /// By path, since many materials may share a picture.
    sources: HashMap<String, Source>,
    /// Of all that was found, so that two models are shared only if this is the same too.
    pub digest: u64,
}

impl<'a> FileResolver<'a> {
    pub fn new(packs: &'a [Pack], own: usize, model: &File) -> Self {
        Self {
            packs,
            own,
            folder: name::folder_of(&model.path).folded(),
            model_name: model.name(),
            place: packs[own].place(&model.path),
            warnings: Vec::new(),
            dropped: BTreeSet::new(),
            pictures: Vec::new(),
            sources: HashMap::new(),
            digest: 0,
        }
    }

    pub fn warn(&mut self, message: impl Display) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(self.place.warning(message));
        }
    }

    pub fn drop_feature(&mut self, feature: &str) {
        if self.dropped.len() < MAX_WARNINGS {
            self.dropped.insert(feature.to_owned());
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
        let lower = reference.folded();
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
    pub fn texture(&mut self, reference: &str) -> Option<String> {
        let found = self.picture(reference)?;
        Some(self.keep(&found, Treatment::default()))
    }

    /// Warns if there is none.
    pub fn picture(&mut self, reference: &str) -> Option<FoundPicture> {
        let found = self.picture_if_any(reference);
        if found.is_none() {
            self.warn(format_args!(
                "its texture `{reference}` is not in the pack, so a plain colour is used; \
                 put it beside the model or in textures/"
            ));
        }
        found
    }

    pub fn picture_if_any(&mut self, reference: &str) -> Option<FoundPicture> {
        let lower = reference.folded();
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
        let named = match (in_textures(&self.packs[self.own + 1..]), own) {
            (Some(name), _) => name,
            (None, Some(file)) => {
                let pack = &self.packs[self.own];
                let path = format!("{}{}", name::folder_of(&file.path), file.name());
                return self.found(path.folded(), pack.place(&file.path), || pack.read(file));
            }
            (None, None) => in_textures(self.packs)?,
        };
        Some(FoundPicture {
            path: format!("/{named}"),
            source: Source::Named(named),
        })
    }

    /// Takes a picture from inside the model's file.
    pub fn embedded(&mut self, name: &str, bytes: &[u8]) -> Option<FoundPicture> {
        if signature::kind(bytes) != Some(Kind::Texture) {
            self.warn(format_args!(
                "its picture `{name}` is not PNG, JPEG or WebP, so a plain colour is used; \
                 export it again with one of those"
            ));
            return None;
        }
        let path = self.path_within(name, store::digest(bytes));
        self.found(path, self.place.clone(), || Ok(bytes.to_vec()))
    }

    /// A picture that is in no file.
    pub fn made_up(&self, name: &str, source: Source) -> FoundPicture {
        let path = self.path_within(name, store::digest(&source));
        FoundPicture { path, source }
    }

    /// Pictures in one file may share a name.
    fn path_within(&self, name: &str, digest: u64) -> String {
        format!("{}/{digest:x}/{}", self.model_name, name::bare(name))
    }

    fn found(
        &mut self,
        path: String,
        place: Place,
        read: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Option<FoundPicture> {
        if !self.sources.contains_key(&path) {
            let bytes = read()
                .map_err(|error| self.warnings.push(place.failure(error)))
                .ok()?;
            self.digest = store::digest((self.digest, &bytes));
            (self.sources).insert(path.clone(), Source::File(place, Arc::from(bytes)));
        }
        let source = self.sources[&path].clone();
        Some(FoundPicture { path, source })
    }

    /// The name under which the game will find a picture, treated as a material asks.
    pub fn keep(&mut self, found: &FoundPicture, treatment: Treatment) -> String {
        let name = match &found.source {
            Source::Named(name) if treatment == Treatment::default() => name.clone(),
            source => {
                let variant = store::digest(&treatment);
                let name = format!("{}{variant:x}/{}", OwnPicture::PREFIX, found.path);
                if self.pictures.iter().all(|picture| picture.name != name) {
                    self.pictures.push(OwnPicture {
                        name: name.clone(),
                        source: source.clone(),
                        treatment,
                    });
                }
                name
            }
        };
        self.digest = store::digest((self.digest, &name));
        name
    }
}
