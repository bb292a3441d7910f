//! The tank's motors and fittings, and the hall's own sound.

use super::{buzz, clank};
use crate::kit::Kit;
use crate::sources::{BAR, GOBLET, SeededRng, Shape, series, thump};
use crate::wave::{Pass, Wave, settle, slide, wobble};

pub fn make(kit: &mut Kit) {
    kit.looped("turret_turn", 0.8, |d, span| {
        let teeth = series(16, span / 16.0, |_| d.lump(380.0, 1700.0, 6, 0.05));
        servo(d, span, 85.0) + teeth.level(0.4)
    });
    kit.looped("turret_tilt", 0.8, |d, span| {
        let oil = d.noise(span).shape(|time| wobble(time, 25.0, 0.4));
        servo(d, span, 150.0) + oil.band(2700.0, 3.0).low(4500.0).level(0.3)
    });
    kit.once("turret_stop", |d| {
        let run_down = Shape::Saw.glide(0.14, slide(120.0, 50.0, 0.14)).decay();
        clank(d, 270.0, 0.12).at(0.012) + run_down.low(900.0) * 0.7
    });
    kit.looped("power", 0.5, |_, span| {
        let coil = Shape::Saw.tone(span, 220.0).low(900.0) + Shape::Sine.tone(span, 442.0) * 0.4;
        coil.shape(|time| wobble(time, 16.0, 0.25))
    });
    kit.looped("engine", 0.8, |d, span| {
        // A diesel is a row of small explosions in a pipe, no two alike.
        let firings = series(24, span / 24.0, |_| {
            let bang = thump(120.0, 58.0, 0.08) + d.hiss(0.05).low(650.0).level(0.8);
            bang * d.between(0.55, 1.0) + d.hiss(0.012).band(2100.0, 2.0).level(0.1)
        });
        firings.fold(span).drive(1.6)
    });
    kit.once("shield_up", |d| {
        let field = |hertz: f32| Shape::Saw.glide(0.85, settle(hertz / 3.0, hertz, 0.4));
        let field = (field(220.0) + field(221.5) + field(330.0)).attack(0.15);
        let field = field.sweep(Pass::Low, slide(300.0, 3400.0, 0.55), 4.0);
        field.release(0.45).level(1.0) + clank(d, 420.0, 0.1) * 0.5
    });
    kit.once("shield_hit", |d| {
        let ripple = GOBLET
            .struck(392.0, 0.9)
            .shape(|time| wobble(time, 27.0, 0.7));
        ripple.level(0.9) + thump(700.0, 130.0, 0.3) * 0.7 + buzz(d, 0.25).decay() * 0.5
    });
    kit.once("repair", |d| {
        let ratchet = |start| series(6, 0.032, |_| clank(d, 900.0, 0.035)).at(start);
        ratchet(0.0) * 0.7 + ratchet(0.28) * 0.8 + BAR.struck(1175.0, 0.55).at(0.54)
    });
    kit.looped("room_tone", 4.0, |d, span| {
        let air = d.noise(span).rough(d, 0.8, 0.3).low(130.0).level(1.0);
        let draught = |time| 390.0 * wobble(time, 1.0 / span, 0.25);
        let draught = d
            .noise(span)
            .rough(d, 0.7, 0.6)
            .sweep(Pass::Band, draught, 5.0);
        let hum = Shape::Sine.tone(span, 50.0) + Shape::Sine.tone(span, 100.0) * 0.5;

        (air + draught.level(0.3) + hum * 0.08).low(1500.0)
    });
}

/// An electric motor in a steel case, with the whine of its gears.
fn servo(d: &SeededRng, seconds: f32, hertz: f32) -> Wave {
    let speed = |time| wobble(time, 5.0, 0.012);
    let motor = Shape::Saw.glide(seconds, |time| hertz * speed(time));
    let motor = motor.formants(&[(hertz * 2.0, 0.8), (620.0, 1.0), (1350.0, 0.6)], 3.0);
    let whine = Shape::Sine.glide(seconds, |time| hertz * 9.0 * speed(time));
    let brushes = d.noise(seconds).band(1800.0, 1.0).level(0.1);
    (motor.level(1.0) + whine * 0.14 + brushes).low(3500.0)
}
