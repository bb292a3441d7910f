//! Replays and saves.
//!
//! A recording is a list of chapters, one for each round or dungeon floor: a starting world, and
//! everyone's commands from there on. It holds the level and the rules too, so no later change to
//! packs, bots or placement can alter it. A hash at every turn shows where a playback went astray.

mod playback;
mod save;

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
pub use playback::Playback;
pub use save::{Hosting, Save, StoredSave};
use serde::{Deserialize, Serialize};

use crate::sim::{
    Action, Command, Event, Level, PackVersion, Rules, TICKS_PER_SECOND, TankIndex, World,
};

/// Real-time play has no turns, so it is hashed this often.
const REAL_TIME_CHECK_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
/// Longer than any shot lasts. This long after the last command or check, nothing more can happen.
const QUIET_TICKS: u64 = 10 * 60 * TICKS_PER_SECOND as u64;
const MAX_DAYS: u64 = 30;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    /// Each once, however many chapters use it.
    levels: Vec<Arc<Level>>,
    rules: Vec<Arc<Rules>>,
    chapters: Vec<Chapter>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Chapter {
    start: Snapshot,
    /// Each with the ticks since the one before it, which pack far better than the ticks themselves.
    commands: Vec<(u32, TankIndex, Action)>,
    last_command_tick: u64,
    checks: Vec<Check>,
    end_tick: u64,
    end_turn: u32,
}

impl Chapter {
    /// Where its playback stops. A game that was left running has a long end in which nothing happens.
    fn played_end_tick(&self) -> u64 {
        let last_check_tick = self.checks.last().map_or(0, |check| check.tick);
        let last_activity = self.last_command_tick.max(last_check_tick);
        self.end_tick.min(last_activity.saturating_add(QUIET_TICKS))
    }

    fn played_ticks(&self) -> u64 {
        self.played_end_tick().saturating_sub(self.start.world.tick)
    }
}

/// A world with its level and rules as places in the recording's lists.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Snapshot {
    level: usize,
    rules: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tour: Vec<usize>,
    world: World,
}

/// The world's hash after a tick, and the turn that was being played in it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Check {
    tick: u64,
    turn: u32,
    hash: u64,
}

impl Recording {
    pub fn new(world: &World) -> Recording {
        let mut recording = Recording {
            levels: Vec::new(),
            rules: Vec::new(),
            chapters: Vec::new(),
        };
        recording.continue_from(world);
        recording
    }

    /// Goes on in a world that commands did not lead to, such as a dungeon's next floor.
    pub fn continue_from(&mut self, world: &World) {
        let start = self.snapshot(world);
        let (tick, turn) = (world.tick, world.turn);
        self.chapters.push(Chapter {
            start,
            commands: Vec::new(),
            last_command_tick: tick,
            checks: Vec::new(),
            end_tick: tick,
            end_turn: turn,
        });
    }

    /// Steps the world and records it. True when a shot has just been fired or a turn has ended,
    /// which is the time to write the recording out.
    pub fn step(
        &mut self,
        world: &mut World,
        commands: &[Command],
        events: &mut Vec<Event>,
    ) -> bool {
        let (first_event, turn) = (events.len(), world.turn);
        let Some(chapter) = self
            .chapters
            .last_mut()
            .filter(|_| world.outcome().is_none())
        else {
            return false;
        };
        world.step(commands, events);
        for command in commands
            .iter()
            .filter(|command| command.tank < world.tanks.len())
        {
            chapter.commands.push((
                (world.tick - chapter.last_command_tick) as u32,
                command.tank,
                command.rounded().action,
            ));
            chapter.last_command_tick = world.tick;
        }
        (chapter.end_tick, chapter.end_turn) = (world.tick, world.turn);
        let happened = |is_wanted: fn(&Event) -> bool| events[first_event..].iter().any(is_wanted);
        if happened(|event| matches!(event, Event::RoundStarted { .. })) {
            self.continue_from(world);
            return true;
        }
        let ends_turn = happened(|event| {
            matches!(
                event,
                Event::TurnStarted { .. } | Event::RoundEnded { .. } | Event::MatchEnded(_)
            )
        });
        if ends_turn || (world.is_real_time() && world.tick.is_multiple_of(REAL_TIME_CHECK_TICKS)) {
            chapter.checks.push(Check {
                tick: world.tick,
                turn,
                hash: world.hash(),
            });
        }
        ends_turn
            || (!world.is_real_time() && happened(|event| matches!(event, Event::Fired { .. })))
    }

    /// The packs that it was made with, each once. They may have changed between a dungeon's floors.
    pub fn packs(&self) -> impl Iterator<Item = &PackVersion> {
        BTreeSet::from_iter(self.rules.iter().flat_map(|rules| &rules.packs)).into_iter()
    }

    fn snapshot(&mut self, world: &World) -> Snapshot {
        Snapshot {
            level: place_in(&mut self.levels, &world.level),
            rules: place_in(&mut self.rules, &world.rules),
            tour: Vec::from_iter(
                (world.tour.iter()).map(|level| place_in(&mut self.levels, level)),
            ),
            world: world.clone(),
        }
    }

    fn restore(&self, snapshot: &Snapshot) -> Result<World> {
        let (level, rules) = self
            .levels
            .get(snapshot.level)
            .zip(self.rules.get(snapshot.rules))
            .context("it lacks a level or rules")?;
        ensure!(
            snapshot.tour.len() <= World::MAX_TOUR_ROOMS,
            "it tours more than {} rooms",
            World::MAX_TOUR_ROOMS
        );
        let tour = (snapshot.tour.iter()).map(|&level| self.levels.get(level).cloned());
        Ok(World {
            tour: (tour.collect::<Option<_>>()).context("it lacks a room of its tour")?,
            level: Arc::clone(level),
            rules: Arc::clone(rules),
            ..snapshot.world.clone()
        })
    }

    /// Refuses a recording, read from outside, that could not be played.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.chapters.is_empty(), "it is empty");
        let ticks = (self.chapters.iter().map(Chapter::played_ticks)).fold(0, u64::saturating_add);
        ensure!(
            ticks <= MAX_DAYS * 24 * 60 * 60 * u64::from(TICKS_PER_SECOND),
            "it lasts more than {MAX_DAYS} days"
        );
        self.chapters.iter().try_for_each(|chapter| {
            ensure!(
                (chapter.start.world.tick..=chapter.end_tick).contains(&chapter.last_command_tick),
                "it has commands before its start or after its end"
            );
            self.restore(&chapter.start)?.check()
        })
    }
}

fn place_in<T: PartialEq>(list: &mut Vec<Arc<T>>, item: &Arc<T>) -> usize {
    list.iter()
        .position(|listed| Arc::ptr_eq(listed, item) || listed == item)
        .unwrap_or_else(|| {
            list.push(Arc::clone(item));
            list.len() - 1
        })
}
