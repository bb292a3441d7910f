//! Particles and glows. Most are pale, for effects.toml to tint.

use glam::{Vec2, Vec3, Vec4};

use crate::outlines;
use crate::pack::Pack;
use crate::paint::{Canvas, Noise, Picture, cell, ease, point, polar, ramp};

const FIRE: [u32; 7] = [
    0x241c18, 0x48281c, 0xa83410, 0xec7418, 0xffb838, 0xffec98, 0xfffff0,
];

pub fn add(pack: &mut Pack) {
    pack.texture("smoke", Picture::strip(8, smoke));
    pack.texture("fireball", Picture::strip(16, fireball));
    pack.texture("flame", Picture::strip(8, flame));
    pack.texture("flash", Picture::sprite(64, flash));
    pack.texture("ring", Picture::sprite(64, ring));
    pack.texture("bolt", Picture::strip(4, bolt));
    pack.texture("drop", drop().lit());
    pack.texture("glint", Picture::sprite(32, glint));
    pack.texture(
        "spark",
        Picture::sprite(16, |at| white(ease(1.0, 0.15, at.length()))),
    );
    pack.texture("corona", Picture::sprite(64, corona));
    pack.texture("shell", Picture::sprite(32, |at| ember(at, 0.45)));
    pack.texture("tracer", Picture::sprite(16, |at| ember(at, 0.3)));
    pack.texture("shield", Picture::sprite(128, shield));
    for (name, corners) in outlines::DEBRIS {
        pack.texture(
            name,
            Picture::strip(8, |phase| {
                let mut canvas = Canvas::clear(32, 32);
                let outline = outlines::tumbled(corners, canvas.centre(), 15.0, phase);
                canvas
                    .polygon(&outline)
                    .paint(0xd8d8d8)
                    .raise(3, 3)
                    .bumps(12, 1.5)
                    .gloss(0.6)
                    .mottle(6, 0.12);
                canvas.lit().masked()
            }),
        );
    }
}

fn white(alpha: f32) -> Vec4 {
    Vec3::ONE.extend(alpha)
}

/// The thickness of a cauliflower cloud: a ball with round lumps on it.
fn billow(at: Vec2, phase: f32) -> f32 {
    let uv = at * (0.5 - phase * 0.14) + point(0.5, 0.5 + phase * 0.12);
    let lumps = |across, seed| 0.4 - cell(uv, across, across, seed).offset.length_squared();
    1.0 - at.length_squared() * 1.45
        + lumps(4, 1) * 0.5
        + lumps(9, 2) * 0.2
        + Noise::new(3, 8, 8, 2).at(uv) * 0.07
}

fn smoke(phase: f32) -> Picture {
    Picture::sprite(64, |at| {
        let ragged = Noise::new(7, 3, 3, 2).at(at * 0.5 + phase * 0.1) * at.length_squared() * 0.7;
        let relief = billow(at, phase) - billow(at - point(0.05, 0.08), phase);
        let (thickness, light) = (billow(at, phase) + ragged, 0.76 + relief * 0.95);
        let alpha =
            ease(phase * 0.15, 0.65 + phase * 0.6, thickness) * ease(1.0, 0.85, at.length());
        Vec3::splat(light).extend((alpha * 10.0).round() / 10.0)
    })
}

/// Swells, cools from the rim and the creases inward, and tears into soot.
fn fireball(phase: f32) -> Picture {
    let swell = 0.7 + 0.3 * ease(-0.3, 0.4, phase);
    Picture::sprite(64, |at| {
        let at = at / swell;
        let thickness = billow(at, phase);
        let lumps = thickness - 1.0 + at.length_squared() * 1.45;
        let heat = 0.52 + thickness * 0.4 + lumps * (0.3 + phase) - phase * 1.05;
        let torn = ease(0.55, 1.1, phase);
        let alpha = ease(torn * 0.7, 0.22 + torn * 1.6, thickness) * ease(1.0, 0.9, at.length());
        ramp(&FIRE, heat).extend((alpha * 5.0).round() / 5.0)
    })
}

fn flame(phase: f32) -> Picture {
    let flicker = Noise::new(4, 3, 2, 2);
    Picture::sprite(32, |at| {
        let lick = flicker.at(at * 0.5 + point(0, phase));
        let width = 0.36 + 0.26 * at.y;
        let body = 1.0
            - point(
                (at.x + lick * 0.2 * (1.0 - at.y)) / width,
                (at.y - 0.05) / 0.9,
            )
            .length()
            + lick * 0.15;
        ramp(&FIRE[2..], body * 1.15 + at.y * 0.15).extend(ease(0.0, 0.3, body))
    })
}

/// Uneven rays round a point, from about -1 to 1.
fn rays(at: Vec2, count: i32) -> f32 {
    Noise::new(5, count, 1, 2).at(point(at.to_angle() / std::f32::consts::TAU, 0))
}

fn flash(at: Vec2) -> Vec4 {
    let glare = 1.0 - at.length() / (0.72 + rays(at, 13) * 0.3).min(1.0);
    white(ease(0.0, 0.8, glare))
}

fn ring(at: Vec2) -> Vec4 {
    white(
        ease(0.55, 0.92, at.length()).powi(3)
            * ease(1.0, 0.92, at.length())
            * (0.8 + rays(at, 17) * 0.3),
    )
}

fn corona(at: Vec2) -> Vec4 {
    let nearness = (1.0 - at.length()).max(0.0);
    white(nearness.powi(2) * (0.6 + rays(at, 19) * 0.1) + nearness.powi(7) * 0.6)
}

fn glint(at: Vec2) -> Vec4 {
    white(ease(1.05, 0.55, at.x.abs().sqrt() + at.y.abs().sqrt()))
}

/// A white-hot core in an orange glow.
fn ember(at: Vec2, core_radius: f32) -> Vec4 {
    let heat = ease(core_radius * 1.9, core_radius * 0.5, at.length());
    ramp(&FIRE[3..], heat).extend(ease(1.0, core_radius, at.length()).powi(2))
}

fn shield(at: Vec2) -> Vec4 {
    let radius = at.length();
    let on_globe = at * radius.min(1.0).asin() / radius / 3.2 + 0.5;
    let mesh = ease(0.08, 0.0, cell(on_globe, 11, 11, 1).to_edge);
    let alpha = (0.06 + radius.powi(6) * 0.7 + mesh * 0.3 * radius) * ease(1.0, 0.96, radius);
    ramp(&[0x4898f0, 0xc8f0ff], alpha).extend(alpha)
}

fn bolt(phase: f32) -> Picture {
    let mut canvas = Canvas::clear(64, 64);
    canvas.rng.0 = phase.to_bits();
    let centre = canvas.centre();
    let forks: Vec<_> = (0..4)
        .map(|fork| {
            let tip = centre + polar(fork as f32 / 4.0 + canvas.rng.between(0.0, 0.2), 26);
            outlines::lightning(centre, tip, 4.0, &mut canvas.rng)
        })
        .collect();
    canvas
        .strokes(&forks, 1.4)
        .halo(0x6098ff, 0.7, 5)
        .paint(0xffffff);
    canvas.flat()
}

fn drop() -> Canvas {
    let mut canvas = Canvas::clear(16, 16);
    canvas.disc(canvas.centre(), 7).paint(0xd0d0d0).dome(5, 7);
    canvas.disc(point(6, 5), 1.8).glow(0xffffff);
    canvas
}
