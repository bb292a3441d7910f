//! The base pack: gunpowder, steel and stone in a great dark hall.

mod effects;
mod materials;
mod music;
mod weapons;

use crate::kit::Kit;
use crate::sources::{SeededRng, Shape, plate, thump};
use crate::wave::{Pass, Wave, settle, wobble};

pub fn make(kit: &mut Kit) {
    effects::make(kit);
    crate::gadgets::make(kit, Shape::Saw, 1.0);
    crate::warnings::make(kit, Shape::Saw, 1.0);
    materials::make(kit);
    music::make(kit);
    weapons::make(kit);
}

/// A crack, a thump, a roar that darkens as it spreads, and a rumbling tail. A `size` of 1 is a
/// shell's explosion.
fn blast(rng: &SeededRng, size: f32) -> Wave {
    let depth = size.sqrt();
    let crack = rng.hiss(0.05 + 0.05 * size).high(900.0).low(9000.0);
    let thump = thump(150.0 / depth, 42.0 / depth, 0.9 * size).drive(2.0);
    let roar = rng.hiss(2.0 * size).rough(rng, 55.0, 0.7);
    let roar = roar.sweep(Pass::Low, settle(4600.0, 600.0, 0.7 * size), 0.8);
    let tail = rng
        .hiss(3.0 * size)
        .rough(rng, 11.0, 0.6)
        .low(190.0 / depth);
    let tail = tail.attack(0.12 * size);
    let layers = crack.level(1.0) + thump.level(0.6) + roar.drive(3.5) * 0.75 + tail.level(0.45);
    layers.drive(1.8)
}

/// A chip of stone landing.
fn pebble(rng: &SeededRng) -> Wave {
    let hertz = rng.pitch(900.0, 3200.0);
    rng.lump(hertz, hertz * 2.6, 4, 0.035) + rng.hiss(0.012).band(hertz * 1.5, 1.0)
}

/// Heavy steel parts meeting.
fn clank(rng: &SeededRng, hertz: f32, seconds: f32) -> Wave {
    let contact = rng.hiss(0.015).band(3200.0, 0.8).level(0.6);
    (plate(rng, hertz, seconds) + contact).level(1.0)
}

/// One snap of static.
fn spark(rng: &SeededRng) -> Wave {
    let snap = rng.hiss(rng.pitch(0.004, 0.02));
    snap.band(rng.pitch(2500.0, 7000.0), 1.2)
}

/// An electric arc: the mains' buzz, torn up at random.
fn buzz(rng: &SeededRng, seconds: f32) -> Wave {
    let mains = Shape::Pulse(0.08).tone(seconds, 100.0).high(500.0);
    let fizz = rng.noise(seconds).shape(|time| wobble(time, 100.0, 1.0));
    let arc = mains.level(1.0) + fizz.band(4200.0, 0.9).level(0.6);
    arc.rough(rng, 70.0, 0.9).drive(2.0)
}

/// A fire: a fluttering roar, and the snaps of its fuel.
fn flames(rng: &SeededRng, seconds: f32) -> Wave {
    let roar = rng.noise(seconds).rough(rng, 16.0, 0.6).low(480.0);
    let snaps = rng.patter(seconds, (seconds * 26.0) as usize, spark);
    roar.level(0.6) + snaps.level(1.0)
}

/// Low brass: three saws, whose filter opens as the player's breath builds.
fn horn(hertz: f32, seconds: f32) -> Wave {
    let players = [0.996, 1.0, 1.005].map(|tuning| {
        let vibrato = |time: f32| wobble(time, 5.2 * tuning, 0.004 * (time * 2.0).min(1.0));
        Shape::Saw.glide(seconds + 0.1, |time| hertz * tuning * vibrato(time))
    });
    let breath = |time: f32| hertz * (settle(1.2, 3.2, 0.1)(time) + settle(3.5, 0.0, 0.9)(time));
    let section = players.into_iter().sum::<Wave>().attack(0.035);
    section.release(0.16).sweep(Pass::Low, breath, 0.9) * 0.4
}

/// A big drum with a slack skin.
fn war_drum(rng: &SeededRng) -> Wave {
    let skin = rng.lump(110.0, 340.0, 6, 0.35) * 0.45 + rng.hiss(0.04).low(1800.0).level(0.4);
    (thump(135.0, 55.0, 0.6) + skin).drive(1.6)
}
