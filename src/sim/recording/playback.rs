//! Plays a recording again, and checks that it goes as it went.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::{Chapter, QUIET_TICKS, Recording, Save};
use crate::sim::{Command, Event, World};

/// A clone is cheap, and is a bookmark to come back to.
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
        let length = |chapters: &[Chapter]| chapters.iter().map(Chapter::played_ticks).sum::<u64>();
        let since_start = self.world.tick - chapters[self.chapter].start.world.tick;
        let played = length(&chapters[..self.chapter]) + since_start;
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
        self.world.tick >= self.end_tick() || self.world.outcome().is_some()
    }

    fn end_tick(&self) -> u64 {
        self.recording.chapters[self.chapter].played_end_tick()
    }

    /// A recording that stops in mid-shot needs no more commands to show how the shot ends.
    /// In an edited one the shot may never end.
    fn has_nothing_in_flight(&self) -> bool {
        !self.world.phase.is_shot_playing() || self.world.tick >= self.end_tick() + QUIET_TICKS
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
            hosting: None,
        }
    }
}
