//! The faces of blocks. Each has a strong border, so that a stack can be counted from far off, and
//! a hue of its own, since what a block is made of decides what weapons do to it.

use glam::Vec2;

use super::masonry::{bricks, dress};
use super::nature::{glaze, ice, plank, slime, weave};
use super::{BRASS, BRIGHT_STEEL, GRIME, IRON, MORTAR, MOSS, RUST, SOOT, STEEL, TIMBER};
use crate::outlines;
use crate::pack::Pack;
use crate::paint::{Canvas, Ink, Picture, grid, point, polar, star};

const SIDE: i32 = 128;

pub fn add(pack: &mut Pack) {
    pack.surface("block_stone", stone());
    pack.surface("block_metal", metal());
    pack.surface("block_wood", wooden_crate());
    pack.texture("block_glass", glass().lit());
    pack.texture(
        "block_electric",
        Picture::strip(4, |phase| electric(phase).lit()),
    );
    pack.surface("block_brick", brick());
    pack.surface("block_ice", frozen());
    pack.surface("block_rubber", rubber());
    pack.surface("block_sand", sandbags());
    pack.surface("block_cloth", bale());
    pack.surface("block_slime", vat());
}

/// An iron border with a bolted plate at each corner.
fn frame(canvas: &mut Canvas, ink: impl Ink) {
    canvas
        .within(0)
        .rim(11)
        .paint(ink)
        .level(3)
        .raise(3, 2.5)
        .mottle(20, 0.08)
        .gloss(0.4);
    for corner in canvas.corners(11) {
        canvas
            .rect(corner.x - 11.0, corner.y - 11.0, 22, 22)
            .paint(ink)
            .shade(0.85)
            .level(5)
            .raise(3, 2)
            .stain(RUST, 12, 0.5);
        canvas.rivet(corner, 3.5);
    }
}

fn stone() -> Canvas {
    let mut canvas = Canvas::panel(SIDE, SIDE, MORTAR);
    let centre = canvas.centre();
    dress(canvas.within(0), 0xb0a690)
        .raise(3, 6)
        .inset(16)
        .shade(0.86)
        .raise(-4, 3);
    let quatrefoil = |uv: Vec2| {
        let lobes = (0..4)
            .map(|lobe| 19.0 - (uv * SIDE as f32).distance(centre + polar(lobe as f32 / 4.0, 20)));
        lobes
            .fold(f32::MIN, f32::max)
            .max(16.0 - (uv * SIDE as f32).distance(centre))
    };
    canvas
        .field(quatrefoil)
        .rough(0.5)
        .shade(1.18)
        .dome(3, 3)
        .inset(6)
        .shade(0.72)
        .raise(-5, 3);
    canvas.disc(centre, 9).shade(1.35).dome(6, 9);
    canvas.cracks(2, GRIME);
    canvas.specks(20, MORTAR, 1.6, -0.6);
    canvas
        .all()
        .stain(MOSS, 40, 0.3)
        .drips(GRIME, 0.25)
        .mottle(2, 0.05);
    canvas
}

fn metal() -> Canvas {
    let mut canvas = Canvas::panel(SIDE, SIDE, 0x667a90);
    canvas.all().mottle(32, 0.08).gloss(0.4);
    for rib in 0..6 {
        canvas
            .line(point(24 + rib * 16, 24), point(24 + rib * 16, 104), 10)
            .raise(3, 3);
    }
    canvas
        .rect(36, 48, 56, 32)
        .paint(0x8494a4)
        .level(4)
        .raise(1.5, 1.5);
    canvas
        .text("K7", canvas.centre(), 16, 3)
        .worn(0xf0e8d0, 0.95);
    frame(&mut canvas, 0x9ca6b0);
    canvas.scratches(26, BRIGHT_STEEL);
    canvas.all().drips(RUST, 0.4).mottle(2, 0.035);
    canvas
}

fn wooden_crate() -> Canvas {
    let mut canvas = Canvas::panel(SIDE, SIDE, GRIME);
    for board in 0..5 {
        plank(
            canvas.column(14 + board * 20, 19),
            TIMBER.rgb() * 0.86,
            Vec2::Y,
        );
    }
    let batten = TIMBER.rgb() * 1.1;
    plank(
        canvas.line(point(12, 116), point(116, 12), 17),
        batten,
        Vec2::splat(0.1),
    )
    .raise(3, 1);
    for edge in [0, 112] {
        plank(canvas.column(edge, 16), batten, Vec2::Y).raise(4, 1);
    }
    for edge in [0, 112] {
        plank(canvas.row(edge, 16), batten, Vec2::X).raise(5, 1);
    }
    for corner in canvas.corners(0) {
        canvas
            .polygon(&star(corner, 2, 27.0, 27.0, 0.0))
            .paint(IRON)
            .level(9)
            .raise(1.5, 1.5)
            .stain(RUST, 10, 0.6);
    }
    for corner in canvas.corners(8) {
        canvas.rivet(corner, 2.5);
    }
    canvas.rivets(point(40, 88), point(88, 40), 3, 1.5);
    canvas.all().stain(GRIME, 32, 0.25);
    canvas
}

fn glass() -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    glaze(&mut canvas, 0x6cc8c0, 0.3);
    canvas.within(0).rim(9).tint(0xa0ece0, 0.4);
    canvas
        .within(0)
        .raise(7, 9)
        .gloss(1.0)
        .rim(4)
        .tint(0xe0fff8, 0.9);
    canvas.within(9).rim(1).tint(0xf0fffc, 0.6);
    for (outer, inner) in canvas.corners(0).into_iter().zip(canvas.corners(9)) {
        canvas.line(outer, inner, 1).tint(0xffffff, 0.6);
    }
    canvas
}

fn electric(phase: f32) -> Canvas {
    let mut canvas = Canvas::panel(SIDE, SIDE, 0x485064);
    let centre = canvas.centre();
    canvas
        .within(0)
        .rim(24)
        .paint(0xe0b430)
        .stripes(SOOT, 20)
        .stain(GRIME, 16, 0.4);
    frame(&mut canvas, 0x586074);
    canvas
        .within(23)
        .paint(STEEL)
        .level(2)
        .raise(3, 2)
        .inset(4)
        .paint(0x142048)
        .raise(-4, 2);
    canvas
        .disc(centre, 36)
        .airbrush(0x2868e0, 0.6 + polar(phase, 0.2).x, 30);
    canvas.rng.0 = phase.to_bits();
    for terminal in canvas.corners(34) {
        let arc = outlines::lightning(terminal, centre, 7.0, &mut canvas.rng);
        canvas
            .strokes(&[arc], 1.3)
            .halo(0x58a8ff, 0.6, 4)
            .glow(0xc8ecff);
        canvas
            .disc(terminal, 5)
            .paint(0xc88048)
            .dome(4, 5)
            .gloss(1.0);
    }
    canvas
        .polygon(&outlines::bolt(centre, 27.0))
        .halo(0x70c0ff, 0.9, 7)
        .glow(0xf4fcff);
    canvas
}

fn brick() -> Canvas {
    let mut canvas = bricks(SIDE);
    canvas.all().shade(1.1);
    for (side, course) in grid(2, 4) {
        let width = if course % 2 == 0 { 26 } else { 15 };
        dress(
            canvas
                .rect(side * (SIDE - width), course * 32, width, 32)
                .paint(MORTAR)
                .level(1),
            0xb0a48c,
        );
    }
    canvas.within(0).rim(2).shade(0.75);
    canvas
}

fn frozen() -> Canvas {
    let mut canvas = ice(SIDE);
    canvas.all().tint(0xdcf0f8, 0.6).gloss(0.5).spall(48, 1.2);
    canvas.within(0).rough(2.5).raise(7, 9);
    canvas
        .within(-4)
        .rim(15)
        .rough(3)
        .airbrush(0xf0faff, 0.85, 6);
    canvas
}

/// A tyre in a rubber housing.
fn rubber() -> Canvas {
    let mut canvas = Canvas::panel(SIDE, SIDE, SOOT);
    let centre = canvas.centre();
    canvas.within(10).inset(-10).paint(0xc86c30).dome(7, 10);
    canvas
        .disc(centre, 55)
        .rim(31)
        .paint(0x4c4c52)
        .level(4)
        .dome(9, 15)
        .gloss(0.5);
    for groove in 0..24 {
        let turns = groove as f32 / 24.0;
        canvas
            .line(
                centre + polar(turns, 45),
                centre + polar(turns + 0.015, 53),
                3,
            )
            .shade(0.6)
            .raise(-2, 1);
    }
    canvas.disc(centre, 37).rim(2).worn(0xd8d4c8, 0.8);
    canvas
        .disc(centre, 24)
        .shade(0.8)
        .level(2)
        .inset(10)
        .shade(1.3)
        .dome(5, 10);
    canvas.all().stain(GRIME, 24, 0.3).mottle(2, 0.04);
    canvas
}

fn sandbags() -> Canvas {
    let mut canvas = Canvas::panel(SIDE, SIDE, 0x6c5c40);
    for (column, row) in grid(3, 4) {
        let (x, y) = (
            column as f32 * 64.0 - (row % 2) as f32 * 32.0,
            row as f32 * 32.0,
        );
        let sag = canvas.rng.between(-2.0, 2.0);
        let bag = canvas
            .line(
                point(x + 16.0, y + 16.0 + sag),
                point(x + 48.0, y + 16.0 - sag),
                36,
            )
            .rough(1);
        weave(
            bag.paint(0xc0a878)
                .vary(0.08)
                .level(0)
                .dome(10, 17)
                .bumps(20, 1.0),
        );
        for stitch in 0..4 {
            canvas
                .rect(x + 12.0, y + 8.0 + stitch as f32 * 4.5, 4, 1.5)
                .shade(0.65);
        }
    }
    canvas.within(0).rim(2).shade(0.7);
    canvas.all().stain(0x786444, 32, 0.35);
    canvas
}

/// Canvas roped round something soft.
fn bale() -> Canvas {
    let mut canvas = Canvas::panel(SIDE, SIDE, 0x485030);
    for (column, row) in grid(3, 3) {
        let (x, y) = ([0, 36, 92][column as usize], [0, 36, 92][row as usize]);
        let span = |index| if index == 1 { 56 } else { 36 };
        canvas
            .rect(x, y, span(column), span(row))
            .paint(0x849060)
            .dome(6, 14);
    }
    weave(canvas.all()).bumps(24, 2.0).stain(GRIME, 32, 0.3);
    canvas
        .text("B2", canvas.centre(), 18, 3)
        .worn(0xe0dcc0, 0.8);
    for place in [33, 89] {
        canvas
            .column(place, 6)
            .paint(0xd0b884)
            .stripes(0x9c8050, 5)
            .level(3)
            .dome(3, 3);
        canvas
            .row(place, 6)
            .paint(0xd0b884)
            .stripes(0x9c8050, 5)
            .level(4)
            .dome(3, 3);
    }
    canvas
}

/// A tank of slime behind a porthole.
fn vat() -> Canvas {
    let mut canvas = slime(0.0);
    let centre = canvas.centre();
    canvas.all().shade(1.3);
    let casing = canvas.field(|uv| (uv * SIDE as f32).distance(centre) - 42.0);
    casing
        .paint(0x667058)
        .level(3)
        .gloss(0.2)
        .mottle(24, 0.1)
        .drips(0x88b830, 0.9);
    frame(&mut canvas, IRON);
    canvas
        .disc(centre, 48)
        .rim(9)
        .paint(BRASS)
        .level(4)
        .dome(3, 4)
        .stain(MOSS, 12, 0.6);
    for bolt in 0..12 {
        canvas.rivet(centre + polar(bolt as f32 / 12.0, 43.5), 2);
    }
    canvas
}
