//! music.toml: pieces written as text, for the packs' sounds to play.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::tree::bounds::{one, within};
use super::{Assets, name};

pub(super) const FILE: &str = "music.toml";
const MAX_SECONDS: f32 = 120.0;
const MAX_NOTES: usize = 8000;
const MAX_PARTS: usize = 32;
const MAX_CHORD: usize = 6;
/// Of a drum's soft stroke.
const SOFT_GAIN: f32 = 0.45;

/// The parts that are faded in together. Each plays over those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    #[default]
    Calm,
    Action,
    Danger,
}

impl Layer {
    pub const ALL: [Layer; 3] = [Layer::Calm, Layer::Action, Layer::Danger];

    /// The sound that, if a pack has it, is played in place of this layer of a piece.
    pub fn recording(self, piece: &str) -> String {
        match self {
            Layer::Calm => format!("music_{piece}"),
            Layer::Action => format!("music_{piece}_action"),
            Layer::Danger => format!("music_{piece}_danger"),
        }
    }
}

/// A loop, with every note in its place.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "WrittenPiece")]
pub struct Piece {
    pub seconds: f32,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub sound: String,
    pub layer: Layer,
    /// From -1, left, to 1.
    pub pan: f32,
    pub notes: Vec<Note>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub start_seconds: f32,
    /// With none, it rings until its sound ends.
    pub held_seconds: Option<f32>,
    /// Above the pitch of its sound.
    pub semitones: i32,
    pub gain: f32,
}

#[derive(Deserialize)]
struct WrittenPiece {
    /// Beats a minute.
    #[serde(deserialize_with = "within::<30, 300, _, _>")]
    tempo: f32,
    parts: Vec<WrittenPart>,
}

#[derive(Deserialize)]
struct WrittenPart {
    sound: String,
    /// The note that the sound is, as it was recorded.
    #[serde(default)]
    pitch: Pitch,
    #[serde(default)]
    layer: Layer,
    #[serde(default = "one", deserialize_with = "within::<0, 8, _, _>")]
    gain: f32,
    #[serde(default, deserialize_with = "within::<-1, 1, _, _>")]
    pan: f32,
    /// In beats.
    #[serde(default = "one")]
    step: f32,
    #[serde(default)]
    rings: bool,
    /// The notes are played once for each of these, so many semitones higher.
    #[serde(default)]
    shifts: Vec<i8>,
    notes: Steps,
}

/// Semitones above middle C.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "String")]
struct Pitch(i32);

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Steps(Vec<Step>);

enum Step {
    Rest,
    Hold,
    /// The sound as it is, at this gain.
    Stroke(f32),
    Chord(Vec<Pitch>),
}

impl TryFrom<String> for Pitch {
    type Error = anyhow::Error;

    fn try_from(note: String) -> Result<Pitch> {
        let read = || {
            let (letter, rest) = note.split_at_checked(1)?;
            let natural = "C D EF G A B"
                .find(&letter.to_uppercase())
                .filter(|_| letter != " ")?;
            let (accidental, octave) = match rest.split_at_checked(1)? {
                ("#", octave) => (1, octave),
                ("b", octave) => (-1, octave),
                _ => (0, rest),
            };
            let octave: i32 = octave
                .parse()
                .ok()
                .filter(|octave| (0..=8).contains(octave))?;
            Some(Pitch(natural as i32 + accidental + 12 * (octave - 4)))
        };
        read().with_context(|| format!("`{note}` is not a note such as C4, F#3 or Bb5"))
    }
}

impl TryFrom<String> for Steps {
    type Error = anyhow::Error;

    fn try_from(text: String) -> Result<Steps> {
        let mut steps = Vec::new();
        for word in text.split_whitespace().filter(|word| *word != "|") {
            let single = |letter| match letter {
                '.' => Some(Step::Rest),
                '-' => Some(Step::Hold),
                'X' => Some(Step::Stroke(1.0)),
                'x' => Some(Step::Stroke(SOFT_GAIN)),
                _ => None,
            };
            if let Some(singles) = word.chars().map(single).collect::<Option<Vec<_>>>() {
                steps.extend(singles);
                continue;
            }
            let chord: Vec<_> =
                (word.split('+').map(|note| note.to_owned().try_into())).collect::<Result<_>>()?;
            ensure!(
                chord.len() <= MAX_CHORD,
                "a chord has at most {MAX_CHORD} notes"
            );
            steps.push(Step::Chord(chord));
        }
        ensure!(!steps.is_empty(), "a part needs at least one step");
        Ok(Steps(steps))
    }
}

impl WrittenPart {
    fn beats(&self) -> f32 {
        self.step * (self.notes.0.len() * self.shifts.len().max(1)) as f32
    }

    /// Goes round the steps for this many beats.
    fn play(&self, beats: f32, beat_seconds: f32) -> impl Iterator<Item = Note> {
        let (steps, step_seconds) = (&self.notes.0, self.step * beat_seconds);
        (0..(beats / self.step).round() as usize).flat_map(move |index| {
            let (round, place) = (index / steps.len(), index % steps.len());
            let shift = self.shifts.get(round % self.shifts.len().max(1));
            let note = |semitones: i32, gain: f32, is_held: bool| {
                let holds = steps[place + 1..]
                    .iter()
                    .take_while(|step| matches!(step, Step::Hold));
                Note {
                    start_seconds: index as f32 * step_seconds,
                    held_seconds: is_held.then(|| (1 + holds.count()) as f32 * step_seconds),
                    semitones: semitones + shift.map_or(0, |shift| i32::from(*shift)),
                    gain: gain * self.gain,
                }
            };
            match &steps[place] {
                Step::Rest | Step::Hold => Vec::new(),
                Step::Stroke(gain) => vec![note(0, *gain, false)],
                Step::Chord(chord) => Vec::from_iter(
                    chord
                        .iter()
                        .map(|pitch| note(pitch.0 - self.pitch.0, 1.0, !self.rings)),
                ),
            }
        })
    }
}

impl TryFrom<WrittenPiece> for Piece {
    type Error = anyhow::Error;

    fn try_from(written: WrittenPiece) -> Result<Piece> {
        const STEPS: std::ops::RangeInclusive<f32> = 0.125..=16.0;
        const MAX_SEMITONES: i32 = 36;
        ensure!(
            written.parts.len() <= MAX_PARTS,
            "a piece may have {MAX_PARTS} parts"
        );
        let beats = written
            .parts
            .iter()
            .map(WrittenPart::beats)
            .fold(0.0, f32::max);
        let seconds = beats * 60.0 / written.tempo;
        ensure!(
            seconds <= MAX_SECONDS,
            "it lasts {seconds:.0} s, but a piece may last {MAX_SECONDS} s"
        );
        let (mut parts, mut notes_left) = (Vec::new(), MAX_NOTES);
        for (number, part) in (1..).zip(&written.parts) {
            ensure!(
                STEPS.contains(&part.step),
                "part {number} has a `step` of {}, but it must be from 0.125 to 16",
                part.step
            );
            let rounds = beats / part.beats();
            ensure!(
                (rounds - rounds.round()).abs() < 1e-3,
                "part {number} lasts {} beats, which do not divide the {beats} of the longest",
                part.beats()
            );
            let notes = Vec::from_iter(part.play(beats, 60.0 / written.tempo).take(notes_left + 1));
            let Some(left) = notes_left.checked_sub(notes.len()) else {
                bail!("a piece may play {MAX_NOTES} notes");
            };
            notes_left = left;
            ensure!(
                notes
                    .iter()
                    .all(|note| note.semitones.abs() <= MAX_SEMITONES),
                "part {number} has a note over three octaves from its `pitch`"
            );
            parts.push(Part {
                sound: name::bare(&part.sound),
                layer: part.layer,
                pan: part.pan,
                notes,
            });
        }
        Ok(Piece { seconds, parts })
    }
}

impl Assets {
    /// By name.
    pub fn pieces(&mut self) -> BTreeMap<String, Piece> {
        self.stack.entries(FILE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn piece(parts: &str) -> Result<Piece, toml::de::Error> {
        toml::from_str(&format!("tempo = 120\nparts = [{parts}]"))
    }

    #[test]
    fn notes_are_held_shifted_and_repeated_to_fill_the_piece() {
        let piece = piece(
            "{ sound = 'a', pitch = 'A3', notes = 'A4 - . C#4+Bb3', shifts = [0, -2] },
             { sound = 'b', step = 2, notes = 'Xx' }",
        )
        .unwrap();
        // Eight beats of half a second.
        assert_eq!(piece.seconds, 4.0);
        let tune = piece.parts[0].notes.iter();
        assert_eq!(
            Vec::from_iter(tune.map(|note| (
                note.start_seconds,
                note.held_seconds.unwrap(),
                note.semitones
            ))),
            [
                (0.0, 1.0, 12),
                (1.5, 0.5, 4),
                (1.5, 0.5, 1),
                (2.0, 1.0, 10),
                (3.5, 0.5, 2),
                (3.5, 0.5, -1)
            ]
        );
        let strokes = piece.parts[1]
            .notes
            .iter()
            .map(|note| (note.start_seconds, note.gain < 1.0));
        assert_eq!(
            Vec::from_iter(strokes),
            [(0.0, false), (1.0, true), (2.0, false), (3.0, true)]
        );
    }

    #[test]
    fn a_mistake_is_named() {
        let dense = format!(
            "{{ sound = 'a', step = 0.125, notes = '{}' }}",
            "C4+D4+E4+F4+G4 ".repeat(1700)
        );
        for (parts, cause) in [
            ("{ sound = 'a', notes = 'C4 H4' }", "`H4` is not a note"),
            ("{ sound = 'a', notes = 'C4 é' }", "`é` is not a note"),
            ("{ sound = 'a', notes = '' }", "at least one step"),
            ("{ sound = 'a', notes = 'X', step = 0 }", "`step` of 0"),
            ("{ sound = 'a', notes = 'C8' }", "three octaves"),
            (
                "{ sound = 'a', notes = 'X...' }, { sound = 'a', notes = 'X..' }",
                "part 2 lasts 3 beats",
            ),
            (
                "{ sound = 'a', step = 16, notes = 'X...............' }",
                "lasts 128 s",
            ),
            (&dense, "8000 notes"),
        ] {
            let message = piece(parts).unwrap_err().message().to_owned();
            assert!(message.contains(cause), "{message}");
        }
    }
}
