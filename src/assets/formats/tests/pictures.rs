use image::{ImageFormat, Rgba, RgbaImage};

use super::error_of;
use super::samples::{encoded, longs, pcx, png, shorts};
use crate::assets::Blend;
use crate::assets::formats::decode_picture;

fn gradient() -> RgbaImage {
    RgbaImage::from_fn(5, 3, |x, y| Rgba([x as u8 * 10, y as u8 * 10, 7, 255]))
}

fn channel(bytes: &[u8], channel: usize) -> Vec<u8> {
    let picture = decode_picture(bytes, "").unwrap();
    picture.rgba.into_iter().skip(channel).step_by(4).collect()
}

#[test]
fn content_decides_the_format_whatever_the_extension() {
    for format in [
        ImageFormat::Png,
        ImageFormat::Bmp,
        ImageFormat::Tga,
        ImageFormat::Jpeg,
    ] {
        let picture = decode_picture(&encoded(gradient(), format), "pcx").unwrap();
        assert_eq!((picture.width, picture.height), (5, 3));
        let slack = if format == ImageFormat::Jpeg { 12 } else { 0 };
        let mut pairs = picture.rgba.iter().zip(gradient().into_raw());
        assert!(
            pairs.all(|(got, wanted)| got.abs_diff(wanted) <= slack),
            "{format:?}"
        );
    }
}

#[test]
fn pcx_is_read_at_every_depth() {
    // A run of five covers the first row, its padding, and the start of the second.
    assert_eq!(
        channel(&pcx(8, 1, 4, &[0xc5, 9, 1, 0xc1, 200, 0]), 1),
        [9, 9, 9, 9, 1, 200]
    );
    assert_eq!(
        channel(&pcx(4, 1, 2, &[0x12, 0x30, 0x45, 0x60]), 0),
        [10, 20, 30, 40, 50, 60]
    );
    assert_eq!(
        channel(&pcx(1, 1, 1, &[0xa0, 0x40]), 2),
        [255, 0, 255, 0, 255, 0]
    );
    assert_eq!(
        channel(&pcx(1, 2, 1, &[0xa0, 0x60, 0, 0x20]), 0),
        [10, 20, 30, 0, 0, 20]
    );
    let planes: Vec<u8> = (1..=24).collect();
    assert_eq!(channel(&pcx(8, 3, 4, &planes), 2), [9, 10, 11, 21, 22, 23]);
    assert_eq!(channel(&pcx(8, 4, 3, &planes), 3), [10, 11, 12, 22, 23, 24]);
}

fn tga(id: &[u8], size: [u16; 2], pixels: &[u8]) -> Vec<u8> {
    let start = [id.len() as u8, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    [&start[..], &shorts(&size), &[32, 8], id, pixels].concat()
}

#[test]
fn a_tga_starts_at_the_bottom_and_an_unused_alpha_is_opaque() {
    let file = tga(b"ten bytes!", [1, 2], &[0, 0, 1, 0, 0, 0, 2, 0]);
    assert_eq!(channel(&file, 0), [2, 1]);
    assert_eq!(channel(&file, 3), [255, 255]);
}

#[test]
fn half_a_picture_is_refused() {
    let noise = RgbaImage::from_fn(64, 64, |x, y| {
        Rgba([(x * y * 37) as u8, (x * 91) as u8, 0, 255])
    });
    let formats = [
        ImageFormat::Png,
        ImageFormat::Bmp,
        ImageFormat::Tga,
        ImageFormat::Jpeg,
    ];
    let files = formats.map(|format| encoded(noise.clone(), format));
    for file in files.into_iter().chain([pcx(8, 1, 4, &[0xc8, 1])]) {
        assert!(error_of(decode_picture(&file[..file.len() * 3 / 4], "")).contains("cut off"));
    }
}

#[test]
fn a_header_that_claims_too_much_is_refused_by_its_size() {
    let header = [
        longs(&[0, 0, 54, 40, 16_000, 16_000]),
        shorts(&[1, 24]),
        vec![0; 24],
    ];
    for file in [
        [b"BM", &header.concat()[..]].concat(),
        tga(&[], [20_000, 1], &[]),
    ] {
        assert!(error_of(decode_picture(&file, "")).contains("the limit is"));
    }
}

#[test]
fn other_formats_are_named() {
    assert!(error_of(decode_picture(b"RIFF\0\0\0\0WEBPVP8 ", "png")).contains("WebP"));
    assert!(error_of(decode_picture(b"RIFF\0\0\0\0WAVEfmt ", "png")).contains("sounds/"));
    assert!(error_of(decode_picture(b"", "png")).contains("empty"));
}

#[test]
fn the_blend_is_guessed_from_alpha() {
    let grating = RgbaImage::from_fn(4, 4, |x, _| Rgba([9, 9, 9, (x % 2 * 255) as u8]));
    for (file, blend) in [
        (png(4, 4, [9, 9, 9, 255]), Blend::Opaque),
        (png(4, 4, [9, 9, 9, 100]), Blend::Translucent),
        (encoded(grating, ImageFormat::Png), Blend::Masked),
    ] {
        assert_eq!(decode_picture(&file, "png").unwrap().guess_blend(), blend);
    }
}
