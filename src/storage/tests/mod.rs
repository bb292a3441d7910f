//! Stored files as a whole: the released samples, every stored name, and migrations.

mod migrations;
mod names;
mod revision_1;
mod revision_2;
mod whole_matches;

use std::fs;

use serde::Deserialize;
use serde_json::Value;

use super::Entry;
use crate::fixtures::{json_in, samples_folder, walk};
use crate::sim::{Action, Command, Event, Playback, Recording, Save, World};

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

/// Plays to the end, which compares every stored hash on the way.
fn play(name: &str, mut watch: impl FnMut(&World, &[Event])) -> World {
    let mut playback = Playback::new(Recording::from_bytes(&sample(name)).expect(name)).unwrap();
    let mut events = Vec::new();
    while playback.step(&mut events).expect(name) {
        watch(playback.world(), &events);
        events.clear();
    }
    playback.world().clone()
}

fn saved(name: &str) -> World {
    Save::from_bytes(&sample(name)).expect(name).world
}

/// The replay is of the same match, played further, so its hashes say how the save must go on.
/// Gives the number of those that were compared.
fn play_on(save: &str, replay: &str) -> usize {
    let (mut world, json) = (saved(save), json_in(&sample(replay)));
    let is_current = |chapter: &&Value| {
        let start = &chapter["start"]["world"];
        start["round"] == world.round && start["setup"]["floor"] == world.setup.floor
    };
    let mut chapters = json["content"]["chapters"].as_array().unwrap().iter();
    let chapter = chapters.find(is_current).expect(save);
    let mut tick = chapter["start"]["world"]["tick"].as_u64().unwrap();
    let commands = Vec::<(u64, usize, Action)>::deserialize(&chapter["commands"]).unwrap();
    let commands = Vec::from_iter(commands.into_iter().map(|(wait, tank, action)| {
        tick += wait;
        (tick, Command { tank, action })
    }));
    let checks = chapter["checks"].as_array().unwrap().iter();
    let later = checks.filter(|check| check["tick"].as_u64() > Some(world.tick));
    let checks = Vec::from_iter(later.take(3));
    for check in &checks {
        while Some(world.tick) < check["tick"].as_u64() && world.outcome().is_none() {
            let due = commands.iter().filter(|(tick, _)| *tick == world.tick + 1);
            world.step(&Vec::from_iter(due.map(|due| due.1)), &mut Vec::new());
        }
        assert_eq!(check["hash"], world.hash(), "{save}");
    }
    checks.len()
}

/// This pins how every value is written, those of rand and glam included.
fn assert_written_as_read(name: &str) {
    let bytes = sample(name);
    let again = match name.ends_with(".save") {
        true => Save::from_bytes(&bytes).expect(name).to_bytes(),
        false => Recording::from_bytes(&bytes).expect(name).to_bytes(),
    };
    assert!(json_in(&again.unwrap()) == json_in(&bytes), "{name}");
}
