//! Each material is a figure of its own: hard ones are tones, loose ones are noise, and wet ones
//! slide upwards.

use super::{REEDY, THIN, blip, crash, fade, warble, zap};
use crate::kit::Kit;
use crate::materials::Arrangement;
use crate::sources::Shape::{Saw, Sine, Triangle};
use crate::sources::{SQUARE, SeededRng};
use crate::wave::{Wave, slide, wobble};

const ARRANGEMENT: Arrangement = Arrangement {
    debris_seconds: 0.22,
    debris_count: 7,
    tracks_seconds: 0.24,
    links: 3,
    link: |_| blip(Triangle, 110.0, 0.04) * 0.3,
};

type Knock = fn(&SeededRng) -> Wave;

const KNOCKS: [(&str, Knock); 16] = [
    ("stone", |rng| {
        blip(SQUARE, 220.0, 0.11) + crash(rng, 5000.0, 2000.0, 0.04) * 0.6
    }),
    ("brick", |rng| {
        let pair = blip(REEDY, 330.0, 0.05) + blip(REEDY, 247.0, 0.08).at(0.05);
        pair + crash(rng, 2500.0, 1200.0, 0.1) * 0.5
    }),
    ("tile", |_| {
        blip(THIN, 1319.0, 0.04) + blip(THIN, 988.0, 0.08).at(0.035)
    }),
    ("metal", |_| {
        // Two squares that share no overtones clang like a cowbell.
        (blip(SQUARE, 587.0, 0.3) + blip(SQUARE, 845.0, 0.3)).high(500.0)
    }),
    ("wood", |_| {
        zap(Triangle, 520.0, 350.0, 0.07) + blip(SQUARE, 1040.0, 0.015) * 0.4
    }),
    ("glass", |_| {
        fade(warble(Triangle, 0.27, |_| 2093.0, &[1.0, 1.5, 1.26]))
    }),
    ("ice", |_| {
        zap(Triangle, 3500.0, 1200.0, 0.1).echo(0.07, 0.45, 2)
    }),
    ("electric", |rng| {
        let jitter = [(); 12].map(|()| rng.pitch(1.0, 9.0));
        fade(warble(Saw, 0.22, |_| 120.0, &jitter))
    }),
    ("dirt", |rng| crash(rng, 900.0, 300.0, 0.15).low(1500.0)),
    ("sand", |rng| {
        crash(rng, 16_000.0, 9000.0, 0.2).attack(0.02).high(2500.0)
    }),
    ("grass", |rng| {
        let swish = crash(rng, 3000.0, 6000.0, 0.07).band(2000.0, 1.5);
        swish.clone() + swish.at(0.07) * 0.6
    }),
    ("cloth", |_| zap(Triangle, 150.0, 80.0, 0.13).attack(0.012)),
    ("rubber", |_| {
        let spring = |time| slide(150.0, 520.0, 0.2)(time) * wobble(time, 24.0, 0.12);
        fade(REEDY.glide(0.24, spring)).low(2500.0)
    }),
    ("water", |_| {
        zap(Sine, 420.0, 1500.0, 0.1) + zap(Sine, 700.0, 2000.0, 0.08).at(0.08) * 0.6
    }),
    ("lava", |rng| {
        let sizzle = crash(rng, 9000.0, 12_000.0, 0.22).high(3000.0);
        zap(SQUARE, 55.0, 150.0, 0.2).low(700.0) + sizzle * 0.25
    }),
    ("slime", |_| {
        fade(warble(
            THIN,
            0.2,
            slide(420.0, 130.0, 0.2),
            &[1.0, 1.0, 1.6],
        ))
        .low(1800.0)
    }),
];

pub fn make(kit: &mut Kit) {
    for (name, knock) in KNOCKS {
        // A broken thing falls into small copies of itself, and pixels.
        ARRANGEMENT.add(kit, name, knock, |rng| {
            let copy = knock(rng)
                .faster(rng.pitch(1.0, 2.0))
                .choke(0.06)
                .level(1.0);
            copy + crash(rng, 6000.0, 2000.0, 0.03) * 0.15
        });
    }
}
