//! Truevision's TGA: grey, colour-mapped or true-colour pixels, plain or run-length coded.
//!
//! The `image` crate drops the alpha of 16-bit pixels, and refuses 1-bit pictures and headers that
//! miscount their attribute bits.

use std::borrow::Cow;

use anyhow::{Context, Result, bail};

use super::Cursor;
use crate::assets::Picture;

const DAMAGED: &str = "this TGA is cut off or damaged; export it again";

// Image types, to which `RUN_LENGTH_CODED` may be added.
const COLOR_MAPPED: u8 = 1;
const TRUE_COLOR: u8 = 2;
const GREY: u8 = 3;
const RUN_LENGTH_CODED: u8 = 8;

// The parts of the image descriptor.
const ATTRIBUTE_BIT_COUNT: u8 = 0x0f;
const RIGHT_TO_LEFT: u8 = 0x10;
const TOP_TO_BOTTOM: u8 = 0x20;

/// TGA has no signature, but few other files start with so orderly a header.
pub fn is_likely(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..])
        && matches!(bytes.get(16), Some(1 | 8 | 15 | 16 | 24 | 32))
}

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    let mut file = Cursor::new(bytes);
    let [id_bytes, has_map, image_type] = file.array()?;
    let (first_entry, entry_count, [entry_bits]) = (file.u16()?, file.u16()?, file.array()?);
    let (_origin, width, height) = (file.u32()?, file.u16()?, file.u16()?);
    let [bits, descriptor] = file.array()?;
    Picture::check_size(width.into(), height.into())?;
    let (width, height) = (usize::from(width), usize::from(height));

    let kind = image_type & !RUN_LENGTH_CODED;
    match (kind, bits, entry_bits) {
        (COLOR_MAPPED, 8 | 16, 15 | 16 | 24 | 32) => {}
        (TRUE_COLOR, 15 | 16 | 24 | 32, _) | (GREY, 1 | 8 | 16, _) => {}
        _ => bail!(
            "this is damaged, or a rare kind of TGA (type {image_type}, {bits} bits a pixel); \
             export it as PNG"
        ),
    }
    file.take(id_bytes.into())?;
    let entry_bytes = usize::from(entry_bits.div_ceil(8));
    let map = match has_map {
        0 => &[],
        _ => file.take(usize::from(entry_count) * entry_bytes)?,
    };
    let pixel_bytes = usize::from(bits.div_ceil(8));
    let row_bytes = match bits {
        1 => width.div_ceil(8),
        _ => width * pixel_bytes,
    };
    let rows = match image_type & RUN_LENGTH_CODED {
        0 => Cow::Borrowed(file.take(row_bytes * height)?),
        _ => Cow::Owned(expand_runs(file, pixel_bytes, row_bytes * height)?),
    };

    // Many tools count no attribute bits for a whole byte of alpha, so only a single one is doubted.
    let color_bits = if kind == COLOR_MAPPED {
        entry_bits
    } else {
        bits
    };
    let has_alpha_bit = color_bits == 16 && descriptor & ATTRIBUTE_BIT_COUNT != 0;
    let pixel = |row: &[u8], x: usize| {
        if bits == 1 {
            let level = (row[x / 8] >> (7 - x % 8) & 1) * u8::MAX;
            return Some([level, level, level, u8::MAX]);
        }
        let stored = &row[x * pixel_bytes..][..pixel_bytes];
        let (low, high) = (stored[0], stored.get(1).copied());
        let color = match kind {
            GREY => return Some([low, low, low, high.unwrap_or(u8::MAX)]),
            COLOR_MAPPED => {
                let index = u16::from_le_bytes([low, high.unwrap_or(0)]);
                (map.chunks(entry_bytes)).nth(index.checked_sub(first_entry)?.into())?
            }
            _ => stored,
        };
        rgba_of(color, has_alpha_bit)
    };

    let is_upside_down = descriptor & TOP_TO_BOTTOM == 0;
    let is_mirrored = descriptor & RIGHT_TO_LEFT != 0;
    let mut rgba = Vec::with_capacity(width * height * 4);
    for y in 0..height {
        let y = if is_upside_down { height - 1 - y } else { y };
        for x in 0..width {
            let x = if is_mirrored { width - 1 - x } else { x };
            rgba.extend(pixel(&rows[y * row_bytes..], x).context(DAMAGED)?);
        }
    }
    let mut picture = Picture {
        width,
        height,
        rgba,
    };
    if disowns_alpha(bytes) || picture.has_unused_alpha() {
        picture.make_opaque();
    }
    Ok(picture)
}

/// Each packet is one pixel to repeat or some to copy, and may carry on into the next row.
fn expand_runs(mut packets: Cursor, pixel_bytes: usize, length: usize) -> Result<Vec<u8>> {
    const REPEATS: u8 = 0x80;
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let [header] = packets.array()?;
        let count = usize::from(header & !REPEATS) + 1;
        let run_bytes = (count * pixel_bytes).min(length - bytes.len());
        match header & REPEATS {
            0 => bytes.extend(packets.take(run_bytes)?),
            _ => bytes.extend(packets.take(pixel_bytes)?.iter().cycle().take(run_bytes)),
        }
    }
    Ok(bytes)
}

/// Colours are stored with blue lowest. In two bytes each has five bits, under one attribute bit.
fn rgba_of(color: &[u8], has_alpha_bit: bool) -> Option<[u8; 4]> {
    match *color {
        [blue, green, red, alpha] => Some([red, green, blue, alpha]),
        [blue, green, red] => Some([red, green, blue, u8::MAX]),
        [low, high] => {
            let packed = u16::from_le_bytes([low, high]);
            let level = |shift: u16| (((packed >> shift & 31) * 255 + 15) / 31) as u8;
            let is_clear = has_alpha_bit && packed >> 15 == 0;
            Some([
                level(10),
                level(5),
                level(0),
                if is_clear { 0 } else { u8::MAX },
            ])
        }
        _ => None,
    }
}

/// Version 2's footer may lead to an extension area, whose last byte says what the attributes mean.
fn disowns_alpha(file: &[u8]) -> bool {
    const ATTRIBUTES_TYPE_OFFSET: usize = 494;
    const NO_ALPHA: u8 = 0;
    let Some(&[.., a, b, c, d, _, _, _, _]) = file.strip_suffix(b"TRUEVISION-XFILE.\0") else {
        return false;
    };
    let area = u32::from_le_bytes([a, b, c, d]) as usize;
    area != 0 && file.get(area.saturating_add(ATTRIBUTES_TYPE_OFFSET)) == Some(&NO_ALPHA)
}
