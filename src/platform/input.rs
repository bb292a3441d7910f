//! What a keyboard, a mouse and a gamepad report, independent of any library.

use std::fmt;
use std::str::FromStr;

use glam::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// Reported once for each press: the system's auto-repeat is left out.
    KeyDown(Key),
    KeyUp(Key),
    /// A printable character, as the layout and the shift keys make it.
    Text(char),
    /// The system's shortcut for pasting.
    Paste,
    /// In pixels from the window's top left.
    PointerMoved(Vec2),
    ButtonDown(Button),
    ButtonUp(Button),
    /// Whole notches, positive away from the player.
    Wheel(i32),
    /// Whatever was down will not be seen to come up.
    FocusLost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The key in the place where a US keyboard has this character, in lower case.
    Char(char),
    /// A digit or sign on the numpad.
    Numpad(char),
    Function(u8),
    Up,
    Down,
    Left,
    Right,
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    Insert,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Pause,
    LeftShift,
    RightShift,
    LeftCtrl,
    RightCtrl,
    /// A button of any gamepad.
    Pad(PadButton),
}

/// The four face buttons are named by their places, since pads differ in their letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStickClick,
    RightStickClick,
    DPad(Direction),
    /// A stick that is pushed well over counts as a button.
    LeftStick(Direction),
    RightStick(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Key {
    /// The keyboard's key that this one stands for in a menu.
    pub fn in_menus(self) -> Key {
        let Key::Pad(button) = self else { return self };
        match button {
            PadButton::South => Key::Enter,
            PadButton::East | PadButton::Start => Key::Escape,
            PadButton::LeftBumper => Key::PageUp,
            PadButton::RightBumper => Key::PageDown,
            PadButton::DPad(direction) | PadButton::LeftStick(direction) => match direction {
                Direction::Up => Key::Up,
                Direction::Down => Key::Down,
                Direction::Left => Key::Left,
                Direction::Right => Key::Right,
            },
            _ => self,
        }
    }
}

/// The labels of an Xbox pad.
impl fmt::Display for PadButton {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let arrow = |direction| ['▲', '▼', '◀', '▶'][direction as usize];
        out.write_str(match *self {
            Self::South => "A",
            Self::East => "B",
            Self::West => "X",
            Self::North => "Y",
            Self::LeftBumper => "LB",
            Self::RightBumper => "RB",
            Self::LeftTrigger => "LT",
            Self::RightTrigger => "RT",
            Self::Select => "Back",
            Self::Start => "Start",
            Self::LeftStickClick => "L3",
            Self::RightStickClick => "R3",
            Self::DPad(direction) => return write!(out, "{}", arrow(direction)),
            Self::LeftStick(direction) => return write!(out, "L{}", arrow(direction)),
            Self::RightStick(direction) => return write!(out, "R{}", arrow(direction)),
        })
    }
}

const NAMED_KEYS: [(Key, &str); 20] = [
    (Key::Up, "Up"),
    (Key::Down, "Down"),
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::Space, "Space"),
    (Key::Enter, "Enter"),
    (Key::Escape, "Esc"),
    (Key::Tab, "Tab"),
    (Key::Backspace, "Backspace"),
    (Key::Insert, "Insert"),
    (Key::Delete, "Delete"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
    (Key::Pause, "Pause"),
    (Key::LeftShift, "Shift"),
    (Key::RightShift, "RightShift"),
    (Key::LeftCtrl, "Ctrl"),
    (Key::RightCtrl, "RightCtrl"),
];

const NUMPAD_SIGNS: &str = "0123456789./*-+";
const LAST_FUNCTION_KEY: u8 = 15;

/// The name on a US keyboard. `Layout::label` gives the one on the player's.
impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            // The capitals of ß, ς and ı would read back as other keys.
            Key::Char(letter)
                if letter
                    .to_uppercase()
                    .flat_map(char::to_lowercase)
                    .ne([letter]) =>
            {
                write!(out, "{letter}")
            }
            Key::Char(letter) => write!(out, "{}", letter.to_uppercase()),
            Key::Numpad(sign) => write!(out, "Num{sign}"),
            Key::Function(number) => write!(out, "F{number}"),
            Key::Pad(button) => button.fmt(out),
            key => {
                let named = NAMED_KEYS.iter().find(|(named, _)| *named == key);
                out.write_str(named.map_or("?", |(_, name)| name))
            }
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let lower = name.trim().to_lowercase();
        let only_char = |text: &str| text.parse::<char>().ok();
        let named = || {
            let mut keys = NAMED_KEYS.iter();
            let found = keys.find(|(_, name)| name.eq_ignore_ascii_case(&lower));
            found.map(|(key, _)| *key)
        };
        let numpad = || only_char(lower.strip_prefix("num")?).filter(|&c| NUMPAD_SIGNS.contains(c));
        let function = || lower.strip_prefix('f')?.parse().ok();
        (only_char(&lower).filter(|c| !c.is_control()).map(Key::Char))
            .or_else(named)
            .or_else(|| (lower == "escape").then_some(Key::Escape))
            .or_else(|| numpad().map(Key::Numpad))
            .or_else(|| {
                let number = function().filter(|n| (1..=LAST_FUNCTION_KEY).contains(n));
                number.map(Key::Function)
            })
            .ok_or_else(|| format!("there is no key called {name:?}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back() {
        let others = "wf7/äßςı".chars().map(Key::Char);
        let others = others.chain([Key::Numpad('8'), Key::Numpad('+'), Key::Function(12)]);
        for key in NAMED_KEYS.iter().map(|(key, _)| *key).chain(others) {
            assert_eq!(key.to_string().parse(), Ok(key));
        }
    }

    #[test]
    fn names_of_no_key_are_refused() {
        for name in ["", "F0", "F16", "NumX", "Spacebar"] {
            assert!(name.parse::<Key>().is_err(), "{name}");
        }
    }
}
