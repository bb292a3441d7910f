//! Opens the released samples in the whole game. `storage::tests` plays them through.
//! A failure here means that players' files would break: see tests/samples/README.md.

use std::fs;

use super::*;
use crate::app::actions::KeyAction;
use crate::fixtures::sample_path;
use crate::sim::TICKS_PER_SECOND;

#[test]
fn saves_can_be_continued() {
    for name in [
        "format-1/tournament",
        "format-1/dungeon",
        "format-1/mason-falling-wall",
        "format-1/boss-fight",
        "revision-2/campaign",
        "revision-2/dungeon",
    ] {
        let bytes = fs::read(sample_path(&format!("{name}.save"))).unwrap();
        let saved_tick = Save::from_bytes(&bytes).expect(name).world.tick;
        let game = TestApp::at_menu();
        crate::files::write_atomically(&game.home.path().join("saves/old.save"), &bytes).unwrap();
        let mut game = game.relaunch();
        game.click("Continue");
        if game.shows("Resume") {
            game.click("Resume");
        }
        game.wait(6.0);
        assert!(
            game.world().tick > saved_tick + u64::from(TICKS_PER_SECOND),
            "{name}"
        );
    }
}

#[test]
fn settings_and_progress_are_read_with_no_complaint() {
    let folder = sample_path("format-1");
    let profile = Profile::load_from(&folder, &folder, &[]).unwrap();
    assert_eq!(profile.complaints, [""; 0]);
    let (settings, progress) = (&profile.settings, &profile.progress);
    assert_eq!((settings.window_size, settings.shake), ((800, 600), false));
    assert_eq!(settings.keys.keys(KeyAction::Fire), [Key::Char('é')]);
    assert_eq!(profile.packs, ["neon"]);
    assert_eq!(progress.stars.values().sum::<u8>(), 5);
}

#[test]
fn packs_with_and_without_a_format_load_with_no_complaint() {
    let packs = ["format-1/pack", "format-1/pack-with-no-format"].map(sample_path);
    let mut assets = Assets::load(&packs).unwrap();
    assert_eq!(assets.room("cellar").unwrap().level.size.x, 30.0);
    for (name, width) in [("cellar_wall", 8), ("floor", 4)] {
        let texture = assets.texture(name);
        assert_eq!(assets[texture].frames[0].mip(0).width, width);
    }
    assert_eq!(assets.take_notices().len(), 0);
}

#[test]
fn the_second_revisions_settings_and_progress_are_read_whole() {
    let folder = sample_path("revision-2");
    let profile = Profile::load_from(&folder, &folder, &[]).unwrap();
    assert_eq!(profile.complaints, [""; 0]);
    let (settings, progress) = (&profile.settings, &profile.progress);
    assert_eq!(
        [&settings.name, &settings.tank, &settings.relay],
        ["Zoë", "scout", "none"]
    );
    assert!(!settings.slow_motion && !settings.look.is_empty());
    assert_eq!(progress.medals_of("plate_armour"), [true, false, true]);
    assert_eq!(progress.stars_of("code:1a2b3c4d"), Some(2));
    assert!(progress.solutions_seen.contains("04_bank_shot"));
    let day = progress.daily.on(jiff::civil::date(2027, 1, 2));
    assert!(day.shots == 5 && day.solved && day.out_of_turn && day.shown);
}
