//! Any one field of a stored file, edited by hand: the file plays or is refused, and never hangs
//! or crashes the game. In place of a seeded few, `BANKSHOT_EDITS=/tanks` tries every edit whose
//! JSON pointer contains that, and `BANKSHOT_EDITS=/` tries them all.

use std::collections::BTreeSet;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};

use super::*;
use crate::app::settings::Settings;
use crate::fixtures::{fresh_saves, json_in, sample_path, walk};
use crate::sim::{Action, Command, SimRng};
use crate::storage::progress::Progress;
use crate::storage::toml_file::{self, Contents};

fn doubled(items: &[Value]) -> Vec<Value> {
    [items, items].concat()
}

/// Each is a pointer and what to put there. Items of a long list stand for one another.
fn edits_of(document: &Value, tried: &mut BTreeSet<String>) -> Vec<(String, Value)> {
    let mut edits = Vec::new();
    walk(document, "", "", &mut |value, pointer, shape| {
        let values = match value {
            Value::Number(number) if number.is_f64() => json!([0, -1, 1e-30, 9e4, 3e38, -3e38]),
            Value::Number(_) => json!([0, 7, u8::MAX, u16::MAX, u32::MAX, u64::MAX]),
            Value::Null => json!([0, 9999, u64::MAX]),
            Value::Bool(is_set) => json!([!is_set]),
            Value::String(_) => json!(["", "\u{1b}[31m../漢\n".repeat(99), "flying", "puzzle"]),
            Value::Array(items) if items.is_empty() => return,
            Value::Array(items) => json!([[], items[1..], doubled(items)]),
            Value::Object(_) => json!([null]),
        };
        if tried.insert(format!("{shape} {}", value.is_null())) {
            let values = values.as_array().unwrap().iter();
            edits.extend(values.map(|value| (pointer.to_owned(), value.clone())));
        }
    });
    edits
}

fn saves() -> Vec<Vec<u8>> {
    let names = [
        "teams-darts",
        "teams-fire-and-limpet",
        "mason-falling-wall",
        "boss-fight",
    ];
    let read = |name| fs::read(sample_path("format-1").join(format!("{name}.save"))).unwrap();
    let mut saves = names.map(read).to_vec();
    saves.push(read("teams-shop"));
    saves.extend(fresh_saves().iter().map(|save| save.to_bytes().unwrap()));
    saves
}

fn play(save: Save, is_of_recording: bool) {
    if is_of_recording {
        let mut playback = Playback::new(save.recording).unwrap();
        while let Ok(true) = playback.step(&mut Vec::new()) {}
        return;
    }
    let mut world = save.world.clone();
    let everyone = |action| (0..8).map(move |tank| Command { tank, action });
    let commands = Vec::from_iter(everyone(Action::Fire).chain(everyone(Action::LeaveShop)));
    (0..500).for_each(|_| world.step(&commands, &mut Vec::new()));
    let mut game = Game::resume(save);
    (0..3).for_each(|_| _ = game.tick());
}

fn show(save: Save) {
    let mut app = TestApp::at_menu();
    app.resume(Game::resume(save));
    app.wait(0.2);
    app.look();
}

#[test]
fn an_edited_save_or_its_recording_plays_or_is_refused() {
    let (saves, mut tried, mut edits) = (saves(), BTreeSet::new(), Vec::new());
    for (index, save) in saves.iter().enumerate() {
        // The shop's save goes on to a new round, which reads what the others never do.
        if index == 4 {
            tried
                .retain(|shape: &String| !shape.contains("/levels/") && !shape.contains("/setup/"));
        }
        let own = edits_of(&json_in(save), &mut tried).into_iter();
        // A chapter's start is read as the save's own world is.
        edits.extend(
            own.filter(|edit| !edit.0.contains("/start/world/"))
                .map(|edit| (save, edit)),
        );
    }
    let (mut rng, one_in) = (SimRng::new(14), edits.len() / 120);
    let wanted = std::env::var("BANKSHOT_EDITS").ok();
    edits.retain(|(_, (pointer, _))| match &wanted {
        Some(part) => pointer.contains(part),
        None => rng.below(one_in) == 0,
    });
    let (mut accepted, mut crashes) = (0, Vec::new());
    for (original, (pointer, value)) in &edits {
        let case = format!("{pointer} = {:.60}", value.to_string());
        println!("{case}");
        let bytes = edited(original, |json| {
            *json.pointer_mut(pointer).unwrap() = value.clone()
        });
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let Ok(save) = Save::from_bytes(&bytes) else {
                return;
            };
            accepted += 1;
            play(save.clone(), pointer.contains("/chapters"));
            if accepted % 16 == 0 {
                show(save);
            }
        }));
        crashes.extend(outcome.is_err().then_some(case));
    }
    assert_eq!(crashes, [""; 0]);
    assert!(wanted.is_some() || (edits.len() / 5..edits.len()).contains(&accepted));
}

#[test]
fn an_edited_setting_or_score_costs_nothing_else() {
    fn check<T: Contents>(name: &str) {
        let text = fs::read_to_string(sample_path("format-1").join(name)).unwrap();
        let original = json!(text.parse::<toml::Table>().unwrap());
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        let read = |document: &Value| {
            fs::write(&path, toml::to_string(document).ok()?).unwrap();
            Some(json!(toml_file::load::<T>(&path).0))
        };
        let (before, mut rng) = (read(&original).unwrap(), SimRng::new(14));
        let edits = edits_of(&original, &mut BTreeSet::new());
        for (pointer, value) in edits
            .iter()
            .filter(|edit| edit.0 != "/format" && rng.below(8) == 0)
        {
            let mut document = original.clone();
            *document.pointer_mut(pointer).unwrap() = value.clone();
            let Some(after) = read(&document) else {
                continue;
            };
            let key = pointer.split('/').nth(1).unwrap();
            let mut others = before
                .as_object()
                .unwrap()
                .iter()
                .filter(|(other, _)| *other != key);
            assert!(
                others.all(|(other, was)| after[other] == *was),
                "{pointer} = {value}"
            );
        }
    }
    check::<Settings>("settings.toml");
    check::<Progress>("progress.toml");
}

#[test]
fn a_recording_whose_end_was_moved_far_off_stops_soon_after_the_last_thing_in_it() {
    let save = played(world(Mode::Classic, &[ROOKIE; 2], 1), |world| {
        world.turn > 1
    });
    let bytes = edited(&save.recording.to_bytes().unwrap(), |json| {
        json["content"]["chapters"][0]["end_tick"] = u64::MAX.into();
    });
    let playback = Playback::new(Recording::from_bytes(&bytes).unwrap()).unwrap();
    assert_eq!(playback.ticks().1, save.world.tick + 10 * 60 * 60);
}
