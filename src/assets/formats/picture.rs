//! PNG, JPEG, BMP and TGA through the `image` crate, and PCX through `pcx`.

use std::io;

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};

use crate::assets::limits;
use crate::assets::texture::Picture;

const DAMAGED: &str = "cannot read this picture; if it is cut off or damaged, export it again";

fn check_size(width: u32, height: u32) -> Result<()> {
    ensure!(width > 0 && height > 0, "the picture has no pixels");
    limits::PICTURE_SIDE.check(width.max(height))?;
    limits::PIXELS.check(u64::from(width) * u64::from(height))
}

/// TGA has no signature, but few other files start with so orderly a header.
pub fn is_like_tga(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..])
        && matches!(bytes.get(16), Some(8 | 15 | 16 | 24 | 32))
}

pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<Picture> {
    const DEEPEST_PIXEL_BYTES: u64 = 8;
    let mut reader = ImageReader::with_format(io::Cursor::new(bytes), format);
    let mut allowance = Limits::no_limits();
    allowance.max_alloc = Some(limits::PIXELS.most * DEEPEST_PIXEL_BYTES);
    reader.limits(allowance);
    // The decoder's message repeats in its source, so only the outermost is kept.
    let damaged = |error: image::ImageError| anyhow::anyhow!("{DAMAGED} ({error})");
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    let mut picture = Picture {
        width: width as usize,
        height: height as usize,
        rgba: image.into_rgba8().into_raw(),
    };
    // Old tools fill a fourth byte that they do not use with zero.
    if format != ImageFormat::Png && picture.alphas().all(|alpha| alpha == 0) {
        picture.make_opaque();
    }
    Ok(picture)
}

/// The decoder would fill the missing part of a half-written JPEG with grey.
pub fn decode_jpeg(bytes: &[u8]) -> Result<Picture> {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // Segments are stepped over, since one may hold a thumbnail with an end of its own.
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
    {
        let length = usize::from(u16::from_be_bytes([high, low]));
        let step = if marker == 0xff { 1 } else { 2 + length };
        rest = rest.get(step..).unwrap_or_default();
    }
    ensure!(
        rest.windows(2).any(|pair| pair == END_OF_IMAGE),
        "this JPEG is cut off; export it again"
    );
    decode(bytes, ImageFormat::Jpeg)
}

pub fn decode_pcx(bytes: &[u8]) -> Result<Picture> {
    let mut reader = pcx::Reader::from_mem(bytes).context(DAMAGED)?;
    check_size(reader.width().into(), reader.height().into())?;
    let (width, height) = (usize::from(reader.width()), usize::from(reader.height()));
    let mut palette = [[0; 3]; 256];
    (reader.get_palette(palette.as_flattened_mut()))
        .map(drop)
        .or_else(|error| {
            if reader.is_paletted() {
                Err(error)
            } else {
                Ok(())
            }
        })
        .context(DAMAGED)?;
    let (mut indices, mut row) = (vec![0; width], vec![[0; 3]; width]);
    let mut rgba = Vec::new();
    for _ in 0..height {
        if reader.is_paletted() {
            reader.next_row_paletted(&mut indices).context(DAMAGED)?;
            for (color, index) in row.iter_mut().zip(&indices) {
                *color = palette[usize::from(*index)];
            }
        } else {
            (reader.next_row_rgb(row.as_flattened_mut())).context(DAMAGED)?;
        }
        rgba.extend((row.iter()).flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]));
    }
    Ok(Picture {
        width,
        height,
        rgba,
    })
}
