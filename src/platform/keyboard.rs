//! Turns minifb's key reports into one press and one release for each stroke, on any layout.
//!
//! On X11 and Wayland minifb knows a key by its symbol, and says nothing of one that is not on a US
//! keyboard: no letter of a Russian layout, and most of AZERTY's digit row. Their characters still
//! arrive, so each stands for a short press of the US key in the same place.

use std::time::{Duration, Instant};

use super::input::{InputEvent, Key};

/// A character has no release, so its key is held for this long. That bridges the system's
/// auto-repeat, and is too short to start ours.
const STAND_IN_HOLD: Duration = Duration::from_millis(90);

/// Characters, and the US keys in their places. AZERTY's 4 and 6 are missing because they arrive
/// as the keys `'` and `-`; the default bindings cover those.
const STAND_INS: [(&str, &str); 2] = [
    (
        "йцукенгшщзхъфывапролджэячсмитьбюё",
        "qwertyuiop[]asdfghjkl;'zxcvbnm,.`",
    ),
    ("&é\"(è_çà", "12357890"),
];

pub enum Report {
    Key(minifb::Key, bool),
    Character(char),
}

pub struct Keyboard {
    keys_follow_layout: bool,
    down: Vec<Key>,
    stand_ins: Vec<(Key, Instant)>,
}

impl Keyboard {
    pub fn new(keys_follow_layout: bool) -> Self {
        Self {
            keys_follow_layout,
            down: Vec::new(),
            stand_ins: Vec::new(),
        }
    }

    pub fn translate(&mut self, reports: &[Report], now: Instant, events: &mut Vec<InputEvent>) {
        let expired = self.stand_ins.extract_if(.., |(_, until)| *until <= now);
        events.extend(expired.map(|(key, _)| InputEvent::KeyUp(key)));
        for report in reports {
            match *report {
                Report::Key(key, is_down) => {
                    events.extend(our_key(key).and_then(|key| self.change(key, is_down)));
                }
                Report::Character(character) if character.is_control() => {}
                Report::Character(character) => {
                    if let Some(key) = self.stand_in(character, reports) {
                        self.stand_ins.retain(|(held, _)| *held != key);
                        self.stand_ins.push((key, now + STAND_IN_HOLD));
                        events.push(InputEvent::KeyDown(key));
                    }
                    events.push(InputEvent::Text(character));
                }
            }
        }
    }

    pub fn release_all(&mut self) {
        self.down.clear();
        self.stand_ins.clear();
    }

    fn change(&mut self, key: Key, is_down: bool) -> Option<InputEvent> {
        if !is_down {
            self.down.retain(|held| *held != key);
            return Some(InputEvent::KeyUp(key));
        }
        (!self.down.contains(&key)).then(|| {
            self.down.push(key);
            InputEvent::KeyDown(key)
        })
    }

    /// The key that a character stands for, unless that key speaks for itself.
    fn stand_in(&self, character: char, reports: &[Report]) -> Option<Key> {
        let shifted = self.down.contains(&Key::LeftShift) || self.down.contains(&Key::RightShift);
        if !self.keys_follow_layout || (shifted && character.is_ascii()) {
            return None;
        }
        let lower = character.to_lowercase().next()?;
        let mut pairs = STAND_INS.iter().flat_map(|(a, b)| a.chars().zip(b.chars()));
        let placed = pairs.find(|(typed, _)| *typed == lower).map(|(_, us)| us);
        let key = Key::Char(placed.or((!lower.is_ascii()).then_some(lower))?);
        let is_reported = |report: &Report| match report {
            Report::Key(reported, _) => our_key(*reported) == Some(key),
            Report::Character(_) => false,
        };
        (!self.down.contains(&key) && !reports.iter().any(is_reported)).then_some(key)
    }
}

fn our_key(key: minifb::Key) -> Option<Key> {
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

    fn presses(reports: &[Report]) -> String {
        let mut events = Vec::new();
        Keyboard::new(true).translate(reports, Instant::now(), &mut events);
        let name = |event: &InputEvent| match event {
            InputEvent::KeyDown(key) => Some(key.to_string()),
            _ => None,
        };
        events.iter().filter_map(name).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn auto_repeat_is_dropped_and_taps_are_kept() {
        let strokes = [true, true, true, false, true, false];
        let reports = strokes.map(|is_down| Report::Key(minifb::Key::W, is_down));
        assert_eq!(presses(&reports), "W W");
    }

    #[test]
    fn russian_letters_and_azerty_digits_stand_for_their_places() {
        let reports: Vec<_> = "ццФыв_é&ä".chars().map(Report::Character).collect();
        assert_eq!(presses(&reports), "W W A S D 8 2 1 Ä");
    }

    #[test]
    fn a_key_that_is_reported_too_counts_once() {
        let reports = [Report::Key(minifb::Key::W, true), Report::Character('ц')];
        assert_eq!(presses(&reports), "W");
    }

    #[test]
    fn a_shifted_digit_is_not_taken_for_azerty() {
        let reports = [
            Report::Key(minifb::Key::LeftShift, true),
            Report::Key(minifb::Key::Key7, true),
            Report::Character('&'),
        ];
        assert_eq!(presses(&reports), "Shift 7");
    }

    #[test]
    fn a_stand_in_comes_up_by_itself() {
        let (mut keyboard, mut events, now) = (Keyboard::new(true), Vec::new(), Instant::now());
        keyboard.translate(&[Report::Character('ц')], now, &mut events);
        keyboard.translate(&[], now + STAND_IN_HOLD, &mut events);
        assert_eq!(events.last(), Some(&InputEvent::KeyUp(Key::Char('w'))));
    }
}
