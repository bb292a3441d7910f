//! Changes what lies behind the keys while the game runs: other packs, or files that were saved.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::pack::Pack;
use super::stack::BASE;
use super::tables::Tables;
use super::{Assets, library};

impl Assets {
    /// Puts other packs over the base pack. Keys stay valid, and give the new packs' data. On an
    /// error nothing has changed.
    pub fn swap(&mut self, packs: &[impl AsRef<Path>]) -> Result<()> {
        let opened = packs.iter().map(|pack| library::open(pack.as_ref()));
        self.restack(opened.collect::<Result<_, _>>()?);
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
            self.stack.note_layout_problems();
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
