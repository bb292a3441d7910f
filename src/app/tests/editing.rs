//! The editor, by its buttons and with the pointer in its view.

use std::fs;
use std::path::PathBuf;

use super::*;
use crate::app::screens::{Editor, MakeScreen};
use crate::editor::works::Work;

const BANK_SHOT: &str = "\
# By hand.\r
title = 'Bank'\r
lesson = ''\r
size = [24, 12, 32]\r
par = 3  # generous\r
weapons = { shell = 12 }\r
tank = [0, 10]\r
targets = [[0, -10]]\r
target_life = 20\r
walls = [{ material = 'brick', position = [-4, 6, 0], size = [16, 12, 1] }]\r
";

/// The middle of the view, in a test's window.
const MIDDLE: Vec2 = Vec2::new(254.0, 217.0);

impl TestApp {
    fn editing(text: &str) -> (Self, PathBuf) {
        let home = TempDir::new().unwrap();
        let path = home.path().join("bank.toml");
        fs::write(&path, text).unwrap();
        let open = |context: &mut Context| -> Box<dyn Screen> {
            Box::new(Editor::new(context, Work::open(&path).unwrap()))
        };
        (Self::with(home, &[], open), path)
    }

    fn making(row: &str) -> Self {
        let mut game = Self::at_menu();
        game.click("Make");
        game.click(row);
        game
    }

    fn drag(&mut self, from: Vec2, to: Vec2) {
        self.lines();
        self.send(&[
            InputEvent::PointerMoved(from),
            InputEvent::ButtonDown(Button::Left),
        ]);
        self.send(&[InputEvent::PointerMoved(from.midpoint(to))]);
        self.send(&[
            InputEvent::PointerMoved(to),
            InputEvent::ButtonUp(Button::Left),
        ]);
    }

    /// The middle of one of the palette's pictures.
    fn item(index: usize) -> Vec2 {
        Vec2::new(54.0 + 32.0 * index as f32, 448.0)
    }

    fn saved(&mut self, file: &str) -> String {
        self.wait(1.5);
        fs::read_to_string(self.home.path().join("packs/my_works").join(file)).unwrap()
    }
}

#[test]
fn a_wall_is_carried_from_the_palette_and_dragged_and_each_is_one_step_to_undo() {
    let mut game = TestApp::making("A new puzzle");
    game.click("Top");
    game.drag(TestApp::item(0), MIDDLE);
    game.expect("WALL");
    let placed = game.saved("puzzles/my_puzzle.toml");
    assert!(
        placed.contains("{ material = \"stone\", position = [0, 3, 0], size = [8, 6, 1] }"),
        "{placed}"
    );
    game.drag(MIDDLE, MIDDLE - Vec2::X * 250.0);
    let moved = game.saved("puzzles/my_puzzle.toml");
    assert!(
        moved.contains("position = [-10, 3, 0]"),
        "it stops at the west wall: {moved}"
    );
    game.press("Ctrl Z");
    assert_eq!(game.saved("puzzles/my_puzzle.toml"), placed);
    game.press("Ctrl Z");
    assert!(!game.saved("puzzles/my_puzzle.toml").contains("walls"));
}

#[test]
fn winning_stores_the_proof_suggests_a_par_and_leaves_no_stars_or_save() {
    let (mut game, path) = TestApp::editing(BANK_SHOT);
    game.expect("Not proved yet");
    game.click("▶ Play");
    // From the lowest pitch and a power of 25, to the aim of the bundled puzzle that this is.
    game.press(
        &("S ".repeat(110) + &"W ".repeat(34) + &"D ".repeat(50) + &"R ".repeat(31) + "Space"),
    );
    game.wait_for("PROVED");
    game.click("Make the par 1");
    game.wait_for_thread("Proved in 1 shot");
    game.wait(1.5);
    let proof = "solution = [\r\n    { pitch = 19, yaw = -50, power = 56 },\r\n]\r\n";
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        BANK_SHOT.replace("par = 3", "par = 1") + proof
    );
    assert!(game.app.context.progress.stars.is_empty());
    assert!(!game.relaunch().shows("Continue"));
}

#[test]
fn a_finding_leads_to_its_piece_and_bars_play() {
    let (mut game, _) = TestApp::editing(&format!(
        "{BANK_SHOT}blocks = [{{ material = 'wood', at = [40, 0] }}]"
    ));
    let finding = game
        .lines()
        .into_iter()
        .find(|(line, _)| line.starts_with("Nothing can stand"));
    game.click(&finding.unwrap().0);
    game.expect("BLOCKS");
    game.press("F5");
    game.click("40");
    game.send(&[InputEvent::Text('8')]);
    game.press("Enter");
    game.wait_for_thread("Not proved yet");
}

#[test]
fn a_change_from_outside_during_an_edit_is_put_to_the_player() {
    let (mut game, path) = TestApp::editing(BANK_SHOT);
    game.press("Ctrl A");
    game.press("Right");
    fs::write(&path, BANK_SHOT.replace("Bank", "Theirs")).unwrap();
    game.wait_for("TWO VERSIONS");
    game.click("Keep both");
    game.wait(1.5);
    assert!(fs::read_to_string(&path).unwrap().contains("Theirs"));
    assert!(
        fs::read_to_string(path.with_file_name("bank_2.toml"))
            .unwrap()
            .contains("'Bank'")
    );
}

#[test]
fn a_floor_is_painted_in_one_step_and_tried_with_no_score_kept() {
    let mut game = TestApp::making("A new floor");
    game.click("Enemies");
    game.drag(TestApp::item(0), TestApp::item(0));
    game.drag(
        MIDDLE + Vec2::new(-40.0, 25.0),
        MIDDLE + Vec2::new(35.0, 25.0),
    );
    assert!(game.saved("floors/my_floor.toml").contains("cccc"));
    game.press("Ctrl Z");
    assert!(!game.saved("floors/my_floor.toml").contains('c'));
    game.press("F5");
    game.wait(1.0);
    assert!(!game.shows("Enemies"));
    game.press("F5");
    game.expect("Enemies");
    assert!(game.app.context.progress == Default::default());
    assert!(!game.app.context.assets.has_draft());
}

#[test]
fn a_puzzle_is_remixed_from_its_pause_menu() {
    for (is_solved, status) in [(false, "Not proved yet"), (true, "Proved in 1 shot")] {
        let mut game = TestApp::with(TempDir::new().unwrap(), &[], |context| {
            Box::new(Battle::puzzle(context, "04_bank_shot").unwrap())
        });
        if is_solved {
            let stars = &mut game.app.context.progress.stars;
            stars.insert("04_bank_shot".into(), 3);
        }
        game.press("Esc");
        game.click("Remix");
        game.expect("Bank Shot remix");
        game.expect(status);
        game.click("Aim map");
        game.expect(if is_solved { "AIM MAP" } else { "WIN IT FIRST" });
    }
}

#[test]
fn the_list_of_works_has_a_backdrop_when_it_is_the_first_screen() {
    let home = TempDir::new().unwrap();
    let pack = home.path().join("pack");
    let mut game = TestApp::with(home, &[], |_| Box::new(MakeScreen::for_pack(pack)));
    game.app.draw(&mut game.frame);
    game.wait(0.1);
    game.app.draw(&mut game.frame);
    let top_row = &game.frame.pixels[..game.frame.width];
    assert!(top_row.iter().any(|pixel| *pixel != top_row[0]));
}

#[test]
fn the_editor_fits() {
    for row in ["A new puzzle", "A new room", "A new floor"] {
        let mut game = TestApp::making(row);
        game.drag(TestApp::item(0), MIDDLE);
        layouts::check(&mut game);
    }
}
