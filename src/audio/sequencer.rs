//! Plays notes into a loop, ahead of time, with the mixer's own resampler.

use std::f32::consts::FRAC_PI_4;

use super::resample::{Playhead, Resampler};
use super::{BLOCK_FRAMES, SILENCE};
use crate::assets::{Note, Sound};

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

    /// What rings past the end comes round to the start, so the loop has no seam. `speed` is a
    /// factor on every note's, and `pan` is from -1 to 1.
    pub fn play(&mut self, sound: &Sound, note: Note, speed: f32, pan: f32) {
        let pitch = speed * (note.semitones as f32 / 12.0).exp2();
        let speed = f64::from(pitch) * f64::from(sound.rate) / f64::from(RATE);
        let (right, left) = ((pan + 1.0) * FRAC_PI_4).sin_cos();
        let release = frames_in(RELEASE_SECONDS);
        let length = frames_in(note.held_seconds.unwrap_or(MAX_RING_SECONDS)) + release;
        let (start, count) = (frames_in(note.start_seconds), self.frames.len());
        let mut playhead = Playhead::new(false);
        for first in (0..length).step_by(BLOCK_FRAMES) {
            let mut block = SILENCE;
            self.resampler
                .read(sound, None, &playhead, speed, &mut block);
            for (frame, sample) in (first..length).zip(block) {
                let sample =
                    sample * note.gain * ((length - frame) as f32 / release as f32).min(1.0);
                let sum = &mut self.frames[(start + frame) % count];
                *sum = [sum[0] + sample * left, sum[1] + sample * right];
            }
            if !playhead.advance(sound, speed) {
                break;
            }
        }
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
