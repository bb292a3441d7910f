//! What textures, sounds and models have in common: finding the file for a name, falling back
//! when it is broken, and saying so when there is none.

use std::sync::Arc;

use anyhow::Result;

use super::pack::{File, Kind};
use super::problem::Place;
use super::{Assets, name};

impl Assets {
    /// Decodes the highest file of a name. If that is broken, `old` stays, or with none the next
    /// one down is tried.
    pub(super) fn fetch<T>(
        &mut self,
        kind: Kind,
        name: &str,
        old: Option<Arc<T>>,
        decode: impl Fn(&mut Self, usize, &File, &[u8]) -> Result<Arc<T>>,
    ) -> Option<Arc<T>> {
        for (pack, file) in self.stack.candidates(kind, name) {
            let bytes = self.stack.packs[pack].read(&file);
            match bytes.and_then(|bytes| decode(self, pack, &file, &bytes)) {
                Ok(asset) => return Some(asset),
                Err(error) => {
                    let problem = self.stack.packs[pack].place(&file.path).failure(error);
                    self.stack.notices.add(problem);
                    if old.is_some() {
                        break;
                    }
                }
            }
        }
        old.filter(|_| self.stack.has(kind, name))
    }

    pub(super) fn warn_if_missing(&mut self, kind: Kind, name: &str) {
        if !self.stack.has(kind, name) {
            let place = Place::nowhere(&format!("{}/{name}", kind.folder()));
            let message = self.missing_message(kind, name);
            self.stack.notices.add_once(message, || &place);
        }
    }

    /// What to say of a name that no pack has.
    pub(super) fn missing_message(&self, kind: Kind, name: &str) -> String {
        let name = name::bare(name);
        let advice = match name::nearest(&name, self.stack.names(kind)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("put it in {}/", kind.folder()),
        };
        format!("no pack has the {} `{name}`; {advice}", kind.noun())
    }
}
