//! Shots, flights and explosions.

use super::{REEDY, THIN, boom, crash, fade, jingle, warble, zap};
use crate::kit::Kit;
use crate::sources::Shape::{Saw, Triangle};
use crate::sources::{SQUARE, SeededRng};
use crate::wave::{Wave, slide, wobble};

pub fn make(kit: &mut Kit) {
    shots(kit);
    flights(kit);
    endings(kit);
    tricks(kit);
    accents(kit);
}

fn shots(kit: &mut Kit) {
    let mut shot = |name, voice: &dyn Fn(&SeededRng) -> Wave| {
        kit.once(name, |rng| voice(rng).level(1.0) + boom(rng, 0.26) * 0.45);
    };
    shot("fire", &|_| {
        zap(REEDY, 2100.0, 110.0, 0.3).echo(0.11, 0.3, 2)
    });
    shot("fire_limpet", &|_| zap(SQUARE, 180.0, 900.0, 0.16));
    shot("fire_bowler", &|_| zap(SQUARE, 330.0, 40.0, 0.42));
    shot("fire_drill", &|_| {
        fade(warble(Saw, 0.36, slide(200.0, 900.0, 0.3), &[1.0, 1.33]))
    });
    shot("fire_arc", &|rng| lightning(rng, 0.32));
    shot("fire_ember", &|rng| crash(rng, 700.0, 9000.0, 0.4));
    shot("fire_resonator", &|_| {
        fade(Triangle.glide(0.45, |time| 1319.0 * wobble(time, 18.0, 0.06)))
    });
    shot("fire_prism", &|_| {
        zap(THIN, 3500.0, 700.0, 0.4) + zap(THIN, 3560.0, 1050.0, 0.4)
    });
    shot("fire_mason", &|_| jingle("A2 E3 A2", 0.07));
}

/// A pitch that leaps at random in every frame.
fn lightning(rng: &SeededRng, seconds: f32) -> Wave {
    let leaps = [(); 24].map(|()| rng.pitch(1.0, 14.0));
    fade(warble(THIN, seconds, |_| 180.0, &leaps))
}

fn flights(kit: &mut Kit) {
    kit.looped("whistle", 0.25, |_, span| {
        Triangle.glide(span, |time| 1320.0 * wobble(time, 12.0, 0.02))
    });
    kit.looped("rolling", 0.25, |_, span| {
        let roll = SQUARE.glide(span, |time| 72.0 * wobble(time, 8.0, 0.25));
        roll.low(800.0)
    });
    kit.looped("whistle_drill", 0.2, |_, span| {
        Saw.glide(span, |time| 700.0 * wobble(time, 30.0, 0.18))
    });
    kit.looped("whistle_arc", 0.3, |rng, span| {
        rng.patter(span, 8, |rng| lightning(rng, 0.06))
    });
    kit.looped("whistle_ember", 0.3, |rng, span| {
        rng.bits(span, |time| 2600.0 * wobble(time, 10.0, 0.6))
    });
    kit.looped("whistle_prism", 0.125, |_, span| {
        THIN.tone(span, 880.0) + THIN.tone(span, 888.0)
    });
}

fn endings(kit: &mut Kit) {
    kit.once("explosion", |rng| boom(rng, 0.85));
    kit.once("tank_explosion", |rng| {
        let wail = warble(SQUARE, 0.9, slide(880.0, 55.0, 0.9), &[1.0, 0.75, 0.5]);
        boom(rng, 0.3) + boom(rng, 0.3).at(0.13) + boom(rng, 1.1).at(0.28) + fade(wail) * 0.7
    });
    kit.once("tank_hit", |rng| {
        let hurt = warble(SQUARE, 0.24, slide(330.0, 140.0, 0.24), &[1.0, 1.41]);
        fade(hurt) + crash(rng, 4000.0, 800.0, 0.12) * 0.7
    });
    kit.once("block_fall", |_| zap(Triangle, 700.0, 200.0, 0.32));
    kit.once("block_land", |rng| {
        zap(Triangle, 150.0, 40.0, 0.22) + crash(rng, 1100.0, 200.0, 0.2).low(2000.0) * 0.6
    });
    kit.looped("burning", 0.7, |rng, span| {
        let snaps = rng.patter(span, 9, |rng| crash(rng, 9000.0, 3000.0, 0.02));
        rng.bits(span, |_| 500.0).low(900.0) * 0.25 + snaps
    });
}

fn tricks(kit: &mut Kit) {
    kit.once("bank", |_| jingle("A5 E6 - -", 0.045));
    kit.once("split", |_| {
        zap(REEDY, 880.0, 1760.0, 0.16) + zap(REEDY, 880.0, 440.0, 0.16)
    });
    kit.once("stick", |_| {
        zap(SQUARE, 600.0, 90.0, 0.08) + jingle("A6 . A6", 0.04).at(0.14) * 0.5
    });
    kit.once("plunge", |_| zap(SQUARE, 2400.0, 300.0, 0.45));
    kit.once("bore", |rng| {
        let teeth = warble(Saw, 0.25, |_| 160.0, &[1.0, 1.5]);
        fade(teeth) + crash(rng, 3000.0, 1500.0, 0.25) * 0.7
    });
    kit.once("arc", |rng| lightning(rng, 0.35));
    kit.once("ignite", |rng| crash(rng, 400.0, 6000.0, 0.45).attack(0.1));
    kit.once("resonate", |_| {
        let chord = [1.0, 1.26, 1.5, 2.0];
        fade(warble(Triangle, 0.6, slide(1047.0, 1568.0, 0.6), &chord))
    });
    kit.once("build", |_| jingle("A2 E3 A3 E4 A4 -", 0.055));
}

/// What each weapon adds to the common explosion.
fn accents(kit: &mut Kit) {
    kit.once("jackpot", |_| {
        jingle("A5 E6 A6 E6 A6 C#7 E7 - -", 0.045).at(0.1)
    });
    kit.once("crackle", |rng| {
        rng.debris(0.5, 10, |rng| crash(rng, 9000.0, 3000.0, 0.03))
            .at(0.2)
    });
    kit.once("splat", |_| {
        fade(warble(
            SQUARE,
            0.35,
            slide(700.0, 90.0, 0.35),
            &[1.0, 0.6, 1.3],
        ))
    });
    kit.once("quake", |_| {
        zap(Triangle, 160.0, 30.0, 0.9) + zap(SQUARE, 80.0, 28.0, 0.7) * 0.5
    });
    kit.once("skittles", |_| {
        jingle("E4 A3 G4 C4 A4 D4 B3", 0.05).at(0.08)
    });
    kit.once("shrapnel", |rng| {
        rng.debris(0.35, 5, |rng| {
            zap(THIN, rng.pitch(2500.0, 4000.0), 900.0, 0.18)
        })
        .at(0.08)
    });
    kit.once("shimmer", |_| {
        jingle("A5 B5 C#6 E6 F#6 A6 B6", 0.03).echo(0.12, 0.4, 2)
    });
}
