//! The ways from a stored match back to a screen: playing on from it, and watching it.

use super::dialog::Dialog;
use super::{Battle, DungeonScreen, Viewer};
use crate::app::{Context, Next};
use crate::sim::{Recording, Save};
use crate::storage::{Entry, Slot};

/// Starts a save's match, or stays and says why it cannot.
pub fn continue_match(context: &mut Context, entry: &Entry) -> Next {
    let resumed = context.storage.resume(entry);
    match context.report(resumed) {
        Some((save, slot)) => play_on(context, save, slot),
        None => Next::Stay,
    }
}

pub fn play_on(context: &mut Context, save: Save, slot: Slot) -> Next {
    Next::Start(match save.world.is_real_time() {
        true => Box::new(DungeonScreen::resume(context, save).kept_in(slot)),
        false => Box::new(Battle::resume(context, save).kept_in(slot)),
    })
}

impl Dialog {
    /// What a result offers to do with its match.
    pub fn with_replay(self, recording: &Recording) -> Self {
        let (to_watch, to_film) = (recording.clone(), recording.clone());
        self.button("Watch the replay", move |context| {
            let viewer = Viewer::new(context, to_watch.clone());
            Next::start(context, viewer)
        })
        .button("GIF of the deciding shot", move |context| {
            context.export_gif(&to_film, None);
            Next::Stay
        })
    }
}
