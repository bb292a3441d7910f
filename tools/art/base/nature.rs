//! Earth, plants, timber, cloth, and things that flow.

use glam::{Vec2, ivec2};

use super::{BRASS, GRIME, IRON, MOSS, SOOT, TIMBER};
use crate::pack::Pack;
use crate::paint::{Brush, Canvas, Ink, Noise, Picture, cell, ease, point, polar, ramp};

pub fn add(pack: &mut Pack) {
    pack.surface("dirt", dirt());
    pack.surface("sand", sand());
    pack.surface("grass", grass());
    pack.surface("rock", rock());
    pack.surface("wood", boards());
    pack.surface("cloth", carpet());
    pack.surface("ice", ice(256));
    pack.texture("glass", glass().lit());
    pack.texture("water", Picture::strip(8, water));
    pack.normal_map("water", Picture::strip(8, ripples));
    pack.texture("lava", Picture::strip(8, lava));
    pack.texture("slime", Picture::strip(4, |phase| slime(phase).lit()));
    pack.texture("sky", sky());
}

fn dirt() -> Canvas {
    let mut canvas = Canvas::new(256, 256, 0x8a7050);
    canvas
        .all()
        .mottle(64, 0.09)
        .bumps(20, 1.5)
        .spall(24, 0.8)
        .stain(0x6c5a3c, 32, 0.5)
        .stain(0x707440, 48, 0.4);
    canvas.cracks(8, GRIME);
    canvas.specks(200, 0x9c8c74, 2.2, 0.7);
    canvas.specks(20, 0x989084, 5.0, 0.7);
    canvas.all().mottle(2, 0.07);
    canvas
}

fn sand() -> Canvas {
    let mut canvas = Canvas::new(256, 256, 0xb49c70);
    let drift = Noise::new(5, 3, 4, 2);
    canvas.all().each(|texel, spot| {
        let ripple = spot.uv.y * 12.0 + spot.uv.x * 3.0 + drift.at(spot.uv) * 0.9;
        texel.height = polar(ripple, 0.8).x;
    });
    canvas.specks(50, 0x8c7c60, 2.0, 0.7);
    canvas.all().mottle(64, 0.05).mottle(2, 0.06);
    canvas
}

fn grass() -> Canvas {
    let mut canvas = Canvas::new(256, 256, 0x5c6434);
    canvas.all().stain(0x786440, 40, 0.8);
    let lushness = Noise::new(9, 5, 5, 3);
    for _ in 0..5000 {
        let root = canvas.anywhere();
        let tip = root + polar(canvas.rng.between(0.66, 0.86), canvas.rng.between(3.0, 8.0));
        let tone = 0.5 + lushness.at(root / 256.0) * 0.25 + canvas.rng.between(-0.3, 0.3);
        canvas
            .line(root, tip, 1.2)
            .paint(ramp(&[0x4c6030, 0x6c8440, 0x98a058], tone))
            .raise(0.4, 1);
    }
    canvas.specks(14, 0xe0d8a0, 1.6, 0.5);
    canvas
}

/// A cliff in tilted slabs.
fn rock() -> Canvas {
    let mut canvas = Canvas::new(256, 256, 0x968672);
    let warp = Noise::new(2, 6, 6, 3);
    canvas.all().each(|texel, spot| {
        let uv = spot.uv + warp.at(spot.uv) * 0.012;
        for (across, down, height) in [(3, 6, 9.0), (7, 15, 2.5)] {
            let slab = cell(uv, across, down, 8);
            let tilt = slab.offset.dot(polar(slab.random, 0.9));
            texel.height += height * (ease(0.0, 0.14, slab.to_edge) * 0.5 + tilt);
            texel.color *= 0.92 + 0.14 * slab.random;
        }
    });
    canvas
        .all()
        .bumps(12, 0.7)
        .grain(128, 12, 0.07)
        .stain(MOSS, 64, 0.35)
        .mottle(2, 0.05);
    canvas
}

/// Sawn timber, with the grain running `along` the given axis.
pub fn plank(plank: Brush, ink: impl Ink, along: Vec2) -> Brush {
    let (broad, fine) = (along * 60.0 + 5.0, along * 20.0 + 1.6);
    plank
        .paint(ink)
        .vary(0.09)
        .level(2)
        .raise(1.5, 1.5)
        .grain(broad.x, broad.y, 0.11)
        .grain(fine.x, fine.y, 0.08)
}

fn boards() -> Canvas {
    let mut canvas = Canvas::new(256, 256, GRIME);
    for row in 0..8 {
        let (x, y) = (row * 96, row * 32);
        plank(canvas.rect(x + 1, y, 254, 31), TIMBER.rgb() * 0.9, Vec2::X);
        let knot = point(canvas.anywhere().x, y + 15);
        canvas
            .line(knot, knot + point(4, 0), 9)
            .airbrush(0x5c3c20, 0.5, 3)
            .inset(2.5)
            .shade(0.7);
        for end in [x - 6, x + 6] {
            canvas.rivets(point(end, y + 8), point(end, y + 23), 2, 1.3);
        }
    }
    canvas.all().stain(GRIME, 64, 0.25);
    canvas
}

pub fn weave(cloth: Brush) -> Brush {
    cloth.grain(1.5, 8, 0.05).grain(8, 1.5, 0.05)
}

fn carpet() -> Canvas {
    let mut canvas = Canvas::new(128, 128, 0x843834);
    for centre in [point(64, 64), point(0, 0)] {
        let lozenge = |radius| crate::paint::star(centre, 2, radius, radius, 0.0);
        canvas
            .polygon(&lozenge(54.0))
            .shade(0.82)
            .rim(3)
            .tint(BRASS, 0.6);
        canvas
            .polygon(&crate::paint::star(centre, 4, 26.0, 9.0, 0.0))
            .tint(BRASS, 0.7);
        canvas.polygon(&lozenge(7.0)).paint(0x384058);
    }
    weave(canvas.all()).bumps(40, 1.2).stain(0x6c5444, 32, 0.35);
    canvas
}

pub fn ice(side: i32) -> Canvas {
    let mut canvas = Canvas::new(side, side, 0x648498);
    let warp = Noise::new(4, 8, 8, 2);
    let floe = |uv: Vec2, across: i32| cell(uv + warp.at(uv) * 0.006, across, across, 6);
    let (large, small) = (side / 80 + 1, side / 36);
    canvas.all().stain(0x3c5c7c, 64, 0.7).each(|texel, spot| {
        let floe = floe(spot.uv, large);
        texel.overlay(0xd4ecf4, floe.offset.dot(polar(floe.random, 0.4)));
    });
    canvas
        .field(|uv| 0.4 - floe(uv, small).to_edge * 36.0)
        .tint(0xc8e4f0, 0.35);
    canvas
        .field(|uv| 0.6 - floe(uv, large).to_edge * 64.0)
        .halo(0xc8e4f0, 0.4, 5)
        .tint(0xf0fcff, 0.7)
        .raise(-0.8, 0.5);
    canvas.specks(side / 3, 0xe0f4fc, 1.3, 0.0);
    canvas.scratches(side / 5, 0xffffff);
    canvas.all().stain(0xdcecf4, 48, 0.25);
    canvas
}

/// Clear glass, seen only by its tint and its slanting reflections.
pub fn glaze(canvas: &mut Canvas, ink: u32, opacity: f32) {
    canvas.all().tint(ink, opacity);
    for (offset, width) in [(70, 16), (92, 4), (170, 7)] {
        canvas
            .line(point(offset, 0), point(0, offset), width)
            .tint(0xf0ffff, 0.2);
    }
}

fn glass() -> Canvas {
    let mut canvas = Canvas::clear(128, 128);
    glaze(&mut canvas, 0x88c4c8, 0.2);
    canvas
        .within(0)
        .rim(3)
        .halo(0xc0f0e8, 0.3, 8)
        .paint(IRON)
        .raise(2, 1.5);
    for corner in canvas.corners(4) {
        canvas.disc(corner, 5).paint(BRASS).dome(3, 4);
    }
    canvas
}

/// Where a texel of a liquid has drifted to. Every texel circles once in a cycle.
fn swirl(uv: Vec2, phase: f32, reach: f32) -> Vec2 {
    uv + point(
        polar(phase + uv.y * 2.0, reach).x,
        polar(phase + uv.x * 2.0, reach).y,
    )
}

fn water(phase: f32) -> Picture {
    let (depth, warp) = (Noise::new(1, 3, 3, 2), Noise::new(7, 5, 5, 1));
    Picture::from_fn(ivec2(128, 128), |at| {
        let uv = swirl(at.as_vec2() / 128.0, phase, 0.016);
        let caustic = 1.0 - ease(0.0, 0.2, cell(uv + warp.at(uv) * 0.03, 5, 6, 2).to_edge);
        let tone = 0.3 + depth.at(uv) * 0.14 + caustic * caustic * (0.36 + warp.at(uv) * 0.2);
        ramp(
            &[0x284858, 0x386474, 0x5c9098, 0xb0d4d0],
            (tone * 14.0).round() / 14.0,
        )
        .extend(1.0)
    })
}

/// Crossing waves, each of which fits the picture a whole number of times.
fn ripples(phase: f32) -> Picture {
    const SIDE: i32 = 64;
    const WAVES: [(i32, i32, f32); 5] = [
        (1, 2, 0.6),
        (-2, 1, 0.55),
        (3, -1, 0.3),
        (-1, -4, 0.2),
        (5, 3, 0.12),
    ];
    Picture::normal_map(ivec2(SIDE, SIDE), |at| {
        let wave = |&(x, y, height): &(i32, i32, f32)| {
            polar(
                at.dot(ivec2(x, y)) as f32 / SIDE as f32 + phase + height,
                height,
            )
            .x
        };
        WAVES.iter().map(wave).sum()
    })
}

fn lava(phase: f32) -> Picture {
    let (churn, crust) = (Noise::new(3, 4, 4, 3), Noise::new(6, 16, 16, 2));
    Picture::from_fn(ivec2(128, 128), |at| {
        let uv = swirl(at.as_vec2() / 128.0, phase, 0.008);
        let raft = cell(uv + churn.at(uv) * 0.025, 5, 5, 4);
        let molten = 1.0 - ease(-0.1, 0.2 + raft.random * 0.3, raft.to_edge);
        let heat = 0.14
            + molten * (0.78 + polar(phase + raft.random, 0.07).x)
            + crust.at(uv) * 0.09
            + churn.at(uv) * 0.12;
        ramp(
            &[SOOT, 0x5c1c10, 0xb8300c, 0xf07814, 0xffc040, 0xfff0a0],
            (heat * 14.0).round() / 14.0,
        )
        .extend(1.0)
    })
}

pub fn slime(phase: f32) -> Canvas {
    let mut canvas = Canvas::new(128, 128, 0);
    let scum = Noise::new(8, 4, 4, 2);
    canvas.all().gloss(0.9).each(|texel, spot| {
        let thickness = scum.at(swirl(spot.uv, phase, 0.012));
        texel.color = ramp(&[0x3c6420, 0x68982c, 0xa4c440], 0.5 + thickness * 0.5);
        texel.height = thickness * 2.5;
    });
    for _ in 0..16 {
        let at = canvas.anywhere();
        let radius = 2.0 + 6.0 * (canvas.rng.between(0.0, 1.0) + phase).fract();
        canvas
            .disc(at, radius)
            .tint(0xb8dc58, 0.5)
            .dome(radius * 0.7, radius);
    }
    canvas
}

fn sky() -> Picture {
    let clouds = Noise::new(12, 3, 4, 5);
    Picture::from_fn(ivec2(256, 256), |at| {
        let uv = at.as_vec2() / 256.0;
        let (cover, sunward) = (clouds.at(uv), clouds.at(uv - 0.015));
        let cloud = ramp(
            &[0x9c9cb4, 0xdcd8d8, 0xfff4dc],
            0.6 + (cover - sunward) * 1.1,
        );
        0x6c98cc
            .rgb()
            .lerp(cloud, ease(-0.25, 0.5, cover))
            .extend(1.0)
    })
}
