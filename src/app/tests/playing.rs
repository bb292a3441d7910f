//! What a player does, from the first key to the result.

use super::*;
use crate::sim::{Controller, Mode, Skill};

fn two_people(mode: Mode) -> TestApp {
    TestApp::in_match(&Setup::new(mode, &[Controller::Human; 2], 1))
}

#[test]
fn one_key_starts_a_match_and_the_next_fires() {
    let mut game = TestApp::at_menu();
    game.press("Enter");
    game.expect("Player 1: your turn");
    game.expect("Space| fires.");
    game.press("Space");
    assert!(!game.shows("your turn"));
    let mut game = game.relaunch();
    game.press("Enter");
    assert!(
        !game.shows("fires."),
        "a hint that was followed is not given again"
    );
}

#[test]
fn every_tap_counts_and_aim_is_kept_between_turns() {
    let mut game = two_people(Mode::Classic);
    game.expect("45|°|W|S");
    game.press(&format!("{} S R R R F Space W", "W ".repeat(20)));
    game.wait_for("Player 2: your turn");
    game.press("Space");
    game.wait_for("Player 1: your turn");
    game.expect("64|°|W|S");
    game.expect("|27||R|F");
    game.press("W W");
    game.expect("S| +2|");
}

#[test]
fn the_mouse_alone_starts_aims_fires_and_quits() {
    let mut game = TestApp::at_menu();
    game.click("Play");
    game.lines();
    let start = Vec2::new(300.0, 250.0);
    game.send(&[
        InputEvent::PointerMoved(start),
        InputEvent::ButtonDown(Button::Left),
        // A tenth of the window's height, and a little more, is 11 degrees.
        InputEvent::PointerMoved(start - Vec2::Y * 48.1),
        InputEvent::ButtonUp(Button::Left),
        InputEvent::Wheel(3),
    ]);
    game.expect("56|°|W|S");
    game.expect("|28||R|F");
    game.click("FIRE");
    assert!(!game.shows("your turn"));
    game.click("Menu ");
    game.click("Quit");
    assert!(!game.app.is_running());
}

#[test]
fn a_kill_is_replayed_and_then_come_the_result_and_a_rematch() {
    let mut game = two_people(Mode::Classic);
    game.shoot_self();
    game.wait_for("REPLAY");
    game.wait_for("PLAYER 2 WINS");
    game.click("Rematch");
    game.expect("Player 1: your turn");
    game.expect("|100|");
}

#[test]
fn a_paused_match_stands_still_and_asks_for_no_frames() {
    let mut game = two_people(Mode::Classic);
    game.press("Space Esc");
    game.expect("PAUSED");
    game.app.draw(&mut game.frame);
    game.wait(30.0);
    assert!(!game.app.has_changed);
    game.press("Esc");
    assert!(game.app.has_changed && !game.shows("your turn"));
}

#[test]
fn a_tournament_goes_through_the_shop_to_its_standings() {
    let mut setup = Setup::new(
        Mode::Tournament,
        &[Controller::Human, Controller::Bot(Skill::Ace)],
        4,
    );
    setup.rounds = 2;
    let mut game = TestApp::in_match(&setup);
    let lose_round = |game: &mut TestApp, until: &str| {
        for _ in 0..1000 {
            if game.shows("your turn") {
                game.shoot_self();
            }
            if game.shows(until) {
                return;
            }
            game.wait(0.2);
        }
        panic!("{until} never came");
    };
    lose_round(&mut game, "ACE 2 WINS ROUND 1");
    game.wait(1.0);
    // Everyone is paid 300 for a round, and its winner 150 more.
    game.expect("+$450|");
    game.expect("+$300|");
    game.expect(" destroyed ");
    game.click("To the shop");
    let before = game.text();
    game.press("Enter");
    assert_eq!(
        game.text(),
        before,
        "a key that was meant for the round buys nothing"
    );
    game.wait(0.5);
    game.click("Shield");
    assert!(!game.shows("Shield ×"), "a click on a name buys nothing");
    game.press("Home Down");
    game.wait(0.1);
    let before = game.text();
    game.press("Enter");
    assert_ne!(game.text(), before, "Enter buys");
    game.press("Left");
    assert_eq!(game.text(), before, "Left sells back for the same price");
    game.click("On to round 2 of 2");
    game.wait_for("Round 2 of 2");
    lose_round(&mut game, "ACE 2 WINS|");
}

/// The game, with a pack whose puzzle is last in the list: a target dead ahead.
fn with_a_puzzle() -> (TestApp, TempDir) {
    let pack = TempDir::new().unwrap();
    let puzzle = "title = 'Dead ahead'\nlesson = 'Aim low.'\npar = 1\nweapons = { shell = 2 }\n\
                  tank = [0, 5]\ntargets = [[0, -5]]\nsolution = [{ pitch = 0, yaw = 0, power = 80 }]";
    std::fs::create_dir(pack.path().join("puzzles")).unwrap();
    std::fs::write(pack.path().join("puzzles/00.toml"), puzzle).unwrap();
    let packs = [pack.path().display().to_string()];
    let mut game = TestApp::with(TempDir::new().unwrap(), &packs, |_| {
        Box::new(Title::default())
    });
    game.open("Puzzles");
    game.press("End Up Enter");
    (game, pack)
}

#[test]
fn a_missed_puzzle_restarts_on_one_key_with_its_aim() {
    let (mut game, _pack) = with_a_puzzle();
    game.expect("Aim low.");
    game.press(&format!(
        "{} {} {}",
        "S ".repeat(45),
        "R ".repeat(55),
        "A ".repeat(90)
    ));
    for wait_for in ["your turn", "Out of shots"] {
        game.press("Space");
        game.wait_for(wait_for);
    }
    game.press("Backspace");
    game.expect("Shots 0");
    game.expect("|90|°|A|D");
    game.press(&format!("{} Space", "D ".repeat(90)));
    game.wait_for("SOLVED");
    assert_eq!(game.relaunch().app.context.progress.stars["00"], 3);
}

#[test]
fn hints_come_in_steps_and_the_whole_shot_leaves_one_star() {
    let (mut game, _pack) = with_a_puzzle();
    for hint in [
        "the ring ahead",
        "first hits the green mark",
        "This is the whole shot",
    ] {
        game.click(" Hint");
        game.expect(hint);
    }
    game.wait_for("Shell: angle 0°, direction 0°, power 80");
    assert!(game.app.context.progress.stars.is_empty());
    // Leaving and coming back does not wipe the slate.
    game.press("Esc");
    game.click("All puzzles");
    game.press("End Up Enter");
    for stars in [1, 3] {
        game.press(&format!("{} {} Space", "S ".repeat(45), "R ".repeat(55)));
        game.wait_for("SOLVED");
        assert_eq!(game.app.context.progress.stars["00"], stars);
        game.click("Play it again");
    }
}

#[test]
fn a_file_saved_in_a_pack_is_picked_up_with_a_notice() {
    let (mut game, pack) = with_a_puzzle();
    let look = game.app.context.assets_version;
    std::fs::write(pack.path().join("materials.txt"), "floor 9999").unwrap();
    game.wait_until(|game| game.app.context.assets_version != look);
    written::take();
    game.app.draw(&mut game.frame);
    let shown = written::take();
    assert!(
        shown
            .iter()
            .any(|(line, _)| line.contains("materials.txt:1")),
        "{shown:?}"
    );
}

#[test]
fn a_rebound_key_is_kept_works_and_is_named() {
    let mut game = TestApp::at_menu();
    game.open("Keys");
    game.click("Fire");
    game.press("J");
    let mut game = game.relaunch();
    game.press("Enter Space");
    game.expect("J| fires.");
    game.press("J");
    assert!(!game.shows("your turn"));
}

#[test]
fn set_up_takes_an_accented_name_and_refuses_one_team() {
    let mut game = TestApp::at_menu();
    game.open("Custom match");
    for row in ["Player 1", "Name"] {
        game.click(row);
    }
    game.send(&Vec::from_iter("Zoë m".chars().map(InputEvent::Text)));
    game.press("M Enter Down Down Down Right Esc");
    assert!(!game.app.context.settings.muted);
    game.click("Gunner 2");
    game.press("Down Down Down Right Esc");
    game.click("Start");
    assert!(game.shows("CUSTOM MATCH") && !game.app.context.notices.is_empty());
    game.click("+ Add a player");
    game.click("Start");
    game.expect("Zoë m (A): your turn");
}

#[test]
fn the_swap_key_changes_the_look_but_not_the_match_or_the_settings() {
    let mut game = two_people(Mode::Classic);
    game.app.context.settings.lower_resolution_when_slow = false;
    let mut brightness_after = |keys| {
        game.press(keys);
        game.wait(3.0);
        game.app.draw(&mut game.frame);
        let bytes = game.frame.to_rgb();
        bytes.iter().map(|byte| f64::from(*byte)).sum::<f64>() / bytes.len() as f64
    };
    let (base, neon, toybox) = (
        brightness_after(""),
        brightness_after("F2"),
        brightness_after("F2"),
    );
    assert!(neon < base && base < toybox, "{neon} {base} {toybox}");
    assert!(game.app.context.settings.packs.is_empty());
    game.expect("Player 1: your turn");
}

#[test]
fn the_key_that_starts_or_resumes_a_dungeon_fires_nothing() {
    let mut game = TestApp::at_menu();
    game.open("Dungeon");
    for keys in ["Enter", "Esc Enter"] {
        game.press(keys);
        game.wait(0.5);
    }
    let shots = |game: &TestApp| game.recorded_world().tanks[0].shots_fired;
    assert_eq!(shots(&game), 0);
    game.press("Enter");
    game.wait(0.5);
    assert_eq!(shots(&game), 1);
}

#[test]
fn the_pause_menu_says_what_a_held_upgrade_does() {
    let mut game = TestApp::at_menu();
    game.open_upgrades(10);
    let dungeon = game.recorded_world().dungeon;
    let first = &dungeon.rules.upgrades[*dungeon.upgrades(0).iter().min().unwrap()];
    game.expect(&first.title);
    game.expect(&first.description[..20]);
    layouts::check(&mut game);
    game.press("Esc");
    game.expect("PAUSED");
    layouts::check(&mut game);
}
