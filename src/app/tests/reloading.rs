//! What a pack's maker sees on saving a file.

use std::fs;

use super::*;
use crate::sim::{Controller, Mode};

#[test]
fn saving_a_room_reshapes_the_match_and_its_replay_follows() {
    let home = TempDir::new().unwrap();
    let (pack, room) = (
        home.path().join("pack"),
        home.path().join("pack/rooms/mine.toml"),
    );
    fs::create_dir_all(pack.join("rooms")).unwrap();
    fs::write(&room, "size = [40, 10, 30]").unwrap();
    let setup = Setup::new(Mode::Classic, &[Controller::Human; 2], 1);
    let mut app = TestApp::with(home, &[pack.display().to_string()], |context| {
        Box::new(Battle::in_room(context, "mine", &setup).unwrap())
    });
    app.press("W W");
    let before = app.recorded_world();

    fs::write(&room, "size = [60, 10, 30] # wider").unwrap();
    app.wait_until(|app| app.recorded_world().level.size.x == 60.0);
    let (old, new) = (&before.tanks[0], &app.recorded_world().tanks[0]);
    assert_eq!((old.position, old.aim), (new.position, new.aim));
}
