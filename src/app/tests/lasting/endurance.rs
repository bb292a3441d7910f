//! Random input on every screen: no panic, no hang, and always a way back to the main menu.

use std::collections::BTreeSet;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use super::*;
use crate::app::actions::{ACTIONS, KeyAction};
use crate::app::bindings::Bindings;
use crate::app::screens::{Battle, Viewer};
use crate::app::settings::Settings;
use crate::platform::input::{Button, Direction, InputEvent, PadButton};
use crate::sim::Phase;

const SIZES: [(usize, usize); 6] = [(640, 480), (480, 270), (1, 1), (3, 500), (900, 2), (97, 61)];
/// A visit that takes longer than this has hung.
const PATIENCE: Duration = Duration::from_secs(180);

/// Words on a screen, and the way to it from the main menu.
pub type Route = (&'static str, fn(&mut Monkey));

pub const ROUTES: &[Route] = &[
    ("Game modes", |_| {}),
    ("Destroy", |it| it.follow("Play")),
    ("◀ Back", |it| it.follow("Campaign map")),
    ("your turn", |it| it.follow("Quick match")),
    ("PAUSED", |it| it.follow("Practice > [Esc]")),
    ("Retry", |it| it.follow("Daily shot")),
    ("LESSONS", |it| it.follow("Puzzles")),
    ("Paste a code", |it| it.follow("Puzzles > Shared puzzles")),
    ("Copy code", Monkey::share_a_puzzle),
    ("Retry", Monkey::paste_a_puzzle),
    ("Rounds", |it| it.follow("Tournament")),
    ("Blocks", |it| it.follow("Custom match")),
    ("SHOP", Monkey::go_shopping),
    ("DUNGEON", |it| it.follow("Dungeon")),
    ("Menu", |it| it.follow("Dungeon > Start")),
    ("CHOOSE AN UPGRADE", Monkey::descend),
    ("UPGRADES", |it| it.game.open_upgrades(5)),
    ("◀◀", |it| it.watch(Mode::Dungeon, &[ACE])),
    ("◀◀", |it| it.watch(Mode::Tournament, &[ACE, ACE])),
    ("REPLAYS", |it| it.follow("Replays")),
    ("PACKS", |it| it.follow("Packs")),
    ("SETTINGS", |it| it.follow("Settings")),
    ("KEYS", |it| it.follow("Keys")),
    ("Colour", |it| it.follow("Name and colour")),
    ("A new room", |it| it.follow("Make")),
    ("Aim map", |it| it.follow("Make > A new puzzle")),
    ("Fairness", |it| it.follow("Make > A new room")),
    ("Enemies", |it| it.follow("Make > A new floor")),
    (" Edit", |it| it.follow("Make > A new puzzle > ▶ Play")),
    ("AIM MAP", |it| it.follow("Make > A new puzzle > Aim map")),
    ("STARTING", |it| it.follow("Make > A new room > Fairness")),
    ("Host a game", |it| it.follow("Online")),
    ("TANKS 2/8", Monkey::host_a_guest),
    (": your turn", Monkey::play_a_guest),
];

pub struct Monkey {
    rng: Xoshiro256PlusPlus,
    keys: Vec<Key>,
    game: TestApp,
    /// Under test the network never leaves the loopback address.
    guest: Option<TestApp>,
    /// The types of the screens that have had its input.
    screens: BTreeSet<&'static str>,
}

impl Monkey {
    fn new(home: TempDir, seed: u64) -> Self {
        // A GIF is seconds of work on another thread, and has tests of its own.
        let is_quick =
            |action: &KeyAction| !matches!(action, KeyAction::ExportGif | KeyAction::FilmTurn);
        let actions = ACTIONS.iter().map(|one| one.action).filter(is_quick);
        let bindings = Bindings::default();
        let mut keys = Vec::from_iter(actions.flat_map(|one| bindings.keys(one).to_vec()));
        keys.extend([Key::Enter, Key::Space, Key::Down, Key::Right].repeat(6));
        keys.extend([Key::Home, Key::End, Key::PageUp, Key::PageDown, Key::Delete]);
        keys.extend([
            Key::LeftCtrl,
            Key::LeftShift,
            Key::Char('y'),
            Key::Char('v'),
        ]);
        let down = PadButton::DPad(Direction::Down);
        keys.extend([PadButton::South, PadButton::RightBumper, down].map(Key::Pad));
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            keys,
            game: TestApp::with(home, &[], |_| Box::new(Title::default())),
            guest: None,
            screens: BTreeSet::new(),
        }
    }

    /// Takes the route again whenever its input has led back to the main menu, or has quit.
    fn visit(mut self, (sign, route): Route, mut acts: usize) -> Self {
        while acts > 0 {
            self.guest = None;
            if !self.game.app.is_running() {
                self.game = self.game.relaunch();
            }
            // Earlier input may have bound every key to something else.
            self.game.app.context.settings = Settings {
                render_scale: 25,
                ..Settings::default()
            };
            self.game.app.go(Next::MainMenu);
            route(&mut self);
            self.wait_for(sign);
            while acts > 0 && self.game.app.is_running() {
                acts -= 1;
                self.act();
                if sign != "Game modes" && self.game.top_screen() == Some("Title") {
                    break;
                }
            }
        }
        if self.game.app.is_running() {
            find_the_way_out(&mut self.game);
        }
        self
    }

    /// Clicks each of the steps, which `>` parts, and presses those in brackets.
    fn follow(&mut self, steps: &str) {
        let mut steps = steps.split(" > ");
        assert!(steps.next().is_some_and(|row| self.game.open(row)));
        for step in steps {
            self.game.send(&[]);
            match step.strip_prefix('[') {
                Some(key) => self.game.press(key.trim_end_matches(']')),
                None => self.game.click(step),
            }
        }
    }

    /// The network goes by the real clock.
    fn wait_for(&mut self, words: &str) {
        let started = Instant::now();
        while !self.game.shows(words) {
            let text = self.game.text();
            assert!(started.elapsed() < PATIENCE / 6, "no {words:?} in {text:?}");
            self.game.send(&[]);
            self.guest.iter_mut().for_each(|guest| guest.send(&[]));
            thread::sleep(Duration::from_millis(10));
        }
    }

    fn share_a_puzzle(&mut self) {
        (self.game).start(|context| Box::new(Battle::puzzle(context, "04_bank_shot").unwrap()));
        self.game.press("Esc");
        self.game.click("Share");
    }

    fn paste_a_puzzle(&mut self) {
        self.share_a_puzzle();
        self.game.click("Copy code");
        self.game.app.go(Next::MainMenu);
        self.game.send(&[InputEvent::Paste]);
    }

    fn go_shopping(&mut self) {
        let start = world(Mode::Tournament, &[ACE, ACE], self.rng.random_range(0..100));
        let mut save = played(start, |world| world.phase == Phase::Shopping);
        std::sync::Arc::make_mut(&mut save.world.setup).players[0].controller = Controller::Human;
        save.recording.continue_from(&save.world);
        self.game.resume(Game::resume(save));
    }

    fn descend(&mut self) {
        let seed = self.rng.random_range(0..100);
        let mut game = Game::new(world(Mode::Dungeon, &[Controller::Human; 2], seed));
        game.descend(|setup| Assets::base().dungeon(setup)).unwrap();
        self.game.resume(game);
        self.game.send(&[]);
        if self.game.shows("PAUSED") {
            self.game.press("Esc");
        }
    }

    fn watch(&mut self, mode: Mode, players: &[Controller]) {
        let start = world(mode, players, self.rng.random_range(0..100));
        let recording = played(start, |world| world.tick > 1000).recording;
        (self.game).start(|context| Box::new(Viewer::new(context, recording).unwrap()));
    }

    fn host_a_guest(&mut self) {
        self.follow("Online > Host a game");
        self.wait_for("Code copied");
        let mut guest = TestApp::at_menu();
        guest.app.context.settings.render_scale = 25;
        guest.send(&[InputEvent::Paste]);
        self.guest = Some(guest);
    }

    fn play_a_guest(&mut self) {
        self.host_a_guest();
        self.wait_for("TANKS 2/8");
        self.game.click("Start");
    }

    /// With a guest, either of the two has the input.
    fn act(&mut self) {
        use InputEvent::*;
        let (rng, mut game) = (&mut self.rng, &mut self.game);
        if let Some(mut other) = self.guest.as_mut().filter(|guest| guest.app.is_running()) {
            if rng.random() {
                std::mem::swap(&mut game, &mut other);
            }
            other.send(&[]);
        }
        self.screens.extend(game.top_screen());
        let key = pick(rng, &self.keys);
        let button = pick(rng, &[Button::Left, Button::Left, Button::Right]);
        let place = Vec2::from([0; 2].map(|_| rng.random_range(-40.0..700.0)));
        match rng.random_range(0..100) {
            0..36 => game.send(&[KeyDown(key), KeyUp(key)]),
            36..42 => game.send(&[KeyDown(key)]),
            42..54 => game.send(&[PointerMoved(place)]),
            54..60 => game.send(&[PointerMoved(place), ButtonDown(button)]),
            60..68 => game.send(&[ButtonUp(button), KeyUp(key)]),
            68..72 => game.send(&[Wheel(pick(rng, &[-30, -1, 1, 30]))]),
            72..77 => game.send(&[Text(pick(rng, &['a', '7', '-', ' ', 'É', 'ж', '[', '🙂']))]),
            77..78 => game.send(&[Paste]),
            78..80 => game.send(&[FocusLost]),
            80..82 => game.app.update(&[], pick(rng, &[0.0, 5.0])),
            82..85 => game.wait(3.0),
            85..87 => {
                let (width, height) = pick(rng, &SIZES);
                game.frame.resize(width, height);
                game.look();
                game.frame.resize(SIZES[0].0, SIZES[0].1);
            }
            _ => {
                let mut lines = game.lines();
                lines.retain(|(text, _)| text != "Quit" && !text.starts_with("GIF"));
                if let Some((_, place)) = lines.choose(rng) {
                    game.click_at(*place);
                }
            }
        }
        // A screen learns where its buttons are by drawing them.
        game.lines();
    }
}

fn pick<T: Copy>(rng: &mut Xoshiro256PlusPlus, choices: &[T]) -> T {
    *choices.choose(rng).unwrap()
}

/// From wherever the input has led, going back, pausing and leaving must lead to the main menu.
fn find_the_way_out(game: &mut TestApp) {
    game.send(&[InputEvent::FocusLost]);
    for _ in 0..20 {
        game.wait(0.5);
        if game.top_screen() == Some("Title") {
            return;
        }
        let is_exit = |text: &str| text == "Main menu" || text.starts_with("Leave");
        if let Some((_, place)) = game.lines().into_iter().rfind(|(text, _)| is_exit(text)) {
            game.click_at(place);
        } else {
            game.app.context.settings.keys = Bindings::default();
            game.press("Esc");
        }
    }
    panic!("it is stuck at: {}", game.text());
}

/// The types that implement `Screen`, by the source.
fn screens_in(path: &Path) -> Vec<String> {
    if let Ok(entries) = fs::read_dir(path) {
        return Vec::from_iter(entries.flat_map(|entry| screens_in(&entry.unwrap().path())));
    }
    let source = fs::read_to_string(path).unwrap();
    let name = |line: &str| Some(line.strip_prefix("impl Screen for ")?.replace(" {", ""));
    source.lines().filter_map(name).collect()
}

/// Takes every route, and returns what went wrong. Each visit finds the files that the last left.
pub fn visit_every_screen(seed: u64, acts: usize) -> Vec<String> {
    let (mut home, mut seen, mut failures) = (None, BTreeSet::new(), Vec::new());
    for (number, &route) in (0..).zip(ROUTES) {
        let name = format!("seed {seed}, route {number} to {:?}", route.0);
        let files = home.take().unwrap_or_else(|| TempDir::new().unwrap());
        let (sender, receiver) = mpsc::channel();
        let visit = move || {
            let mut monkey = Monkey::new(files, seed * 1000 + number).visit(route, acts);
            monkey.game.app.go(Next::Quit);
            drop((monkey.guest, monkey.game.app));
            _ = sender.send((monkey.game.home, monkey.screens));
        };
        let started = Instant::now();
        thread::Builder::new()
            .name(name.clone())
            .spawn(visit)
            .unwrap();
        match receiver.recv_timeout(PATIENCE) {
            Ok((files, screens)) => {
                println!("{name}: {:.1?}", started.elapsed());
                home = Some(files);
                seen.extend(screens);
            }
            Err(RecvTimeoutError::Timeout) => failures.push(format!("{name} hung")),
            Err(RecvTimeoutError::Disconnected) => failures.push(format!("{name} panicked")),
        }
    }
    let mut missed = screens_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app/screens"));
    assert!(!missed.is_empty());
    missed.retain(|screen| !seen.contains(screen.as_str()));
    failures.extend(
        missed
            .iter()
            .map(|name| format!("no route leads to {name}")),
    );
    failures
}

#[test]
fn a_little_random_input_breaks_no_screen() {
    assert_eq!(visit_every_screen(0, 25), [""; 0]);
}
