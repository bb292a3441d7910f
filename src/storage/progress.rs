//! What the player has achieved: progress.toml.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::daily::DailyLog;
use super::migration::{self, Migrations};
use super::toml_file::Contents;
use crate::sim::World;

pub const FILE: &str = "progress.toml";
pub const MAX_STARS: u8 = 3;
pub const MAX_RUNS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// These are not shown again.
    pub hints_followed: BTreeSet<String>,
    /// The best result of each solved puzzle, by its name.
    pub stars: BTreeMap<String, u8>,
    /// The puzzles whose whole solution has been shown.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub solutions_seen: BTreeSet<String>,
    /// For each campaign match that has been won, by its name: the win, and the two for style.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub medals: BTreeMap<String, [bool; 3]>,
    #[serde(default, skip_serializing_if = "DailyLog::is_empty")]
    pub daily: DailyLog,
    pub dungeon: BestScores,
}

impl Progress {
    /// The best of both, since another running game may have been played meanwhile.
    pub fn joined_with(mut self, other: Progress) -> Progress {
        self.hints_followed.extend(other.hints_followed);
        self.solutions_seen.extend(other.solutions_seen);
        for (puzzle, stars) in &other.stars {
            self.award(puzzle, *stars);
        }
        for (name, medals) in &other.medals {
            self.award_medals(name, *medals);
        }
        self.daily.join(other.daily);
        self.dungeon.deepest_floor = self.dungeon.deepest_floor.max(other.dungeon.deepest_floor);
        for run in other.dungeon.runs {
            self.dungeon.note(run);
        }
        self
    }

    /// Format 1 may spell a name as macOS spells its file, with each accent apart from its letter.
    pub fn stars_of(&self, puzzle: &str) -> Option<u8> {
        let decomposed: String = puzzle.nfd().collect();
        (self.stars.get(puzzle).max(self.stars.get(&decomposed))).copied()
    }

    pub fn medals_of(&self, name: &str) -> [bool; 3] {
        self.medals.get(name).copied().unwrap_or_default()
    }

    /// A medal is kept for good, so the three need not come from one win.
    pub fn award_medals(&mut self, name: &str, medals: [bool; 3]) {
        let kept = self.medals.entry(name.to_owned()).or_default();
        *kept = std::array::from_fn(|medal| kept[medal] || medals[medal]);
    }

    pub fn award(&mut self, puzzle: &str, stars: u8) {
        let best = self.stars.entry(puzzle.to_owned()).or_default();
        *best = stars.max(*best);
    }
}

impl Contents for Progress {
    const MIGRATIONS: Migrations<toml::Table> = migration::PROGRESS;

    fn check(&self) -> Result<()> {
        ensure!(
            self.stars.values().all(|stars| *stars <= MAX_STARS),
            "it must be from 0 to {MAX_STARS}"
        );
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct BestScores {
    /// A run may start on any floor down to this one.
    pub deepest_floor: u32,
    /// Highest first.
    pub runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub score: u32,
    pub floor: u32,
    pub tanks: usize,
    /// The low bits of its seed, by which a run that goes on replaces its own earlier entry.
    id: u32,
}

impl Run {
    pub fn of(world: &World) -> Run {
        Run {
            score: world.dungeon.score,
            floor: world.setup.floor,
            tanks: world.tanks.len(),
            id: world.setup.seed as u32,
        }
    }
}

impl BestScores {
    pub fn note(&mut self, now: Run) {
        self.deepest_floor = self.deepest_floor.max(now.floor);
        match (self.runs.iter_mut()).find(|run| (run.id, run.tanks) == (now.id, now.tanks)) {
            Some(earlier) if now.score >= earlier.score => *earlier = now,
            None if now.score > 0 => self.runs.push(now),
            _ => {}
        }
        self.runs.sort_by_key(|run| std::cmp::Reverse(run.score));
        self.runs.truncate(MAX_RUNS);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stars_stored_under_a_decomposed_name_still_count() {
        let mut progress = Progress::default();
        progress.award("cafe\u{301}", 3);
        progress.award("caf\u{e9}", 1);
        assert_eq!(
            [progress.stars_of("caf\u{e9}"), progress.stars_of("cafe")],
            [Some(3), None]
        );
    }
}
