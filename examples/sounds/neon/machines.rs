//! The tank's motors and shield, and the room's hum.

use super::{REEDY, THIN, blip, fade, jingle, stepped, warble, zap};
use crate::kit::Kit;
use crate::sources::Shape::{Sine, Triangle};
use crate::sources::{SQUARE, series};
use crate::wave::{slide, wobble};

pub fn make(kit: &mut Kit) {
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
