//! Models by name: each is decoded among the files of its own pack, and then kept.

use std::ops::Index;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::assets::formats::FileResolver;
use crate::assets::kind::Kind;
use crate::assets::model::{Model, ModelSettings, OwnPicture};
use crate::assets::pack::File;
use crate::assets::problem::Place;
use crate::assets::store::{self, Key};
use crate::assets::tree::Tree;
use crate::assets::{Assets, formats, name};

pub type ModelKey = Key<Model>;

impl Assets {
    pub fn model(&mut self, name: &str) -> ModelKey {
        let name = name::bare(name);
        self.models.key(&name).unwrap_or_else(|| {
            self.warn_if_missing(Kind::Model, &name);
            self.load_model(&name)
        })
    }

    pub(in crate::assets) fn load_model(&mut self, name: &str) -> ModelKey {
        let old = self.models.get(name);
        let found = self.fetch(Kind::Model, name, old, Self::decode_model);
        let model = found.unwrap_or_else(|| Arc::new(Model::placeholder()));
        self.models.set(name, model)
    }

    /// Only the settings beside the file count, since any other pack's would describe another model.
    pub(in crate::assets) fn decode_model(
        &mut self,
        pack: usize,
        file: &File,
        bytes: &[u8],
    ) -> Result<Arc<Model>> {
        let mut resolver = FileResolver::new(&self.stack.packs, pack, file);
        let mut model = formats::decode_model(bytes, &file.extension(), &mut resolver)?;
        let mut digest = resolver.digest;
        self.stack.notices.extend(resolver.warnings);

        let path = format!("{}{}.toml", name::folder_of(&file.path), file.name());
        let beside = self.stack.packs[pack].file(&path).cloned();
        let is_tank = file.is_tank();
        let read = |text: &str, place: &Place| {
            let settings = ModelSettings::read(&Tree::parse(text, place)?, &model, is_tank)?;
            Ok((settings, store::digest((text, is_tank))))
        };
        if let Some(beside) = beside
            && let Ok((settings, text_digest)) = self.stack.read_text(pack, &beside, read)
        {
            let mut resolver = FileResolver::new(&self.stack.packs, pack, &beside);
            settings.apply(&mut model, is_tank, |texture| resolver.texture(texture));
            ensure!(
                model.triangle_count() > 0,
                "{} hides all of it",
                beside.path
            );
            model.check()?;
            model.pictures.extend(resolver.pictures);
            digest = store::digest((digest, text_digest, resolver.digest));
            self.stack.notices.extend(resolver.warnings);
        }
        self.models.share((bytes, digest), || Ok(model))
    }

    /// Only for those who make packs: a player could do nothing about it.
    pub(in crate::assets) fn warn_of_dropped(&mut self, place: &Place, model: &Model) {
        if !model.dropped.is_empty() {
            let features = Vec::from_iter(model.dropped.iter().cloned()).join(", ");
            let warning = place.warning(format!("the game leaves out: {features}"));
            self.stack.notices.add(warning);
        }
    }

    /// Of every model that has been asked for.
    pub(in crate::assets) fn own_pictures(&self) -> impl Iterator<Item = &OwnPicture> {
        self.models.items().iter().flat_map(|model| &model.pictures)
    }
}

impl Index<ModelKey> for Assets {
    type Output = Arc<Model>;

    fn index(&self, key: ModelKey) -> &Arc<Model> {
        &self.models[key]
    }
}
