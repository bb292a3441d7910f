//! The ways from a game or a stored match to a screen: playing it, and watching it.

use super::dialog::Dialog;
use super::dungeon::DungeonScreen;
use super::online::offer_to_host_again;
use super::{Battle, Viewer};
use crate::app::{Context, Next, Screen, Session};
use crate::game::Game;
use crate::sim::Recording;
use crate::storage::Entry;
use crate::view::camera::CameraMode;

/// Starts a save's match, or stays and says why it cannot.
pub fn continue_match(context: &mut Context, entry: &Entry) -> Next {
    let resumed = context.storage.resume(entry);
    match context.report(resumed) {
        Some((save, slot)) if save.hosting.is_some() => Next::open(offer_to_host_again(save, slot)),
        Some((save, slot)) => {
            tell_of_absent_packs(context, &save.recording);
            let session = Session::kept_in(Game::resume(save), slot);
            Next::Start(game_screen(context, session, None))
        }
        None => Next::Stay,
    }
}

pub fn tell_of_absent_packs(context: &mut Context, recording: &Recording) {
    for pack in context.assets.absent_packs(recording.packs()) {
        context.notices.post(pack.notice);
    }
}

/// The screen on which a game of any mode is played. With no `camera`, it starts from the usual one.
pub fn game_screen(
    context: &mut Context,
    session: Session,
    camera: Option<CameraMode>,
) -> Box<dyn Screen> {
    match session.game.world().is_real_time() {
        true => Box::new(DungeonScreen::new(context, session, camera)),
        false => Box::new(Battle::new(context, session, camera)),
    }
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
