//! Keyboard layouts. Keys are bound by their place, and labelled with what they type.
//!
//! Only the 48 keys that type letters, digits and signs differ between layouts. A place is known
//! by the character that a US keyboard has there.

use super::input::Key;

/// Each row of places, with the PC scan code of its first. Linux's key codes are the same.
const ROWS: [(u32, &str); 5] = [
    (2, "1234567890-="),
    (16, "qwertyuiop[]"),
    (30, "asdfghjkl;'`"),
    (43, "\\zxcvbnm,./"),
    // European keyboards have one more key, beside the left Shift.
    (86, "<"),
];
const PLACES: usize = 48;

/// The W3C's names for the places that are not letters or digits.
const SIGN_NAMES: [(char, &str); 12] = [
    ('-', "Minus"),
    ('=', "Equal"),
    ('[', "BracketLeft"),
    (']', "BracketRight"),
    (';', "Semicolon"),
    ('\'', "Quote"),
    ('`', "Backquote"),
    ('\\', "Backslash"),
    (',', "Comma"),
    ('.', "Period"),
    ('/', "Slash"),
    ('<', "IntlBackslash"),
];

/// Every place, with its scan code.
pub(super) fn places() -> impl Iterator<Item = (u32, char)> {
    (ROWS.into_iter()).flat_map(|(first, row)| (first..).zip(row.chars()))
}

/// The name of a place that is the same on every layout, such as `KeyW` or `Digit1`.
pub fn place_name(place: char) -> Option<String> {
    match place {
        'a'..='z' => Some(format!("Key{}", place.to_ascii_uppercase())),
        '0'..='9' => Some(format!("Digit{place}")),
        _ => (SIGN_NAMES.iter().find(|(sign, _)| *sign == place)).map(|(_, name)| name.to_string()),
    }
}

pub fn place_named(name: &str) -> Option<char> {
    let is_named =
        |place: &char| place_name(*place).is_some_and(|own| own.eq_ignore_ascii_case(name));
    places().map(|(_, place)| place).find(is_named)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// What each place types, in the order of `places`.
    typed: [char; PLACES],
    /// The same for the layout by which a bare character in the settings is read.
    primary: [char; PLACES],
}

/// The US layout.
impl Default for Layout {
    fn default() -> Self {
        Self::new(|_| None)
    }
}

impl Layout {
    /// From the character that each scan code types with no modifier.
    pub fn new(mut character: impl FnMut(u32) -> Option<char>) -> Self {
        let mut layout = Self {
            typed: [' '; PLACES],
            primary: [' '; PLACES],
        };
        for (index, (code, place)) in places().enumerate() {
            let typed = character(code).filter(|typed| !typed.is_control() && *typed != ' ');
            layout.typed[index] = typed.and_then(|c| c.to_lowercase().next()).unwrap_or(place);
            layout.primary[index] = place;
        }
        layout
    }

    /// On Linux, a bare character in the settings means the key that types it on the player's
    /// primary layout, if that is a Latin one. Elsewhere it means its place on a US keyboard.
    #[cfg(any(test, not(any(windows, target_os = "macos"))))]
    pub fn with_primary(mut self, primary: &Layout) -> Self {
        if primary.typed.contains(&'a') {
            self.primary = primary.typed;
        }
        self
    }

    /// What the player sees on the key. Every layout has the digits on its top row, though some
    /// need Shift for them.
    pub fn label(&self, key: Key) -> String {
        let index =
            places().position(|(_, place)| key == Key::Char(place) && !place.is_ascii_digit());
        index
            .map_or(key, |index| Key::Char(self.typed[index]))
            .to_string()
    }

    /// The key that a bare character in the settings means.
    pub fn key_named(&self, character: char) -> Key {
        let place = place_in(&self.primary, character).filter(|_| !character.is_ascii_digit());
        place.map_or_else(|| self.key_typing(character), Key::Char)
    }

    /// The key that types a character, or else the one that would on a US keyboard.
    pub(super) fn key_typing(&self, character: char) -> Key {
        let place = place_in(&self.typed, character).filter(|_| !character.is_ascii_digit());
        Key::Char(place.unwrap_or(character))
    }
}

fn place_in(layout: &[char; PLACES], character: char) -> Option<char> {
    let found = places().zip(layout).find(|(_, typed)| **typed == character);
    found.map(|((_, place), _)| place)
}

#[cfg(test)]
pub mod tests {
    use super::*;

    pub const FRENCH: &str = "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù²*wxcvbn,;:!<";
    pub const RUSSIAN: &str = "1234567890-=йцукенгшщзхъфывапролджэё\\ячсмитьбю./";

    /// As Linux reports it.
    pub fn layout(typed: &str) -> Layout {
        let mut typed = typed.chars();
        let layout = Layout::new(|_| typed.next());
        layout.with_primary(&layout)
    }

    #[test]
    fn keys_show_the_letters_of_the_layout() {
        let keys = [Key::Char('w'), Key::Char('a'), Key::Char('8'), Key::Space];
        let labels = |typed| keys.map(|key| layout(typed).label(key));
        assert_eq!(labels(FRENCH), ["Z", "Q", "8", "Space"]);
        assert_eq!(labels(RUSSIAN), ["Ц", "Ф", "8", "Space"]);
    }

    #[test]
    fn a_bare_character_means_the_key_that_types_it_or_else_its_us_place() {
        for (typed, character, place) in [
            (FRENCH, 'z', 'w'),
            (FRENCH, 'ù', '\''),
            (FRENCH, '8', '8'),
            (RUSSIAN, 'w', 'w'),
            (RUSSIAN, '.', '.'),
        ] {
            assert_eq!(layout(typed).key_named(character), Key::Char(place));
        }
        let mut typed = FRENCH.chars();
        let on_windows = Layout::new(|_| typed.next());
        assert_eq!(on_windows.key_named('z'), Key::Char('z'));
    }

    #[test]
    fn every_place_has_a_name_that_reads_back() {
        assert_eq!(places().count(), PLACES);
        for (_, place) in places() {
            assert_eq!(place_named(&place_name(place).unwrap()), Some(place));
        }
    }
}
