//! The one change to a missed shot's aim that would help most.
//!
//! Each control is tried in both directions, by a few round amounts, in the world as it is now.
//! Advice is given only for a change that brought such a trial clearly closer.

use std::fmt;

use crate::sim::{Aim, Hit, Mode, World};
use crate::view::flight::{Approach, Flight};

/// Degrees, or steps of power. They are coarse on purpose: the last of a miss is the player's to mend.
const AMOUNTS: [u8; 9] = [1, 2, 3, 5, 7, 10, 15, 20, 30];
/// A change must gain this many metres and this share of the miss, unless it hits.
const MIN_GAIN_METRES: f32 = 0.3;
const MIN_GAIN_SHARE: f32 = 0.1;
/// In metres of miss. A small change and a plain path teach more than a fluke does.
const COST_OF_A_STEP: f32 = 0.02;
const COST_OF_A_BOUNCE: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    TurnLeft,
    TurnRight,
    Raise,
    Lower,
    MorePower,
    LessPower,
}

impl Change {
    const ALL: [Change; 6] = [
        Self::TurnLeft,
        Self::TurnRight,
        Self::Raise,
        Self::Lower,
        Self::MorePower,
        Self::LessPower,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advice {
    /// What stopped the last shot has gone.
    Repeat,
    /// By this many taps of its key.
    Adjust(Change, u8),
}

impl Advice {
    /// The aim of a player who has done as it says.
    pub fn applied_to(self, aim: Aim) -> Aim {
        aim.adjusted(self.adjustment())
    }

    fn adjustment(self) -> Aim {
        let mut by = Aim::default();
        if let Advice::Adjust(change, amount) = self {
            let amount = f32::from(amount);
            match change {
                Change::TurnLeft => by.yaw = amount,
                Change::TurnRight => by.yaw = -amount,
                Change::Raise => by.pitch = amount,
                Change::Lower => by.pitch = -amount,
                Change::MorePower => by.power = amount,
                Change::LessPower => by.power = -amount,
            }
        }
        by
    }

    /// Whether the cannon can move that far.
    fn is_possible_from(self, aim: Aim) -> bool {
        let by = self.adjustment();
        (Aim::LOWEST_PITCH..=Aim::HIGHEST_PITCH).contains(&(aim.pitch + by.pitch))
            && (Aim::MIN_POWER..=Aim::MAX_POWER).contains(&(aim.power + by.power))
    }
}

impl fmt::Display for Advice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Advice::Repeat => write!(out, "Fire the same shot again"),
            Advice::Adjust(Change::TurnLeft, by) => write!(out, "Turn {by}° left"),
            Advice::Adjust(Change::TurnRight, by) => write!(out, "Turn {by}° right"),
            Advice::Adjust(Change::Raise, by) => write!(out, "Aim {by}° higher"),
            Advice::Adjust(Change::Lower, by) => write!(out, "Aim {by}° lower"),
            Advice::Adjust(Change::MorePower, by) => write!(out, "Use {by} more power"),
            Advice::Adjust(Change::LessPower, by) => write!(out, "Use {by} less power"),
        }
    }
}

/// What a shot bounces off on its way to the enemy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    Direct,
    /// The ground alone.
    Skip,
    Bank,
}

impl Route {
    /// As far as a flight's closest approach.
    pub fn of(flight: &Flight, approach: Approach) -> Route {
        match bounces_before(flight, approach) {
            [] => Route::Direct,
            bounces if bounces.iter().all(|(_, hit)| hit.normal.y >= 0.5) => Route::Skip,
            _ => Route::Bank,
        }
    }
}

fn bounces_before(flight: &Flight, approach: Approach) -> &[(usize, Hit)] {
    let bounces = &flight.tracks[approach.track].bounces;
    &bounces[..bounces.partition_point(|(point, _)| *point < approach.point)]
}

/// Tries the changes a few at a time, so that no frame waits for all of them.
pub struct AdviceSearch {
    aim: Aim,
    /// A trial must come closer than this.
    metres_to_beat: f32,
    untried: Vec<Advice>,
    /// With its cost, and its route.
    best: Option<(f32, Route, Advice)>,
}

impl AdviceSearch {
    /// For the active tank, whose last shot had this aim and missed by so much.
    pub fn new(aim: Aim, miss_metres: f32) -> Self {
        let changes = (Change::ALL.into_iter())
            .flat_map(|change| AMOUNTS.map(|amount| Advice::Adjust(change, amount)));
        Self {
            aim,
            metres_to_beat: miss_metres - MIN_GAIN_METRES.max(MIN_GAIN_SHARE * miss_metres),
            untried: (changes.chain([Advice::Repeat]))
                .filter(|advice| advice.is_possible_from(aim))
                .collect(),
            best: None,
        }
    }

    pub fn advance(&mut self, world: &World, trials: usize) {
        for advice in (self.untried).split_off(self.untried.len().saturating_sub(trials)) {
            if let Some((cost, route)) = self.cost(world, advice)
                && self.best.is_none_or(|(least, ..)| cost < least)
            {
                self.best = Some((cost, route, advice));
            }
        }
    }

    /// None until every change has been tried, and none if no change helps.
    pub fn advice(&self) -> Option<Advice> {
        let (.., advice) = self.best.filter(|_| self.untried.is_empty())?;
        Some(advice)
    }

    pub fn has_failed(&self) -> bool {
        self.untried.is_empty() && self.best.is_none()
    }

    /// That of the advised shot.
    pub fn route(&self) -> Option<Route> {
        self.advice().and(self.best).map(|(_, route, _)| route)
    }

    /// With the shot's route. None if the change does not help.
    fn cost(&self, world: &World, advice: Advice) -> Option<(f32, Route)> {
        let flight = Flight::trial(world, advice.applied_to(self.aim));
        if flight.friendly_fire(world).next().is_some() || flight.met_plate {
            return None;
        }
        let approach = flight.closest_approach(world)?;
        let route = Route::of(&flight, approach);
        let metres = if flight.is_hit(world) {
            0.0
        } else {
            // Blocks can be shot away, but creeping up on the wrong side of a wall, or on armour,
            // leads nowhere.
            let enemy = &world.tanks[approach.enemy];
            let wall = (world.level.cast_ray(approach.position, enemy.centre()))
                .filter(|hit| hit.normal.y < 0.5);
            let is_futile = flight.met_armour || (enemy.is_armoured && route != Route::Bank);
            let is_progress = approach.metres < self.metres_to_beat && !is_futile;
            (is_progress && wall.is_none()).then_some(approach.metres)?
        };
        // Finding the bank is the game in a puzzle, and against a Tournament's plates.
        // A campaign gives it away only while it teaches.
        let is_withheld = matches!(world.setup.mode, Mode::Puzzle | Mode::Tournament)
            || (world.setup.campaign_match()).is_some_and(|design| !design.advice);
        if route == Route::Bank && is_withheld {
            return None;
        }
        let steps = match advice {
            Advice::Repeat => 0,
            Advice::Adjust(_, amount) => amount,
        };
        let bounces = bounces_before(&flight, approach).len();
        let cost = metres + COST_OF_A_BOUNCE * bounces as f32 + COST_OF_A_STEP * f32::from(steps);
        Some((cost, route))
    }
}
