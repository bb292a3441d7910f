//! Writes a mono WAV file, in 16 bits or in the mu-law that hound does not write.

#[derive(Clone, Copy)]
pub enum Depth {
    Sixteen,
    /// Eight bits on a logarithmic scale (ITU G.711), so that its noise fades with the sound.
    MuLaw,
}

pub fn encode(samples: &[f32], rate: u32, depth: Depth) -> Vec<u8> {
    const PCM_TAG: u16 = 1;
    const MU_LAW_TAG: u16 = 7;
    let whole = samples.iter().map(|s| (s * 32767.0).round() as i16);
    let (tag, width, data): (_, u16, Vec<u8>) = match depth {
        Depth::Sixteen => (PCM_TAG, 2, whole.flat_map(i16::to_le_bytes).collect()),
        Depth::MuLaw => (MU_LAW_TAG, 1, whole.map(mu_law).collect()),
    };

    let mut format = [tag, 1].map(u16::to_le_bytes).concat();
    format.extend(
        [rate, rate * u32::from(width)]
            .map(u32::to_le_bytes)
            .concat(),
    );
    format.extend([width, 8 * width].map(u16::to_le_bytes).concat());
    let mut fact = Vec::new();
    if tag != PCM_TAG {
        // Other formats also state the size of their extension, and their length in frames.
        format.extend(0_u16.to_le_bytes());
        fact = chunk(b"fact", &(samples.len() as u32).to_le_bytes());
    }
    let (format, data) = (chunk(b"fmt ", &format), chunk(b"data", &data));
    chunk(b"RIFF", &[&b"WAVE"[..], &format, &fact, &data].concat())
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let padding = &[0][..body.len() % 2];
    [name, &(body.len() as u32).to_le_bytes(), body, padding].concat()
}

/// A sign, three bits of exponent and four of mantissa, all inverted.
fn mu_law(sample: i16) -> u8 {
    const BIAS: u16 = 0x84;
    let size = (sample.unsigned_abs() + BIAS).min(0x7fff);
    let exponent = size.ilog2() - 7;
    let mantissa = (size >> (exponent + 3)) as u8 & 0xf;
    !(u8::from(sample < 0) << 7 | (exponent as u8) << 4 | mantissa)
}
