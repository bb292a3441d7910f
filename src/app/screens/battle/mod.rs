//! The screen on which a turn-based match is played: Classic, Tournament, Practice or a puzzle.

mod controls;
mod hints;
mod kill_replay;
mod results;
mod shop;
mod standings;

use anyhow::Result;
use controls::Controls;
use hints::Hints;
use kill_replay::KillReplay;
use shop::Shop;

use super::keys::KeysScreen;
use crate::app::actions::{Group, KeyAction};
use crate::app::session::GameScreen;
use crate::app::views::{GameView, TurnView};
use crate::app::{Context, Next, Screen, Session};
use crate::game::{Game, Seats};
use crate::platform::input::Button;
use crate::render::Frame;
use crate::sim::{Controller, Mode, Phase, Recording, Setup, World};
use crate::ui::{Canvas, Gesture, Pen, color};
use crate::view::aiming::AimingAids;
use crate::view::camera::CameraMode;
use crate::view::hud::{Buttons, HudButton};

const FAST_FORWARD_SPEED: f32 = 4.0;

pub struct Battle {
    session: Session,
    view: TurnView,
    /// The puzzle's stored solution is playing, and earns no stars.
    is_demonstration: bool,
    controls: Controls,
    /// The left button went down on the fast-forward button, and has not come up.
    is_hurried_by_mouse: bool,
    buttons: Buttons,
    hints: Hints,
    shop: Shop,
    kill_replay: KillReplay,
}

impl Battle {
    /// With no `camera`, it starts from the one that the settings name.
    pub fn new(context: &mut Context, session: Session, camera: Option<CameraMode>) -> Self {
        context.has_saved_files = false;
        let game = &session.game;
        let mut view = TurnView::new(context, game.world(), game.seats());
        // The match can go on even if its past cannot be played again.
        view.aids = AimingAids::recalling(game.save()).unwrap_or_default();
        if let Some(camera) = camera {
            view.presentation.rig.cut_to(camera);
        }
        Self {
            session,
            view,
            is_demonstration: false,
            controls: Controls::default(),
            is_hurried_by_mouse: false,
            buttons: Buttons::default(),
            hints: Hints::default(),
            shop: Shop::default(),
            kill_replay: KillReplay::default(),
        }
    }

    pub fn in_room(context: &mut Context, room: &str, setup: &Setup) -> Result<Self> {
        let level = context.assets.room(room)?.level;
        let world = World::new(level, context.assets.rules()?, setup)?;
        Ok(Self::starting(context, world))
    }

    pub fn puzzle(context: &mut Context, name: &str) -> Result<Self> {
        let world = puzzle_world(context, name)?;
        Ok(Self::starting(context, world))
    }

    /// Plays a puzzle's stored solution.
    fn demonstration(context: &mut Context, name: &str) -> Result<Self> {
        let game = Game::showing_solution(puzzle_world(context, name)?);
        let mut battle = Self::new(context, Session::unkept(game), None);
        // The result is still the player's to hear.
        battle.view.presentation.seats = Seats::watching(battle.session.game.world());
        battle.is_demonstration = true;
        Ok(battle)
    }

    fn starting(context: &mut Context, world: World) -> Self {
        Self::new(context, Session::new(Game::new(world)), None)
    }

    /// Takes up a room or a puzzle whose files have been saved, as soon as nothing moves.
    fn follow_saved_files(&mut self, context: &mut Context) -> Option<Next> {
        let game = &mut self.session.game;
        let world = game.world();
        if world.phase != Phase::Aiming
            || !world.is_still()
            || !std::mem::take(&mut context.has_saved_files)
        {
            return None;
        }
        // What is wrong with a file is already on its way as a notice.
        if let Some((name, playing)) = &world.setup.puzzle {
            let (puzzle, level) = context.assets.puzzle(name).ok()?;
            return (puzzle != *playing || level != world.level)
                .then(|| results::again(world)(context));
        }
        let level = context.assets.room(&world.level.name).ok()?.level;
        if level != world.level {
            let reshaped = game.reshape(level);
            context.report(reshaped)?;
            self.view.presentation.rebuild(context, game.world());
            self.view.jump_to(context, game.world());
            self.kill_replay = KillReplay::default();
        }
        None
    }

    /// What applies whoever's turn it is.
    fn handle_anywhere(
        &mut self,
        context: &mut Context,
        action: Option<KeyAction>,
    ) -> Option<Next> {
        let world = self.session.game.world();
        let is_puzzle = world.setup.mode == Mode::Puzzle;
        Some(match action? {
            KeyAction::Pause => Next::open(results::pause(world)),
            KeyAction::ShowKeys => Next::open(KeysScreen::default()),
            KeyAction::Retry if is_puzzle => results::again(world)(context),
            KeyAction::ShowMe if is_puzzle => results::show_me(world)(context),
            _ => return None,
        })
    }
}

fn puzzle_world(context: &mut Context, name: &str) -> Result<World> {
    let (puzzle, level) = context.assets.puzzle(name)?;
    let setup = Setup::for_puzzle(name, puzzle, Controller::Human);
    World::new(level, context.assets.rules()?, &setup)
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
        if game.is_local_turn() {
            (self.controls).update(context, game, &self.view.presentation.camera());
        } else {
            self.controls = Controls::default();
        }
        self.is_hurried_by_mouse &= context.input.is_button_down(Button::Left);
        let can_hurry = !game.is_local_turn() && game.world().phase != Phase::Shopping;
        let is_hurried =
            can_hurry && (self.is_hurried_by_mouse || context.is_held(KeyAction::FastForward));
        self.view.presentation.speed = if is_hurried { FAST_FORWARD_SPEED } else { 1.0 };
        self.view.presentation.ticks_due(seconds)
    }

    fn before_tick(&mut self, context: &mut Context) -> bool {
        let world = self.session.game.world();
        !(self.kill_replay).start_if_due(context, &mut self.view.presentation, world)
    }

    fn after_tick(&mut self, context: &mut Context) {
        let (world, events) = (self.session.game.world(), self.session.game.events());
        self.view.observe(context, world, events);
        self.kill_replay.observe(world, events);
    }
}

impl Screen for Battle {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        if self.kill_replay.is_playing() {
            if matches!(
                gesture,
                Gesture::Key {
                    is_repeat: false,
                    ..
                } | Gesture::Click(..)
            ) {
                self.kill_replay
                    .stop(&mut self.view.presentation, self.session.game.world());
            }
            return Next::Stay;
        }
        let button = controls::clicked(&self.buttons, gesture);
        let action = match button {
            Some(button) => Some(controls::action_of(button)),
            None => context.settings.keys.action(gesture, Group::Turn),
        };
        if let Some(next) = self.handle_anywhere(context, action) {
            return next;
        }
        let game = &mut self.session.game;
        if game.world().phase == Phase::Shopping {
            self.shop.handle(context, game, gesture);
            return Next::Stay;
        }
        self.view.presentation.handle(context, gesture);
        self.is_hurried_by_mouse |= button == Some(HudButton::FastForward);
        if button == Some(HudButton::SwitchCamera) {
            self.view.presentation.rig.switch();
        }
        if game.is_local_turn() {
            match action {
                Some(action) => controls::obey(context, game, action),
                None => self.controls.handle_mouse(context, game, gesture),
            }
        }
        self.hints.note(context, action);
        Next::Stay
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        if self.kill_replay.is_playing() {
            self.kill_replay.update(
                context,
                &mut self.view.presentation,
                self.session.game.world(),
                seconds,
            );
            return Next::Stay;
        }
        if let Some(next) = self.follow_saved_files(context) {
            return next;
        }
        let game = &self.session.game;
        let world = game.world();
        if world.phase == Phase::Shopping {
            self.shop.advance(seconds);
        }
        self.view.is_in_control = game.is_local_turn();
        self.view.update(context, world, seconds);
        self.hints.update(context, world, &self.view, seconds);
        match world.outcome() {
            Some(outcome) => Next::open(results::conclude(
                context,
                game.save(),
                outcome,
                self.is_demonstration,
            )),
            None => Next::Stay,
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let world = self.session.game.world();
        self.buttons = Buttons::default();
        if self.kill_replay.is_playing() {
            kill_replay::draw_frame(canvas);
        } else if world.phase == Phase::Shopping {
            self.shop.draw(context, &self.session.game, canvas);
        } else {
            let hint = match self.is_demonstration {
                true => "Watch the numbers, then try them yourself".to_owned(),
                false => self.hints.text(context, world),
            };
            self.buttons = self.view.draw_hud(context, world, canvas, &hint);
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
        let is_over = self.session.game.world().outcome().is_some();
        if is_over {
            self.view.presentation.is_steerable = false;
            self.view.presentation.speed = 1.0;
            self.view
                .update(context, self.session.game.world(), seconds);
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
