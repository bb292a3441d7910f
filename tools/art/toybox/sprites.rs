//! Particles as a comic would draw them, and stickers for decals.

use glam::{Vec2, Vec3};

use super::{APPLE, CHERRY, COBALT, COCOA, GRAPE, LEMON, RAINBOW, ROSE, SKY, TANGERINE, TEAL, TIN};
use crate::outlines;
use crate::pack::Pack;
use crate::paint::{Canvas, Ink, Picture, ease, point, polar, ramp, star};

const PAPER: u32 = 0xffffff;

pub fn add(pack: &mut Pack) {
    pack.texture("smoke", Picture::strip(8, cotton_wool));
    pack.texture("fireball", Picture::strip(16, bang));
    pack.texture("flame", Picture::strip(8, flame));
    pack.texture(
        "bolt",
        Picture::strip(4, |phase| {
            cut_out(64, PAPER, &outlines::spun_bolt(23.0, phase)).lit()
        }),
    );
    add_confetti(pack);
    add_stars(pack);
    for (name, ink) in [
        ("decal_scorch", GRAPE),
        ("decal_hole", COCOA),
        ("decal_slime", APPLE),
        ("decal_ripple", SKY),
    ] {
        pack.texture(name, poster_paint(ink));
    }
    pack.texture(
        "ring",
        Picture::sprite(64, |at| {
            Vec3::ONE.extend(ease(0.09, 0.05, (at.length() - 0.9).abs()))
        }),
    );
    pack.texture(
        "corona",
        Picture::sprite(64, |at| {
            Vec3::ONE.extend((ease(1.0, 0.0, at.length()) * 4.0).round() / 12.0)
        }),
    );
    pack.texture(
        "shield",
        Picture::sprite(128, |at| {
            let film = ramp(&RAINBOW, 0.5 + at.y * 0.3 + at.x * 0.2).lerp(Vec3::ONE, 0.4);
            let highlight = ease(0.16, 0.12, at.distance(point(-0.42, -0.5)));
            film.extend(
                (at.length().powi(8) * 0.7 + highlight * 0.6 + 0.05) * ease(1.0, 0.97, at.length()),
            )
        }),
    );
    let mut ball = Canvas::clear(32, 32);
    ball.disc(ball.centre(), 10)
        .paint(CHERRY)
        .dome(6, 10)
        .gloss(1.0)
        .clip(|at| 3.0 - (at.x - at.y).abs() / 2.0)
        .paint(LEMON);
    pack.texture("shell", ball.lit());
}

fn add_confetti(pack: &mut Pack) {
    let confetti: [&[(i32, i32)]; 5] = [
        &[(-5, -5), (5, -5), (5, 5), (-5, 5)],
        &[(0, -7), (6, 4), (-6, 4)],
        &[(-1, -8), (1, -8), (1, 8), (-1, 8)],
        &[(0, -8), (4, 0), (0, 8), (-4, 0)],
        &[(-7, -4), (7, 4), (7, -4), (-7, 4)],
    ];
    for ((name, _), corners) in outlines::DEBRIS.into_iter().zip(confetti) {
        let frame = |phase| {
            cut_out(
                32,
                PAPER,
                &outlines::tumbled(corners, Vec2::ZERO, 15.0, phase),
            )
            .lit()
            .masked()
        };
        pack.texture(name, Picture::strip(8, frame));
    }
}

fn add_stars(pack: &mut Pack) {
    // Name, side, ink, and the star's points, outer radius and inner radius.
    let stars = [
        ("flash", 64, PAPER, 9, 29.0, 15.0),
        ("glint", 32, PAPER, 5, 13.0, 5.5),
        ("spark", 16, PAPER, 4, 5.5, 2.0),
        ("drop", 16, PAPER, 8, 5.0, 5.0),
        ("tracer", 16, TANGERINE, 8, 4.0, 4.0),
        ("decal_chip", 64, LEMON, 5, 22.0, 10.0),
        ("decal_brick", 64, COBALT, 2, 20.0, 20.0),
        ("decal_dent", 64, TIN, 8, 22.0, 14.0),
        ("decal_splinter", 64, COCOA, 3, 22.0, 9.0),
        ("decal_tear", 64, GRAPE, 4, 22.0, 8.0),
        ("decal_crack", 64, TEAL, 7, 24.0, 6.0),
        ("decal_craze", 64, ROSE, 5, 20.0, 11.0),
        ("decal_frost", 64, PAPER, 6, 24.0, 6.0),
        ("decal_burn", 64, TANGERINE, 7, 22.0, 11.0),
        ("decal_crust", 64, CHERRY, 9, 22.0, 15.0),
        ("decal_dimple", 64, TANGERINE, 12, 14.0, 14.0),
        ("decal_scuff", 64, CHERRY, 3, 20.0, 10.0),
    ];
    for (name, side, ink, points, outer, inner) in stars {
        pack.texture(
            name,
            cut_out(side, ink, &star(Vec2::ZERO, points, outer, inner, 0.0)).lit(),
        );
    }
}

/// A rounded, slightly padded shape about the middle of a square.
fn cut_out(side: i32, ink: u32, corners: &[Vec2]) -> Canvas {
    let mut canvas = Canvas::clear(side, side);
    canvas
        .centred_polygon(corners)
        .inset(-2)
        .paint(ink.rgb() * 0.92)
        .dome(1.5, 3);
    canvas
}

/// Round puffs that drift apart and shrink.
fn cotton_wool(phase: f32) -> Picture {
    let mut canvas = Canvas::clear(64, 64);
    for puff in 0..7 {
        let reach = if puff == 6 { 0.0 } else { 15.0 + phase * 6.0 };
        let at = canvas.centre() + polar(puff as f32 / 6.0 + phase * 0.1, reach);
        let radius = canvas.rng.between(12.0, 15.0) * (1.0 - phase * 0.55);
        canvas
            .disc(at, radius)
            .paint(0xd0d0e0)
            .clip(|texel| radius - texel.distance(at - 2.5))
            .paint(PAPER);
    }
    canvas.flat()
}

/// A jagged star that swells and is eaten away from the middle.
fn bang(phase: f32) -> Picture {
    let mut canvas = Canvas::clear(64, 64);
    let (centre, radius) = (canvas.centre(), 20.0 + 11.0 * ease(-0.3, 0.4, phase));
    for (layer, ink) in [CHERRY, TANGERINE, LEMON, PAPER].into_iter().enumerate() {
        let radius = radius * (1.0 - layer as f32 * 0.2);
        canvas
            .polygon(&star(
                centre,
                9,
                radius,
                radius * 0.68,
                phase * 0.08 + layer as f32 * 0.02,
            ))
            .paint(ink);
    }
    canvas
        .disc(centre, ease(0.35, 1.1, phase) * 30.0 - 1.0)
        .erase();
    canvas.flat().masked()
}

fn flame(phase: f32) -> Picture {
    let mut canvas = Canvas::clear(32, 32);
    let tongue = [
        point(16.0 + polar(phase, 4).x, 5),
        point(21, 22),
        point(16, 27),
        point(11, 22),
    ];
    canvas
        .polygon(&tongue)
        .inset(-4)
        .paint(TANGERINE)
        .inset(4)
        .paint(LEMON);
    canvas.flat().masked()
}

fn poster_paint(ink: u32) -> Picture {
    let mut canvas = Canvas::clear(128, 128);
    let centre = canvas.centre();
    for splash in 0..11 {
        let tip = centre + polar(splash as f32 / 11.0, canvas.rng.between(26.0, 46.0));
        canvas.line(centre, tip, 7).paint(ink);
        canvas.disc(tip, 6).paint(ink);
    }
    canvas.disc(centre, 25).paint(ink);
    canvas.all().each(|texel, _| texel.alpha *= 0.7);
    canvas.flat()
}
