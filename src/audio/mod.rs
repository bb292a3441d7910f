//! Sounds and positions in, samples out. Nothing here knows about tanks or devices.
//!
//! The game holds a [`MixerHandle`] and the sound device holds a [`Mixer`]. Commands reach the mixer by
//! one ring, and finished sounds return by another to be freed, so the device's thread never
//! locks, allocates or frees. The mixer works a block at a time:
//!
//! ```text
//! each voice: resample -> low-pass -+-> pan ----------+-> limiter -> master volume
//!                                   +-> reverb (one) -+
//! ```

mod handle;
mod limiter;
mod low_pass;
mod mixer;
mod resample;
mod reverb;
mod sequencer;
mod space;
#[cfg(test)]
pub mod tests;
mod voice;

pub use handle::{MixerHandle, VoiceId};
pub use mixer::{Mixer, VOICES};
pub use sequencer::Sequencer;
pub use space::{Emitter, Listener};

/// Frames mixed at a time: under 3 ms at 48 kHz.
const BLOCK_FRAMES: usize = 128;

/// One channel of one block.
type Block = [f32; BLOCK_FRAMES];

const SILENCE: Block = [0.0; BLOCK_FRAMES];

/// 120 dB below full scale. What is quieter is set to zero, so that tails end and no arithmetic
/// is done on denormal numbers, which is slow.
const INAUDIBLE: f32 = 1e-6;

/// How one sound is played. All of it may change while the sound plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub gain: f32,
    /// 2 is an octave up, and twice as fast.
    pub pitch: f32,
    /// Scales what the distance sends to the reverb; 0 is dry.
    pub reverb: f32,
    /// With no emitter a sound is heard as recorded, wherever the listener is.
    pub emitter: Option<Emitter>,
}

impl Default for Cue {
    fn default() -> Self {
        Self {
            gain: 1.0,
            pitch: 1.0,
            reverb: 1.0,
            emitter: None,
        }
    }
}

/// Sounds that are turned up and down together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// Effects that halt while the game is paused.
    World,
    /// Effects that do not.
    Interface,
    Music,
}

/// Gains as the mixer applies them: 1 leaves a sound as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gains {
    pub master: f32,
    pub effects: f32,
    pub music: f32,
}

impl Default for Gains {
    fn default() -> Self {
        Self {
            master: 1.0,
            effects: 1.0,
            music: 1.0,
        }
    }
}

fn peak(samples: &[f32]) -> f32 {
    // The bits of a float's size are ordered as the size is, and integers compare in SIMD lanes.
    let sizes = samples.iter().map(|sample| sample.abs().to_bits() as i32);
    f32::from_bits(sizes.fold(0, i32::max) as u32)
}

/// A gain for each frame of a block, running evenly from `from` to `to`.
fn ramp(from: f32, to: f32) -> impl Iterator<Item = f32> {
    let slope = (to - from) / BLOCK_FRAMES as f32;
    (0..BLOCK_FRAMES).map(move |frame| from + slope * (frame as i32 + 1) as f32)
}

/// The length of one block, and the smoothing that keeps parameters from jumping.
#[derive(Clone, Copy)]
struct BlockClock {
    rate: f32,
    block_seconds: f32,
    /// How much of the way to its target a value goes in one block.
    smoothing: f32,
}

impl BlockClock {
    const SMOOTHING_SECONDS: f32 = 0.01;

    fn new(rate: u32) -> Self {
        let block_seconds = BLOCK_FRAMES as f32 / rate as f32;
        Self {
            rate: rate as f32,
            block_seconds,
            smoothing: 1.0 - (-block_seconds / Self::SMOOTHING_SECONDS).exp(),
        }
    }

    /// Where `value` is one block later. It arrives exactly, so a gain of 0 is true silence.
    fn smooth(self, value: f32, target: f32) -> f32 {
        const ARRIVED: f32 = 1e-4;
        if (target - value).abs() <= (target.abs() * ARRIVED).max(INAUDIBLE) {
            target
        } else {
            value + (target - value) * self.smoothing
        }
    }
}
