//! Stored files as a whole: the released samples, every stored name, and migrations.

mod migrations;
mod names;
mod samples;

use std::fs;

use serde_json::Value;

use super::Entry;
use crate::fixtures::{json_in, samples_folder};
use crate::sim::{Playback, Recording, Save};

fn sample(name: &str) -> Vec<u8> {
    fs::read(samples_folder().join(name)).expect(name)
}

/// Each with its file's name, in the order of those.
fn samples(extension: &str) -> Vec<(String, Vec<u8>)> {
    let entries = Entry::all_in(&samples_folder(), extension).into_iter();
    let names = entries.map(|entry| crate::files::name_of(&entry.path));
    let mut all: Vec<_> = names.map(|name| (name.clone(), sample(&name))).collect();
    all.sort();
    assert!(!all.is_empty());
    all
}

/// Visits every value in a document, with its JSON pointer and its shape, which is the pointer with
/// `*` for each place in a long list.
fn walk(value: &Value, pointer: &str, shape: &str, visit: &mut impl FnMut(&Value, &str, &str)) {
    /// The longest list that may be a tuple, whose items are of different types.
    const LONGEST_TUPLE: usize = 4;
    visit(value, pointer, shape);
    for (key, inner) in value.as_object().into_iter().flatten() {
        walk(
            inner,
            &format!("{pointer}/{key}"),
            &format!("{shape}/{key}"),
            visit,
        );
    }
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    let is_tuple = items.len() <= LONGEST_TUPLE && !items.iter().all(Value::is_object);
    for (index, item) in items.iter().enumerate() {
        let step = if is_tuple {
            index.to_string()
        } else {
            "*".to_owned()
        };
        walk(
            item,
            &format!("{pointer}/{index}"),
            &format!("{shape}/{step}"),
            visit,
        );
    }
}
