//! The mixer is judged by measuring the samples that it renders. Here are the test signals and
//! the instruments.

mod room;
mod voices;

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Bus, Cue, Emitter, Gains, Listener, Mixer, MixerHandle, peak};
use crate::assets::Sound;

pub const RATE: u32 = 48_000;

fn mono(rate: u32, samples: impl Iterator<Item = f32>) -> Arc<Sound> {
    Arc::new(Sound {
        rate,
        channels: 1,
        samples: samples.collect(),
    })
}

/// A sine at half of full scale.
pub fn tone(hertz: f64, rate: u32, seconds: f32) -> Arc<Sound> {
    let frames = 0..(seconds * rate as f32).round() as u32;
    let phase = |frame| TAU * hertz * f64::from(frame) / f64::from(rate);
    mono(rate, frames.map(|frame| 0.5 * phase(frame).sin() as f32))
}

fn noise(seconds: f32) -> Arc<Sound> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let frames = 0..frames(seconds);
    mono(RATE, frames.map(|_| random.random_range(-0.5..0.5)))
}

fn frames(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

fn connect() -> (MixerHandle, Mixer) {
    let (handle, receiver) = MixerHandle::new();
    (handle, Mixer::new(receiver, RATE))
}

/// The left and the right channel.
pub fn render(mixer: &mut Mixer, seconds: f32) -> [Vec<f32>; 2] {
    let frames = (0..frames(seconds)).map(|_| mixer.next_frame());
    let (left, right) = frames.map(|[left, right]| (left, right)).unzip();
    [left, right]
}

fn hear(sound: &Arc<Sound>, cue: Cue, seconds: f32) -> [Vec<f32>; 2] {
    let (mut handle, mut mixer) = connect();
    handle.play(sound, Bus::World, cue);
    render(&mut mixer, seconds)
}

fn ahead(metres: f32) -> Cue {
    at(Vec3::NEG_Z * metres)
}

fn at(position: Vec3) -> Cue {
    Cue {
        emitter: Some(Emitter::at(position)),
        ..Cue::default()
    }
}

fn dry(cue: Cue) -> Cue {
    Cue { reverb: 0.0, ..cue }
}

pub fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|&s| f64::from(s * s)).sum::<f64>() as f32
}

pub fn decibels(energy_ratio: f32) -> f32 {
    10.0 * energy_ratio.log10()
}

/// The sums of the samples times a cosine and times a sine.
fn correlate(samples: &[f32], hertz: f64, rate: u32) -> (f64, f64) {
    let (turn_sin, turn_cos) = (TAU * hertz / f64::from(rate)).sin_cos();
    let (mut cos, mut sin, mut sums) = (1.0, 0.0, (0.0, 0.0));
    for &sample in samples {
        sums.0 += f64::from(sample) * cos;
        sums.1 += f64::from(sample) * sin;
        (cos, sin) = (
            cos * turn_cos - sin * turn_sin,
            sin * turn_cos + cos * turn_sin,
        );
    }
    sums
}

/// The amplitude at `hertz`, and the root mean square of all else, over whole tenths of a second
/// or else whole hundredths.
pub fn fit_tone(samples: &[f32], hertz: f64, rate: u32) -> (f32, f32) {
    let [tenth, hundredth] = [rate as usize / 10, rate as usize / 100];
    let unit = if samples.len() < tenth {
        hundredth
    } else {
        tenth
    };
    let samples = &samples[..samples.len() / unit * unit];
    let count = samples.len() as f64;
    let (cos, sin) = correlate(samples, hertz, rate);
    let amplitude = 2.0 * cos.hypot(sin) / count;
    let power = samples.iter().map(|&s| f64::from(s).powi(2)).sum::<f64>() / count;
    let rest = (power - amplitude * amplitude / 2.0).max(0.0).sqrt();
    (amplitude as f32, rest as f32)
}

fn power_at(samples: &[f32], hertz: f64) -> f64 {
    let (cos, sin) = correlate(samples, hertz, RATE);
    cos * cos + sin * sin
}

/// The mean frequency, weighted by power.
pub fn centroid_hertz(samples: &[f32]) -> f32 {
    let bands = (1..240).map(|band| f64::from(band) * 100.0);
    let (weighted, total) = bands.fold((0.0, 0.0), |(weighted, total), hertz| {
        let power = power_at(samples, hertz);
        (weighted + power * hertz, total + power)
    });
    (weighted / total) as f32
}

/// The sharpest bend in the wave. A click is a bend far sharper than the tone around it.
fn sharpest_bend(samples: &[f32]) -> f32 {
    let bends = samples.windows(3).map(|w| (w[0] - 2.0 * w[1] + w[2]).abs());
    bends.fold(0.0, f32::max)
}
