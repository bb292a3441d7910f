//! Scripted devices in, keys and pads out.

use super::DeviceEvent::{Button, Connected, Disconnected, Sticks};
use super::*;

const MODEL: Model = [1; 16];
const TRIGGER: PadButton = PadButton::RightTrigger;

fn two_pads() -> Gamepads {
    let mut gamepads = Gamepads::default();
    gamepads.apply(0, Connected(MODEL));
    gamepads.apply(1, Connected(MODEL));
    gamepads
}

fn frame(gamepads: &mut Gamepads) -> (Pads, Vec<InputEvent>) {
    let mut events = Vec::new();
    (gamepads.take(true, false, &mut events), events)
}

fn tap(button: PadButton) -> [InputEvent; 2] {
    [InputEvent::KeyDown, InputEvent::KeyUp].map(|event| event(Key::Pad(button)))
}

fn cannons(gamepads: &mut Gamepads) -> [bool; 2] {
    frame(gamepads).0.map(|pad| pad.cannon)
}

#[test]
fn a_tap_between_two_frames_counts_for_one() {
    let mut gamepads = two_pads();
    gamepads.apply(0, Button(TRIGGER, true));
    gamepads.apply(0, Button(TRIGGER, false));
    let (pads, events) = frame(&mut gamepads);
    assert!(pads[0].cannon);
    assert_eq!(events, tap(TRIGGER));
    assert_eq!(cannons(&mut gamepads), [false, false]);
}

#[test]
fn a_trembling_stick_is_one_press() {
    let mut gamepads = two_pads();
    for down in [0.3, 0.62, 0.58, 0.65, 0.5, 0.9, 0.1] {
        gamepads.apply(1, Sticks([Vec2::Y * down, Vec2::ZERO]));
    }
    let (pads, events) = frame(&mut gamepads);
    assert_eq!(events, tap(PadButton::LeftStick(Direction::Down)));
    assert_eq!(pads[1].drive, Vec2::ZERO);
}

#[test]
fn unplugging_a_pad_releases_it_and_moves_nobody() {
    let mut gamepads = two_pads();
    gamepads.apply(0, Button(PadButton::South, true));
    gamepads.apply(0, Disconnected);
    assert_eq!(frame(&mut gamepads).1, tap(PadButton::South));
    gamepads.apply(1, Button(TRIGGER, true));
    assert_eq!(cannons(&mut gamepads), [false, true]);
    gamepads.apply(7, Connected([2; 16]));
    gamepads.apply(7, Button(TRIGGER, true));
    assert_eq!(cannons(&mut gamepads), [true, true]);
}

#[test]
fn pads_that_come_back_in_another_order_get_their_own_slots() {
    let mut gamepads = two_pads();
    gamepads.apply(0, Disconnected);
    gamepads.apply(1, Disconnected);
    gamepads.apply(1, Connected(MODEL));
    gamepads.apply(1, Button(TRIGGER, true));
    assert_eq!(cannons(&mut gamepads), [false, true]);
}

#[test]
fn an_unfocused_window_ignores_pads() {
    let (mut gamepads, mut events) = (two_pads(), Vec::new());
    gamepads.apply(0, Button(TRIGGER, true));
    gamepads.apply(0, Sticks([Vec2::X; 2]));
    assert_eq!(gamepads.take(false, false, &mut events), Pads::default());
    assert_eq!(events, []);
    assert_eq!(frame(&mut gamepads).1, []);
}

#[test]
fn in_real_time_play_a_stick_is_no_key_but_start_is() {
    let (mut gamepads, mut events) = (two_pads(), Vec::new());
    gamepads.apply(0, Sticks([Vec2::X, Vec2::ZERO]));
    gamepads.apply(0, Button(PadButton::Start, true));
    assert_eq!(gamepads.take(true, true, &mut events)[0].drive, Vec2::X);
    assert_eq!(events, tap(PadButton::Start)[..1]);
}

#[test]
fn wheels_and_pedals_are_not_pads() {
    use devices::is_gamepad;
    assert!(is_gamepad("Microsoft X-Box 360 pad", true, true));
    assert!(!is_gamepad(
        "Logitech G920 Driving Force Racing Wheel",
        true,
        true
    ));
    assert!(!is_gamepad("Thrustmaster T300RS", false, true));
    assert!(!is_gamepad("Fanatec ClubSport", true, false));

    // A device that was never announced has no slot.
    let mut gamepads = Gamepads::default();
    gamepads.apply(0, Sticks([Vec2::Y; 2]));
    assert_eq!(frame(&mut gamepads), (Pads::default(), Vec::new()));
}
