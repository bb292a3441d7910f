//! The game as the player meets it: a stack of screens, fed input events and asked for frames.
//!
//! [`App`] knows no window and no clock, so tests drive it with scripted input. `run` gives it both.

mod actions;
mod bindings;
mod context;
mod crash;
mod exports;
mod input;
mod job;
mod notices;
mod pacing;
mod pad_bindings;
mod previews;
mod profile;
mod run;
mod screen;
pub mod screens;
mod session;
mod settings;
#[cfg(test)]
mod tests;
mod timed_play;
mod timings;
mod unlocks;
mod views;

use std::time::Instant;

use actions::{Group, KeyAction};
pub use context::{Context, fresh_seed};
pub use crash::log_panics;
pub use profile::Profile;
pub use run::run;
pub use screen::{Next, Screen};
pub use session::Session;
pub use timed_play::time_frames;
use timings::Timings;

use crate::platform::input::InputEvent;
use crate::render::{Frame, Quality};
use crate::sim::Recording;
use crate::ui::{Canvas, Gesture, color};

/// After a stall, such as dragging the window, time goes on from where it stopped.
const MAX_STEP_SECONDS: f32 = 0.1;

pub struct App {
    context: Context,
    /// The last is the one in use. Empty once the player has quit.
    screens: Vec<Box<dyn Screen>>,
    timings: Timings,
    /// Whether the next frame could differ from the last one drawn.
    has_changed: bool,
}

impl App {
    fn new(context: Context, first: Box<dyn Screen>) -> Self {
        Self {
            context,
            screens: vec![first],
            timings: Timings::default(),
            has_changed: true,
        }
    }

    fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    fn update(&mut self, events: &[InputEvent], seconds: f32) {
        let seconds = seconds.min(MAX_STEP_SECONDS);
        let gestures = self.context.input.process(events, seconds);
        if !gestures.is_empty() {
            self.has_changed = true;
            gestures
                .into_iter()
                .for_each(|gesture| self.handle(gesture));
            self.context.save_settings();
        }
        let had_notices = !self.context.notices.is_empty();
        self.has_changed |= self.context.update(seconds) || had_notices || self.timings.is_shown;

        self.advance_game(seconds);
        let Some((top, below)) = self.screens.split_last_mut() else {
            return;
        };
        let backdrop = below.iter_mut().rfind(|screen| screen.has_picture());
        let is_moving = top.has_picture()
            || backdrop.is_some_and(|screen| screen.run_behind(&mut self.context, seconds));
        self.context.soundtrack.set_paused(!is_moving);
        self.has_changed |= is_moving | top.take_news();
        let next = top.update(&mut self.context, seconds);
        self.go(next);
    }

    /// A game waits while another screen covers its own, unless it cannot be paused.
    fn advance_game(&mut self, seconds: f32) {
        for (depth, screen) in self.screens.iter_mut().rev().enumerate() {
            if let Some(screen) = screen.as_game()
                && (depth == 0 || !screen.session().game.can_pause())
            {
                session::advance(screen, &mut self.context, seconds);
            }
        }
    }

    fn handle(&mut self, gesture: Gesture) {
        let Some(top) = self.screens.last_mut() else {
            return;
        };
        let context = &mut self.context;
        let action = context.settings.keys.action(gesture, Group::Game);
        match action.filter(|_| !top.wants_every_key()) {
            Some(KeyAction::Mute) => context.toggle_mute(),
            Some(KeyAction::SwapPack) => context.swap_to_next_pack(),
            Some(KeyAction::Screenshot) => context.exports.wants_screenshot = true,
            Some(KeyAction::ExportGif) => match self.recording().cloned() {
                Some(recording) => self.context.export_gif(&recording, None),
                None => self.context.notices.post("Open a match or a replay first"),
            },
            Some(KeyAction::FullScreen) => context.settings.full_screen ^= true,
            Some(KeyAction::ShowTimings) => self.timings.is_shown ^= true,
            _ => {
                let next = top.handle(context, gesture);
                // The Enter that resumes a dungeon must not fire its cannon too.
                if !matches!(next, Next::Stay) {
                    context.input.consume(gesture);
                }
                self.go(next);
            }
        }
    }

    fn recording(&self) -> Option<&Recording> {
        self.screens.iter().find_map(|screen| screen.recording())
    }

    fn go(&mut self, next: Next) {
        let closing = match next {
            Next::Stay => return,
            Next::MainMenu => return self.go(Next::Start(Box::new(screens::Title::default()))),
            Next::Online => {
                self.go(Next::MainMenu);
                let menu = screens::online::OnlineMenu::new(&mut self.context);
                return self.go(Next::open(menu));
            }
            Next::AllPuzzles => {
                let list = screens::PuzzlesScreen::new(&mut self.context);
                return self.go(Next::open(list));
            }
            Next::AllReplays => {
                let list = screens::ReplaysScreen::new(&mut self.context);
                return self.go(Next::open(list));
            }
            Next::Open(_) => 0,
            Next::Close => 1,
            Next::Start(_) | Next::Quit => self.screens.len(),
        };
        for mut screen in self.screens.drain(self.screens.len() - closing..).rev() {
            if let Some(screen) = screen.as_game() {
                screen.session().store(&mut self.context);
            }
            screen.close(&mut self.context);
        }
        if self.screens.is_empty() {
            self.context.soundtrack.leave();
            self.context.soundtrack.set_title_music(false);
        }
        if let Next::Open(screen) | Next::Start(screen) = next {
            self.screens.push(screen);
        }
        self.context.save_settings();
        self.has_changed = true;
    }

    /// Draws the topmost 3D picture, and the top screen's interface over it.
    fn draw(&mut self, frame: &mut Frame) {
        self.has_changed = false;
        let context = &mut self.context;
        context.screen_size = glam::Vec2::new(frame.width as f32, frame.height as f32);
        let settings = &context.settings;
        let (level, max_scale) = match settings.lower_resolution_when_slow {
            true => self.timings.governor.limit(settings.quality),
            false => (settings.quality, 1.0),
        };
        context.renderer.quality = Quality {
            scale: max_scale.min(f32::from(settings.render_scale) / 100.0),
            features: level.features(),
            chunky: settings.chunky_pixels,
        };
        let started = Instant::now();
        match self.screens.iter_mut().rfind(|screen| screen.has_picture()) {
            Some(screen) => screen.draw_picture(context, frame),
            None => frame.pixels.fill(color::INK),
        }
        self.timings.picture = started.elapsed();

        let mut canvas = Canvas::new(frame, context.settings.interface_scale);
        self.draw_interface(&mut canvas);
        self.timings.interface = started.elapsed() - self.timings.picture;
        self.timings.draw(&mut canvas, &self.context.renderer);
    }

    fn draw_interface(&mut self, canvas: &mut Canvas) {
        self.draw_top_screen(canvas);
        self.context.take_screenshot_if_wanted(canvas.frame());
        self.context.exports.draw(canvas);
        let is_over_match = (self.screens.last()).is_some_and(|top| top.recording().is_some());
        self.context.notices.draw(canvas, is_over_match);
    }

    fn draw_top_screen(&mut self, canvas: &mut Canvas) {
        if let Some(top) = self.screens.last_mut() {
            top.draw(&mut self.context, canvas);
        }
    }
}

/// The keys that a new player has, for a HUD that is drawn with no player.
pub fn default_key_caps() -> crate::view::hud::KeyCaps {
    views::key_caps(&bindings::Bindings::default())
}
