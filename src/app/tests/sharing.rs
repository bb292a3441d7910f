//! Passing a puzzle on, the daily shot, and the tools that judge a puzzle or a room.

use std::cell::Cell;
use std::rc::Rc;

use super::layouts::check;
use super::*;
use crate::app::Next;
use crate::app::screens::{AimMapScreen, FairnessScreen};
use crate::bots::daily::today;
use crate::platform::clipboard;
use crate::sim::{Action, Aim, Command, World};

impl TestApp {
    fn puzzle_world(&mut self) -> World {
        let screen = self.app.screens[0].as_game().unwrap();
        screen.session().game.world().clone()
    }

    fn fire_at(&mut self, aim: Aim) {
        let game = &mut self.app.screens[0].as_game().unwrap().session().game;
        for action in [Action::Aim(aim), Action::Fire] {
            game.submit(Command { tank: 0, action });
        }
        self.wait(12.0);
    }

    fn fire_the_proof(&mut self) {
        let (_, puzzle) = self.puzzle_world().setup.puzzle.clone().unwrap();
        puzzle
            .solution
            .iter()
            .for_each(|shot| self.fire_at(shot.aim()));
    }

    fn has_notice(&mut self, words: &str) -> bool {
        self.lines_and_notices()
            .iter()
            .any(|(line, _)| line.contains(words))
    }
}

#[test]
fn a_copied_code_plays_for_a_friend_and_is_kept() {
    let mut maker = TestApp::with(TempDir::new().unwrap(), &[], |context| {
        Box::new(Battle::puzzle(context, "04_bank_shot").unwrap())
    });
    maker.press("Esc");
    maker.click("Share");
    check(&mut maker);
    maker.click("Copy code");
    let code = clipboard::text();

    let mut friend = TestApp::at_menu();
    clipboard::set_text(&code[..60]).unwrap();
    friend.send(&[InputEvent::Paste]);
    assert!(friend.has_notice("cut short"));
    clipboard::set_text(&format!("try `{code}`!")).unwrap();
    friend.open("Puzzles");
    friend.click("Shared puzzles");
    friend.click("Paste a code");
    friend.fire_the_proof();
    friend.wait_for("SOLVED");
    friend.click("Play it again");
    assert_eq!(friend.puzzle_world().tanks[0].shots_fired, 0);

    let mut friend = friend.relaunch();
    friend.open("Puzzles");
    friend.click("Shared puzzles");
    friend.expect("★★★");
    friend.click("Delete some");
    friend.click("Bank Shot");
    friend.press("Esc");
    friend.click("Shared puzzles");
    assert!(friend.shows("Paste a code") && !friend.shows("Bank Shot"));
}

#[test]
fn the_daily_shot_counts_every_attempt_and_copies_its_result() {
    let (mut game, date) = (TestApp::at_menu(), today());
    game.click("Daily shot");
    game.expect("|Daily shot, ");
    game.fire_at(Aim {
        pitch: 0.0,
        yaw: 0.0,
        power: 1.0,
    });
    game.press("Backspace");
    game.fire_the_proof();
    game.wait_for("DAILY SHOT SOLVED");
    check(&mut game);
    let shots = game.puzzle_world().tanks[0].shots_fired + 1;
    let rings = "○".repeat(shots as usize - 1);
    let wanted = format!("Bankshot daily {date} {rings}● {shots} shots, 1-day streak");
    assert_eq!(clipboard::text(), wanted);
    assert_eq!(game.relaunch().app.context.progress.daily.streak(date), 1);
}

#[test]
fn the_aim_map_finds_the_cheap_answer_of_an_open_target() {
    let world = crate::fixtures::puzzle("size = [12, 6, 20]\ntank = [0, 6]\ntargets = [[0, -5]]");
    let (mut game, chosen) = (TestApp::at_menu(), Rc::new(Cell::new(None)));
    game.app
        .go(Next::open(AimMapScreen::new(&world, Rc::clone(&chosen))));
    game.wait_for_thread("Cheap answer");
    check(&mut game);
    game.click("Try the easiest aim");
    let (weapon, aim) = chosen.get().unwrap();
    let mut trial = crate::sim::Trial::fire(&world, 0, weapon, aim);
    while trial.step() {}
    assert!(!trial.world.tanks[1].is_alive());
}

#[test]
fn the_report_on_starting_places_can_be_stopped() {
    let mut game = TestApp::at_menu();
    let level = game.app.context.assets.room("court").unwrap().level;
    let screen = FairnessScreen::new(&mut game.app.context, level).unwrap();
    game.app.go(Next::open(screen));
    game.wait_until(|game| !game.shows("Played 0 of"));
    game.click("Stop");
    game.expect("Stopped after");
    check(&mut game);
}
