//! Tells a file's format: by its content where it has a signature, and by its extension only where
//! it has none.

use anyhow::{Result, ensure};
use image::ImageFormat;

use super::kind::Kind;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// One that the `image` crate reads.
    Image(ImageFormat),
    Pcx,
    Wav,
    Ogg,
    Flac,
    Mp3,
    Glb,
    Gltf,
    Obj,
    ThreeDs,
    Md2,
    /// One that is known but not read.
    Foreign(&'static str),
}

impl Format {
    fn by_signature(bytes: &[u8]) -> Option<Self> {
        let has = |offset: usize, signature: &[u8]| {
            (bytes.get(offset..)).is_some_and(|rest| rest.starts_with(signature))
        };
        let is_riff = [b"RIFF", b"RIFX", b"RF64"].iter().any(|tag| has(0, *tag));
        Some(match bytes {
            [0x89, b'P', b'N', b'G', ..] => Self::Image(ImageFormat::Png),
            [0xff, 0xd8, 0xff, ..] => Self::Image(ImageFormat::Jpeg),
            [b'B', b'M', ..] => Self::Image(ImageFormat::Bmp),
            // A TGA with ten bytes of ID starts alike, but its next bytes are 0 or 1, then 1, 0.
            [0x0a, 0 | 2..=5, 0 | 1, 1 | 2 | 4 | 8, ..] => Self::Pcx,
            [b'M', b'M', _, _, _, _, 0x02, 0x00, ..] | [b'M', b'M', _, _, _, _, 0x3d, 0x3d, ..] => {
                Self::ThreeDs
            }
            // Any sound may have a tag before it. The decoder takes that off and looks again.
            [b'I', b'D', b'3', ..] | [0xff, 0xe2 | 0xe3 | 0xf2 | 0xf3 | 0xfa | 0xfb, ..] => {
                Self::Mp3
            }
            _ if is_riff && has(8, b"WAVE") => Self::Wav,
            _ if has(0, b"OggS") && has(28, b"Opus") => Self::Foreign("Opus"),
            _ if has(0, b"OggS") => Self::Ogg,
            _ if has(0, b"fLaC") => Self::Flac,
            _ if has(0, b"glTF") => Self::Glb,
            _ if has(0, b"IDP2") => Self::Md2,
            _ if is_riff && has(8, b"WEBP") => Self::Image(ImageFormat::WebP),
            _ => {
                let (_, name) = FOREIGN.iter().find(|(signature, _)| has(0, signature))?;
                Self::Foreign(name)
            }
        })
    }

    pub fn of(bytes: &[u8], extension: &str) -> Result<Option<Self>> {
        ensure!(!bytes.is_empty(), "the file is empty; save it again");
        let is_json = bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{');
        Ok(Self::by_signature(bytes).or(match extension {
            "tga" => Some(Self::Image(ImageFormat::Tga)),
            "obj" | "glb" | "gltf" if is_json => Some(Self::Gltf),
            "obj" => Some(Self::Obj),
            "3ds" if bytes.starts_with(b"MM") => Some(Self::ThreeDs),
            _ => is_likely_tga(bytes).then_some(Self::Image(ImageFormat::Tga)),
        }))
    }

    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Image(_) | Self::Pcx => Some(Kind::Texture),
            Self::Wav | Self::Ogg | Self::Flac | Self::Mp3 => Some(Kind::Sound),
            Self::Glb | Self::Gltf | Self::Obj | Self::ThreeDs | Self::Md2 => Some(Kind::Model),
            Self::Foreign(_) => None,
        }
    }
}

const FOREIGN: &[(&[u8], &str)] = &[
    (b"GIF8", "GIF"),
    (b"II*\0", "TIFF"),
    (b"MM\0*", "TIFF"),
    (b"DDS ", "DDS"),
    (b"8BPS", "Photoshop"),
    (b"gimp xcf", "GIMP"),
    (b"FORM", "AIFF"),
    (b"BLENDER", "Blender"),
    (b"Kaydara FBX", "FBX"),
    (b"IDP3", "MD3"),
    (b"IDPO", "MDL"),
    (b"<!DOCTYPE", "a web page"),
    (b"<!doctype", "a web page"),
    (b"version https://git-lfs", "a Git LFS pointer"),
];

/// What a file is, by its first bytes alone.
pub fn kind(start: &[u8]) -> Option<Kind> {
    Format::by_signature(start)?.kind()
}

/// What a file is, by its content or else by its extension.
pub fn kind_of(bytes: &[u8], extension: &str) -> Option<Kind> {
    let format = Format::of(bytes, extension).ok().flatten();
    (format.and_then(Format::kind)).or(Kind::of_extension(extension))
}

/// TGA has no signature, but few other files start with so orderly a header.
fn is_likely_tga(bytes: &[u8]) -> bool {
    matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..])
        && matches!(bytes.get(16), Some(1 | 8 | 15 | 16 | 24 | 32))
}
