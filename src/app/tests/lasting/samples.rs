//! Opens tests/samples/, which holds a file of each stored format as it was released.
//! A failure here means that players' files would break: see tests/samples/README.md.

use std::fs;
use std::path::PathBuf;

use super::*;
use crate::app::actions::KeyAction;
use crate::sim::TICKS_PER_SECOND;

const MODES: [(Mode, &str); 5] = [
    (Mode::Classic, "classic"),
    (Mode::Tournament, "tournament"),
    (Mode::Practice, "practice"),
    (Mode::Puzzle, "puzzle"),
    (Mode::Dungeon, "dungeon"),
];
const SAVED_MODES: [(Mode, &str); 2] = [MODES[1], MODES[4]];
const SECOND: u64 = TICKS_PER_SECOND as u64;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/format-1")
}

fn start_of(mode: Mode) -> World {
    match mode {
        Mode::Puzzle => {
            let mut assets = Assets::base();
            let name = assets.puzzle_names().pop().unwrap();
            let (puzzle, level) = assets.puzzle(&name).unwrap();
            let setup = Setup::for_puzzle(&name, puzzle, ACE);
            World::new(level, assets.rules().unwrap(), &setup).unwrap()
        }
        Mode::Dungeon => world(mode, &[ACE], 1),
        _ => world(mode, &[ACE, GUNNER, ACE], 1),
    }
}

/// The sample. If it is missing and `BANKSHOT_RECORD_SAMPLES` is set, it is made first.
fn sample(name: String, make: impl FnOnce() -> anyhow::Result<Vec<u8>>) -> Vec<u8> {
    let path = folder().join(&name);
    if !path.exists() && std::env::var_os("BANKSHOT_RECORD_SAMPLES").is_some() {
        fs::write(&path, make().unwrap()).unwrap();
    }
    fs::read(path).expect(&name)
}

#[test]
fn a_replay_of_each_mode_plays_to_its_end_with_every_hash_right() {
    for (mode, name) in MODES {
        let bytes = sample(format!("{name}.replay"), || {
            played(start_of(mode), |_| false).recording.to_bytes()
        });
        let end = end_of(&Recording::from_bytes(&bytes).expect(name));
        assert_eq!(end.setup.mode, mode);
        assert!(end.outcome().is_some(), "{name}");
    }
}

#[test]
fn saves_hold_the_world_that_their_recordings_lead_to_and_can_be_continued() {
    for (mode, name) in SAVED_MODES {
        let bytes = sample(format!("{name}.save"), || {
            played(start_of(mode), |world| world.tick > 20 * SECOND).to_bytes()
        });
        let save = Save::from_bytes(&bytes).expect(name);
        assert_eq!(save.world.hash(), end_of(&save.recording).hash(), "{name}");

        let game = TestApp::at_menu();
        crate::files::write_atomically(&game.home.path().join("saves/old.save"), &bytes).unwrap();
        let mut game = game.relaunch();
        game.click("Continue");
        game.wait(6.0);
        assert!(game.world().tick > save.world.tick + SECOND, "{name}");
    }
}

#[test]
fn settings_and_progress_are_read_with_no_complaint() {
    let profile = Profile::load_from(&folder(), &folder(), &[]).unwrap();
    assert_eq!(profile.complaints, [""; 0]);
    let (settings, progress) = (&profile.settings, &profile.progress);
    assert_eq!((settings.window_size, settings.shake), ((800, 600), false));
    assert_eq!(settings.keys.keys(KeyAction::Fire), [Key::Char('é')]);
    assert_eq!(profile.packs, ["neon"]);
    assert_eq!(progress.stars.values().sum::<u8>(), 5);
}

#[test]
fn packs_with_and_without_a_format_load_with_no_complaint() {
    let packs = ["pack", "pack-with-no-format"].map(|name| folder().join(name));
    let mut assets = Assets::load(&packs).unwrap();
    assert_eq!(assets.room("cellar").unwrap().level.size.x, 30.0);
    for (name, width) in [("cellar_wall", 8), ("floor", 4)] {
        let texture = assets.texture(name);
        assert_eq!(assets[texture].frames[0].mip(0).width, width);
    }
    assert_eq!(assets.take_notices().len(), 0);
}
