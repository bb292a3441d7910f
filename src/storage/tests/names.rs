//! Pins the name of every key and variant in saves and replays, whether or not a sample uses it.
//!
//! An unknown name makes the reader list those that it knows in that place. So putting one in every
//! place of the samples and of today's matches draws out all that this version can read.

use std::collections::BTreeSet;

use serde_json::json;

use super::*;
use crate::fixtures::fresh_saves;
use crate::sim::{Hosting, StoredSave};
use crate::strict::{self, Fault, Mismatch};

/// Each as `owner: name`, where the owner is the key that holds the struct or the enum.
fn known_names() -> BTreeSet<String> {
    let (mut names, mut tried) = (BTreeSet::new(), BTreeSet::new());
    for save in matches() {
        let content = serde_json::to_value(StoredSave::of(&save)).unwrap();
        let mut probe = content.clone();
        walk(&content, "", "", &mut |value, pointer, shape| {
            let owner = shape
                .rsplit('/')
                .find(|step| step.starts_with(char::is_alphabetic));
            let owner = owner.unwrap_or("content");
            let (kind, unknown) = match value {
                Value::String(_) => (String::new(), json!("?")),
                Value::Object(object) => {
                    let mut object = object.clone();
                    let keys = Vec::from_iter(object.keys().cloned()).join(" ");
                    // An enum's variant is an object's only key, so the unknown one must come first.
                    object.retain(|_, _| keys.contains(' '));
                    object.insert("?".into(), Value::Null);
                    (keys, object.into())
                }
                _ => return,
            };
            if !tried.insert((owner.to_owned(), kind)) {
                return;
            }
            let original = std::mem::replace(probe.pointer_mut(pointer).unwrap(), unknown);
            let mismatch = strict::read::<StoredSave>(&probe).err();
            *probe.pointer_mut(pointer).unwrap() = original;
            if let Some(Fault::Unknown { known, .. }) = mismatch.as_ref().map(Mismatch::fault) {
                // Beside a flattened enum, serde lists only the variant's keys.
                let written = value
                    .as_object()
                    .into_iter()
                    .flat_map(|object| object.keys());
                let all = known.iter().copied().chain(written.map(String::as_str));
                names.extend(all.map(|name| format!("{owner}: {name}")));
            }
        });
    }
    names
}

fn matches() -> Vec<Save> {
    let mut all = fresh_saves();
    for samples in [FIRST, SECOND] {
        for name in samples.names("save") {
            all.push(Save::from_bytes(&samples.read(&name)).unwrap());
        }
    }
    let mut classic =
        Playback::new(Recording::from_bytes(&FIRST.read("classic.replay")).unwrap()).unwrap();
    classic.seek_turn(u32::MAX).unwrap();
    let hosting = Some(Hosting::default());
    all.push(Save {
        hosting,
        ..classic.take_over()
    });
    all
}

fn listed(path: &str) -> BTreeSet<String> {
    let text = fs::read_to_string(sample_path(path)).unwrap();
    let lines = text.lines().filter_map(|line| line.split_once(": "));
    lines
        .flat_map(|(owner, names)| names.split(' ').map(move |name| format!("{owner}: {name}")))
        .collect()
}

#[test]
fn every_released_name_is_still_known_and_every_new_one_is_listed() {
    let (known, released) = (known_names(), listed("format-1/names.txt"));
    let lost = Vec::from_iter(released.difference(&known));
    assert!(lost.is_empty(), "released files have these: {lost:?}");
    let (new, listed) = (&known - &released, listed("new-names.txt"));
    let unlisted = Vec::from_iter(new.symmetric_difference(&listed));
    assert!(
        unlisted.is_empty(),
        "tests/samples/new-names.txt differs in {unlisted:?}"
    );
}
