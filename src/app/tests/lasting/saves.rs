//! Continue, and the same match at any frame rate.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;
use crate::storage::Entry;
use crate::ui::Gesture;

#[test]
fn continue_brings_back_the_turn_at_which_the_game_was_killed() {
    let mut first = TestApp::at_menu();
    assert!(!first.shows("Continue"));
    first.play(world(Mode::Tournament, &[Controller::Human; 2], 1));
    first.press("Space");
    while first.world().turn < 2 {
        first.wait(1.0);
    }
    let recorded = first.app.recording().unwrap().clone();

    let mut second = first.kill_and_relaunch();
    second.expect("Tournament, hall");
    second.click("Continue");
    let resumed = second.world();
    assert_eq!((resumed.turn, resumed.active_tank), (2, 1));
    let mut original = Playback::new(recorded).unwrap();
    original.seek_turn(2).unwrap();
    let mut expected = original.world().clone();
    while expected.tick < resumed.tick {
        expected.step(&[], &mut Vec::new());
    }
    assert_eq!(resumed.hash(), expected.hash());
}

#[test]
fn continue_brings_back_the_verdict_on_the_last_shot() {
    let verdict = |game: &mut TestApp| {
        let mut lines = game.lines().into_iter().map(|(line, _)| line);
        lines.find(|line| line.starts_with("Last shot: "))
    };
    let mut first = TestApp::at_menu();
    first.play(world(Mode::Tournament, &[Controller::Human, ROOKIE], 1));
    first.press("Space");
    while first.world().turn < 3 {
        first.wait(1.0);
    }
    let before = verdict(&mut first);
    assert!(before.is_some(), "{}", first.text());

    let mut second = first.relaunch();
    second.click("Continue");
    assert_eq!(verdict(&mut second), before);
}

#[test]
fn a_dungeon_is_continued_where_it_was_left() {
    let mut first = TestApp::at_menu();
    first.play(world(Mode::Dungeon, &[ACE], 1));
    first.wait(8.0);
    let left = first.world();

    let mut second = first.relaunch();
    second.click("Continue");
    second.wait(4.0);
    let mut playback = Playback::new(second.app.recording().unwrap().clone()).unwrap();
    while playback.world().tick < left.tick {
        assert!(playback.step(&mut Vec::new()).unwrap());
    }
    assert_eq!(playback.world().hash(), left.hash());
    assert!(second.world().tick > left.tick);
}

#[test]
fn a_persons_dungeon_is_continued_paused() {
    let mut first = TestApp::at_menu();
    first.play(world(Mode::Dungeon, &[Controller::Human], 1));
    first.wait(8.0);
    let left = first.world().tick;

    let mut second = first.relaunch();
    second.click("Continue");
    second.wait(1.0);
    assert_eq!(second.world().tick, left);
    second.click("Resume");
    second.wait(1.0);
    assert!(second.world().tick > left);
}

#[test]
fn hashes_agree_at_every_frame_rate() {
    let start = world(Mode::Classic, &[ACE, GUNNER], 2);
    let expected = played(start.clone(), |_| false).world;
    for frames_per_second in [11.0, 60.0, 144.0] {
        let mut game = TestApp::at_menu();
        game.play(start.clone());
        while game.app.screens.len() == 1 {
            game.app.update(&[], 1.0 / frames_per_second);
        }
        assert_eq!(game.world().hash(), expected.hash());
    }
}

#[test]
fn a_save_from_any_tick_plays_on_to_the_same_hash() {
    for (mode, players) in [(Mode::Tournament, &[ACE; 3][..]), (Mode::Dungeon, &[ACE])] {
        let whole = played(world(mode, players, 3), |world| world.tick >= 1500);
        let mut playback = Playback::new(whole.recording).unwrap();
        while playback.step(&mut Vec::new()).unwrap() {
            if playback.world().tick.is_multiple_of(211) {
                let mut kept = playback.take_over();
                let mut loaded = Save::from_bytes(&kept.to_bytes().unwrap()).unwrap();
                for _ in 0..200 {
                    kept.world.step(&[], &mut Vec::new());
                    loaded.world.step(&[], &mut Vec::new());
                }
                assert_eq!(loaded.world.hash(), kept.world.hash());
            }
        }
    }
}

#[test]
fn a_panic_leaves_the_replay_and_the_next_game_says_where() {
    struct Faulty;
    impl Screen for Faulty {
        fn handle(&mut self, _: &mut Context, _: Gesture) -> Next {
            panic!("a fault for the test");
        }
        fn draw(&mut self, _: &mut Context, _: &mut Canvas) {}
    }
    let mut game = TestApp::at_menu();
    game.play(world(Mode::Classic, &[ROOKIE, ROOKIE], 1));
    game.wait(3.0);
    let hash = game.world().hash();
    game.app.go(Next::open(Faulty));
    let TestApp { app, home, .. } = game;
    let crash = move || { app }.handle(Gesture::FocusLost);
    assert!(catch_unwind(AssertUnwindSafe(crash)).is_err());

    let left = Entry::all_in(&home.path().join("crashes"), "replay");
    let recording = Recording::from_bytes(&fs::read(&left[0].path).unwrap()).unwrap();
    assert_eq!(end_of(&recording).hash(), hash);
    let mut next = TestApp::with(home, &[], |_| Box::new(Title::default()));
    assert!(next.look().contains("crashed last time"));
    assert!(!next.relaunch().look().contains("crashed"));
}
