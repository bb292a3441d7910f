//! Saving, and sharing a file with another program.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::works::{self, Work};
use super::*;
use crate::fixtures;
use crate::sim::{Controller, Mode, Setup};

fn opened(bytes: &[u8]) -> (TempDir, PathBuf, WorkFile, Document) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, bytes).unwrap();
    let (file, document) = WorkFile::open(&path).unwrap();
    (folder, path, file, document)
}

fn set_par(document: &mut Document, par: f32) {
    document.apply(&[Edit::set("par", par)]).unwrap();
}

#[test]
fn a_file_is_saved_in_the_encoding_that_it_came_in() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let (_folder, path, mut file, mut document) = opened(&encode("# café, 90°\r\npar = 1\r\n"));
        set_par(&mut document, 2.0);
        assert_eq!(file.sync(&mut document).unwrap(), Synced::InStep);
        assert_eq!(
            fs::read(&path).unwrap(),
            encode("# café, 90°\r\npar = 2\r\n")
        );
        document.apply(&[Edit::set("title", "山")]).unwrap();
        file.sync(&mut document).unwrap();
        let read: toml::Table =
            toml::from_str(&crate::assets::decode_text(&fs::read(&path).unwrap())).unwrap();
        assert_eq!(read["title"].as_str(), Some("山"));
    }
}

#[test]
fn a_change_from_outside_is_taken_up_and_can_be_undone() {
    let (_folder, path, mut file, mut document) = opened(b"par = 1\n");
    fs::write(&path, "par = 5\n").unwrap();
    assert_eq!(file.sync(&mut document).unwrap(), Synced::Reloaded);
    assert_eq!(document.text(), "par = 5\n");
    document.undo();
    assert_eq!(document.text(), "par = 1\n");
}

#[test]
fn when_both_have_changed_neither_is_lost() {
    let (folder, path, mut file, mut document) = opened(b"par = 1\n");
    set_par(&mut document, 2.0);
    fs::write(&path, "par = 5\n").unwrap();
    for _ in 0..2 {
        assert_eq!(file.sync(&mut document).unwrap(), Synced::Conflict);
    }
    file.move_aside(&document).unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(
        [read("mine.toml"), read("mine_2.toml")],
        ["par = 5\n", "par = 2\n"]
    );
}

#[test]
fn a_file_that_was_broken_outside_is_left_alone() {
    let (_folder, path, mut file, mut document) = opened(b"par = 1\n");
    fs::write(&path, "par = 1\ntank = [").unwrap();
    let error = format!("{:#}", file.sync(&mut document).unwrap_err());
    assert!(error.contains("mine.toml: line 2"), "{error}");
    set_par(&mut document, 2.0);
    assert_eq!(file.sync(&mut document).unwrap(), Synced::Conflict);
    assert_eq!(fs::read_to_string(&path).unwrap(), "par = 1\ntank = [");
}

#[test]
fn a_new_work_is_written_once_it_changes_and_never_over_another() {
    let pack = TempDir::new().unwrap();
    for count in 0..2 {
        let mut work = Work::begin(Subject::Puzzle, pack.path()).unwrap();
        work.file.sync(&mut work.document).unwrap();
        assert_eq!(works::list(pack.path()).len(), count);
        set_par(&mut work.document, 2.0);
        work.file.sync(&mut work.document).unwrap();
    }
    assert_eq!(
        crate::assets::Report::of(pack.path()).puzzles,
        ["my_puzzle", "my_puzzle_2"]
    );
}

#[test]
fn a_remix_builds_what_was_being_played() {
    let (pack, mut assets) = (TempDir::new().unwrap(), Assets::base());
    let dungeon = |floor| Setup {
        floor,
        ..Setup::new(Mode::Dungeon, &[Controller::Human], 7)
    };
    let worlds = [
        fixtures::puzzle(
            "tank = [0, 9]\ntargets = [[1, -9]]\nwalls = [{ material = 'ice', position = [0.1, 1, 0], size = [2, 2, 1] }]",
        ),
        fixtures::world(Mode::Classic, &[Controller::Human; 2], 1),
        assets.dungeon(&dungeon(2)).unwrap(),
        assets.dungeon(&dungeon(40)).unwrap(),
    ];
    for world in worlds {
        let work = Work::remix(&world, &mut assets, pack.path(), true).unwrap();
        let draft = Drafter::new(work.subject).build(&mut assets, &work.document);
        assets.set_draft(None);
        let copy = draft
            .playable()
            .unwrap_or_else(|| panic!("{:?}", draft.findings));
        assert!(copy.level.mesh == world.level.mesh && copy.level.size == world.level.size);
        assert!(
            work.document
                .value()
                .text("title")
                .unwrap()
                .ends_with(" remix")
        );
    }
}
