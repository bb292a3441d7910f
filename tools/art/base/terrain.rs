//! The quarry's ground: mounds and hollows, cut along their contours into sand, dirt and grass.

use glam::{Vec2, Vec3, vec2};

use crate::pack::Pack;
use crate::paint::{Noise, ease, grid, point};
use crate::sculpt::GroundTriangle;

/// The floor of rooms/quarry.toml, which is water wherever the ground dips under it.
const SIZE_METRES: Vec2 = vec2(52.0, 40.0);
const STEP_METRES: f32 = 2.0;
/// x, z, radius and height.
const MOUNDS: [[f32; 4]; 7] = [
    [-15.0, -9.0, 11.0, 4.4],
    [16.0, 9.0, 11.0, 3.8],
    [10.0, -12.0, 8.0, 2.6],
    [-13.0, 12.0, 8.0, 2.2],
    [-2.5, 1.5, 9.0, -1.8],
    [4.0, -1.0, 7.0, -1.3],
    [-2.0, 13.0, 6.0, -0.5],
];
/// Each texture, and the heights between which it lies.
const LAYERS: [(&str, f32, f32); 3] = [
    ("sand", -9.0, 0.6),
    ("dirt", 0.6, 1.35),
    ("grass", 1.35, 9.0),
];

fn ground(at: Vec2) -> Vec3 {
    let mound =
        |[x, z, radius, height]: [f32; 4]| height * ease(radius, 0.0, at.distance(vec2(x, z)));
    let height = 0.95
        + MOUNDS.map(mound).iter().sum::<f32>()
        + Noise::new(3, 6, 5, 2).at(at / SIZE_METRES) * 0.35;
    // It meets the floor at the walls, or a gap would show when they are cut away.
    let inland = ease(0.0, 5.0, (SIZE_METRES / 2.0 - at.abs()).min_element());
    Vec3::new(at.x, 0.05 + (height - 0.05) * inland, at.y)
}

/// The part of a polygon where `depth` is positive.
fn clip(polygon: &[(Vec3, Vec3)], depth: impl Fn(Vec3) -> f32) -> Vec<(Vec3, Vec3)> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if depth(from.0) > 0.0 {
            kept.push(from);
        }
        if (depth(from.0) > 0.0) != (depth(to.0) > 0.0) {
            let share = depth(from.0) / (depth(from.0) - depth(to.0));
            kept.push((
                from.0.lerp(to.0, share),
                from.1.lerp(to.1, share).normalize(),
            ));
        }
    }
    kept
}

fn layer(min: f32, max: f32) -> Vec<GroundTriangle> {
    let corner = |(column, row): (i32, i32)| {
        let at = point(column, row) * STEP_METRES - SIZE_METRES / 2.0;
        let slope = |step| ground(at + step) - ground(at - step);
        (ground(at), slope(Vec2::Y).cross(slope(Vec2::X)).normalize())
    };
    let squares = (SIZE_METRES / STEP_METRES).as_ivec2();
    let mut triangles = Vec::new();
    for (x, z) in grid(squares.x, squares.y) {
        let [a, b, c, d] = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)].map(corner);
        let halves = if (x + z) % 2 == 0 {
            [[a, b, c], [a, c, d]]
        } else {
            [[a, b, d], [b, c, d]]
        };
        for half in halves {
            let piece = clip(&clip(&half, |at| at.y - min), |at| max - at.y);
            triangles.extend((2..piece.len()).map(|last| [piece[0], piece[last - 1], piece[last]]));
        }
    }
    triangles
}

pub fn add(pack: &mut Pack) {
    pack.ground(
        "quarry",
        &LAYERS.map(|(texture, min, max)| (texture, layer(min, max))),
    );
}
