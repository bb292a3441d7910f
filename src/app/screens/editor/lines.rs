//! Wireframes over the picture, seen through whatever is in front of them.

use glam::{Vec2, Vec3};

use super::orbit::{Orbit, View};
use super::widgets;
use crate::editor::{Piece, Solid};
use crate::ui::{Canvas, Color, Rect, color};

pub struct Lines<'a> {
    pub canvas: Canvas<'a>,
    pub orbit: &'a Orbit,
}

impl Lines<'_> {
    pub fn piece(&mut self, piece: &Piece, color: Color) {
        piece
            .solids
            .iter()
            .for_each(|solid| self.solid(solid, color));
        let Some(&first) = piece.solids.first() else {
            return;
        };
        let (min, max) = first.bounds();
        let (middle, faint) = (min.midpoint(max), color::mix(color, color::INK, 0.35));
        // A plumb line tells how high a thing hangs, and over what.
        if min.y > 0.2 && !piece.role.rests() && self.orbit.view == View::Free {
            self.line(middle.with_y(min.y), middle.with_y(0.0), faint);
            let foot = Solid::new(middle.with_y(0.0), Vec3::new(0.6, 0.0, 0.6));
            self.solid(&foot, faint);
        }
        if let Some(slide) = piece.entry.vec3("slide").or(piece.entry.vec3("path.0")) {
            let centre = first.centre + slide;
            self.solid(&Solid { centre, ..first }, faint);
        }
    }

    pub fn solid(&mut self, solid: &Solid, color: Color) {
        solid
            .edges()
            .for_each(|(from, to)| self.line(from, to, color));
    }

    /// Only the part that is on the screen is drawn.
    fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        let camera = self.orbit.camera();
        let [near, far] = [from, to].map(|it| (it - camera.position).dot(camera.forward()) - 0.2);
        let cut = from.lerp(to, near / (near - far));
        let ends = [(from, near), (to, far)]
            .map(|(end, depth)| self.orbit.project(if depth < 0.0 { cut } else { end }));
        let ([Some(from), Some(to)], false) = (ends, near.max(far) < 0.0) else {
            return;
        };
        let [from, to] = [from, to].map(|it| it / self.canvas.scale() as f32);
        let [one, other] = [Vec2::ZERO, self.canvas.size()].map(|edge| (edge - from) / (to - from));
        let (start, end) = (
            one.min(other).max_element().max(0.0),
            one.max(other).min_element().min(1.0),
        );
        if start <= end {
            let (from, to) = (from.lerp(to, start), from.lerp(to, end));
            self.canvas.line(from, to, color);
            self.canvas
                .line(from + 1.0, to + 1.0, color::mix(color, color::INK, 0.6));
        }
    }

    pub fn marquee(&mut self, one: Vec2, other: Vec2) {
        let [min, max] =
            [one.min(other), one.max(other)].map(|it| it.as_ivec2() / self.canvas.scale());
        let rect = Rect::new(min.x, min.y, max.x - min.x, max.y - min.y);
        self.canvas.tint(rect, color::COOL, 0.12);
        widgets::rim(&mut self.canvas, rect, color::COOL);
    }
}
