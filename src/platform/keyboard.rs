//! Turns key reports into one press and one release for each stroke, on any layout.
//!
//! On Windows and macOS minifb knows a key by its place. On X11 and Wayland it knows it by its
//! symbol, and drops those that a US keyboard lacks. There the keys that type characters come from
//! scan codes, which are read beside minifb. The others still come from minifb, so that an input
//! method can keep them, and so that Caps Lock can be remapped as Esc or Ctrl.

use super::input::{InputEvent, Key};
use super::layout::{Layout, places};

/// macOS reports arrows and function keys as characters in this private range.
const FUNCTION_KEY_CHARACTERS: std::ops::RangeInclusive<char> = '\u{f700}'..='\u{f8ff}';
/// What Ctrl+V types on Windows, where AltGr cannot be told from Ctrl in any other way.
const CONTROL_V: char = '\u{16}';

/// What minifb's callback is told.
#[derive(Clone, Copy)]
pub enum Report {
    Key(minifb::Key, bool),
    Character(char),
}

/// A PC scan code, and whether its key went down.
pub type Stroke = (u32, bool);

#[derive(Default)]
pub struct Keyboard {
    pub layout: Layout,
    down: Vec<Key>,
    is_command_down: bool,
}

impl Keyboard {
    /// Appends the events of one poll. `strokes` is `None` where minifb knows keys by place.
    pub fn translate(
        &mut self,
        reports: &[Report],
        strokes: Option<&[Stroke]>,
        events: &mut Vec<InputEvent>,
    ) {
        let mut waiting = strokes.unwrap_or_default();
        for report in reports {
            match *report {
                Report::Character(character) => events.extend(self.type_character(character)),
                Report::Key(minifb::Key::LeftSuper | minifb::Key::RightSuper, _)
                    if !cfg!(target_os = "macos") => {}
                Report::Key(key @ (minifb::Key::LeftSuper | minifb::Key::RightSuper), is_down) => {
                    // minifb reports both keys at each change, the left one first.
                    let is_left_down = key == minifb::Key::RightSuper && self.is_command_down;
                    self.is_command_down = is_down || is_left_down;
                }
                Report::Key(key, is_down) => match from_minifb(key) {
                    Some(Key::Char(_)) if strokes.is_some() => {}
                    Some(key) => {
                        // Both lists hold this stroke, which shows what came before it.
                        let is_same = |&(code, down): &Stroke| {
                            (from_scan_code(code), down) == (Some(key), is_down)
                        };
                        if let Some(index) = waiting.iter().position(is_same) {
                            self.apply_strokes(&waiting[..index], events);
                            waiting = &waiting[index + 1..];
                        }
                        self.set_key(key, is_down, events);
                    }
                    None => {}
                },
            }
        }
        self.apply_strokes(waiting, events);
    }

    pub fn release_all(&mut self) {
        self.down.clear();
        self.is_command_down = false;
    }

    fn apply_strokes(&mut self, strokes: &[Stroke], events: &mut Vec<InputEvent>) {
        for &(code, is_down) in strokes {
            if let Some(key @ Key::Char(_)) = from_scan_code(code) {
                self.set_key(key, is_down, events);
            }
        }
    }

    fn set_key(&mut self, key: Key, is_down: bool, events: &mut Vec<InputEvent>) {
        if !is_down {
            self.down.retain(|held| *held != key);
            events.push(InputEvent::KeyUp(key));
        } else if !self.down.contains(&key) {
            self.down.push(key);
            events.push(InputEvent::KeyDown(key));
            let is_paste = match key {
                Key::Insert => self.is_either_down(Key::LeftShift, Key::RightShift),
                _ => self.is_shortcut() && key == self.layout.key_typing('v'),
            };
            events.extend(is_paste.then_some(InputEvent::Paste));
        }
    }

    fn type_character(&self, character: char) -> Option<InputEvent> {
        if cfg!(windows) && character == CONTROL_V {
            return Some(InputEvent::Paste);
        }
        let is_text = !character.is_control() && !FUNCTION_KEY_CHARACTERS.contains(&character);
        (is_text && !self.is_shortcut()).then_some(InputEvent::Text(character))
    }

    /// Whether the modifier that makes a letter a shortcut is down.
    fn is_shortcut(&self) -> bool {
        match cfg!(any(windows, target_os = "macos")) {
            true => self.is_command_down,
            false => self.is_either_down(Key::LeftCtrl, Key::RightCtrl),
        }
    }

    fn is_either_down(&self, left: Key, right: Key) -> bool {
        self.down.contains(&left) || self.down.contains(&right)
    }
}

/// The keys that type characters, and those whose order among them matters.
fn from_scan_code(code: u32) -> Option<Key> {
    Some(match code {
        1 => Key::Escape,
        14 => Key::Backspace,
        15 => Key::Tab,
        28 | 96 => Key::Enter,
        29 => Key::LeftCtrl,
        57 => Key::Space,
        97 => Key::RightCtrl,
        103 => Key::Up,
        105 => Key::Left,
        106 => Key::Right,
        108 => Key::Down,
        _ => Key::Char(places().find(|(own, _)| *own == code)?.1),
    })
}

fn from_minifb(key: minifb::Key) -> Option<Key> {
    use minifb::Key as Theirs;
    let counted_from = |first: Theirs| key as u8 - first as u8;
    let within = |first, last| (first..=last).contains(&key);
    let after = |first: u8, count: u8| char::from(first + count);
    Some(match key {
        _ if within(Theirs::Key0, Theirs::Key9) => {
            Key::Char(after(b'0', counted_from(Theirs::Key0)))
        }
        _ if within(Theirs::A, Theirs::Z) => Key::Char(after(b'a', counted_from(Theirs::A))),
        _ if within(Theirs::F1, Theirs::F15) => Key::Function(1 + counted_from(Theirs::F1)),
        _ if within(Theirs::NumPad0, Theirs::NumPad9) => {
            Key::Numpad(after(b'0', counted_from(Theirs::NumPad0)))
        }
        Theirs::NumPadDot => Key::Numpad('.'),
        Theirs::NumPadSlash => Key::Numpad('/'),
        Theirs::NumPadAsterisk => Key::Numpad('*'),
        Theirs::NumPadMinus => Key::Numpad('-'),
        Theirs::NumPadPlus => Key::Numpad('+'),
        Theirs::Apostrophe => Key::Char('\''),
        Theirs::Backquote => Key::Char('`'),
        Theirs::Backslash => Key::Char('\\'),
        Theirs::Comma => Key::Char(','),
        Theirs::Equal => Key::Char('='),
        Theirs::LeftBracket => Key::Char('['),
        Theirs::Minus => Key::Char('-'),
        Theirs::Period => Key::Char('.'),
        Theirs::RightBracket => Key::Char(']'),
        Theirs::Semicolon => Key::Char(';'),
        Theirs::Slash => Key::Char('/'),
        Theirs::Up => Key::Up,
        Theirs::Down => Key::Down,
        Theirs::Left => Key::Left,
        Theirs::Right => Key::Right,
        Theirs::Space => Key::Space,
        Theirs::Enter | Theirs::NumPadEnter => Key::Enter,
        Theirs::Escape => Key::Escape,
        Theirs::Tab => Key::Tab,
        Theirs::Backspace => Key::Backspace,
        Theirs::Insert => Key::Insert,
        Theirs::Delete => Key::Delete,
        Theirs::Home => Key::Home,
        Theirs::End => Key::End,
        Theirs::PageUp => Key::PageUp,
        Theirs::PageDown => Key::PageDown,
        Theirs::Pause => Key::Pause,
        Theirs::LeftShift => Key::LeftShift,
        Theirs::RightShift => Key::RightShift,
        Theirs::LeftCtrl => Key::LeftCtrl,
        Theirs::RightCtrl => Key::RightCtrl,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::layout::tests::{RUSSIAN, layout};

    const W: u32 = 17;
    const D: u32 = 32;
    const SPACE: u32 = 57;

    fn translate(reports: &[Report], strokes: Option<&[Stroke]>) -> Vec<InputEvent> {
        let mut keyboard = Keyboard {
            layout: layout(RUSSIAN),
            ..Keyboard::default()
        };
        let mut events = Vec::new();
        keyboard.translate(reports, strokes, &mut events);
        events
    }

    /// `+W` is a press and `-W` a release.
    fn keys(reports: &[Report], strokes: Option<&[Stroke]>) -> String {
        let name = |event: &InputEvent| match event {
            InputEvent::KeyDown(key) => Some(format!("+{key}")),
            InputEvent::KeyUp(key) => Some(format!("-{key}")),
            _ => None,
        };
        Vec::from_iter(translate(reports, strokes).iter().filter_map(name)).join(" ")
    }

    #[test]
    fn auto_repeat_is_dropped_and_taps_are_kept() {
        let strokes = [true, true, true, false, true, false];
        let reports = strokes.map(|is_down| Report::Key(minifb::Key::W, is_down));
        assert_eq!(keys(&reports, None), "+W -W +W -W");
    }

    #[test]
    fn keys_with_no_latin_symbol_are_held_together() {
        let reports = ['ц', 'в', 'в'].map(Report::Character);
        let strokes = [(W, true), (D, true), (D, true)];
        assert_eq!(keys(&reports, Some(&strokes)), "+W +D");
    }

    #[test]
    fn a_key_counts_by_its_place_and_not_its_symbol() {
        let on_azerty = [Report::Key(minifb::Key::Z, true), Report::Character('z')];
        assert_eq!(keys(&on_azerty, Some(&[(W, true)])), "+W");
    }

    #[test]
    fn keys_from_the_two_sources_stay_in_order() {
        let reports = [true, false].map(|is_down| Report::Key(minifb::Key::Space, is_down));
        let strokes = [W, SPACE, D].map(|code| [(code, true), (code, false)]);
        assert_eq!(
            keys(&reports, Some(strokes.as_flattened())),
            "+W -W +Space -Space +D -D"
        );
    }

    #[test]
    fn the_characters_that_macos_gives_arrows_are_not_text() {
        let reports = ['\u{f700}', '\u{f703}', '\u{1b}', 'é'].map(Report::Character);
        assert_eq!(translate(&reports, None), [InputEvent::Text('é')]);
    }

    #[test]
    fn the_systems_shortcut_pastes_and_types_nothing() {
        let (modifier, typed) = match std::env::consts::OS {
            "macos" => (minifb::Key::LeftSuper, 'м'),
            "windows" => (minifb::Key::LeftCtrl, CONTROL_V),
            _ => (minifb::Key::LeftCtrl, 'м'),
        };
        let reports = [
            Report::Key(modifier, true),
            Report::Key(minifb::Key::V, true),
            Report::Character(typed),
        ];
        let mut events = translate(&reports, None);
        events.retain(|event| !matches!(event, InputEvent::KeyDown(_)));
        assert_eq!(events, [InputEvent::Paste]);
    }
}
