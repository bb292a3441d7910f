//! Plays the saves and replays of the second revision of the rules.
//! A failure here means that players' files would break: see tests/samples/README.md.

use std::path::Path;

use super::*;
use crate::sim::{Hosting, Mode, Revision};

type Moment = fn(&World) -> bool;

/// Each match, with the moment at which it was saved.
const MATCHES: [(&str, Mode, Moment); 3] = [
    ("campaign", Mode::Campaign, |world| {
        world.turn > 2 && is_firing_at_plates(world)
    }),
    ("tournament", Mode::Tournament, |world| {
        world.round == 2 && is_firing_at_plates(world)
    }),
    ("dungeon", Mode::Dungeon, |world| {
        let dungeon = &world.dungeon;
        let has_upgrades = dungeon.loadouts.iter().any(|own| !own.upgrades.is_empty());
        has_upgrades && !dungeon.bullets.is_empty()
    }),
];

fn is_firing_at_plates(world: &World) -> bool {
    !world.projectiles.is_empty() && world.tanks.iter().any(|tank| tank.plate > 0.0)
}

fn files_of(name: &str) -> [String; 2] {
    ["save", "replay"].map(|extension| format!("{name}.{extension}"))
}

/// The Tournament's save has what a host's has. The keys are nobody's.
fn hosting(mode: Mode) -> Option<Hosting> {
    (mode == Mode::Tournament).then(|| Hosting {
        secret: "5e".repeat(8),
        port: 40_000,
        seats: vec![None, Some(format!("58{}", "66".repeat(31)))],
        turn_seconds: Some(60),
    })
}

#[test]
fn each_replay_plays_to_its_end_with_every_hash_right() {
    for (name, mode, _) in MATCHES {
        let [_, replay] = files_of(name);
        let end = SECOND.play(&replay, |_, _| {});
        assert_eq!((end.setup.mode, end.revision), (mode, Revision(2)));
        SECOND.assert_written_as_read(&replay);
    }
}

#[test]
fn the_saves_open_whole_and_play_on_as_their_matches_did() {
    if let Some(folder) = std::env::var_os("BANKSHOT_RECORD_SAMPLES") {
        return record_saves(folder.as_ref());
    }
    for (name, mode, is_moment) in MATCHES {
        let [save, replay] = files_of(name);
        let opened = Save::from_bytes(&SECOND.read(&save)).expect(name);
        assert!(is_moment(&opened.world), "{name}");
        assert_eq!(opened.hosting, hosting(mode));
        assert!(SECOND.play_on(&save, &replay) > 0, "{name}");
        SECOND.assert_written_as_read(&save);
    }
}

fn record_saves(folder: &Path) {
    for (name, mode, is_moment) in MATCHES {
        let path = folder.join(name);
        let replay = fs::read(path.with_extension("replay")).unwrap();
        let mut playback = Playback::new(Recording::from_bytes(&replay).unwrap()).unwrap();
        while !is_moment(playback.world()) {
            assert!(
                playback.step(&mut Vec::new()).unwrap(),
                "{name} has no such moment"
            );
        }
        let save = Save {
            hosting: hosting(mode),
            ..playback.take_over()
        };
        fs::write(path.with_extension("save"), save.to_bytes().unwrap()).unwrap();
    }
}
