//! Keeps the mix within full scale by turning it down in time, never by clipping it.
//!
//! The limiter holds one block back. While that block plays, the gain slides to one that is safe
//! for it and for the block after. Both ends of every slide are safe, so all between them is.

use super::{Block, BlockClock, SILENCE, peak, ramp};

/// Leaves room for the peaks that a device finds between samples.
const CEILING: f32 = 0.94;
/// Slow enough not to follow the waves of a deep boom, which would distort it.
const RECOVERY_SECONDS: f32 = 0.2;

pub(super) struct Limiter {
    held: [Block; 2],
    /// The highest gain that is safe for `held`.
    held_limit: f32,
    gain: f32,
}

impl Limiter {
    pub fn new() -> Self {
        Self {
            held: [SILENCE; 2],
            held_limit: 1.0,
            gain: 1.0,
        }
    }

    /// Takes a block and gives the one before in its place.
    pub fn run(&mut self, stereo: &mut [Block; 2], clock: BlockClock) {
        let limit = CEILING / peak(stereo.as_flattened()).max(CEILING);
        let recovered = self.gain + (1.0 - self.gain) * clock.block_seconds / RECOVERY_SECONDS;
        let gain = recovered.min(self.held_limit).min(limit);
        std::mem::swap(stereo, &mut self.held);
        for channel in stereo {
            for (sample, gain) in channel.iter_mut().zip(ramp(self.gain, gain)) {
                *sample *= gain;
            }
        }
        (self.gain, self.held_limit) = (gain, limit);
    }
}
