//! Every sound but the weapons, the materials and the music.

use super::{blast, buzz, clank, horn, spark, war_drum};
use crate::kit::Kit;
use crate::score::{beat, play};
use crate::sources::{BAR, BELL, GOBLET, SQUARE, SeededRng, Shape, series, thump};
use crate::wave::{Pass, Wave, settle, slide, wobble};

pub fn make(kit: &mut Kit) {
    signals(kit);
    machines(kit);
    dungeon(kit);
}

/// The interface and the verdicts: switches, bells and brass, all in the music's key of D.
fn signals(kit: &mut Kit) {
    kit.once("menu_move", |rng| {
        clank(rng, 760.0, 0.045) + BAR.struck(587.0, 0.09) * 0.6
    });
    kit.once("menu_select", |rng| {
        latch(rng) + play("D5 A5", 0.06, |hertz, _| BAR.struck(hertz, 0.4)) * 0.6
    });
    kit.once("menu_back", |rng| {
        latch(rng).faster(0.8) + play("A4 D4", 0.06, |hertz, _| BAR.struck(hertz, 0.25)) * 0.6
    });
    kit.once("menu_refuse", |_| {
        let buzzer = |hertz, seconds| SQUARE.tone(seconds, hertz).attack(0.004).release(0.02);
        play("D3+Eb3 - . D3+Eb3 - -", 0.04, buzzer).low(1300.0)
    });
    kit.once("turn", |rng| {
        // The next round is rammed home.
        let ram = rng.noise(0.13).band(1500.0, 2.0).attack(0.1).release(0.02);
        ram.level(0.3) + latch(rng).at(0.12) + BELL.struck(293.7, 0.9).at(0.12) * 0.4
    });
    kit.once("money", |rng| {
        rng.debris(0.22, 7, coin) * 0.8 + BAR.struck(2349.0, 0.5).at(0.1) * 0.6
    });
    kit.once("star", |_| {
        play("A5 D6+F#6", 0.07, |hertz, _| BAR.struck(hertz, 0.8))
    });
    kit.once("feat", |rng| {
        let call = play("A3+D4 D4+A4 D4+F#4+A4+D5 - - -", 0.085, horn);
        call.level(1.0) + war_drum(rng).at(0.17) * 0.5 + BELL.struck(1174.7, 1.1).at(0.17) * 0.25
    });
    kit.once("slow_motion", |rng| {
        let rush = rng
            .noise(0.9)
            .sweep(Pass::Band, slide(2200.0, 160.0, 0.9), 2.0)
            .swell();
        rush.level(0.7) + thump(90.0, 45.0, 0.3) + thump(80.0, 40.0, 0.4).at(0.26) * 0.8
    });
    kit.once("victory", |rng| {
        let tune = "D4+A3 - D4+A3 F4+Bb3+D4 - - G4+C4+E4 - - A4+D4+F#4+D3 - - - - - - - -";
        let drums = beat("X.xX..XxxX", 0.125, || war_drum(rng));
        play(tune, 0.125, horn).level(1.0) + drums * 0.5 + BELL.struck(587.3, 1.8).at(1.125) * 0.2
    });
    kit.once("defeat", |rng| {
        let tune = "A3+F3 - G3+Eb3 - F3+D3 - E3+C#3+A2 - D3+A2+D2 - - - -";
        let knell = BELL.struck(146.8, 2.2) * 0.6 + war_drum(rng) * 0.6;
        play(tune, 0.17, horn).level(1.0) + knell.at(1.36)
    });
}

/// A heavy switch: it takes up its slack, then goes over.
fn latch(rng: &SeededRng) -> Wave {
    clank(rng, 620.0, 0.04) * 0.5
        + (clank(rng, 340.0, 0.1) + thump(210.0, 110.0, 0.09)).at(0.022) * 0.6
}

pub fn coin(rng: &SeededRng) -> Wave {
    rng.lump(3200.0, 9000.0, 4, 0.2)
}

/// The tank's motors and fittings, and the hall's own sound.
fn machines(kit: &mut Kit) {
    kit.looped("turret_turn", 0.8, |rng, span| {
        let teeth = series(16, span / 16.0, |_| rng.lump(380.0, 1700.0, 6, 0.05));
        servo(rng, span, 85.0) + teeth.level(0.4)
    });
    kit.looped("turret_tilt", 0.8, |rng, span| {
        let oil = rng.noise(span).shape(|time| wobble(time, 25.0, 0.4));
        servo(rng, span, 150.0) + oil.band(2700.0, 3.0).low(4500.0).level(0.3)
    });
    kit.once("turret_stop", |rng| {
        let run_down = Shape::Saw.glide(0.14, slide(120.0, 50.0, 0.14)).decay();
        clank(rng, 270.0, 0.12).at(0.012) + run_down.low(900.0) * 0.7
    });
    kit.looped("power", 0.5, |_, span| {
        let coil = Shape::Saw.tone(span, 220.0).low(900.0) + Shape::Sine.tone(span, 442.0) * 0.4;
        coil.shape(|time| wobble(time, 16.0, 0.25))
    });
    kit.looped("engine", 0.8, |rng, span| {
        // A diesel is a row of small explosions in a pipe, no two alike.
        let firings = series(24, span / 24.0, |_| {
            let bang = thump(120.0, 58.0, 0.08) + rng.hiss(0.05).low(650.0).level(0.8);
            bang * rng.between(0.55, 1.0) + rng.hiss(0.012).band(2100.0, 2.0).level(0.1)
        });
        firings.fold(span).drive(1.6)
    });
    kit.once("shield_up", |rng| {
        let field = |hertz: f32| Shape::Saw.glide(0.85, settle(hertz / 3.0, hertz, 0.4));
        let field = (field(220.0) + field(221.5) + field(330.0)).attack(0.15);
        let field = field.sweep(Pass::Low, slide(300.0, 3400.0, 0.55), 4.0);
        field.release(0.45).level(1.0) + clank(rng, 420.0, 0.1) * 0.5
    });
    kit.once("shield_hit", |rng| {
        let ripple = GOBLET
            .struck(392.0, 0.9)
            .shape(|time| wobble(time, 27.0, 0.7));
        ripple.level(0.9) + thump(700.0, 130.0, 0.3) * 0.7 + buzz(rng, 0.25).decay() * 0.5
    });
    kit.once("repair", |rng| {
        let ratchet = |start| series(6, 0.032, |_| clank(rng, 900.0, 0.035)).at(start);
        ratchet(0.0) * 0.7 + ratchet(0.28) * 0.8 + BAR.struck(1175.0, 0.55).at(0.54)
    });
    kit.looped("room_tone", 4.0, |rng, span| {
        let air = rng.noise(span).rough(rng, 0.8, 0.3).low(130.0).level(1.0);
        let draught = |time| 390.0 * wobble(time, 1.0 / span, 0.25);
        let draught = rng
            .noise(span)
            .rough(rng, 0.7, 0.6)
            .sweep(Pass::Band, draught, 5.0);
        let hum = Shape::Sine.tone(span, 50.0) + Shape::Sine.tone(span, 100.0) * 0.5;

        (air + draught.level(0.3) + hum * 0.08).low(1500.0)
    });
}

/// An electric motor in a steel case, with the whine of its gears.
fn servo(rng: &SeededRng, seconds: f32, hertz: f32) -> Wave {
    let speed = |time| wobble(time, 5.0, 0.012);
    let motor = Shape::Saw.glide(seconds, |time| hertz * speed(time));
    let motor = motor.formants(&[(hertz * 2.0, 0.8), (620.0, 1.0), (1350.0, 0.6)], 3.0);
    let whine = Shape::Sine.glide(seconds, |time| hertz * 9.0 * speed(time));
    let brushes = rng.noise(seconds).band(1800.0, 1.0).level(0.1);
    (motor.level(1.0) + whine * 0.14 + brushes).low(3500.0)
}

/// The dungeon: the machine gun, the machines that come for you, and what lies about.
fn dungeon(kit: &mut Kit) {
    kit.once("gun", |rng| {
        let bolt = clank(rng, 680.0, 0.05).at(0.045) * 0.2;
        blast(rng, 0.16) + thump(210.0, 75.0, 0.14) * 0.6 + bolt
    });
    kit.once("enemy_shot", |rng| {
        let bolt = Shape::Saw.glide(0.3, settle(1700.0, 210.0, 0.16)).decay();
        let bolt = bolt.sweep(Pass::Low, settle(6000.0, 700.0, 0.2), 4.0);
        bolt.drive(2.0) + spark(rng).level(0.6)
    });
    kit.once("enemy_hit", |rng| {
        (clank(rng, 430.0, 0.13) + thump(300.0, 140.0, 0.08) * 0.8).drive(2.0)
    });
    kit.once("enemy_death", |rng| {
        let dying = |time| slide(760.0, 70.0, 0.45)(time) * wobble(time, 31.0, 0.12);
        let motor = Shape::Saw.glide(0.45, dying).release(0.35).low(2400.0);
        let parts = |rng: &SeededRng| clank(rng, rng.pitch(500.0, 1300.0), 0.1);
        blast(rng, 0.28) + motor * 0.35 + rng.debris(0.4, 7, parts).at(0.1) * 0.3
    });
    kit.once("generator", |rng| {
        let charge = Shape::Saw.glide(0.32, slide(55.0, 190.0, 0.32));
        let charge = charge.attack(0.2).release(0.03).low(900.0) + buzz(rng, 0.32).swell() * 0.3;
        let steam = rng.hiss(0.45).attack(0.02).band(3200.0, 1.2).level(0.45);
        charge * 0.7 + (clank(rng, 170.0, 0.25) + steam).at(0.3)
    });
    kit.once("boss", |rng| {
        // A throat of iron: clashing low reeds, through the resonances of an open mouth.
        let reed = |hertz: f32| {
            let pitch = |time: f32| hertz * (0.75 + 0.7 * time - 0.45 * time * time);
            Shape::Saw.glide(1.6, pitch)
        };
        let throat = reed(58.0) + reed(61.5) + reed(87.0) + rng.noise(1.6) * 0.6;
        let throat = throat.rough(rng, 38.0, 0.5).drive(3.0);
        let mouth = [(110.0, 0.7), (480.0, 1.0), (860.0, 0.8), (2300.0, 0.3)];
        let roar = throat.formants(&mouth, 4.0).low(3500.0);
        roar.attack(0.15).release(0.8).level(1.0) + clank(rng, 70.0, 1.2) * 0.4
    });
    kit.once("door", |rng| {
        let slab = rng.noise(0.75).rough(rng, 45.0, 0.8).swell();
        let slab = slab.formants(&[(120.0, 1.0), (340.0, 0.6), (900.0, 0.2)], 3.0);
        let chain = series(11, 0.058, |_| clank(rng, rng.pitch(560.0, 680.0), 0.06));
        let stop = clank(rng, 105.0, 0.5) * 0.7 + thump(120.0, 50.0, 0.35) * 0.7;
        latch(rng) + (slab.level(0.7) + chain * 0.2).at(0.08) + stop.at(0.76)
    });
    kit.once("key", |rng| {
        let chime = play("D6 A6", 0.09, |hertz, _| BAR.struck(hertz, 0.55));
        rng.patter(0.14, 6, coin) * 0.7 + chime.at(0.05) * 0.7
    });
    kit.once("pickup", |rng| {
        let rise = Shape::Triangle
            .glide(0.2, slide(294.0, 880.0, 0.12))
            .swell();
        latch(rng) + rise * 0.4 + latch(rng).faster(1.3).at(0.13)
    });
    kit.once("treasure", |rng| {
        let chime = play("D5 F#5 A5 D6", 0.055, |hertz, _| BAR.struck(hertz, 0.55));
        rng.debris(0.45, 16, coin) * 0.6 + chime * 0.6
    });
    kit.once("checkpoint", |_| {
        play("D4 A4 D5", 0.12, |hertz, _| {
            GOBLET.struck(hertz, 1.1).attack(0.008)
        })
    });
    kit.once("exit", |rng| {
        let call = play("D3 A3 D4 A4+D4+F#4 - - - -", 0.13, horn).level(1.0);
        let wind = rng.noise(1.2).swell();
        let wind = wind.sweep(Pass::Band, slide(250.0, 3000.0, 1.2), 3.0);
        call + wind.level(0.3) + BELL.struck(587.3, 1.4).at(0.39) * 0.3
    });
}
