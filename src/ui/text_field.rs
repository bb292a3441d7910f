//! One line of text that the player edits, with a keyboard or a gamepad.
//!
//! A screen that has one open returns true from `Screen::wants_every_key`. Pasted text then comes
//! to it as if it were typed.

use unicode_normalization::UnicodeNormalization;

use super::{Canvas, Gesture, Pen, Rect, color, font};
use crate::platform::input::{Key, PadButton};

/// What a gamepad's up and down go through.
const PAD_LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-. ";
const BOX_HEIGHT: i32 = 13;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FieldResponse {
    Accepted,
    Cancelled,
}

#[derive(Clone)]
pub struct TextField {
    letters: Vec<char>,
    /// How many letters come before it.
    cursor: usize,
    max_letters: usize,
    /// The text that it opened with is selected, so that typing replaces it.
    is_selected: bool,
}

impl TextField {
    pub fn new(text: &str, max_letters: usize) -> Self {
        let letters: Vec<char> = text.nfc().take(max_letters).collect();
        Self {
            cursor: letters.len(),
            letters,
            max_letters,
            is_selected: true,
        }
    }

    /// Without spaces at either end.
    pub fn text(&self) -> String {
        String::from_iter(&self.letters).trim().to_owned()
    }

    /// Enter or a click accepts the text, and Esc cancels.
    pub fn handle(&mut self, gesture: Gesture) -> Option<FieldResponse> {
        match gesture {
            Gesture::Text(letter) => self.insert(letter),
            Gesture::Click(..) => return Some(FieldResponse::Accepted),
            Gesture::Key { key, is_repeat } => match key.in_menus() {
                Key::Enter if !is_repeat => return Some(FieldResponse::Accepted),
                Key::Escape if !is_repeat => return Some(FieldResponse::Cancelled),
                in_menus => self.edit(in_menus, matches!(key, Key::Pad(_))),
            },
            _ => {}
        }
        None
    }

    /// Draws a box half way down `rect`, scrolled so that the cursor shows.
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let frame = rect.middle(rect.width, BOX_HEIGHT);
        // One row deeper, for the outline under a descender.
        canvas.fill(frame.top(BOX_HEIGHT + 1), color::INK);
        let inside = frame.inset(3, 1);
        let width = |letters: &[char]| font::width(&String::from_iter(letters));
        let fits = |start: usize, end: usize| width(&self.letters[start..end]) < inside.width;
        let start = (0..self.cursor)
            .find(|start| fits(*start, self.cursor))
            .unwrap_or(self.cursor);
        let end = (self.cursor..self.letters.len())
            .take_while(|last| fits(start, last + 1))
            .count()
            + self.cursor;
        let shown = &self.letters[start..end];
        if self.is_selected && !shown.is_empty() {
            canvas.fill(inside.left(width(shown)).inset(-1, 0), color::STEEL);
        }
        canvas.text(inside, &String::from_iter(shown), Pen::new(color::TEXT));
        let before = width(&self.letters[start..self.cursor]);
        canvas.fill(
            inside.left(1).moved(before - i32::from(before == 0), 0),
            color::AMBER,
        );
    }

    fn insert(&mut self, letter: char) {
        let letter = if letter.is_whitespace() { ' ' } else { letter };
        // The Space that opened the field is typed too, and must not replace the text.
        if letter.is_control() || (letter == ' ' && (self.is_selected || self.cursor == 0)) {
            return;
        }
        self.delete_selection();
        let before = self.letters[..self.cursor].iter().copied().chain([letter]);
        let before: Vec<char> = before.nfc().collect();
        if before.len() + self.letters.len() - self.cursor <= self.max_letters {
            let replaced = ..std::mem::replace(&mut self.cursor, before.len());
            self.letters.splice(replaced, before);
        }
    }

    fn edit(&mut self, key: Key, is_pad: bool) {
        let is_backspace = matches!(key, Key::Backspace | Key::Pad(PadButton::West));
        let end = self.letters.len();
        match key {
            _ if self.is_selected && (is_backspace || key == Key::Delete) => {
                self.delete_selection()
            }
            _ if is_backspace && self.cursor > 0 => {
                self.cursor -= 1;
                self.letters.remove(self.cursor);
            }
            Key::Delete if self.cursor < end => _ = self.letters.remove(self.cursor),
            Key::Up | Key::Down if is_pad => self.cycle_letter(if key == Key::Up { 1 } else { -1 }),
            Key::Right if is_pad && self.cursor == end => {
                self.is_selected = false;
                self.insert(if end == 0 { 'A' } else { 'a' });
            }
            Key::Left => self.cursor = self.cursor.saturating_sub(1),
            Key::Right => self.cursor = end.min(self.cursor + 1),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = end,
            _ => return,
        }
        self.is_selected = false;
    }

    /// Changes the letter before the cursor, as in an arcade game's table of scores.
    fn cycle_letter(&mut self, step: i32) {
        self.delete_selection();
        match self.letters[..self.cursor].last_mut() {
            Some(letter) => {
                *letter = super::cycle(&Vec::from_iter(PAD_LETTERS.chars()), letter, step)
            }
            None => self.insert('A'),
        }
    }

    fn delete_selection(&mut self) {
        if std::mem::take(&mut self.is_selected) {
            self.letters.clear();
            self.cursor = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::input::Direction;
    use crate::render::Frame;
    use crate::ui::written;

    fn press(field: &mut TextField, keys: &[Key]) -> Option<FieldResponse> {
        let is_repeat = false;
        keys.iter().fold(None, |_, &key| {
            field.handle(Gesture::Key { key, is_repeat })
        })
    }

    fn type_text(field: &mut TextField, text: &str) {
        text.chars()
            .for_each(|letter| _ = field.handle(Gesture::Text(letter)));
    }

    #[test]
    fn typing_replaces_the_old_text_unless_the_cursor_has_moved() {
        let mut field = TextField::new("Player", 14);
        type_text(&mut field, " Оля");
        assert_eq!(field.text(), "Оля");
        let mut field = TextField::new("Jon", 14);
        press(&mut field, &[Key::Left]);
        type_text(&mut field, "h");
        assert_eq!(field.text(), "John");
    }

    #[test]
    fn keys_edit_at_the_cursor_and_stop_at_the_ends() {
        let mut field = TextField::new("山田太郎", 14);
        press(&mut field, &[Key::Right, Key::Delete, Key::Backspace]);
        press(
            &mut field,
            &[Key::Home, Key::Left, Key::Backspace, Key::Delete],
        );
        assert_eq!(field.text(), "田太");
        assert_eq!(
            press(&mut field, &[Key::Enter]),
            Some(FieldResponse::Accepted)
        );
        assert_eq!(
            press(&mut field, &[Key::Escape]),
            Some(FieldResponse::Cancelled)
        );
    }

    #[test]
    fn pasted_text_becomes_one_composed_line_within_the_limit() {
        let mut field = TextField::new("", 7);
        type_text(&mut field, "Zoe\u{308}\n\u{1b}Roe\u{301}ver");
        assert_eq!(field.text(), "Zoë Roé");
    }

    #[test]
    fn a_gamepad_spells_a_name() {
        let [up, right] =
            [Direction::Up, Direction::Right].map(|way| Key::Pad(PadButton::DPad(way)));
        let mut field = TextField::new("Player", 14);
        press(&mut field, &[up, up, right, up, up, up, up, right, right]);
        press(&mut field, &[Key::Pad(PadButton::West)]);
        assert_eq!(field.text(), "Bea");
    }

    #[test]
    fn a_long_text_scrolls_to_its_cursor() {
        let mut field = TextField::new("ABCDEFGHJKLNOPRSTU", 40);
        let shown = |field: &TextField| {
            // Room for four of these capitals, which are 7 pixels apart.
            field.draw(
                &mut Canvas::new(&mut Frame::new(64, 16), 1),
                Rect::new(0, 0, 36, 16),
            );
            written::take().pop().unwrap().0
        };
        assert_eq!(shown(&field), "RSTU");
        press(&mut field, &[Key::Home]);
        assert_eq!(shown(&field), "ABCD");
    }
}
