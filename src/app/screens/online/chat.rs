//! What has been said and what has happened, and the line that is being typed.
//!
//! It is a panel in the lobby, and a few lines that fade over a match. Other people's words are
//! only ever drawn as plain text, after their name or indented, so none can pass for the game's.

use std::collections::VecDeque;

use crate::net::limits::MAX_CHAT_CHARS;
use crate::platform::input::{Button, Key, PadButton};
use crate::ui::{
    Canvas, Color, FieldResponse, Gesture, Hotspots, Pen, Rect, TextField, color, font,
};

const MAX_KEPT: usize = 200;
const FLOATING_SECONDS: f32 = 9.0;
const ROW_HEIGHT: i32 = 11;
const FIELD_HEIGHT: i32 = 16;
const PHRASE_HEIGHT: i32 = 13;
const INDENT: i32 = 8;
/// For those with no keyboard at hand.
const PHRASES: [&str; 5] = ["Ready", "Wait", "Nice shot!", "Oops", "Good game"];

struct Line {
    /// With none, the game itself speaks.
    speaker: Option<String>,
    text: String,
    /// Of the speaker's name, or else of the whole line.
    color: Color,
    age_seconds: f32,
}

/// As much of a line as fits across.
struct TextRow<'a> {
    line: &'a Line,
    text: String,
    is_first: bool,
}

#[derive(Default)]
pub struct Chat {
    lines: VecDeque<Line>,
    field: Option<TextField>,
    /// The key that opened the field types a letter too, in the same frame.
    has_just_opened: bool,
    phrase: Option<usize>,
    phrase_buttons: Hotspots<usize>,
    /// Rows back from the newest.
    scroll: usize,
}

impl Chat {
    pub fn add_speech(&mut self, speaker: &str, color: Color, text: String) {
        self.add(Some(format!("{speaker}:")), text, color);
    }

    pub fn add_news(&mut self, text: impl Into<String>, color: Color) {
        self.add(None, text.into(), color);
    }

    fn add(&mut self, speaker: Option<String>, text: String, color: Color) {
        if self.lines.len() == MAX_KEPT {
            self.lines.pop_front();
        }
        self.lines.push_back(Line {
            speaker,
            text,
            color,
            age_seconds: 0.0,
        });
    }

    pub fn open(&mut self) {
        self.field = Some(TextField::new("", MAX_CHAT_CHARS));
        (self.has_just_opened, self.phrase) = (true, None);
    }

    pub fn is_typing(&self) -> bool {
        self.field.is_some()
    }

    pub fn advance(&mut self, seconds: f32) {
        self.has_just_opened = false;
        for line in &mut self.lines {
            line.age_seconds += seconds;
        }
    }

    /// Gives the line once it is to be sent.
    pub fn handle(&mut self, gesture: Gesture) -> Option<String> {
        let field = self.field.as_mut()?;
        let finished = match gesture {
            Gesture::Text(_) if self.has_just_opened => return None,
            Gesture::Click(Button::Left, at) => (self.phrase_buttons.at(at))
                .map(|phrase| PHRASES[phrase].to_owned())
                .unwrap_or_default(),
            Gesture::Click(..) => String::new(),
            _ if let Some(step) = phrase_step(gesture) => {
                let from = self.phrase.map_or(-step.max(0), |phrase| phrase as i32);
                let phrase = (from + step).rem_euclid(PHRASES.len() as i32) as usize;
                *field = TextField::new(PHRASES[phrase], MAX_CHAT_CHARS);
                self.phrase = Some(phrase);
                return None;
            }
            _ if let Some(rows) = scroll_step(gesture) => {
                self.scroll = self.scroll.saturating_add_signed(rows);
                return None;
            }
            _ => match field.handle(gesture)? {
                FieldResponse::Accepted => field.text(),
                FieldResponse::Cancelled => String::new(),
            },
        };
        (self.field, self.scroll) = (None, 0);
        Some(finished).filter(|text| !text.is_empty())
    }

    /// Fills the inside of a panel. `prompt` stands where the field will be.
    pub fn draw_in(&mut self, canvas: &mut Canvas, mut area: Rect, prompt: &str) {
        if self.is_typing() {
            self.draw_field(canvas, &mut area);
        } else {
            let place = area.cut_bottom(FIELD_HEIGHT).inset(0, 1);
            canvas.tint(place, color::INK, 0.7);
            canvas.prompt(place.inset(3, 0), prompt, color::DISABLED);
        }
        for row in self.rows(area, f32::INFINITY) {
            row.draw(canvas, area.cut_bottom(ROW_HEIGHT));
        }
    }

    /// The last few seconds' lines, down from the top of `area`.
    pub fn draw_floating(&mut self, canvas: &mut Canvas, mut area: Rect) {
        if self.is_typing() {
            canvas.claimed_panel(area, color::COOL);
            return self.draw_in(canvas, area.inset(4, 3), "");
        }
        area = area.inset(3, 0);
        for row in self.rows(area, FLOATING_SECONDS).iter().rev() {
            let place = area.cut_top(ROW_HEIGHT);
            let backing = place.left(row.indent() + font::width(&row.text));
            canvas.tint(backing.inset(-3, 0), color::PANEL, 0.8);
            row.draw(canvas, place);
        }
    }

    fn draw_field(&mut self, canvas: &mut Canvas, area: &mut Rect) {
        let Some(field) = &self.field else { return };
        field.draw(canvas, area.cut_bottom(FIELD_HEIGHT));
        self.phrase_buttons = Hotspots::default();
        let mut strip = Rect::default();
        for (index, phrase) in PHRASES.into_iter().enumerate() {
            let width = font::width(phrase) + 6;
            if width > strip.width {
                strip = area.cut_bottom(PHRASE_HEIGHT);
            }
            let button = strip.cut_left(width + 3).left(width).inset(0, 1);
            let (ground, ink) = match self.phrase == Some(index) {
                true => (color::AMBER, color::INK),
                false => (color::STEEL, color::QUIET),
            };
            canvas.fill(button, ground);
            canvas.text(button, phrase, Pen::new(ink).centred());
            self.phrase_buttons.add(canvas, button, index);
        }
    }

    /// Those that fit, the newest first.
    fn rows(&mut self, area: Rect, max_age_seconds: f32) -> Vec<TextRow<'_>> {
        let fitting = (area.height / ROW_HEIGHT).max(0) as usize;
        let mut rows: Vec<_> = (self.lines.iter().rev())
            .take_while(|line| line.age_seconds < max_age_seconds)
            .flat_map(|line| line.rows(area.width).into_iter().rev())
            .take(self.scroll + fitting)
            .collect();
        self.scroll = rows.len().saturating_sub(fitting);
        rows.split_off(self.scroll)
    }
}

impl Line {
    fn rows(&self, width: i32) -> Vec<TextRow<'_>> {
        let whole = match &self.speaker {
            Some(speaker) => format!("{speaker} {}", self.text),
            None => self.text.clone(),
        };
        let row = |(index, text): (usize, &str)| TextRow {
            line: self,
            text: text.to_owned(),
            is_first: index == 0,
        };
        let pieces = font::wrap(&whole, width - INDENT);
        pieces.into_iter().enumerate().map(row).collect()
    }
}

impl TextRow<'_> {
    fn indent(&self) -> i32 {
        if self.is_first { 0 } else { INDENT }
    }

    fn draw(&self, canvas: &mut Canvas, mut place: Rect) {
        place.cut_left(self.indent());
        let Some(speaker) = &self.line.speaker else {
            canvas.text(place, &self.text, Pen::new(self.line.color));
            return;
        };
        let mut words = self.text.as_str();
        if let Some(rest) = words.strip_prefix(speaker).filter(|_| self.is_first) {
            let name = canvas.text(place, speaker, Pen::new(self.line.color));
            place.cut_left(name.width + 4);
            words = rest.trim_start();
        }
        canvas.text(place, words, Pen::new(color::TEXT));
    }
}

/// A gamepad's up and down spell, so its bumpers go through the phrases.
fn phrase_step(gesture: Gesture) -> Option<i32> {
    match gesture {
        Gesture::Key { key, .. } => match key {
            Key::Down | Key::Tab | Key::Pad(PadButton::RightBumper) => Some(1),
            Key::Up | Key::Pad(PadButton::LeftBumper) => Some(-1),
            _ => None,
        },
        _ => None,
    }
}

fn scroll_step(gesture: Gesture) -> Option<isize> {
    match gesture {
        Gesture::Wheel(notches) => Some(notches as isize),
        Gesture::Key {
            key: Key::PageUp, ..
        } => Some(3),
        Gesture::Key {
            key: Key::PageDown, ..
        } => Some(-3),
        _ => None,
    }
}
