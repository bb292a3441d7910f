//! Gamepads. Their buttons are reported as keys, and each player's sticks can also be read as they
//! stand.
//!
//! The state is built from the devices' events and never sampled, so the shortest tap counts.

mod devices;
#[cfg(test)]
mod tests;

use devices::Devices;
use glam::Vec2;

use super::input::{Direction, InputEvent, Key, PadButton};

/// A worn stick does not come quite back to its middle, and the right one fires when pushed.
const DRIVE_DEAD_ZONE: f32 = 0.2;
const AIM_DEAD_ZONE: f32 = 0.45;
/// A stick presses a direction beyond the first and releases it within the second, so that a
/// trembling thumb makes one press.
const STICK_PRESS: f32 = 0.6;
const STICK_RELEASE: f32 = 0.4;

const DIRECTIONS: [(Direction, Vec2); 4] = [
    (Direction::Up, Vec2::NEG_Y),
    (Direction::Down, Vec2::Y),
    (Direction::Left, Vec2::NEG_X),
    (Direction::Right, Vec2::X),
];

/// The first two slots.
pub type Pads = [Pad; 2];

/// One pad's controls for real-time play. Sticks point right and down, and are exactly zero near
/// their middle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    /// The left stick, or the D-pad.
    pub drive: Vec2,
    pub aim: Vec2,
    pub gun: bool,
    pub cannon: bool,
    pub weapon: bool,
    /// The button that chooses in a menu.
    pub confirm: bool,
}

/// The system's number for a device. A pad that is plugged in again may get a new one.
type DeviceId = usize;
/// The same for all pads of one make and model.
type Model = [u8; 16];

#[derive(Clone, Copy)]
enum DeviceEvent {
    Connected(Model),
    Disconnected,
    Button(PadButton, bool),
    /// The left and the right stick.
    Sticks([Vec2; 2]),
}

/// A player's place. It outlasts its pad, so that unplugging one never renumbers the others.
#[derive(Default)]
struct Slot {
    device: DeviceId,
    model: Model,
    is_connected: bool,
    sticks: [Vec2; 2],
    down: Vec<PadButton>,
    /// Pressed since the last frame, even if already released.
    tapped: Vec<PadButton>,
}

#[derive(Default)]
pub struct Gamepads {
    /// `None` where the system offers no gamepads.
    devices: Option<Devices>,
    slots: Vec<Slot>,
    /// Presses and releases since the last frame.
    changes: Vec<(PadButton, bool)>,
}

impl Gamepads {
    pub fn open() -> Self {
        Self {
            devices: Devices::open(),
            ..Self::default()
        }
    }

    pub fn poll(&mut self) {
        while let Some((device, event)) = self.devices.as_mut().and_then(Devices::next_event) {
            self.apply(device, event);
        }
    }

    pub fn has_events(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Appends one frame's presses and releases to `events`, and returns the pads' state.
    ///
    /// Pads report to every program at once, so they are ignored without the focus. While a screen
    /// reads the state itself, only Start and Select are also keys.
    pub fn take(
        &mut self,
        has_focus: bool,
        is_state_read: bool,
        events: &mut Vec<InputEvent>,
    ) -> Pads {
        for (button, is_down) in self.changes.drain(..) {
            let is_key = !is_state_read || matches!(button, PadButton::Start | PadButton::Select);
            if !is_down {
                events.push(InputEvent::KeyUp(Key::Pad(button)));
            } else if has_focus && is_key {
                events.push(InputEvent::KeyDown(Key::Pad(button)));
            }
        }
        let state = |index| self.slots.get(index).filter(|_| has_focus).map(Slot::state);
        let pads = std::array::from_fn(|index| state(index).unwrap_or_default());
        self.slots.iter_mut().for_each(|slot| slot.tapped.clear());
        pads
    }

    fn apply(&mut self, device: DeviceId, event: DeviceEvent) {
        let index = (self.slots.iter()).position(|slot| slot.is_connected && slot.device == device);
        match (event, index) {
            (DeviceEvent::Connected(model), None) => self.connect(device, model),
            (DeviceEvent::Disconnected, Some(index)) => {
                while let Some(&button) = self.slots[index].down.last() {
                    self.set_button(index, button, false);
                }
                self.slots[index].sticks = Default::default();
                self.slots[index].is_connected = false;
            }
            (DeviceEvent::Button(button, is_down), Some(index)) => {
                self.set_button(index, button, is_down);
            }
            (DeviceEvent::Sticks(sticks), Some(index)) => self.set_sticks(index, sticks),
            _ => {}
        }
    }

    /// A pad gets the free slot that it had before, or else one that its model had, or the first.
    fn connect(&mut self, device: DeviceId, model: Model) {
        let connected = Slot {
            device,
            model,
            is_connected: true,
            ..Slot::default()
        };
        let free = self.slots.iter_mut().filter(|slot| !slot.is_connected);
        match free.min_by_key(|slot| (slot.model != model, slot.device != device)) {
            Some(slot) => *slot = connected,
            None => self.slots.push(connected),
        }
    }

    fn set_sticks(&mut self, index: usize, sticks: [Vec2; 2]) {
        self.slots[index].sticks = sticks;
        for (direction, way) in DIRECTIONS {
            let buttons =
                [PadButton::LeftStick, PadButton::RightStick].map(|stick| stick(direction));
            for (button, stick) in buttons.into_iter().zip(sticks) {
                let was_down = self.slots[index].down.contains(&button);
                let threshold = if was_down { STICK_RELEASE } else { STICK_PRESS };
                self.set_button(index, button, stick.dot(way) > threshold);
            }
        }
    }

    fn set_button(&mut self, index: usize, button: PadButton, is_down: bool) {
        let slot = &mut self.slots[index];
        if slot.down.contains(&button) == is_down {
            return;
        }
        if is_down {
            slot.down.push(button);
            slot.tapped.push(button);
        } else {
            slot.down.retain(|down| *down != button);
        }
        // All pads share one set of keys, so a key is up only when no pad holds it.
        if is_down || !self.slots.iter().any(|slot| slot.down.contains(&button)) {
            self.changes.push((button, is_down));
        }
    }
}

impl Slot {
    fn state(&self) -> Pad {
        let is_down = |button| self.down.contains(&button) || self.tapped.contains(&button);
        let beyond = |stick: Vec2, dead_zone| stick * f32::from(stick.length() > dead_zone);
        let pressed = |(direction, way)| is_down(PadButton::DPad(direction)).then_some(way);
        let d_pad: Vec2 = DIRECTIONS.into_iter().filter_map(pressed).sum();
        Pad {
            drive: beyond(self.sticks[0], DRIVE_DEAD_ZONE) + d_pad,
            aim: beyond(self.sticks[1], AIM_DEAD_ZONE),
            gun: is_down(PadButton::LeftTrigger),
            cannon: is_down(PadButton::RightTrigger) || is_down(PadButton::RightBumper),
            weapon: is_down(PadButton::LeftBumper) || is_down(PadButton::North),
            confirm: is_down(PadButton::South),
        }
    }
}
