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
use crate::app::turn_view::TurnView;
use crate::app::{Context, Next, Screen, Slot};
use crate::bots::Bots;
use crate::platform::input::Button;
use crate::render::Frame;
use crate::sim::{Command, Controller, Event, Mode, Phase, Recording, Save, Setup, World};
use crate::ui::{Canvas, Gesture, Pen, color};
use crate::view::aiming::AimingAids;
use crate::view::camera::CameraMode;
use crate::view::hud::{Buttons, HudButton};

const FAST_FORWARD_SPEED: f32 = 4.0;

pub struct Battle {
    save: Save,
    view: TurnView,
    bots: Bots,
    /// The puzzle's stored solution is playing, and earns no stars.
    is_demonstration: bool,
    controls: Controls,
    /// The left button went down on the fast-forward button, and has not come up.
    is_hurried_by_mouse: bool,
    buttons: Buttons,
    hints: Hints,
    shop: Shop,
    kill_replay: KillReplay,
    /// For the next tick.
    commands: Vec<Command>,
    events: Vec<Event>,
    slot: Slot,
}

impl Battle {
    pub fn new(context: &mut Context, world: World) -> Self {
        let recording = Recording::new(&world);
        Self::resume(context, Save { world, recording })
    }

    pub fn resume(context: &mut Context, save: Save) -> Self {
        let mut view = TurnView::new(context, &save.world, context.settings.camera);
        // The match can go on even if its past cannot be played again.
        view.aids = AimingAids::recalling(&save).unwrap_or_default();
        Self {
            view,
            save,
            bots: Bots::default(),
            is_demonstration: false,
            controls: Controls::default(),
            is_hurried_by_mouse: false,
            buttons: Buttons::default(),
            hints: Hints::default(),
            shop: Shop::default(),
            kill_replay: KillReplay::default(),
            commands: Vec::new(),
            events: Vec::new(),
            slot: Slot::default(),
        }
    }

    pub fn in_room(context: &mut Context, room: &str, setup: &Setup) -> Result<Self> {
        let level = context.assets.room(room)?.level;
        let world = World::new(level, context.assets.rules()?, setup)?;
        Ok(Self::new(context, world))
    }

    pub fn puzzle(context: &mut Context, name: &str) -> Result<Self> {
        let (puzzle, level) = context.assets.puzzle(name)?;
        let setup = Setup::for_puzzle(name, puzzle, Controller::Human);
        let world = World::new(level, context.assets.rules()?, &setup)?;
        Ok(Self::new(context, world))
    }

    /// Plays the puzzle's stored solution.
    fn demonstrating(self) -> Self {
        Self {
            bots: Bots::showing_solution(),
            is_demonstration: true,
            ..self
        }
    }

    /// Starts with this camera, whatever the settings say.
    pub fn seen_from(mut self, mode: CameraMode) -> Self {
        self.view.presentation.rig.cut_to(mode);
        self
    }

    pub fn kept_in(self, slot: Slot) -> Self {
        Self { slot, ..self }
    }

    fn store(&mut self, context: &mut Context) {
        if !self.is_demonstration {
            context.storage.store(&mut self.slot, &self.save);
        }
    }

    fn is_in_control(&self) -> bool {
        let world = &self.save.world;
        let is_human = world.is_human(world.active_tank);
        is_human && world.phase == Phase::Aiming && !self.is_demonstration
    }

    fn tick(&mut self, context: &mut Context) {
        let Save { world, recording } = &mut self.save;
        self.bots.think(world, &mut self.commands);
        self.events.clear();
        let is_worth_storing = recording.step(world, &self.commands, &mut self.events);
        self.commands.clear();
        self.view.observe(context, world, &self.events);
        self.kill_replay.observe(world, &self.events);
        let is_trade = |event: &Event| matches!(event, Event::Bought { .. } | Event::Sold { .. });
        if is_worth_storing || self.events.iter().any(is_trade) {
            self.store(context);
        }
    }

    /// What applies whoever's turn it is.
    fn handle_anywhere(
        &mut self,
        context: &mut Context,
        action: Option<KeyAction>,
    ) -> Option<Next> {
        let world = &self.save.world;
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
                    .stop(&mut self.view.presentation, &self.save.world);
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
        let world = &self.save.world;
        if world.phase == Phase::Shopping {
            self.shop
                .handle(context, world, gesture, &mut self.commands);
            return Next::Stay;
        }
        self.view.presentation.handle(context, gesture);
        self.is_hurried_by_mouse |= button == Some(HudButton::FastForward);
        if button == Some(HudButton::SwitchCamera) {
            self.view.presentation.rig.switch();
        }
        if self.is_in_control() {
            match action {
                Some(action) => controls::obey(context, world, action, &mut self.commands),
                None => self
                    .controls
                    .handle_mouse(context, world, gesture, &mut self.commands),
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
                &self.save.world,
                seconds,
            );
            return Next::Stay;
        }
        if self.is_in_control() {
            let camera = self.view.presentation.camera();
            self.controls
                .update(context, &self.save.world, &camera, &mut self.commands);
        } else {
            self.controls = Controls::default();
        }
        if self.save.world.phase == Phase::Shopping {
            self.shop.advance(seconds);
        }
        self.is_hurried_by_mouse &= context.input.is_button_down(Button::Left);
        let can_hurry = !self.is_in_control() && self.save.world.phase != Phase::Shopping;
        let is_hurried =
            can_hurry && (self.is_hurried_by_mouse || context.is_held(KeyAction::FastForward));
        self.view.presentation.speed = if is_hurried { FAST_FORWARD_SPEED } else { 1.0 };
        for _ in 0..self
            .view
            .clock
            .advance(seconds * self.view.presentation.speed)
        {
            if self
                .kill_replay
                .start_if_due(context, &mut self.view.presentation, &self.save.world)
            {
                return Next::Stay;
            }
            self.tick(context);
        }
        self.view.is_in_control = self.is_in_control();
        let world = &self.save.world;
        self.view.update(context, world, seconds);
        self.hints.update(context, world, &self.view, seconds);
        match world.outcome() {
            Some(outcome) => Next::open(results::conclude(
                context,
                &self.save,
                outcome,
                self.is_demonstration,
            )),
            None => Next::Stay,
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let world = &self.save.world;
        self.buttons = Buttons::default();
        if self.kill_replay.is_playing() {
            kill_replay::draw_frame(canvas);
        } else if world.phase == Phase::Shopping {
            self.shop.draw(context, world, canvas);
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
            self.view.draw_picture(context, &self.save.world, frame);
        }
    }

    /// Behind the result the smoke drifts on. Behind anything else, the match is paused.
    fn run_behind(&mut self, context: &mut Context, seconds: f32) -> bool {
        let is_over = self.save.world.outcome().is_some();
        if is_over {
            self.view.presentation.is_steerable = false;
            self.view.presentation.speed = 1.0;
            self.view.update(context, &self.save.world, seconds);
        }
        is_over
    }

    fn recording(&self) -> Option<&Recording> {
        Some(&self.save.recording)
    }

    fn close(&mut self, context: &mut Context) {
        self.store(context);
    }
}
