//! The pictures that the `image` crate reads, within the game's limits.

use std::io;

use anyhow::{Result, anyhow, ensure};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::assets::{Picture, limits};

/// The decoder's message repeats in its source, so only the outermost is kept.
fn explained(error: ImageError) -> anyhow::Error {
    match error {
        ImageError::Unsupported(_) => anyhow!(
            "this is a rare kind of picture that is not read; export it as a plain PNG ({error})"
        ),
        _ => anyhow!(
            "this picture is cut off, damaged or of a rare kind; export it again, as PNG if you can ({error})"
        ),
    }
}

pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<Picture> {
    const DEEPEST_PIXEL_BYTES: u64 = 8;
    let mut reader = ImageReader::with_format(io::Cursor::new(bytes), format);
    let mut allowance = Limits::no_limits();
    allowance.max_alloc = Some(limits::PIXELS.max * DEEPEST_PIXEL_BYTES);
    reader.limits(allowance);
    let decoder = reader.into_decoder().map_err(explained)?;
    let (width, height) = decoder.dimensions();
    Picture::check_size(width, height)?;
    let image = DynamicImage::from_decoder(decoder).map_err(explained)?;
    let mut picture = Picture {
        width: width as usize,
        height: height as usize,
        rgba: image.into_rgba8().into_raw(),
    };
    if format == ImageFormat::Bmp && picture.has_unused_alpha() {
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
