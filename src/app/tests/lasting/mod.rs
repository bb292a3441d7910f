//! Tests that nothing is lost and nothing wears out: the whole game, with no window, through
//! saves, replays, crashes, random input and long sittings.

mod benchmarks;
mod edits;
mod endurance;
mod replays;
mod samples;
mod saves;
mod settings;

use std::path::Path;

use super::TestApp;
use crate::app::screens::{Title, game_screen};
use crate::app::{Context, Next, Profile, Screen, Session};
use crate::assets::Assets;
use crate::fixtures::{ROOKIE, edited, played, world};
use crate::game::Game;
use crate::platform::input::Key;
use crate::sim::{Controller, Mode, Playback, Recording, Save, Setup, Skill, World};
use crate::ui::{Canvas, written};

const ACE: Controller = Controller::Bot(Skill::Ace);
const GUNNER: Controller = Controller::Bot(Skill::Gunner);

/// The world where a recording stops. It panics if the recording's own hashes do not match.
fn end_of(recording: &Recording) -> World {
    let mut playback = Playback::new(recording.clone()).unwrap();
    while playback.ticks().0 < playback.ticks().1 && playback.step(&mut Vec::new()).unwrap() {}
    playback.world().clone()
}

impl TestApp {
    /// Starts again with the same files, but with no chance to close a screen first.
    fn kill_and_relaunch(self) -> Self {
        drop(self.app);
        Self::with(self.home, &[], |_| Box::new(Title::default()))
    }

    fn start(&mut self, make: impl FnOnce(&mut Context) -> Box<dyn Screen>) {
        let screen = make(&mut self.app.context);
        self.app.go(Next::Start(screen));
    }

    fn play(&mut self, world: World) {
        self.resume(Game::new(world));
    }

    /// Starts a run with an upgrade for each floor above this one, and opens their list.
    pub(super) fn open_upgrades(&mut self, floor: u32) {
        let setup = Setup {
            floor,
            ..Setup::new(Mode::Dungeon, &[Controller::Human; 2], 1)
        };
        let world = self.app.context.assets.dungeon(&setup).unwrap();
        self.play(world);
        self.wait(0.1);
        self.press("Esc");
        self.click("Upgrades");
    }

    fn resume(&mut self, game: Game) {
        self.start(|context| game_screen(context, Session::new(game), None));
    }

    /// The name of its type. None once the game has quit.
    fn top_screen(&self) -> Option<&'static str> {
        self.app.screens.last()?.type_name().rsplit("::").next()
    }

    /// Draws a whole frame, with its picture and its notices, and gives all that is written in it.
    fn look(&mut self) -> String {
        written::take();
        self.app.draw(&mut self.frame);
        let lines: Vec<String> = written::take().into_iter().map(|line| line.0).collect();
        lines.join(" ")
    }

    /// The match on the screen, as it stands.
    fn world(&self) -> World {
        end_of(self.app.recording().unwrap())
    }
}
