//! Flat drawing over a frame: text, icons and menus. Nothing here knows of tanks.

mod canvas;
pub mod color;
pub mod font;
mod menu;
mod rect;
mod text;
mod text_field;
mod widgets;

pub use canvas::Canvas;
pub use color::Color;
use glam::Vec2;
pub use menu::{Menu, Response, Row, cycle};
pub use rect::Rect;
pub use text::Pen;
#[cfg(test)]
pub use text::written;
pub use text_field::{FieldResponse, TextField};
pub use widgets::{Hotspots, prompt_width};

use crate::platform::input::{Button, Key};

/// One thing that the player did. Positions are in real pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gesture {
    /// A press, or one of the repeats that holding a key makes.
    Key {
        key: Key,
        is_repeat: bool,
    },
    Text(char),
    /// The shortcut for pasting, while no text is being typed.
    Paste,
    Pointer {
        at: Vec2,
        moved: Vec2,
    },
    Click(Button, Vec2),
    /// Notches, positive away from the player.
    Wheel(i32),
    FocusLost,
}

impl Gesture {
    pub fn tap(key: Key) -> Self {
        let is_repeat = false;
        Gesture::Key { key, is_repeat }
    }

    /// Whether a key or a button has just gone down.
    pub fn is_press(self) -> bool {
        match self {
            Gesture::Key { is_repeat, .. } => !is_repeat,
            other => matches!(other, Gesture::Click(..)),
        }
    }
}
