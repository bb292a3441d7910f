//! A mono signal, and the envelopes, filters and effects that recipes chain onto it.
//!
//! Filters lengthen a wave until they have rung out. A loop is made by folding whatever overhangs
//! back onto its start, which makes the seam exact for anything linear.

use std::f32::consts::{FRAC_1_SQRT_2, PI};
use std::ops::{Add, Mul};

/// Everything is synthesised at this rate, and stored at a lower one.
pub const RATE: f32 = 48_000.0;

pub fn frames(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

/// Falls by 60 dB in `seconds`.
pub fn fall(time: f32, seconds: f32) -> f32 {
    libm::expf(-3.0 * std::f32::consts::LN_10 * time / seconds)
}

/// A pitch that leaves `from` quickly and settles on `to`, most of the way within `seconds`.
pub fn settle(from: f32, to: f32, seconds: f32) -> impl Fn(f32) -> f32 + Copy {
    move |time| to + (from - to) * libm::expf(-3.0 * time / seconds)
}

/// A pitch that goes from `from` to `to` in `seconds` by even musical steps, and stays there.
pub fn slide(from: f32, to: f32, seconds: f32) -> impl Fn(f32) -> f32 + Copy {
    move |time| from * libm::powf(to / from, (time / seconds).min(1.0))
}

/// Swings about 1 by `depth`, for vibrato and tremolo.
pub fn wobble(time: f32, hertz: f32, depth: f32) -> f32 {
    1.0 + depth * libm::sinf(2.0 * PI * hertz * time)
}

#[derive(Clone, Copy)]
pub enum Pass {
    Low,
    Band,
    High,
}

#[derive(Clone, Default)]
pub struct Wave(pub Vec<f32>);

impl Wave {
    pub fn from_fn(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        let times = (0..frames(seconds)).map(|frame| frame as f32 / RATE);
        Self(times.map(&mut sample).collect())
    }

    pub fn seconds(&self) -> f32 {
        self.0.len() as f32 / RATE
    }

    pub fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, s| s.abs().max(peak))
    }

    /// Scales it to peak at `level`, which is how layers are balanced.
    pub fn level(self, level: f32) -> Self {
        let peak = self.peak().max(f32::MIN_POSITIVE);
        self * (level / peak)
    }

    pub fn mix_in(&mut self, other: &Self, seconds: f32) {
        let start = frames(seconds);
        let length = self.0.len().max(start + other.0.len());
        self.0.resize(length, 0.0);
        for (sum, sample) in self.0[start..].iter_mut().zip(&other.0) {
            *sum += sample;
        }
    }

    /// Starts it later.
    pub fn at(self, seconds: f32) -> Self {
        let mut later = Self::default();
        later.mix_in(&self, seconds);
        later
    }

    pub fn shape(mut self, envelope: impl Fn(f32) -> f32) -> Self {
        for (frame, sample) in self.0.iter_mut().enumerate() {
            *sample *= envelope(frame as f32 / RATE);
        }
        self
    }

    /// Dies away by 60 dB over its length.
    pub fn decay(self) -> Self {
        let seconds = self.seconds();
        self.shape(|time| fall(time, seconds))
    }

    pub fn attack(self, seconds: f32) -> Self {
        self.shape(|time| ease(time / seconds))
    }

    pub fn release(self, seconds: f32) -> Self {
        let end = self.seconds();
        self.shape(|time| ease((end - time) / seconds))
    }

    /// Rises to its middle and falls again.
    pub fn swell(self) -> Self {
        let half = self.seconds() / 2.0;
        self.attack(half).release(half)
    }

    /// Keeps only its first `seconds`, fading over the later half.
    pub fn choke(mut self, seconds: f32) -> Self {
        self.0.truncate(frames(seconds));
        self.release(seconds / 2.0)
    }

    pub fn low(self, hertz: f32) -> Self {
        self.sweep(Pass::Low, |_| hertz, FRAC_1_SQRT_2)
    }

    pub fn high(self, hertz: f32) -> Self {
        self.sweep(Pass::High, |_| hertz, FRAC_1_SQRT_2)
    }

    pub fn band(self, hertz: f32, sharpness: f32) -> Self {
        self.sweep(Pass::Band, |_| hertz, sharpness)
    }

    /// Passes it through several resonances at once: a throat, a horn or a casing.
    pub fn formants(self, peaks: &[(f32, f32)], sharpness: f32) -> Self {
        let peak = |&(hertz, gain)| self.clone().band(hertz, sharpness) * gain;
        peaks.iter().map(peak).sum()
    }

    /// A two-pole state-variable filter whose frequency follows `hertz`. `sharpness` is its Q.
    pub fn sweep(self, pass: Pass, hertz: impl Fn(f32) -> f32, sharpness: f32) -> Self {
        let rung_out = self.peak() * 1e-4;
        let (mut band_state, mut low_state) = (0.0_f32, 0.0_f32);
        let mut out = Vec::with_capacity(self.0.len());
        while out.len() < self.0.len() || band_state.abs() + low_state.abs() > rung_out {
            let input = self.0.get(out.len()).copied().unwrap_or(0.0);
            let share = (hertz(out.len() as f32 / RATE) / RATE).clamp(1e-4, 0.45);
            let g = libm::tanf(PI * share);
            let band = (band_state + g * (input - low_state)) / (1.0 + g * (g + 1.0 / sharpness));
            let low = low_state + g * band;
            (band_state, low_state) = (2.0 * band - band_state, 2.0 * low - low_state);
            out.push(match pass {
                Pass::Low => low,
                Pass::Band => band / sharpness,
                Pass::High => input - band / sharpness - low,
            });
        }
        Self(out)
    }

    /// Saturates it, as an overloaded microphone does: denser, and richer in overtones.
    pub fn drive(self, amount: f32) -> Self {
        let driven = self.level(amount).0.into_iter().map(libm::tanhf);
        Self(driven.collect()).level(1.0)
    }

    /// Plays it faster, so higher and shorter: the same thing, smaller.
    pub fn faster(&self, speed: f32) -> Self {
        let sample = |frame: usize| self.0.get(frame).copied().unwrap_or(0.0);
        Self::from_fn(self.seconds() / speed, |time| {
            let place = time * RATE * speed;
            let frame = place as usize;
            sample(frame) + (sample(frame + 1) - sample(frame)) * place.fract()
        })
    }

    /// Adds repeats, each quieter by `gain` and a little duller than the last.
    pub fn echo(mut self, seconds: f32, gain: f32, repeats: usize) -> Self {
        let mut repeat = self.clone();
        for count in 1..=repeats {
            repeat = repeat.low(3500.0) * gain;
            self.mix_in(&repeat, seconds * count as f32);
        }
        self
    }

    /// Makes a loop of `seconds`, by adding all that lies beyond it to its start.
    pub fn fold(self, seconds: f32) -> Self {
        let mut folded = Self(vec![0.0; frames(seconds)]);
        for turn in self.0.chunks(frames(seconds)) {
            folded.mix_in(&Self(turn.to_vec()), 0.0);
        }
        folded
    }
}

/// From 0 to 1 with no corner at either end.
pub fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Add for Wave {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        self.mix_in(&other, 0.0);
        self
    }
}

impl Mul<f32> for Wave {
    type Output = Self;

    fn mul(self, gain: f32) -> Self {
        self.shape(|_| gain)
    }
}

impl std::iter::Sum for Wave {
    fn sum<I: Iterator<Item = Self>>(waves: I) -> Self {
        waves.fold(Self::default(), Add::add)
    }
}
