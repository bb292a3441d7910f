//! The system's game controllers, through gilrs, without those that are not gamepads.

use gilrs::{Axis, Button, EventType, Gamepad, GamepadId, Gilrs, GilrsBuilder};
use glam::Vec2;

use super::{DeviceEvent, DeviceId};
use crate::platform::input::{Direction, PadButton};

/// Some of these have a gamepad's buttons, and only their names give them away.
const OTHER_CONTROLLERS: [&str; 9] = [
    "wheel",
    "pedal",
    "racing",
    "driving force",
    "shifter",
    "handbrake",
    "rudder",
    "throttle",
    "hotas",
];

pub(super) struct Devices {
    gilrs: Gilrs,
    /// Those that were there from the start, which gilrs does not announce. The first is last.
    unannounced: Vec<GamepadId>,
}

impl Devices {
    pub fn open() -> Option<Self> {
        let gilrs = GilrsBuilder::new()
            .with_force_feedback(false)
            .build()
            .ok()?;
        let mut unannounced: Vec<_> = gilrs.gamepads().map(|(id, _)| id).collect();
        unannounced.reverse();
        Some(Self { gilrs, unannounced })
    }

    pub fn next_event(&mut self) -> Option<(DeviceId, DeviceEvent)> {
        loop {
            let (id, event) = match self.unannounced.pop() {
                Some(id) => (id, EventType::Connected),
                None => (self.gilrs.next_event()).map(|event| (event.id, event.event))?,
            };
            if let Some(event) = translate(&self.gilrs.gamepad(id), event) {
                return Some((id.into(), event));
            }
        }
    }
}

/// A pedal rests at one end of its axis, so taken for a stick it would scroll a menu for ever.
pub(super) fn is_gamepad(name: &str, has_south_button: bool, can_steer: bool) -> bool {
    let name = name.to_lowercase();
    has_south_button && can_steer && !OTHER_CONTROLLERS.iter().any(|word| name.contains(word))
}

fn translate(device: &Gamepad, event: EventType) -> Option<DeviceEvent> {
    Some(match event {
        EventType::Connected => {
            let has = |axis| device.axis_code(axis).is_some();
            let can_steer = (has(Axis::LeftStickX) && has(Axis::LeftStickY))
                || has(Axis::DPadX)
                || device.button_code(Button::DPadUp).is_some();
            let has_south_button = device.button_code(Button::South).is_some();
            is_gamepad(device.os_name(), has_south_button, can_steer)
                .then(|| DeviceEvent::Connected(device.uuid()))?
        }
        EventType::Disconnected => DeviceEvent::Disconnected,
        EventType::ButtonPressed(button, _) => DeviceEvent::Button(pad_button(button)?, true),
        EventType::ButtonReleased(button, _) => DeviceEvent::Button(pad_button(button)?, false),
        EventType::AxisChanged(..) => {
            let stick = |across, up| Vec2::new(device.value(across), -device.value(up));
            DeviceEvent::Sticks([
                stick(Axis::LeftStickX, Axis::LeftStickY),
                stick(Axis::RightStickX, Axis::RightStickY),
            ])
        }
        _ => return None,
    })
}

fn pad_button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        Button::Select => PadButton::Select,
        Button::Start => PadButton::Start,
        Button::LeftThumb => PadButton::LeftStickClick,
        Button::RightThumb => PadButton::RightStickClick,
        Button::DPadUp => PadButton::DPad(Direction::Up),
        Button::DPadDown => PadButton::DPad(Direction::Down),
        Button::DPadLeft => PadButton::DPad(Direction::Left),
        Button::DPadRight => PadButton::DPad(Direction::Right),
        _ => return None,
    })
}
