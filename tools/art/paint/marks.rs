//! Small details that many textures share.

use glam::Vec2;

use super::{Canvas, Ink, Texels, grid, point, polar};

impl Canvas {
    pub fn rivet(&mut self, at: Vec2, radius: impl Texels) {
        let radius = radius.real();
        self.disc(at + point(0, 1), radius + 2.0)
            .airbrush(0x2a1c12, 0.35, 2);
        self.disc(at, radius)
            .shade(1.45)
            .dome(radius * 0.9, radius)
            .gloss(0.7);
    }

    /// `count` rivets, with one at each end.
    pub fn rivets(&mut self, from: Vec2, to: Vec2, count: i32, radius: impl Texels) {
        for rivet in 0..count {
            self.rivet(
                from.lerp(to, rivet as f32 / (count - 1) as f32).round(),
                radius,
            );
        }
    }

    /// The four points that are `inset` from the canvas's corners.
    pub fn corners(&self, inset: impl Texels) -> Vec<Vec2> {
        let span = self.size.as_vec2() - 2.0 * inset.real();
        grid(2, 2)
            .map(|(x, y)| point(x, y) * span + inset.real())
            .collect()
    }

    /// A crooked path that keeps roughly to one heading.
    pub fn wander(&mut self, mut at: Vec2, turns: f32, steps: i32, stride: f32) -> Vec<Vec2> {
        let mut path = vec![at];
        for _ in 0..steps {
            at += polar(turns + self.rng.between(-0.14, 0.14), stride);
            path.push(at);
        }
        path
    }

    pub fn cracks(&mut self, count: i32, ink: impl Ink) {
        for _ in 0..count {
            let (start, turns) = (self.anywhere(), self.rng.between(0.0, 1.0));
            let crack = self.wander(start, turns, 8, 5.0);
            let branch = self.wander(crack[4], turns + 0.17, 3, 4.0);
            self.strokes(&[crack, branch], 1.1)
                .tint(ink, 0.4)
                .raise(-0.9, 0.5);
        }
    }

    pub fn scratches(&mut self, count: i32, ink: impl Ink) {
        for _ in 0..count {
            let start = self.anywhere();
            let length = polar(self.rng.between(0.0, 1.0), self.rng.between(3.0, 14.0));
            self.line(start, start + length, 0.7).tint(ink, 0.3);
        }
    }

    /// Pebbles, or with a negative height, pits.
    pub fn specks(&mut self, count: i32, ink: impl Ink, largest: f32, height: f32) {
        for _ in 0..count {
            let (at, radius) = (
                self.anywhere(),
                self.rng.between(0.6, 1.0).powi(2) * largest,
            );
            self.disc(at, radius)
                .tint(ink, 0.6)
                .vary(0.15)
                .dome(height * radius, radius);
        }
    }

    /// A sunken opening with horizontal slats.
    pub fn vent(&mut self, x: i32, y: i32, width: i32, height: i32) {
        self.rect(x, y, width, height).shade(0.35).raise(-3, 1);
        for slat in (y + 2..y + height - 2).step_by(5) {
            self.rect(x + 1, slat, width - 2, 3)
                .shade(2.6)
                .raise(2, 1.5);
        }
    }
}
