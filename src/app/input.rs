//! What is held down, and the gestures that input events and holding make.

use glam::Vec2;

use crate::platform::input::{Button, InputEvent, Key};
use crate::ui::Gesture;

const REPEAT_DELAY_SECONDS: f32 = 0.28;
const FIRST_REPEATS_PER_SECOND: f32 = 12.0;
const MAX_REPEATS_PER_SECOND: f32 = 72.0;
const SPEED_UP_SECONDS: f32 = 1.5;

#[derive(Default)]
pub struct Input {
    /// With the seconds for which each has been down.
    keys: Vec<(Key, f32)>,
    /// Pressed during this frame, even if already let go.
    pressed_keys: Vec<Key>,
    buttons: Vec<Button>,
    /// In real pixels.
    pointer: Option<Vec2>,
    released_at: Option<Vec2>,
    /// Whether the last key or button was a gamepad's.
    is_using_pad: bool,
}

impl Input {
    /// Takes in one frame's events, and gives its gestures in the order that they were made.
    pub fn process(&mut self, events: &[InputEvent], seconds: f32) -> Vec<Gesture> {
        self.pressed_keys.clear();
        let mut gestures: Vec<_> = events.iter().filter_map(|e| self.apply(*e)).collect();
        // Releases come first, so a tap that spans a slow frame is not taken for holding.
        for (key, held_seconds) in &mut self.keys {
            if !self.pressed_keys.contains(key) {
                let before = repeats_after(*held_seconds);
                *held_seconds += seconds;
                let (key, is_repeat) = (*key, true);
                let due = before..repeats_after(*held_seconds);
                gestures.extend(due.map(|_| Gesture::Key { key, is_repeat }));
            }
        }
        gestures
    }

    /// A tap, however short, counts as down for one frame.
    pub fn is_down(&self, key: Key) -> bool {
        self.pressed_keys.contains(&key) || self.keys.iter().any(|(down, _)| *down == key)
    }

    /// The key or button of this gesture counts as up until it is pressed again.
    pub fn consume(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Key { key, .. } => {
                self.keys.retain(|(down, _)| *down != key);
                self.pressed_keys.retain(|down| *down != key);
            }
            Gesture::Click(button, _) => self.buttons.retain(|down| *down != button),
            _ => {}
        }
    }

    /// The same pointer, with nothing held down.
    pub fn released(&self) -> Self {
        Self {
            pointer: self.pointer,
            ..Self::default()
        }
    }

    pub fn is_using_pad(&self) -> bool {
        self.is_using_pad
    }

    pub fn is_idle(&self) -> bool {
        self.keys.is_empty()
    }

    pub fn is_button_down(&self, button: Button) -> bool {
        self.buttons.contains(&button)
    }

    pub fn pointer(&self) -> Vec2 {
        self.pointer.unwrap_or(Vec2::NEG_ONE)
    }

    /// Where a button last came up. In a slow frame the pointer may have gone far since.
    pub fn released_at(&self) -> Vec2 {
        self.released_at.unwrap_or(self.pointer())
    }

    fn apply(&mut self, event: InputEvent) -> Option<Gesture> {
        match event {
            InputEvent::KeyDown(key) => {
                self.keys.retain(|(down, _)| *down != key);
                self.keys.push((key, 0.0));
                self.is_using_pad = matches!(key, Key::Pad(_));
                self.pressed_keys.push(key);
                return Some(Gesture::tap(key));
            }
            InputEvent::KeyUp(key) => self.keys.retain(|(down, _)| *down != key),
            InputEvent::Text(character) => return Some(Gesture::Text(character)),
            // The window's loop has turned it into text, if any was wanted.
            InputEvent::Paste => return Some(Gesture::Paste),
            InputEvent::PointerMoved(at) => {
                // A pointer that merely lies where the window opens must not select anything.
                let moved = at - self.pointer.replace(at)?;
                return Some(Gesture::Pointer { at, moved });
            }
            InputEvent::ButtonDown(button) => {
                self.buttons.push(button);
                self.is_using_pad = false;
                return Some(Gesture::Click(button, self.pointer()));
            }
            InputEvent::ButtonUp(button) => {
                self.buttons.retain(|down| *down != button);
                self.released_at = self.pointer;
            }
            InputEvent::Wheel(notches) => return Some(Gesture::Wheel(notches)),
            InputEvent::FocusLost => {
                self.keys.clear();
                self.buttons.clear();
                self.released_at = self.pointer;
                return Some(Gesture::FocusLost);
            }
        }
        None
    }
}

/// The integral of a rate that climbs evenly and then stays, so the frame rate does not matter.
fn repeats_after(held_seconds: f32) -> u32 {
    let seconds = held_seconds - REPEAT_DELAY_SECONDS;
    if seconds < 0.0 {
        return 0;
    }
    let climbing = seconds.min(SPEED_UP_SECONDS);
    let slope = (MAX_REPEATS_PER_SECOND - FIRST_REPEATS_PER_SECOND) / SPEED_UP_SECONDS;
    let while_climbing = climbing * (FIRST_REPEATS_PER_SECOND + slope * climbing / 2.0);
    1 + (while_climbing + (seconds - climbing) * MAX_REPEATS_PER_SECOND) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    const DOWN: InputEvent = InputEvent::KeyDown(Key::Space);
    const UP: InputEvent = InputEvent::KeyUp(Key::Space);

    fn repeats(input: &mut Input, frames: u32, frames_per_second: f32) -> usize {
        let frame = |_| input.process(&[], 1.0 / frames_per_second).len();
        (0..frames).map(frame).sum()
    }

    #[test]
    fn twenty_taps_in_one_slow_frame_are_twenty_gestures() {
        let mut input = Input::default();
        assert_eq!(input.process(&[DOWN, UP].repeat(20), 0.5).len(), 20);
        assert!(input.is_down(Key::Space));
        assert_eq!(repeats(&mut input, 60, 60.0), 0);
        assert!(!input.is_down(Key::Space));
    }

    #[test]
    fn holding_speeds_up_alike_at_any_frame_rate() {
        for rate in [20, 144] {
            let mut input = Input::default();
            input.process(&[DOWN], 0.1);
            assert_eq!(repeats(&mut input, rate / 4, rate as f32), 0);
            // 0.72 s of repeating: 1 + 12 * 0.72 + 40 * 0.72² / 2.
            assert_eq!(repeats(&mut input, rate * 3 / 4, rate as f32), 20);
            repeats(&mut input, rate, rate as f32);
            assert_eq!(repeats(&mut input, rate, rate as f32), 72);
        }
    }

    #[test]
    fn losing_focus_lets_go_of_everything() {
        let mut input = Input::default();
        input.process(&[DOWN, InputEvent::ButtonDown(Button::Right)], 0.0);
        input.process(&[InputEvent::FocusLost], 0.0);
        assert_eq!(repeats(&mut input, 60, 60.0), 0);
        assert!(!input.is_button_down(Button::Right));
    }
}
