//! Short messages that show over any screen, and go by themselves.

use std::collections::VecDeque;

use crate::ui::{Canvas, Pen, Rect, color, font};

const MOST_SHOWN: usize = 3;
const MOST_WAITING: usize = 20;
const MOST_LINES: usize = 8;
const WIDEST: i32 = 300;
const MARGIN: i32 = 4;
const BELOW_HINTS: i32 = 53;
const LEAST_SECONDS: f32 = 2.0;
const MOST_READING_SECONDS: f32 = 12.0;
const LETTERS_READ_PER_SECOND: f32 = 22.0;

struct Notice {
    text: String,
    seconds_left: f32,
    is_about_packs: bool,
    /// Where it was last drawn, and its usual place then, which changes with the screen.
    shown: Option<(Rect, Rect)>,
}

impl Notice {
    /// It stays where it is unless another place hides less, since moving words are hard to read.
    fn settle(&mut self, canvas: &Canvas, usual: Rect, area: Rect) -> Rect {
        let hidden = |place: &Rect| canvas.claimed_within(place.inset(-1, -1));
        let distance = |place: &Rect| place.centre().distance_squared(usual.centre());
        let columns = [
            area.left(usual.width),
            area.middle(usual.width, area.height),
            area.right(usual.width),
        ];
        let places = columns.into_iter().flat_map(|column| {
            let drops = (0..=area.height - usual.height).step_by(2);
            drops.map(move |down| column.top(usual.height).moved(0, down))
        });
        let last = (self.shown).and_then(|(place, then)| (then == usual).then_some(place));
        let place = (last.into_iter().chain([usual]).chain(places))
            .min_by_key(|place| (hidden(place), Some(*place) != last, distance(place)))
            .unwrap_or(usual);
        self.shown = Some((place, usual));
        place
    }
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
            shown: None,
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
                shown: None,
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

    /// Over a match they start lower down, and leave the top to its hints. Over a menu they start
    /// on the right, clear of its title. From there each moves to where it hides the least.
    pub fn draw(&mut self, canvas: &mut Canvas, is_over_match: bool) {
        let area = canvas.bounds().inset(MARGIN, MARGIN);
        for notice in self.queue.iter_mut().take(MOST_SHOWN) {
            let lines = font::wrap(&notice.text, WIDEST);
            let widest = lines.iter().map(|line| font::width(line)).max();
            let width = widest.unwrap_or(0) + 16;
            let height = lines.len().min(MOST_LINES) as i32 * font::LINE_HEIGHT + 8;
            let usual = match is_over_match {
                true => (area.top(height).middle(width, height)).moved(0, BELOW_HINTS),
                false => area.top(height).right(width),
            };
            let panel = notice.settle(canvas, usual, area);
            canvas.claim(panel);
            canvas.fill(panel.inset(2, 2), color::PANEL);
            canvas.rimmed_panel(panel, color::COOL);
            canvas.paragraph(panel.inset(8, 4), &notice.text, Pen::new(color::TEXT));
        }
    }
}
