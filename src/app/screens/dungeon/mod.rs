//! The screen on which a run through the dungeon is played, floor after floor.

mod controls;
mod ending;
mod held;
mod hints;
mod lobby;
mod picker;
mod scores;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::rc::Rc;

use controls::Controls;
use held::HeldUpgrades;
use hints::Introductions;
pub use lobby::Lobby;
use picker::Picker;

use super::dialog::{DEAF_SECONDS, Dialog};
use super::editor::Editor;
use super::keys::KeysScreen;
use crate::app::actions::{Group, KeyAction};
use crate::app::session::GameScreen;
use crate::app::views::{DungeonView, GameView};
use crate::app::{Context, Next, Screen, Session};
use crate::game::Game;
use crate::platform::input::Button;
use crate::render::Frame;
use crate::sim::{Action, Command, Recording};
use crate::storage::progress::Run;
use crate::ui::{Canvas, Gesture, color};
use crate::view::camera::CameraMode;
use crate::view::hud::{Buttons, HudButton};

/// From reaching the exit to the next floor, the last part of it fading out.
const EXIT_SECONDS: f32 = 1.6;
const FADE_SECONDS: f32 = 0.4;

pub struct DungeonScreen {
    session: Session,
    view: DungeonView,
    /// One for each person.
    controls: Vec<Controls>,
    picker: Picker,
    introductions: Introductions,
    /// The pause menu sets it.
    wants_recall: Rc<Cell<bool>>,
    buttons: Buttons,
    /// Whether this frame has had a tick, which has taken up the taps that were waiting.
    has_ticked: bool,
    /// A fight that is continued waits for the player to be ready.
    opens_paused: bool,
    /// On this floor's screen, and since it was won.
    seconds: f32,
    seconds_since_exit: f32,
    shows_keys: bool,
    /// After a lost run, or the ending. The only way back here from that offer is to accept it.
    has_offered_to_continue: bool,
}

impl DungeonScreen {
    pub fn new(context: &mut Context, session: Session, camera: Option<CameraMode>) -> Self {
        let game = &session.game;
        let mut view = DungeonView::new(context, game.world(), game.seats(), DungeonView::CAMERA);
        if let Some(camera) = camera {
            view.presentation.rig.cut_to(camera);
        }
        let controls = controls_for(game);
        Self {
            view,
            picker: Picker::new(game.world(), &controls),
            controls,
            introductions: Introductions::default(),
            wants_recall: Rc::default(),
            opens_paused: game.world().tick > 0
                && game.world().outcome().is_none()
                && !game.world().dungeon.is_picking()
                && game.seats().local().next().is_some(),
            session,
            buttons: Buttons::default(),
            has_ticked: false,
            seconds: 0.0,
            seconds_since_exit: 0.0,
            shows_keys: true,
            has_offered_to_continue: false,
        }
    }

    /// Only a run that someone here plays counts among the best, and not one from the editor.
    fn note_score(&self, context: &mut Context) {
        if !self.controls.is_empty() && !context.assets.has_draft() {
            let run = Run::of(self.session.game.world());
            context.update_progress(|progress| progress.dungeon.note(run));
        }
    }

    fn descend(&mut self, context: &mut Context) -> anyhow::Result<()> {
        let game = &mut self.session.game;
        game.descend(|setup| context.assets.dungeon(setup))?;
        self.follow_chapter(context);
        Ok(())
    }

    fn enter_chapter(&mut self, context: &mut Context) {
        let old = std::mem::replace(&mut self.controls, controls_for(&self.session.game));
        for (new, old) in self.controls.iter_mut().zip(old) {
            (new.is_mouse_aiming, new.is_mouse_driving) =
                (old.is_mouse_aiming, old.is_mouse_driving);
        }
        self.picker = Picker::new(self.session.game.world(), &self.controls);
        (self.seconds, self.seconds_since_exit) = (0.0, 0.0);
        self.session.store(context);
        self.note_score(context);
    }

    fn has_ending(&self) -> bool {
        let world = self.session.game.world();
        !world.dungeon.ending.is_empty() && world.outcome().is_some_and(|end| end.winner.is_some())
    }

    fn celebrate(&mut self, context: &mut Context, seconds: f32) {
        let span = [self.seconds_since_exit, self.seconds_since_exit + seconds];
        ending::celebrate(
            context,
            &mut self.view.presentation,
            self.session.game.world(),
            span,
        );
        self.seconds_since_exit = span[1];
    }

    fn pause(&self) -> Next {
        let (world, wants_recall) = (self.session.game.world(), Rc::clone(&self.wants_recall));
        let mut menu = Dialog::pause();
        if !self.controls.is_empty() && world.outcome().is_none() && !world.dungeon.is_picking() {
            menu = menu.button("Back to checkpoint", move |_| {
                wants_recall.set(true);
                Next::Close
            });
        }
        if (0..world.tanks.len()).any(|tank| !world.dungeon.upgrades(tank).is_empty()) {
            let world = world.clone();
            menu = menu.button("Upgrades", move |context| {
                Next::open(HeldUpgrades::new(context, &world))
            });
        }
        Next::open(menu.button("Remix", Editor::remixer(world)).with_options())
    }

    fn is_picking(&self) -> bool {
        self.session.game.world().dungeon.is_picking()
    }

    fn after_the_end(&mut self, context: &mut Context, is_won: bool, seconds: f32) -> Next {
        if is_won && self.has_ending() && !self.has_offered_to_continue {
            self.celebrate(context, seconds);
            if self.seconds_since_exit >= ending::FANFARE_SECONDS {
                self.has_offered_to_continue = true;
                return Next::open(ending::dialog(context, self.session.game.world()));
            }
        } else if is_won {
            self.seconds_since_exit += seconds;
            // A guest is sent the next floor by the host.
            if self.seconds_since_exit >= EXIT_SECONDS && !self.session.game.is_guest() {
                let descended = self.descend(context);
                if context.report(descended).is_none() {
                    let dialog = Dialog::new("The way is shut", color::BAD)
                        .line("A pack has a mistake in the next floor.");
                    return Next::open(dialog.button("Try again", |_| Next::Close).with_options());
                }
            }
        } else if std::mem::take(&mut self.has_offered_to_continue) {
            self.session.game.continue_run();
            self.enter_chapter(context);
        } else {
            self.has_offered_to_continue = true;
            return Next::open(scores::game_over(context, self.session.game.world()));
        }
        Next::Stay
    }
}

fn controls_for(game: &Game) -> Vec<Controls> {
    let people: Vec<_> = game.seats().local().collect();
    let places = people.iter().enumerate();
    places
        .map(|(place, &tank)| Controls::new(game.world(), tank, place, people.len()))
        .collect()
}

impl GameScreen for DungeonScreen {
    fn session(&mut self) -> &mut Session {
        &mut self.session
    }

    fn ticks_due(&mut self, context: &mut Context, seconds: f32) -> u32 {
        if self.opens_paused {
            return 0;
        }
        let world = self.session.game.world();
        let (camera, sighting) = (self.view.presentation.camera(), self.view.sighting(world));
        for controls in (self.controls.iter_mut()).filter(|_| !world.dungeon.is_picking()) {
            let camera = (sighting != Some(controls.tank)).then_some(&camera);
            controls.read(context, world, camera, seconds);
        }
        self.view.presentation.ticks_due(seconds)
    }

    fn before_tick(&mut self, _: &mut Context) -> bool {
        let game = &mut self.session.game;
        let mut commands = self.picker.commands();
        for controls in (self.controls.iter_mut()).filter(|_| !game.world().dungeon.is_picking()) {
            commands.extend(controls.commands(game.world()));
            let (tank, action) = (controls.tank, Action::Recall);
            commands.extend(self.wants_recall.get().then_some(Command { tank, action }));
        }
        self.wants_recall.set(false);
        for command in commands {
            game.submit(command);
        }
        true
    }

    fn after_tick(&mut self, context: &mut Context) {
        let game = &self.session.game;
        self.has_ticked = true;
        self.view.observe(context, game.world(), game.events());
        if game.is_save_point() {
            self.note_score(context);
        }
    }

    fn recall(&mut self) {
        self.wants_recall.set(true);
    }

    fn follow_chapter(&mut self, context: &mut Context) {
        let (game, camera) = (&self.session.game, self.view.presentation.rig.mode);
        self.view = DungeonView::new(context, game.world(), game.seats(), camera);
        (self.shows_keys, self.has_offered_to_continue) = (false, false);
        self.enter_chapter(context);
    }
}

impl Screen for DungeonScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let action = context.settings.keys.action(gesture, Group::Dungeon);
        match (gesture, action) {
            (Gesture::Click(Button::Left, at), _) if let Some(button) = self.buttons.at(at) => {
                context.input.consume(gesture);
                if button == HudButton::Pause {
                    return self.pause();
                }
                self.view.presentation.rig.switch();
                return Next::Stay;
            }
            (_, Some(KeyAction::ShowKeys)) => return Next::open(KeysScreen::default()),
            (Gesture::FocusLost, _) | (_, Some(KeyAction::Pause)) => {
                return self.pause();
            }
            _ if self.is_picking() => {
                (self.picker).handle(context, &self.controls, gesture, action);
                return Next::Stay;
            }
            // The right button fires here, so it must not drag the camera too.
            (Gesture::Key { .. }, _) => self.view.presentation.handle(context, gesture),
            _ => {}
        }
        // A fresh press skips the pause at the exit, once the last shots have had time to stop.

        if gesture.is_press() && self.seconds_since_exit > DEAF_SECONDS && !self.has_ending() {
            self.seconds_since_exit = EXIT_SECONDS;
        }
        for controls in &mut self.controls {
            controls.handle(gesture, action);
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        if std::mem::take(&mut self.opens_paused) {
            return self.pause();
        }
        if self.is_picking() {
            self.picker.update(context, &self.controls, seconds);
            // The floor's hint waits until it can be seen.
            self.seconds = (self.seconds + seconds).min(FADE_SECONDS);
        } else {
            self.seconds += seconds;
            if context.settings.hints {
                self.introduce_enemies(context, seconds);
            }
        }
        if std::mem::take(&mut self.has_ticked) {
            self.controls.iter_mut().for_each(Controls::release);
        }
        self.view
            .update(context, self.session.game.world(), seconds);
        match self.session.game.world().outcome() {
            Some(outcome) => self.after_the_end(context, outcome.winner.is_some(), seconds),
            None => Next::Stay,
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        if self.is_picking() {
            self.buttons = Buttons::default();
            return (self.picker).draw(context, canvas, self.session.game.world(), &self.controls);
        }
        let hint = self.hint(context);
        let is_pointing = self
            .controls
            .first()
            .is_some_and(|first| first.is_mouse_aiming);
        self.view.pointer = is_pointing.then(|| context.input.pointer());
        self.buttons = self
            .view
            .draw_hud(context, self.session.game.world(), canvas, &hint);
        let light = self.seconds.min(EXIT_SECONDS - self.seconds_since_exit) / FADE_SECONDS;
        if light < 1.0 && !self.has_ending() {
            canvas.tint(canvas.bounds(), color::INK, 1.0 - light);
        }
    }

    fn reads_pads(&self) -> bool {
        true
    }

    fn has_picture(&self) -> bool {
        true
    }

    fn draw_picture(&mut self, context: &mut Context, frame: &mut Frame) {
        self.view
            .draw_picture(context, self.session.game.world(), frame);
    }

    /// Behind the result the smoke drifts on. Behind anything else, the game is paused.
    fn run_behind(&mut self, context: &mut Context, seconds: f32) -> bool {
        if self.has_offered_to_continue {
            if self.has_ending() {
                self.celebrate(context, seconds);
            }
            self.view
                .update(context, self.session.game.world(), seconds);
        }
        self.has_offered_to_continue
    }

    fn recording(&self) -> Option<&Recording> {
        Some(self.session.game.recording())
    }

    fn as_game(&mut self) -> Option<&mut dyn GameScreen> {
        Some(self)
    }

    fn close(&mut self, context: &mut Context) {
        self.note_score(context);
    }
}
