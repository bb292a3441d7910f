//! How fair a room's starting places are, measured by duels between equal bots.
//!
//! Every pair of places is played from both sides, so that having the first turn favours neither.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3Swizzles};

use super::Bots;
use crate::sim::{
    Controller, Level, Mode, Rules, Setup, Skill, TICKS_PER_SECOND, TankIndex, World,
};

/// A room with no places of its own is judged by its quarters.
const QUARTERS: [&str; 4] = ["North-west", "North-east", "South-west", "South-east"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duel {
    /// Of the tank that fires first, and of the other.
    pub places: [usize; 2],
    pub positions: [Vec2; 2],
    pub winner: Option<TankIndex>,
    pub turns: u32,
}

pub fn place_names(level: &Level) -> Vec<String> {
    match level.spawn_areas.len() {
        0 | 1 => QUARTERS.map(str::to_owned).into(),
        count => (1..=count)
            .map(|number| format!("Place {number}"))
            .collect(),
    }
}

/// Plays the duel with this number. The same number gives the same duel.
pub fn duel(level: &Arc<Level>, rules: &Arc<Rules>, mode: Mode, number: usize) -> Result<Duel> {
    const MAX_TICKS: u64 = 20 * 60 * TICKS_PER_SECOND as u64;
    let (mut level, count) = (Arc::clone(level), level.spawn_areas.len());
    let pair = (count > 1).then(|| {
        let (one, round) = (number / 2 % count, number / 2 / count);
        let mut pair = [one, (one + 1 + round % (count - 1)) % count];
        pair.rotate_left(number % 2);
        pair
    });
    if let Some(pair) = pair {
        Arc::make_mut(&mut level).spawn_areas = pair.map(|place| level.spawn_areas[place]).into();
    }
    let setup = Setup {
        rounds: 1,
        ..Setup::new(mode, &[Controller::Bot(Skill::Gunner); 2], number as u64)
    };
    let mut world = World::new(level, Arc::clone(rules), &setup)?;
    let positions = [0, 1].map(|tank| world.tanks[tank].position.xz());
    let floor = world.level.floor_within(0.0);
    let quarter = |position: Vec2| position.cmpgt(floor.min.midpoint(floor.max)).bitmask() as usize;

    let (mut bots, mut commands) = (Bots::default(), Vec::new());
    while world.outcome().is_none() && world.tick < MAX_TICKS {
        commands.clear();
        bots.think(&world, &mut commands);
        world.step(&commands, &mut Vec::new());
    }
    Ok(Duel {
        places: pair.unwrap_or(positions.map(quarter)),
        positions,
        winner: world.outcome().and_then(|outcome| outcome.winner),
        turns: world.turn,
    })
}

/// Of the duels that had a winner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Record {
    pub won: usize,
    pub played: usize,
}

impl Record {
    pub fn of_place(duels: &[Duel], place: usize) -> Record {
        Record::of(duels, |duel| {
            let is_here = duel.places.map(|own| own == place);
            (is_here[0] != is_here[1]).then_some(usize::from(is_here[1]))
        })
    }

    pub fn of_first_turn(duels: &[Duel]) -> Record {
        Record::of(duels, |_| Some(0))
    }

    fn of(duels: &[Duel], tank_in: impl Fn(&Duel) -> Option<TankIndex>) -> Record {
        let results = duels
            .iter()
            .filter_map(|duel| Some(duel.winner? == tank_in(duel)?));
        results.fold(Record::default(), |record, has_won| Record {
            won: record.won + usize::from(has_won),
            played: record.played + 1,
        })
    }

    pub fn share(self) -> f32 {
        self.won as f32 / self.played.max(1) as f32
    }

    /// How far from a half its share may be by luck: a fair coin strays further once in a hundred.
    pub fn luck(self) -> f32 {
        const DEVIATIONS: f32 = 2.58;
        (DEVIATIONS * 0.5 / (self.played as f32).sqrt()).min(0.5)
    }

    pub fn is_beyond_luck(self) -> bool {
        (self.share() - 0.5).abs() > self.luck()
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::assets::Assets;
    use crate::sim::Area;

    #[test]
    fn luck_is_judged_as_the_binomial_tables_judge_it() {
        // Of 100 fair tosses, 63 or more heads has p = 0.006 and 64 or more 0.003, on each side.
        let is_beyond = |won| Record { won, played: 100 }.is_beyond_luck();
        assert_eq!([50, 62, 64, 36].map(is_beyond), [false, false, true, true]);
        assert!(!Record { won: 5, played: 5 }.is_beyond_luck());
        assert!(!Record::default().is_beyond_luck());
    }

    #[test]
    fn each_pair_of_places_is_played_from_both_sides() {
        let area = |x: f32| Area {
            min: Vec2::new(x - 1.0, -1.0),
            max: Vec2::new(x + 1.0, 1.0),
        };
        let level = Arc::new(Level {
            spawn_areas: vec![area(-10.0), area(10.0)],
            ..Level::empty(Vec3::new(30.0, 12.0, 16.0))
        });
        let rules = Assets::base().rules().unwrap();
        let duels = [0, 1].map(|number| duel(&level, &rules, Mode::Classic, number).unwrap());
        assert_eq!(duels.map(|duel| duel.places), [[0, 1], [1, 0]]);
        assert_eq!(duels.map(|duel| duel.positions[0].x < 0.0), [true, false]);
        let [west, east] = [0, 1].map(|place| Record::of_place(&duels, place));
        assert_eq!((west.played, west.won + east.won), (2, 2));
    }
}
