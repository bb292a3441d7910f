//! `bankshot pack`: making, checking and listing packs, and then playing them.

use std::fs;

use serde_json::json;

use super::{fail, json_of, run, succeed};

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
