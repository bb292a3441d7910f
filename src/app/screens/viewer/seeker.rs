//! A replay that can be wound both ways. A simulation only runs forward, so this bookmarks each
//! stop that it passes (a turn, or ten seconds of a dungeon), and winds on from the nearest.

use anyhow::Result;

use crate::sim::{Event, Phase, Playback, Recording, TICKS_PER_SECOND, World};

const SECOND: u64 = TICKS_PER_SECOND as u64;
const REAL_TIME_STOP_TICKS: u64 = 10 * SECOND;
/// Skipping back any later than this into a stop goes to its start, as on a CD player.
const JUST_BEGUN_TICKS: u64 = 2 * SECOND;

#[derive(Clone, Copy)]
enum Goal {
    Stop(u64),
    Tick(u64),
}

impl Goal {
    /// How the playback's place compares with the goal.
    fn compare(self, playback: &Playback) -> std::cmp::Ordering {
        match self {
            Goal::Stop(stop) => stop_of(playback).cmp(&stop),
            Goal::Tick(tick) => playback.ticks().0.cmp(&tick),
        }
    }
}

fn stop_of(playback: &Playback) -> u64 {
    match playback.world().is_real_time() {
        true => playback.ticks().0 / REAL_TIME_STOP_TICKS,
        false => playback.world().turn.into(),
    }
}

pub struct ReplaySeeker {
    pub playback: Playback,
    /// Why it goes no further, naming the turn.
    pub mismatch: Option<String>,
    /// In order, and never empty.
    bookmarks: Vec<Playback>,
    goal: Option<Goal>,
    /// For how long a player has only been thinking.
    idle_ticks: u64,
}

impl ReplaySeeker {
    pub fn new(recording: Recording) -> Result<Self> {
        let playback = Playback::new(recording)?;
        Ok(Self {
            bookmarks: vec![playback.clone()],
            playback,
            mismatch: None,
            goal: None,
            idle_ticks: 0,
        })
    }

    pub fn world(&self) -> &World {
        self.playback.world()
    }

    pub fn has_ended(&self) -> bool {
        self.playback.is_finished() || self.mismatch.is_some()
    }

    pub fn is_winding(&self) -> bool {
        self.goal.is_some()
    }

    /// Nothing has moved for a while, and there is nothing to miss.
    pub fn is_idle(&self) -> bool {
        self.idle_ticks > SECOND || self.world().phase == Phase::Shopping
    }

    pub fn share_played(&self) -> f32 {
        let (played, length) = self.playback.ticks();
        played as f32 / length.max(1) as f32
    }

    /// Plays a tick, or returns false at the end.
    pub fn step(&mut self, events: &mut Vec<Event>) -> bool {
        if self.has_ended() {
            return false;
        }
        let doing = |world: &World| {
            let tank = &world.tanks[world.active_tank];
            (tank.aim, tank.position, tank.weapon)
        };
        let before = doing(self.world());
        if let Err(error) = self.playback.step(events) {
            self.mismatch = Some(format!("{error:#}"));
            return false;
        }
        let world = self.world();
        let is_thinking = world.phase == Phase::Aiming && !world.is_real_time();
        let is_idle = is_thinking && events.is_empty() && doing(world) == before;
        self.idle_ticks = if is_idle { self.idle_ticks + 1 } else { 0 };
        if Some(stop_of(&self.playback)) > self.bookmarks.last().map(stop_of) {
            self.bookmarks.push(self.playback.clone());
        }
        true
    }

    pub fn skip_forward(&mut self) {
        let from = match self.goal {
            Some(Goal::Stop(stop)) => stop,
            _ => stop_of(&self.playback),
        };
        self.head_for(Goal::Stop(from + 1));
    }

    pub fn skip_back(&mut self) {
        let now = self.playback.ticks().0;
        let mut starts = self.bookmarks.iter().map(|mark| mark.ticks().0);
        let start = starts.rfind(|start| start + JUST_BEGUN_TICKS < now);
        self.head_for(Goal::Tick(start.unwrap_or(0)));
    }

    pub fn go_to_share(&mut self, share: f32) {
        let length = self.playback.ticks().1;
        self.head_for(Goal::Tick((length as f32 * share.clamp(0.0, 1.0)) as u64));
    }

    fn head_for(&mut self, goal: Goal) {
        let mut earlier = self.bookmarks.iter();
        let nearest = earlier.rfind(|mark| goal.compare(mark).is_le());
        let nearest = nearest.unwrap_or(&self.bookmarks[0]);
        if goal.compare(&self.playback).is_gt() || nearest.ticks().0 > self.playback.ticks().0 {
            (self.playback, self.mismatch) = (nearest.clone(), None);
        }
        (self.goal, self.idle_ticks) = (Some(goal), 0);
    }

    /// Goes a frame's worth of work towards where it was sent.
    pub fn wind(&mut self) {
        let max_ticks = if self.world().is_real_time() {
            120
        } else {
            3000
        };
        let mut events = Vec::new();
        for _ in 0..max_ticks {
            let is_short = |goal: Goal| goal.compare(&self.playback).is_lt();
            if !self.goal.is_some_and(is_short) || !self.step(&mut events) {
                self.goal = None;
                return;
            }
            events.clear();
        }
    }
}
