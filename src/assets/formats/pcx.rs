//! ZSoft's PCX, Quake 2's format for skins, through the `pcx` crate.
//!
//! The crate refuses two kinds of file, both of which `tests/pictures.rs` writes: grey with no
//! palette, and colour with a fourth plane for alpha.

use std::io::{self, Read};

use anyhow::{Context, Result, ensure};
use pcx::Reader;
use pcx::low_level::rle::Decompressor;
use pcx::low_level::{Header, PALETTE_START};

use crate::assets::picture::Picture;

const DAMAGED: &str =
    "this PCX is cut off, damaged or of a rare kind; export it again, as PNG if you can";
const HEADER_BYTES: usize = 128;
const PLANES_OFFSET: usize = 65;
const PALETTE_BYTES: usize = 256 * 3;

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    let (start, body) = bytes.split_at_checked(HEADER_BYTES).context(DAMAGED)?;
    let mut start = start.to_vec();
    let has_alpha = matches!((start[3], start[PLANES_OFFSET]), (8, 4));
    start[PLANES_OFFSET] -= u8::from(has_alpha);
    let header = Header::load(&mut &start[..]).context(DAMAGED)?;
    let (width, height) = header.size;
    Picture::check_size(width.into(), height.into())?;
    let rgba = match header.palette_length() {
        _ if has_alpha => read_with_alpha(&header, body).context(DAMAGED)?,
        None => read_color(bytes).context(DAMAGED)?,
        Some(_) => read_paletted(bytes).context(DAMAGED)?,
    };
    Ok(Picture {
        width: width.into(),
        height: height.into(),
        rgba,
    })
}

pub fn size(mut start: &[u8]) -> Option<(u32, u32)> {
    let (width, height) = Header::load(&mut start).ok()?.size;
    Some((width.into(), height.into()))
}

fn opaque(&[red, green, blue]: &[u8; 3]) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}

fn read_color(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut reader = Reader::from_mem(bytes)?;
    let (mut row, mut rgba) = (vec![0; usize::from(reader.width()) * 3], Vec::new());
    for _ in 0..reader.height() {
        reader.next_row_rgb(&mut row)?;
        rgba.extend(row.as_chunks().0.iter().flat_map(opaque));
    }
    Ok(rgba)
}

/// Row by row, since the crate's `read_rgb_pixels` takes a half-written file as a whole one.
fn read_paletted(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut palette: [u8; PALETTE_BYTES] = std::array::from_fn(|byte| (byte / 3) as u8);
    let colors = Reader::from_mem(bytes)?.get_palette(&mut palette).ok();
    let trailer = if colors == Some(256) {
        PALETTE_BYTES + 1
    } else {
        0
    };
    let mut rest = &bytes[..bytes.len() - trailer];
    let mut reader = Reader::new(&mut rest)?;
    let (mut row, mut rgba) = (vec![0; reader.width().into()], Vec::new());
    let palette = palette.as_chunks().0;
    for _ in 0..reader.height() {
        reader.next_row_paletted(&mut row)?;
        rgba.extend(
            row.iter()
                .flat_map(|index| opaque(&palette[usize::from(*index)])),
        );
    }
    // The crate leaves the last row's padding unread, which is a byte or a run of two.
    let padding = 2 * usize::from(reader.header.lane_padding());
    let starts_a_palette = rest.len() > padding && rest[..=padding].contains(&PALETTE_START);
    ensure!(
        colors.is_some() || !starts_a_palette,
        "its palette is cut off"
    );
    Ok(rgba)
}

fn read_with_alpha(header: &Header, body: &[u8]) -> io::Result<Vec<u8>> {
    let mut body: Box<dyn Read> = match header.is_compressed {
        true => Box::new(Decompressor::new(body)),
        false => Box::new(body),
    };
    let plane_bytes = usize::from(header.lane_length);
    let (mut row, mut rgba) = (vec![0; plane_bytes * 4], Vec::new());
    for _ in 0..header.size.1 {
        body.read_exact(&mut row)?;
        for x in 0..usize::from(header.size.0) {
            rgba.extend(row[x..].iter().step_by(plane_bytes));
        }
    }
    Ok(rgba)
}
