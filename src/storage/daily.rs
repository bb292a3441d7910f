//! The player's daily shots, as progress.toml keeps them.

use std::collections::BTreeMap;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

/// By date, as YYYY-MM-DD.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DailyLog(BTreeMap<String, Day>);

/// It stops changing once it is solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Day {
    /// Over every attempt.
    pub shots: u32,
    pub solved: bool,
    /// It was played on another day than its own, so it is no part of a streak.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub out_of_turn: bool,
    /// The whole solution was shown first.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub shown: bool,
}

impl DailyLog {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn on(&self, date: Date) -> Day {
        self.0.get(&date.to_string()).copied().unwrap_or_default()
    }

    pub fn count_shot(&mut self, date: Date, today: Date) {
        /// A shot that was begun before midnight may be finished after it.
        const GRACE_DAYS: i64 = 1;
        let days_late = today.duration_since(date).as_hours() / 24;
        let day = self.0.entry(date.to_string()).or_default();
        if !day.solved {
            let was_in_turn = day.shots > 0 && !day.out_of_turn;
            day.out_of_turn = !(days_late == 0 || was_in_turn && days_late == GRACE_DAYS);
            day.shots = day.shots.saturating_add(1);
        }
    }

    pub fn solve(&mut self, date: Date, shown: bool) {
        let day = self.0.entry(date.to_string()).or_default();
        if !day.solved {
            (day.solved, day.shown) = (true, shown);
        }
    }

    pub fn counts(&self, date: Date) -> bool {
        let day = self.on(date);
        day.solved && !day.out_of_turn
    }

    /// Days in a row, up to this one. It lives on through a day that is yet to be solved.
    pub fn streak(&self, today: Date) -> usize {
        let back = std::iter::successors(Some(today), |date| date.yesterday().ok());
        let back = back.skip(usize::from(!self.counts(today)));
        back.take_while(|date| self.counts(*date)).count()
    }

    /// A day that is solved here stays as it is.
    pub fn join(&mut self, other: DailyLog) {
        for (date, theirs) in other.0 {
            let ours = self.0.entry(date).or_default();
            if !ours.solved && (theirs.solved || theirs.shots > ours.shots) {
                *ours = theirs;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    fn win(log: &mut DailyLog, date: Date, today: Date) {
        log.count_shot(date, today);
        log.solve(date, false);
    }

    #[test]
    fn a_streak_crosses_a_year_and_ends_with_a_missed_day() {
        let mut log = DailyLog::default();
        for day in [
            date(2026, 12, 28),
            date(2026, 12, 30),
            date(2026, 12, 31),
            date(2027, 1, 1),
        ] {
            win(&mut log, day, day);
        }
        assert_eq!(
            [1, 2, 3].map(|day| log.streak(date(2027, 1, day))),
            [3, 3, 0]
        );
        win(&mut log, date(2026, 12, 29), date(2027, 1, 1));
        assert_eq!(
            log.streak(date(2027, 1, 1)),
            3,
            "a gap cannot be filled later"
        );
    }

    #[test]
    fn only_a_shot_that_was_begun_in_time_may_end_after_midnight() {
        let (eve, morrow) = (date(2027, 3, 1), date(2027, 3, 2));
        let (mut begun, mut late) = (DailyLog::default(), DailyLog::default());
        begun.count_shot(eve, eve);
        late.count_shot(eve, morrow);
        win(&mut begun, eve, morrow);
        win(&mut late, eve, morrow);
        assert_eq!([begun.streak(morrow), late.streak(morrow)], [1, 0]);
    }

    #[test]
    fn playing_again_does_not_better_a_result() {
        let (day, mut log, mut other) =
            (date(2027, 3, 1), DailyLog::default(), DailyLog::default());
        log.count_shot(day, day);
        win(&mut log, day, day);
        win(&mut log, day, day);
        win(&mut other, day, day);
        log.join(other);
        assert_eq!((log.on(day).shots, log.on(day).solved), (2, true));
    }
}
