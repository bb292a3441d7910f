//! Seeded random input through every screen, and a long sitting of bots.
//!
//! The long versions are ignored by default: `cargo test --release endurance -- --ignored`.

use std::collections::BTreeSet;

use glam::Vec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::app::actions::{ACTIONS, KeyAction};
use crate::app::screens::Viewer;
use crate::platform::input::{Button, InputEvent};

/// Each visit starts with one of these clicks on the main menu, or else with a match of a mode.
const DOORS: [&str; 10] = [
    "Quick match",
    "Tournament",
    "Puzzles",
    "Dungeon",
    "Practice",
    "Custom match",
    "Continue",
    "Replays",
    "Packs",
    "Settings",
];
const SIZES: [(usize, usize); 6] = [(640, 480), (480, 270), (1, 1), (3, 500), (900, 2), (97, 61)];

struct Monkey {
    rng: Xoshiro256PlusPlus,
    keys: Vec<Key>,
    /// Every line that it has had on its screen.
    seen: BTreeSet<String>,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let bindings = crate::app::bindings::Bindings::default();
        // A GIF is seconds of work on another thread, and has tests of its own.
        let is_quick =
            |action: &KeyAction| !matches!(action, KeyAction::ExportGif | KeyAction::FilmTurn);
        let actions = ACTIONS.iter().map(|one| one.action).filter(is_quick);
        let mut keys: Vec<Key> = actions
            .flat_map(|one| bindings.keys(one).to_vec())
            .collect();
        keys.extend([Key::Enter, Key::Space, Key::Down, Key::Right].repeat(6));
        keys.extend([Key::Home, Key::End, Key::PageUp, Key::PageDown, Key::Delete]);
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            keys,
            seen: BTreeSet::new(),
        }
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.random_range(0..choices.len())].clone()
    }

    fn act(&mut self, game: &mut TestApp) {
        use InputEvent::*;
        let key = self.keys[self.rng.random_range(0..self.keys.len())];
        let button = self.pick(&[Button::Left, Button::Left, Button::Right]);
        let place = Vec2::from([0; 2].map(|_| self.rng.random_range(-40.0..700.0)));
        match self.rng.random_range(0..100) {
            0..45 => game.send(&[KeyDown(key), KeyUp(key)]),
            45..52 => game.send(&[KeyDown(key)]),
            52..62 => game.send(&[PointerMoved(place)]),
            62..68 => game.send(&[ButtonDown(button)]),
            68..76 => game.send(&[ButtonUp(button), KeyUp(key)]),
            76..80 => game.send(&[Wheel(self.pick(&[-30, -1, 1, 30]))]),
            80..84 => game.send(&[Text(self.pick(&['a', '7', ' ', 'É', 'ж', '[', '🙂']))]),
            84..86 => game.send(&[FocusLost]),
            86..88 => game.app.update(&[], self.pick(&[0.0, 5.0])),
            88..91 => game.wait(3.0),
            91..94 => {
                let (width, height) = self.pick(&SIZES);
                game.frame.resize(width, height);
                game.look();
                game.frame.resize(SIZES[0].0, SIZES[0].1);
            }
            _ => {
                let mut lines = game.lines();
                lines.retain(|(text, _)| text != "Quit" && !text.starts_with("GIF"));
                self.seen.extend(lines.iter().map(|(text, _)| text.clone()));
                if !lines.is_empty() {
                    game.click(&self.pick(&lines).0);
                }
            }
        }
    }

    fn visit(&mut self, game: &mut TestApp, number: usize, acts: u32) {
        game.app.context.settings.render_scale = 25;
        // An earlier visit may have bound every key to something else.
        game.app.context.settings.keys = Default::default();
        game.app.context.settings.interface_scale = 0;
        let (human, seed) = (Controller::Human, number as u64);
        match number % (DOORS.len() + 3) {
            0 => {
                let start = world(Mode::Tournament, &[ACE, ACE], seed);
                let mut save = played(start, |world| world.phase == crate::sim::Phase::Shopping);
                std::sync::Arc::make_mut(&mut save.world.setup).players[0].controller = human;
                save.recording.continue_from(&save.world);
                game.resume(Game::resume(save));
            }
            1 => game.play(world(Mode::Dungeon, &[human, human], seed)),
            2 => {
                let (mode, seats) = self.pick(&[(Mode::Dungeon, 1), (Mode::Tournament, 2)]);
                let start = world(mode, &[ACE; 2][..seats], seed);
                let recording = played(start, |world| world.tick > 2000).recording;
                game.start(|context| Box::new(Viewer::new(context, recording).unwrap()));
            }
            door => _ = game.open(DOORS[door - 3]),
        }
        self.seen
            .extend(game.lines().into_iter().map(|line| line.0));
        for _ in 0..acts {
            if game.app.is_running() {
                self.act(game);
            }
        }
        if game.app.is_running() {
            find_the_way_out(game, number);
        }
    }
}

/// From wherever the input has led, going back or pausing must lead to the main menu.
fn find_the_way_out(game: &mut TestApp, visit: usize) {
    game.send(&[InputEvent::FocusLost]);
    for _ in 0..12 {
        game.wait(0.5);
        if game.shows("Game modes|") && game.shows("Options|") {
            return;
        } else if game.shows("Main menu|") {
            game.click("Main menu");
        } else {
            game.app.context.settings.keys = Default::default();
            game.press("Esc");
        }
    }
    panic!("visit {visit} is stuck at: {}", game.text());
}

fn run_monkey(visits: usize, acts: u32) {
    let mut monkey = Monkey::new(visits as u64);
    let mut game = TestApp::at_menu();
    for number in 0..visits {
        monkey.visit(&mut game, number, acts);
        game = game.relaunch();
    }
    let seen = monkey.seen.into_iter().collect::<Vec<_>>().join("\n");
    for sign in [
        "SHOP", "PUZZLES", "REPLAYS", "PACKS", "SETTINGS", "DUNGEON", "Practice",
    ] {
        assert!(seen.contains(sign), "it never came to {sign}");
    }
}

#[test]
fn a_little_random_input_breaks_nothing() {
    run_monkey(DOORS.len() + 3, 80);
}

#[test]
#[ignore = "takes minutes"]
fn much_random_input_breaks_nothing() {
    run_monkey(6 * (DOORS.len() + 3), 400);
}

#[test]
#[ignore = "takes minutes, and reads the whole process's memory"]
#[cfg(target_os = "linux")]
fn an_hour_of_bots_and_pack_swaps_keeps_memory_flat() {
    const MINUTES: usize = 60;
    const MAX_GROWTH_MIB: f64 = 16.0;
    let resident_mib = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS"));
        let kibibytes = line.unwrap().split_whitespace().nth(1).unwrap();
        kibibytes.parse::<f64>().unwrap() / 1024.0
    };
    let mut game = TestApp::at_menu();
    game.frame.resize(160, 90);
    let mut readings = Vec::new();
    for minute in 0..MINUTES {
        // Every ten minutes are alike in what they load, so they can be compared.
        let (mode, players) = match minute % 10 {
            0..6 => (Mode::Tournament, &[ACE, GUNNER, GUNNER, ROOKIE][..]),
            6..8 => (Mode::Dungeon, &[ACE][..]),
            _ => (Mode::Classic, &[ROOKIE; 8][..]),
        };
        for second in 0..60 {
            let is_due = second == 0 && [0, 6, 8].contains(&(minute % 10));
            if is_due || game.app.screens.len() > 1 {
                game.play(world(mode, players, (minute * 60 + second) as u64));
            }
            if second % 30 == 15 {
                game.press("F2");
            }
            game.wait(1.0);
            game.look();
        }
        readings.push(resident_mib());
    }
    assert_eq!(game.app.context.look_version as usize, 2 * MINUTES);
    let peak = |minutes: &[f64]| minutes.iter().copied().fold(0.0, f64::max);
    let peaks: Vec<f64> = readings.chunks(10).map(peak).collect();
    println!("most MiB resident in each ten minutes: {peaks:.1?}");
    assert!(peaks[5] - peaks[1] < MAX_GROWTH_MIB, "{peaks:?}");
}
