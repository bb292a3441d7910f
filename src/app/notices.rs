//! Short messages that show over any screen, and go by themselves.

use std::collections::VecDeque;

use crate::ui::{Canvas, Pen, Rect, color, font};

const MAX_SHOWN: usize = 3;
const MAX_WAITING: usize = 20;
const MAX_LINES: usize = 8;
const WIDEST: i32 = 300;
const MARGIN: i32 = 4;
const MIN_SECONDS: f32 = 2.0;
const MAX_READING_SECONDS: f32 = 12.0;
const LETTERS_READ_PER_SECOND: f32 = 22.0;

struct Notice {
    text: String,
    seconds_left: f32,
    is_about_packs: bool,
    /// Where it was last drawn, and its usual place then, which changes with the screen.
    shown: Option<(Rect, Rect)>,
    lacks_room: bool,
}

impl Notice {
    fn new(text: String, seconds_left: f32, is_about_packs: bool) -> Self {
        Self {
            text,
            seconds_left,
            is_about_packs,
            shown: None,
            lacks_room: false,
        }
    }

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
        self.drop_state(topic);
        let notice = Notice::new(format!("{topic}: {state}"), MIN_SECONDS, false);
        self.queue.push_front(notice);
    }

    pub fn drop_state(&mut self, topic: &str) {
        let start = format!("{topic}: ");
        self.queue.retain(|notice| !notice.text.starts_with(&start));
    }

    fn enqueue(&mut self, text: String, is_about_packs: bool) {
        let reading_seconds =
            (text.len() as f32 / LETTERS_READ_PER_SECOND).min(MAX_READING_SECONDS);
        self.queue.retain(|notice| notice.text != text);
        if self.queue.len() < MAX_WAITING {
            let seconds = MIN_SECONDS + reading_seconds;
            self.queue
                .push_back(Notice::new(text, seconds, is_about_packs));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn advance(&mut self, seconds: f32) {
        let foremost = self.queue.iter_mut().take(MAX_SHOWN);
        for notice in foremost.filter(|notice| !notice.lacks_room) {
            notice.seconds_left -= seconds;
        }
        self.queue.retain(|notice| notice.seconds_left > 0.0);
    }

    /// Over a match they start low on the right, clear of the line of fire, and over a menu at the
    /// top. From there each moves to where it hides the least. All but the first wait for free room.
    pub fn draw(&mut self, canvas: &mut Canvas, is_over_match: bool) {
        let area = canvas.bounds().inset(MARGIN, MARGIN);
        let mut foremost: Vec<_> = self.queue.iter_mut().take(MAX_SHOWN).enumerate().collect();
        // Those that are being read keep their places.
        foremost.sort_by_key(|(_, notice)| notice.shown.is_none() || notice.lacks_room);
        for (rank, notice) in foremost {
            let lines = font::wrap(&notice.text, WIDEST);
            let widest = lines.iter().map(|line| font::width(line)).max();
            let width = widest.unwrap_or(0) + 16;
            let height = lines.len().min(MAX_LINES) as i32 * font::LINE_HEIGHT + 8;
            let usual = match is_over_match {
                true => area.bottom(height).right(width),
                false => area.top(height).right(width),
            };
            let panel = notice.settle(canvas, usual, area);
            notice.lacks_room = rank > 0 && canvas.claimed_within(panel) > 0;
            if notice.lacks_room {
                continue;
            }
            canvas.fill(panel.inset(2, 2), color::PANEL);
            canvas.claimed_panel(panel, color::COOL);
            canvas.paragraph(panel.inset(8, 4), &notice.text, Pen::new(color::TEXT));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Frame;
    use crate::ui::written;

    fn drawn(notices: &mut Notices, taken: Rect) -> Vec<(String, Rect)> {
        let mut frame = Frame::new(640, 480);
        let mut canvas = Canvas::new(&mut frame, 1);
        canvas.claim(taken);
        written::take();
        notices.draw(&mut canvas, false);
        written::take()
    }

    #[test]
    fn a_newcomer_does_not_move_what_is_being_read() {
        let (mut notices, nothing) = (Notices::default(), Rect::new(0, 0, 0, 0));
        notices.post("Kept");
        let before = drawn(&mut notices, nothing);
        notices.post_state("Sound", "off");
        let after = drawn(&mut notices, nothing);
        assert_eq!((after.len(), &after[0]), (2, &before[0]));
    }

    #[test]
    fn on_a_full_screen_they_take_turns() {
        let (mut notices, everything) = (Notices::default(), Rect::new(0, 0, 640, 480));
        notices.post("One");
        notices.post("Two");
        for expected in ["One", "Two"] {
            let lines = drawn(&mut notices, everything);
            assert_eq!((lines.len(), lines[0].0.as_str()), (1, expected));
            notices.advance(60.0);
        }
        assert!(notices.is_empty());
    }
}
