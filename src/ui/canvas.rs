//! Flat drawing over a frame, in interface pixels: squares of a whole number of real pixels.
//!
//! Everything is clipped to the frame, so a layout that does not fit is cut off and never panics.
//!
//! Filling a few real pixels at a time is slow, so what has fine detail, such as text, is first drawn
//! in a small *layer*, one pixel for each interface pixel, and then enlarged onto the frame by rows.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use glam::{FloatExt, IVec2, Vec2};

use super::Rect;
use super::color::{self, Color};
use crate::render::{Frame, Texture, prefetch};

/// Every layout fits this many interface pixels.
const MIN_LAYOUT: IVec2 = IVec2::new(400, 270);
/// Unless the player says otherwise, the scale is the largest that leaves this many. But text is
/// hard to read at a scale of 1, so 2 is taken as soon as layouts fit.
const PREFERRED_LAYOUT: IVec2 = IVec2::new(512, 340);

pub struct Canvas<'a> {
    frame: &'a mut Frame,
    scale: i32,
    claimed: Vec<Rect>,
}

impl<'a> Canvas<'a> {
    /// A `wanted_scale` of 0 follows the frame's size. Any other is lowered until layouts fit.
    pub fn new(frame: &'a mut Frame, wanted_scale: u8) -> Self {
        let size = IVec2::new(frame.width as i32, frame.height as i32);
        let scale = match wanted_scale {
            0 => (size / PREFERRED_LAYOUT)
                .min_element()
                .max((size / MIN_LAYOUT).min_element().min(2)),
            wanted => (size / MIN_LAYOUT).min_element().min(wanted.into()),
        };
        Self {
            frame,
            scale: scale.max(1),
            claimed: Vec::new(),
        }
    }

    pub fn frame(&self) -> &Frame {
        self.frame
    }

    /// Real pixels to one interface pixel.
    pub fn scale(&self) -> i32 {
        self.scale
    }

    pub fn bounds(&self) -> Rect {
        let across = |pixels: usize| (pixels as i32 + self.scale - 1) / self.scale;
        Rect::new(0, 0, across(self.frame.width), across(self.frame.height))
    }

    /// The frame's size in interface pixels, for projecting onto it.
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.frame.width as f32, self.frame.height as f32) / self.scale as f32
    }

    /// Asks what is drawn later to keep off a rectangle. Each line of text claims its own.
    pub fn claim(&mut self, rect: Rect) {
        self.claimed.push(rect);
    }

    pub fn is_unclaimed(&self, rect: Rect) -> bool {
        (self.claimed.iter()).all(|claim| claim.shared_area(rect) == 0)
    }

    /// How many claimed pixels something drawn here would hide.
    pub fn claimed_within(&self, rect: Rect) -> i32 {
        let shares = self.claimed.iter().map(|claim| claim.shared_area(rect));
        shares.sum()
    }

    #[inline]
    pub fn fill(&mut self, rect: Rect, color: Color) {
        let ((columns, rows), width) = (self.real_pixels(rect), self.frame.width);
        let pixels = &mut *self.frame.pixels;
        for row in rows {
            pixels[row * width..][columns.clone()].fill(color);
        }
    }

    /// Covers what is there with `color`, to an `opacity` from 0 to 1.
    pub fn tint(&mut self, rect: Rect, color: Color, opacity: f32) {
        /// The frame is far larger than a core's cache, so a panel's time goes in waiting for it.
        const PREFETCHED_ROW: usize = 3;
        const CACHE_LINE_PIXELS: usize = 16;
        let ((columns, rows), width) = (self.real_pixels(rect), self.frame.width);
        let (pixels, weight) = (&mut *self.frame.pixels, color::weight(opacity));
        // Plain x86 has no vector multiply.
        dispatch!(Level::new(), _ => for row in rows {
            let (row, below) = pixels[row * width..].split_at_mut(width);
            let ahead = (PREFETCHED_ROW - 1) * width + columns.start;
            let (lines, rest) = row[columns.clone()].as_chunks_mut::<CACHE_LINE_PIXELS>();
            for (index, line) in lines.iter_mut().enumerate() {
                if let Some(pixel) = below.get(ahead + index * CACHE_LINE_PIXELS) {
                    prefetch(pixel);
                }
                color::cover(line, color, weight);
            }
            color::cover(rest, color, weight);
        });
    }

    /// Enlarges a layer onto the frame. The top byte of each of its pixels is its transparency, so
    /// a plain colour is opaque.
    pub fn overlay(&mut self, corner: IVec2, layer: &Frame) {
        /// One store of this many pixels is faster than a loop over fewer.
        const STORE: usize = 8;
        let rect = Rect::new(corner.x, corner.y, layer.width as i32, layer.height as i32);
        let (shown, scale) = (rect.clipped(self.bounds()), self.scale as usize);
        if shown.width == 0 {
            return;
        }
        let mut enlarged = vec![0; shown.width as usize * scale + STORE];
        let mut rows = self.rows(shown);
        dispatch!(Level::new(), _ => for y in shown.y..shown.end_y() {
            let first = (y - rect.y) as usize * layer.width + (shown.x - rect.x) as usize;
            for (x, &pixel) in layer.pixels[first..][..shown.width as usize].iter().enumerate() {
                enlarged[x * scale..][..STORE].fill(pixel);
                if scale > STORE {
                    enlarged[x * scale..][..scale].fill(pixel);
                }
            }
            for row in rows.by_ref().take(scale) {
                for (pixel, &top) in row.iter_mut().zip(&enlarged) {
                    *pixel = color::over(top, *pixel);
                }
            }
        });
    }

    /// Draws in a clear layer, whose top left pixel is (0, 0), and lays that over `rect`.
    pub fn with_layer(&mut self, rect: Rect, draw: impl FnOnce(&mut Canvas)) {
        let mut layer = Frame::new(rect.width.max(0) as usize, rect.height.max(0) as usize);
        layer.pixels.fill(color::CLEAR);
        draw(&mut Canvas::new(&mut layer, 1));
        self.overlay(rect.corner(), &layer);
    }

    /// A tint that fades from `opacity` at the rectangle's left to nothing at its right.
    pub fn tint_fading(&mut self, rect: Rect, color: Color, opacity: f32) {
        const STEP: usize = 8;
        let span = (rect.width * self.scale) as f32;
        for row in self.rows(rect) {
            for (index, pixels) in row.chunks_mut(STEP).enumerate() {
                let along = (index * STEP) as f32 / span;
                let left = 1.0 - along.smoothstep(0.0, 1.0);
                color::cover(pixels, color, color::weight(opacity * left));
            }
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, color: Color) {
        let longest = self.size().element_sum();
        let steps = (to - from).abs().max_element().min(longest).ceil().max(1.0);
        for step in 0..=steps as i32 {
            let at = from.lerp(to, step as f32 / steps).floor().as_ivec2();
            self.fill(Rect::new(at.x, at.y, 1, 1), color);
        }
    }

    /// Fills a convex polygon: the pixels whose centres are inside it.
    pub fn polygon(&mut self, corners: &[Vec2], color: Color) {
        let heights = corners.iter().map(|corner| corner.y);
        let top = heights.clone().fold(f32::MAX, f32::min).max(0.0);
        let bottom = heights.fold(f32::MIN, f32::max).min(self.size().y);
        for y in top.round() as i32..bottom.round() as i32 {
            let (middle, mut left, mut right) = (y as f32 + 0.5, self.size().x, 0.0f32);
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                if (from.y <= middle) != (to.y <= middle) {
                    let x = from.x + (to.x - from.x) * (middle - from.y) / (to.y - from.y);
                    (left, right) = (left.min(x), right.max(x));
                }
            }
            let left = left.max(0.0).round() as i32;
            let right = right.min(self.size().x).round() as i32;
            self.fill(Rect::new(left, y, right - left, 1), color);
        }
    }

    pub fn disc(&mut self, centre: IVec2, radius: i32, color: Color) {
        for y in -radius..=radius {
            let half = ((radius * radius + radius / 2 - y * y) as f32).sqrt() as i32;
            let row = Rect::new(centre.x - half, centre.y + y, 2 * half + 1, 1);
            self.fill(row, color);
        }
    }

    /// Stretches a texture over a rectangle, one texel for each interface pixel.
    pub fn icon(&mut self, rect: Rect, texture: &Texture) {
        let is_twice_as_wide = |level| texture.mip(level).width as i32 >= 2 * rect.width.max(1);
        let mip = texture.mip((0..).take_while(|level| is_twice_as_wide(*level)).count());
        let columns = (0..rect.width).map(|x| x as usize * mip.width / rect.width as usize);
        let columns = Vec::from_iter(columns);
        self.with_layer(rect, |layer| {
            for (y, row) in layer.rows(layer.bounds()).enumerate() {
                let texels = &mip.texels[y * mip.height / rect.height as usize * mip.width..];
                for (pixel, &x) in row.iter_mut().zip(&columns) {
                    // From opacity to transparency.
                    *pixel = texels[x] ^ color::CLEAR;
                }
            }
        });
    }

    /// Stretches a picture over a rectangle, at the frame's full resolution.
    pub fn picture(&mut self, rect: Rect, picture: &Frame) {
        if picture.pixels.is_empty() {
            return;
        }
        let real = rect.scaled(self.scale);
        let (skipped_x, skipped_y) = ((-real.x).max(0) as usize, (-real.y).max(0) as usize);
        for (y, row) in (skipped_y..).zip(self.rows(rect)) {
            let source =
                &picture.pixels[y * picture.height / real.height as usize * picture.width..];
            for (x, pixel) in (skipped_x..).zip(row) {
                *pixel = source[x * picture.width / real.width as usize];
            }
        }
    }

    /// The real pixels under a rectangle, row by row.
    pub fn rows(&mut self, rect: Rect) -> impl Iterator<Item = &mut [u32]> {
        let ((columns, rows), width) = (self.real_pixels(rect), self.frame.width);
        let band = &mut self.frame.pixels[rows.start * width..rows.end * width];
        (band.chunks_mut(width.max(1))).map(move |row| &mut row[columns.clone()])
    }

    /// The frame's columns and rows that a rectangle covers.
    #[inline]
    fn real_pixels(&self, rect: Rect) -> (Range<usize>, Range<usize>) {
        let clipped = |start: i32, length: i32, limit: usize| {
            let real = |edge: i64| (edge * i64::from(self.scale)).clamp(0, limit as i64) as usize;
            real(start.into())..real(i64::from(start) + i64::from(length.max(0)))
        };
        (
            clipped(rect.x, rect.width, self.frame.width),
            clipped(rect.y, rect.height, self.frame.height),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scale_follows_the_window_and_never_crowds_a_layout() {
        let scale =
            |width, height, wanted| Canvas::new(&mut Frame::new(width, height), wanted).scale;
        assert_eq!(scale(1, 1, 0), 1);
        assert_eq!(scale(640, 480, 0), 1);
        assert_eq!(scale(800, 600, 0), 2);
        assert_eq!(scale(1280, 720, 0), 2);
        assert_eq!(scale(3840, 2160, 0), 6);
        assert_eq!(scale(1920, 1080, 2), 2);
        assert_eq!(scale(1920, 1080, 8), 4);
    }

    #[test]
    fn a_rectangle_covers_its_pixels_and_is_clipped_at_the_edges() {
        let mut frame = Frame::new(1280, 720);
        let mut canvas = Canvas::new(&mut frame, 2);
        canvas.fill(Rect::new(-5, -5, 8, 7), 1);
        canvas.fill(Rect::new(639, 359, i32::MAX, i32::MAX), 1);
        canvas.fill(Rect::new(50, 50, -4, 4), 1);
        assert_eq!(frame.pixels.iter().sum::<u32>(), 6 * 4 + 2 * 2);
    }

    #[test]
    fn a_layer_is_the_same_as_filling_each_pixel() {
        let spots = [(0, 0), (4, 3), (5, 3), (8, 6)].map(|(x, y)| Rect::new(x, y, 1, 1));
        for scale in [1, 3, 9] {
            let new_canvas = |frame| Canvas {
                frame,
                scale,
                claimed: Vec::new(),
            };
            let mut frames = [(); 2].map(|_| Frame::new(100, 91));
            frames
                .iter_mut()
                .for_each(|frame| frame.pixels.fill(color::TEXT));
            let [mut layered, mut filled] = frames.each_mut().map(new_canvas);
            for corner in [
                IVec2::new(-3, -2),
                IVec2::new(99, 90) / scale - IVec2::new(5, 3),
            ] {
                layered.with_layer(Rect::new(corner.x, corner.y, 9, 7), |layer| {
                    for (color, spot) in (1..).zip(spots) {
                        layer.fill(spot, color);
                        filled.fill(spot.moved(corner.x, corner.y), color);
                    }
                });
            }
            assert!(frames[0].pixels == frames[1].pixels, "{scale}");
        }
    }

    #[test]
    fn half_a_tint_is_the_mean() {
        let mut frame = Frame::new(1, 1);
        frame.pixels[0] = 0xff_20_40_80;
        Canvas::new(&mut frame, 0).tint(Rect::new(0, 0, 1, 1), 0x60_00_20, 0.5);
        assert_eq!(frame.to_rgb(), [0x40, 0x20, 0x50]);
    }
}
