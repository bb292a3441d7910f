//! `bankshot inspect`, on files that are written here.

use std::fs;

use serde_json::json;

use super::{fail, json_of, succeed};

#[test]
fn a_texture_is_measured_and_written_as_png() {
    let scratch = tempfile::tempdir().unwrap();
    let here = scratch.path();
    let picture = image::RgbaImage::from_pixel(5, 3, image::Rgba([200, 100, 50, 25]));
    picture.save(here.join("a.tga")).unwrap();
    let facts = json_of(here, "inspect a.tga --json --out a.png");
    assert_eq!((&facts["width"], &facts["height"]), (&json!(5), &json!(3)));
    assert_eq!(
        image::open(here.join("a.png")).unwrap().into_rgba8(),
        picture
    );
}

#[test]
fn a_sound_is_measured_and_written_as_wav() {
    let scratch = tempfile::tempdir().unwrap();
    let here = scratch.path();
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: 8000,
        bits_per_sample: 32,
        sample_format: hound::SampleFormat::Float,
    };
    let mut writer = hound::WavWriter::create(here.join("a.wav"), format).unwrap();
    for sample in [0.5_f32, 0.0].repeat(4000) {
        writer.write_sample(sample).unwrap();
    }
    writer.finalize().unwrap();
    let wanted =
        json!({ "kind": "sound", "rate": 8000, "channels": 2, "seconds": 0.5, "rms": 0.25 });
    assert_eq!(json_of(here, "inspect a.wav --json --out b.wav"), wanted);
    assert_eq!(json_of(here, "inspect b.wav --json"), wanted);
}

#[test]
fn a_model_is_measured_and_never_overwritten() {
    let scratch = tempfile::tempdir().unwrap();
    let here = scratch.path();
    fs::write(
        here.join("a.obj"),
        "v 0 0 0\nv 3 0 0\nv 3 2 0\nv 0 2 0\nf 1 2 3 4",
    )
    .unwrap();
    let facts = json_of(here, "inspect a.obj --json");
    assert_eq!(
        (&facts["triangles"], &facts["area"]),
        (&json!(2), &json!(6.0))
    );
    assert_eq!(facts["extent"], json!([3.0, 2.0, 0.0]));

    assert!(fail(here, "inspect a.obj --out a.obj").contains("choose another"));
    assert!(fail(here, "inspect gone.png").contains("gone.png: cannot open it"));
}

/// An OBJ of a hull, a turret and a gun, each only an upright or a level rectangle.
fn tank([hull, turret, gun]: [&str; 3]) -> String {
    let face = "f -4 -3 -2 -1";
    format!(
        "o {hull}\nv -13 0 17\nv 13 0 17\nv 13 0 -17\nv -13 0 -17\n{face}
        o {turret}\nv -7 0 0\nv 7 0 0\nv 7 18 0\nv -7 18 0\n{face}
        o {gun}\nv -1 14 0\nv 1 14 0\nv 1 14 -30\nv -1 14 -30\n{face}"
    )
}

#[test]
fn a_model_is_told_which_parts_would_be_a_tanks_turret_and_barrel() {
    let scratch = tempfile::tempdir().unwrap();
    let here = scratch.path();
    for (names, overrides, turret, barrel) in [
        (["Body", "Turret", "Gun"], "", "Turret", "Gun"),
        (
            ["Body", "Cab", "Gun"],
            "",
            "none, so only the barrel turns",
            "Gun",
        ),
        (
            ["a", "b", "c"],
            "",
            "the whole model turns",
            "the shape of a gun in c",
        ),
        (
            ["a", "b", "c"],
            "turret = ['b', 'c']\nbarrel = []",
            "b, c",
            "none, so the game adds one",
        ),
    ] {
        fs::write(here.join("tank.obj"), tank(names)).unwrap();
        fs::write(here.join("tank.toml"), overrides).unwrap();
        let text = succeed(here, "inspect tank.obj");
        assert!(
            text.ends_with(&format!("  turret: {turret}\n  barrel: {barrel}\n")),
            "{text}"
        );
    }
    assert_eq!(
        json_of(here, "inspect tank.obj --json")["tank"],
        json!({ "hull": ["a"], "turret": ["b", "c"], "barrel": [], "barrel_source": "added" })
    );
}
