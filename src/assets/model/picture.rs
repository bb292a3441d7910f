//! A model's own textures, and what its materials ask to be done to them.
//!
//! The renderer knows only textures that repeat, with alpha as it is. So cut-outs and the other
//! ways of wrapping are painted into a copy of the picture when it is loaded.

use std::sync::Arc;

use image::RgbaImage;
use image::imageops::{self, FilterType};

use crate::assets::picture::Picture;
use crate::assets::problem::Place;

/// A texture that came with a model, or that the model changes. It is not yet decoded.
#[derive(Clone, Debug)]
pub struct OwnPicture {
    /// Starts with [`OwnPicture::PREFIX`], and ends with the name that materials.txt knows.
    pub name: String,
    pub source: Source,
    pub treatment: Treatment,
}

impl OwnPicture {
    pub const PREFIX: &str = "model:";
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Source {
    /// A file beside the model, or a part of the model's own.
    File(Place, Arc<[u8]>),
    /// A name in `textures/`.
    Named(String),
    Pixels(Arc<Picture>),
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Treatment {
    pub alpha: Alpha,
    /// Across and down.
    pub wrap: [Wrap; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub enum Alpha {
    #[default]
    Kept,
    Ignored,
    /// Solid from this level up, and a hole below it.
    Cutoff(u16),
    /// Taken from another picture.
    From(Source),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    /// The picture, and then its mirror image.
    Mirror,
    /// The picture in the middle of this many times its size, with its edges drawn out.
    Clamp(u8),
}

impl Wrap {
    fn tiles(self) -> usize {
        match self {
            Self::Repeat => 1,
            Self::Mirror => 2,
            Self::Clamp(tiles) => tiles.into(),
        }
    }

    /// Where a coordinate in the plain picture is in the treated one.
    pub fn coordinate(self, plain: f32) -> f32 {
        let tiles = self.tiles() as f32;
        match self {
            Self::Clamp(_) => (plain + (tiles - 1.0) / 2.0) / tiles,
            _ => plain / tiles,
        }
    }

    /// The texel of a plain picture, `side` long, that a texel of the treated one shows.
    fn texel(self, treated: usize, side: usize) -> usize {
        match self {
            Self::Repeat => treated,
            Self::Mirror => treated.min(2 * side - 1 - treated),
            Self::Clamp(_) => (treated.saturating_sub((self.tiles() - 1) * side / 2)).min(side - 1),
        }
    }
}

impl Treatment {
    /// `mask` is the picture of [`Alpha::From`], if that could be read.
    pub fn apply(&self, mut picture: Picture, frames: usize, mask: Option<&Picture>) -> Picture {
        if let Some(mask) = mask {
            picture = masked(&picture, mask);
        }
        match self.alpha {
            Alpha::Ignored => picture.make_opaque(),
            Alpha::Cutoff(cutoff) => {
                for [.., alpha] in picture.rgba.as_chunks_mut::<4>().0 {
                    *alpha = u8::from(u16::from(*alpha) >= cutoff) * u8::MAX;
                }
            }
            Alpha::Kept | Alpha::From(_) => {}
        }
        if self.wrap == [Wrap::Repeat; 2] {
            return picture;
        }
        let [across, down] = self.wrap;
        let (width, height) = (picture.width, picture.height / frames);
        // Half a tile must be a whole number of texels, and more than is drawn would be wasted.
        let fitted = |side: usize, wrap: Wrap| {
            (side << (side % 2)).min(Picture::MAX_DRAWN_SIDE / wrap.tiles())
        };
        let (width, height) = (fitted(width, across), fitted(height, down));
        let plain = resized(picture, width, height * frames);
        let mut rgba = Vec::new();
        for frame in plain.as_chunks::<4>().0.chunks(width * height) {
            for y in 0..height * down.tiles() {
                let row = &frame[down.texel(y, height) * width..];
                rgba.extend((0..width * across.tiles()).flat_map(|x| row[across.texel(x, width)]));
            }
        }
        Picture {
            width: width * across.tiles(),
            height: height * down.tiles() * frames,
            rgba,
        }
    }
}

/// Enlarges by copying texels, which keeps pixel art sharp.
fn resized(picture: Picture, width: usize, height: usize) -> Vec<u8> {
    let is_shrinking = width < picture.width || height < picture.height;
    let filter = if is_shrinking {
        FilterType::Triangle
    } else {
        FilterType::Nearest
    };
    let image = RgbaImage::from_raw(picture.width as u32, picture.height as u32, picture.rgba)
        .expect("a picture has four bytes a pixel");
    imageops::resize(&image, width as u32, height as u32, filter).into_raw()
}

/// With the mask's alpha if it has any, or else with its brightness as alpha. The larger of the
/// two sets the size.
fn masked(picture: &Picture, mask: &Picture) -> Picture {
    let has_alpha = (mask.rgba.as_chunks::<4>().0.iter()).any(|[.., alpha]| *alpha < u8::MAX);
    let side = |one: usize, other: usize| one.max(other.min(Picture::MAX_DRAWN_SIDE));
    let (width, height) = (
        side(picture.width, mask.width),
        side(picture.height, mask.height),
    );
    let mut rgba = Vec::with_capacity(width * height * 4);
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let [[red, green, blue, _], shade] = [picture, mask].map(|from| {
            let (x, y) = (x * from.width / width, y * from.height / height);
            from.rgba.as_chunks::<4>().0[y * from.width + x]
        });
        let brightness = shade[..3].iter().copied().map(u16::from).sum::<u16>() / 3;
        rgba.extend([
            red,
            green,
            blue,
            if has_alpha {
                shade[3]
            } else {
                brightness as u8
            },
        ]);
    }
    Picture {
        width,
        height,
        rgba,
    }
}
