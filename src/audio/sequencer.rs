//! Plays notes into a loop, ahead of time, with the mixer's own resampler.

use std::f32::consts::FRAC_PI_4;

use super::SILENCE;
use super::resample::{Playhead, Resampler};
use crate::assets::{Note, Sound, SoundTuning};

/// The bundled instruments have nothing above half of this.
const RATE: u32 = 24_000;
const RELEASE_SECONDS: f32 = 0.12;
/// This bounds the work of a note, however long its sound is.
const MAX_RING_SECONDS: f32 = 4.0;

/// A stereo loop that is being written.
pub struct Sequencer {
    frames: Vec<[f32; 2]>,
    resampler: Resampler,
}

impl Sequencer {
    pub fn new(seconds: f32) -> Self {
        Self {
            frames: vec![[0.0; 2]; frames_in(seconds).max(1)],
            resampler: Resampler::new(),
        }
    }

    /// Adds one instrument's notes. What rings past the end comes round to the start, so the loop
    /// has no seam. `pan` is from -1 to 1.
    pub fn play(&mut self, sound: &Sound, tuning: SoundTuning, notes: &[Note], pan: f32) {
        let (right, left) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
        let release = frames_in(RELEASE_SECONDS);
        let length_of =
            |note: &Note| frames_in(note.held_seconds.unwrap_or(MAX_RING_SECONDS)) + release;
        // Resampling is the slow part, and a part has few pitches, so each is resampled once.
        let mut notes = notes.to_vec();
        notes.sort_by_key(|note| note.semitones);
        for alike in notes.chunk_by(|one, other| one.semitones == other.semitones) {
            let pitch = tuning.pitch * (alike[0].semitones as f32 / 12.0).exp2();
            let longest = alike.iter().map(length_of).max().unwrap_or(0);
            let samples = self.resample(sound, pitch, longest);
            for note in alike {
                let (length, count) = (length_of(note), self.frames.len());
                let mut place = frames_in(note.start_seconds) % count;
                for (left_to_play, sample) in (1..=length).rev().zip(&samples) {
                    let fade = (left_to_play as f32 / release as f32).min(1.0);
                    let sample = sample * note.gain * tuning.gain * fade;
                    self.frames[place][0] += sample * left;
                    self.frames[place][1] += sample * right;
                    place = if place + 1 == count { 0 } else { place + 1 };
                }
            }
        }
    }

    /// At least this many frames, unless the sound ends sooner.
    fn resample(&mut self, sound: &Sound, pitch: f32, frames: usize) -> Vec<f32> {
        let speed = f64::from(pitch) * f64::from(sound.rate) / f64::from(RATE);
        let (mut samples, mut playhead) = (Vec::new(), Playhead::new(false));
        while samples.len() < frames {
            let mut block = SILENCE;
            self.resampler
                .read(sound, None, &playhead, speed, &mut block);
            samples.extend(block);
            if !playhead.advance(sound, speed) {
                break;
            }
        }
        samples
    }

    pub fn finish(self) -> Sound {
        Sound {
            rate: RATE,
            channels: 2,
            samples: self.frames.into_flattened(),
        }
    }
}

fn frames_in(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}
