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
use crate::fixtures::{json_in, sample_path, walk};
use crate::sim::{Action, Command, Event, Playback, Recording, Save, World};

/// A folder of tests/samples.
struct Samples(&'static str);

const FIRST: Samples = Samples("format-1");
const SECOND: Samples = Samples("revision-2");

impl Samples {
    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(sample_path(self.0).join(name)).expect(name)
    }

    /// The names of its files of one kind.
    fn names(&self, extension: &str) -> Vec<String> {
        let entries = Entry::all_in(&sample_path(self.0), extension);
        assert!(!entries.is_empty());
        let name = |entry: &Entry| format!("{}.{extension}", entry.name());
        entries.iter().map(name).collect()
    }

    /// Plays to the end, which compares every stored hash on the way.
    fn play(&self, name: &str, mut watch: impl FnMut(&World, &[Event])) -> World {
        let mut playback =
            Playback::new(Recording::from_bytes(&self.read(name)).expect(name)).unwrap();
        let mut events = Vec::new();
        while playback.step(&mut events).expect(name) {
            watch(playback.world(), &events);
            events.clear();
        }
        playback.world().clone()
    }

    fn saved(&self, name: &str) -> World {
        Save::from_bytes(&self.read(name)).expect(name).world
    }

    /// The replay is of the same match, played further, so its hashes say how the save must go on.
    /// Gives the number of those that were compared.
    fn play_on(&self, save: &str, replay: &str) -> usize {
        let (mut world, json) = (self.saved(save), json_in(&self.read(replay)));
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
    fn assert_written_as_read(&self, name: &str) {
        let bytes = self.read(name);
        let again = match name.ends_with(".save") {
            true => Save::from_bytes(&bytes).expect(name).to_bytes(),
            false => Recording::from_bytes(&bytes).expect(name).to_bytes(),
        };
        assert!(json_in(&again.unwrap()) == json_in(&bytes), "{name}");
    }
}
