//! The list of replays, the viewer, and the keys that make pictures.

use std::fs;

use super::super::layouts::check;
use super::*;
use crate::app::screens::Viewer;
use crate::sim::Level;
use crate::storage::{Entry, Slot};

fn watching(recording: Recording) -> TestApp {
    let mut game = TestApp::at_menu();
    game.start(|context| Box::new(Viewer::new(context, recording).unwrap()));
    game
}

#[test]
fn the_viewer_skips_pauses_and_hands_over_a_tank() {
    let original = played(world(Mode::Tournament, &[ROOKIE; 3], 1), |w| w.turn > 3);
    let mut game = watching(original.recording.clone());
    for key in ["Space", "Right", "Right", "Right", "Left"] {
        game.press(key);
    }
    game.wait(20.0);
    game.expect("Turn 3/4");

    game.press("T");
    game.wait(20.0);
    let mut expected = Playback::new(original.recording).unwrap();
    expected.seek_turn(3).unwrap();
    let (taken, tank) = (game.world(), expected.world().active_tank);
    assert_eq!((taken.turn, taken.active_tank), (3, tank));
    assert_eq!(taken.tanks[tank].aim, expected.world().tanks[tank].aim);
    game.press("Space");
    let fired = game.world().tanks[tank].shots_fired;
    assert_eq!(fired, taken.tanks[tank].shots_fired + 1);
}

#[test]
fn the_viewer_stops_at_a_mismatch_and_names_the_turn() {
    let sound = played(world(Mode::Tournament, &[ROOKIE; 3], 1), |w| w.turn > 3);
    let bytes = edited(&sound.recording.to_bytes().unwrap(), |json| {
        json["content"]["chapters"][0]["checks"][1]["hash"] = 1.into();
    });
    let mut game = watching(Recording::from_bytes(&bytes).unwrap());
    (0..3).for_each(|_| game.press("Up"));
    game.wait(10.0);
    game.expect("turn 2");
}

#[test]
fn a_replay_plays_without_the_pack_that_it_was_made_with() {
    let pack = crate::fixtures::sample_path("format-1/pack");
    let mut assets = Assets::load(&[pack]).unwrap();
    let (level, rules) = (
        assets.room("cellar").unwrap().level,
        assets.rules().unwrap(),
    );
    assert_ne!(rules, Assets::base().rules().unwrap());
    let setup = Setup::new(Mode::Classic, &[ACE, ACE], 1);
    let made = played(World::new(level, rules, &setup).unwrap(), |_| false);
    let recording = Recording::from_bytes(&made.recording.to_bytes().unwrap()).unwrap();
    assert_eq!(end_of(&recording).hash(), made.world.hash());

    let mut game = watching(recording);
    game.app.context.notices = Default::default();
    (0..made.world.turn).for_each(|_| game.press("Right"));
    game.expect("The end");
    game.look();
    game.wait(0.1);
    assert!(game.app.context.notices.is_empty());
}

#[test]
fn a_replay_and_a_save_say_which_of_their_packs_are_not_on() {
    let folder = tempfile::tempdir().unwrap();
    let with_version = |version: &str| {
        let manifest = format!("name = \"moon\"\nversion = \"{version}\"\n");
        fs::write(folder.path().join("pack.toml"), manifest).unwrap();
        Assets::load(&[Path::new("neon"), folder.path()]).unwrap()
    };
    let mut assets = with_version("1.2");
    let level = Level::with_blocks(0).into();
    let setup = Setup::new(Mode::Classic, &[ROOKIE; 2], 1);
    let made = played(
        World::new(level, assets.rules().unwrap(), &setup).unwrap(),
        |w| w.turn > 1,
    );
    let recording = Recording::from_bytes(&made.recording.to_bytes().unwrap()).unwrap();
    assert!(assets.absent_packs(recording.packs()).is_empty());
    let other_version = with_version("2").absent_packs(recording.packs());
    assert!(
        other_version[0]
            .notice
            .contains("`moon` 1.2, but version 2 is on")
    );

    let mut continued = TestApp::at_menu();
    (continued.app.context.storage).store(&mut Slot::default(), &made);
    continued.click("Continue");
    for mut game in [watching(recording), continued] {
        let shown = game.look();
        assert!(shown.contains("`moon` 1.2, which is missing"), "{shown}");
        assert!(
            shown.contains("`neon`, which is installed but not on"),
            "{shown}"
        );
    }
}

#[test]
fn a_stored_match_is_listed_watched_kept_and_photographed() {
    let mut game = TestApp::at_menu();
    let finished = played(world(Mode::Classic, &[ACE, ACE], 1), |_| false);
    (game.app.context.storage).store(&mut Slot::default(), &finished);
    game.open("Replays");
    game.wait(0.3);
    game.expect("Ace 1, Ace 2");
    game.click("Classic, hall");
    game.press("K");
    game.press("F12");
    game.look();
    // Notices are left out of a screenshot.
    game.app.context.notices = Default::default();
    game.look();
    let shown = game.frame.to_rgb();

    let kept = game.app.context.storage.kept_replays();
    let recording = Recording::from_bytes(&fs::read(&kept[0].path).unwrap()).unwrap();
    assert_eq!(end_of(&recording).hash(), finished.world.hash());
    let pictures = Entry::all_in(&game.home.path().join("pictures"), "png");
    let picture = image::open(&pictures[0].path).unwrap().into_rgb8();
    assert!(*picture.as_raw() == shown);
}

#[test]
fn the_list_and_the_viewer_fit_every_window() {
    let save = played(world(Mode::Tournament, &[ROOKIE; 8], 1), |w| w.turn > 1);
    let mut game = TestApp::at_menu();
    (game.app.context.storage).store(&mut Slot::default(), &save);
    check(&mut game);
    game.open("Replays");
    game.wait(0.3);
    check(&mut game);
    game.press("Down");
    game.press("Enter");
    check(&mut game);
    game.press("Esc");
    check(&mut game);
}

#[test]
fn a_damaged_save_is_marked_in_the_list() {
    let mut game = TestApp::at_menu();
    (game.app.context.storage).store(&mut Slot::default(), &crate::fixtures::duel(1, 1));
    crate::files::write_atomically(&game.home.path().join("saves/torn.save"), b"\x1f\x8b").unwrap();
    let mut game = game.relaunch();
    game.open("Replays");
    game.wait_for_thread("cannot be read|torn|");
    game.expect("just now|Classic, hall|");
}
