//! The screen on which a run through the dungeon is played, floor after floor.

mod controls;
mod hints;
mod lobby;
mod scores;
#[cfg(test)]
mod tests;

use anyhow::Result;
use controls::Controls;
pub use lobby::Lobby;

use super::dialog::Dialog;
use super::keys::KeysScreen;
use crate::app::actions::{Group, KeyAction};
use crate::app::dungeon_view::DungeonView;
use crate::app::{Context, Next, Screen, Slot};
use crate::bots::Bots;
use crate::render::Frame;
use crate::sim::dungeon::DungeonEvent;
use crate::sim::{Command, Event, Recording, Save, Setup, World};
use crate::storage::progress::Run;
use crate::ui::{Canvas, Gesture, color};
use crate::view::camera::CameraMode;

/// From reaching the exit to the next floor, the last part of it fading out.
const EXIT_SECONDS: f32 = 1.6;
const FADE_SECONDS: f32 = 0.4;

pub struct DungeonScreen {
    save: Save,
    view: DungeonView,
    bots: Bots,
    /// One for each person.
    controls: Vec<Controls>,
    commands: Vec<Command>,
    events: Vec<Event>,
    slot: Slot,
    /// On this floor's screen, and since it was won.
    seconds: f32,
    seconds_since_exit: f32,
    shows_keys: bool,
    /// The only way back here from that offer is to accept it.
    has_offered_to_continue: bool,
}

impl DungeonScreen {
    pub fn new(context: &mut Context, world: World) -> Self {
        let recording = Recording::new(&world);
        Self::resume(context, Save { world, recording })
    }

    pub fn resume(context: &mut Context, save: Save) -> Self {
        Self {
            view: DungeonView::new(context, &save.world, CameraMode::TopDown),
            controls: controls_for(&save.world),
            save,
            bots: Bots::default(),
            commands: Vec::new(),
            events: Vec::new(),
            slot: Slot::default(),
            seconds: 0.0,
            seconds_since_exit: 0.0,
            shows_keys: true,
            has_offered_to_continue: false,
        }
    }

    pub fn seen_from(mut self, mode: CameraMode) -> Self {
        self.view.presentation.rig.cut_to(mode);
        self
    }

    pub fn kept_in(self, slot: Slot) -> Self {
        Self { slot, ..self }
    }

    /// Writes all that should outlive the process.
    fn keep(&mut self, context: &mut Context) {
        context.storage.store(&mut self.slot, &self.save);
        if !self.controls.is_empty() {
            context.update_progress(|progress| progress.dungeon.note(Run::of(&self.save.world)));
        }
    }

    fn tick(&mut self, context: &mut Context) {
        let Save { world, recording } = &mut self.save;
        for controls in &mut self.controls {
            controls.command(world, &mut self.commands);
        }
        self.bots.think(world, &mut self.commands);
        self.events.clear();
        let has_ended = recording.step(world, &self.commands, &mut self.events);
        self.commands.clear();
        self.view.observe(context, world, &self.events);
        let is_checkpoint = |event: &Event| {
            matches!(
                event,
                Event::Dungeon(DungeonEvent::CheckpointReached { .. })
            )
        };
        if has_ended || self.events.iter().any(is_checkpoint) {
            self.keep(context);
        }
    }

    fn descend(&mut self, context: &mut Context) -> Result<()> {
        let before = &self.save.world;
        let setup = Setup {
            floor: before.setup.floor.saturating_add(1),
            ..Setup::clone(&before.setup)
        };
        let mut world = context.assets.dungeon(&setup)?;
        world.carry_on_from(before);
        self.view = DungeonView::new(context, &world, self.view.presentation.rig.mode);
        self.save.world = world;
        self.shows_keys = false;
        self.go_on(context);
        Ok(())
    }

    /// After a change to the world that no command made.
    fn go_on(&mut self, context: &mut Context) {
        self.save.recording.continue_from(&self.save.world);
        let was_mouse_aiming = self
            .controls
            .first()
            .is_some_and(|first| first.is_mouse_aiming);
        self.controls = controls_for(&self.save.world);
        if let Some(first) = self.controls.first_mut() {
            first.is_mouse_aiming = was_mouse_aiming;
        }
        (self.seconds, self.seconds_since_exit) = (0.0, 0.0);
        self.keep(context);
    }

    fn after_the_end(&mut self, context: &mut Context, is_won: bool, seconds: f32) -> Next {
        if is_won {
            self.seconds_since_exit += seconds;
            if self.seconds_since_exit >= EXIT_SECONDS {
                let descended = self.descend(context);
                if context.report(descended).is_none() {
                    let dialog = Dialog::new("The way is shut", color::BAD)
                        .line("A pack has spoiled the next floor.");
                    return Next::open(dialog.button("Try again", |_| Next::Close).with_options());
                }
            }
        } else if std::mem::take(&mut self.has_offered_to_continue) {
            self.save.world.continue_run();
            self.go_on(context);
        } else {
            self.has_offered_to_continue = true;
            return Next::open(scores::game_over(context, &self.save.world));
        }
        Next::Stay
    }
}

fn controls_for(world: &World) -> Vec<Controls> {
    let people: Vec<_> = world.humans().collect();
    let places = people.iter().enumerate();
    places
        .map(|(place, &tank)| Controls::new(world, tank, place, people.len()))
        .collect()
}

impl Screen for DungeonScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let action = context.settings.keys.action(gesture, Group::Dungeon);
        match (gesture, action) {
            (_, Some(KeyAction::ShowKeys)) => return Next::open(KeysScreen::default()),
            (Gesture::FocusLost, _) | (_, Some(KeyAction::Pause)) => {
                return Next::open(Dialog::pause().with_options());
            }
            // The right button fires here, so it must not drag the camera too.
            (Gesture::Key { .. }, _) => self.view.presentation.handle(context, gesture),
            _ => {}
        }
        for controls in &mut self.controls {
            controls.handle(gesture, action);
        }
        Next::Stay
    }

    fn update(&mut self, context: &mut Context, seconds: f32) -> Next {
        self.seconds += seconds;
        let (camera, sighting) = (
            self.view.presentation.camera(),
            self.view.sighting(&self.save.world),
        );
        for controls in &mut self.controls {
            let camera = (sighting != Some(controls.tank)).then_some(&camera);
            controls.read(context, &self.save.world, camera, seconds);
        }
        let ticks = self.view.clock.advance(seconds);
        for _ in 0..ticks {
            self.tick(context);
        }
        if ticks > 0 {
            self.controls.iter_mut().for_each(Controls::release);
        }
        self.view.update(context, &self.save.world, seconds);
        match self.save.world.outcome() {
            Some(outcome) => self.after_the_end(context, outcome.winner.is_some(), seconds),
            None => Next::Stay,
        }
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let hint = self.hint(context);
        let is_pointing = self
            .controls
            .first()
            .is_some_and(|first| first.is_mouse_aiming);
        let pointer = is_pointing.then(|| context.input.pointer());
        self.view
            .draw_hud(context, &self.save.world, canvas, &hint, pointer);
        let light = self.seconds.min(EXIT_SECONDS - self.seconds_since_exit) / FADE_SECONDS;
        if light < 1.0 {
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
        self.view.draw_picture(context, &self.save.world, frame);
    }

    /// Behind the result the smoke drifts on. Behind anything else, the game is paused.
    fn run_behind(&mut self, context: &mut Context, seconds: f32) -> bool {
        if self.has_offered_to_continue {
            self.view.update(context, &self.save.world, seconds);
        }
        self.has_offered_to_continue
    }

    fn recording(&self) -> Option<&Recording> {
        Some(&self.save.recording)
    }

    fn close(&mut self, context: &mut Context) {
        self.keep(context);
    }
}
