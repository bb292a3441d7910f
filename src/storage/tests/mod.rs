//! Stored files as a whole: the released samples, every stored name, and migrations.

mod migrations;
mod names;
mod samples;
mod whole_matches;

use std::fs;

use serde_json::Value;

use super::Entry;
use crate::fixtures::{json_in, samples_folder, walk};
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
