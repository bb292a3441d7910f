//! Things meant to be looked at: lamps, screens, windows, banners, doors and the logo.

use super::nature::weave;
use super::{BRASS, BRIGHT_STEEL, GRIME, IRON, RUST, SOOT, STEEL, STONE, WARNING};
use crate::outlines;
use crate::pack::Pack;
use crate::paint::{Canvas, Picture, cell, ease, grid, point, polar, ramp, star};

pub fn add(pack: &mut Pack) {
    pack.texture("lamp_warm", lamp(&[0xb85818, 0xffb850, 0xfff8dc]).lit());
    pack.texture("lamp_cool", lamp(&[0x3868a8, 0x98d0f8, 0xf8ffff]).lit());
    pack.texture("screen", Picture::strip(8, |phase| screen(phase).lit()));
    pack.texture("window", window().lit().masked());
    pack.texture("banner", banner().lit().masked());
    pack.texture("glazing", glazing().lit());
    pack.texture("net", net().lit().masked());
    pack.texture("line", line().lit());
    pack.surface("door", door());
    pack.texture("exit", Picture::strip(4, |phase| exit(phase).lit()));
    pack.texture("checkpoint", checkpoint().lit());
    pack.texture("logo", logo().lit());
}

fn lamp(heat: &[u32]) -> Canvas {
    let mut canvas = Canvas::panel(64, 64, 0x38342e);
    canvas.within(0).raise(3, 2);
    canvas.within(6).glow(0).each(|texel, spot| {
        let ribbing = polar(spot.at.x / 4.0, 0.04).x;
        texel.color = ramp(
            heat,
            1.2 - spot.uv.distance(point(0.5, 0.5)) * 2.0 + ribbing,
        );
    });
    for bar in [22, 40] {
        canvas.rect(6, bar, 52, 2).tint(0x38342e, 0.6);
    }
    for corner in canvas.corners(4) {
        canvas.rivet(corner, 1.8);
    }
    canvas
}

/// A plot of a bank shot, and some gauges.
fn screen(phase: f32) -> Canvas {
    const PHOSPHOR: u32 = 0x70f0a0;
    let mut canvas = Canvas::panel(128, 64, 0x484a4c);
    canvas
        .within(0)
        .raise(3, 2)
        .inset(5)
        .raise(-3, 1)
        .glow(0x0c2418);
    for (column, row) in grid(8, 5) {
        canvas
            .rect(8 + column * 10, 7 + row * 10, 11, 11)
            .rim(1)
            .paint(0x184830);
    }
    let flight = |share: f32| {
        point(
            11.0 + share * 74.0,
            54.0 - polar(share * 0.85, 44.0 - share * 22.0).y.abs(),
        )
    };
    let path: Vec<_> = (0..=40).map(|step| flight(step as f32 / 40.0)).collect();
    canvas.strokes(&[path], 1.2).tint(PHOSPHOR, 0.7);
    canvas
        .disc(flight(phase + 0.05), 2.2)
        .halo(PHOSPHOR, 0.8, 6)
        .paint(0xf0fff0);
    for gauge in 0..8 {
        let length = 15.0 + polar(phase + canvas.rng.between(0.0, 1.0), 10).x;
        canvas
            .rect(94, 9 + gauge * 6, length.round(), 3)
            .paint(if gauge % 3 == 2 { 0xf0b040 } else { 0x40b070 });
    }
    canvas
}

fn window() -> Canvas {
    let mut canvas = Canvas::clear(128, 256);
    canvas
        .polygon(&outlines::pointed_arch(point(64, 0), 63.0, 256.0))
        .paint(STONE)
        .shade(0.42)
        .dome(4, 4)
        .mottle(12, 0.12)
        .inset(9)
        .shade(0.7)
        .raise(-4, 3);
    let rose = point(64, 72);
    let lights = [38, 90].map(|x| outlines::pointed_arch(point(x, 104), 22.0, 138.0));
    for opening in lights.iter().chain([&star(rose, 12, 33.0, 33.0, 0.0)]) {
        canvas.polygon(opening).glow(0).each(|texel, spot| {
            let pane = cell(spot.uv, 11, 18, 5);
            let inks = if spot.depth < 6.0 {
                [0xa86428, 0xf0c060]
            } else {
                [0x3458a8, 0xa8d4f4]
            };
            let brightness = pane.random * 0.7 + ease(0.0, 22.0, spot.depth) * 0.35;
            let lead = ease(0.02, 0.09, pane.to_edge) * ease(0.0, 1.0, (spot.depth - 6.0).abs());
            texel.color = ramp(&inks, brightness) * (0.25 + 0.75 * lead);
        });
    }
    canvas
        .polygon(&star(rose, 8, 25.0, 12.0, 0.0))
        .paint(SOOT)
        .inset(1.2)
        .paint(0xd85840)
        .mottle(6, 0.25);
    canvas.disc(rose, 8).paint(SOOT).inset(1.2).paint(0xfce8a0);
    for bar in [168, 204] {
        canvas.rect(14, bar, 100, 2).paint(SOOT);
    }
    canvas
}

/// Leaded panes in an iron frame, with dusk behind them.
fn glazing() -> Canvas {
    let mut canvas = Canvas::new(256, 256, 0x242c30);
    for bay in [64, 192] {
        let light = outlines::pointed_arch(point(bay, 10), 55.0, 236.0);
        canvas
            .polygon(&light)
            .inset(-5)
            .shade(1.5)
            .dome(3, 3)
            .inset(5)
            .raise(-3, 1)
            .glow(0)
            .each(|texel, spot| {
                let lattice = point(
                    spot.at.x / 32.0 + spot.at.y / 51.2,
                    spot.at.x / 32.0 - spot.at.y / 51.2,
                );
                let random = cell((lattice.floor() + 0.5) / 8.0, 8, 8, 1).random;
                let lead = ease(
                    0.47,
                    0.43,
                    (lattice - lattice.floor() - 0.5).abs().max_element(),
                );
                let dusk = ramp(
                    &[0x1c2848, 0x384c78, 0x8484a0],
                    spot.uv.y * 0.6 + random * 0.3,
                );
                texel.color =
                    dusk * (0.45 + 0.55 * lead) * (0.75 + 0.25 * ease(0.0, 12.0, spot.depth));
            });
        canvas
            .disc(point(bay + 64, 30), 17)
            .shade(1.5)
            .dome(3, 3)
            .inset(4)
            .glow(0x685438)
            .mottle(8, 0.2);
    }
    canvas.row(150, 5).paint(0x303a3e).level(0).dome(2, 2);
    canvas
}

fn net() -> Canvas {
    let mut canvas = Canvas::new(64, 64, 0);
    canvas.all().erase();
    for cord in [6, 22, 38, 54] {
        canvas
            .column(cord, 4)
            .paint(0xc8bc9c)
            .stripes(0xa09070, 4)
            .dome(2, 2);
        canvas
            .row(cord, 4)
            .paint(0xc8bc9c)
            .stripes(0xa09070, 4)
            .dome(2, 2);
    }
    canvas
}

fn banner() -> Canvas {
    let mut canvas = Canvas::clear(64, 128);
    let cloth = [(4, 4), (60, 4), (60, 126), (32, 108), (4, 126)].map(|(x, y)| point(x, y));
    canvas
        .polygon(&cloth)
        .paint(0x963430)
        .inset(3)
        .rim(2)
        .paint(BRASS);
    canvas
        .strokes(&[vec![point(16, 38), point(30, 80), point(46, 46)]], 4)
        .paint(0xdcc890);
    canvas
        .polygon(&star(point(46, 40), 8, 11.0, 5.0, 0.0))
        .paint(0xe8c058);
    canvas.rect(14, 85, 36, 3).paint(BRASS);
    weave(canvas.all())
        .each(|texel, spot| texel.height = polar(spot.uv.x * 3.5, 0.5 + spot.uv.y * 1.8).x)
        .drips(GRIME, 0.3);
    canvas
        .line(point(3, 4), point(61, 4), 6)
        .paint(IRON)
        .level(2)
        .dome(3, 3);
    canvas
}

/// Paint for markings on a rubber floor.
fn line() -> Canvas {
    let mut canvas = Canvas::new(64, 64, 0xd0c8b0);
    canvas.all().stain(0x96584a, 12, 0.4).mottle(2, 0.04);
    canvas
}

fn door() -> Canvas {
    let mut canvas = Canvas::panel(128, 128, SOOT);
    for leaf in [0, 65] {
        canvas
            .rect(leaf, 0, 63, 128)
            .paint(BRASS)
            .raise(3, 2)
            .gloss(0.5)
            .inset(10)
            .shade(0.72)
            .raise(-2, 2);
        for x in [leaf + 5, leaf + 58] {
            canvas.rivets(point(x, 6), point(x, 102), 7, 2);
        }
    }
    canvas
        .row(110, 16)
        .paint(WARNING)
        .stripes(SOOT, 20)
        .level(4);
    canvas
        .disc(point(64, 58), 27)
        .paint(STEEL)
        .level(4)
        .dome(4, 5)
        .inset(5)
        .paint(0x34302c)
        .raise(-2, 1);
    canvas
        .all()
        .drips(RUST, 0.5)
        .mottle(24, 0.08)
        .mottle(2, 0.04);
    canvas
        .polygon(&outlines::keyhole(point(64, 58), 16.0))
        .halo(0xf0a020, 0.7, 7)
        .glow(0xffe070);
    canvas
}

/// A square floor plate with a dark well in it.
fn floor_plate() -> Canvas {
    let mut canvas = Canvas::panel(128, 128, 0x505458);
    canvas
        .within(0)
        .raise(3, 2)
        .mottle(16, 0.1)
        .stain(RUST, 24, 0.4)
        .inset(12)
        .paint(0x14201c)
        .raise(-4, 2);
    for corner in canvas.corners(6) {
        canvas.rivet(corner, 3);
    }
    canvas
}

fn exit(phase: f32) -> Canvas {
    let mut canvas = floor_plate();
    for ring in 0..3 {
        let inward = (ring as f32 + phase) / 3.0;
        canvas
            .within(14.0 + inward * 42.0)
            .rim(4)
            .tint(0x40e070, 1.0 - inward);
    }
    canvas
        .text("EXIT", canvas.centre(), 17, 4)
        .halo(0x08140c, 1.0, 9)
        .glow(0xe0ffe0);
    canvas
}

fn checkpoint() -> Canvas {
    let mut canvas = floor_plate();
    canvas
        .disc(canvas.centre(), 44)
        .rim(4)
        .halo(0x2878e0, 0.7, 8)
        .glow(0x90d4ff);
    canvas
        .polygon(&outlines::flag(canvas.centre(), 28.0))
        .halo(0x2878e0, 0.7, 8)
        .glow(0xe0f4ff);
    canvas
}

fn logo() -> Canvas {
    let mut canvas = Canvas::clear(256, 64);
    let shot = outlines::logo_shot();
    canvas
        .strokes(std::slice::from_ref(&shot), 2)
        .halo(0xe85010, 0.8, 4)
        .glow(0xffc860);
    let centre = point(124, 33);
    canvas
        .text("BANKSHOT", centre + point(1, 2), 27, 7)
        .inset(-2.5)
        .glow(0x120e0c);
    canvas
        .text("BANKSHOT", centre, 27, 7)
        .inset(-1.5)
        .glow(0x120e0c)
        .inset(1.5)
        .each(|texel, spot| {
            let sheen = [
                0xfff8e8,
                BRIGHT_STEEL,
                0x98a0ac,
                0x6c4428,
                0xd88830,
                0xffd878,
            ];
            texel.overlay(ramp(&sheen, (spot.at.y - 16.0) / 34.0), spot.depth + 0.5);
            texel.glow = 0.0;
        })
        .raise(2.2, 2.5)
        .gloss(0.8)
        .mottle(4, 0.06);
    canvas
        .polygon(&star(shot[3], 8, 12.0, 5.0, 0.02))
        .halo(0xe85010, 0.8, 4)
        .glow(0xffa030)
        .inset(2)
        .glow(0xfff8d8);
    canvas
}
