//! Seeded mutation: whatever is done to a file, our parsers give an error or something sound.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::samples::{
    Gltf, Tga, md2, obj_box, pak, pcx, png, riff_chunk, three_ds, wav, wav_format, wav_of,
};
use crate::assets::formats::FileResolver;
use crate::assets::formats::{decode_model, decode_picture, decode_sound};
use crate::assets::pack::Pack;
use crate::assets::problem::Place;
use crate::assets::room::description::RoomDescription;
use crate::assets::tree::Tree;
use crate::assets::{Assets, materials, text};

/// Gives `read` many damaged copies. It says whether it accepted one, and both must happen.
fn mutate(original: &[u8], copies: usize, mut read: impl FnMut(&[u8]) -> bool) {
    const EXTREMES: [&[u8]; 9] = [
        b"\xff\xff\xff\xff",
        b"\xff\xff\xff\x7f",
        b"\0\0\0\0",
        b"\0\0\xc0\x7f",
        b"-1",
        b"1e38",
        b"\"",
        b"\n",
        b"999",
    ];
    assert!(read(original));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(original.len() as u64);
    let mut accepted = 0;
    for _ in 0..copies {
        let mut bytes = original.to_vec();
        for _ in 0..rng.random_range(1..=3) {
            let at = rng.random_range(0..bytes.len());
            let extreme = EXTREMES[rng.random_range(0..EXTREMES.len())];
            match rng.random_range(0..8) {
                0 => bytes.truncate(at + 1),
                1 => drop(bytes.splice(at..at, extreme.iter().copied())),
                2 | 3 => bytes[at..]
                    .iter_mut()
                    .zip(extreme)
                    .for_each(|(byte, new)| *byte = *new),
                4 | 5 => bytes[at] ^= 1 << rng.random_range(0..8),
                _ => bytes[at] = rng.random(),
            }
        }
        accepted += usize::from(read(&bytes));
    }
    assert!(0 < accepted && accepted < copies, "{accepted} of {copies}");
}

#[test]
fn damaged_models() {
    let packs = [Pack::base()];
    let stand_in = packs[0].file("materials.txt").unwrap();
    let obj =
        obj_box("hull", "paint", [0.0; 3], [1.0; 3]) + "vt 0 1\nvn 0 1 0\nf 1/1/1 4/1/1 2/1/1 3 8";
    let mut animated = Gltf::square();
    animated.animate("Idle", 0, "rotation", &[0.0, 1.0], &[0.5; 8]);
    for (file, extension) in [
        (obj.into_bytes(), "obj"),
        (md2("skin.pcx"), "md2"),
        (three_ds(), "3ds"),
        (animated.glb(), "glb"),
    ] {
        mutate(&file, 4000, |bytes| {
            let read = decode_model(
                bytes,
                extension,
                &mut FileResolver::new(&packs, 0, stand_in),
            );
            for model in read.iter() {
                for clip in &model.clips {
                    assert_eq!(
                        model.posed(&model.pose(clip, 0.1)).len(),
                        model.surfaces().len()
                    );
                }
            }
            for surface in read.iter().flat_map(|model| model.surfaces()) {
                assert!(surface.area().is_finite() && surface.color.is_finite());
                assert_eq!(surface.uvs.len(), surface.positions.len());
                assert!(surface.uvs.iter().all(|uv| uv.is_finite()));
                assert!(surface.normals.iter().all(|normal| normal.is_normalized()));
            }
            read.is_ok()
        });
    }
}

#[test]
fn damaged_wavs() {
    let telephone = wav_of(&[wav_format(7, 2, 8, 2, &[]), riff_chunk("data", &[9; 20])]);
    for file in [wav(&[1000; 20]), telephone] {
        mutate(&file, 4000, |bytes| {
            let read = decode_sound(bytes, "wav");
            read.inspect(|sound| {
                assert!(sound.rate > 0 && sound.samples.len() % sound.channels == 0)
            })
            .is_ok()
        });
    }
}

#[test]
fn damaged_pictures() {
    let mapped = Tga {
        image_type: 9,
        bits: 8,
        map: Some((1, 16, &[9; 4])),
        ..Tga::PAIR
    };
    let one_bit = Tga {
        image_type: 3,
        bits: 1,
        ..Tga::PAIR
    };
    for (file, extension) in [
        (pcx(8, 3, 4, &[0xd8, 7]), "pcx"),
        (pcx(1, 4, 2, &[0xd0, 7]), "pcx"),
        (Tga::PAIR.with(&[7; 8]), "tga"),
        (mapped.with(&[0x81, 2]), "tga"),
        (one_bit.with(&[0x80]), "tga"),
    ] {
        mutate(&file, 4000, |bytes| {
            let read = decode_picture(bytes, extension);
            read.inspect(|picture| {
                assert_eq!(picture.rgba.len(), picture.width * picture.height * 4)
            })
            .is_ok()
        });
    }
}

#[test]
fn damaged_paks() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("pack.pak");
    let file = pak(&[
        ("textures/a.png", png(1, 1, [0; 4])),
        ("materials.txt", b"a 1".into()),
    ]);
    mutate(&file, 1000, |bytes| {
        std::fs::write(&path, bytes).unwrap();
        let read_all = |pack: Pack| pack.files_under("").all(|file| pack.read(file).is_ok());
        Pack::open(&path).is_ok_and(read_all)
    });
}

#[test]
fn damaged_material_lists() {
    let assets = Assets::base();
    mutate(
        "floor 3 # wood\n\"old wall\" 1\n“é” 2".as_bytes(),
        4000,
        |bytes| {
            let list =
                materials::list::parse(&text::decode(bytes), &Place::default(), assets.materials());
            assert!(
                list.entries
                    .values()
                    .all(|index| assets.materials().contains(*index))
            );
            list.problems.is_empty()
        },
    );
}

#[test]
fn damaged_rooms() {
    let room = r#"size = "20 9 20"
        lights = [{ position = [0, 8, 0], copies = 2 }]
        boxes = [{ position = [1, 1, 1], size = [2, 2, 2], texture = "wall", repeat = 2.5 }]
        movers = [{ size = [1, 1, 1], texture = "wall", path = [[0, 2, 0]], seconds = 4 }]
        blocks = { count = 3, mix = [{ texture = "wall", size = 2 }] }"#;
    let mut assets = Assets::base();
    mutate(room.as_bytes(), 4000, |bytes| {
        let tree = Tree::parse(&text::decode(bytes), &Place::default());
        match tree.and_then(|tree| tree.read::<RoomDescription>()) {
            Ok(description) => assets.described_room("damaged", &description).is_ok(),
            Err(problems) => {
                assert!(!problems.is_empty());
                false
            }
        }
    });
}
