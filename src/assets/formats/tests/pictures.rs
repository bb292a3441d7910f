//! Pictures give the pixels that were written, or a reason why not.

use image::{ImageFormat, Rgba, RgbaImage};

use super::error_of;
use super::samples::{Tga, encoded, longs, pcx, png, shorts};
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
        ImageFormat::WebP,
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

#[test]
fn a_pcx_with_no_palette_is_grey() {
    let file = pcx(8, 1, 4, &[1, 2, 3, 0, 4, 5, 6, 0]);
    assert_eq!(channel(&file[..128 + 8], 0), [1, 2, 3, 4, 5, 6]);
}

/// Two pixels of 16 bits, which are 0xfc00 and 0x03e0.
fn bmp(header_bytes: u32, compression: u32, masks: &[u32]) -> Vec<u8> {
    let mut header = [
        longs(&[header_bytes, 2, 1]),
        shorts(&[1, 16]),
        longs(&[compression, 4, 0, 0, 0, 0]),
        longs(masks),
    ]
    .concat();
    header.resize(header.len().max(header_bytes as usize), 0);
    let start = 14 + header.len() as u32;
    [
        b"BM".to_vec(),
        longs(&[start + 4, 0, start]),
        header,
        shorts(&[0xfc00, 0x03e0]),
    ]
    .concat()
}

#[test]
fn a_bmp_of_16_bits_is_read_by_its_masks() {
    const BIT_FIELDS: u32 = 3;
    for (file, wanted) in [
        (bmp(40, 0, &[]), [255, 0, 0, 255, 0, 255, 0, 255]),
        // 32 and 31 of 63.
        (
            bmp(40, BIT_FIELDS, &[0xf800, 0x7e0, 0x1f]),
            [255, 130, 0, 255, 0, 125, 0, 255],
        ),
        (
            bmp(108, BIT_FIELDS, &[0x7c00, 0x3e0, 0x1f, 0x8000]),
            [255, 0, 0, 255, 0, 255, 0, 0],
        ),
        (
            bmp(56, BIT_FIELDS, &[0xf00, 0xf0, 0xf, 0xf000]),
            [0xcc, 0, 0, 0xff, 0x33, 0xee, 0, 0],
        ),
    ] {
        assert_eq!(decode_picture(&file, "bmp").unwrap().rgba, wanted);
    }
}

#[test]
fn a_whole_bmp_of_a_rare_kind_is_not_called_damaged() {
    const OS2_HEADER_BYTES: u32 = 64;
    let error = error_of(decode_picture(&bmp(OS2_HEADER_BYTES, 0, &[]), "bmp"));
    assert!(
        error.contains("export it as a plain PNG") && !error.contains("damaged"),
        "{error}"
    );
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
        Tga {
            size: [20_000, 1],
            ..Tga::PAIR
        }
        .with(&[]),
    ] {
        assert!(error_of(decode_picture(&file, "")).contains("the limit is"));
    }
}

#[test]
fn other_formats_are_named() {
    assert!(error_of(decode_picture(b"GIF89a", "png")).contains("GIF"));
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
