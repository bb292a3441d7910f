//! A small paint program. A [`Canvas`] holds colour and height; a [`Brush`] changes them inside a
//! shape; [`Canvas::lit`] turns the heights into highlights and shadows and gives a [`Picture`].

mod brush;
mod canvas;
mod lettering;
mod marks;
mod noise;
mod palette;
mod picture;
mod relief;
mod shapes;

pub use brush::Brush;
pub use canvas::Canvas;
use glam::{Vec2, Vec3, vec2, vec3};
pub use noise::{Noise, SeededRng, cell};
pub use picture::Picture;

/// A colour: either `0xRRGGBB`, or red, green and blue from 0 to 1.
pub trait Ink: Copy {
    fn rgb(self) -> Vec3;
}

impl Ink for u32 {
    fn rgb(self) -> Vec3 {
        let [_, red, green, blue] = self.to_be_bytes().map(f32::from);
        vec3(red, green, blue) / 255.0
    }
}

impl Ink for Vec3 {
    fn rgb(self) -> Vec3 {
        self
    }
}

/// A length in texels, whole or not, so that drawings need no `.0` after every number.
pub trait Texels: Copy + Into<f64> {
    fn real(self) -> f32 {
        self.into() as f32
    }
}

impl<T: Copy + Into<f64>> Texels for T {}

pub fn point(x: impl Texels, y: impl Texels) -> Vec2 {
    vec2(x.real(), y.real())
}

/// The point at `radius` from the origin, `turns` of a circle clockwise from the right.
pub fn polar(turns: f32, radius: impl Texels) -> Vec2 {
    Vec2::from_angle(turns * std::f32::consts::TAU) * radius.real()
}

/// A star's corners. Equal radii make a regular polygon.
pub fn star(centre: Vec2, points: i32, outer: f32, inner: f32, turns: f32) -> Vec<Vec2> {
    let corner = |index: i32| {
        let radius = if index % 2 == 0 { outer } else { inner };
        centre + polar(turns - 0.25 + index as f32 / (2 * points) as f32, radius)
    };
    (0..2 * points).map(corner).collect()
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// The colour `share` of the way along evenly spaced stops.
pub fn ramp(stops: &[u32], share: f32) -> Vec3 {
    let place = share.clamp(0.0, 0.9999) * (stops.len() - 1) as f32;
    let stop = place as usize;
    stops[stop].rgb().lerp(stops[stop + 1].rgb(), place.fract())
}

/// Every pair of one of `columns` and one of `rows`.
pub fn grid(columns: i32, rows: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (column, row)))
}
