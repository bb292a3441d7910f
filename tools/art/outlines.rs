//! Shapes that more than one pack draws.

use glam::Vec2;

use crate::paint::{SeededRng, point, polar};

/// Corners given in tenths of `radius`, placed about `centre`.
pub fn placed(corners: &[(i32, i32)], centre: Vec2, radius: f32) -> Vec<Vec2> {
    corners
        .iter()
        .map(|&(x, y)| centre + point(x, y) * radius / 10.0)
        .collect()
}

pub fn bolt(centre: Vec2, radius: f32) -> Vec<Vec2> {
    placed(
        &[(3, -10), (-6, 2), (-1, 2), (-3, 10), (6, -2), (1, -2)],
        centre,
        radius,
    )
}

/// A bolt about the origin, which jumps to a new angle in each frame.
pub fn spun_bolt(radius: f32, phase: f32) -> Vec<Vec2> {
    let turn = polar(phase * 1.4, 1);
    bolt(Vec2::ZERO, radius)
        .into_iter()
        .map(|corner| turn.rotate(corner))
        .collect()
}

/// A gothic arch hanging from its `apex`.
pub fn pointed_arch(apex: Vec2, half_width: f32, height: f32) -> Vec<Vec2> {
    let spring = point(-half_width, half_width * 3.0_f32.sqrt());
    let curve =
        (0..=8).map(|step| spring + polar((step as f32 / 8.0 - 1.0) / 6.0, 2.0 * half_width));
    let right: Vec<Vec2> = curve.chain([point(half_width, height)]).collect();
    let left = right.iter().rev().map(|corner| point(-corner.x, corner.y));
    right
        .iter()
        .copied()
        .chain(left)
        .map(|corner| apex + corner)
        .collect()
}

pub fn lightning(from: Vec2, to: Vec2, swing: f32, rng: &mut SeededRng) -> Vec<Vec2> {
    const KINKS: i32 = 7;
    let aside = (to - from).normalize().perp() * swing;
    let kinks = (1..KINKS)
        .map(|kink| from.lerp(to, kink as f32 / KINKS as f32) + aside * rng.between(-1.0, 1.0));
    [from].into_iter().chain(kinks).chain([to]).collect()
}

/// Debris, by the name of its sprite, in tenths of the sprite's radius.
pub const DEBRIS: [(&str, &[(i32, i32)]); 5] = [
    (
        "chip",
        &[(-7, -4), (-1, -8), (6, -5), (8, 2), (2, 7), (-6, 5)],
    ),
    ("shard", &[(0, -9), (5, 5), (1, 4), (-4, 8)]),
    (
        "splinter",
        &[(0, -9), (2, -3), (2, 8), (0, 5), (-2, 9), (-2, -4)],
    ),
    (
        "leaf",
        &[(0, -9), (3, -3), (3, 3), (0, 9), (-1, 2), (-2, -3)],
    ),
    (
        "scrap",
        &[
            (-6, -7),
            (3, -8),
            (4, -3),
            (6, -2),
            (5, 7),
            (2, 4),
            (0, 7),
            (-5, 3),
        ],
    ),
];

/// A piece of debris part of the way through a tumble. Sprites cannot turn, so their frames do.
pub fn tumbled(corners: &[(i32, i32)], centre: Vec2, radius: f32, phase: f32) -> Vec<Vec2> {
    let squash = point(0.8 + polar(phase * 2.0, 0.2).x, 1);
    let turned = |corner: Vec2| centre + polar(phase + 0.05, 1).rotate(corner * squash);
    placed(corners, Vec2::ZERO, radius)
        .into_iter()
        .map(turned)
        .collect()
}

/// The path of the logo's shell: off the floor, off the ceiling, and home.
pub fn logo_shot() -> Vec<Vec2> {
    vec![point(5, 44), point(40, 60), point(196, 4), point(243, 17)]
}

pub fn keyhole(centre: Vec2, radius: f32) -> Vec<Vec2> {
    let corners = [
        (-2, -10),
        (2, -10),
        (5, -7),
        (5, -3),
        (2, 0),
        (5, 10),
        (-5, 10),
        (-2, 0),
        (-5, -3),
        (-5, -7),
    ];
    placed(&corners, centre, radius)
}

pub fn flag(centre: Vec2, radius: f32) -> Vec<Vec2> {
    placed(
        &[(-6, -10), (9, -4), (-4, 2), (-4, 10), (-6, 10)],
        centre,
        radius,
    )
}
