//! Plays a recording through to find the shot that is to be filmed, and all that it did.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use glam::Vec3;

use crate::sim::{Event, Phase, Playback, TICKS_PER_SECOND, World};
use crate::view::flight::Flight;

/// The film starts this long before the gun fires.
const LEAD_IN_TICKS: usize = 36;
/// A dungeon has no deciding shot, so its film is of the last moments.
const DUNGEON_TICKS: usize = 5 * TICKS_PER_SECOND as usize;

pub struct FilmedShot {
    pub start: Playback,
    pub caption: String,
    pub content: Content,
}

pub enum Content {
    Turn {
        /// After the tick in which the gun fired.
        at_firing: Box<World>,
        flight: Flight,
    },
    Dungeon {
        /// Everywhere that the tanks were.
        places: Vec<Vec3>,
        last_tick: u64,
    },
}

/// A shot that has been found, with the name of its weapon.
struct Found {
    start: Playback,
    at_firing: World,
    flight: Flight,
    weapon: String,
}

impl FilmedShot {
    /// That of one turn, or with none the deciding shot: the last of those that did the most.
    pub fn find(mut playback: Playback, turn: Option<u32>) -> Result<FilmedShot> {
        let last_turn = playback.last_turn();
        let is_real_time = playback.world().is_real_time();
        // Only the end of a dungeon is wanted, and the rest may be an hour's play.
        if let Some(turn) = turn.or(is_real_time.then(|| last_turn.saturating_sub(1))) {
            playback.seek_turn(turn)?;
        }
        let is_wanted = |world: &World| turn.is_none_or(|turn| world.turn == turn);
        let remembered = [LEAD_IN_TICKS, DUNGEON_TICKS][usize::from(is_real_time)];
        let mut past = VecDeque::from([playback.clone()]);
        let (mut best, mut flying): (Option<Found>, Option<Found>) = (None, None);
        let mut events = Vec::new();
        while playback.step(&mut events)? && is_wanted(playback.world()) {
            past.retain(|moment| moment.chapter() == playback.chapter());
            past.drain(..past.len().saturating_sub(remembered));
            past.push_back(playback.clone());
            let world = playback.world();
            if !is_real_time && flying.is_none() {
                flying = Found::begin(&past[0], world, &events);
            }
            if let Some(found) = &mut flying {
                found.flight.observe(world, &events);
            }
            if !matches!(world.phase, Phase::Flying | Phase::Aftermath { .. }) {
                best = better(best, flying.take());
            }
            events.clear();
        }
        if is_real_time && is_wanted(past[0].world()) {
            return Ok(FilmedShot::of_last_moments(&past));
        }
        let found = better(best, flying).with_context(|| match turn {
            Some(turn) => format!("no shot was fired in turn {turn}; the last turn is {last_turn}"),
            None => "no shot has been fired".to_owned(),
        })?;
        Ok(FilmedShot {
            caption: found.caption(),
            start: found.start,
            content: Content::Turn {
                at_firing: found.at_firing.into(),
                flight: found.flight,
            },
        })
    }

    fn of_last_moments(past: &VecDeque<Playback>) -> FilmedShot {
        let world = past[past.len() - 1].world();
        let tanks = past.iter().flat_map(|then| &then.world().tanks);
        FilmedShot {
            start: past[0].clone(),
            caption: format!("{} · score {}", world.dungeon.title, world.dungeon.score),
            content: Content::Dungeon {
                places: tanks.map(|tank| tank.centre()).collect(),
                last_tick: world.tick,
            },
        }
    }
}

impl Found {
    fn begin(start: &Playback, world: &World, events: &[Event]) -> Option<Found> {
        let flight = Flight::begin(events)?;
        Some(Found {
            start: start.clone(),
            at_firing: world.clone(),
            weapon: world.rules.weapons[flight.weapon].name.replace('_', " "),
            flight,
        })
    }

    /// A miss, then damage, then a kill.
    fn severity(&self) -> Option<bool> {
        self.flight.climax().map(|harm| harm.is_kill)
    }

    fn caption(&self) -> String {
        let (world, flight) = (&self.at_firing, &self.flight);
        let action = flight.climax().map_or("fires".to_owned(), |harm| {
            let victim = match harm.tank == flight.shooter {
                true => "their own tank",
                false => &world.player(harm.tank).name,
            };
            format!(
                "{} {victim}",
                if harm.is_kill { "destroys" } else { "hits" }
            )
        });
        let bounces = flight.tracks.iter().flat_map(|track| {
            let ticks = (track.bounces.iter()).map(|(point, _)| track.points[*point].0);
            ticks.filter(|tick| *tick <= flight.climax_tick())
        });
        let bounces = match bounces.count() {
            0 => String::new(),
            1 => " · 1 bounce".to_owned(),
            count => format!(" · {count} bounces"),
        };
        let shooter = &world.player(flight.shooter).name;
        format!("{shooter} {action} · {}{bounces}", self.weapon)
    }
}

fn better(earlier: Option<Found>, later: Option<Found>) -> Option<Found> {
    match (earlier, later) {
        (Some(earlier), Some(later)) if earlier.severity() > later.severity() => Some(earlier),
        (earlier, later) => later.or(earlier),
    }
}
