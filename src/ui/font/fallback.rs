//! Glyphs for the scripts that `glyphs.txt` lacks, from the bitmap fonts of the u8g2-fonts crate.
//! Their licences are in `packaging/FONT-LICENSES.txt`.

use std::collections::BTreeSet;
use std::convert::Infallible;

use embedded_graphics_core::Pixel;
use embedded_graphics_core::pixelcolor::BinaryColor;
use embedded_graphics_core::prelude::{Dimensions, DrawTarget, Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use u8g2_fonts::types::{FontColor, VerticalPosition};
use u8g2_fonts::{FontRenderer, fonts};

use super::{CAP_HEIGHT, Drawing, SPACE_WIDTH};

/// Latin, Greek and Cyrillic.
const ALPHABETS: FontRenderer = FontRenderer::new::<fonts::u8g2_font_t0_11_t_all>();
/// Simplified and traditional Chinese, kanji and kana.
const HAN: FontRenderer = FontRenderer::new::<fonts::u8g2_font_boutique_bitmap_9x9_t_all>();
const HANGUL: FontRenderer = FontRenderer::new::<fonts::u8g2_font_gulim11_t_korean2>();

/// Columns and rows, with row 0 at the top of a capital.
type Dots = BTreeSet<(i32, i32)>;

pub(super) fn drawing(character: char) -> Option<Drawing> {
    // The fonts hold 16-bit codes, and end their tables with the highest.
    if character.is_control() || character >= '\u{ffff}' {
        return None;
    }
    let dots = (render(&ALPHABETS, character).map(|dots| emboldened(lowered(dots))))
        .or_else(|| render(&HAN, character))
        .or_else(|| render(&HANGUL, character))?;
    let (Some(&(left, _)), Some(&(right, _))) = (dots.first(), dots.last()) else {
        return Some((SPACE_WIDTH, Vec::new()));
    };
    Some((
        right - left + 1,
        dots.iter().map(|(x, y)| (x - left, *y)).collect(),
    ))
}

fn render(font: &FontRenderer, character: char) -> Option<Dots> {
    let mut target = Target::default();
    let (origin, ink) = (
        Point::new(0, CAP_HEIGHT),
        FontColor::Transparent(BinaryColor::On),
    );
    font.render(
        character,
        origin,
        VerticalPosition::Baseline,
        ink,
        &mut target,
    )
    .ok()?;
    Some(target.0)
}

/// The alphabets are one row taller than our letters. Of the rows inside a small letter, the one
/// most like the row above it is dropped.
fn lowered(dots: Dots) -> Dots {
    let differences = |row: &i32| {
        let differs = |&&(x, y): &&(i32, i32)| {
            (y == *row && !dots.contains(&(x, y - 1)))
                || (y + 1 == *row && !dots.contains(&(x, y + 1)))
        };
        dots.iter().filter(differs).count()
    };
    let dropped = (2..CAP_HEIGHT - 1).min_by_key(differences).unwrap_or(0);
    let kept = dots.iter().filter(|(_, y)| *y != dropped);
    kept.map(|&(x, y)| (x, y + i32::from(y < dropped)))
        .collect()
}

/// Our strokes are two pixels wide and the alphabets' are one. Each is widened to the right, after
/// room has been made between those that are too close for that.
fn emboldened(dots: Dots) -> Dots {
    let has_gap_after = |dots: &Dots, x, y| {
        dots.contains(&(x, y)) && !dots.contains(&(x + 1, y)) && dots.contains(&(x + 2, y))
    };
    let is_narrow_gap =
        |&&(x, y): &&(i32, i32)| has_gap_after(&dots, x, y) && has_gap_after(&dots, x, y + 1);
    let gaps: BTreeSet<i32> = dots
        .iter()
        .filter(is_narrow_gap)
        .map(|(x, _)| x + 1)
        .collect();
    let mut spread = Dots::new();
    for &(x, y) in &dots {
        let moved = x + gaps.range(..x).count() as i32;
        spread.extend([(moved, y), (moved + i32::from(gaps.contains(&x)), y)]);
    }
    let widened =
        |&(x, y): &(i32, i32)| [(x, y), (x + i32::from(!has_gap_after(&spread, x, y)), y)];
    spread.iter().flat_map(widened).collect()
}

#[derive(Default)]
struct Target(Dots);

impl Dimensions for Target {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::with_center(Point::zero(), Size::new_equal(64))
    }
}

impl DrawTarget for Target {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        self.0
            .extend(pixels.into_iter().map(|Pixel(at, _)| (at.x, at.y)));
        Ok(())
    }
}
