//! What `pack check` says of puzzles, and of the gadgets in rooms.

use super::{Scratch, assert_messages};

const UNSOLVED: &str = "title = 'Mine'\nlesson = ''\npar = 1\nweapons = { shell = 5 }\ntank = [0, 12]\ntargets = [[4, -6]]\n";

#[test]
fn a_missing_solution_and_one_that_misses_are_only_warnings() {
    let missing = format!("{UNSOLVED}solution = [{{ pitch = 80, yaw = 180, power = 30 }}]");
    let report = (Scratch::new().with("puzzles/a.toml", UNSOLVED))
        .with("puzzles/b.toml", missing)
        .check();
    assert_messages(
        &report.warnings,
        &[
            &["puzzles/a.toml", "no `solution` yet"],
            &["puzzles/b.toml:7:", "does not win"],
        ],
    );
    assert_messages(&report.errors, &[]);
}

#[test]
fn rules_that_break_bundled_puzzles_are_reported_once() {
    let report = Scratch::new()
        .with("rules.toml", "[flight]\ngravity = 4")
        .check();
    assert_messages(
        &report.warnings,
        &[&["rules.toml", "solution", "01_find_the_range"]],
    );
}

#[test]
fn a_wrong_gadget_in_a_room_is_reported_at_its_line() {
    let room = "size = [30, 9, 30]\n[gadgets]\nbumpers = [
        { position = [0, 0, 0], facing = [0, 1, 0] },
        { position = [0, 0, 99], facing = [0, 1, 0] },\n]";
    let report = Scratch::new().with("rooms/a.toml", room).check();
    assert_messages(&report.errors, &[&["rooms/a.toml:5:", "outside the room"]]);
}
