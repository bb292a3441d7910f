//! Pop guns and tumbling bricks.

use super::{
    boing, brick, burst, click, cork, glockenspiel, jingle_bell, kazoo, ratchet, slide_whistle,
    squeak, xylophone,
};
use crate::kit::Kit;
use crate::sources::{GOBLET, PLANK, SeededRng, Shape, bubble, plate, series, thump};
use crate::wave::{Pass, Wave, slide, wobble};

pub fn make(kit: &mut Kit) {
    shots(kit);
    flights(kit);
    endings(kit);
    tricks(kit);
    accents(kit);
}

fn shots(kit: &mut Kit) {
    let mut shot = |name, hertz, toy: &dyn Fn(&SeededRng) -> Wave| {
        kit.once(name, |rng| {
            cork(rng, hertz) + thump(200.0, 80.0, 0.16) * 0.6 + toy(rng).level(0.55).at(0.02)
        });
    };
    shot("fire", 520.0, &|rng| boing(220.0, 0.5) + burst(rng, 0.12));
    shot("fire_limpet", 760.0, &|_| bubble(300.0));
    shot("fire_bowler", 230.0, &|_| PLANK.struck(131.0, 0.35));
    shot("fire_drill", 520.0, &|rng| ratchet(rng, 14, 0.02, 1500.0));
    shot("fire_arc", 600.0, &|_| {
        kazoo(0.25, slide(520.0, 130.0, 0.25))
    });
    shot("fire_ember", 440.0, &|rng| {
        sparkler(rng, 0.35).release(0.25)
    });
    shot("fire_resonator", 520.0, &|_| GOBLET.struck(1047.0, 0.55));
    shot("fire_prism", 900.0, &|_| glockenspiel("C7 G6 E6 C6", 0.03));
    shot("fire_mason", 330.0, &|rng| rng.debris(0.2, 7, brick));
}

fn sparkler(rng: &SeededRng, seconds: f32) -> Wave {
    let spit = |rng: &SeededRng| rng.hiss(0.012).band(rng.pitch(1800.0, 4500.0), 2.0);
    rng.patter(seconds, (seconds * 70.0) as usize, spit)
}

fn flights(kit: &mut Kit) {
    kit.looped("whistle", 0.4, |rng, span| {
        let tone = Shape::Sine.glide(span, |time| 1050.0 * wobble(time, 7.5, 0.025));
        tone + rng.noise(span).band(1050.0, 10.0).level(0.25)
    });
    kit.looped("rolling", 0.5, |rng, span| {
        let marble = rng.noise(span).shape(|time| wobble(time, 8.0, 0.6));
        marble
            .formants(&[(260.0, 1.0), (610.0, 0.6)], 9.0)
            .low(1200.0)
    });
    kit.looped("whistle_drill", 0.2, |rng, span| {
        ratchet(rng, 12, span / 12.0, 1500.0)
    });
    kit.looped("whistle_arc", 0.2, |_, span| {
        let bee = Shape::Saw.glide(span, |time| 220.0 * wobble(time, 10.0, 0.06));
        bee.band(1400.0, 3.0)
    });
    kit.looped("whistle_ember", 0.4, sparkler);
    kit.looped("whistle_prism", 0.24, |rng, span| {
        rng.patter(span, 6, jingle_bell)
    });
}

fn endings(kit: &mut Kit) {
    kit.once("explosion", |rng| {
        burst(rng, 0.4) + rng.debris(0.55, 14, brick).at(0.07) * 0.55
    });
    kit.once("tank_explosion", |rng| {
        // It bursts, its spring flies out, and a wheel rolls away and settles.
        let wheel = (0..9).map(|turn| {
            let time = 0.5 * (1.0 - libm::powf(0.75, turn as f32));
            click(rng, 800.0).at(0.75 + time) * (0.3 - 0.025 * turn as f32)
        });
        let crash =
            burst(rng, 0.5) + plate(rng, 310.0, 0.8) * 0.5 + boing(131.0, 0.9).at(0.15) * 0.6;
        crash + rng.debris(0.6, 14, brick).at(0.1) * 0.5 + wheel.sum()
    });
    kit.once("tank_hit", |_| {
        PLANK.struck(262.0, 0.14) + squeak(900.0, 0.2).at(0.02) * 0.7
    });
    kit.once("block_fall", |rng| slide_whistle(rng, 900.0, 420.0, 0.3));
    kit.once("block_land", |_| {
        let knock = |level, start| PLANK.struck(175.0, 0.18).at(start) * level;
        thump(150.0, 75.0, 0.2) * 0.7 + knock(1.0, 0.0) + knock(0.4, 0.1) + knock(0.2, 0.16)
    });
    kit.looped("burning", 0.8, |rng, span| {
        sparkler(rng, span) + rng.noise(span).low(350.0).level(0.25)
    });
}

fn tricks(kit: &mut Kit) {
    kit.once("bank", |_| glockenspiel("C6 G6", 0.05));
    kit.once("split", |rng| cork(rng, 700.0) + cork(rng, 1050.0).at(0.05));
    kit.once("stick", |rng| {
        // A suction dart, and its quivering shaft.
        cork(rng, 280.0) + boing(98.0, 0.4).at(0.02) * 0.6
    });
    kit.once("plunge", |rng| slide_whistle(rng, 2000.0, 500.0, 0.55));
    kit.once("bore", |rng| {
        let rasp = series(12, 0.02, |along| PLANK.struck(500.0 + 300.0 * along, 0.04));
        rasp + cork(rng, 620.0).at(0.24)
    });
    kit.once("arc", |_| {
        kazoo(0.3, |time| 260.0 * wobble(time, 22.0, 0.3))
    });
    kit.once("ignite", |rng| {
        let strike = rng
            .noise(0.12)
            .rough(rng, 300.0, 1.2)
            .band(2600.0, 1.2)
            .swell();
        let catch = rng.hiss(0.5).attack(0.05);
        let catch = catch.sweep(Pass::Band, slide(1500.0, 400.0, 0.3), 1.0);
        strike.level(1.0) + catch.level(0.8).at(0.1)
    });
    kit.once("resonate", |_| {
        glockenspiel("C6 D6 E6 G6 A6 C7 D7 E7", 0.03)
    });
    kit.once("build", |_| xylophone("C4 E4 G4 C5", 0.07));
}

/// What each weapon adds to the common explosion.
fn accents(kit: &mut Kit) {
    kit.once("jackpot", |rng| rng.debris(0.7, 18, jingle_bell).at(0.08));
    kit.once("crackle", |rng| {
        rng.debris(0.45, 8, |rng| cork(rng, rng.pitch(700.0, 1500.0)))
            .at(0.15)
    });
    kit.once("splat", |rng| {
        rng.debris(0.4, 9, |rng| bubble(rng.pitch(200.0, 600.0)))
    });
    kit.once("quake", |_| boing(65.0, 0.9) + thump(120.0, 45.0, 0.5));
    kit.once("skittles", |rng| {
        rng.debris(0.6, 12, |rng| PLANK.struck(rng.pitch(500.0, 1000.0), 0.12))
            .at(0.06)
    });
    kit.once("shrapnel", |rng| {
        rng.debris(0.35, 4, |rng| boing(rng.pitch(350.0, 700.0), 0.25))
            .at(0.06)
    });
    kit.once("shimmer", |_| {
        glockenspiel("E7 C7 G6 E6 G6 C7", 0.04).at(0.05)
    });
}
