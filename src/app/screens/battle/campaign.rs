//! What only a campaign match needs of the match screen: starting again in place.

use super::Battle;
use crate::app::screens::campaign::fresh_world;
use crate::app::{Context, Session, fresh_seed};
use crate::game::Game;
use crate::sim::{Setup, World};

impl Battle {
    /// With a new seed, so that no one aim can be learnt by heart. The packs' match counts, if
    /// they still have it.
    pub(super) fn restart(&mut self, context: &mut Context) {
        let now = self.session.game.world();
        let Some((name, _)) = &now.setup.campaign else {
            return;
        };
        let world = fresh_world(context, name).or_else(|_| {
            let setup = Setup {
                seed: fresh_seed(),
                ..Setup::clone(&now.setup)
            };
            World::new(now.level.clone(), now.rules.clone(), &setup)
        });
        let Some(world) = context.report(world) else {
            return;
        };
        let is_new_room = world.level != now.level || world.setup.players != now.setup.players;
        // An attempt that is given up is over, or Continue would offer it.
        if now.outcome().is_none() {
            let mut given_up = now.clone();
            given_up.finish(None);
            self.session.game.begin_chapter(given_up);
        }
        self.view.aids = Default::default();
        self.replace_session(context, Session::new(Game::new(world)), is_new_room);
    }

    /// Whether the match's files have been changed since it began.
    pub(super) fn is_outdated(&self, context: &mut Context) -> bool {
        let now = self.session.game.world();
        let fresh =
            (now.setup.campaign.as_ref()).and_then(|(name, _)| fresh_world(context, name).ok());
        fresh.is_some_and(|fresh| {
            fresh.setup.campaign != now.setup.campaign || fresh.level != now.level
        })
    }
}
