//! Short messages that show at the top of any screen, and go by themselves.

use std::collections::VecDeque;

use crate::ui::{Canvas, Pen, Rect, color, font};

const MOST_SHOWN: usize = 3;
const MOST_WAITING: usize = 20;
const MOST_LINES: usize = 4;
const WIDEST: i32 = 300;
const LEAST_SECONDS: f32 = 2.0;
const LETTERS_READ_PER_SECOND: f32 = 22.0;

#[derive(Default)]
pub struct Notices {
    /// With the seconds that each has left.
    queue: VecDeque<(String, f32)>,
}

impl Notices {
    pub fn post(&mut self, text: impl Into<String>) {
        let text = text.into();
        let seconds = LEAST_SECONDS + text.len().min(200) as f32 / LETTERS_READ_PER_SECOND;
        self.queue.retain(|(waiting, _)| *waiting != text);
        if self.queue.len() < MOST_WAITING {
            self.queue.push_back((text, seconds));
        }
    }

    /// Replaces earlier notices on the same topic, such as `Pack: Neon` with `Pack: Toybox`.
    pub fn post_state(&mut self, topic: &str, state: &str) {
        let start = format!("{topic}: ");
        self.queue.retain(|(text, _)| !text.starts_with(&start));
        self.queue.push_front((start + state, LEAST_SECONDS));
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn advance(&mut self, seconds: f32) {
        for (_, left) in self.queue.iter_mut().take(MOST_SHOWN) {
            *left -= seconds;
        }
        self.queue.retain(|(_, left)| *left > 0.0);
    }

    /// Over a match they start lower down, and leave the top to its hints.
    pub fn draw(&self, canvas: &mut Canvas, is_over_match: bool) {
        let mut column = canvas.bounds().inset(0, if is_over_match { 56 } else { 4 });
        for (text, _) in self.queue.iter().take(MOST_SHOWN) {
            let lines = font::wrap(text, WIDEST);
            let width = lines.iter().map(|line| font::width(line)).max();
            let height = lines.len().min(MOST_LINES) as i32 * font::LINE_HEIGHT + 8;
            let panel: Rect = column
                .cut_top(height + 2)
                .middle(width.unwrap_or(0) + 16, height);
            canvas.fill(panel.inset(2, 2), color::PANEL);
            canvas.rimmed_panel(panel, color::COOL);
            canvas.paragraph(panel.inset(8, 4), text, Pen::new(color::TEXT));
        }
    }
}
