//! What is on disk after storing, continuing, failing and tidying.

use std::fs::File;
use std::time::{Duration, SystemTime};

use super::*;
use crate::fixtures::{duel, edited};

fn stored(storage: &mut Storage, save: &Save) -> (Slot, Entry) {
    let mut slot = Slot::default();
    storage.store(&mut slot, save);
    let is_its = |entry: &&Entry| Some(entry.name()) == slot.name;
    let entry = storage.unfinished().iter().find(is_its).unwrap().clone();
    (slot, entry)
}

fn turn_in(entry: &Entry) -> u32 {
    let save = Save::from_bytes(&fs::read(&entry.path).unwrap());
    save.unwrap().world.turn
}

#[test]
fn a_match_has_no_file_before_its_first_shot_and_no_save_after_its_last() {
    let home = tempfile::tempdir().unwrap();
    let (mut storage, mut slot) = (Storage::new(home.path()), Slot::default());
    for (turns, saves, replays) in [(0, 0, 0), (1, 1, 1), (u32::MAX, 0, 1)] {
        storage.store(&mut slot, &duel(1, turns));
        assert_eq!(storage.unfinished().len(), saves);
        assert_eq!(storage.recent_replays().len(), replays);
    }
}

#[test]
fn a_damaged_save_is_set_aside_whole_and_the_one_before_it_is_offered() {
    let home = tempfile::tempdir().unwrap();
    let (mut storage, save) = (Storage::new(home.path()), duel(1, 1));
    let (_, older) = stored(&mut storage, &save);
    let sound = save.to_bytes().unwrap();
    let mut flipped = sound.clone();
    flipped[sound.len() / 2] ^= 4;
    for bytes in [&[][..], &sound[..sound.len() - 9], &flipped] {
        let (_, entry) = stored(&mut storage, &save);
        fs::write(&entry.path, bytes).unwrap();
        let message = storage.resume(&entry).err().unwrap().to_string();
        assert!(message.contains(&entry.name()) && message.contains("set aside"));
        assert_eq!(
            fs::read(entry.path.with_extension("damaged")).unwrap(),
            bytes
        );
        assert_eq!(storage.unfinished()[0].path, older.path);
    }
}

#[test]
fn a_newer_save_is_refused_by_name_and_outlives_tidying() {
    let home = tempfile::tempdir().unwrap();
    let (mut storage, save) = (Storage::new(home.path()), duel(1, 1));
    let (_, entry) = stored(&mut storage, &save);
    let newer = edited(&save.to_bytes().unwrap(), |json| json["format"] = 2.into());
    fs::write(&entry.path, &newer).unwrap();
    let message = storage.resume(&entry).err().unwrap().to_string();
    assert!(message.contains(&entry.name()) && message.contains("format 2"));
    assert!(storage.unfinished().is_empty());
    for _ in 0..SAVES_OF_EACH_MODE + 2 {
        stored(&mut storage, &save);
    }
    assert_eq!(storage.unfinished().len(), SAVES_OF_EACH_MODE);
    assert_eq!(fs::read(&entry.path).unwrap(), newer);
}

#[test]
fn two_games_that_play_on_from_one_save_keep_both_matches() {
    let home = tempfile::tempdir().unwrap();
    let [mut one, mut other] = [0; 2].map(|_| Storage::new(home.path()));
    let (mut slot, entry) = stored(&mut one, &duel(1, 1));
    let (_, mut others_slot) = other.resume(&entry).unwrap();
    assert_eq!(other.unfinished().len(), 1);
    one.store(&mut slot, &duel(1, 2));
    other.store(&mut others_slot, &duel(1, 1));
    one.unfinished();
    let mut turns: Vec<u32> = other.unfinished().iter().map(turn_in).collect();
    turns.sort();
    assert_eq!(turns, [2, 3]);
}

#[test]
fn a_folder_that_cannot_be_written_is_told_once_and_tried_again() {
    let home = tempfile::tempdir().unwrap();
    let obstacle = home.path().join("saves");
    fs::write(&obstacle, "").unwrap();
    let (mut storage, mut slot, save) = (Storage::new(home.path()), Slot::default(), duel(1, 1));
    let mut notices_of_storing = || {
        storage.store(&mut slot, &save);
        storage.unfinished();
        storage.take_notices().concat()
    };
    assert!(notices_of_storing().starts_with("The match is not saved"));
    assert_eq!(notices_of_storing(), "");
    fs::remove_file(&obstacle).unwrap();
    assert_eq!(notices_of_storing(), "The match is saved again");
}

#[test]
fn tidying_takes_the_oldest_of_a_mode_and_nothing_that_the_player_named() {
    let home = tempfile::tempdir().unwrap();
    let names = [
        "2030-01-01_00-00-00_0001_puzzle_a.replay",
        "2030-01-01_00-00-00_0002_puzzle_b.replay",
        "2030-01-01_00-00-00_0003_puzzle_c.replay",
        "2030-01-01_00-00-00_0004_classic_hall.replay",
        "my best shot.replay",
        ".bankshot-1-0.tmp",
        "notes.tmp",
    ];
    for (days, name) in (1..).zip(names) {
        let file = File::create(home.path().join(name)).unwrap();
        let age = Duration::from_secs(days * 24 * 60 * 60);
        file.set_modified(SystemTime::now() - age).unwrap();
    }
    tidy::keep_newest(home.path(), "replay", 2, |_| true);
    let is_left = names.map(|name| home.path().join(name).exists());
    assert_eq!(is_left, [true, true, false, true, true, false, true]);
}

#[test]
fn a_replay_that_is_kept_twice_has_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut storage = Storage::new(folder.path());
    for seed in [1, 1, 2] {
        let save = duel(seed, 1);
        storage.keep(&save.world, &save.recording);
    }
    assert_eq!(storage.kept_replays().len(), 2);
}
