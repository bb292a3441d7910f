//! Sounds give the samples that were written, or a reason why not.

use super::error_of;
use super::samples::{flac, floats, longs, padded, riff_chunk, shorts, wav, wav_format, wav_of};
use crate::assets::formats::decode_sound;

const HALF_UP_AND_DOWN: [u16; 2] = [0x4000, 0xc000];

fn samples(file: &[u8]) -> Vec<f32> {
    decode_sound(file, "wav").unwrap().samples
}

fn coded(codec: u16, bits: u16, block: u16, extra: &[u8], data: &[u8]) -> Vec<f32> {
    samples(&wav_of(&[
        wav_format(codec, 1, bits, block, extra),
        riff_chunk("data", data),
    ]))
}

#[test]
fn plain_samples_of_every_width_have_full_scale_at_one() {
    let extensible = |codec| [shorts(&[22, 24, 4, 0, codec]), vec![0; 14]].concat();
    let doubles = [0.5_f64, -0.5].map(f64::to_le_bytes);
    for read in [
        coded(1, 8, 1, &[], &[192, 64]),
        coded(1, 12, 2, &[], &shorts(&HALF_UP_AND_DOWN)),
        coded(1, 24, 3, &[0; 4], &[0, 0, 0x40, 0, 0, 0xc0]),
        coded(
            0xfffe,
            32,
            4,
            &extensible(1),
            &longs(&[0x4000_0000, 0xc000_0000]),
        ),
        coded(0xfffe, 32, 4, &extensible(3), &floats(&[0.5, -0.5])),
        coded(3, 64, 8, &[], doubles.as_flattened()),
    ] {
        assert_eq!(read, [0.5, -0.5]);
    }
    assert_eq!(coded(3, 32, 4, &[], &floats(&[f32::NAN, 1e30])), [0.0, 4.0]);
}

#[test]
fn telephone_codecs_give_the_values_of_g711() {
    let levels = |read: Vec<f32>| {
        read.into_iter()
            .map(|level| level * 32768.0)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        levels(coded(7, 8, 1, &[], &[0xff, 0x80, 0x00])),
        [0.0, 32124.0, -32124.0]
    );
    assert_eq!(
        levels(coded(6, 8, 1, &[], &[0xd5, 0xaa, 0x2a])),
        [8.0, 32256.0, -32256.0]
    );
}

#[test]
fn adpcm_keeps_a_last_block_that_is_not_full() {
    // A block's header holds its first sample, and codes of zero stay level at the smallest step.
    let block = [shorts(&[0x4000, 0]), vec![0; 8]].concat();
    let read = coded(
        0x11,
        4,
        12,
        &shorts(&[2, 17]),
        &[&block, &block[..8]].concat(),
    );
    assert_eq!(read, [0.5; 17 + 9]);

    let coefficients = [
        256, 0, 512, -256, 0, 0, 192, 64, 240, 0, 460, -208, 392, -232,
    ];
    let extra = [
        shorts(&[32, 6, 7]),
        shorts(&coefficients.map(|value: i16| value as u16)),
    ];
    let block = [vec![0], shorts(&[16, 0x4000, 0x4000, 0])].concat();
    assert_eq!(coded(2, 4, 9, &extra.concat(), &block), [0.5; 6]);
}

#[test]
fn wrong_headers_are_forgiven() {
    let patched = |offset: usize, value: u32| {
        let mut file = wav(&HALF_UP_AND_DOWN);
        file[offset..][..4].copy_from_slice(&value.to_le_bytes());
        file
    };
    let (format, data) = (
        wav_format(1, 1, 16, 2, &[]),
        riff_chunk("data", &shorts(&HALF_UP_AND_DOWN)),
    );
    let odd = riff_chunk("note", b"odd");
    let (riff_size, byte_rate, data_size) = (4, 28, 40);
    for file in [
        patched(riff_size, 0),
        patched(byte_rate, 1),
        patched(data_size, 0),
        patched(data_size, 0x7fff_f000),
        patched(data_size, u32::MAX),
        wav_of(&[odd.clone(), vec![0], format.clone(), data.clone()]),
        wav_of(&[format.clone(), odd.clone(), data.clone(), odd]),
        wav_of(&[data, format]),
        b"RIFX\0\0\0\0WAVEfmt \0\0\0\x10\0\x01\0\x01\0\0\x1f\x40\0\0\0\0\0\x02\0\x10data\0\0\0\x04\x40\0\xc0\0".into(),
    ] {
        assert_eq!(samples(&file), [0.5, -0.5], "{file:?}");
    }
}

#[test]
fn flac_is_read_with_or_without_a_tag() {
    let tagged = [b"ID3\x04\0\0\0\0\0\x03tag", &flac(0x2000, 3)[..]].concat();
    for file in [flac(0x2000, 3), tagged] {
        let sound = decode_sound(&file, "ogg").unwrap();
        assert_eq!((sound.rate, sound.channels), (8000, 1));
        assert_eq!(sound.samples, [0.25; 3 * 4096]);
    }
}

/// The file is the output of `sox -n -r 8000 tone.ogg synth 0.5 sine 440 vol 0.5`.
#[test]
fn ogg_vorbis_gives_back_its_tone() {
    let file = include_bytes!("tone.ogg");
    let read = samples(file);
    assert_eq!(read.len(), 4000);
    let rms = (read.iter().map(|sample| sample * sample).sum::<f32>() / 4000.0).sqrt();
    assert!((rms - 0.5 / 2.0_f32.sqrt()).abs() < 0.02, "{rms}");
    assert!(error_of(decode_sound(&file[..file.len() - 100], "ogg")).contains("cut off"));
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let at_rate = |rate: u32| {
        let mut file = wav(&[0; 1000]);
        file[24..28].copy_from_slice(&rate.to_le_bytes());
        file
    };
    for (file, cause) in [
        (at_rate(0), "sample rate of 0"),
        (at_rate(1), "1000 seconds"),
        (wav(&[0; 1000])[..1000].to_vec(), "cut off"),
        (flac(1, 9)[..80].to_vec(), "cut off"),
        (wav(&[]), "no sound"),
        ([wav(&[]), riff_chunk("LIST", b"INFO")].concat(), "no sound"),
        (b"FORM".to_vec(), "AIFF"),
    ] {
        let error = error_of(decode_sound(&file, "wav"));
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn tags_before_or_after_a_sound_change_nothing() {
    let id3v2 = |flags: u8| [&b"ID3\x04\0"[..], &[flags, 0, 0, 1, 0], &[7; 128]].concat();
    let with_footer = [&id3v2(0x10)[..], b"3DI\x04\0\x10\0\0\x01\0"].concat();
    let id3v1 = padded("TAGA title", 128);
    let ape = [&[7; 9][..], b"APETAGEX", &longs(&[2000, 41, 1, 0, 0, 0])].concat();
    for file in [
        &flac(1000, 2)[..],
        &wav(&[1000; 300]),
        include_bytes!("tone.ogg"),
        include_bytes!("tone.mp3"),
    ] {
        let clean = decode_sound(file, "").unwrap().samples;
        for parts in [
            [&id3v2(0)[..], &[0; 5], file],
            [&with_footer, file, &id3v1],
            [file, &ape, &id3v1],
            [&id3v2(0), file, &with_footer],
        ] {
            assert_eq!(decode_sound(&parts.concat(), "").unwrap().samples, clean);
        }
    }
}

/// tone.mp3 is a quarter of a second of a sine at half of full scale, encoded by LAME.
#[test]
fn an_mp3_has_its_own_length_and_level() {
    let sound = decode_sound(include_bytes!("tone.mp3"), "").unwrap();
    assert_eq!((sound.rate, sound.frames()), (32_000, 8000));
    let power = sound
        .samples
        .iter()
        .map(|sample| sample * sample)
        .sum::<f32>()
        / 8000.0;
    assert!((power.sqrt() / 0.354 - 1.0).abs() < 0.08, "{power}");
}
