//! The signs that are let into the middle of a hall's floor, and the grey textures of the props.
//! Each pack lays them in its own way.

use glam::Vec2;

use crate::outlines::{bolt, keyhole, placed};
use crate::pack::Pack;
use crate::paint::{Brush, Canvas, Picture, grid, point, polar, star};

const SIDE: i32 = 128;
const MIDDLE: Vec2 = Vec2::splat(SIDE as f32 / 2.0);

/// A pack's way to fill a shape with a colour.
type Fill = fn(Brush, u32);
type Sign = fn(&mut Canvas, &dyn Fn(Brush));

/// They are muted, since whatever is bright on a floor is a warning.
pub fn add(pack: &mut Pack, fill: Fill) {
    let signs: [(&str, u32, Sign); 10] = [
        ("keyhole", 0x8c6c48, |canvas, fill| {
            fill(canvas.polygon(&keyhole(MIDDLE, 38.0)))
        }),
        ("waves", 0x40707c, waves),
        ("flame", 0x985838, |canvas, fill| {
            fill(canvas.polygon(&placed(&FLAME, MIDDLE, 42.0)))
        }),
        ("snowflake", 0xb8d0e0, snowflake),
        ("bolt", 0xa08c48, |canvas, fill| {
            fill(canvas.polygon(&bolt(MIDDLE, 42.0)))
        }),
        ("flower", 0xb0a888, flower),
        ("burst", 0x583c2c, |canvas, fill| {
            fill(canvas.polygon(&star(MIDDLE, 8, 46.0, 22.0, 0.0)))
        }),
        ("sun", 0xb09858, sun),
        ("bones", 0xb0ac94, bones),
        ("crown", 0xb89440, |canvas, fill| {
            fill(canvas.polygon(&placed(&CROWN, MIDDLE, 38.0)))
        }),
    ];
    for (name, ink, draw) in signs {
        let mut canvas = Canvas::clear(SIDE, SIDE);
        fill(canvas.disc(MIDDLE, 62).rim(5), ink);
        fill(canvas.disc(MIDDLE, 54).rim(2), ink);
        draw(&mut canvas, &|shape| fill(shape, ink));
        pack.few_colored_texture(&format!("inlay_{name}"), canvas.lit().masked());
    }
}

const FLAME: [(i32, i32); 10] = [
    (1, -10),
    (3, -3),
    (6, -5),
    (7, 3),
    (4, 8),
    (-3, 8),
    (-7, 4),
    (-6, -3),
    (-4, 0),
    (-3, -6),
];
const CROWN: [(i32, i32); 7] = [
    (-10, -6),
    (-5, 0),
    (0, -9),
    (5, 0),
    (10, -6),
    (8, 7),
    (-8, 7),
];

fn waves(canvas: &mut Canvas, fill: &dyn Fn(Brush)) {
    let wave = |y: f32| {
        (-8..=8)
            .map(|step| MIDDLE + point(step as f32 * 4.5, y + polar(step as f32 / 8.0, 5).y))
            .collect()
    };
    fill(canvas.strokes(&[-20.0, 0.0, 20.0].map(wave), 9));
}

fn snowflake(canvas: &mut Canvas, fill: &dyn Fn(Brush)) {
    let arms = (0..6).flat_map(|arm| {
        let at = |turns: f32, radius: i32| MIDDLE + polar(arm as f32 / 6.0 + turns, radius);
        [
            vec![MIDDLE, at(0.0, 44)],
            vec![at(-0.05, 38), at(0.0, 24), at(0.05, 38)],
        ]
    });
    fill(canvas.strokes(&Vec::from_iter(arms), 6));
}

fn flower(canvas: &mut Canvas, fill: &dyn Fn(Brush)) {
    for petal in 0..6 {
        fill(canvas.disc(MIDDLE + polar(petal as f32 / 6.0, 30), 14));
    }
    fill(canvas.disc(MIDDLE, 12));
}

fn sun(canvas: &mut Canvas, fill: &dyn Fn(Brush)) {
    let rays = star(MIDDLE, 12, 50.0, 26.0, 0.0);
    fill(canvas.polygon(&rays).clip(|at| at.distance(MIDDLE) - 24.0));
    fill(canvas.disc(MIDDLE, 19));
}

fn bones(canvas: &mut Canvas, fill: &dyn Fn(Brush)) {
    for quarter in 0..4 {
        let at = |turns: f32| MIDDLE + polar(quarter as f32 / 4.0 + 0.125 + turns, 37);
        fill(canvas.strokes(&[vec![MIDDLE, at(0.0)], vec![at(-0.025), at(0.025)]], 11));
    }
}

/// `fill` is given each slab, stone or plank of a texture, and `seam` shows between them.
pub fn add_prop_textures(
    pack: &mut Pack,
    seam: u32,
    fill: fn(Brush),
    finish: fn(&Canvas) -> Picture,
) {
    for (name, columns, rows) in [("plain", 1, 1), ("masonry", 2, 4), ("planks", 4, 1)] {
        let mut canvas = Canvas::new(64, 64, seam);
        let (width, height) = (64 / columns, 64 / rows);
        for (column, row) in grid(columns, rows) {
            let gap = i32::from(columns > 1);
            fill(canvas.rect(
                column * width + row % 2 * width / 2,
                row * height,
                width - gap,
                height - gap,
            ));
        }
        pack.few_colored_texture(&format!("prop_{name}"), finish(&canvas));
    }
    pack.few_colored_texture("prop_glow", Canvas::new(8, 8, 0xffffff).flat());
}
