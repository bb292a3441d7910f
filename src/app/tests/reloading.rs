//! What a pack's maker sees on saving a file.

use std::fs;
use std::time::{Duration, Instant};

use super::*;
use crate::sim::{Controller, Mode, Playback};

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
    let played = |app: &TestApp| {
        let mut playback = Playback::new(app.app.recording().unwrap().clone()).unwrap();
        while playback.step(&mut Vec::new()).unwrap() {}
        playback.world().clone()
    };
    app.press("W W");
    let before = played(&app);

    fs::write(&room, "size = [60, 10, 30] # wider").unwrap();
    // Packs are looked at by the real clock.
    let deadline = Instant::now() + Duration::from_secs(60);
    while played(&app).level.size.x != 60.0 {
        assert!(Instant::now() < deadline, "the room never changed");
        std::thread::sleep(Duration::from_millis(50));
        app.send(&[]);
    }
    let (old, new) = (&before.tanks[0], &played(&app).tanks[0]);
    assert_eq!((old.position, old.aim), (new.position, new.aim));
}
