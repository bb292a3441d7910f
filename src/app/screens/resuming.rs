//! The way from a game or a save to the screen on which it is played.

use super::Battle;
use super::dungeon::DungeonScreen;
use super::online::offer_to_host_again;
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
