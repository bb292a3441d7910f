//! The interface and the verdicts: switches, bells and brass, all in the music's key of D.

use super::{clank, horn, war_drum};
use crate::kit::Kit;
use crate::score::{beat, play};
use crate::sources::{BAR, BELL, SQUARE, SeededRng, thump};
use crate::wave::Wave;

pub fn make(kit: &mut Kit) {
    kit.once("menu_move", |d| {
        clank(d, 760.0, 0.045) + BAR.struck(587.0, 0.09) * 0.6
    });
    kit.once("menu_select", |d| {
        latch(d) + play("D5 A5", 0.06, |hertz, _| BAR.struck(hertz, 0.4)) * 0.6
    });
    kit.once("menu_back", |d| {
        latch(d).faster(0.8) + play("A4 D4", 0.06, |hertz, _| BAR.struck(hertz, 0.25)) * 0.6
    });
    kit.once("menu_refuse", |_| {
        let buzzer = |hertz, seconds| SQUARE.tone(seconds, hertz).attack(0.004).release(0.02);
        play("D3+Eb3 - . D3+Eb3 - -", 0.04, buzzer).low(1300.0)
    });
    kit.once("turn", |d| {
        // The next round is rammed home.
        let ram = d.noise(0.13).band(1500.0, 2.0).attack(0.1).release(0.02);
        ram.level(0.3) + latch(d).at(0.12) + BELL.struck(293.7, 0.9).at(0.12) * 0.4
    });
    kit.once("money", |d| {
        d.debris(0.22, 7, coin) * 0.8 + BAR.struck(2349.0, 0.5).at(0.1) * 0.6
    });
    kit.once("star", |_| {
        play("A5 D6+F#6", 0.07, |hertz, _| BAR.struck(hertz, 0.8))
    });
    kit.once("victory", |d| {
        let tune = "D4+A3 - D4+A3 F4+Bb3+D4 - - G4+C4+E4 - - A4+D4+F#4+D3 - - - - - - - -";
        let drums = beat("X.xX..XxxX", 0.125, || war_drum(d));
        play(tune, 0.125, horn).level(1.0) + drums * 0.5 + BELL.struck(587.3, 1.8).at(1.125) * 0.2
    });
    kit.once("defeat", |d| {
        let tune = "A3+F3 - G3+Eb3 - F3+D3 - E3+C#3+A2 - D3+A2+D2 - - - -";
        let knell = BELL.struck(146.8, 2.2) * 0.6 + war_drum(d) * 0.6;
        play(tune, 0.17, horn).level(1.0) + knell.at(1.36)
    });
}

/// A heavy switch: it takes up its slack, then goes over.
pub fn latch(d: &SeededRng) -> Wave {
    clank(d, 620.0, 0.04) * 0.5 + (clank(d, 340.0, 0.1) + thump(210.0, 110.0, 0.09)).at(0.022) * 0.6
}

pub fn coin(d: &SeededRng) -> Wave {
    d.lump(3200.0, 9000.0, 4, 0.2)
}
