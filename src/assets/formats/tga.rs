//! Truevision's TGA, through the `image` crate.
//!
//! The crate fails four kinds of file, each of which `tests/tga.rs` writes. It refuses a header that
//! miscounts its attribute bits, and a picture of one bit a pixel. It drops the alpha of 16-bit
//! colours, and keeps an alpha that the extension area disowns. For those the header is changed
//! before it is read, or the pixels after.

use anyhow::Result;
use image::ImageFormat;

use super::common_pictures;
use crate::assets::cursor::Cursor;
use crate::assets::picture::Picture;

// Offsets in the header.
const IMAGE_TYPE: usize = 2;
const MAP_ENTRY_BITS: usize = 7;
const WIDTH: usize = 12;
const PIXEL_BITS: usize = 16;
const DESCRIPTOR: usize = 17;
const HEADER_BYTES: usize = 18;

// Image types, to which `RUN_LENGTH_CODED` may be added.
const COLOR_MAPPED: u8 = 1;
const TRUE_COLOR: u8 = 2;
const GREY: u8 = 3;
const RUN_LENGTH_CODED: u8 = 8;

// Parts of the descriptor.
const ATTRIBUTE_BIT_COUNT: u8 = 0x0f;
const RIGHT_TO_LEFT: u8 = 0x10;

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    let header: [u8; HEADER_BYTES] = Cursor::new(bytes).array()?;
    let counts_alpha = header[DESCRIPTOR] & ATTRIBUTE_BIT_COUNT != 0;
    let file = bytes.to_vec();
    let mut picture = match (header[IMAGE_TYPE] & !RUN_LENGTH_CODED, header[PIXEL_BITS]) {
        (GREY, 1) => read_bits(file)?,
        (GREY, 16) => read(file, 8)?,
        (TRUE_COLOR, 16) if counts_alpha => read_16_bits_with_alpha(file)?,
        (COLOR_MAPPED, _) if counts_alpha && header[MAP_ENTRY_BITS] == 16 => {
            read(with_32_bit_map(bytes)?, 8)?
        }
        // The crate takes the fourth byte of a colour as alpha even if it is not counted.
        _ => read(file, 0)?,
    };
    if disowns_alpha(bytes) || picture.has_unused_alpha() {
        picture.make_opaque();
    }
    Ok(picture)
}

fn read(mut file: Vec<u8>, attribute_bits: u8) -> Result<Picture> {
    file[DESCRIPTOR] = file[DESCRIPTOR] & !ATTRIBUTE_BIT_COUNT | attribute_bits;
    common_pictures::decode(&file, ImageFormat::Tga)
}

/// Read as grey with alpha, a pixel's two bytes come through as they are.
fn read_16_bits_with_alpha(mut file: Vec<u8>) -> Result<Picture> {
    file[IMAGE_TYPE] = file[IMAGE_TYPE] & RUN_LENGTH_CODED | GREY;
    let mut picture = read(file, 8)?;
    for pixel in picture.rgba.as_chunks_mut::<4>().0 {
        let [blue, green, red, alpha] = widened([pixel[0], pixel[3]]);
        *pixel = [red, green, blue, alpha];
    }
    Ok(picture)
}

fn with_32_bit_map(bytes: &[u8]) -> Result<Vec<u8>> {
    let (id_bytes, entries) = (bytes[0], u16::from_le_bytes([bytes[5], bytes[6]]));
    let mut rest = Cursor::new(bytes);
    let mut file = rest.take(HEADER_BYTES + usize::from(id_bytes))?.to_vec();
    file[MAP_ENTRY_BITS] = 32;
    for _ in 0..entries {
        file.extend(widened(rest.array()?));
    }
    file.extend(rest.rest());
    Ok(file)
}

/// Blue, green and red of five bits each, under one bit of alpha, as a byte each.
fn widened(color: [u8; 2]) -> [u8; 4] {
    let packed = u16::from_le_bytes(color);
    let level = |shift: u16| (((packed >> shift & 31) * 255 + 15) / 31) as u8;
    [level(0), level(5), level(10), (color[1] >> 7) * u8::MAX]
}

/// Each eight pixels are read as one grey one.
fn read_bits(mut file: Vec<u8>) -> Result<Picture> {
    let width = u16::from_le_bytes([file[WIDTH], file[WIDTH + 1]]);
    let is_mirrored = file[DESCRIPTOR] & RIGHT_TO_LEFT != 0;
    file[WIDTH..][..2].copy_from_slice(&width.div_ceil(8).to_le_bytes());
    file[PIXEL_BITS] = 8;
    file[DESCRIPTOR] &= !RIGHT_TO_LEFT;
    let packed = read(file, 0)?;
    Picture::check_size(width.into(), packed.height as u32)?;
    let width = usize::from(width);
    let mut rgba = Vec::new();
    for row in packed.rgba.chunks(packed.width * 4) {
        for x in (0..width).map(|x| if is_mirrored { width - 1 - x } else { x }) {
            let level = (row[x / 8 * 4] >> (7 - x % 8) & 1) * u8::MAX;
            rgba.extend([level, level, level, u8::MAX]);
        }
    }
    Ok(Picture {
        width,
        rgba,
        ..packed
    })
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
