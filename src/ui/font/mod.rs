//! The game's one font: proportional, seven pixels to a capital, with an outline.
//!
//! The letters are drawn in `glyphs.txt`. Those with accents are put together from a letter and a
//! mark, and each is kept as horizontal runs, which fill quickly at any whole-number scale. Other
//! scripts come from `fallback.rs`.

mod fallback;

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Rect;

/// From the top of a capital to the baseline.
pub const CAP_HEIGHT: i32 = 7;
/// From one line to the next, with room for descenders.
pub const LINE_HEIGHT: i32 = 12;
const SPACE_WIDTH: i32 = 3;
const MARK_HEIGHT: i32 = 2;
const CEDILLA: char = '¸';

/// A mark, the letters that have it, and the same letters without it.
const ACCENTS: [(char, &str, &str); 12] = [
    ('ˋ', "ÀÈÌÒÙàèìòù", "AEIOUaeıou"),
    ('ˊ', "ÁÉÍÓÚÝĆŃŚŹáéíóúýćńśź", "AEIOUYCNSZaeıouycnsz"),
    ('ˆ', "ÂÊÎÔÛâêîôû", "AEIOUaeıou"),
    ('˜', "ÃÑÕãñõ", "ANOano"),
    ('¨', "ÄËÏÖÜŸЁЇäëïöüÿ", "AEIOUYEIaeıouy"),
    ('˚', "ÅŮåů", "AUau"),
    ('ˇ', "ČĎĚŇŘŠŤŽčďěňřšťž", "CDENRSTZcdenrstz"),
    ('˘', "ĂĞЙăğ", "AGИag"),
    ('˙', "ĖİŻėż", "EIZez"),
    ('¯', "ĀĒĪŌŪāēīōū", "AEIOUaeıou"),
    ('˝', "ŐŰőű", "OUou"),
    (CEDILLA, "ÇŞȘȚĄĘçşșțąę", "CSSTAEcsstae"),
];

/// Characters that are drawn as others are.
const LOOK_ALIKES: [(&str, &str); 4] = [
    ("Đ‘’“”–—−", "Ð''\"\"---"),
    // Cyrillic, in both cases, and then Greek.
    ("АВЕКМНОРСТХІЈЅ", "ABEKMHOPCTXIJS"),
    ("аеорсухіјѕёї", "aeopcyxijsëï"),
    ("ΑΒΓΕΖΗΙΚΜΝΟΠΡΤΥΦΧοό", "ABГEZHIKMNOПPTYФXoó"),
];

/// Its shapes are runs of pixels, each one row high. Row 0 is the top of a capital.
#[derive(Clone)]
pub(super) struct Glyph {
    /// From this letter's left edge to the next one's.
    advance: i32,
    pub ink: Vec<Rect>,
    /// The ink grown by a pixel all round, and by one more below as a shadow.
    pub outline: Vec<Rect>,
    /// Of the outline.
    pub bounds: Rect,
}

/// A glyph being put together: its width and its pixels.
type Drawing = (i32, Vec<(i32, i32)>);

static DRAWINGS: LazyLock<HashMap<char, Drawing>> = LazyLock::new(|| {
    let mut drawings = read_drawings(include_str!("glyphs.txt"));
    drawings.insert(' ', (SPACE_WIDTH, Vec::new()));
    for (mark, accented, bare) in ACCENTS {
        for (accented, bare) in accented.chars().zip(bare.chars()) {
            let drawing = with_mark(&drawings[&bare], &drawings[&mark], mark == CEDILLA);
            drawings.insert(accented, drawing);
        }
    }
    for (alike, drawn) in LOOK_ALIKES
        .iter()
        .flat_map(|(a, b)| a.chars().zip(b.chars()))
    {
        drawings.insert(alike, drawings[&drawn].clone());
    }
    drawings
});

/// A character that no font has is shown as a box.
fn glyph(character: char) -> &'static Glyph {
    /// By 16-bit code, which is all that the fonts hold. Each is made when it is first needed.
    static GLYPHS: LazyLock<Vec<OnceLock<Option<Box<Glyph>>>>> =
        LazyLock::new(|| vec![OnceLock::new(); 1 << 16]);
    let make = || {
        let drawing = DRAWINGS.get(&character).cloned();
        let drawing = drawing.or_else(|| fallback::drawing(character))?;
        Some(Box::new(Glyph::new(drawing)))
    };
    let slot = GLYPHS.get(character as usize);
    (slot.and_then(|slot| slot.get_or_init(make).as_deref()))
        .unwrap_or_else(|| glyph(char::REPLACEMENT_CHARACTER))
}

/// An accent that follows its letter, as in a file's name on macOS, is joined to it.
fn composed(text: &str) -> Cow<'_, str> {
    match text.is_ascii() || is_nfc(text) {
        true => text.into(),
        false => text.nfc().collect(),
    }
}

/// The glyphs of a line, each with its left edge.
pub(super) fn lay_out(text: &str) -> Vec<(i32, &'static Glyph)> {
    let mut right = 0;
    let place = |glyph: &'static Glyph| {
        right += glyph.advance;
        (right - glyph.advance, glyph)
    };
    composed(text).chars().map(glyph).map(place).collect()
}

pub fn width(text: &str) -> i32 {
    let advances: i32 = composed(text)
        .chars()
        .map(|letter| glyph(letter).advance)
        .sum();
    (advances - 1).max(0)
}

/// The text, cut short with an ellipsis if it is wider than `max`.
pub fn shortened(text: &str, max: i32) -> String {
    if width(text) <= max {
        return text.to_owned();
    }
    let text = composed(text);
    let fitting = longest_start(&text, max - glyph('…').advance);
    format!("{}…", fitting.trim_end())
}

/// Breaks text into lines no wider than `max`: between words, or inside one that is too long,
/// which for a path is after a folder.
pub fn wrap(text: &str, max: i32) -> Vec<&str> {
    let mut lines = Vec::new();
    for mut rest in text.lines().map(str::trim) {
        while let Some(first) = rest.chars().next() {
            let fitting = longest_start(rest, max).len().max(first.len_utf8());
            let (start, is_clean) = (
                &rest[..fitting],
                fitting == rest.len() || rest[fitting..].starts_with(' '),
            );
            let after_folder = || start.rfind(['/', '\\']).map(|slash| slash + 1);
            let gap = start.rfind(' ').or_else(after_folder);
            let end = gap.filter(|_| !is_clean).unwrap_or(fitting);
            lines.push(rest[..end].trim_end());
            rest = rest[end..].trim_start();
        }
    }
    lines
}

/// As many letters as fit.
pub fn longest_start(text: &str, max: i32) -> &str {
    let mut right = -1;
    let overflow = text.char_indices().find(|(_, letter)| {
        right += glyph(*letter).advance;
        right > max
    });
    &text[..overflow.map_or(text.len(), |(index, _)| index)]
}

impl Glyph {
    fn new((width, pixels): Drawing) -> Self {
        let around = |&(x, y): &(i32, i32)| {
            (-1..=2).flat_map(move |down| (-1..=1).map(move |across| (x + across, y + down)))
        };
        let outline = runs(pixels.iter().flat_map(around).collect());
        Self {
            advance: width + 1,
            bounds: outline.iter().copied().fold(Rect::default(), Rect::union),
            outline,
            ink: runs(pixels),
        }
    }
}

fn runs(mut pixels: Vec<(i32, i32)>) -> Vec<Rect> {
    pixels.sort_by_key(|&(x, y)| (y, x));
    pixels.dedup();
    let run = |row: &[(i32, i32)]| Rect::new(row[0].0, row[0].1, row.len() as i32, 1);
    let touching = |left: &(i32, i32), right: &(i32, i32)| (left.0 + 1, left.1) == *right;
    pixels.chunk_by(touching).map(run).collect()
}

/// Each paragraph is a line of characters over the rows of their pictures.
fn read_drawings(sheet: &str) -> HashMap<char, Drawing> {
    let mut drawings = HashMap::new();
    let lines: Vec<&str> = sheet.lines().collect();
    for paragraph in lines.split(|line| line.is_empty()) {
        let characters: Vec<char> = paragraph[0].chars().filter(|c| *c != ' ').collect();
        for (y, row) in (0..).zip(&paragraph[1..]) {
            for (character, picture) in characters.iter().zip(row.split_whitespace()) {
                let (width, pixels): &mut Drawing = drawings.entry(*character).or_default();
                *width = picture.len() as i32;
                pixels.extend(picture.match_indices('#').map(|(x, _)| (x as i32, y)));
            }
        }
    }
    drawings
}

fn with_mark((width, letter): &Drawing, (mark_width, mark): &Drawing, below: bool) -> Drawing {
    let top = letter.iter().map(|(_, y)| *y).min().unwrap_or(0);
    let down = if below {
        CAP_HEIGHT
    } else {
        top - MARK_HEIGHT - 1
    };
    let across = (width - mark_width + 1).div_euclid(2);
    let placed = mark.iter().map(|(x, y)| (x + across, y + down));
    (*width, letter.iter().copied().chain(placed).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_drawn(character: char) -> bool {
        !std::ptr::eq(glyph(character), glyph(char::REPLACEMENT_CHARACTER))
    }

    #[test]
    fn latin_greek_cyrillic_and_common_cjk_are_drawn() {
        let alphabets = [
            ' '..='~',
            'À'..='ž',
            'Ạ'..='ỹ',
            'Σ'..='ώ',
            'Α'..='Ρ',
            'Ѐ'..='џ',
            'ぁ'..='ん',
            'ァ'..='ン',
        ];
        let names = "ҐґΆΌ山田太郎张伟陳龍김민준ー、。".chars();
        for letter in alphabets.into_iter().flatten().chain(names) {
            assert!(is_drawn(letter), "{letter}");
        }
        for other in ['\u{1b}', '\u{9b}', '\u{ffff}', '\u{1f600}', char::MAX] {
            assert!(!is_drawn(other), "{other:?}");
        }
    }

    #[test]
    fn small_letters_stand_on_the_baseline_and_are_as_high_as_an_x() {
        for letter in "xжнюшπα".chars() {
            let rows = || glyph(letter).ink.iter().map(|run| run.y);
            assert_eq!(
                (rows().min(), rows().max()),
                (Some(2), Some(CAP_HEIGHT - 1)),
                "{letter}"
            );
        }
    }

    #[test]
    fn a_separate_accent_joins_its_letter() {
        assert_eq!(width("Zoe\u{308}"), width("Zoë"));
    }

    #[test]
    fn wrapping_keeps_every_letter_within_the_width() {
        let text = "A shell bounces off /a/very/long/path/with/no/spaces and lands";
        for max in [8, 40, 100, 1000] {
            let lines = wrap(text, max);
            assert!(lines.iter().all(|line| width(line) <= max));
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        }
        assert_eq!(wrap("one two", width("one tw")), ["one", "two"]);
        assert_eq!(wrap("/one/two", width("/one/tw")), ["/one/", "two"]);
    }
}
