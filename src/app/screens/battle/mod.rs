//! The screen on which a turn-based match is played: Classic, Tournament, Practice, a puzzle or a
//! match of the campaign.

mod controls;
mod daily;
mod hints;
mod kill_replay;
mod puzzle;
mod puzzle_hints;
mod restart;
mod results;
mod round_log;
mod scoreboard;
mod shop;

use anyhow::Result;
use controls::Controls;
pub use daily::daily_row;
use hints::Hints;
use kill_replay::KillReplay;
use puzzle::{Attempts, puzzle_world};
use puzzle_hints::Step;
use round_log::RoundLog;
use shop::Shop;

use super::campaign::results::{self as campaign_results, RestartFlag};
use super::dialog::Dialog;
use super::keys::KeysScreen;
use crate::app::actions::{Group, KeyAction};
use crate::app::session::GameScreen;
use crate::app::unlocks::open_rooms;
use crate::app::views::{GameView, TurnView};
use crate::app::{Context, Next, Screen, Session};
use crate::game::Game;
use crate::platform::input::Button;
use crate::render::Frame;
use crate::sim::{Event, Mode, Phase, Recording, Setup, World};
use crate::ui::{Canvas, Gesture, Pen, color};
use crate::view::aiming::AimingAids;
use crate::view::camera::CameraMode;
use crate::view::hud::{Buttons, HudButton};
use crate::view::slow_motion::SlowMotion;
use crate::view::soundtrack::InterfaceSound;

const FAST_FORWARD_SPEED: f32 = 4.0;

pub struct Battle {
    session: Session,
    view: TurnView,
    controls: Controls,
    buttons: Buttons,
    hints: Hints,
    shop: Shop,
    kill_replay: KillReplay,
    slow_motion: SlowMotion,
    log: RoundLog,
    attempts: Attempts,
    wants_restart: RestartFlag,
    age_seconds: f32,
}

impl Battle {
    /// With no `camera`, it starts from the one that the settings name.
    pub fn new(context: &mut Context, session: Session, camera: Option<CameraMode>) -> Self {
        context.packs_were_edited = false;
        let game = &session.game;
        let mut view = TurnView::new(context, game.world(), game.seats());
        // The match can go on even if its past cannot be played again.
        view.aids = AimingAids::recalling(game.save()).unwrap_or_default();
        view.can_hurry = game.can_pause();
        if let Some(camera) = camera {
            view.presentation.rig.cut_to(camera);
        }
        Self {
            log: RoundLog::recalling(game.save()).unwrap_or_default(),
            attempts: Attempts::new(context, game.world()),
            slow_motion: SlowMotion::default(),
            wants_restart: RestartFlag::default(),
            age_seconds: 0.0,
            session,
            view,
            controls: Controls::default(),
            buttons: Buttons::default(),
            hints: Hints::default(),
            shop: Shop::default(),
            kill_replay: KillReplay::default(),
        }
    }

    pub fn in_room(context: &mut Context, room: &str, setup: &Setup) -> Result<Self> {
        let world = context.assets.tour(room, &[], setup)?;
        Ok(Self::starting(context, world))
    }

    /// As `in_room`, but later rounds are in other rooms.
    pub fn on_tour(context: &mut Context, first_room: &str, setup: &Setup) -> Result<Self> {
        let rooms = open_rooms(context);
        let world = context.assets.tour(first_room, &rooms, setup)?;
        Ok(Self::starting(context, world))
    }

    pub fn puzzle(context: &mut Context, name: &str) -> Result<Self> {
        let world = puzzle_world(context, name)?;
        Ok(Self::starting(context, world))
    }

    /// With the player's own name, colour and tank.
    pub fn personalised(context: &mut Context, world: World) -> Self {
        let world = context.settings.personalised_world(world);
        Self::starting(context, world)
    }

    pub fn starting(context: &mut Context, world: World) -> Self {
        Self::new(context, Session::new(Game::new(world)), None)
    }

    /// Handles what applies whoever's turn it is. Returns None if the action is something else.
    fn handle_anywhere(
        &mut self,
        context: &mut Context,
        action: Option<KeyAction>,
    ) -> Option<Next> {
        let world = self.session.game.world();
        let is_puzzle = world.setup.mode == Mode::Puzzle;
        match action? {
            KeyAction::Pause if let Some((name, design)) = &world.setup.campaign => {
                return Some(Next::open(campaign_results::pause(
                    name,
                    design,
                    &self.wants_restart,
                )));
            }
            KeyAction::Retry if world.setup.campaign.is_some() => {
                self.restart_campaign_match(context)
            }
            KeyAction::Pause => return Some(Next::open(results::pause(world))),
            KeyAction::ShowKeys => return Some(Next::open(KeysScreen::default())),
            KeyAction::Retry if is_puzzle => self.retry(context),
            KeyAction::Fire if self.has_missed_puzzle() => self.retry(context),
            KeyAction::Hint if is_puzzle => self.next_hint(context),
            _ => return None,
        }
        Some(Next::Stay)
    }

    /// Any key or click ends whatever is only a show. Returns whether that used it up.
    fn skip(&mut self, context: &mut Context) -> bool {
        self.slow_motion.skip_at(self.session.game.world().tick);
        if self.kill_replay.is_playing() {
            (self.kill_replay).stop(&mut self.view.presentation, self.session.game.world());
        } else if self.attempts.is_demonstrating {
            self.retry(context);
        } else {
            return false;
        }
        true
    }

    fn result(&mut self, context: &mut Context) -> Option<Dialog> {
        let game = &self.session.game;
        let world = game.world();
        let round_outcome = self.log.unshown_outcome.take();
        match (world.outcome(), &world.setup.puzzle) {
            (Some(_), Some(_)) if self.attempts.is_demonstrating => {
                self.retry(context);
                None
            }
            (Some(outcome), Some(puzzle)) => {
                let was_shown = self.attempts.hints.step == Step::WholeShot;
                outcome
                    .winner
                    .map(|_| results::solved(context, world, puzzle, was_shown))
            }
            (Some(_), None) if world.setup.campaign.is_some() => campaign_results::result(
                context,
                game.save(),
                &self.view.speech,
                &self.wants_restart,
            ),
            (Some(outcome), None) => Some(results::match_result(game.save(), outcome, &self.log)),
            (None, _) => round_outcome
                .filter(|_| game.seats().local().next().is_some())
                .map(|outcome| results::round_result(world, outcome, &self.log)),
        }
    }
}

impl GameScreen for Battle {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn ticks_due(&mut self, context: &mut Context, seconds: f32) -> u32 {
        let game = &mut self.session.game;
        if self.kill_replay.is_playing() {
            return 0;
        }
        (self.controls).update(context, game, &self.view.presentation.camera(), seconds);
        let can_hurry =
            game.can_pause() && !game.is_local_turn() && game.world().phase != Phase::Shopping;
        let is_hurried =
            self.controls.holds(HudButton::FastForward) || context.is_held(KeyAction::FastForward);
        self.view.presentation.speed = match can_hurry && is_hurried {
            true => FAST_FORWARD_SPEED,
            false => self.slow_motion.speed(game.world().tick),
        };
        self.view.presentation.ticks_due(seconds)
    }

    fn before_tick(&mut self, context: &mut Context) -> bool {
        let world = self.session.game.world();
        !(self.kill_replay).start_if_due(context, &mut self.view.presentation, world)
    }

    fn after_tick(&mut self, context: &mut Context) {
        let (world, events) = (self.session.game.world(), self.session.game.events());
        self.view.observe(context, world, events);
        self.log.observe(world, events);
        if !self.attempts.is_demonstrating && self.session.game.can_pause() {
            self.kill_replay.observe(world, events);
        }
        self.slow_motion.observe(world, events);
        if !context.settings.slow_motion || !self.session.game.can_pause() {
            self.slow_motion = SlowMotion::default();
        }
        if self.slow_motion.starts_at(world.tick) && self.view.presentation.speed <= 1.0 {
            context.soundtrack.play(InterfaceSound::SlowMotion);
        }
        for event in events {
            match *event {
                Event::Fired { weapon, .. } => {
                    self.attempts.last_weapon = Some(weapon);
                    if !self.attempts.is_demonstrating {
                        daily::count_shot(context, world);
                    }
                }
                Event::TurnStarted { .. } => self.attempts.hints.refresh(world),
                Event::RoundStarted { .. } => self.shop = Shop::default(),
                _ => {}
            }
        }
    }

    fn follow_chapter(&mut self, context: &mut Context) {
        let world = self.session.game.world();
        self.view.presentation.rebuild(context, world);
        self.view.jump_to(context, world);
        self.kill_replay = KillReplay::default();
    }
}

impl Screen for Battle {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if (gesture.is_press() && self.skip(context)) || self.kill_replay.is_playing() {
            return Next::Stay;
        }
        let button = controls::clicked(&self.buttons, gesture);
        let action = match button {
            Some(button) => controls::action_of(button),
            None => context.settings.keys.action(gesture, Group::Turn),
        };
        if let Some(next) = self.handle_anywhere(context, action) {
            return next;
        }
        let game = &mut self.session.game;
        if game.world().phase == Phase::Shopping {
            // The shop has no Menu button, so going back from it opens the menu.
            if let Gesture::Click(Button::Right, _) = gesture {
                return Next::open(results::pause(game.world()));
            }
            self.shop.handle(context, game, gesture);
            return Next::Stay;
        }
        self.view.presentation.handle(context, gesture);
        if button == Some(HudButton::SwitchCamera) {
            self.view.presentation.rig.switch();
        }
        self.controls.handle(context, game, gesture, button, action);
        self.view.shows_picker = self.controls.shows_picker();
        let picked = matches!(button, Some(HudButton::Select(_))).then_some(KeyAction::NextWeapon);
        self.hints.note(context, action.or(picked));
        Next::Stay
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        if self.wants_restart.take() {
            self.restart_campaign_match(context);
        }
        if self.kill_replay.is_playing() {
            self.kill_replay.update(
                context,
                &mut self.view.presentation,
                self.session.game.world(),
                seconds,
            );
            return Next::Stay;
        }
        if let Some(next) = self.follow_edited_packs(context) {
            return next;
        }
        let game = &self.session.game;
        let world = game.world();
        if world.phase == Phase::Shopping {
            self.shop.update(context, game, seconds);
        }
        self.age_seconds += seconds;
        self.view.is_in_control = game.is_local_turn();
        self.view.shows_picker = self.controls.shows_picker();
        self.view.update(context, world, seconds);
        self.hints.update(context, world, &self.view, seconds);
        self.result(context).map_or(Next::Stay, Next::open)
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let world = self.session.game.world();
        self.buttons = Buttons::default();
        let spotlight = self.slow_motion.spotlight(world.tick);
        if self.kill_replay.is_playing() {
            kill_replay::draw_frame(canvas, &self.log.best_feat());
        } else if spotlight > 0.0 && self.view.presentation.speed <= 1.0 {
            // The instruments make way for the kill.
            kill_replay::draw_letterbox(canvas, spotlight / 10.0);
            let presentation = &self.view.presentation;
            (presentation.popups).draw(canvas, &presentation.camera(), context.settings.flashes);
        } else if world.phase == Phase::Shopping {
            self.shop.draw(context, &self.session.game, canvas);
        } else {
            let hint = self
                .puzzle_hint(context)
                .unwrap_or_else(|| self.hints.text(context, world));
            self.view.offers_retry = !self.attempts.is_demonstrating;
            self.buttons = self.view.draw_hud(context, world, canvas, &hint);
            if self.view.is_in_control && !self.view.shows_picker {
                (self.attempts.hints).draw(
                    canvas,
                    world,
                    &self.view.presentation.camera(),
                    self.age_seconds,
                );
            }
            if self.view.presentation.speed > 1.0 {
                let top = canvas.bounds().top(110).centre();
                canvas.label(top, "▶▶", Pen::new(color::AMBER).size(2));
            }
        }
    }

    fn has_picture(&self) -> bool {
        true
    }

    fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        if !self
            .kill_replay
            .draw_picture(context, &mut self.view.presentation, frame)
        {
            self.view
                .draw_picture(context, self.session.game.world(), frame);
        }
    }

    /// Behind the result the smoke drifts on. Behind anything else, the match is paused.
    fn run_behind(&mut self, context: &mut Context, seconds: f32) -> bool {
        let world = self.session.game.world();
        let is_over = world.outcome().is_some() || world.phase == Phase::Shopping;
        if is_over {
            self.view.presentation.speed = 1.0;
            self.view.presentation.is_steerable = false;
            self.view.update(context, world, seconds);
            self.view.presentation.is_steerable = true;
        }
        is_over
    }

    fn recording(&self) -> Option<&Recording> {
        Some(self.session.game.recording())
    }

    fn as_game(&mut self) -> Option<&mut dyn GameScreen> {
        Some(self)
    }
}
