//! A place in a sound, and the stored samples around it, across the ends of a loop.

use super::BLOCK_FRAMES;
use super::resample::KERNEL_TAPS;
use crate::assets::Sound;

/// Enough for a sound stored at 384 kHz on a device at 8 kHz.
pub const FASTEST_SPEED: f64 = 48.0;

/// Positions have 32 bits of fraction, so they never drift, however long a loop plays.
pub const FRACTION_BITS: u32 = 32;
pub const ONE_FRAME: u64 = 1 << FRACTION_BITS;

#[derive(Clone, Copy, Default)]
pub(super) struct Playhead {
    pub position: u64,
    looping: bool,
    /// Until a loop first comes round, silence lies before its start, and not its end.
    has_wrapped: bool,
}

impl Playhead {
    pub fn new(looping: bool) -> Self {
        Self {
            looping,
            ..Self::default()
        }
    }

    pub fn is_looping(&self) -> bool {
        self.looping
    }

    /// Moves on by one block, and tells whether there is any more to read.
    pub fn advance(&mut self, sound: &Sound, speed: f64) -> bool {
        let length = sound.frames() as u64 * ONE_FRAME;
        self.position += step(speed) * BLOCK_FRAMES as u64;
        if self.looping && length > 0 && self.position >= length {
            self.position %= length;
            self.has_wrapped = true;
        }
        self.position < length + KERNEL_TAPS[0] as u64 * ONE_FRAME
    }

    /// Copies the stored frames from `first` on, with silence beyond the ends of the sound.
    pub fn gather(&self, sound: &Sound, channel: Option<usize>, first: i64, window: &mut [f32]) {
        let channels = sound.channels;
        let length = sound.frames() as i64;
        let (mut frame, mut rest) = (first, window);
        while !rest.is_empty() {
            if self.looping && length > 0 && (frame >= 0 || self.has_wrapped) {
                frame = frame.rem_euclid(length);
            }
            let stored = (0..length).contains(&frame);
            let run = match frame {
                _ if stored => (length - frame) as usize,
                ..0 => -frame as usize,
                _ => rest.len(),
            };
            let part;
            (part, rest) = rest.split_at_mut(run.min(rest.len()));
            if stored {
                let samples = &sound.samples[frame as usize * channels..][..part.len() * channels];
                copy_channel(samples, channels, channel, part);
            } else {
                part.fill(0.0);
            }
            frame += part.len() as i64;
        }
    }
}

/// With no `channel`, takes the mean of all.
fn copy_channel(samples: &[f32], channels: usize, channel: Option<usize>, out: &mut [f32]) {
    if channels == 1 {
        return out.copy_from_slice(samples);
    }
    for (out, frame) in out.iter_mut().zip(samples.chunks_exact(channels)) {
        *out = match channel {
            Some(channel) => frame[channel],
            None => frame.iter().sum::<f32>() / channels as f32,
        };
    }
}

pub fn step(speed: f64) -> u64 {
    (speed.min(FASTEST_SPEED) * ONE_FRAME as f64) as u64
}
