//! File formats: bytes in, a picture, a sound or a model out.

mod common_pictures;
mod compressed_sound;
mod gltf;
mod md2;
mod obj;
mod paint;
mod pcx;
mod resolver;
#[cfg(test)]
pub mod tests;
mod tga;
mod three_ds;
mod wav;

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use anyhow::{Result, anyhow, bail, ensure};
use image::{ImageFormat, ImageReader};
pub use resolver::FileResolver;

use super::kind::Kind;
use super::model::Model;
use super::picture::Picture;
use super::signature::Format;
use super::sound::Sound;

pub fn decode_picture(bytes: &[u8], extension: &str) -> Result<Picture> {
    guarded(|| match Format::of(bytes, extension)? {
        Some(Format::Image(ImageFormat::Jpeg)) => common_pictures::decode_jpeg(bytes),
        Some(Format::Image(ImageFormat::Tga)) => tga::decode(bytes),
        Some(Format::Image(format)) => common_pictures::decode(bytes, format),
        Some(Format::Pcx) => pcx::decode(bytes),
        other => refuse(other, Kind::Texture),
    })
}

/// A picture's width and height, from the start of its file.
pub fn picture_size(start: &[u8]) -> Option<(u32, u32)> {
    match Format::of(start, "").ok()?? {
        Format::Image(format) => {
            let reader = ImageReader::with_format(std::io::Cursor::new(start), format);
            guarded(|| Ok(reader.into_dimensions()?)).ok()
        }
        Format::Pcx => pcx::size(start),
        _ => None,
    }
}

pub fn decode_sound(bytes: &[u8], extension: &str) -> Result<Sound> {
    let bytes = compressed_sound::without_tags(bytes);
    let sound = guarded(|| match Format::of(bytes, extension)? {
        Some(Format::Wav) => wav::decode(bytes),
        Some(Format::Ogg) => compressed_sound::decode_ogg(bytes),
        Some(Format::Flac | Format::Mp3) => compressed_sound::decode(bytes.to_vec()),
        other => refuse(other, Kind::Sound),
    })?;
    ensure!(
        !sound.samples.is_empty(),
        "it holds no sound; save it again"
    );
    Ok(sound)
}

pub fn decode_model(bytes: &[u8], extension: &str, resolver: &mut FileResolver) -> Result<Model> {
    let mut model = guarded(|| match Format::of(bytes, extension)? {
        Some(Format::Obj) => obj::decode(bytes, resolver),
        Some(Format::Glb) => gltf::decode_glb(bytes, resolver),
        Some(Format::Gltf) => gltf::decode(bytes, &[], resolver),
        Some(Format::ThreeDs) => three_ds::decode(bytes, resolver),
        Some(Format::Md2) => md2::decode(bytes, resolver),
        other => refuse(other, Kind::Model),
    })?;
    model.check()?;
    model.pictures = std::mem::take(&mut resolver.pictures);
    model.dropped = std::mem::take(&mut resolver.dropped);
    Ok(model)
}

fn refuse<T>(found: Option<Format>, wanted: Kind) -> Result<T> {
    let (noun, formats) = (wanted.noun(), wanted.extensions().join(", "));
    match (found, found.and_then(Format::kind)) {
        (Some(Format::Foreign(name)), _) => {
            bail!("its content is {name}, which is not read; export it as one of {formats}")
        }
        (_, Some(kind)) => bail!(
            "this is a {}, not a {noun}; move it to {}/",
            kind.noun(),
            kind.folder()
        ),
        _ => bail!("this is damaged, or is no {noun} at all; export it as one of {formats}"),
    }
}

/// Some decoders that we depend on panic on damaged input, which must cost one file and not the
/// match. This turns a panic into an error, and keeps its report off the terminal.
fn guarded<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    static QUIETEN: Once = Once::new();
    // Tests must see a panic in our own parsers.
    if cfg!(test) {
        return decode();
    }
    QUIETEN.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                report(panic);
            }
        }));
    });
    IS_GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_GUARDED.set(false);
    result.unwrap_or_else(|_| Err(anyhow!("this file is damaged; export it again")))
}
