//! The menu's music: a slow march in D minor for horn, choir, bell and factory, eight bars long.
//! The other pieces are in data/music.toml, and are played on the instruments made here.

use super::{clank, horn, war_drum};
use crate::kit::Kit;
use crate::score::{C2, C4, C5, beat, play};
use crate::sources::{BELL, SQUARE, SeededRng, Shape, TINE, ping};
use crate::wave::{Pass, Wave, fall, settle, wobble};

/// 96 beats a minute.
const BAR_SECONDS: f32 = 2.5;
const EIGHTH: f32 = BAR_SECONDS / 8.0;
const SIXTEENTH: f32 = BAR_SECONDS / 16.0;

const MELODY: &str = "
    D4 - - A3 D4 - E4 F4    | E4 - D4 - A3 - - .  | Bb3 - - F3 Bb3 - C4 D4 | E4 - D4 - C#4 - - .
    D4 - - A3 D4 - E4 F4    | A4 - G4 - F4 - E4 F4 | G4 - - D4 Bb3 - G4 F4 | E4 - - D4 C#4 - A3 .";
/// Two to a bar.
const CHORDS: &str = "
    A3+D4+F4 - | A3+D4+F4 - | Bb3+D4+F4 - | A3+D4+E4 A3+C#4+E4
    A3+F4+D5 - | A3+F4+C5 - | Bb3+G4+D5 - | A3+E4+D5 A3+E4+C#5";
const ROOTS: &str = "D2 D2 Bb1 A1 D2 F2 G2 A1";
const BELLS: &str = "D4 . . . | . . A4 . | . . . . | . . . . | D5 . . . | . . . . | G4 . . . | A4";

pub fn make(kit: &mut Kit) {
    instruments(kit);
    kit.looped("music", 8.0 * BAR_SECONDS, |rng, span| {
        // A trumpet an octave above lifts the horn clear of the choir.
        let brass = |hertz, held| horn(hertz, held) + horn(hertz * 2.0, held) * 0.7;
        let melody = play(MELODY, EIGHTH, brass).echo(3.0 * SIXTEENTH, 0.28, 3);
        let choir = play(CHORDS, BAR_SECONDS / 2.0, |hertz, held| {
            sing(rng, hertz, held)
        });
        let vowel = [(330.0, 0.6), (680.0, 1.0), (1100.0, 0.5), (2700.0, 0.2)];
        let choir = choir.formants(&vowel, 4.0).low(4000.0);
        let bells = play(BELLS, BAR_SECONDS / 4.0, |hertz, _| BELL.struck(hertz, 3.5));
        let parts = melody.level(0.8) + choir.level(0.3) + bells.level(0.26);
        let all = parts + play(ROOTS, BAR_SECONDS, bass_bar).level(0.36) + factory(rng);
        all.fold(span).drive(1.2)
    });
}

fn instruments(kit: &mut Kit) {
    kit.once("note_lead", |_| horn(C4, 2.0) + horn(C5, 2.0) * 0.35);
    kit.once("note_pad", |rng| {
        let vowel = [(330.0, 0.8), (680.0, 1.0), (1100.0, 0.4)];
        sing(rng, C4, 2.6).formants(&vowel, 2.0).low(2200.0)
    });
    kit.once("note_pluck", |rng| {
        (rng.pluck(C4, 1.6) + ping(C4, 1.2) * 0.5)
            .low(3000.0)
            .attack(0.002)
    });
    kit.once("note_bell", |_| TINE.struck(C5, 2.0).attack(0.002));
    kit.once("note_bass", |_| {
        let reeds = Shape::Saw.tone(1.3, C2) + Shape::Sine.tone(1.3, C2) * 0.6;
        let reeds = reeds.sweep(Pass::Low, settle(1300.0, 300.0, 0.25), 1.4);
        reeds.attack(0.004).shape(|time| fall(time, 3.0))
    });
    kit.once("drum_low", war_drum);
    kit.once("drum_snare", |rng| {
        rng.hiss(0.25).band(2400.0, 0.6).low(6000.0).level(1.0)
            + rng.lump(180.0, 420.0, 4, 0.16) * 0.6
    });
    kit.once("drum_hat", |rng| {
        rng.hiss(0.08).attack(0.002).band(6500.0, 1.5)
    });
}

/// Several singers, none quite in tune with the next.
fn sing(rng: &SeededRng, hertz: f32, seconds: f32) -> Wave {
    let singers = (0..4).map(|_| {
        let (pitch, vibrato) = (hertz * rng.between(0.995, 1.005), rng.between(4.3, 5.8));
        Shape::Saw.glide(seconds + 0.5, |time| pitch * wobble(time, vibrato, 0.005))
    });
    singers.sum::<Wave>().attack(0.45).release(0.6)
}

/// One bar of a chugging figure, with accents grouped 3 + 3 + 2.
fn bass_bar(root: f32, _: f32) -> Wave {
    let note = |hertz: f32| {
        let reeds = Shape::Saw.tone(0.19, hertz) + SQUARE.tone(0.19, hertz * 1.004) * 0.5;
        let reeds = reeds.attack(0.004).release(0.09).drive(2.0);
        reeds.sweep(Pass::Low, settle(1500.0, 240.0, 0.13), 1.8)
    };
    beat("X.xX..X. X.xX....", SIXTEENTH, || note(root))
        + beat("........ ......Xx", SIXTEENTH, || note(root * 2.0)) * 0.7
}

/// Drum, anvil and steam. Each pattern is four bars, and is played twice.
fn factory(rng: &SeededRng) -> Wave {
    let part = |pattern: &str, drum: &dyn Fn() -> Wave| beat(&pattern.repeat(2), SIXTEENTH, drum);
    let drums = "X.....x.X....... X.....x.X.....x. X.....x.X....... X.....x.X..x.xXx";
    let anvils = "....X.......X... ....X.......X..x ....X.......X... ....X.......X...";
    let anvil = || clank(rng, 440.0, 0.4) + rng.hiss(0.22).band(1900.0, 0.7).level(0.9);
    let steam = || rng.hiss(0.09).attack(0.004).band(6500.0, 1.5);
    part(drums, &|| war_drum(rng)) * 0.45
        + part(anvils, &anvil).echo(3.0 * SIXTEENTH, 0.2, 2) * 0.42
        + part(&"x.Xx".repeat(16), &steam) * 0.17
}
