//! A code in a picture: its characters are the lowest bits of the first pixels. Chats strip a file's
//! notes, but keep its pixels.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use image::{ImageReader, Limits};

use super::{Code, base62};
use crate::render::Frame;

const MAX_SIDE: u32 = 8192;

impl Code {
    pub fn hide_in(&self, frame: &mut Frame) -> Result<()> {
        let text = format!("{self}\0");
        ensure!(
            8 * text.len() <= 3 * frame.pixels.len(),
            "the picture is too small for this code"
        );
        let bits = (text.bytes()).flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
        for (index, bit) in bits.enumerate() {
            let (pixel, shift) = (&mut frame.pixels[index / 3], 16 - 8 * (index % 3));
            *pixel = *pixel & !(1 << shift) | u32::from(bit) << shift;
        }
        Ok(())
    }
}

pub fn read(file: &[u8]) -> Result<Code> {
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    reader.limits(limits);
    let picture = reader.decode().context("the picture cannot be read")?;
    let channels = picture.into_rgb8().into_raw();
    let bytes = (channels.chunks_exact(8))
        .map(|bits| bits.iter().fold(0, |byte, channel| byte << 1 | channel & 1));
    let text = String::from_iter(bytes.take_while(|byte| *byte != 0).map(char::from));
    ensure!(
        text.starts_with(base62::MARK),
        "this picture carries no code. A shared one loses it if it is resized or saved as a JPEG, \
         so ask for it to be sent as a file"
    );
    Code::in_text(&text)
}
