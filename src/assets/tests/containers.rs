//! Folders, zips and PAKs give the same pack, and none leads outside itself.

use super::samples::pak;
use super::{BLUE, RED, Scratch, assert_messages, picture, zip};
use crate::assets::Assets;

#[test]
fn a_pack_is_the_same_however_it_is_stored() {
    for path in [
        "textures/floor.png",
        "TEXTURES/Floor.PNG",
        r"textures\floor.jpg",
        "./mine-master/pack/textures/stone/floor.png",
        "textures/floor",
    ] {
        let files = [
            (path, picture(RED)),
            ("__MACOSX/textures/._floor.png", b"junk".into()),
        ];
        let folder = Scratch::new()
            .with(path, picture(RED))
            .with("textures/Thumbs.db", "junk");
        for scratch in [
            folder,
            Scratch::archive(&zip(&files)),
            Scratch::archive(&pak(&files)),
        ] {
            let mut assets = scratch.load();
            assert_eq!(assets.color_of("floor"), RED, "{path}");
            assert_eq!(assets.color_of("wall"), Assets::base().color_of("wall"));
            assert_messages(&assets.messages(), &[]);
        }
    }
}

#[test]
fn paths_that_leave_an_archive_are_refused() {
    let files = [
        "../textures/floor.png",
        "/textures/wall.png",
        "textures/sky.png",
    ]
    .map(|path| (path, picture(RED)));
    for archive in [zip(&files), pak(&files)] {
        let report = Scratch::archive(&archive).check();
        assert_eq!(report.textures, ["sky"]);
        assert_messages(
            &report.errors,
            &[&["floor.png", "outside"], &["wall.png", "outside"]],
        );
    }
}

#[cfg(unix)]
#[test]
fn only_links_that_stay_inside_are_followed() {
    let scratch = Scratch::new()
        .with("../out/secret.png", picture(RED))
        .with("textures/sky.png", picture(BLUE));
    for (target, link) in [
        ("sky.png", "textures/wall.png"),
        ("../../out/secret.png", "textures/floor.png"),
        ("../out", "sounds"),
    ] {
        std::os::unix::fs::symlink(target, scratch.pack().join(link)).unwrap();
    }
    let report = scratch.check();
    assert_eq!(report.textures, ["sky", "wall"]);
    assert_messages(
        &report.errors,
        &[&["sounds:", "link"], &["textures/floor.png:", "link"]],
    );
}

#[test]
fn an_archive_that_lies_about_sizes_is_refused() {
    let with_declared_size = |size: u32| {
        let mut archive = zip(&[("materials.txt", vec![b' '; 100_000])]);
        let entry = archive
            .windows(4)
            .position(|start| start == b"PK\x01\x02")
            .unwrap();
        archive[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
        Scratch::archive(&archive).check().errors
    };
    assert_messages(&with_declared_size(3 << 30), &[&["when unpacked", "limit"]]);
    assert_messages(
        &with_declared_size(1 << 30),
        &[&["materials.txt:", "limit"]],
    );
    assert_messages(&with_declared_size(10), &[&["materials.txt:", "zip"]]);
}
