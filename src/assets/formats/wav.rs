//! WAV, whose headers are wrong in many ways in the wild: sizes left at 0 or at "unknown" by a
//! program writing to a pipe, odd chunks with no padding, a false byte rate.
//!
//! Only the fields that matter are believed. Plain samples are converted here; for any other codec
//! Symphonia gets the same data under a clean header.

use std::convert::identity;

use anyhow::{Context, Result, bail, ensure};

use super::compressed_sound;
use crate::assets::cursor::Cursor;
use crate::assets::sound::Sound;

const PCM: u16 = 1;
const MICROSOFT_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const EXTENSIBLE: u16 = 0xfffe;

const RIFF_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;
/// A size from here up means "to the end of the file".
const UNKNOWN_SIZE: usize = 0x3fff_0000;
/// Some programs count their own header into the size of the data.
const SIZE_SLACK_BYTES: usize = 64;

struct Header<'a> {
    codec: u16,
    channels: u16,
    rate: u32,
    block_bytes: u16,
    bits: u16,
    /// The codec's own settings, after their length.
    extra: &'a [u8],
}

pub fn decode(bytes: &[u8]) -> Result<Sound> {
    let is_big_endian = bytes.starts_with(b"RIFX");
    let chunk = |name| find_chunk(bytes, name, is_big_endian);
    let header = chunk(b"fmt ")?.context("this WAV has no format chunk; export it again")?;
    let header = Header::read(header, is_big_endian)?;
    let data = chunk(b"data")?.context("this WAV is cut off before its sound; export it again")?;
    let mut sound = Sound::empty(header.rate, header.channels.into())?;
    match header.codec {
        PCM | FLOAT => convert(&header, data, is_big_endian, &mut sound)?,
        A_LAW | MU_LAW => return header.decode_blocks(data, header.channels, 8, &[]),
        IMA_ADPCM | MICROSOFT_ADPCM => {
            sound = header.decode_blocks(data, header.block_bytes, header.bits, header.extra)?;
        }
        other => bail!("this WAV's codec ({other:#x}) is not read; export it as 16-bit PCM"),
    }
    Ok(sound)
}

fn find_chunk<'a>(file: &'a [u8], wanted: &[u8; 4], big_endian: bool) -> Result<Option<&'a [u8]>> {
    let mut rest = file.get(RIFF_HEADER_BYTES..).unwrap_or_default();
    while rest.len() >= CHUNK_HEADER_BYTES {
        let mut cursor = Cursor::new(rest);
        let (name, size) = (cursor.array::<4>()?, cursor.u32()?);
        let size = if big_endian { size.swap_bytes() } else { size } as usize;
        let body = cursor.rest();
        if name == *wanted {
            // A size of 0 was never filled in, unless the tags of an empty recording come next.
            let is_followed = body.starts_with(b"LIST") || body.starts_with(b"id3 ");
            if size == 0 && !is_followed || size >= UNKNOWN_SIZE {
                return Ok(Some(body));
            }
            ensure!(
                size <= body.len() + SIZE_SLACK_BYTES,
                "this WAV is cut off, with {} of {size} bytes; export it again",
                body.len()
            );
            return Ok(Some(&body[..size.min(body.len())]));
        }
        rest = body.get(size..).unwrap_or_default();
        let is_name = |start: &[u8]| (start.iter().take(4)).all(|byte| matches!(byte, b' '..=b'z'));
        if size % 2 == 1 && !is_name(rest) {
            rest = &rest[1..];
        }
    }
    Ok(None)
}

impl<'a> Header<'a> {
    fn read(chunk: &'a [u8], is_big_endian: bool) -> Result<Self> {
        const SUBFORMAT_OFFSET: usize = 6;
        let (short, long): (fn(_) -> _, fn(_) -> _) = match is_big_endian {
            true => (u16::swap_bytes, u32::swap_bytes),
            false => (identity, identity),
        };
        let mut cursor = Cursor::new(chunk);
        let (codec, channels) = (short(cursor.u16()?), short(cursor.u16()?));
        let (rate, _byte_rate) = (long(cursor.u32()?), cursor.u32()?);
        let (block_bytes, bits) = (short(cursor.u16()?), short(cursor.u16()?));
        let extra = cursor.rest().get(2..).unwrap_or_default();
        let codec = match (codec, extra.get(SUBFORMAT_OFFSET..)) {
            // One of the first four bytes of the subformat's GUID is the codec, in either order.
            (EXTENSIBLE, Some(&[a, b, c, d, ..])) => (a | b | c | d).into(),
            (EXTENSIBLE, _) => PCM,
            (codec, _) => codec,
        };
        Ok(Self {
            codec,
            channels,
            rate,
            block_bytes,
            bits,
            extra,
        })
    }

    fn decode_blocks(&self, data: &[u8], block: u16, bits: u16, extra: &[u8]) -> Result<Sound> {
        const MAX_EXTRA_BYTES: usize = 1024;
        ensure!(block > 0, "this WAV's header is damaged; export it again");
        // Symphonia drops a last block that is not full, so it is filled and then cut back.
        let padded_bytes = data.len().next_multiple_of(block.into());
        let extra = &extra[..extra.len().min(MAX_EXTRA_BYTES)];
        let format = [
            &self.codec.to_le_bytes()[..],
            &self.channels.to_le_bytes(),
            &self.rate.to_le_bytes(),
            &self.rate.wrapping_mul(block.into()).to_le_bytes(),
            &block.to_le_bytes(),
            &bits.to_le_bytes(),
            &(extra.len() as u16).to_le_bytes(),
            extra,
        ]
        .concat();
        let size = |bytes: usize| (bytes as u32).to_le_bytes();
        let riff_bytes = 4 + 2 * CHUNK_HEADER_BYTES + format.len() + padded_bytes;
        let mut clean = [
            b"RIFF",
            &size(riff_bytes)[..],
            b"WAVEfmt ",
            &size(format.len()),
            &format,
            b"data",
            &size(padded_bytes),
            data,
        ]
        .concat();
        clean.resize(CHUNK_HEADER_BYTES + riff_bytes, 0);
        let mut sound = compressed_sound::decode(clean)?;
        let padding_samples = (padded_bytes - data.len()) * 8 / usize::from(bits.max(1));
        let frames = sound.samples.len().saturating_sub(padding_samples) / sound.channels;
        sound.samples.truncate(frames * sound.channels);
        Ok(sound)
    }
}

/// Integers of any width are aligned to the top of their bytes, so the width alone gives the scale.
fn convert(header: &Header, data: &[u8], is_big_endian: bool, sound: &mut Sound) -> Result<()> {
    let min_width = usize::from(header.bits.div_ceil(8));
    let width = match usize::from(header.block_bytes) / sound.channels {
        4 if min_width == 3 => 4,
        _ => min_width,
    };
    let is_float = header.codec == FLOAT;
    ensure!(
        matches!((is_float, width), (false, 1..=8) | (true, 4 | 8)),
        "samples of {} bits are not read; export it as 16-bit PCM",
        header.bits
    );
    let frames = data.len() / (width * sound.channels);
    sound.check_length(frames as u64)?;
    let samples = data.chunks_exact(width).take(frames * sound.channels);
    sound.extend(samples.map(|bytes| {
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        let bits = if is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        };
        match (is_float, width) {
            (true, 4) => f32::from_bits(bits as u32),
            (true, _) => f64::from_bits(bits) as f32,
            (false, 1) => (bits as f32 - 128.0) / 128.0,
            (false, _) => (bits << (64 - 8 * width)) as i64 as f32 / i64::MAX as f32,
        }
    }));
    Ok(())
}
