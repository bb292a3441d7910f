//! The game played with a gamepad alone.

use super::*;
use crate::platform::input::Direction::{Down, Left, Up};
use crate::platform::input::Key;
use crate::platform::input::PadButton::{self, *};
use crate::platform::layout::Layout;
use crate::sim::{Controller, Mode};

impl TestApp {
    pub(super) fn tap(&mut self, buttons: &[PadButton]) {
        let keys = buttons.iter().map(|button| Key::Pad(*button));
        let taps = keys.flat_map(|key| [InputEvent::KeyDown(key), InputEvent::KeyUp(key)]);
        self.send(&Vec::from_iter(taps));
    }

    fn tank(&mut self) -> crate::sim::Tank {
        let screen = self.app.screens[0].as_game().unwrap();
        screen.session().game.world().tanks[0].clone()
    }

    /// Straight up and feebly, so that the shell comes down on its own tank.
    fn shoot_self_by_pad(&mut self) {
        self.tap(&[[LeftStick(Up); 110], [LeftTrigger; 110]].concat());
        self.tap(&[South]);
    }
}

#[test]
fn a_pad_starts_a_match_aims_pauses_and_quits() {
    let mut game = TestApp::at_menu();
    game.tap(&[South]);
    let before = game.tank().aim;
    game.tap(&[LeftStick(Up), LeftStick(Up), LeftStick(Left), RightTrigger]);
    let after = game.tank().aim;
    let turned = (after.yaw - before.yaw).rem_euclid(360.0);
    let changes = [
        after.pitch - before.pitch,
        turned,
        after.power - before.power,
    ];
    assert_eq!(changes.map(f32::round), [2.0, 1.0, 1.0]);

    game.app
        .context
        .settings
        .keys
        .set_devices(&Layout::default(), true);
    game.expect("|RT|");
    layouts::check(&mut game);
    game.tap(&[Start]);
    game.expect("PAUSED");
    game.tap(&[East]);
    assert!(!game.shows("PAUSED"));
    game.tap(&[Start, DPad(Up), South]);
    assert!(!game.app.is_running());
}

#[test]
fn a_pad_fires_and_shops() {
    let mut game = TestApp::in_match(&Setup::new(Mode::Tournament, &[Controller::Human; 2], 1));
    for _ in 0..200 {
        if game.shows("your turn") {
            game.shoot_self_by_pad();
        } else if game.shows("To the shop") {
            game.tap(&[South]);
        }
        game.wait(0.5);
    }
    game.wait_for("SHOP");
    let money = game.tank().money;
    game.tap(&[South]);
    assert!(game.tank().money < money);
}

#[test]
fn a_pad_watches_a_replay_and_takes_it_over() {
    let mut game = TestApp::in_match(&Setup::new(Mode::Classic, &[Controller::Human; 2], 1));
    game.shoot_self_by_pad();
    game.wait_for("PLAYER 2 WINS");
    let mut game = game.relaunch();
    game.open("Replays");
    game.tap(&[DPad(Down), DPad(Up), South]);
    game.tap(&[South]);
    game.expect("Take over");
    game.tap(&[North]);
    assert!(game.app.screens[0].as_game().is_some());
}
