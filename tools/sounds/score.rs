//! Tunes written as text, one word to a step: `C#4` is a note, `C4+E4` a chord, `-` holds the
//! last, `.` rests, and `|` is a bar line for the reader.

use crate::wave::Wave;

/// The pitches at which the instruments of data/music.toml are recorded.
pub const C2: f32 = C4 / 4.0;
pub const C4: f32 = 261.625_58;
pub const C5: f32 = C4 * 2.0;

/// Plays `text` on an instrument, which is given each note's pitch and length.
pub fn play(text: &str, step_seconds: f32, instrument: impl Fn(f32, f32) -> Wave) -> Wave {
    let steps: Vec<&str> = text.split_whitespace().filter(|&s| s != "|").collect();
    let mut tune = Wave::default();
    for (index, step) in steps.iter().enumerate() {
        if ["-", "."].contains(step) {
            continue;
        }
        let held = steps[index + 1..].iter().take_while(|&&s| s == "-").count();
        for note in step.split('+') {
            let sound = instrument(hertz(note), (1 + held) as f32 * step_seconds);
            tune.mix_in(&sound, index as f32 * step_seconds);
        }
    }
    tune
}

/// Plays a drum, one letter to a step: `X` is hard, `x` is soft and `.` rests.
pub fn beat(text: &str, step_seconds: f32, drum: impl Fn() -> Wave) -> Wave {
    let mut track = Wave::default();
    for (index, step) in text.chars().filter(|c| !c.is_whitespace()).enumerate() {
        let strength = match step {
            'X' => 1.0,
            'x' => 0.45,
            _ => continue,
        };
        track.mix_in(&drum().level(strength), index as f32 * step_seconds);
    }
    track
}

/// Equal temperament, with A4 at 440 Hz.
fn hertz(note: &str) -> f32 {
    let (name, octave) = note.split_at(note.len() - 1);
    let letter = "C D EF G A B".find(&name[..1]).expect("a note is A to G");
    let octave: f32 = octave.parse().expect("a note ends in its octave");
    let accidental = match &name[1..] {
        "#" => 1.0,
        "b" => -1.0,
        _ => 0.0,
    };
    440.0 * libm::exp2f(octave - 4.0 + (letter as f32 + accidental - 9.0) / 12.0)
}
