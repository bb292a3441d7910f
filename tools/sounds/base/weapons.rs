//! Shots, shells in flight, explosions, and what each weapon does that the others do not.

use super::effects::coin;
use super::{blast, buzz, clank, flames, pebble};
use crate::kit::Kit;
use crate::sources::{BAR, BELL, GOBLET, PLANK, SeededRng, Shape, bubble, series, thump};
use crate::wave::{Pass, Wave, settle, slide, wobble};

pub fn make(kit: &mut Kit) {
    shots(kit);
    flights(kit);
    endings(kit);
    tricks(kit);
    accents(kit);
}

/// A shot is tighter than an explosion, and has the hollow note of its barrel.
fn shot(rng: &SeededRng, size: f32) -> Wave {
    let barrel = rng
        .hiss(0.5 * size)
        .formants(&[(190.0, 1.0), (560.0, 0.6)], 5.0);
    (blast(rng, 0.45 * size) + barrel.level(0.5) + clank(rng, 260.0, 0.3) * 0.22).drive(1.4)
}

/// A drill's motor and the teeth of its bit.
fn drill(seconds: f32, hertz: impl Fn(f32) -> f32 + Copy) -> Wave {
    let teeth = Shape::Pulse(0.2).glide(seconds, |time| hertz(time) / 8.0);
    let motor = Shape::Saw.glide(seconds, hertz);
    (motor + teeth * 0.6).formants(&[(1400.0, 1.0), (3100.0, 0.7)], 2.5)
}

fn shots(kit: &mut Kit) {
    kit.once("fire", |rng| {
        // The breech runs back, and throws the case out.
        let breech = clank(rng, 310.0, 0.16).at(0.34) * 0.2;
        let case = BAR.struck(1130.0, 0.3).at(0.56) * 0.05 + BAR.struck(1130.0, 0.2).at(0.7) * 0.03;
        shot(rng, 1.15) + breech + case
    });
    kit.once("fire_limpet", |rng| {
        let cork = rng
            .hiss(0.25)
            .sweep(Pass::Band, slide(210.0, 520.0, 0.12), 12.0);
        shot(rng, 0.45) * 0.6 + cork.drive(2.0)
    });
    kit.once("fire_bowler", |rng| {
        shot(rng, 1.2).low(1100.0) + BELL.struck(116.0, 0.9) * 0.4
    });
    kit.once("fire_drill", |rng| {
        let spin_up = drill(0.5, settle(250.0, 880.0, 0.3)).swell();
        shot(rng, 0.75) + spin_up.level(0.4)
    });
    kit.once("fire_arc", |rng| {
        let zap = Shape::Saw.glide(0.3, settle(4200.0, 140.0, 0.16)).decay();
        shot(rng, 0.5) * 0.7 + zap * 0.6 + buzz(rng, 0.8).decay() * 0.8
    });
    kit.once("fire_ember", |rng| shot(rng, 0.6) * 0.8 + flare(rng, 0.8));
    kit.once("fire_resonator", |rng| {
        shot(rng, 0.6) + GOBLET.struck(660.0, 1.1).attack(0.03) * 0.45
    });
    kit.once("fire_prism", |rng| {
        let ray = |hertz: f32| Shape::Saw.glide(0.75, settle(hertz * 7.0, hertz, 0.1));
        let rays = (ray(440.0) + ray(443.0) + ray(661.0)).decay();
        let rays = rays.sweep(Pass::Low, settle(9000.0, 1300.0, 0.5), 3.0);
        rays.drive(1.5) + thump(220.0, 55.0, 0.4) * 0.6 + rng.hiss(0.08).high(3000.0).level(0.5)
    });
    kit.once("fire_mason", |rng| {
        shot(rng, 0.7).low(1800.0) + rng.debris(0.3, 12, pebble).at(0.03) * 0.5
    });
}

/// Fuel catching all at once.
fn flare(rng: &SeededRng, seconds: f32) -> Wave {
    let rush = rng.hiss(seconds * 1.5).rough(rng, 30.0, 0.5).attack(0.14);
    let rush = rush.sweep(Pass::Low, slide(350.0, 2200.0, 0.2), 1.0);
    rush.level(1.0) + flames(rng, seconds).swell() * 0.45
}

fn flights(kit: &mut Kit) {
    kit.looped("whistle", 1.0, |rng, span| {
        // The clear tone is what makes the Doppler shift plain.
        let tone = Shape::Sine.glide(span, |time| 1240.0 * wobble(time, 7.0, 0.006));
        let breath = rng
            .noise(span)
            .formants(&[(1240.0, 1.0), (2480.0, 0.3)], 22.0);
        tone * 0.5 + breath.level(0.7) + rng.noise(span).band(750.0, 0.8).low(2500.0).level(0.3)
    });
    kit.looped("rolling", 0.8, |rng, span| {
        let rumble = rng.noise(span).shape(|time| wobble(time, 7.5, 0.55));
        rumble
            .formants(&[(95.0, 1.0), (210.0, 0.7), (470.0, 0.2)], 4.0)
            .low(900.0)
    });
    kit.looped("whistle_drill", 0.4, |_, span| {
        drill(span, |time| 880.0 * wobble(time, 10.0, 0.015))
    });
    kit.looped("whistle_arc", 0.6, buzz);
    kit.looped("whistle_ember", 0.7, |rng, span| {
        let wind = rng.noise(span).shape(|time| wobble(time, 20.0, 0.5));
        flames(rng, span) + wind.band(900.0, 1.2).level(0.5)
    });
    kit.looped("whistle_prism", 0.25, |_, span| {
        let rays = [440.0, 444.0, 660.0].map(|hertz| Shape::Saw.tone(span, hertz));
        rays.into_iter().sum::<Wave>().low(1600.0)
    });
}

fn endings(kit: &mut Kit) {
    kit.once("explosion", |rng| {
        blast(rng, 1.0) + rng.debris(1.1, 34, pebble).at(0.22) * 0.24
    });
    kit.once("tank_explosion", |rng| {
        // The hull tears, the ammunition goes up, and scrap comes down.
        let scrap = |rng: &SeededRng| clank(rng, rng.pitch(240.0, 900.0), 0.35);
        let first = blast(rng, 0.6) * 0.85 + clank(rng, 92.0, 1.5) * 0.45;
        let rounds = rng.patter(0.7, 4, |rng| blast(rng, 0.14)).at(0.45) * 0.3;
        let all =
            first + blast(rng, 1.3).at(0.17) + rounds + rng.debris(1.4, 11, scrap).at(0.8) * 0.3;
        all.drive(1.3)
    });
    kit.once("tank_hit", |rng| {
        let hull = clank(rng, 128.0, 0.75).drive(2.5) + thump(170.0, 70.0, 0.25) * 0.7;
        hull + rng
            .debris(0.25, 6, |rng| clank(rng, rng.pitch(500.0, 900.0), 0.07))
            .at(0.06)
            * 0.25
    });
    kit.once("block_fall", |rng| {
        let grind = rng
            .noise(0.5)
            .rough(rng, 90.0, 1.2)
            .attack(0.05)
            .release(0.4);
        let grind = grind.sweep(Pass::Band, slide(620.0, 260.0, 0.5), 1.8);
        grind.level(1.0) + rng.patter(0.35, 7, pebble) * 0.2
    });
    kit.once("block_land", |rng| {
        let mass = thump(115.0, 46.0, 0.6).drive(2.0) + rng.lump(90.0, 620.0, 16, 0.3) * 0.8;
        let dust = rng.hiss(0.55).rough(rng, 120.0, 0.8).low(900.0).level(0.45);
        (mass + dust + rng.debris(0.35, 8, pebble).at(0.05) * 0.12).drive(1.5)
    });
    kit.looped("burning", 1.4, flames);
}

fn tricks(kit: &mut Kit) {
    kit.once("bank", |_| {
        BAR.struck(880.0, 0.5) + BAR.struck(1320.0, 0.5).at(0.05) * 0.7
    });
    kit.once("split", |rng| {
        let half = |to| Shape::Sine.glide(0.3, settle(1240.0, to, 0.2)).decay();
        blast(rng, 0.13) + (half(1900.0) + half(830.0)).attack(0.02) * 0.4
    });
    kit.once("stick", |rng| {
        let armed = series(2, 0.11, |_| Shape::Sine.tone(0.06, 1760.0).swell());
        clank(rng, 240.0, 0.13) + bubble(170.0) * 0.8 + armed.at(0.22) * 0.25
    });
    kit.once("plunge", |rng| {
        let drop = Shape::Sine.glide(0.7, slide(2100.0, 620.0, 0.7));
        clank(rng, 520.0, 0.16) + drop.attack(0.08).release(0.4) * 0.35
    });
    kit.once("bore", |rng| {
        let bite = drill(0.4, |time| 620.0 * wobble(time, 2.5, -0.22)).level(0.8);
        let grind = rng
            .noise(0.4)
            .rough(rng, 220.0, 1.2)
            .band(1300.0, 0.7)
            .level(1.0);
        (bite + grind).attack(0.005).release(0.25).drive(2.0) + rng.debris(0.4, 10, pebble) * 0.4
    });
    kit.once("arc", |rng| {
        let snap = rng.hiss(0.06).high(1500.0).low(9000.0).level(1.0);
        snap + buzz(rng, 0.55).release(0.4) * 0.8 + thump(240.0, 70.0, 0.2) * 0.5
    });
    kit.once("ignite", |rng| flare(rng, 0.9));
    kit.once("resonate", |rng| {
        let voice = |hertz: f32| GOBLET.struck(hertz, 1.3);
        let chord = voice(660.0) + voice(990.0) * 0.7 + voice(1327.0) * 0.6;
        let shiver = chord.shape(|time| wobble(time, 14.0 + 16.0 * time, 0.6));
        shiver.attack(0.04).level(1.0) + rng.hiss(0.04).high(4000.0).level(0.5)
    });
    kit.once("build", |rng| {
        let course = series(4, 0.085, |along| {
            PLANK.struck(300.0 + 220.0 * along, 0.14) + pebble(rng) * 0.4 + thump(190.0, 100.0, 0.1)
        });
        course + rng.noise(0.35).band(2600.0, 2.0).swell().level(0.25)
    });
}

/// What each weapon adds to the common explosion.
fn accents(kit: &mut Kit) {
    kit.once("jackpot", |rng| {
        rng.debris(1.0, 40, coin).at(0.12) + BAR.struck(1760.0, 0.7).at(0.08) * 0.5
    });
    kit.once("crackle", |rng| {
        rng.debris(0.6, 16, |rng| blast(rng, 0.04).high(700.0))
            .at(0.25)
    });
    kit.once("splat", |rng| {
        let gush =
            rng.hiss(0.5)
                .rough(rng, 45.0, 1.0)
                .sweep(Pass::Band, slide(2400.0, 400.0, 0.4), 2.5);
        gush.level(1.0)
            + rng
                .debris(0.6, 12, |rng| bubble(rng.pitch(180.0, 700.0)))
                .at(0.1)
                * 0.6
    });
    kit.once("quake", |rng| {
        (thump(90.0, 30.0, 1.3).drive(3.0)
            + BELL.struck(73.4, 1.5) * 0.6
            + clank(rng, 110.0, 0.6) * 0.5)
            .drive(1.5)
    });
    kit.once("skittles", |rng| {
        rng.debris(0.8, 18, |rng| PLANK.struck(rng.pitch(380.0, 820.0), 0.16))
            .at(0.08)
    });
    kit.once("shrapnel", |rng| {
        let ricochet = |rng: &SeededRng| {
            let hertz = rng.pitch(2200.0, 4200.0);
            Shape::Sine
                .glide(0.4, slide(hertz, hertz * 0.4, 0.4))
                .decay()
                .rough(rng, 90.0, 0.6)
        };
        rng.debris(0.45, 6, ricochet).at(0.08)
    });
    kit.once("shimmer", |_| {
        series(7, 0.045, |along| {
            GOBLET.struck(1174.7 * (1.0 + 1.5 * along), 0.6)
        })
        .at(0.06)
    });
}
