//! The whole game, played by scripted input with no window, and judged by what it writes on screen.

mod campaign;
mod editing;
mod gamepad;
mod lasting;
mod layouts;
mod online;
mod playing;
mod reloading;
mod rewards;
mod sharing;

use std::time::{Duration, Instant};

use glam::Vec2;
use tempfile::TempDir;

use super::screens::{Battle, Title};
use super::{App, Context, Profile, Screen};
use crate::platform::input::{Button, InputEvent};
use crate::render::Frame;
use crate::sim::{Playback, Setup, World};
use crate::ui::{Canvas, Rect, written};
use crate::view::soundtrack::Soundtrack;

const FRAME_SECONDS: f32 = 0.05;

pub struct TestApp {
    app: App,
    frame: Frame,
    home: TempDir,
}

impl TestApp {
    fn with(
        home: TempDir,
        packs: &[String],
        first: impl FnOnce(&mut Context) -> Box<dyn Screen>,
    ) -> Self {
        crate::platform::clipboard::use_stand_in();
        let profile = Profile::load_from(home.path(), home.path(), packs).unwrap();
        let mut context = Context::new(profile, Soundtrack::silent);
        let first = first(&mut context);
        let mut game = Self {
            app: App::new(context, first),
            frame: Frame::new(640, 480),
            home,
        };
        game.send(&[InputEvent::PointerMoved(Vec2::ZERO)]);
        game
    }

    fn at_menu() -> Self {
        Self::with(TempDir::new().unwrap(), &[], |_| Box::new(Title::default()))
    }

    fn in_match(setup: &Setup) -> Self {
        Self::with(TempDir::new().unwrap(), &[], |context| {
            Box::new(Battle::in_room(context, "hall", setup).unwrap())
        })
    }

    /// Quits, and starts again with the same files.
    fn relaunch(mut self) -> Self {
        self.app.go(super::Next::Quit);
        drop(self.app);
        Self::with(self.home, &[], |_| Box::new(Title::default()))
    }

    fn send(&mut self, events: &[InputEvent]) {
        self.app.update(events, FRAME_SECONDS);
    }

    /// Taps the named keys, all within one frame.
    fn press(&mut self, names: &str) {
        let keys = names.split_whitespace().map(|name| name.parse().unwrap());
        let taps = keys.flat_map(|key| [InputEvent::KeyDown(key), InputEvent::KeyUp(key)]);
        self.send(&Vec::from_iter(taps));
    }

    /// Clicks where these words are written.
    fn click(&mut self, words: &str) {
        let lines = self.lines();
        let found = lines.iter().find(|(line, _)| line == words);
        let (_, place) = found.unwrap_or_else(|| panic!("no {words:?} in {lines:?}"));
        self.click_at(*place);
    }

    fn click_at(&mut self, place: Rect) {
        let scale = Canvas::new(&mut self.frame, self.app.context.settings.interface_scale).scale();
        self.send(&[
            InputEvent::PointerMoved((place.centre() * scale).as_vec2()),
            InputEvent::ButtonDown(Button::Left),
            InputEvent::ButtonUp(Button::Left),
        ]);
    }

    /// Clicks a row of the main menu, in whichever of its lists it is. Returns whether there is one.
    fn open(&mut self, row: &str) -> bool {
        for list in [None, Some("Game modes"), Some("Options")] {
            if let Some(list) = list {
                self.press("Esc");
                self.click(list);
            }
            if self.lines().iter().any(|(line, _)| line == row) {
                self.click(row);
                return true;
            }
        }
        false
    }

    fn wait(&mut self, seconds: f32) {
        (0..(seconds / FRAME_SECONDS) as u32).for_each(|_| self.send(&[]));
    }

    fn wait_for(&mut self, words: &str) {
        const PATIENCE_SECONDS: u32 = 120;
        for _ in 0..PATIENCE_SECONDS {
            if self.shows(words) {
                return self.wait(0.5);
            }
            self.wait(1.0);
        }
        panic!("{words:?} never came; there is {:?}", self.text());
    }

    /// For other threads and for the packs' files, which go by the real clock.
    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(300);
        while !is_done(self) {
            assert!(Instant::now() < deadline, "gave up at {:?}", self.text());
            std::thread::sleep(Duration::from_millis(20));
            self.send(&[]);
        }
    }

    #[track_caller]
    fn wait_for_thread(&mut self, words: &str) {
        self.send(&[]);
        self.wait_until(|game| game.shows(words));
    }

    /// The match on the screen, as its recording has it.
    fn recorded_world(&self) -> World {
        let mut playback = Playback::new(self.app.recording().unwrap().clone()).unwrap();
        while playback.step(&mut Vec::new()).unwrap() {}
        playback.world().clone()
    }

    /// The top screen's writing, without the picture under it, which is slow and says nothing.
    fn lines(&mut self) -> Vec<(String, Rect)> {
        self.written_by(App::draw_top_screen)
    }

    fn lines_and_notices(&mut self) -> Vec<(String, Rect)> {
        self.written_by(App::draw_interface)
    }

    fn written_by(&mut self, draw: fn(&mut App, &mut Canvas)) -> Vec<(String, Rect)> {
        let context = &mut self.app.context;
        context.screen_size = Vec2::new(self.frame.width as f32, self.frame.height as f32);
        let mut canvas = Canvas::new(&mut self.frame, context.settings.interface_scale);
        written::take();
        draw(&mut self.app, &mut canvas);
        written::take()
    }

    /// With a bar between the pieces.
    fn text(&mut self) -> String {
        self.lines()
            .into_iter()
            .map(|(line, _)| line + "|")
            .collect()
    }

    fn shows(&mut self, words: &str) -> bool {
        self.text().contains(words)
    }

    #[track_caller]
    fn expect(&mut self, words: &str) {
        let text = self.text();
        assert!(text.contains(words), "no {words:?} in {text:?}");
    }

    /// Fires straight up and feebly, so that the shell comes down on its own tank.
    fn shoot_self(&mut self) {
        self.press(&format!("{} {} Space", "W ".repeat(110), "F ".repeat(100)));
    }
}
