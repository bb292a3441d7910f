//! ZSoft's PCX, Quake 2's format for skins: run-length coded rows, each made of one or more planes.

use anyhow::{Context, Result, bail, ensure};

use super::Cursor;
use crate::assets::Picture;

const CUT_OFF: &str = "this PCX is cut off or damaged; export it again";
const HEADER_BYTES: usize = 128;
/// A byte with these bits set counts the copies of the next one.
const RUN: u8 = 0xc0;
const PALETTE_MARK: u8 = 0x0c;
const PALETTE_BYTES: usize = 256 * 3;

pub fn decode(bytes: &[u8]) -> Result<Picture> {
    let (header, body) = bytes.split_at_checked(HEADER_BYTES).context(CUT_OFF)?;
    let mut header = Cursor::new(header);
    let [_, _, is_coded, bits] = header.array()?.map(usize::from);
    let [left, top, right, bottom] = [header.u16()?, header.u16()?, header.u16()?, header.u16()?];
    let (_resolution, small_palette) = (header.u32()?, header.take(16 * 3)?);
    let [_, planes] = header.array()?.map(usize::from);
    let plane_bytes = usize::from(header.u16()?);

    let side = |first: u16, last: u16| (u32::from(last) + 1).saturating_sub(first.into());
    let (width, height) = (side(left, right), side(top, bottom));
    Picture::check_size(width, height)?;
    let (width, height) = (width as usize, height as usize);
    ensure!(plane_bytes * 8 >= width * bits, CUT_OFF);
    let is_direct = match (bits, planes) {
        (8, 3 | 4) => true,
        (8, 1) | (1, 1..=4) | (2 | 4, 1) => false,
        _ => bail!("a PCX of {planes} planes of {bits} bits is not read; export it as PNG"),
    };

    let greys: Vec<u8> = (0..=u8::MAX).flat_map(|level| [level; 3]).collect();
    let trailer = body
        .len()
        .checked_sub(PALETTE_BYTES + 1)
        .map(|start| body.split_at(start));
    let (body, palette) = match (bits * planes, trailer) {
        (1, _) => (body, &[0, 0, 0, 255, 255, 255][..]),
        (8, Some((body, [PALETTE_MARK, palette @ ..]))) => (body, palette),
        (8, _) => (body, &greys[..]),
        _ => (body, small_palette),
    };

    let mut body = Cursor::new(body);
    let row_bytes = plane_bytes * planes;
    let (mut row, mut rgba) = (Vec::new(), Vec::new());
    for _ in 0..height {
        // A run may carry on into the next row.
        while row.len() < row_bytes {
            match body.array()? {
                [count] if is_coded == 1 && count >= RUN => {
                    let [value] = body.array()?;
                    row.extend(std::iter::repeat_n(value, (count - RUN).into()));
                }
                [value] => row.push(value),
            }
        }
        for x in 0..width {
            let sample = |plane: usize| {
                let byte = row[plane * plane_bytes + x * bits / 8];
                byte << (x * bits % 8) >> (8 - bits)
            };
            if is_direct {
                rgba.extend([0, 1, 2].map(sample));
            } else {
                let index: usize = (0..planes)
                    .map(|plane| usize::from(sample(plane)) << plane)
                    .sum();
                rgba.extend(&palette[index * 3..][..3]);
            }
            rgba.push(if is_direct && planes == 4 {
                sample(3)
            } else {
                u8::MAX
            });
        }
        row.drain(..row_bytes);
    }
    // What is left of a palette that was being written must not pass for a grey picture.
    ensure!(
        palette != greys || body.rest().first() != Some(&PALETTE_MARK),
        CUT_OFF
    );
    Ok(Picture {
        width,
        height,
        rgba,
    })
}
