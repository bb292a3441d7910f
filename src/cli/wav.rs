//! The WAV files that commands write: 16-bit PCM, which every program opens.

use std::io::{self, Cursor, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::assets::printable;
use crate::audio::Mixer;
use crate::files;

pub const MIX_RATE: u32 = 48_000;

// What the commands that run the mixer into a file have in common.
#[derive(clap::Args)]
pub struct MixOptions {
    /// A pack's path, or a bundled pack's name; repeat it to stack several
    #[arg(long, value_name = "PATH")]
    pub pack: Vec<PathBuf>,
    /// The file to write: 48 kHz, 16 bits, stereo
    #[arg(long, value_name = "FILE.wav")]
    out: PathBuf,
}

impl MixOptions {
    /// Writes the file, and prints its name, its length and the `remark`.
    pub fn write(&self, frames: &[[i16; 2]], remark: &str) -> Result<()> {
        let samples = frames.as_flattened().iter().copied();
        files::write_atomically(&self.out, &encode(MIX_RATE, 2, samples)?)?;
        let out = printable(&self.out.to_string_lossy());
        let seconds = frames.len() as f32 / MIX_RATE as f32;
        Ok(writeln!(io::stdout(), "{out}: {seconds:.2} s{remark}")?)
    }
}

pub fn encode(
    rate: u32,
    channels: u16,
    samples: impl Iterator<Item = i16>,
) -> hound::Result<Vec<u8>> {
    let spec = hound::WavSpec {
        channels,
        sample_rate: rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec)?;
    for sample in samples {
        writer.write_sample(sample)?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}

/// The mixer's next frames, as the file will have them.
pub fn mix(mixer: &mut Mixer, count: usize) -> Vec<[i16; 2]> {
    let whole = |sample: f32| (sample * f32::from(i16::MAX)).round() as i16;
    (0..count).map(|_| mixer.next_frame().map(whole)).collect()
}
