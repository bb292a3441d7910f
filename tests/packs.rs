//! The pack tools, run as a pack's maker runs them.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn run(folder: &Path, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bankshot"));
    command
        .current_dir(folder)
        .env("BANKSHOT_HOME", folder.join("home"));
    command.args(arguments.split(' ')).output().unwrap()
}

#[track_caller]
fn succeed(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn fail(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn json_of(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&succeed(folder, arguments)).unwrap()
}

#[test]
fn a_new_pack_checks_clean_is_listed_and_plays() {
    let scratch = tempfile::tempdir().unwrap();
    let here = scratch.path();
    succeed(here, "pack new home/packs/mine");
    let report = json_of(here, "pack check mine --json");
    assert_eq!(
        (&report["warnings"], &report["errors"]),
        (&json!([]), &json!([]))
    );
    assert_eq!(
        (&report["textures"], &report["sounds"]),
        (&json!(["floor", "wall"]), &json!(["explosion"]))
    );
    assert!(succeed(here, "pack list").contains("mine: mine. 2 textures, 1 sound, 1 room"));
    succeed(here, "simulate --pack mine --room workshop --max-ticks 60");

    fs::write(
        here.join("home/packs/mine/materials.txt"),
        "floor 1\nwall 999",
    )
    .unwrap();
    assert!(fail(here, "pack new home/packs/mine").contains("already exists"));
    assert!(fail(here, "simulate --pack mine").contains("materials.txt:2:"));
    assert!(fail(here, "simulate --pack mien").contains("no such pack"));
}

#[test]
fn the_exported_base_pack_checks_clean_and_plays_the_same_match() {
    let scratch = tempfile::tempdir().unwrap();
    let here = scratch.path();
    succeed(here, "pack new all --from base");
    assert!(succeed(here, "pack check all").ends_with("Nothing is wrong.\n"));
    let game = "simulate --seed 3 --max-ticks 1200 --json";
    assert_eq!(
        succeed(here, &format!("{game} --pack all")),
        succeed(here, game)
    );
}

#[test]
fn a_packs_text_cannot_steer_the_terminal() {
    let scratch = tempfile::tempdir().unwrap();
    let pack = scratch.path().join("home/packs/loud");
    fs::create_dir_all(pack.join("rooms")).unwrap();
    fs::write(pack.join("pack.toml"), r#"title = "\u001b[2J""#).unwrap();
    fs::write(pack.join("materials.txt"), "\x1b]0;x\x07\u{9b}").unwrap();
    fs::write(
        pack.join("rooms/a.toml"),
        "size = '20 9 20'\n\"\\u001b[31m\" = 1",
    )
    .unwrap();
    for arguments in [
        "pack list",
        "pack check loud",
        "pack check loud --json",
        "simulate --pack loud --room a",
    ] {
        let output = run(scratch.path(), arguments);
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            text.contains("u{1b}") && !text.contains(['\x1b', '\x07', '\u{9b}']),
            "{text:?}"
        );
    }
}

#[test]
fn inspect_measures_and_writes_each_kind() {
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
