//! Expected pixels follow Truevision's specification of TGA 2.0, or Pillow where that is silent.

use super::error_of;
use super::samples::{Tga, longs, shorts};
use crate::assets::formats::decode_picture;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const CLEAR_GREEN: [u8; 4] = [0, 255, 0, 0];
/// Red with the attribute bit set, and green without.
const SIXTEEN_BITS: [u16; 2] = [0xfc00, 0x03e0];

fn pixels(file: &[u8]) -> Vec<[u8; 4]> {
    let picture = decode_picture(file, "").unwrap();
    picture.rgba.as_chunks().0.to_vec()
}

fn reds(file: &[u8]) -> Vec<u8> {
    pixels(file).iter().map(|pixel| pixel[0]).collect()
}

#[test]
fn the_top_bit_of_16_is_alpha_only_if_the_descriptor_counts_it() {
    let colors = shorts(&SIXTEEN_BITS);
    for (bits, descriptor, wanted) in [(16, 1, CLEAR_GREEN), (16, 0, GREEN), (15, 0, GREEN)] {
        let plain = Tga {
            bits,
            descriptor,
            ..Tga::PAIR
        };
        let coded = Tga {
            image_type: 10,
            ..plain
        };
        let mapped = Tga {
            image_type: 1,
            bits: 8,
            map: Some((7, bits, &colors)),
            ..plain
        };
        for file in [
            plain.with(&colors),
            coded.with(&[&[1], &colors[..]].concat()),
            mapped.with(&[7, 8]),
        ] {
            assert_eq!(pixels(&file), [RED, wanted], "{file:?}");
        }
    }
}

#[test]
fn a_byte_of_alpha_is_read_whatever_the_descriptor_counts() {
    for descriptor in [0, 8] {
        let file = |image_type, bits, body| {
            Tga {
                image_type,
                bits,
                descriptor,
                ..Tga::PAIR
            }
            .with(body)
        };
        let body = [1, 2, 3, 4, 5, 6, 7, 8];
        assert_eq!(pixels(&file(2, 32, &body)), [[3, 2, 1, 4], [7, 6, 5, 8]]);
        assert_eq!(
            pixels(&file(2, 24, &body)),
            [[3, 2, 1, 255], [6, 5, 4, 255]]
        );
        assert_eq!(pixels(&file(3, 16, &body)), [[1, 1, 1, 2], [3, 3, 3, 4]]);
    }
}

#[test]
fn alpha_that_is_all_zero_or_that_the_extension_area_disowns_is_opaque() {
    assert_eq!(
        pixels(&Tga::PAIR.with(&[0, 0, 255, 0, 0, 255, 0, 0])),
        [RED, GREEN]
    );
    for (attributes_type, wanted) in [(0, GREEN), (3, CLEAR_GREEN)] {
        let picture = Tga::PAIR.with(&[0, 0, 255, 255, 0, 255, 0, 0]);
        let area = [shorts(&[495]), vec![0; 492], vec![attributes_type]].concat();
        let footer = [
            &longs(&[picture.len() as u32, 0]),
            &b"TRUEVISION-XFILE.\0"[..],
        ]
        .concat();
        assert_eq!(pixels(&[picture, area, footer].concat()), [RED, wanted]);
    }
}

#[test]
fn one_bit_pixels_start_at_the_top_bit_and_each_row_at_a_new_byte() {
    let header = Tga {
        image_type: 3,
        size: [10, 2],
        bits: 1,
        descriptor: 0x20,
        ..Tga::PAIR
    };
    let white = [0, 2, 9, 18];
    let wanted: Vec<_> = (0..20)
        .map(|pixel| if white.contains(&pixel) { 255 } else { 0 })
        .collect();
    assert_eq!(reds(&header.with(&[0xa0, 0x40, 0x00, 0x80])), wanted);
}

#[test]
fn the_first_pixel_may_be_in_any_corner_and_a_run_may_cross_rows() {
    // Ten bytes of ID make it start as a PCX does.
    let grey = Tga {
        id: b"ten bytes!",
        image_type: 11,
        size: [2, 2],
        bits: 8,
        ..Tga::PAIR
    };
    for (descriptor, wanted) in [
        (0x00, [2, 3, 1, 2]),
        (0x10, [3, 2, 2, 1]),
        (0x20, [1, 2, 2, 3]),
        (0x30, [2, 1, 3, 2]),
    ] {
        let file = Tga { descriptor, ..grey }.with(&[0, 1, 0x81, 2, 0, 3]);
        assert_eq!(reds(&file), wanted);
    }
}

#[test]
fn a_depth_that_is_not_read_and_an_index_beyond_the_map_are_refused() {
    let error = |file: Vec<u8>| error_of(decode_picture(&file, "tga"));
    assert!(
        error(
            Tga {
                bits: 48,
                ..Tga::PAIR
            }
            .with(&[0; 12])
        )
        .contains("rare kind")
    );
    let mapped = Tga {
        image_type: 1,
        bits: 8,
        map: Some((0, 24, &[0; 6])),
        ..Tga::PAIR
    };
    assert!(error(mapped.with(&[1, 2])).contains("damaged"));
}
