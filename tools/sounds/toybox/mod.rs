//! The `toybox` pack: corks, springs, squeakers and a nursery's band.

mod effects;
mod instruments;
mod materials;
mod music;
mod weapons;

use crate::kit::Kit;
use crate::score::play;
use crate::sources::{BAR, PLANK, SeededRng, Shape, WOODEN_KEY, series, thump};
use crate::wave::{Pass, Wave, settle, slide, wobble};

pub fn make(kit: &mut Kit) {
    effects::make(kit);
    crate::gadgets::make(kit, Shape::Triangle, 1.68);
    instruments::make(kit);
    crate::warnings::make(kit, Shape::Triangle, 1.68);
    materials::make(kit);
    music::make(kit);
    weapons::make(kit);
}

/// A cork leaving a tube.
fn cork(rng: &SeededRng, hertz: f32) -> Wave {
    let air = Shape::Sine.glide(0.14, settle(hertz * 0.55, hertz, 0.03));
    (air.decay() + rng.hiss(0.02).band(hertz * 3.0, 1.0).level(0.6)).drive(1.8)
}

/// A balloon bursting.
fn burst(rng: &SeededRng, seconds: f32) -> Wave {
    let snap = rng
        .hiss(seconds)
        .sweep(Pass::Low, settle(7000.0, 900.0, 0.08), 0.9);
    (snap.level(1.0) + thump(260.0, 85.0, seconds) * 0.7).drive(3.0)
}

/// A spring, twanged.
fn boing(hertz: f32, seconds: f32) -> Wave {
    let coil = Shape::Saw.glide(seconds, |time| hertz * wobble(time, 15.0, 0.06));
    let mouth = |time| hertz * settle(2.0, 7.0, seconds * 0.6)(time) * wobble(time, 15.0, 0.25);
    coil.sweep(Pass::Band, mouth, 5.0).decay().drive(2.0)
}

/// A rubber duck's reed.
fn squeak(hertz: f32, seconds: f32) -> Wave {
    let squeeze = |time| hertz * wobble(time, 0.55 / seconds, 0.3) * wobble(time, 45.0, 0.015);
    let reed = Shape::Pulse(0.3).glide(seconds, squeeze).swell();
    reed.band(hertz * 2.0, 1.5).level(1.0)
}

fn slide_whistle(rng: &SeededRng, from: f32, to: f32, seconds: f32) -> Wave {
    let pitch = |time| slide(from, to, seconds)(time) * wobble(time, 7.0, 0.012);
    let breath = rng
        .noise(seconds)
        .sweep(Pass::Band, pitch, 12.0)
        .level(0.25);
    let blown = Shape::Sine.glide(seconds, pitch) + breath;
    blown.attack(0.03).release(seconds / 3.0)
}

fn kazoo(seconds: f32, hertz: impl Fn(f32) -> f32) -> Wave {
    let hum = Shape::Saw.glide(seconds, |time| hertz(time) * wobble(time, 6.0, 0.012));
    let buzz = hum.formants(&[(650.0, 0.7), (1500.0, 1.0), (2600.0, 0.6)], 4.0);
    buzz.attack(0.015).release(0.04).level(1.0)
}

/// A small wooden brick landing.
fn brick(rng: &SeededRng) -> Wave {
    PLANK.struck(rng.pitch(480.0, 1100.0), 0.08)
}

/// Hard plastic on hard plastic.
fn click(rng: &SeededRng, hertz: f32) -> Wave {
    rng.lump(hertz, hertz * 2.5, 5, 0.028)
}

/// Clockwork being wound.
fn ratchet(rng: &SeededRng, clicks: usize, gap: f32, hertz: f32) -> Wave {
    series(clicks, gap, |_| click(rng, hertz) * rng.between(0.6, 1.0))
}

fn jingle_bell(rng: &SeededRng) -> Wave {
    rng.lump(2600.0, 5600.0, 4, 0.16)
}

fn xylophone(text: &str, step_seconds: f32) -> Wave {
    play(text, step_seconds, |hertz, _| WOODEN_KEY.struck(hertz, 0.3))
}

fn glockenspiel(text: &str, step_seconds: f32) -> Wave {
    play(text, step_seconds, |hertz, _| BAR.struck(hertz, 0.5))
}
