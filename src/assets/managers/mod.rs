//! The managers of textures, sounds and models, and what they have in common: finding the file
//! for a name, falling back when it is broken, and reading it again when packs or files change.

mod models;
mod sounds;
mod textures;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::kind::Kind;
use super::library::Library;
use super::pack::{File, Pack};
use super::problem::Place;
use super::stack::BASE;
use super::tables::Tables;
use super::{Assets, name};

impl Assets {
    /// Decodes the highest file of a name. If that is broken, `old` stays, or with none the next
    /// one down is tried.
    fn fetch<T>(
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

    fn warn_if_missing(&mut self, kind: Kind, name: &str) {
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

    /// Puts other packs over the base pack. Keys stay valid, and give the new packs' data. On an
    /// error nothing has changed.
    pub fn swap(&mut self, packs: &[impl AsRef<Path>]) -> Result<()> {
        self.restack(Library::default().open_all(packs)?);
        Ok(())
    }

    pub(super) fn restack(&mut self, mut packs: Vec<Pack>) {
        packs.insert(BASE, Pack::base());
        self.stack.replace(packs);
        self.last_rules = None;
        self.reload();
    }

    /// Picks up files that have been saved, and says whether there were any. Cheap enough to call
    /// every frame: it looks only now and then, and more seldom for a pack that is slow to list.
    pub fn refresh(&mut self) -> bool {
        const SHORTEST_WAIT: Duration = Duration::from_millis(200);
        const WAIT_PER_LISTING_TIME: u32 = 100;
        let start = Instant::now();
        if self.next_refresh.is_some_and(|next| start < next) {
            return false;
        }
        let has_changed = self.list_again();
        let wait = SHORTEST_WAIT.max(start.elapsed() * WAIT_PER_LISTING_TIME);
        self.next_refresh = Some(start + wait);
        if has_changed {
            self.stack.index();
            self.reload();
        }
        has_changed
    }

    fn list_again(&mut self) -> bool {
        let mut has_changed = false;
        for pack in &mut self.stack.packs {
            match pack.refresh() {
                Ok(changed) => has_changed |= changed,
                Err(problem) => self.stack.notices.add(problem),
            }
        }
        has_changed
    }

    /// Reads again all that has been asked for. Models go first, since they bring pictures.
    fn reload(&mut self) {
        self.last_scenery = None;
        self.tables = Tables::load(&mut self.stack);
        for name in self.models.names() {
            self.load_model(&name);
        }
        for name in self.textures.names() {
            self.load_texture(&name);
        }
        for name in self.sounds.names() {
            self.load_sound(&name);
        }
    }
}
