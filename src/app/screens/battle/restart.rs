//! The ways to start a match again: from a dialog, in place, and when its files are edited.

use std::sync::Arc;

use super::Battle;
use super::puzzle::stands_alone;
use crate::app::screens::campaign::fresh_world;
use crate::app::session::GameScreen;
use crate::app::views::{GameView, TurnView};
use crate::app::{Context, Next, Session, fresh_seed};
use crate::game::Game;
use crate::sim::{Phase, Setup, World};

/// The same puzzle, or the same players in a newly filled room.
pub fn again(world: &World) -> impl Fn(&mut Context) -> Next + use<> {
    let (level, rules, setup) = (
        Arc::clone(world.level_of_round(1)),
        Arc::clone(&world.rules),
        Arc::clone(&world.setup),
    );
    let start = match world.tour.is_empty() {
        true => Battle::in_room,
        false => Battle::on_tour,
    };
    move |context| {
        let setup = Setup {
            seed: fresh_seed(),
            ..Setup::clone(&setup)
        };
        // The packs may have changed since. Their room and rules count now, if they still have them.
        let battle = match &setup.puzzle {
            Some((name, _)) if !stands_alone(name) => Battle::puzzle(context, name),
            None if context.assets.room_names().contains(&level.name) => {
                start(context, &level.name, &setup)
            }
            _ => World::new(Arc::clone(&level), Arc::clone(&rules), &setup)
                .map(|world| Battle::starting(context, world)),
        };
        Next::start(context, battle)
    }
}

impl Battle {
    /// Starts a campaign match again with a new seed, so that no one aim can be learnt by heart.
    /// The packs' match counts, if they still have it.
    pub(super) fn restart_campaign_match(&mut self, context: &mut Context) {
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
        self.view.presentation.clear_decals();
        self.replace_session(context, Session::new(Game::new(world)), is_new_room);
    }

    /// The stage is kept if it can be, because lighting a room again takes time.
    pub(super) fn replace_session(
        &mut self,
        context: &mut Context,
        session: Session,
        is_new_room: bool,
    ) {
        self.kill_replay
            .stop(&mut self.view.presentation, self.session.game.world());
        std::mem::replace(&mut self.session, session).store(context);
        let game = &self.session.game;
        if is_new_room {
            self.view = TurnView::new(context, game.world(), game.seats());
        } else {
            let aids = std::mem::take(&mut self.view.aids);
            self.view.jump_to(context, game.world());
            self.view.aids = aids;
        }
        self.view.is_in_control = game.is_local_turn();
        (self.kill_replay, self.slow_motion, self.log) = Default::default();
        self.attempts.hints.refresh(game.world());
    }

    /// Takes up a room or a puzzle whose files have been edited, as soon as nothing moves.
    pub(super) fn follow_edited_packs(&mut self, context: &mut Context) -> Option<Next> {
        let game = &mut self.session.game;
        let world = game.world();
        if world.phase != Phase::Aiming
            || !game.can_pause()
            || !world.is_still()
            || !std::mem::take(&mut context.packs_were_edited)
        {
            return None;
        }
        // What is wrong with a file is already on its way as a notice.
        if let Some((name, playing)) = &world.setup.puzzle {
            let (puzzle, level) = context.assets.puzzle(name).ok()?;
            return (puzzle != *playing || level != world.level).then(|| again(world)(context));
        }
        if world.setup.campaign.is_some() {
            self.wants_restart.set(self.is_outdated(context));
            return None;
        }
        let level = context.assets.room(&world.level.name).ok()?.level;
        if level != world.level {
            let reshaped = game.reshape(level);
            context.report(reshaped)?;
            self.follow_chapter(context);
        }
        None
    }

    /// Whether a campaign match's files have been changed since it began.
    fn is_outdated(&self, context: &mut Context) -> bool {
        let now = self.session.game.world();
        let fresh =
            (now.setup.campaign.as_ref()).and_then(|(name, _)| fresh_world(context, name).ok());
        fresh.is_some_and(|fresh| {
            fresh.setup.campaign != now.setup.campaign || fresh.level != now.level
        })
    }
}
