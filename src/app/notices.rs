//! Short messages that show at the top of any screen, and go by themselves.

use std::collections::VecDeque;

use crate::ui::{Canvas, Pen, color, font};

const MOST_SHOWN: usize = 3;
const MOST_WAITING: usize = 20;
const MOST_LINES: usize = 8;
const WIDEST: i32 = 300;
const LEAST_SECONDS: f32 = 2.0;
const MOST_READING_SECONDS: f32 = 12.0;
const LETTERS_READ_PER_SECOND: f32 = 22.0;

struct Notice {
    text: String,
    seconds_left: f32,
    is_about_packs: bool,
}

#[derive(Default)]
pub struct Notices {
    queue: VecDeque<Notice>,
}

impl Notices {
    pub fn post(&mut self, text: impl Into<String>) {
        self.enqueue(text.into(), false);
    }

    pub fn post_pack_problem(&mut self, text: String) {
        self.enqueue(text, true);
    }

    /// Once the packs have changed, what was wrong with them may no longer be.
    pub fn drop_pack_problems(&mut self) {
        self.queue.retain(|notice| !notice.is_about_packs);
    }

    /// Replaces earlier notices on the same topic, such as `Pack: Neon` with `Pack: Toybox`.
    pub fn post_state(&mut self, topic: &str, state: &str) {
        let start = format!("{topic}: ");
        self.queue.retain(|notice| !notice.text.starts_with(&start));
        self.queue.push_front(Notice {
            text: start + state,
            seconds_left: LEAST_SECONDS,
            is_about_packs: false,
        });
    }

    fn enqueue(&mut self, text: String, is_about_packs: bool) {
        let reading_seconds =
            (text.len() as f32 / LETTERS_READ_PER_SECOND).min(MOST_READING_SECONDS);
        self.queue.retain(|notice| notice.text != text);
        if self.queue.len() < MOST_WAITING {
            self.queue.push_back(Notice {
                text,
                seconds_left: LEAST_SECONDS + reading_seconds,
                is_about_packs,
            });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn advance(&mut self, seconds: f32) {
        for notice in self.queue.iter_mut().take(MOST_SHOWN) {
            notice.seconds_left -= seconds;
        }
        self.queue.retain(|notice| notice.seconds_left > 0.0);
    }

    /// Over a match they start lower down, and leave the top to its hints. Over a menu they keep
    /// to the right, clear of its title.
    pub fn draw(&self, canvas: &mut Canvas, is_over_match: bool) {
        let mut column = canvas.bounds().inset(0, if is_over_match { 56 } else { 4 });
        for Notice { text, .. } in self.queue.iter().take(MOST_SHOWN) {
            let lines = font::wrap(text, WIDEST);
            let width = lines.iter().map(|line| font::width(line)).max();
            let height = lines.len().min(MOST_LINES) as i32 * font::LINE_HEIGHT + 8;
            let (row, width) = (column.cut_top(height + 2), width.unwrap_or(0) + 16);
            let place = if is_over_match {
                row
            } else {
                row.inset(4, 0).right(width)
            };
            let panel = place.middle(width, height);
            canvas.fill(panel.inset(2, 2), color::PANEL);
            canvas.rimmed_panel(panel, color::COOL);
            canvas.paragraph(panel.inset(8, 4), text, Pen::new(color::TEXT));
        }
    }
}
