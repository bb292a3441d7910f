//! Sounds, and how each one is played: sounds.toml.

use anyhow::{Result, ensure};
use serde::{Deserialize, Deserializer};

use super::limits;
use super::tree::bounds::{self, within};

pub struct Sound {
    /// Frames a second; never 0.
    pub rate: u32,
    /// Never 0.
    pub channels: usize,
    /// Interleaved and finite, with full scale at 1.
    pub samples: Vec<f32>,
}

impl Sound {
    pub(super) fn empty(rate: u32, channels: usize) -> Result<Self> {
        ensure!(
            rate > 0 && channels > 0,
            "its header gives a sample rate of {rate} and {channels} channels; export it again"
        );
        limits::SAMPLE_RATE.check(rate)?;
        limits::CHANNELS.check(channels)?;
        Ok(Self {
            rate,
            channels,
            samples: Vec::new(),
        })
    }

    pub(super) fn silence() -> Self {
        Self {
            rate: 48_000,
            channels: 1,
            samples: vec![0.0],
        }
    }

    pub fn frames(&self) -> usize {
        self.samples.len() / self.channels
    }

    pub(super) fn check_length(&self, frames: u64) -> Result<()> {
        limits::SECONDS.check(frames / u64::from(self.rate))?;
        limits::SAMPLES.check(frames.saturating_mul(self.channels as u64))
    }

    /// Float files can hold anything, and one NaN would silence the mixer's filters for good.
    pub(super) fn extend(&mut self, samples: impl Iterator<Item = f32>) {
        const LOUDEST: f32 = 4.0;
        self.samples
            .extend(samples.map(|sample| match sample.is_finite() {
                true => sample.clamp(-LOUDEST, LOUDEST),
                false => 0.0,
            }));
    }
}

/// An entry of sounds.toml.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct SoundTuning {
    #[serde(deserialize_with = "within::<0, 8, _, _>")]
    pub gain: f32,
    /// A factor on its speed.
    #[serde(deserialize_with = "pitch")]
    pub pitch: f32,
    /// Semitones either way, on each repeat.
    #[serde(deserialize_with = "within::<0, 12, _, _>")]
    pub variation: f32,
    #[serde(deserialize_with = "within::<0, 8, _, _>")]
    pub reverb: f32,
}

impl Default for SoundTuning {
    fn default() -> Self {
        Self {
            gain: 1.0,
            pitch: 1.0,
            variation: 0.7,
            reverb: 1.0,
        }
    }
}

fn pitch<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    let pitch = f32::deserialize(input)?;
    bounds::check(&[pitch], 0.25..=4.0).map(|()| pitch)
}
