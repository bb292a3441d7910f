//! Stone, brick, concrete and tile.

use super::{BRASS, GRIME, IRON, MORTAR, MOSS, RUST, STONE};
use crate::pack::Pack;
use crate::paint::{Brush, Canvas, Ink, cell, grid, point, polar, star};

pub fn add(pack: &mut Pack) {
    pack.surface("floor", flagstones());
    pack.surface("wall", ashlar(&[0x94826a, 0x8c7c68, 0x9c8a70, 0x857a6a]));
    pack.surface("frost_wall", frost_wall());
    pack.surface("stone", cobbles());
    pack.surface("brick", bricks(256));
    pack.surface("tile", tiles());
    pack.surface("concrete", concrete());
    pack.surface("pillar", pillar());
    pack.surface("frieze", frieze());
    pack.texture("emblem", emblem().lit().masked());
}

/// One dressed stone: chipped at the edges, and flaking.
pub fn dress(stone: Brush, ink: impl Ink) -> Brush {
    stone
        .rough(1.3)
        .paint(ink)
        .vary(0.07)
        .dome(3, 4)
        .mottle(28, 0.08)
        .bumps(14, 0.55)
        .spall(30, 0.9)
}

fn flagstones() -> Canvas {
    // In half metres: x, y, width, height. Some run off the edge, to hide the repeat.
    const SLABS: [[i32; 4]; 11] = [
        [0, 0, 3, 2],
        [3, 0, 2, 3],
        [5, -1, 3, 3],
        [-1, 2, 2, 3],
        [1, 2, 2, 2],
        [5, 2, 2, 2],
        [1, 4, 2, 2],
        [3, 3, 2, 3],
        [5, 4, 2, 3],
        [-1, 5, 2, 2],
        [1, 6, 4, 2],
    ];
    let mut canvas = Canvas::new(256, 256, MORTAR);
    for [x, y, width, height] in SLABS.into_iter().chain([[0, 7, 1, 1]]) {
        let ink = canvas.rng.pick(&[0x807e7a, 0x7b7b79, 0x85807a]);
        dress(
            canvas.rect(x * 32 + 1, y * 32 + 1, width * 32 - 2, height * 32 - 2),
            ink,
        );
    }
    canvas.cracks(4, GRIME);
    canvas.specks(50, 0x66625c, 1.6, -0.5);
    canvas.all().stain(0x5c5344, 64, 0.35).mottle(2, 0.045);
    canvas
}

fn ashlar(inks: &[u32]) -> Canvas {
    const COURSES: [(i32, &[i32]); 6] = [
        (48, &[96, 72, 88]),
        (40, &[64, 104, 88]),
        (40, &[80, 48, 64, 64]),
        (48, &[112, 64, 80]),
        (32, &[56, 72, 56, 72]),
        (48, &[88, 96, 72]),
    ];
    let mut canvas = Canvas::new(256, 256, MORTAR);
    let mut y = 0;
    for (height, lengths) in COURSES {
        let mut x = y * 7 / 8;
        for length in lengths {
            let ink = canvas.rng.pick(inks);
            dress(canvas.rect(x + 1, y + 1, length - 2, height - 2), ink)
                .dome(2, 9)
                .bumps(20, 1.0);
            x += length;
        }
        y += height;
    }
    canvas.cracks(4, GRIME);
    canvas.specks(60, MORTAR, 1.8, -0.6);
    canvas
        .all()
        .drips(GRIME, 0.35)
        .stain(MOSS, 64, 0.25)
        .mottle(2, 0.05);
    canvas
}

fn frost_wall() -> Canvas {
    let mut canvas = ashlar(&[0x748496, 0x7c8c9c, 0x6c7c90]);
    canvas.all().stain(0xc8dce8, 48, 0.6).drips(0xd8ecf4, 0.4);
    for ledge in [48, 128, 208] {
        for _ in 0..16 {
            let (root, length) = (
                point(canvas.anywhere().x, ledge),
                canvas.rng.between(6.0, 30.0),
            );
            let icicle = [
                root - point(3, 0),
                root + point(3, 0),
                root + point(0, length),
            ];
            canvas
                .polygon(&icicle)
                .tint(0xcce6f4, 0.85)
                .level(6)
                .dome(2, 3)
                .gloss(0.8);
        }
        canvas
            .row(ledge - 4, 8)
            .rough(3)
            .paint(0xdce8f0)
            .level(6)
            .dome(2, 3);
    }
    canvas
}

fn cobbles() -> Canvas {
    let mut canvas = Canvas::new(256, 256, MORTAR);
    let stones = |uv| cell(uv, 6, 7, 3);
    canvas
        .field(|uv| stones(uv).to_edge * 40.0 - 1.0)
        .rough(1.5)
        .paint(STONE)
        .each(|texel, spot| texel.color *= 0.78 + 0.24 * stones(spot.uv).random)
        .dome(4, 8)
        .bumps(16, 1.0)
        .spall(24, 1.0);
    canvas
        .all()
        .stain(MOSS, 64, 0.35)
        .mottle(16, 0.07)
        .mottle(2, 0.05);
    canvas
}

pub fn bricks(side: i32) -> Canvas {
    let mut canvas = Canvas::new(side, side, 0x84786a);
    for (column, row) in grid(side / 32, side / 16) {
        let ink = canvas
            .rng
            .pick(&[0xa05c42, 0x98543e, 0xa8684a, 0x8a5040, 0x9c6048]);
        let brick = canvas.rect(column * 32 + row % 2 * 16 + 1, row * 16 + 1, 30, 14);
        brick
            .rough(0.9)
            .paint(ink)
            .vary(0.08)
            .dome(2, 2.5)
            .bumps(8, 0.4)
            .spall(16, 0.7);
    }
    canvas
        .all()
        .drips(GRIME, 0.35)
        .stain(0xb8a890, 48, 0.25)
        .mottle(2, 0.06);
    canvas
}

fn tiles() -> Canvas {
    let mut canvas = Canvas::new(256, 256, 0x585c58);
    for (column, row) in grid(4, 4) {
        let ink = if (column + row) % 2 == 0 {
            0x949088
        } else {
            0x687070
        };
        let tile = canvas.rect(column * 64 + 1, row * 64 + 1, 62, 62);
        tile.rough(0.4)
            .paint(ink)
            .vary(0.04)
            .dome(2, 3)
            .gloss(0.4)
            .mottle(24, 0.05)
            .stain(0xc8ccc4, 20, 0.2);
    }
    for (column, row) in grid(4, 4) {
        let inlay = star(point(column * 64, row * 64), 2, 12.0, 12.0, 0.0);
        canvas
            .polygon(&inlay)
            .paint(0x585c58)
            .level(0)
            .inset(1.5)
            .paint(0x7c4c3c)
            .dome(2, 2);
    }
    canvas.cracks(3, GRIME);
    canvas.all().stain(0x6a6450, 64, 0.25);
    canvas
}

fn concrete() -> Canvas {
    let mut canvas = Canvas::new(256, 256, MORTAR);
    canvas
        .within(1)
        .rough(0.8)
        .paint(0x8a8880)
        .raise(2, 2)
        .mottle(64, 0.06)
        .spall(48, 0.5)
        .bumps(4, 0.15);
    for corner in canvas.corners(24) {
        canvas
            .disc(corner, 7)
            .airbrush(RUST, 0.3, 6)
            .inset(4)
            .shade(0.65)
            .raise(-2, 1);
    }
    canvas.cracks(3, GRIME);
    canvas.specks(120, 0x706c64, 1.3, -0.5);
    canvas.all().stain(0x54504a, 80, 0.3).mottle(2, 0.04);
    canvas
}

/// Fluted drums bound with iron.
fn pillar() -> Canvas {
    let mut canvas = Canvas::new(256, 256, MORTAR);
    for drum in 0..4 {
        dress(canvas.row(drum * 64 + 1, 62), 0xa09884);
    }
    for flute in 0..8 {
        canvas
            .line(point(flute * 32 + 16, 44), point(flute * 32 + 16, 236), 18)
            .shade(0.9)
            .dome(-6, 9);
    }
    canvas.row(20, 50).drips(RUST, 0.5);
    canvas
        .row(2, 20)
        .paint(IRON)
        .level(4)
        .raise(2, 2)
        .stain(RUST, 16, 0.7);
    canvas.rivets(point(8, 12), point(248, 12), 16, 2.5);
    canvas.all().drips(GRIME, 0.3).mottle(2, 0.05);
    canvas
}

/// A blind arcade, two metres square.
fn frieze() -> Canvas {
    let mut canvas = Canvas::new(128, 128, 0x8c8474);
    canvas.all().bumps(12, 0.5).mottle(24, 0.08);
    for bay in [32.0, 96.0] {
        let arch = crate::outlines::pointed_arch(point(bay, 24), 24.0, 80.0);
        canvas
            .polygon(&arch)
            .shade(1.12)
            .raise(2, 2)
            .inset(5)
            .shade(0.55)
            .raise(-7, 3);
        for lobe in 0..3 {
            canvas
                .disc(point(bay, 58) + polar(lobe as f32 / 3.0 - 0.25, 6), 5)
                .paint(0x2c2824)
                .level(-8);
        }
    }
    for (y, height) in [(0, 9), (9, 7), (106, 7), (113, 15)] {
        canvas
            .row(y, height)
            .paint(STONE)
            .level(1)
            .dome(height / 2, 4)
            .spall(20, 0.9)
            .mottle(16, 0.08);
    }
    canvas
        .all()
        .drips(GRIME, 0.4)
        .stain(MOSS, 32, 0.25)
        .mottle(2, 0.05);
    canvas
}

/// A compass rose let into the floor.
fn emblem() -> Canvas {
    let mut canvas = Canvas::clear(256, 256);
    let centre = canvas.centre();
    canvas
        .disc(centre, 127)
        .paint(MORTAR)
        .inset(1)
        .paint(0x8c8474)
        .dome(2, 2)
        .inset(17)
        .paint(0x585c64)
        .raise(-1, 1);
    for joint in 0..24 {
        let at = |radius| centre + polar((joint as f32 + 0.5) / 24.0, radius);
        canvas
            .line(at(110), at(126), 1.2)
            .paint(MORTAR)
            .raise(-1, 0.5);
    }
    for radius in [110, 72] {
        canvas
            .disc(centre, radius)
            .rim(3)
            .paint(BRASS)
            .dome(1.5, 1.5);
    }
    canvas
        .polygon(&star(centre, 4, 80.0, 24.0, 0.125))
        .paint(0x8c5a44)
        .level(1)
        .raise(7, 18);
    canvas
        .polygon(&star(centre, 4, 106.0, 26.0, 0.0))
        .paint(BRASS)
        .level(3)
        .raise(12, 22);
    canvas.disc(centre, 11).paint(IRON).level(14).dome(4, 8);
    canvas
        .disc(centre, 126)
        .spall(24, 0.6)
        .stain(GRIME, 32, 0.35)
        .mottle(2, 0.06);
    canvas
}
