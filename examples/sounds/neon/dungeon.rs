//! The dungeon's enemies, doors and prizes.

use super::{REEDY, THIN, blip, boom, crash, fade, jingle, warble, zap};
use crate::kit::Kit;
use crate::sources::Shape::Saw;
use crate::sources::{SQUARE, series};
use crate::wave::{slide, wobble};

pub fn make(kit: &mut Kit) {
    kit.once("gun", |d| {
        zap(REEDY, 1500.0, 260.0, 0.09) + crash(d, 8000.0, 2000.0, 0.05) * 0.5
    });
    kit.once("enemy_shot", |_| zap(Saw, 420.0, 1100.0, 0.15));
    kit.once("enemy_hit", |d| {
        blip(SQUARE, 196.0, 0.06) + crash(d, 5000.0, 2500.0, 0.05)
    });
    kit.once("enemy_death", |d| {
        let cry = warble(THIN, 0.3, slide(1100.0, 160.0, 0.3), &[1.0, 0.6]);
        fade(cry) + boom(d, 0.3) * 0.5
    });
    kit.once("generator", |_| {
        warble(THIN, 0.3, slide(110.0, 440.0, 0.3), &[1.0, 1.41]).swell()
    });
    kit.once("boss", |d| {
        let siren = series(3, 0.3, |_| {
            let pitch = |time| slide(82.0, 147.0, 0.3)(time) * wobble(time, 30.0, 0.08);
            Saw.glide(0.3, pitch).attack(0.01).release(0.06)
        });
        (siren + crash(d, 500.0, 150.0, 1.0) * 0.6).low(2200.0)
    });
    kit.once("door", |d| {
        let steps = series(7, 0.05, |along| blip(SQUARE, 98.0 + 98.0 * along, 0.05));
        steps + crash(d, 1500.0, 300.0, 0.15).at(0.35)
    });
    kit.once("key", |_| jingle("E6 B5 E6 B6 - -", 0.045));
    kit.once("pickup", |_| zap(SQUARE, 440.0, 1760.0, 0.16));
    kit.once("treasure", |_| jingle("A5 C#6 E6 A6 E6 A6 C#7 - -", 0.04));
    kit.once("checkpoint", |_| {
        jingle("A4+E5 - D5+A5 - E5+B5 - - -", 0.06)
    });
    kit.once("exit", |_| {
        let climb = warble(REEDY, 0.8, slide(220.0, 1760.0, 0.8), &[1.0, 1.26, 1.5]);
        climb.release(0.35)
    });
}
