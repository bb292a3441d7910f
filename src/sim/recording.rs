//! Replays and saves.
//!
//! A recording is a list of chapters, one for each round or dungeon floor: a starting world, and
//! everyone's commands from there on. It holds the level and the rules too, so no later change to
//! packs, bots or placement can alter it. A hash at every turn shows where a playback went astray.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Action, Command, Event, Level, Rules, TICKS_PER_SECOND, TankIndex, World, stored};

/// Real-time play has no turns, so it is hashed this often.
const REAL_TIME_CHECK_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;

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

/// A world with its level and rules as places in the recording's lists.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Snapshot {
    level: usize,
    rules: usize,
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
    const KIND: &str = "replay";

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

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        stored::pack(Self::KIND, self)
    }

    /// An error is a `NewerFormat` if the file is sound but too new.
    pub fn from_bytes(bytes: &[u8]) -> Result<Recording> {
        let recording: Recording = stored::unpack(Self::KIND, bytes)?;
        recording.check().context("it is damaged")?;
        Ok(recording)
    }

    fn snapshot(&mut self, world: &World) -> Snapshot {
        Snapshot {
            level: place_in(&mut self.levels, &world.level),
            rules: place_in(&mut self.rules, &world.rules),
            world: world.clone(),
        }
    }

    fn restore(&self, snapshot: &Snapshot) -> Result<World> {
        let (level, rules) = self
            .levels
            .get(snapshot.level)
            .zip(self.rules.get(snapshot.rules))
            .context("it lacks a level or rules")?;
        Ok(World {
            level: Arc::clone(level),
            rules: Arc::clone(rules),
            ..snapshot.world.clone()
        })
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.chapters.is_empty(), "it is empty");
        self.chapters.iter().try_for_each(|chapter| {
            ensure!(
                chapter.last_command_tick <= chapter.end_tick,
                "it has commands after its end"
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

/// A match in progress: its state, and its recording so far.
pub struct Save {
    pub world: World,
    pub recording: Recording,
}

#[derive(Serialize, Deserialize)]
struct StoredSave {
    now: Snapshot,
    recording: Recording,
}

impl Save {
    const KIND: &str = "save";

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut recording = self.recording.clone();
        stored::pack(
            Self::KIND,
            &StoredSave {
                now: recording.snapshot(&self.world),
                recording,
            },
        )
    }

    /// An error is a `NewerFormat` if the file is sound but too new.
    pub fn from_bytes(bytes: &[u8]) -> Result<Save> {
        let StoredSave { now, recording } = stored::unpack(Self::KIND, bytes)?;
        let read = || {
            recording.check()?;
            let world = recording.restore(&now)?;
            world.check()?;
            ensure!(
                recording
                    .chapters
                    .last()
                    .is_some_and(|last| last.end_tick == world.tick),
                "its recording stops elsewhere"
            );
            Ok(world)
        };
        Ok(Save {
            world: read().context("it is damaged")?,
            recording,
        })
    }
}

/// Plays a recording. A clone is cheap, and is a bookmark to come back to.
#[derive(Clone)]
pub struct Playback {
    recording: Arc<Recording>,
    world: World,
    chapter: usize,
    /// How many of the chapter's commands and checks are behind it.
    commands_done: usize,
    checks_done: usize,
    last_command_tick: u64,
    commands: Vec<Command>,
}

impl Playback {
    pub fn new(recording: Recording) -> Result<Playback> {
        Playback::at_chapter(Arc::new(recording), 0)
    }

    fn at_chapter(recording: Arc<Recording>, chapter: usize) -> Result<Playback> {
        let world = recording.restore(&recording.chapters[chapter].start)?;
        Ok(Playback {
            last_command_tick: world.tick,
            world,
            recording,
            chapter,
            commands_done: 0,
            checks_done: 0,
            commands: Vec::new(),
        })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// How many it has played, and how many there are in all its chapters.
    pub fn ticks(&self) -> (u64, u64) {
        let chapters = &self.recording.chapters;
        let since_start =
            |chapter: &Chapter, tick: u64| tick.saturating_sub(chapter.start.world.tick);
        let length = |chapters: &[Chapter]| {
            chapters.iter().fold(0, |sum: u64, chapter| {
                sum.saturating_add(since_start(chapter, chapter.end_tick))
            })
        };
        let played = length(&chapters[..self.chapter])
            .saturating_add(since_start(&chapters[self.chapter], self.world.tick));
        (played, length(chapters).max(played))
    }

    /// Changes when the world is replaced by that of a new round or floor.
    pub fn chapter(&self) -> usize {
        self.chapter
    }

    /// The number of the last turn that was begun.
    pub fn last_turn(&self) -> u32 {
        self.recording
            .chapters
            .last()
            .map_or(1, |chapter| chapter.end_turn)
    }

    pub fn is_finished(&self) -> bool {
        self.chapter + 1 == self.recording.chapters.len()
            && self.is_at_chapter_end()
            && self.has_nothing_in_flight()
    }

    fn is_at_chapter_end(&self) -> bool {
        self.world.tick >= self.recording.chapters[self.chapter].end_tick
            || self.world.outcome().is_some()
    }

    /// A recording that stops in mid-shot needs no more commands to show how the shot ends.
    fn has_nothing_in_flight(&self) -> bool {
        !matches!(
            self.world.phase,
            super::Phase::Flying | super::Phase::Aftermath { .. }
        )
    }

    /// Plays a tick, or returns false at the end. It is an error, which names the turn, if the
    /// world no longer matches the one that was recorded.
    pub fn step(&mut self, events: &mut Vec<Event>) -> Result<bool> {
        if self.is_finished() {
            return Ok(false);
        }
        let has_next_chapter = self.chapter + 1 < self.recording.chapters.len();
        if self.is_at_chapter_end() && has_next_chapter {
            *self = Playback::at_chapter(Arc::clone(&self.recording), self.chapter + 1)?;
            return Ok(true);
        }
        let chapter = &self.recording.chapters[self.chapter];
        let (tick, round) = (self.world.tick + 1, self.world.round);
        self.commands.clear();
        while let Some(&(wait, tank, action)) = chapter.commands.get(self.commands_done)
            && self.last_command_tick + u64::from(wait) <= tick
        {
            self.commands.push(Command { tank, action });
            (self.commands_done, self.last_command_tick) = (self.commands_done + 1, tick);
        }
        self.world.step(&self.commands, events);
        if let Some(check) = chapter
            .checks
            .get(self.checks_done)
            .filter(|check| check.tick <= tick || self.world.outcome().is_some())
        {
            self.checks_done += 1;
            if check.hash != self.world.hash() {
                bail!(
                    "the replay does not match its recording at turn {} (tick {tick})",
                    check.turn
                );
            }
        }
        // A new round is taken from the recording at once, in case placement has changed since.
        if self.world.round != round && has_next_chapter {
            *self = Playback::at_chapter(Arc::clone(&self.recording), self.chapter + 1)?;
        }
        Ok(true)
    }

    /// Goes back or forward to the start of a turn, or to the end if there is no such turn.
    pub fn seek_turn(&mut self, turn: u32) -> Result<()> {
        let starts_before = |chapter: &Chapter| chapter.start.world.turn <= turn;
        let chapter = self
            .recording
            .chapters
            .iter()
            .rposition(starts_before)
            .unwrap_or(0);
        if turn <= self.world.turn || chapter > self.chapter {
            *self = Playback::at_chapter(Arc::clone(&self.recording), chapter)?;
        }
        let mut events = Vec::new();
        while self.world.turn < turn && self.step(&mut events)? {
            events.clear();
        }
        Ok(())
    }

    /// The match as it stands, with its recording up to here, to be played on from.
    pub fn take_over(&self) -> Save {
        let mut recording = Recording::clone(&self.recording);
        recording.chapters.truncate(self.chapter + 1);
        let chapter = &mut recording.chapters[self.chapter];
        chapter.commands.truncate(self.commands_done);
        chapter.checks.truncate(self.checks_done);
        (
            chapter.last_command_tick,
            chapter.end_tick,
            chapter.end_turn,
        ) = (self.last_command_tick, self.world.tick, self.world.turn);
        Save {
            world: self.world.clone(),
            recording,
        }
    }
}
