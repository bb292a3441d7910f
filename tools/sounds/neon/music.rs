//! The menu's music: eight bars in A minor for lead, arpeggio, bass and noise.

use super::{REEDY, THIN, blip, crash, fade, warble, zap};
use crate::kit::Kit;
use crate::score::{C2, C4, C5, beat, play};
use crate::sources::SeededRng;
use crate::sources::Shape::Triangle;
use crate::wave::{Wave, wobble};

/// 150 beats a minute.
const BAR_SECONDS: f32 = 1.6;
const EIGHTH: f32 = BAR_SECONDS / 8.0;
const SIXTEENTH: f32 = BAR_SECONDS / 16.0;

const MELODY: &str = "
    E5 - - A5 - - G5 E5 | F5 - - C5 - - A4 C5  | E5 - - G5 - - E5 C5 | D5 - - - B4 - G4 B4
    E5 - - A5 - - B5 C6 | A5 - - F5 - - A5 C6  | B5 - - G5 - - D5 G5 | G#5 - - - B5 - G#5 .";
const ROOTS: &str = "A2 F2 C3 G2 A2 F2 G2 E2";
const MINOR_CHORDS: &str = "A3 . . . A3 . . .";
const MAJOR_CHORDS: &str = ". F3 C4 G3 . F3 G3 E3";

pub fn make(kit: &mut Kit) {
    instruments(kit);
    kit.looped("music", 8.0 * BAR_SECONDS, |rng, _| {
        let lead = play(MELODY, EIGHTH, lead).echo(3.0 * SIXTEENTH, 0.3, 2);
        let chords = chords(MINOR_CHORDS, 1.189) + chords(MAJOR_CHORDS, 1.26);
        let bass = play(ROOTS, BAR_SECONDS, bass_bar);
        lead.level(0.58) + chords.level(0.24) + bass.level(0.34) + drums(rng)
    });
}

/// For the pieces of data/music.toml.
fn instruments(kit: &mut Kit) {
    kit.once("note_lead", |_| lead(C4, 1.2).low(3000.0));
    kit.once("note_pad", |_| {
        Triangle.tone(2.6, C4).attack(0.2).release(0.8)
    });
    kit.once("note_pluck", |_| blip(THIN, C4, 0.35));
    kit.once("note_bell", |_| blip(Triangle, C5, 0.9));
    kit.once("note_bass", |_| {
        Triangle.tone(0.8, C2).drive(1.8).release(0.3)
    });
    kit.once("drum_low", |_| zap(Triangle, 220.0, 35.0, 0.14));
    kit.once("drum_snare", |rng| crash(rng, 9000.0, 3500.0, 0.14));
    kit.once("drum_hat", |rng| {
        crash(rng, 16_000.0, 16_000.0, 0.035).high(4000.0)
    });
}

/// Long notes grow a vibrato.
fn lead(hertz: f32, seconds: f32) -> Wave {
    let vibrato = |time: f32| wobble(time, 6.5, 0.03 * (time - 0.15).max(0.0));
    let note = REEDY.glide(seconds, |time| hertz * vibrato(time));
    let note = note.shape(|time| (1.0 - 3.0 * time).max(0.65));
    note.attack(0.003).release(0.04)
}

fn chords(roots: &str, third: f32) -> Wave {
    play(roots, BAR_SECONDS, |root, _| {
        let stab = || fade(warble(THIN, 0.25, |_| root * 2.0, &[1.0, third, 1.498]));
        beat("..X..x..X..x..X.", SIXTEENTH, stab)
    })
}

/// The root and its octave in turn.
fn bass_bar(root: f32, _: f32) -> Wave {
    let note = |hertz| Triangle.tone(EIGHTH * 0.85, hertz).release(0.02);
    beat("X.X.X.X.", EIGHTH, || note(root)) + beat(".X.X.X.X", EIGHTH, || note(root * 2.0)) * 0.8
}

fn drums(rng: &SeededRng) -> Wave {
    let snares = "....X.......X...".repeat(3) + "....X.....x.X.xX";
    let kick = || zap(Triangle, 220.0, 35.0, 0.11);
    let snare = || crash(rng, 9000.0, 3500.0, 0.14);
    let hat = || crash(rng, 16_000.0, 16_000.0, 0.035).high(4000.0);
    beat(&"X...X...X...X...".repeat(8), SIXTEENTH, kick) * 0.38
        + beat(&snares.repeat(2), SIXTEENTH, snare) * 0.24
        + beat(&"x.Xx".repeat(32), SIXTEENTH, hat) * 0.14
}
