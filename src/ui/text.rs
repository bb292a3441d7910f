//! Writing on a canvas.

use glam::IVec2;

use super::color::{self, Color};
use super::font::{self, CAP_HEIGHT, Glyph, LINE_HEIGHT, Run};
use super::{Canvas, Rect};

#[derive(Clone, Copy, PartialEq)]
enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy)]
pub struct Pen {
    color: Color,
    size: i32,
    align: Align,
}

impl Pen {
    /// Text in `INK` is meant for a bright ground, and has no outline.
    pub const fn new(color: Color) -> Self {
        Self {
            color,
            size: 1,
            align: Align::Left,
        }
    }

    pub const fn size(self, size: i32) -> Self {
        Self { size, ..self }
    }

    pub const fn centred(self) -> Self {
        let align = Align::Centre;
        Self { align, ..self }
    }

    pub const fn right(self) -> Self {
        let align = Align::Right;
        Self { align, ..self }
    }

    /// Letters are lit from above, like stamped metal. Small ones have little room for it.
    fn color_of_row(self, row: i32) -> Color {
        let depth = if self.size > 1 { 0.09 } else { 0.035 };
        match row - CAP_HEIGHT / 2 {
            _ if self.color == color::INK => self.color,
            below if below > 0 => color::mix(self.color, color::INK, depth * below.min(3) as f32),
            above => color::mix(self.color, color::WHITE, -1.5 * depth * above as f32),
        }
    }
}

impl Canvas<'_> {
    /// Writes one line half way down `rect`, cut short if it is too wide. Returns where it went.
    pub fn text(&mut self, rect: Rect, text: &str, pen: Pen) -> Rect {
        let text = font::shortened(text, rect.width / pen.size);
        let (width, height) = (font::width(&text) * pen.size, CAP_HEIGHT * pen.size);
        let x = match pen.align {
            Align::Left => rect.x,
            Align::Centre => rect.x + (rect.width - width) / 2,
            Align::Right => rect.end_x() - width,
        };
        let place = Rect::new(x, rect.y + (rect.height - height) / 2, width, height);
        self.write(place, &text, pen);
        self.claim(place);
        #[cfg(test)]
        written::note(text, place);
        place
    }

    /// Writes a line that floats, centred on a point, and is no part of any layout.
    pub fn label(&mut self, centre: IVec2, text: &str, pen: Pen) {
        let (width, height) = (font::width(text) * pen.size, CAP_HEIGHT * pen.size);
        self.write(Rect::around(centre, width, height), text, pen);
    }

    /// Writes wrapped lines from the top of `rect`, as many as fit. Returns the height used.
    pub fn paragraph(&mut self, mut rect: Rect, text: &str, pen: Pen) -> i32 {
        let (top, step) = (rect.y, LINE_HEIGHT * pen.size);
        let lines = font::wrap(text, rect.width / pen.size);
        let fitting = (rect.height / step).max(0) as usize;
        for (index, line) in lines.iter().enumerate().take(fitting) {
            // The last line that fits takes the rest, and so ends in an ellipsis.
            let rest = (index + 1 == fitting).then(|| lines[index..].join(" "));
            self.text(rect.cut_top(step), rest.as_deref().unwrap_or(line), pen);
        }
        rect.y - top
    }

    fn write(&mut self, place: Rect, text: &str, pen: Pen) {
        if pen.color != color::INK && pen.size == 1 {
            for run in runs(place, text, 1, |glyph| &glyph.outline) {
                self.fill(run, color::INK);
            }
        } else if pen.color != color::INK {
            // Large letters keep a thin outline, with a shadow as deep as one of their pixels.
            for run in runs(place, text, pen.size, |glyph| &glyph.ink) {
                let grown = run.inset(-1, -1);
                self.fill(grown.top(grown.height + pen.size), color::INK);
            }
        }
        let shades: [Color; CAP_HEIGHT as usize] =
            std::array::from_fn(|row| pen.color_of_row(row as i32));
        for run in runs(place, text, pen.size, |glyph| &glyph.ink) {
            let row = (run.y - place.y) / pen.size;
            self.fill(run, shades[row.clamp(0, CAP_HEIGHT - 1) as usize]);
        }
    }
}

/// The rectangles that make up one layer of a line of text.
fn runs(
    place: Rect,
    text: &str,
    size: i32,
    layer: fn(&Glyph) -> &[Run],
) -> impl Iterator<Item = Rect> {
    let mut next = 0;
    font::glyphs(text).flat_map(move |glyph| {
        let left = next;
        next += glyph.advance;
        layer(glyph).iter().map(move |run| {
            let rect = Rect::new(left + run.x, run.y, run.length, 1).scaled(size);
            rect.moved(place.x, place.y)
        })
    })
}

/// What this thread has written, so that tests can read the screen and check its layout.
#[cfg(test)]
pub mod written {
    use std::cell::RefCell;

    use super::Rect;

    thread_local! {
        static LINES: RefCell<Vec<(String, Rect)>> = RefCell::default();
    }

    pub(super) fn note(text: String, place: Rect) {
        LINES.with_borrow_mut(|lines| lines.push((text, place)));
    }

    pub fn take() -> Vec<(String, Rect)> {
        LINES.take()
    }
}
