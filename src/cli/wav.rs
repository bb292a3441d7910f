//! The WAV files that commands write: 16-bit PCM, which every program opens.

use std::io::Cursor;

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
