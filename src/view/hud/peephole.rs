//! A round gap in the dark backing of whatever panel covers a tank. The panel's writing stays.

use glam::IVec2;

use crate::ui::{Canvas, Rect, color};

/// A pixel with a channel this bright is writing or a rim, and not backing.
const WRITING_LEVEL: u8 = 0x98;
/// The gap fades out over this share of its radius.
const SOFT_SHARE: f32 = 0.35;
/// Some backing stays, so that the writing can be read against a bright wall.
const CLEAREST: f32 = 0.6;

pub struct Peephole {
    place: Rect,
    /// The real pixels of the picture there, row by row.
    picture: Vec<u32>,
}

impl Peephole {
    /// Before the panels are drawn.
    pub fn keep(canvas: &mut Canvas, place: Rect) -> Self {
        let mut picture = Vec::new();
        (canvas.rows(place)).for_each(|row| picture.extend_from_slice(row));
        Self { place, picture }
    }

    /// After them.
    pub fn open(self, canvas: &mut Canvas) {
        if canvas.is_unclaimed(self.place) {
            return;
        }
        let real = self.place.scaled(canvas.scale());
        let (first, radius) = (real.corner().max(IVec2::ZERO), real.width as f32 / 2.0);
        let mut picture = self.picture.into_iter();
        for (y, row) in (first.y..).zip(canvas.rows(self.place)) {
            for ((x, pixel), behind) in (first.x..).zip(row).zip(&mut picture) {
                let [_, channels @ ..] = pixel.to_be_bytes();
                let is_outline = *pixel & 0xff_ff_ff == color::INK;
                if *pixel != behind
                    && !is_outline
                    && channels.iter().all(|level| *level < WRITING_LEVEL)
                {
                    let out = (IVec2::new(x, y) - real.centre()).as_vec2().length() / radius;
                    *pixel = color::mix(
                        *pixel,
                        behind,
                        ((1.0 - out) / SOFT_SHARE).clamp(0.0, CLEAREST),
                    );
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Frame;

    #[test]
    fn the_picture_shows_through_the_backing_but_not_through_the_writing() {
        const TANK: u32 = 0x40_80_20;
        let mut frame = Frame::new(100, 100);
        frame.pixels.fill(TANK);
        let mut canvas = Canvas::new(&mut frame, 1);
        // It hangs over the screen's corner.
        let peephole = Peephole::keep(&mut canvas, Rect::around(IVec2::splat(10), 40, 40));
        canvas.claimed_panel(canvas.bounds(), color::STEEL);
        canvas.fill(Rect::new(12, 10, 1, 1), color::TEXT);
        peephole.open(&mut canvas);
        let at = |x: usize, y: usize| frame.pixels[y * 100 + x] & 0xff_ff_ff;
        let green = |pixel: u32| pixel >> 8 & 0xff;
        assert!(green(at(10, 10)) > green(TANK).midpoint(green(at(60, 60))));
        assert_eq!(at(12, 10), color::TEXT);
        assert_eq!(at(28, 28), at(60, 60));
        assert_ne!(at(60, 60), TANK);
    }
}
