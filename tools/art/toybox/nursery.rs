//! The room itself: floorboards, mats, wallpaper and what hangs on it.

use glam::Vec2;

use super::{
    APPLE, BEECH, CHERRY, COBALT, COCOA, CREAM, GRAPE, LEMON, RAINBOW, ROSE, SKY, TANGERINE, TEAL,
    beech, cloud, daisy, felt, plastic, stitched, under_lamps,
};
use crate::pack::Pack;
use crate::paint::{Canvas, Ink, grid, point, polar, star};

pub fn add(pack: &mut Pack) {
    let surfaces = [
        ("floor", parquet()),
        ("wood", boards(COCOA.rgb() * 1.25)),
        ("ceiling", starry(CREAM, LEMON)),
        ("wall", clouds(SKY)),
        ("frost_wall", starry(0x7898d8, CREAM)),
        ("rust_wall", stripes(0xf0b890)),
        ("siding", stripes(0xa0d4b4)),
        ("padding", quilt()),
        ("rock", cardboard()),
        ("glazing", panes()),
        ("pillar", candy()),
        ("frieze", wainscot()),
        ("concrete", roads()),
        ("rubber", jigsaw([0x78c0a0, 0x70b4d0])),
        ("tread", jigsaw([0x9890c0, 0xb0a8cc])),
        ("stone", jigsaw([0xb8b8c0, 0xd0c8bc])),
        ("tile", gingham(ROSE)),
        ("cloth", gingham(CHERRY)),
        ("grass", meadow()),
        ("dirt", corduroy(0x987860)),
        ("sand", corduroy(0xe8d498)),
    ];
    for (name, canvas) in surfaces {
        pack.texture(name, under_lamps(canvas));
    }
    pack.texture("sky", clouds(0x68b0f0).flat());
    for (name, canvas) in [("window", window()), ("banner", kite())] {
        pack.texture(name, canvas.lit().masked());
    }
    pack.texture("emblem", under_lamps(rug()).masked());
}

fn parquet() -> Canvas {
    let mut canvas = Canvas::new(256, 256, COCOA);
    for (column, row) in grid(2, 2) {
        for strip in 0..4 {
            let (x, y, across) = (column * 128, row * 128, column == row);
            let board = if across {
                canvas.rect(x, y + strip * 32, 128, 32)
            } else {
                canvas.rect(x + strip * 32, y, 32, 128)
            };
            let (width, height) = if across { (96, 4) } else { (4, 96) };
            board
                .inset(0.4)
                .paint(0xb89870)
                .vary(0.06)
                .raise(0.7, 1)
                .grain(width, height, 0.045);
        }
    }
    canvas
}

fn boards(ink: impl Ink) -> Canvas {
    let mut canvas = Canvas::new(128, 128, COCOA);
    for row in 0..4 {
        beech(canvas.row(row * 32, 31), ink).vary(0.06);
    }
    canvas
}

fn starry(paper: u32, ink: u32) -> Canvas {
    let mut canvas = Canvas::new(128, 128, paper);
    for at in [point(32, 32), point(96, 96)] {
        canvas
            .polygon(&star(at, 5, 14.0, 6.0, at.x / 900.0))
            .inset(-2)
            .paint(ink);
        canvas.disc(at + point(64, 0), 3).paint(ink);
    }
    canvas
}

fn clouds(paper: u32) -> Canvas {
    let mut canvas = Canvas::new(256, 256, paper);
    for at in [point(64, 64), point(192, 192)] {
        cloud(&mut canvas, at, 24.0);
    }
    canvas.all().tint(paper, 0.25);
    canvas
}

fn stripes(paper: u32) -> Canvas {
    let mut canvas = Canvas::new(128, 128, paper);
    for x in [0, 64] {
        canvas.column(x, 24).tint(CREAM, 0.8);
        for dot in 0..4 {
            canvas.disc(point(x + 44, dot * 32 + x / 4), 3).paint(CREAM);
        }
    }
    canvas
}

fn quilt() -> Canvas {
    let mut canvas = Canvas::new(128, 128, CREAM);
    for ((column, row), ink) in grid(2, 2).zip([ROSE, LEMON, SKY, 0xa0d4b4]) {
        stitched(
            felt(canvas.rect(column * 64, row * 64, 64, 64), ink)
                .tint(CREAM, 0.25)
                .dome(4, 16),
            5,
        );
    }
    canvas
}

/// A packing case that somebody has drawn on.
fn cardboard() -> Canvas {
    let mut canvas = Canvas::new(256, 256, 0xbca078);
    canvas
        .all()
        .each(|texel, spot| texel.height = polar(spot.at.x / 8.0, 0.2).x)
        .mottle(64, 0.03);
    canvas.row(0, 2).shade(0.7);
    canvas.row(-12, 26).tint(0xe0c088, 0.6).level(0.5);
    let sun = point(70, 80);
    canvas.disc(sun, 18).rim(4).worn(LEMON, 0.9);
    for ray in 0..9 {
        canvas
            .line(
                sun + polar(ray as f32 / 9.0, 25),
                sun + polar(ray as f32 / 9.0, 36),
                3,
            )
            .tint(LEMON, 0.8);
    }
    let house = [
        (160, 170),
        (162, 214),
        (214, 212),
        (212, 168),
        (184, 138),
        (160, 170),
        (212, 168),
    ];
    canvas
        .strokes(&[house.map(|(x, y)| point(x, y)).to_vec()], 3)
        .worn(CHERRY, 0.7);
    canvas
}

fn panes() -> Canvas {
    let mut canvas = clouds(0x98d0f0);
    for bar in [-5, 123] {
        canvas.column(bar, 10).paint(CREAM).level(0).dome(3, 4);
        canvas.row(bar, 10).paint(CREAM).level(0).dome(3, 4);
    }
    canvas
}

fn candy() -> Canvas {
    let mut canvas = Canvas::new(128, 128, CREAM);
    canvas.all().stripes(0xe87068, 64);
    canvas
}

fn wainscot() -> Canvas {
    let mut canvas = Canvas::new(128, 128, CREAM);
    for board in 0..4 {
        canvas.column(board * 32, 32).dome(1.5, 2);
    }
    plastic(canvas.row(0, 16).level(2), TEAL);
    canvas.row(108, 20).level(2).dome(2, 3);
    canvas
}

/// The play mat with streets on it.
fn roads() -> Canvas {
    let mut canvas = Canvas::new(256, 256, 0x9098a4);
    canvas
        .within(64)
        .inset(-26)
        .paint(CREAM)
        .inset(4)
        .paint(0x88bc70);
    for dash in [52, 96, 140, 184] {
        canvas.rect(dash, -2, 22, 4).paint(CREAM);
        canvas.rect(-2, dash, 4, 22).paint(CREAM);
    }
    canvas.rect(78, 104, 52, 40).paint(LEMON);
    canvas
        .polygon(&[point(70, 104), point(104, 72), point(138, 104)])
        .paint(CHERRY);
    canvas.rect(97, 122, 14, 22).paint(COBALT);
    canvas.rect(166, 160, 8, 30).paint(COCOA);
    canvas.disc(point(170, 150), 20).paint(0x509848);
    canvas
}

/// Foam mats that lock together.
fn jigsaw(inks: [u32; 2]) -> Canvas {
    let mut canvas = Canvas::new(256, 256, inks[0]);
    for corner in [point(0, 0), point(128, 128)] {
        let mat = |uv: Vec2| {
            let at = (uv * 256.0 - corner + 64.0).rem_euclid(Vec2::splat(256.0)) - 128.0;
            let knob = |centre: Vec2| 15.0 - at.abs().distance(centre);
            (64.0 - at.abs().max_element())
                .max(knob(point(75, 0)))
                .min(-knob(point(0, 53)))
        };
        canvas
            .field(mat)
            .paint(inks[1])
            .inset(-1)
            .rim(2)
            .shade(0.85)
            .raise(-1.5, 1);
    }
    canvas
}

fn gingham(ink: u32) -> Canvas {
    let mut canvas = Canvas::new(128, 128, CREAM);
    for band in [0, 64] {
        canvas.row(band, 32).tint(ink, 0.45);
        canvas.column(band, 32).tint(ink, 0.45);
    }
    canvas
}

fn meadow() -> Canvas {
    let mut canvas = Canvas::new(256, 256, APPLE);
    canvas.all().mottle(2, 0.025);
    for (x, y, ink) in [
        (40, 50, CREAM),
        (170, 90, ROSE),
        (100, 190, CREAM),
        (220, 220, SKY),
    ] {
        daisy(&mut canvas, point(x, y), 8.0, ink);
    }
    canvas
}

fn corduroy(ink: u32) -> Canvas {
    let mut canvas = Canvas::new(128, 128, ink);
    canvas
        .all()
        .each(|texel, spot| texel.height = polar(spot.at.y / 8.0, 0.4).x)
        .mottle(2, 0.025);
    canvas
}

fn window() -> Canvas {
    let mut canvas = Canvas::clear(128, 256);
    canvas.rect(8, 20, 112, 216).paint(0x98d8fc);
    canvas
        .polygon(&star(point(84, 74), 10, 25.0, 17.0, 0.0))
        .paint(TANGERINE);
    canvas.disc(point(84, 74), 16).paint(LEMON);
    cloud(&mut canvas, point(50, 156), 13.0);
    canvas
        .disc(point(84, 270), 84)
        .clip(|at| (at.x - 8.0).min(120.0 - at.x).min(236.0 - at.y))
        .paint(APPLE);
    for (column, row) in grid(2, 2) {
        canvas
            .rect(8 + column * 56, 20 + row * 108, 56, 108)
            .rim(4)
            .paint(CREAM)
            .raise(2, 2);
    }
    canvas
        .line(point(6, 238), point(122, 238), 11)
        .paint(CREAM)
        .level(2)
        .dome(3, 4);
    for side in [-1, 1] {
        let curtain = [
            (64, 12),
            (24, 12),
            (32, 90),
            (54, 150),
            (46, 214),
            (64, 214),
        ]
        .map(|(x, y)| point(64 + side * x, y));
        canvas
            .polygon(&curtain)
            .paint(CHERRY)
            .each(|texel, spot| texel.height = 5.0 + polar(spot.at.x / 10.0, 1).x);
    }
    canvas
        .line(point(4, 12), point(124, 12), 7)
        .paint(BEECH)
        .level(6)
        .dome(3, 4);
    canvas
}

fn kite() -> Canvas {
    let mut canvas = Canvas::clear(64, 128);
    let (cross, tips) = (
        point(32, 28),
        [point(32, 1), point(58, 28), point(32, 74), point(6, 28)],
    );
    let tail = |share: f32| point(32.0 + polar(share, 8).y, 74.0 + share * 52.0);
    canvas
        .strokes(
            &[(0..=10).map(|step| tail(step as f32 / 10.0)).collect()],
            2,
        )
        .paint(COCOA);
    for (quarter, ink) in [CHERRY, LEMON, COBALT, GRAPE].into_iter().enumerate() {
        canvas
            .polygon(&[cross, tips[quarter], tips[(quarter + 1) % 4]])
            .inset(-0.5)
            .paint(ink)
            .dome(2, 6);
        let knot = tail(0.2 + quarter as f32 * 0.24);
        canvas
            .polygon(&[(-7, -4), (7, 4), (7, -4), (-7, 4)].map(|(x, y)| knot + point(x, y)))
            .inset(-0.5)
            .paint(ink);
    }
    canvas
}

fn rug() -> Canvas {
    let mut canvas = Canvas::clear(256, 256);
    let centre = canvas.centre();
    for (ring, ink) in (0..).zip(RAINBOW) {
        canvas
            .disc(centre, 127 - ring * 14)
            .paint(ink)
            .tint(CREAM, 0.25)
            .rim(14)
            .dome(2, 6);
    }
    canvas.disc(centre, 43).paint(CREAM);
    felt(
        canvas.polygon(&star(centre, 5, 30.0, 14.0, 0.0)).inset(-3),
        LEMON,
    );
    canvas
}
