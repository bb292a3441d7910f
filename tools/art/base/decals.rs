//! The marks that hits leave. They lie on any surface, so they are mostly shadow and highlight.

use super::SOOT;
use crate::pack::Pack;
use crate::paint::{Canvas, Ink, Noise, Picture, ease, point, polar, star};

const SIDE: i32 = 64;

pub fn add(pack: &mut Pack) {
    pack.texture("decal_scorch", scorch(128, 0x0c0a08));
    pack.texture("decal_chip", crater(0x58544c, 0xc4bcac).lit());
    pack.texture("decal_brick", crater(0x68301c, 0xd08458).lit());
    pack.texture("decal_dent", dent().lit());
    pack.texture("decal_splinter", gash(0x24160c, 0xe8c890).lit());
    pack.texture("decal_tear", gash(0x181414, 0xc8b8a8).lit());
    pack.texture("decal_crack", web(0xf0ffff, true).flat());
    pack.texture("decal_craze", web(0x28241e, false).flat());
    pack.texture("decal_frost", frost().flat());
    pack.texture("decal_burn", embers(0x70b8ff).flat());
    pack.texture("decal_crust", embers(0xff7818).flat());
    pack.texture("decal_hole", splat(0x382818, 0.9, 0.0).lit());
    pack.texture("decal_slime", splat(0x88c030, 0.9, 1.0).lit());
    pack.texture("decal_dimple", dimple().lit());
    pack.texture("decal_ripple", ripple().flat());
    pack.texture("decal_scuff", scuff().flat());
}

fn scorch(side: i32, ink: u32) -> Picture {
    let (rays, blotches) = (Noise::new(1, 15, 1, 3), Noise::new(2, 8, 8, 3));
    Picture::sprite(side, |at| {
        let reach = 0.8 + 0.2 * rays.at(point(at.to_angle() / std::f32::consts::TAU, 0));
        let char =
            ease(1.0, 0.2, at.length() / reach.min(1.0)) * (0.82 + blotches.at(at * 0.5) * 0.16);
        ink.rgb().extend((char.min(0.95) * 20.0).round() / 20.0)
    })
}

/// Crooked lines running out from the middle.
fn spokes(canvas: &mut Canvas, count: i32) -> Vec<Vec<glam::Vec2>> {
    (0..count)
        .map(|spoke| {
            let stride = canvas.rng.between(4.0, 6.0);
            canvas.wander(canvas.centre(), spoke as f32 / count as f32, 5, stride)
        })
        .collect()
}

fn crater(hollow: u32, fresh: u32) -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    canvas.disc(canvas.centre(), 30).airbrush(SOOT, 0.35, 20);
    let cracks = spokes(&mut canvas, 7);
    canvas.strokes(&cracks, 1.2).tint(SOOT, 0.75);
    canvas
        .disc(canvas.centre(), 17)
        .rough(5)
        .paint(fresh)
        .raise(-7, 8)
        .bumps(6, 1.0)
        .inset(4)
        .airbrush(hollow, 1.0, 5);
    canvas
}

fn dent() -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    let centre = canvas.centre();
    canvas.disc(centre, 30).airbrush(0x181828, 0.6, 18);
    canvas
        .polygon(&star(centre, 9, 23.0, 10.0, 0.0))
        .rough(2)
        .tint(0xd0d4dc, 0.7);
    canvas
        .disc(centre, 12)
        .paint(0x8c949c)
        .dome(-8, 12)
        .gloss(1.0);
    canvas
}

fn gash(hollow: u32, fibres: u32) -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    for (ink, scale, depth) in [(fibres, 1.0, 1.0), (hollow, 0.55, -2.0)] {
        for fibre in -4..=4 {
            let middle = canvas.centre() + point(fibre * 3, canvas.rng.between(-4.0, 4.0)) * scale;
            let length = canvas.rng.between(0.6, 1.0) * (27 - fibre * fibre) as f32 * scale;
            canvas
                .polygon(&star(middle, 2, length, 3.0, 0.0))
                .paint(ink)
                .vary(0.15)
                .raise(depth, 2);
        }
    }
    canvas
}

fn web(ink: u32, ringed: bool) -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    let mut cracks = spokes(&mut canvas, 9);
    let rings = if ringed { &[1, 2, 3][..] } else { &[2] };
    for &ring in rings {
        cracks.push((0..=9).map(|spoke| cracks[spoke % 9][ring]).collect());
    }
    canvas.strokes(&cracks, 0.9).tint(ink, 0.8);
    canvas.disc(canvas.centre(), 7).rough(3).tint(ink, 0.75);
    canvas
}

fn frost() -> Canvas {
    let mut canvas = web(0x305c8c, false);
    canvas
        .disc(canvas.centre(), 24)
        .rough(6)
        .airbrush(0xffffff, 0.75, 16);
    canvas
}

/// Char with something still glowing in its cracks.
fn embers(glow: u32) -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    let centre = canvas.centre();
    canvas
        .disc(centre, 31)
        .rough(4)
        .airbrush(0x100c0c, 0.92, 14);
    let cracks = spokes(&mut canvas, 6);
    canvas
        .strokes(&cracks, 1.3)
        .clip(|at| 19.0 - at.distance(centre))
        .halo(glow, 0.35, 3)
        .paint(glow);
    canvas
}

fn splat(ink: u32, opacity: f32, gloss: f32) -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    let centre = canvas.centre();
    for _ in 0..18 {
        let reach = canvas.rng.between(12.0, 28.0);
        let at = centre + polar(canvas.rng.between(0.0, 1.0), reach);
        canvas
            .disc(at, (31.0 - reach) * 0.3)
            .tint(ink, opacity)
            .dome(2, 3);
    }
    canvas
        .disc(centre, 17)
        .rough(3)
        .tint(ink, opacity)
        .level(0)
        .dome(3, 4)
        .inset(5)
        .dome(-4, 8);
    canvas.all().gloss(gloss).bumps(8, 0.8).mottle(8, 0.15);
    canvas
}

fn dimple() -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    canvas
        .disc(canvas.centre(), 30)
        .airbrush(0xb8a074, 0.95, 9)
        .dome(5, 10)
        .inset(10)
        .airbrush(0x8c744c, 0.9, 8)
        .dome(-12, 18);
    canvas.all().mottle(2, 0.08);
    canvas
}

fn ripple() -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    for (radius, opacity) in [(30, 0.2), (21, 0.35), (11, 0.5)] {
        canvas
            .disc(canvas.centre(), radius)
            .rim(3)
            .rough(1)
            .tint(0xe0f8f8, opacity);
    }
    canvas
}

fn scuff() -> Canvas {
    let mut canvas = Canvas::clear(SIDE, SIDE);
    for streak in -3..=3 {
        let (middle, reach) = (
            canvas.centre() + point(streak * 3, streak * 3),
            point(18, -14) * canvas.rng.between(0.5, 1.0),
        );
        canvas
            .line(middle - reach, middle + reach, 5)
            .rough(1)
            .airbrush(0x100e0e, 0.7, 2);
    }
    canvas
}
