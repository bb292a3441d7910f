//! What is on disk after storing, continuing, failing and tidying.

use std::fs::File;
use std::time::{Duration, SystemTime};

use super::*;
use crate::fixtures::{duel, edited};
use crate::storage::cleanup::{RECENT_REPLAYS_OF_EACH_MODE, SAVES_OF_EACH_MODE};

fn stored(storage: &mut Storage, save: &Save) -> (Slot, Entry) {
    let mut slot = Slot::default();
    storage.store(&mut slot, save);
    storage.expire_saves();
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
    let newer = edited(&save.to_bytes().unwrap(), |json| {
        json["content"]["now"]["world"]["fog"] = true.into();
    });
    fs::write(&entry.path, &newer).unwrap();
    let message = storage.resume(&entry).err().unwrap().to_string();
    assert!(message.contains(&entry.name()) && message.contains("newer"));
    assert!(storage.unfinished().is_empty());
    for _ in 0..SAVES_OF_EACH_MODE + 2 {
        stored(&mut storage, &save);
    }
    assert_eq!(storage.unfinished().len(), SAVES_OF_EACH_MODE + 1);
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

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

fn set_date(path: &Path, date: SystemTime) {
    let file = File::options().write(true).open(path).unwrap();
    file.set_modified(date).unwrap();
}

#[test]
fn tidying_takes_the_oldest_of_a_mode_and_nothing_that_the_player_named() {
    let home = tempfile::tempdir().unwrap();
    let (mut storage, save) = (Storage::new(home.path()), duel(1, 1));
    let newer = (0..RECENT_REPLAYS_OF_EACH_MODE - 1)
        .map(|tag| format!("2030-01-01_00-00-00_{tag:04}_classic_hall.replay"));
    let older = [
        "2030-01-01_00-00-00_aaaa_classic_hall.replay",
        "2030-01-01_00-00-00_bbbb_puzzle_a.replay",
        "my best shot.replay",
        ".bankshot-1-0.tmp",
        "notes.tmp",
    ];
    let (folder, bytes) = (
        storage.folders.recent.clone(),
        save.recording.to_bytes().unwrap(),
    );
    fs::create_dir_all(&folder).unwrap();
    for (days, name) in (1..).zip(newer.chain(older.map(String::from))) {
        fs::write(folder.join(&name), &bytes).unwrap();
        set_date(&folder.join(name), SystemTime::now() - DAY * days);
    }
    stored(&mut storage, &save);
    let is_left = older.map(|name| folder.join(name).exists());
    assert_eq!(is_left, [false, true, true, false, true]);
    assert_eq!(
        storage.recent_replays().len(),
        RECENT_REPLAYS_OF_EACH_MODE + 2
    );
}

#[test]
fn a_save_goes_only_after_a_warning_and_never_the_newest_though_the_clock_was_set_back() {
    let home = tempfile::tempdir().unwrap();
    let (mut storage, save) = (Storage::new(home.path()), duel(1, 1));
    let mut earlier = Vec::new();
    for days in 1..=SAVES_OF_EACH_MODE as u32 {
        let (_, entry) = stored(&mut storage, &save);
        set_date(&entry.path, SystemTime::now() + DAY * (100 + days));
        earlier.push(entry);
    }
    assert_eq!(storage.take_notices(), [""; 0]);

    let (_, sixth) = stored(&mut storage, &save);
    assert_eq!(storage.unfinished()[0].path, sixth.path);
    assert!(
        storage
            .take_notices()
            .concat()
            .contains("oldest (Classic, hall")
    );
    assert!(earlier[0].path.exists() && earlier[0].is_expiring());

    stored(&mut storage, &save);
    assert_eq!(storage.unfinished()[1].path, sixth.path);
    assert!(!earlier[0].path.exists() && !earlier[0].is_expiring());

    // Continuing the one that is to go next reprieves it.
    let (continued, mut slot) = storage.resume(&earlier[1]).unwrap();
    storage.store(&mut slot, &continued);
    stored(&mut storage, &save);
    assert!(storage.folders.save(&slot.name.unwrap()).exists());
}

#[test]
fn a_recording_replaces_a_file_only_once_the_match_has_begun() {
    let home = tempfile::tempdir().unwrap();
    let (mut storage, path) = (Storage::new(home.path()), home.path().join("old.replay"));
    fs::write(&path, "precious").unwrap();
    let mut slot = Slot::recording_to(path.clone(), &duel(1, 0).recording).unwrap();
    for (turns, is_old) in [(0, true), (1, false)] {
        storage.store(&mut slot, &duel(1, turns));
        storage.writer.wait();
        assert_eq!(fs::read(&path).unwrap() == b"precious", is_old);
    }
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
