//! The title menu, the player's own name, and playing with the mouse alone.

use super::*;
use crate::sim::{Controller, Mode, Player};

impl TestApp {
    fn hold_at(&mut self, place: Vec2, seconds: f32) {
        self.send(&[
            InputEvent::PointerMoved(place),
            InputEvent::ButtonDown(Button::Left),
        ]);
        self.wait(seconds);
        self.send(&[InputEvent::ButtonUp(Button::Left)]);
    }
}

#[test]
fn a_name_and_colour_set_by_mouse_are_used_in_every_mode() {
    let mut game = TestApp::at_menu();
    for words in [
        "Player 1", "Name", "A", "d", "x", "Delete", "a", "OK", "Orange", "Done",
    ] {
        game.click(words);
    }
    for rows in [
        &["Quick match"][..],
        &["Practice"],
        &["Puzzles", "01  Find the Range"],
        &["Dungeon", "Start"],
        &["Tournament", "Start"],
    ] {
        game = game.relaunch();
        assert!(game.open(rows[0]));
        rows[1..].iter().for_each(|row| game.click(row));
        let world = game.recorded_world();
        let (own, others) = world.setup.players.split_first().unwrap();
        assert_eq!(
            (&*own.name, own.color),
            ("Ada", Player::COLORS[1]),
            "{rows:?}"
        );
        assert!(
            others.iter().all(|other| other.color != own.color),
            "{rows:?}"
        );
    }
}

#[test]
fn the_picker_lists_what_the_tank_holds_and_a_click_chooses() {
    let mut game = TestApp::in_match(&Setup::new(Mode::Tournament, &[Controller::Human; 2], 1));
    game.app.context.settings.hints = false;
    game.wait(0.1);
    game.click("Shell");
    // The shell, and one each of the three weapons that are issued.
    game.expect("∞|1|1|1|Shell|Bounces until");
    let (_, last) = game
        .lines()
        .into_iter()
        .rfind(|(line, _)| line == "1")
        .unwrap();
    game.hold_at(last.centre().as_vec2(), 0.1);
    game.expect("Splitter|");
    assert!(!game.shows("Forks at"));
}

#[test]
fn the_mouse_alone_drives_and_shoots_in_the_dungeon_and_finds_its_menu() {
    let mut game = TestApp::at_menu();
    game.open("Dungeon");
    game.click("Start");
    game.wait(1.0);
    let before = game.recorded_world().tanks[0].position;
    game.hold_at(Vec2::new(600.0, 240.0), 0.6);
    assert!(game.recorded_world().tanks[0].position.x > before.x + 1.0);
    game.click(" Menu");
    game.expect("PAUSED");
}

#[test]
fn a_key_skips_slow_motion_and_a_setting_turns_it_off() {
    // The instruments make way for a slowed kill, which shows how many frames that lasts.
    let slow_frames = |is_on: bool, key: &str| {
        let mut game = TestApp::in_match(&Setup::new(Mode::Classic, &[Controller::Human; 2], 1));
        let settings = &mut game.app.context.settings;
        (settings.slow_motion, settings.kill_replay) = (is_on, false);
        game.shoot_self();
        let mut frames = 0;
        while !game.shows("WINS") {
            let is_slow = !game.shows("Direction");
            frames += u32::from(is_slow);
            game.press(if is_slow { key } else { "" });
        }
        frames
    };
    assert!(slow_frames(true, "") > 15);
    assert_eq!((slow_frames(true, "X"), slow_frames(false, "")), (1, 0));
}
