//! A puzzle's stars.

use glam::Vec2;

use crate::sim::Puzzle;
use crate::storage::progress::MAX_STARS;
use crate::ui::{Canvas, Color, Rect, color};
use crate::view::hud::goal::shots;

/// What a list says of a puzzle.
pub fn lesson_and_par(puzzle: &Puzzle) -> String {
    format!("{} Three stars for {}.", puzzle.lesson, shots(puzzle.par))
}

/// The earned stars land one after another, as `seconds` pass.
pub fn draw_stars(canvas: &mut Canvas, mut area: Rect, earned: u8, seconds: f32) {
    const SECONDS_APART: f32 = 0.25;
    const LANDING_SECONDS: f32 = 0.15;
    const RADIUS: f32 = 16.0;
    let width = area.width / i32::from(MAX_STARS);
    for star in 0..MAX_STARS {
        let centre = area.cut_left(width).centre().as_vec2();
        let since = seconds - SECONDS_APART * f32::from(star);
        draw_star(canvas, centre, RADIUS, color::STEEL);
        if star < earned && since >= 0.0 {
            let falling = (1.0 - since / LANDING_SECONDS).max(0.0);
            draw_star(canvas, centre, RADIUS * (1.0 + falling), color::AMBER);
        }
    }
}

/// An outlined star of ten facets, lit and shaded by turns.
fn draw_star(canvas: &mut Canvas, centre: Vec2, radius: f32, color: Color) {
    let facets = [
        color::mix(color, color::INK, 0.25),
        color::mix(color, color::WHITE, 0.3),
    ];
    for (radius, shades) in [(radius + 3.0, [color::INK; 2]), (radius, facets)] {
        let corner = |index: usize| {
            let reach = if index.is_multiple_of(2) {
                radius
            } else {
                0.48 * radius
            };
            centre + Vec2::from_angle((index as f32 / 10.0 - 0.25) * std::f32::consts::TAU) * reach
        };
        for facet in 0..10 {
            canvas.polygon(
                &[centre, corner(facet), corner(facet + 1)],
                shades[facet % 2],
            );
        }
    }
}
