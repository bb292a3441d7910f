//! Reads a sound at any speed, which serves for its stored rate, its pitch and Doppler at once.
//!
//! A value between two stored samples is a weighted sum of those around it, and the weights are a
//! sinc in a Kaiser window. They are tabled for many fractions of a sample, so each value costs
//! one short dot product. Reading faster than the output rate would fold high tones down into
//! hearing, so there are wider, duller kernels for those speeds.

use std::f64::consts::PI;

use super::{BLOCK_FRAMES, Block};
use crate::assets::Sound;

/// The weights in each kernel. The first serves every speed up to 1, and one twice as long serves
/// twice that speed.
const KERNEL_TAPS: [usize; 7] = [24, 32, 48, 72, 96, 144, 192];
/// The fractions of a sample that the first kernel is tabled for.
const PHASES: usize = 1024;
/// Where the first kernel passes half, as a share of the stored rate.
const CUTOFF: f64 = 0.45;
/// Shapes the window to leak about 70 dB down.
const KAISER_BETA: f64 = 7.0;
/// A kernel may be driven this much too fast: what folds over then stays at the top of hearing.
const OVERSPEED: f64 = 1.1;

/// Sums kept apart in a dot product, so that the compiler may use SIMD.
const LANES: usize = 4;

/// Enough for a sound stored at 384 kHz on a device at 8 kHz.
const MAX_SPEED: f64 = 48.0;

/// Positions have 32 bits of fraction, so they never drift, however long a loop plays.
const FRACTION_BITS: u32 = 32;
const ONE_FRAME: u64 = 1 << FRACTION_BITS;

/// A position in a sound. It also finds the stored samples around it, across the ends of a loop.
#[derive(Clone, Copy, Default)]
pub(super) struct Playhead {
    position: u64,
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
    fn gather(&self, sound: &Sound, channel: Option<usize>, first: i64, window: &mut [f32]) {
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

fn step(speed: f64) -> u64 {
    (speed.min(MAX_SPEED) * ONE_FRAME as f64) as u64
}

pub(super) struct Resampler {
    kernels: [Kernel; KERNEL_TAPS.len()],
    /// The stored frames that one block needs, side by side.
    window: Vec<f32>,
}

impl Resampler {
    pub fn new() -> Self {
        let max_taps = KERNEL_TAPS[KERNEL_TAPS.len() - 1];
        Self {
            kernels: KERNEL_TAPS.map(Kernel::new),
            window: vec![0.0; BLOCK_FRAMES * MAX_SPEED as usize + max_taps],
        }
    }

    /// Reads one block of `channel`, or of the mean of all. `speed` is in stored frames for each
    /// frame read.
    pub fn read(
        &mut self,
        sound: &Sound,
        channel: Option<usize>,
        playhead: &Playhead,
        speed: f64,
        out: &mut Block,
    ) {
        let [narrower @ .., widest] = &self.kernels;
        let serves = |kernel: &&Kernel| speed <= stretch(kernel.taps) * OVERSPEED;
        let kernel = narrower.iter().find(serves).unwrap_or(widest);

        let (start, step) = (playhead.position % ONE_FRAME, step(speed));
        let last = (start + step * (BLOCK_FRAMES as u64 - 1)) / ONE_FRAME;
        let window = &mut self.window[..last as usize + kernel.taps];
        let first = (playhead.position / ONE_FRAME) as i64 + 1 - kernel.taps as i64 / 2;
        playhead.gather(sound, channel, first, window);

        // Nearly every voice takes the first arm, where a known length unrolls the dot product.
        const MIN_TAPS: usize = KERNEL_TAPS[0];
        match kernel.taps {
            MIN_TAPS => kernel.apply(MIN_TAPS, window, start, step, out),
            taps => kernel.apply(taps, window, start, step, out),
        }
    }
}

/// How many times wider than the first a kernel is.
fn stretch(taps: usize) -> f64 {
    taps as f64 / KERNEL_TAPS[0] as f64
}

struct Kernel {
    taps: usize,
    phases: usize,
    /// One row of `taps` weights for each phase.
    weights: Vec<f32>,
}

impl Kernel {
    fn new(taps: usize) -> Self {
        // A wider kernel is smoother, so it needs fewer phases.
        let phases = (PHASES as f64 / stretch(taps)) as usize;
        let half = taps as f64 / 2.0;
        let band = 2.0 * CUTOFF / stretch(taps);
        let scale = band / bessel_i0(KAISER_BETA);
        let weight = |index: usize| {
            // Each row stands for the middle of its range of fractions, so `offset` is never 0.
            let fraction = ((index / taps) as f64 + 0.5) / phases as f64;
            let offset = (index % taps) as f64 + 1.0 - half - fraction;
            let angle = PI * band * offset;
            let window = bessel_i0(KAISER_BETA * (1.0 - (offset / half).powi(2)).sqrt());
            (angle.sin() / angle * window * scale) as f32
        };
        Self {
            taps,
            phases,
            weights: (0..phases * taps).map(weight).collect(),
        }
    }

    #[inline(always)]
    fn apply(&self, taps: usize, window: &[f32], mut position: u64, step: u64, out: &mut Block) {
        let mut partial_sums = [[0.0; LANES]; BLOCK_FRAMES];
        for sums in &mut partial_sums {
            let phase = (position % ONE_FRAME * self.phases as u64 / ONE_FRAME) as usize;
            let weights = &self.weights[phase * taps..][..taps];
            let samples = &window[(position / ONE_FRAME) as usize..][..taps];
            *sums = dot_in_lanes(weights, samples);
            position += step;
        }
        // Adding the lanes up in the loop above would keep the compiler from filling them.
        for (out, [a, b, c, d]) in out.iter_mut().zip(partial_sums) {
            *out = (a + b) + (c + d);
        }
    }
}

#[inline(always)]
fn dot_in_lanes(a: &[f32], b: &[f32]) -> [f32; LANES] {
    let mut sums = [0.0; LANES];
    for (a, b) in (a.as_chunks::<LANES>().0.iter()).zip(b.as_chunks::<LANES>().0) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums
}

/// The modified Bessel function that shapes a Kaiser window, from its power series.
fn bessel_i0(x: f64) -> f64 {
    const TERMS: u32 = 16;
    let (mut sum, mut term) = (1.0, 1.0);
    for k in 1..TERMS {
        term *= x * x / f64::from(4 * k * k);
        sum += term;
    }
    sum
}
