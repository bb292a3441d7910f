//! Things that react to a shot. Each has the same gesture in every pack, so that it is known by ear,
//! in the pack's own voice and register.

use crate::kit::Kit;
use crate::sources::{BAR, GOBLET, SeededRng, Shape, plate, series, thump};
use crate::wave::{Pass, Wave, settle, slide, wobble};

/// `pitch` of 1 suits a great hall of steel.
pub fn make(kit: &mut Kit, voice: Shape, pitch: f32) {
    kit.once("bumper", |rng| {
        // A solenoid's kick, a spring that rises, and a pinball's bell.
        let rise = settle(170.0 * pitch, 620.0 * pitch, 0.12);
        let spring = voice.glide(0.4, |time| rise(time) * wobble(time, 26.0, 0.07));
        knock(rng, 190.0 * pitch)
            + spring.decay().low(2600.0).level(0.8)
            + BAR.struck(1175.0 * pitch, 0.5).at(0.02) * 0.4
    });
    kit.once("portal_in", |rng| {
        whirl(rng, voice, 1400.0 * pitch, 130.0 * pitch, 0.3)
            .attack(0.01)
            .release(0.12)
    });
    kit.once("portal_out", |rng| {
        let rush = whirl(rng, voice, 150.0 * pitch, 1800.0 * pitch, 0.55)
            .decay()
            .attack(0.02);
        (rush.level(1.0) + thump(110.0 * pitch, 60.0, 0.2) * 0.6)
            .echo(0.09, 0.35, 3)
            .at(0.05)
    });
    kit.once("switch", |rng| {
        let note = |hertz: f32| {
            voice
                .tone(0.3, hertz * pitch)
                .decay()
                .low(3000.0)
                .level(0.6)
        };
        knock(rng, 420.0 * pitch)
            + knock(rng, 260.0 * pitch).at(0.04)
            + note(587.3).at(0.09)
            + note(880.0).at(0.19)
    });
    kit.once("door_start", |rng| {
        let motor = voice
            .glide(0.85, settle(45.0 * pitch, 105.0 * pitch, 0.4))
            .low(700.0 * pitch);
        let chain = series(16, 0.05, |_| {
            rng.lump(400.0 * pitch, 1800.0 * pitch, 5, 0.05)
        });
        (motor.level(1.0) + chain.level(0.5))
            .attack(0.06)
            .release(0.25)
    });
    kit.once("door_stop", |rng| {
        let air = rng.hiss(0.5).high(2500.0).attack(0.05).level(0.15);
        knock(rng, 120.0 * pitch) + plate(rng, 95.0 * pitch, 0.5).level(0.6) + air.at(0.08)
    });
    kit.once("block_cracked", |rng| {
        let creak = voice
            .glide(0.3, slide(210.0 * pitch, 140.0 * pitch, 0.3))
            .rough(rng, 60.0, 0.9);
        let snaps = rng.debris(0.2, 9, |rng| {
            rng.hiss(0.015).band(rng.pitch(1200.0, 4200.0), 1.5)
        });
        plate(rng, 240.0 * pitch, 0.35).level(0.8)
            + snaps.level(1.0)
            + creak.band(900.0, 2.0).swell().level(0.4).at(0.08)
    });
    kit.once("block_blast", |rng| {
        // A drum bursts: a crack, a deep thump, burning fuel, and pieces of casing.
        let crack = rng.hiss(0.1).high(900.0).level(1.0);
        let roar = rng.hiss(2.2 / pitch).rough(rng, 30.0, 0.8).sweep(
            Pass::Low,
            settle(5200.0, 380.0 * pitch, 0.9),
            0.9,
        );
        let casing = rng.debris(0.9, 10, |rng| {
            plate(rng, rng.pitch(300.0, 900.0) * pitch, 0.12)
        });
        (crack
            + thump(130.0 * pitch, 34.0 * pitch, 1.1)
                .drive(2.5)
                .level(0.8)
            + roar.drive(3.5) * 0.75
            + casing.level(0.2).at(0.25))
        .drive(1.8)
    });
    kit.once("armour", |rng| {
        let whine = voice
            .glide(0.45, slide(2600.0 * pitch, 800.0 * pitch, 0.45))
            .decay()
            .low(4000.0);
        knock(rng, 300.0 * pitch) * 0.7
            + GOBLET.struck(466.2 * pitch, 0.7).level(0.8)
            + whine.level(0.45)
    });
}

fn knock(rng: &SeededRng, hertz: f32) -> Wave {
    (thump(hertz, hertz * 0.45, 0.14) + rng.hiss(0.015).band(hertz * 9.0, 0.9).level(0.6))
        .level(1.0)
}

/// Air and a tone that sweep together from one pitch to another.
fn whirl(rng: &SeededRng, voice: Shape, from: f32, to: f32, seconds: f32) -> Wave {
    let sweep = slide(from, to, 0.28);
    let air = rng
        .noise(seconds)
        .sweep(Pass::Band, |time| sweep(time) * 2.0, 4.0);
    let tone = voice.glide(seconds, |time| sweep(time) * wobble(time, 32.0, 0.06));
    air.level(1.0) + tone.low(2400.0).level(0.5)
}
