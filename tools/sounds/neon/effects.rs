//! Every sound but the weapons, the materials and the music.

use super::{REEDY, THIN, blip, boom, crash, fade, jingle, stepped, warble, zap};
use crate::kit::Kit;
use crate::score::play;
use crate::sources::Shape::{Saw, Sine, Triangle};
use crate::sources::{SQUARE, series};
use crate::wave::{Wave, slide, wobble};

pub fn make(kit: &mut Kit) {
    signals(kit);
    machines(kit);
    dungeon(kit);
}

/// The interface and the verdicts.
fn signals(kit: &mut Kit) {
    kit.once("menu_move", |_| blip(SQUARE, 880.0, 0.045));
    kit.once("menu_select", |_| jingle("A5 E6 A6 -", 0.04));
    kit.once("menu_back", |_| jingle("E5 A4 -", 0.045));
    kit.once("menu_refuse", |_| jingle("A2+Bb2 . A2+Bb2 -", 0.06));
    kit.once("turn", |_| jingle("E5 . A5 - -", 0.05));
    kit.once("money", |_| jingle("C6 G6 C7 - - -", 0.04));
    kit.once("star", |_| jingle("E6 A6 C#7 - -", 0.04).echo(0.1, 0.35, 1));
    kit.once("feat", |_| {
        jingle("A4 E5 A5 C#6+E6 - - -", 0.055) + bass("A2 - - A3 - - -", 0.055)
    });
    kit.once("slow_motion", |_| {
        Triangle
            .glide(0.8, slide(660.0, 55.0, 0.8))
            .attack(0.02)
            .release(0.4)
    });
    kit.once("victory", |_| {
        let tune = "A4 C5 F5 A5 - B4 D5 G5 B5 - C#6+E5+A5 - - - - -";
        jingle(tune, 0.075) + bass("F2 - - - - G2 - - - - A2 - - - - - - -", 0.075)
    });
    kit.once("defeat", |_| {
        jingle("E5 C5 A4 Eb5 B4 G#4 A4+C4 - - -", 0.1) + bass("A2 - - E2 - - A1 - - - -", 0.1)
    });
}

fn bass(text: &str, step_seconds: f32) -> Wave {
    play(text, step_seconds, |hertz, held| {
        Triangle.tone(held, hertz).release(held / 3.0)
    })
}

/// The tank's motors and shield, and the room's hum.
fn machines(kit: &mut Kit) {
    kit.looped("turret_turn", 0.2, |_, span| {
        let motor = REEDY.glide(span, |time| 110.0 * wobble(time, 20.0, 0.1));
        motor.low(2200.0)
    });
    kit.looped("turret_tilt", 0.2, |_, span| {
        series(6, span / 6.0, |_| blip(THIN, 330.0, 0.03)).low(3000.0)
    });
    kit.once("turret_stop", |_| zap(REEDY, 165.0, 82.0, 0.05));
    kit.looped("power", 0.25, |_, span| {
        (SQUARE.tone(span, 220.0) + Sine.tone(span, 444.0) * 0.5).low(2000.0)
    });
    kit.looped("engine", 0.25, |_, span| {
        let putter = THIN.glide(span, |time| 48.0 * wobble(time, 16.0, 0.3));
        putter.low(900.0)
    });
    kit.once("shield_up", |_| {
        let rise = stepped(slide(220.0, 880.0, 0.4));
        warble(REEDY, 0.5, rise, &[1.0, 1.5, 2.0]).release(0.2)
    });
    kit.once("shield_hit", |_| {
        fade(warble(
            Triangle,
            0.35,
            slide(1500.0, 700.0, 0.35),
            &[1.0, 0.5],
        ))
    });
    kit.once("repair", |_| jingle("C5 E5 G5 D5 F#5 A5 E5 G#5 B5 -", 0.04));
    kit.looped("room_tone", 2.0, |_, span| {
        // Tubes and transformers, slowly beating.
        let hum = Triangle.tone(span, 55.0) + Triangle.tone(span, 55.5) * 0.4;
        (hum + REEDY.tone(span, 110.0) * 0.12 + Sine.tone(span, 164.5) * 0.15).low(500.0)
    });
}

/// The dungeon's enemies, doors and prizes.
fn dungeon(kit: &mut Kit) {
    kit.once("gun", |rng| {
        zap(REEDY, 1500.0, 260.0, 0.09) + crash(rng, 8000.0, 2000.0, 0.05) * 0.5
    });
    kit.once("enemy_shot", |_| zap(Saw, 420.0, 1100.0, 0.15));
    kit.once("enemy_hit", |rng| {
        blip(SQUARE, 196.0, 0.06) + crash(rng, 5000.0, 2500.0, 0.05)
    });
    kit.once("enemy_death", |rng| {
        let cry = warble(THIN, 0.3, slide(1100.0, 160.0, 0.3), &[1.0, 0.6]);
        fade(cry) + boom(rng, 0.3) * 0.5
    });
    kit.once("generator", |_| {
        warble(THIN, 0.3, slide(110.0, 440.0, 0.3), &[1.0, 1.41]).swell()
    });
    kit.once("boss", |rng| {
        let siren = series(3, 0.3, |_| {
            let pitch = |time| slide(82.0, 147.0, 0.3)(time) * wobble(time, 30.0, 0.08);
            Saw.glide(0.3, pitch).attack(0.01).release(0.06)
        });
        (siren + crash(rng, 500.0, 150.0, 1.0) * 0.6).low(2200.0)
    });
    kit.once("door", |rng| {
        let steps = series(7, 0.05, |along| blip(SQUARE, 98.0 + 98.0 * along, 0.05));
        steps + crash(rng, 1500.0, 300.0, 0.15).at(0.35)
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
