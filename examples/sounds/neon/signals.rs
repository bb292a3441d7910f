//! The interface and the verdicts.

use super::{blip, jingle};
use crate::kit::Kit;
use crate::score::play;
use crate::sources::SQUARE;
use crate::sources::Shape::Triangle;
use crate::wave::Wave;

pub fn make(kit: &mut Kit) {
    kit.once("menu_move", |_| blip(SQUARE, 880.0, 0.045));
    kit.once("menu_select", |_| jingle("A5 E6 A6 -", 0.04));
    kit.once("menu_back", |_| jingle("E5 A4 -", 0.045));
    kit.once("menu_refuse", |_| jingle("A2+Bb2 . A2+Bb2 -", 0.06));
    kit.once("turn", |_| jingle("E5 . A5 - -", 0.05));
    kit.once("money", |_| jingle("C6 G6 C7 - - -", 0.04));
    kit.once("star", |_| jingle("E6 A6 C#7 - -", 0.04).echo(0.1, 0.35, 1));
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
