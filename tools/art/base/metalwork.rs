//! Plates, girders, gratings and machinery.

use super::{BRASS, BRIGHT_STEEL, GRIME, IRON, RUST, SOOT, STEEL, WARNING};
use crate::outlines;
use crate::pack::Pack;
use crate::paint::{Canvas, Ink, Picture, grid, point, polar};

pub fn add(pack: &mut Pack) {
    pack.surface("ceiling", coffers());
    pack.surface("metal", plates(STEEL, 0.3));
    pack.surface("rust_wall", rust_wall());
    pack.surface("tread", tread());
    pack.surface("girder", girder());
    pack.texture("grate", grate().lit().masked());
    pack.surface("hazard", hazard());
    pack.surface("siding", siding());
    pack.surface("machine", machine());
    pack.texture("electric", electric());
    pack.surface("rubber", rubber());
    pack.surface("padding", padding());
}

fn weather(canvas: &mut Canvas, rust: f32) {
    canvas.scratches(canvas.size.element_product() / 900, BRIGHT_STEEL);
    canvas
        .all()
        .stain(RUST, 40, rust)
        .drips(GRIME, 0.3)
        .mottle(2, 0.035);
}

/// A bevelled plate with a row of rivets along its top and its bottom.
fn plate(canvas: &mut Canvas, [x, y, width, height]: [i32; 4], ink: impl Ink) {
    canvas
        .rect(x + 1, y + 1, width - 2, height - 2)
        .paint(ink)
        .vary(0.07)
        .raise(2.5, 2)
        .dome(1.5, 14)
        .gloss(0.3)
        .grain(40, 3, 0.035)
        .mottle(32, 0.06);
    for row in [y + 7, y + height - 7] {
        canvas.rivets(
            point(x + 8, row),
            point(x + width - 8, row),
            width / 20 + 1,
            2.2,
        );
    }
}

fn coffers() -> Canvas {
    let mut canvas = Canvas::new(256, 256, IRON);
    for (column, row) in grid(2, 2) {
        let (x, y) = (column * 128, row * 128);
        canvas
            .rect(x + 12, y + 12, 104, 104)
            .paint(0x80786c)
            .raise(-6, 5)
            .mottle(24, 0.08)
            .inset(16)
            .shade(0.85)
            .raise(-3, 3);
        if column == row {
            canvas.vent(x + 42, y + 42, 44, 44);
        } else {
            canvas
                .disc(point(x + 64, y + 64), 14)
                .tint(BRASS, 0.6)
                .dome(6, 10);
        }
        canvas.rivets(point(x, y), point(x + 112, y), 8, 2.4);
        canvas.rivets(point(x, y + 16), point(x, y + 112), 7, 2.4);
    }
    weather(&mut canvas, 0.5);
    canvas
}

fn plates(ink: u32, rust: f32) -> Canvas {
    let mut canvas = Canvas::new(256, 256, SOOT);
    for place in [
        [0, 0, 128, 168],
        [128, 0, 128, 88],
        [0, 168, 128, 88],
        [128, 88, 128, 168],
    ] {
        plate(&mut canvas, place, ink);
    }
    for strap in [0, 128] {
        canvas
            .column(strap - 9, 18)
            .paint(ink)
            .shade(0.72)
            .level(4)
            .raise(3, 2);
        canvas.rivets(point(strap, 8), point(strap, 248), 16, 2.6);
    }
    weather(&mut canvas, rust);
    canvas
}

fn rust_wall() -> Canvas {
    let mut canvas = plates(0x807870, 0.7);
    canvas.vent(36, 188, 56, 46);
    canvas.all().spall(24, 0.5).drips(0x986034, 0.4);
    canvas
}

fn tread() -> Canvas {
    let mut canvas = Canvas::new(256, 256, SOOT);
    for (column, row) in grid(2, 2) {
        let corner = point(column * 128, row * 128);
        canvas
            .rect(corner.x + 1.0, corner.y + 1.0, 126, 126)
            .paint(0x7c7c7c)
            .vary(0.07)
            .raise(2, 2)
            .mottle(40, 0.07);
        for (x, y) in grid(9, 9) {
            let (at, slant) = (
                corner + point(16 + x * 12, 16 + y * 12),
                point(3, if (x + y) % 2 == 0 { 3 } else { -3 }),
            );
            canvas
                .line(at - slant, at + slant, 3)
                .shade(1.08)
                .dome(1.1, 1.5)
                .gloss(0.4);
        }
        for (x, y) in grid(2, 2) {
            canvas.rivet(corner + point(7 + x * 114, 7 + y * 114), 2.4);
        }
    }
    canvas
        .all()
        .stain(RUST, 48, 0.35)
        .stain(GRIME, 64, 0.35)
        .mottle(2, 0.035);
    canvas
}

/// A cross-braced metre of ironwork, which reads whichever way it runs.
fn girder() -> Canvas {
    let mut canvas = Canvas::new(64, 64, 0x44464a);
    let braces = [
        vec![point(8, 8), point(56, 56)],
        vec![point(56, 8), point(8, 56)],
    ];
    canvas.strokes(&braces, 8).paint(IRON).raise(2.5, 1.5);
    canvas
        .within(0)
        .rim(9)
        .paint(0x7c7e82)
        .level(3)
        .raise(2, 1.5);
    for at in canvas.corners(5).into_iter().chain([canvas.centre()]) {
        canvas.rivet(at, 2.2);
    }
    weather(&mut canvas, 0.5);
    canvas
}

fn grate() -> Canvas {
    let mut canvas = Canvas::new(128, 128, IRON);
    for (column, row) in grid(7, 4) {
        canvas
            .rect(9 + column * 16, 9 + row * 28, 14, 26)
            .raise(-3, 2)
            .inset(1.5)
            .erase();
    }
    canvas.within(0).rim(7).shade(1.15).raise(2, 1.5);
    for corner in canvas.corners(4) {
        canvas.rivet(corner, 2);
    }
    canvas.all().stain(RUST, 24, 0.6).mottle(2, 0.06);
    canvas
}

fn hazard() -> Canvas {
    let mut canvas = Canvas::new(64, 64, WARNING);
    canvas
        .all()
        .stripes(0x302e2c, 32)
        .stain(IRON, 10, 0.45)
        .bumps(8, 0.25);
    weather(&mut canvas, 0.35);
    canvas
}

fn siding() -> Canvas {
    let mut canvas = Canvas::new(256, 256, 0x748478);
    for sheet in 0..4 {
        canvas.column(sheet * 64, 64).vary(0.07);
    }
    for rib in 0..16 {
        canvas.column(rib * 16 + 3, 10).raise(3, 3);
    }
    canvas.row(14, 60).drips(RUST, 0.7);
    canvas.row(0, 16).paint(IRON).level(4).raise(2, 2);
    canvas.rivets(point(8, 8), point(248, 8), 16, 2.2);
    weather(&mut canvas, 0.4);
    canvas
}

/// A wall of pipes and cabinets.
fn machine() -> Canvas {
    let mut canvas = Canvas::new(256, 256, 0x38383c);
    for place in [
        [0, 0, 96, 128],
        [0, 128, 96, 128],
        [160, 0, 96, 80],
        [160, 80, 96, 176],
    ] {
        plate(&mut canvas, place, 0x84887c);
    }
    canvas.vent(16, 24, 64, 42);
    canvas.vent(180, 168, 56, 62);
    canvas
        .rect(16, 152, 64, 78)
        .shade(0.88)
        .raise(-2, 2)
        .inset(6)
        .raise(1.5, 1.5);
    canvas.text("07", point(48, 191), 22, 4).worn(0xd8d0b8, 0.8);
    canvas.rect(16, 84, 64, 14).paint(WARNING).stripes(SOOT, 14);
    for dial in [point(190, 124), point(226, 124), point(208, 40)] {
        canvas
            .disc(dial, 14)
            .paint(BRASS)
            .dome(3, 3)
            .inset(3)
            .paint(0xd4ccb0)
            .raise(-2, 1);
        let needle = polar(canvas.rng.between(0.5, 1.0), 9);
        canvas.line(dial, dial + needle, 1.4).paint(0x902818);
    }
    for (x, width, ink) in [(99, 24, 0xa06c48), (125, 13, STEEL), (140, 17, BRASS)] {
        canvas
            .column(x, width)
            .paint(ink)
            .dome(width / 2, width / 2)
            .gloss(0.8);
        for joint in [x, x + 128] {
            canvas
                .rect(x - 1, joint, width + 2, 9)
                .paint(IRON)
                .raise(2, 1.5);
        }
    }
    weather(&mut canvas, 0.35);
    canvas
}

/// Live coils between insulators.
fn electric() -> Picture {
    Picture::strip(4, |phase| {
        let mut canvas = Canvas::new(128, 128, 0x30384a);
        canvas
            .within(0)
            .rim(10)
            .paint(0x68748a)
            .raise(4, 2)
            .mottle(16, 0.08);
        for corner in canvas.corners(5) {
            canvas.rivet(corner, 2.4);
        }
        for (coil, turn) in grid(2, 16) {
            let y = 19 + turn * 6;
            canvas
                .line(point(18 + coil * 74, y), point(36 + coil * 74, y), 5)
                .paint(0xb87444)
                .dome(3, 2.5)
                .gloss(0.9);
        }
        canvas.rng.0 = phase.to_bits();
        for y in [32, 64, 96] {
            let arc = outlines::lightning(point(40, y), point(88, y), 8.0, &mut canvas.rng);
            canvas
                .strokes(&[arc], 1.6)
                .halo(0x3c8cff, 0.8, 9)
                .glow(0xe4f6ff);
        }
        canvas.lit()
    })
}

/// Studded sports matting.
fn rubber() -> Canvas {
    let mut canvas = Canvas::new(256, 256, 0x3c302c);
    for (column, row) in grid(2, 2) {
        let ink = if column == row { 0x96584a } else { 0x8c5246 };
        canvas
            .rect(column * 128 + 1, row * 128 + 1, 126, 126)
            .paint(ink)
            .dome(2, 3);
    }
    for (column, row) in grid(16, 16) {
        canvas
            .disc(point(column * 16 + 8, row * 16 + 8), 5)
            .shade(1.04)
            .raise(0.9, 1.5);
    }
    canvas.scratches(50, SOOT);
    canvas
        .all()
        .mottle(64, 0.06)
        .stain(GRIME, 48, 0.2)
        .mottle(2, 0.025);
    canvas
}

/// Buttoned rubber cushions.
fn padding() -> Canvas {
    let mut canvas = Canvas::new(128, 128, 0x2c383c);
    for (column, row) in grid(2, 2) {
        canvas
            .rect(column * 64 + 5, row * 64 + 5, 54, 54)
            .inset(-4)
            .paint(0x668890)
            .vary(0.05)
            .dome(9, 16)
            .gloss(0.35);
        canvas
            .disc(point(column * 64 + 32, row * 64 + 32), 13)
            .dome(-3, 13)
            .inset(9.5)
            .paint(0x3c5058)
            .dome(2, 3);
    }
    canvas
        .all()
        .bumps(20, 0.5)
        .stain(GRIME, 32, 0.2)
        .mottle(2, 0.025);
    canvas
}
