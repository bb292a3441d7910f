//! Models by name: each is decoded among the files of its own pack, and then kept.

use std::ops::Index;
use std::sync::Arc;

use anyhow::Result;

use crate::assets::formats::FileResolver;
use crate::assets::kind::Kind;
use crate::assets::model::{Model, OwnPicture};
use crate::assets::pack::File;
use crate::assets::store::Key;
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
        let found = self.fetch(Kind::Model, name, old, |assets, pack, file, bytes| {
            let model = assets.decode_model(pack, file, bytes)?;
            let id = assets.stack.packs[pack].id.clone();
            assets.model_packs.insert(name.to_owned(), id);
            Ok(model)
        });
        let model = found.unwrap_or_else(|| Arc::new(Model::placeholder()));
        self.models.set(name, model)
    }

    /// The pack and the file of the model that is in use, which is not the highest if that is broken.
    pub(in crate::assets) fn model_origin(&self, name: &str) -> Option<(usize, File)> {
        let id = self.model_packs.get(name)?;
        let mut candidates = self.stack.candidates(Kind::Model, name).into_iter();
        candidates.find(|(pack, _)| self.stack.packs[*pack].id == *id)
    }

    pub(in crate::assets) fn decode_model(
        &mut self,
        pack: usize,
        file: &File,
        bytes: &[u8],
    ) -> Result<Arc<Model>> {
        let mut around = FileResolver::new(&self.stack.packs, pack, file);
        let mut model = formats::decode_model(bytes, &file.extension(), &mut around)?;
        model.pictures = around.pictures;
        self.stack.notices.extend(around.warnings);
        self.models.share((bytes, around.digest), || Ok(model))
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
