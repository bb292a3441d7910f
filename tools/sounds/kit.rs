//! Collects a pack's sounds and masters each: cleans it, sets its loudness, trims its tail, and
//! stores it at the lowest rate that keeps what is in it.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;
use std::path::Path;

use anyhow::{Context, Result};

use crate::sources::SeededRng;
use crate::wav::{self, Depth};
use crate::wave::{RATE, Wave, frames};

/// The root mean square of the loudest moment, as the ear weighs it.
const LOUDNESS: f32 = 0.22;
const MOMENT_SECONDS: f32 = 0.08;
const HIGHEST_PEAK: f32 = 0.95;
/// No speaker plays what is below this, and it would waste headroom.
const LOWEST_HERTZ: f32 = 24.0;
/// What the stored sound keeps, as a share of its rate.
const BANDWIDTH: f32 = 0.45;

/// How much of a sound a pack can afford.
#[derive(Clone, Copy)]
pub struct Fidelity {
    rates: &'static [u32],
    /// Music keeps its sparkle only at a rate that its energy alone would not earn.
    music_rate: u32,
    /// The share of a sound's energy that may be lost off the top.
    lost_energy: f32,
    /// A tail is cut where it has fallen to this share of the peak. The room's reverb hides it.
    tail_level: f32,
    /// Mu-law's hiss hides behind bright sounds; those stored this low or lower get 16 bits.
    highest_deep_rate: u32,
}

impl Fidelity {
    pub const FULL: Self = Self {
        rates: &[8_000, 12_000, 16_000, 24_000, 32_000],
        music_rate: 24_000,
        lost_energy: 1.5e-3,
        tail_level: 0.003,
        highest_deep_rate: 12_000,
    };
    pub const SMALL: Self = Self {
        rates: &[8_000, 12_000, 16_000],
        music_rate: 16_000,
        lost_energy: 2e-3,
        tail_level: 0.005,
        highest_deep_rate: 0,
    };
}

pub struct Kit {
    fidelity: Fidelity,
    files: BTreeMap<String, Vec<u8>>,
}

impl Kit {
    pub fn new(fidelity: Fidelity) -> Self {
        Self {
            fidelity,
            files: BTreeMap::new(),
        }
    }

    /// Adds a sound that plays once.
    pub fn once(&mut self, name: &str, recipe: impl Fn(&SeededRng) -> Wave) {
        let mut wave = recipe(&SeededRng::new(name)).high(LOWEST_HERTZ);
        let floor = wave.peak() * self.fidelity.tail_level;
        let last = wave.0.iter().rposition(|sample| sample.abs() > floor);
        wave.0.truncate(last.unwrap_or(0) + 1);
        let fade_seconds = wave.seconds() / 8.0;
        self.store(name, wave.attack(0.0002).release(fade_seconds), false);
    }

    /// Adds a loop. Its steady tones must fit a whole number of cycles into `seconds`.
    pub fn looped(&mut self, name: &str, seconds: f32, recipe: impl Fn(&SeededRng, f32) -> Wave) {
        let wave = recipe(&SeededRng::new(name), seconds);
        self.store(name, wave.high(LOWEST_HERTZ).fold(seconds), true);
    }

    pub fn names(&self) -> BTreeSet<String> {
        self.files.keys().cloned().collect()
    }

    /// Gives the number of bytes written.
    pub fn write(&self, folder: &Path) -> Result<usize> {
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        for (name, bytes) in &self.files {
            let path = folder.join(format!("{name}.wav"));
            std::fs::write(&path, bytes).with_context(|| path.display().to_string())?;
        }
        Ok(self.files.values().map(Vec::len).sum())
    }

    fn store(&mut self, name: &str, wave: Wave, looping: bool) {
        // The ear makes little of the bass, so it counts for little in loudness and in bandwidth.
        let weighted = wave.clone().high(180.0) * 0.75 + wave.clone() * 0.25;
        let rate = match name {
            "music" => self.fidelity.music_rate,
            _ => self.lowest_rate(&weighted),
        };
        let stored = Wave(resample(&wave, rate, looping));
        let gain = (LOUDNESS / loudest_moment(&weighted)).min(HIGHEST_PEAK / stored.peak());
        let depth = match rate <= self.fidelity.highest_deep_rate {
            true => Depth::Sixteen,
            false => Depth::MuLaw,
        };
        let bytes = wav::encode(&(stored * gain).0, rate, depth);
        let earlier = self.files.insert(name.to_owned(), bytes);
        assert!(earlier.is_none(), "two sounds are named {name}");
    }

    fn lowest_rate(&self, wave: &Wave) -> u32 {
        let rates = self.fidelity.rates;
        let keeps_enough = |&rate: &u32| {
            let top = rate as f32 * BANDWIDTH;
            let lost = wave.clone().high(top).high(top);
            energy(&lost.0) <= energy(&wave.0) * self.fidelity.lost_energy
        };
        let lowest = rates.iter().copied().find(keeps_enough);
        lowest.unwrap_or(rates[rates.len() - 1])
    }
}

fn energy(samples: &[f32]) -> f32 {
    samples.iter().map(|sample| sample * sample).sum()
}

fn loudest_moment(wave: &Wave) -> f32 {
    let length = frames(MOMENT_SECONDS);
    let starts = (0..wave.0.len()).step_by(length / 4);
    let energies = starts.map(|start| energy(&wave.0[start..wave.0.len().min(start + length)]));
    (energies.fold(0.0, f32::max) / length as f32).sqrt()
}

/// Lowers the rate through a sinc in a Blackman window. A loop's ends see each other.
fn resample(wave: &Wave, rate: u32, looping: bool) -> Vec<f32> {
    /// Every stored rate falls on whole or half frames of the working rate.
    const PARTS: i64 = 2;
    const HALF_WIDTH_STORED_FRAMES: i64 = 32;
    let step = PARTS * RATE as i64 / i64::from(rate);
    let reach = HALF_WIDTH_STORED_FRAMES * step;
    let band = 2.0 * f64::from(BANDWIDTH) / step as f64;
    let weight = |offset: i64| {
        let (angle, turn) = (PI * band * offset as f64, PI * offset as f64 / reach as f64);
        let sinc = match offset {
            0 => 1.0,
            _ => libm::sin(angle) / angle,
        };
        let window = 0.42 + 0.5 * libm::cos(turn) + 0.08 * libm::cos(2.0 * turn);
        (sinc * window * band * PARTS as f64) as f32
    };
    let weights: Vec<f32> = (0..=reach).map(weight).collect();

    let length = wave.0.len() as i64;
    let sample = |frame: i64| match looping || (0..length).contains(&frame) {
        true => wave.0[frame.rem_euclid(length) as usize],
        false => 0.0,
    };
    let stored = (0..length * PARTS / step).map(|index| {
        let centre = index * step;
        let near = (centre - reach).div_euclid(PARTS) + 1..=(centre + reach) / PARTS;
        near.map(|frame| sample(frame) * weights[(frame * PARTS).abs_diff(centre) as usize])
            .sum()
    });
    stored.collect()
}
