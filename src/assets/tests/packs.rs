use std::sync::Arc;

use super::samples::{self, Gltf, obj_box, pak};
use super::{BLUE, RED, Scratch, assert_messages, picture, zip};
use crate::assets::{Assets, Blend};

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
fn the_last_pack_lies_on_top() {
    let lower = Scratch::new()
        .with("textures/floor.png", picture(RED))
        .with("textures/wall.png", picture(RED));
    let upper = Scratch::new().with("textures/floor.bmp", picture(BLUE));
    let mut assets = Assets::load(&[lower.pack(), upper.pack()]).unwrap();
    assert_eq!(
        [assets.color_of("floor"), assets.color_of("wall")],
        [BLUE, RED]
    );
}

#[test]
fn of_two_files_with_one_name_the_documented_one_wins_with_a_warning() {
    let scratch = Scratch::new()
        .with("textures/floor.bmp", picture(BLUE))
        .with("textures/old/floor.png", picture(RED));
    let mut assets = scratch.load();
    assert_eq!(assets.color_of("floor"), RED);
    assert_messages(
        &assets.messages(),
        &[&["textures/floor.bmp:", "textures/old/floor.png"]],
    );
}

#[test]
fn the_same_bytes_are_in_memory_once() {
    let cube = obj_box("cube", "", [0.0; 3], [1.0; 3]);
    let mut scratch = Scratch::new().with("materials.txt", "a 2 b 3");
    for name in ["a", "b"] {
        scratch = (scratch.with(&format!("textures/{name}.png"), picture(RED)))
            .with(&format!("sounds/{name}.wav"), samples::wav(&[1, 2]))
            .with(&format!("models/{name}.obj"), &cube);
    }
    let mut assets = scratch.load();
    assert_eq!(assets.texture("a"), assets.texture("Textures\\A.bmp"));
    let [a, b] =
        ["a", "b"].map(|name| (assets.texture(name), assets.sound(name), assets.model(name)));
    assert!(Arc::ptr_eq(&assets[a.0], &assets[b.0]));
    assert!(Arc::ptr_eq(&assets[a.1], &assets[b.1]));
    assert!(Arc::ptr_eq(&assets[a.2], &assets[b.2]));
    assert_ne!(
        assets.materials().of_texture("a"),
        assets.materials().of_texture("b")
    );
}

#[test]
fn a_missing_texture_warns_once_and_looks_like_its_material() {
    let scratch = Scratch::new()
        .with("materials.txt", "planks 3")
        .with("textures/wood.png", picture(RED));
    let mut assets = scratch.load();
    assert_eq!(
        [assets.color_of("planks"), assets.color_of("PLANKS")],
        [RED; 2]
    );
    assert_messages(&assets.messages(), &[&["no pack has the texture `planks`"]]);
}

#[test]
fn a_strip_is_cut_into_frames_but_a_square_in_its_place_is_a_still() {
    let lower = Scratch::new()
        .with(
            "textures.toml",
            "Sign = { frames = 4, fps = 2, blend = 'add' }",
        )
        .with("textures/sign.png", samples::png(16, 8, [9; 4]));
    let upper = Scratch::new().with("textures/sign.png", samples::png(8, 8, [9; 4]));
    let mut assets = lower.load();
    let key = assets.texture("sign");
    assert_eq!(
        (
            assets[key].frames.len(),
            assets[key].frames[0].mip(0).height
        ),
        (4, 2)
    );
    assert_eq!(
        (assets.look("sign").fps, assets.look("sign").blend),
        (2.0, Blend::Add)
    );
    assets.swap(&[lower.pack(), upper.pack()]).unwrap();
    assert_eq!(assets[key].frames.len(), 1);
}

fn crate_with_texture(reference: &str) -> Scratch {
    let obj = "mtllib My Crate.MTL\n".to_owned() + &obj_box("crate", "paint", [0.0; 3], [1.0; 3]);
    let mtl = format!("newmtl paint\nKd 0 1 0\nmap_Kd -s 1 1 1 -clamp on {reference}");
    Scratch::new()
        .with("models/crate.obj", obj)
        .with("models/my crate.mtl", mtl)
}

fn crate_texture(assets: &mut Assets) -> Option<String> {
    let key = assets.model("crate");
    assets[key].surfaces()[0].texture.clone()
}

#[test]
fn a_models_texture_is_found_in_another_case_folder_or_format() {
    for (reference, path) in [
        ("old skin.png", "models/old skin.png"),
        (r"C:\Users\me\OLD SKIN.RGB", "models/maps/Old Skin.tga"),
        ("old skin.xyz", "models/old skin.png"),
        ("../textures/old skin.png", "textures/old skin.png"),
        ("maps/old skin.dds", "textures/old skin.png"),
    ] {
        let scratch = crate_with_texture(reference)
            .with(path, picture(RED))
            .with("materials.txt", "'old skin' 3");
        let mut assets = scratch.load();
        let texture = crate_texture(&mut assets).unwrap();
        assert_eq!(assets.color_of(&texture), RED);
        assert_eq!(assets.materials().of_texture(&texture).unwrap().0, 3);
        assert_messages(&assets.messages(), &[]);
    }
}

#[test]
fn a_picture_inside_a_model_is_a_texture_and_opaque_if_the_model_says_so() {
    let mut gltf = Gltf::square();
    let view = gltf.view(&picture(RED & 0x80ff_ffff));
    gltf.json["images"] = serde_json::json!([{ "name": "Rust.png", "bufferView": view }]);
    gltf.json["textures"] = serde_json::json!([{ "source": 0 }]);
    gltf.json["materials"] =
        serde_json::json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
    gltf.primitive()["material"] = 0.into();
    let scratch = Scratch::new()
        .with("models/crate.glb", gltf.glb())
        .with("materials.txt", "rust 2");
    let mut assets = scratch.load();
    let texture = crate_texture(&mut assets).unwrap();
    assert_eq!(assets.color_of(&texture), RED);
    assert_eq!(assets.materials().of_texture(&texture).unwrap().0, 2);
}

#[test]
fn a_missing_mtl_is_only_a_warning() {
    let obj = "mtllib gone.mtl\n".to_owned() + &obj_box("hull", "paint", [0.0; 3], [1.0; 3]);
    let report = Scratch::new().with("models/tank.obj", obj).check();
    assert_messages(&report.warnings, &[&["models/tank.obj:", "gone.mtl"]]);
    assert_messages(&report.errors, &[]);
}

#[test]
fn a_model_cannot_read_outside_its_pack() {
    let elsewhere = Scratch::new().with("secret.png", picture(RED));
    let absolute = elsewhere.pack().join("secret.png");
    for reference in ["../../secret.png", absolute.to_str().unwrap()] {
        let scratch = crate_with_texture(reference).with("../secret.png", picture(RED));
        let mut assets = scratch.load();
        assert_eq!(crate_texture(&mut assets), None);
        assert_messages(&assets.messages(), &[&["secret.png", "not in the pack"]]);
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

#[test]
fn files_that_will_not_be_seen_get_advice() {
    let report = (Scratch::new().with("textures/flor.png", picture(RED)))
        .with("textures/wall.webp", "")
        .with("textures/flor.xcf", "")
        .with("sound/fire.wav", "")
        .with("material.txt", "")
        .with("rooms/mine.toml.txt", "")
        .with("README.txt", "")
        .check();
    assert_messages(
        &report.warnings,
        &[
            &["material.txt:", "`materials.txt`?"],
            &["rooms/mine.toml.txt:", "end its name with .toml"],
            &["sound/fire.wav:", "`sounds`?"],
            &["textures/flor.png:", "`floor`?"],
            &["textures/wall.webp:", "export it as one of png"],
        ],
    );
}

#[test]
fn a_kit_of_loose_pictures_gets_one_helpful_answer() {
    let paths: Vec<_> = (0..50)
        .map(|number| format!("PNG/Cars/{number}.png"))
        .collect();
    let files: Vec<_> = paths
        .iter()
        .map(|path| (path.as_str(), picture(RED)))
        .collect();
    let report = Scratch::archive(&zip(&files)).check();
    assert_messages(
        &report.warnings,
        &[&["PNG/Cars/0.png:", "49 more", "textures/floor.png"]],
    );
    assert_messages(&report.errors, &[&["nothing here", "pack new"]]);
}

#[test]
fn check_reports_every_problem_at_once() {
    let report = (Scratch::new().with("pack.toml", "titel = 'x'"))
        .with("effects.toml", "[muzzle]\nshake = -1")
        .with("materials.toml", "[mine]\nindex = 2")
        .with("models/tank.obj", "v 0 0 0\nf 1 2 3")
        .with("rooms/a.toml", "size = [20, 9, 20]\n[blocks]\ncount = 9000")
        .with("rules.toml", "[flight]\n\ngravity = 0")
        .with("sounds/fire.wav", "RIFF")
        .with("sounds.toml", "[fire]\ngian = 2")
        .check();
    assert_messages(
        &report.errors,
        &[
            &["effects.toml:2:", "out of range"],
            &["materials.toml:2:", "`mine` and `metal`"],
            &["models/tank.obj:2:"],
            &["pack.toml:1:", "`title`?"],
            &["rooms/a.toml", "blocks"],
            &["rules.toml:3:", "gravity"],
            &["sounds.toml:2:", "`gain`?"],
            &["sounds/fire.wav:"],
        ],
    );
}

#[test]
fn a_pack_for_a_newer_game_is_refused_by_name() {
    let scratch = Scratch::new().with("pack.toml", "format = 2");
    let error = Assets::load(&[scratch.pack()]).err().unwrap().to_string();
    assert_messages(&[error], &[&["pack.toml:1:", "newer Bankshot", "format 2"]]);
}

#[test]
fn check_covers_the_dungeons_files() {
    let report = (Scratch::new().with("enemies.toml", "[crawler]\nmodle = 'x'"))
        .with(
            "floors/99.toml",
            "title = 'Mine'\nhint = ''\ntheme = 'frots'\nmap = '#'",
        )
        .check();
    assert_messages(
        &report.errors,
        &[
            &["enemies.toml:2:", "`model`?"],
            &["floors/99.toml:3:", "`frost`?"],
        ],
    );
    assert_messages(&report.warnings, &[]);
}

#[test]
fn check_finds_names_and_tables_that_would_silently_do_nothing() {
    let report = (Scratch::new().with("materials.txt", "flor 2  gunmetal_paint 2"))
        .with("effects.toml", "[explosoin]\nshake = 1")
        .with("textures/sounds.toml", "")
        .check();
    assert_messages(
        &report.warnings,
        &[
            &["effects.toml:1:", "`explosion`?"],
            &["materials.txt:", "`flor`", "`floor`?"],
            &["textures/sounds.toml:", "top of the pack"],
        ],
    );
}
