//! Writing on a canvas.

use glam::IVec2;

use super::color::{self, Color};
use super::font::{self, CAP_HEIGHT, Glyph, LINE_HEIGHT};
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
    pub size: i32,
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
        let glyphs = font::lay_out(text);
        let bounds = (glyphs.iter()).map(|(left, glyph)| glyph.bounds.moved(*left, 0));
        let bounds = bounds.fold(Rect::default(), Rect::union).scaled(pen.size);
        let shown = bounds.moved(place.x, place.y).clipped(self.bounds());
        self.with_layer(shown, |layer| {
            layer.write_glyphs(place.corner() - shown.corner(), &glyphs, pen);
        });
    }

    fn write_glyphs(&mut self, corner: IVec2, glyphs: &[(i32, &Glyph)], pen: Pen) {
        let placed =
            |run: &Rect, left: i32| (run.moved(left, 0).scaled(pen.size)).moved(corner.x, corner.y);
        for &(left, glyph) in glyphs.iter().filter(|_| pen.color != color::INK) {
            if pen.size == 1 {
                for run in &glyph.outline {
                    self.fill(placed(run, left), color::INK);
                }
            } else {
                // Large letters keep a thin outline, with a shadow as deep as one of their pixels.
                for run in &glyph.ink {
                    let grown = placed(run, left).inset(-1, -1);
                    self.fill(grown.top(grown.height + pen.size), color::INK);
                }
            }
        }
        let shades: [Color; CAP_HEIGHT as usize] =
            std::array::from_fn(|row| pen.color_of_row(row as i32));
        for &(left, glyph) in glyphs {
            for run in &glyph.ink {
                self.fill(
                    placed(run, left),
                    shades[run.y.clamp(0, CAP_HEIGHT - 1) as usize],
                );
            }
        }
    }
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
