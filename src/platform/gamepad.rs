//! Gamepads: sticks and buttons for the dungeon, and the keys that they stand for in menus.
//!
//! gilrs needs libudev's headers on Linux, so there it is built only with the `gamepad` feature.

use glam::Vec2;

use super::input::{InputEvent, Key};

/// The first two that are connected.
pub type Pads = [Pad; 2];

/// Sticks point right and down, and are exactly zero near their middle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    /// The left stick, or the cross.
    pub drive: Vec2,
    pub aim: Vec2,
    pub gun: bool,
    pub cannon: bool,
    pub weapon: bool,
    pub accept: bool,
    pub back: bool,
    pub pause: bool,
}

#[derive(Default)]
pub struct Gamepads {
    #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
    devices: devices::Devices,
    /// What the pads stood for at the last poll, whether or not it was passed on.
    keys: Vec<Key>,
}

impl Gamepads {
    /// Appends the keys that the pads stand for to `events`. While a screen reads the pads itself,
    /// that is only the one that pauses.
    pub fn poll(&mut self, are_read_directly: bool, events: &mut Vec<InputEvent>) -> Pads {
        #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
        let pads = self.devices.read();
        #[cfg(not(any(feature = "gamepad", windows, target_os = "macos")))]
        let pads = Pads::default();
        self.press_keys(&pads, are_read_directly, events);
        pads
    }

    fn press_keys(&mut self, pads: &Pads, are_read_directly: bool, events: &mut Vec<InputEvent>) {
        const PUSHED: f32 = 0.6;
        let any = |is_down: fn(&Pad) -> bool| pads.iter().any(is_down);
        let is_pausing = any(|pad| pad.pause);
        for (key, is_down) in [
            (Key::Left, any(|pad| pad.drive.x < -PUSHED)),
            (Key::Right, any(|pad| pad.drive.x > PUSHED)),
            (Key::Up, any(|pad| pad.drive.y < -PUSHED)),
            (Key::Down, any(|pad| pad.drive.y > PUSHED)),
            (Key::Enter, any(|pad| pad.accept)),
            (Key::Escape, is_pausing || any(|pad| pad.back)),
        ] {
            match (self.keys.contains(&key), is_down) {
                (false, true) => {
                    self.keys.push(key);
                    if !are_read_directly || (key == Key::Escape && is_pausing) {
                        events.push(InputEvent::KeyDown(key));
                    }
                }
                (true, false) => {
                    self.keys.retain(|down| *down != key);
                    events.push(InputEvent::KeyUp(key));
                }
                _ => {}
            }
        }
    }
}

#[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
mod devices {
    use gilrs::{Axis, Button, Gamepad, Gilrs};
    use glam::Vec2;

    use super::{Pad, Pads};

    /// A worn stick does not come quite back to its middle, and the right one fires when pushed.
    const DRIVE_DEAD_ZONE: f32 = 0.2;
    const AIM_DEAD_ZONE: f32 = 0.45;

    /// None where the system offers no gamepads, which is no reason to complain.
    pub struct Devices(Option<Gilrs>);

    impl Default for Devices {
        fn default() -> Self {
            Self(Gilrs::new().ok())
        }
    }

    impl Devices {
        pub fn read(&mut self) -> Pads {
            let mut pads = Pads::default();
            if let Some(gilrs) = &mut self.0 {
                // Taking its events is what brings its state up to date.
                while gilrs.next_event().is_some() {}
                for (pad, (_, device)) in pads.iter_mut().zip(gilrs.gamepads()) {
                    *pad = state_of(&device);
                }
            }
            pads
        }
    }

    fn state_of(device: &Gamepad) -> Pad {
        let is_down = |button| device.is_pressed(button);
        let stick = |across, up, dead_zone| {
            let pushed = Vec2::new(device.value(across), -device.value(up));
            if pushed.length() > dead_zone {
                pushed
            } else {
                Vec2::ZERO
            }
        };
        let axis = |less, more| f32::from(is_down(more)) - f32::from(is_down(less));
        let cross = Vec2::new(
            axis(Button::DPadLeft, Button::DPadRight),
            axis(Button::DPadUp, Button::DPadDown),
        );
        Pad {
            drive: stick(Axis::LeftStickX, Axis::LeftStickY, DRIVE_DEAD_ZONE) + cross,
            aim: stick(Axis::RightStickX, Axis::RightStickY, AIM_DEAD_ZONE),
            gun: is_down(Button::LeftTrigger2),
            cannon: is_down(Button::RightTrigger2) || is_down(Button::RightTrigger),
            weapon: is_down(Button::LeftTrigger) || is_down(Button::North),
            accept: is_down(Button::South),
            back: is_down(Button::East),
            pause: is_down(Button::Start),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn events(gamepads: &mut Gamepads, pad: Pad, are_read_directly: bool) -> Vec<InputEvent> {
        let mut events = Vec::new();
        gamepads.press_keys(&[Pad::default(), pad], are_read_directly, &mut events);
        events
    }

    #[test]
    fn a_pushed_stick_is_one_press_of_an_arrow() {
        let (mut gamepads, rest) = (Gamepads::default(), Pad::default());
        let down = Pad {
            drive: Vec2::Y,
            ..rest
        };
        assert_eq!(
            events(&mut gamepads, down, false),
            [InputEvent::KeyDown(Key::Down)]
        );
        assert_eq!(events(&mut gamepads, down, false), []);
        assert_eq!(
            events(&mut gamepads, rest, false),
            [InputEvent::KeyUp(Key::Down)]
        );
    }

    #[test]
    fn in_play_only_start_is_a_key_and_a_held_stick_does_not_move_the_pause_menu() {
        let mut gamepads = Gamepads::default();
        let driving = Pad {
            drive: Vec2::Y,
            accept: true,
            ..Pad::default()
        };
        assert_eq!(events(&mut gamepads, driving, true), []);
        let pausing = Pad {
            pause: true,
            ..driving
        };
        assert_eq!(
            events(&mut gamepads, pausing, true),
            [InputEvent::KeyDown(Key::Escape)]
        );
        assert_eq!(events(&mut gamepads, pausing, false), []);
    }
}
