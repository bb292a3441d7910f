//! Takes a name, from the keyboard or from letters that are clicked.

use super::page;
use crate::app::settings::MAX_NAME_LETTERS;
use crate::platform::input::{Button, Key};
use crate::ui::{Canvas, FieldResponse, Gesture, Hotspots, Menu, Pen, Rect, Row, TextField, color};

const LETTER_ROWS: [&str; 5] = [
    "ABCDEFGHIJKLM",
    "NOPQRSTUVWXYZ",
    "abcdefghijklm",
    "nopqrstuvwxyz",
    "0123456789-.!",
];
const KEY_SIDE: i32 = 20;
const FIELD_HEIGHT: i32 = 26;
const HELP: &str =
    "Type a name, or click its letters.\nGamepad: ▲ and ▼ change a letter, and ▶ adds one.";

pub enum Entered {
    Name(String),
    Nothing,
}

pub struct NameEntry {
    field: TextField,
    /// Each stands for the gesture of the real key.
    keys: Hotspots<Gesture>,
}

impl NameEntry {
    pub fn new(name: &str) -> Self {
        Self {
            field: TextField::new(name, MAX_NAME_LETTERS),
            keys: Hotspots::default(),
        }
    }

    /// Returns None until the player has finished.
    pub fn handle(&mut self, gesture: Gesture) -> Option<Entered> {
        let gesture = match gesture {
            Gesture::Click(Button::Left, at) => self.keys.at(at)?,
            Gesture::Click(..) => return Some(Entered::Nothing),
            other => other,
        };
        Some(match (self.field.handle(gesture)?, self.field.text()) {
            (FieldResponse::Accepted, name) if !name.is_empty() => Entered::Name(name),
            _ => Entered::Nothing,
        })
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let size = (
            320,
            FIELD_HEIGHT + (LETTER_ROWS.len() as i32 + 1) * KEY_SIDE,
        );
        let mut inside = page::draw_around(canvas, size, "Name", HELP);
        let row = Row::new((), "Name").field(&self.field);
        Menu::default().draw(canvas, inside.cut_top(FIELD_HEIGHT), &[row]);

        self.keys = Hotspots::default();
        let mut draw_key = |place: Rect, label: &str, gesture| {
            canvas.fill(place.inset(1, 1), color::STEEL);
            canvas.text(place, label, Pen::new(color::TEXT).centred());
            self.keys.add(canvas, place, gesture);
        };
        let mut keyboard = inside.middle(13 * KEY_SIDE, inside.height);
        for letters in LETTER_ROWS {
            let mut row = keyboard.cut_top(KEY_SIDE);
            for letter in letters.chars() {
                draw_key(
                    row.cut_left(KEY_SIDE),
                    &letter.to_string(),
                    Gesture::Text(letter),
                );
            }
        }

        let (mut row, width) = (keyboard.top(KEY_SIDE), keyboard.width / 4);
        for (label, gesture) in [
            ("Space", Gesture::Text(' ')),
            ("Delete", Gesture::tap(Key::Backspace)),
            ("Cancel", Gesture::tap(Key::Escape)),
            ("OK", Gesture::tap(Key::Enter)),
        ] {
            draw_key(row.cut_left(width), label, gesture);
        }
    }
}
