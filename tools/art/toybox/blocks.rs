//! Building blocks: one kind of toy for each material.

use glam::Vec2;

use super::playthings::{cellophane, frosting, perforated};
use super::{
    APPLE, BEECH, CHERRY, COBALT, CREAM, GRAPE, LEMON, PENCIL, ROSE, SKY, TANGERINE, TEAL, TIN,
    beech, daisy, felt, plastic, stitched, stud, under_lamps,
};
use crate::outlines;
use crate::pack::Pack;
use crate::paint::{Canvas, Ink, Picture, grid, point, polar, star};

const CENTRE: Vec2 = Vec2::splat(64.0);

pub fn add(pack: &mut Pack) {
    let blocks = [
        ("block_stone", die()),
        ("block_wood", alphabet()),
        ("block_metal", tinplate()),
        ("block_brick", brick()),
        ("block_glass", cellophane(TEAL)),
        ("block_ice", cake()),
        ("block_rubber", ball()),
        ("block_sand", biscuit()),
        ("block_cloth", cushion()),
        ("block_slime", jelly()),
    ];
    for (name, canvas) in blocks {
        pack.texture(name, under_lamps(canvas));
    }
    pack.texture(
        "block_electric",
        Picture::strip(4, |phase| battery(phase).lit()),
    );
}

fn cube(ink: u32) -> Canvas {
    let mut canvas = Canvas::panel(128, 128, ink.rgb() * 0.75);
    canvas
        .within(10)
        .inset(-10)
        .paint(ink)
        .dome(5, 9)
        .gloss(0.4);
    canvas
}

fn die() -> Canvas {
    let mut canvas = cube(CREAM);
    for pip in canvas.corners(33).into_iter().chain([CENTRE]) {
        canvas.disc(pip, 11).paint(PENCIL).dome(-4, 8);
    }
    canvas
}

fn alphabet() -> Canvas {
    let mut canvas = Canvas::panel(128, 128, BEECH);
    beech(canvas.within(0), BEECH);
    canvas.within(7).rim(9).paint(0x309050).raise(2.5, 2);
    canvas.text("B", CENTRE, 54, 14).paint(0x309050).raise(3, 2);
    canvas
}

fn tinplate() -> Canvas {
    let mut canvas = perforated(128, COBALT);
    for corner in canvas.corners(16) {
        canvas.disc(corner, 10).paint(TIN).level(3).dome(4, 6);
        canvas
            .line(corner - 5.0, corner + 5.0, 2.5)
            .shade(0.6)
            .raise(-2, 1);
    }
    canvas
}

fn brick() -> Canvas {
    let mut canvas = cube(CHERRY);
    for at in canvas.corners(35) {
        stud(&mut canvas, at, 18.0);
    }
    canvas
}

fn battery(phase: f32) -> Canvas {
    let mut canvas = cube(LEMON);
    plastic(canvas.disc(CENTRE, 44), GRAPE);
    canvas
        .polygon(&outlines::bolt(CENTRE, 31.0))
        .inset(-2)
        .halo(0xffffff, phase, 9)
        .glow(LEMON.rgb() * (1.0 + phase * 0.5));
    canvas
}

fn cake() -> Canvas {
    let mut canvas = frosting();
    canvas.within(0).rim(10).paint(SKY);
    for (column, row) in grid(8, 8).filter(|(column, row)| column % 7 == 0 || row % 7 == 0) {
        canvas
            .disc(point(column * 16 + 8, row * 16 + 8), 8)
            .paint(0xf4f8f8)
            .dome(4, 8);
    }
    canvas
}

fn ball() -> Canvas {
    let mut canvas = cube(TANGERINE);
    canvas
        .disc(CENTRE, 46)
        .paint(CREAM)
        .dome(10, 40)
        .inset(7)
        .paint(TEAL);
    canvas
        .polygon(&star(CENTRE, 5, 32.0, 14.0, 0.0))
        .inset(-2)
        .paint(LEMON);
    canvas
}

fn biscuit() -> Canvas {
    let mut canvas = cube(0xe4bc70);
    canvas.within(-8).rim(24).airbrush(0xb87838, 0.6, 10);
    for (column, row) in grid(4, 4) {
        canvas
            .disc(point(28 + column * 24, 28 + row * 24), 3)
            .shade(0.65)
            .dome(-2, 3);
    }
    canvas
}

fn cushion() -> Canvas {
    let mut canvas = cube(ROSE);
    stitched(felt(canvas.within(0), ROSE).gloss(0.0).dome(6, 30), 10);
    daisy(&mut canvas, CENTRE, 19.0, CREAM);
    canvas
}

fn jelly() -> Canvas {
    let mut canvas = cube(APPLE);
    for side in [-1, 1] {
        plastic(canvas.disc(CENTRE + point(side * 22, -14), 16), 0xffffff);
        canvas
            .disc(CENTRE + point(side * 19, -11 + side * 3), 7)
            .paint(PENCIL);
    }
    let smile = (2..=8)
        .map(|step| CENTRE + polar(step as f32 / 20.0, 32))
        .collect();
    canvas.strokes(&[smile], 5).paint(PENCIL);
    canvas
}
