//! The menu's music: a quick waltz in C for music box, ukulele and tuba, sixteen bars long.

use crate::kit::Kit;
use crate::score::{beat, play};
use crate::sources::{PLANK, SeededRng, Shape, TINE, WOODEN_KEY};
use crate::wave::{Pass, Wave, settle};

/// 180 beats a minute, three to a bar.
const BAR_SECONDS: f32 = 1.0;
const BEAT: f32 = BAR_SECONDS / 3.0;

const MELODY: &str = "
    E5 G5 C6 | B5 C6 G5 | A5 - F5 | G5 - E5 | F5 A5 D5 | E5 G5 C5 | D5 F#5 A5 | G5 - .
    E5 G5 C6 | Bb5 C6 G5 | A5 C6 F6 | Ab5 C6 D6 | E6 C6 G5 | F5 B5 D6 | C6 - G5 | C6 . .";
/// Joins in for the second half.
const COUNTER_MELODY: &str = "
    . . . | . . . | . . . | . . . | . . . | . . . | . . . | G4 A4 B4
    C5 - - | E5 - - | F5 - C5 | F5 - - | G5 - E5 | D5 - G4 | E5 - - | . G4 F4";
const CHORDS: &str = "
    G3+C4+E4 G3+C4+E4 A3+C4+F4 G3+C4+E4 A3+D4+F4 G3+C4+E4 A3+C4+F#4 G3+B3+F4
    G3+C4+E4 Bb3+C4+E4 A3+C4+F4 Ab3+C4+F4 G3+C4+E4 G3+B3+F4 G3+C4+E4 G3+C4+E4";
const ROOTS: &str = "C3 G2 F2 C3 D3 E2 D2 G2 C3 E2 F2 Ab2 G2 G2 C3 G2";

pub fn make(kit: &mut Kit) {
    kit.looped("music", 16.0 * BAR_SECONDS, |rng, _| {
        let melody = play(MELODY, BEAT, |hertz, _| TINE.struck(hertz, 1.5));
        let counter = play(COUNTER_MELODY, BEAT, |hertz, _| {
            WOODEN_KEY.struck(hertz, 0.7)
        });
        let strums = play(CHORDS, BAR_SECONDS, |hertz, _| strum(rng, hertz));
        let blocks = beat(&".xx.xx.xx.XX".repeat(4), BEAT, || {
            PLANK.struck(840.0, 0.05)
        });
        let tune = melody.level(0.6) + counter.level(0.3);
        let band = strums.level(0.42) + play(ROOTS, BAR_SECONDS, tuba).level(0.4) + blocks * 0.1;
        tune + band
    });
}

/// One string on the second and third beats. The thumb reaches the higher strings later.
fn strum(rng: &SeededRng, hertz: f32) -> Wave {
    beat(".XX", BEAT, || rng.pluck(hertz, 0.6)).at((hertz - 190.0) / 9000.0)
}

fn tuba(hertz: f32, _: f32) -> Wave {
    let lips = Shape::Saw.glide(BEAT, settle(hertz * 0.94, hertz, 0.05));
    let note = lips.attack(0.025).release(0.16);
    note.sweep(Pass::Low, settle(hertz * 7.0, hertz * 2.5, 0.25), 1.2)
}
