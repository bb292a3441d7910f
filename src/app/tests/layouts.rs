//! Every screen holds together at every size.

use super::*;
use crate::sim::{Controller, Mode};

/// With the interface scale to ask for. The second is the most cramped layout that there can be.
const SIZES: [(usize, usize, u8); 5] = [
    (640, 480, 0),
    (400, 270, 8),
    (800, 600, 2),
    (1024, 768, 0),
    (3840, 2160, 0),
];
const TINY_SIZES: [(usize, usize); 3] = [(1, 1), (300, 2), (37, 90)];
const LONG_NOTICE: &str = "The match is not saved: no space left on device, in /home/ada/saves";

#[track_caller]
pub fn check(game: &mut TestApp) {
    for (width, height) in TINY_SIZES {
        game.frame.resize(width, height);
        game.app.draw(&mut game.frame);
    }
    for (width, height, scale) in SIZES.into_iter().rev() {
        game.frame.resize(width, height);
        game.app.context.settings.interface_scale = scale;
        let bounds = Canvas::new(&mut game.frame, scale).bounds();
        game.app.context.notices.post_state("Sound", "off");
        game.app.context.notices.post(LONG_NOTICE);
        // A full menu at the largest scale has no free space, so there a notice must hide something.
        let lines = match scale {
            0 => game.lines_and_notices(),
            _ => game.lines(),
        };
        for (index, (line, place)) in lines
            .iter()
            .enumerate()
            .filter(|(_, (line, _))| !line.trim().is_empty())
        {
            let is_inside = place.x.min(place.y) >= 0
                && place.end_x() <= bounds.width
                && place.end_y() <= bounds.height;
            assert!(is_inside, "{line:?} is off a {width}x{height} screen");
            let is_cut = line.ends_with('…') && line != "…" && !line.ends_with("is aiming…");
            assert!(!is_cut, "{line:?} is cut short at {width}x{height}");
            for (other, other_place) in &lines[..index] {
                assert!(
                    place.shared_area(*other_place) == 0,
                    "{line:?} is over {other:?} at {width}x{height}"
                );
            }
        }
    }
}

#[test]
fn menus_fit() {
    let mut game = TestApp::at_menu();
    check(&mut game);
    for screen in [
        "Tournament",
        "Puzzles",
        "Dungeon",
        "Replays",
        "Packs",
        "Settings",
        "Name and colour",
    ] {
        game.open(screen);
        check(&mut game);
        game.press("End");
        check(&mut game);
        game.press("Esc");
    }
    game.open("Tournament");
    game.click("Gunner 2");
    check(&mut game);
    game.click("Name");
    check(&mut game);
}

#[test]
fn a_full_tournament_fits() {
    let mut setup = Setup::new(Mode::Tournament, &[Controller::Human; 8], 2);
    (setup.wind, setup.rounds) = (true, 2);
    for (index, player) in setup.players.iter_mut().enumerate() {
        player.team = Some(if index == 0 { 1 } else { 2 });
    }
    let mut game = TestApp::in_match(&setup);
    game.app.context.settings.kill_replay = false;
    check(&mut game);
    for keys in ["Esc", "Esc F1"] {
        game.press(keys);
        check(&mut game);
    }
    game.press("Esc");
    for last_screen in ["TEAM B WINS ROUND 1", "SHOP", "Rematch"] {
        for _ in 0..2000 {
            if game.shows(last_screen) {
                break;
            }
            if game.shows("Player 1 (A): your turn") {
                game.shoot_self();
            } else if game.shows("your turn") {
                game.press("Space");
            } else if game.shows("To the shop") {
                game.press("Enter");
            } else if game.shows("SHOP") {
                game.press("Up Enter");
            }
            game.wait(2.0);
        }
        game.expect(last_screen);
        check(&mut game);
    }
}

#[test]
fn a_warning_above_the_weapon_picker_covers_no_words() {
    let mut game = TestApp::in_match(&Setup::new(Mode::Tournament, &[Controller::Human; 2], 1));
    game.press(&format!("{} {} E", "W ".repeat(110), "F ".repeat(100)));
    game.wait(0.5);
    for (width, height, scale) in SIZES {
        game.frame.resize(width, height);
        game.app.context.settings.interface_scale = scale;
        let lines = game.lines();
        let (_, warning) = lines
            .iter()
            .find(|(line, _)| line.contains("hurt you"))
            .unwrap();
        let (_, picker) = lines
            .iter()
            .find(|(line, _)| line.starts_with("Goes through"))
            .unwrap();
        assert!(warning.end_y() < picker.y, "at {width}x{height}");
        let mut shared = lines
            .iter()
            .filter(|(_, place)| place.shared_area(*warning) > 0);
        assert_eq!(shared.nth(1), None, "at {width}x{height}");
    }
}

#[test]
fn every_bundled_puzzle_fits() {
    let mut game = TestApp::at_menu();
    let count = game.app.context.assets.puzzle_names().len();
    game.open("Puzzles");
    for _ in 0..count {
        assert!(!game.shows("…"), "{}", game.text());
        game.press("Down");
    }
}
