//! The barrel that the game adds to a model that has none: a tube with a collar at its mouth.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::assets::Surface;
use crate::assets::model::{Corner, SurfaceBuilder};

const BARREL_METRES: f32 = 2.4;

pub fn plain_barrel(pivot: Vec3) -> Vec<Surface> {
    const SIDES: usize = 8;
    /// Rings, as metres along it and a radius.
    const PROFILE: [(f32, f32); 7] = [
        (-0.2, 0.0),
        (-0.2, 0.17),
        (BARREL_METRES - 0.35, 0.12),
        (BARREL_METRES - 0.35, 0.17),
        (BARREL_METRES, 0.17),
        (BARREL_METRES, 0.1),
        (BARREL_METRES - 0.2, 0.0),
    ];
    let corner = |(along, radius): (f32, f32), side: usize| {
        let (sine, cosine) = (TAU * side as f32 / SIDES as f32).sin_cos();
        Corner {
            position: pivot + Vec3::new(sine * radius, cosine * radius, -along),
            ..Corner::default()
        }
    };
    let mut builder = SurfaceBuilder::default();
    for rings in PROFILE.windows(2) {
        for side in 0..SIDES {
            let corners = [(0, side), (0, side + 1), (1, side + 1), (1, side)];
            builder.add_face(&corners.map(|(ring, side)| corner(rings[ring], side)), true);
        }
    }
    builder.finish(&Surface {
        color: Vec3::new(0.36, 0.37, 0.4).extend(1.0),
        ..Surface::plain("barrel")
    })
}
