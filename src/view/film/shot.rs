//! Plays a recording through to find the shot that is to be filmed, and all that it did.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use glam::Vec3;

use crate::sim::{Event, Phase, Playback, TICKS_PER_SECOND, TankIndex, World};

/// The film starts this long before the gun fires.
const LEAD_IN_TICKS: usize = 36;
/// A dungeon has no deciding shot, so its film is of the last moments.
const DUNGEON_TICKS: usize = 5 * TICKS_PER_SECOND as usize;

/// The deciding shot is the last of the most severe.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Severity {
    Miss,
    Damage,
    Kill,
}

pub struct Shot {
    pub start: Playback,
    pub shooter: TankIndex,
    pub fired_tick: u64,
    /// When and where it did the most.
    pub hit_tick: u64,
    pub target: Vec3,
    /// Where its projectiles were in each tick. In a dungeon, the tanks.
    pub path: Vec<(u64, Vec3)>,
    pub caption: String,
    severity: Severity,
    bounces: u32,
    weapon: String,
}

impl Shot {
    /// That of one turn, or with none the deciding shot.
    pub fn find(mut playback: Playback, turn: Option<u32>) -> Result<Shot> {
        let last_turn = playback.last_turn();
        let is_real_time = playback.world().is_real_time();
        // Only the end of a dungeon is wanted, and the rest may be an hour's play.
        if let Some(turn) = turn.or(is_real_time.then(|| last_turn.saturating_sub(1))) {
            playback.seek_turn(turn)?;
        }
        let is_wanted = |world: &World| turn.is_none_or(|turn| world.turn == turn);
        let remembered = [LEAD_IN_TICKS, DUNGEON_TICKS][usize::from(is_real_time)];
        let mut past = VecDeque::from([playback.clone()]);
        let (mut best, mut flying): (Option<Shot>, Option<Shot>) = (None, None);
        let mut events = Vec::new();
        while playback.step(&mut events)? && is_wanted(playback.world()) {
            past.retain(|moment| moment.chapter() == playback.chapter());
            past.drain(..past.len().saturating_sub(remembered));
            past.push_back(playback.clone());
            let world = playback.world();
            for event in events.drain(..).filter(|_| !is_real_time) {
                if let Event::Fired { tank, weapon, .. } = event {
                    let weapon = &world.rules.weapons[weapon].name;
                    flying = Some(Shot::new(past[0].clone(), world, tank, weapon));
                } else if let Some(shot) = &mut flying {
                    shot.note(world, event);
                }
            }
            if let Some(shot) = &mut flying {
                let places = world.projectiles.iter().map(|shell| shell.position);
                shot.path.extend(places.map(|place| (world.tick, place)));
            }
            if !matches!(world.phase, Phase::Flying | Phase::Aftermath { .. }) {
                best = better(best, flying.take());
            }
        }
        if is_real_time && is_wanted(past[0].world()) {
            return Ok(Shot::of_last_moments(&past));
        }
        better(best, flying).with_context(|| match turn {
            Some(turn) => format!("no shot was fired in turn {turn}; the last turn is {last_turn}"),
            None => "no shot has been fired".to_owned(),
        })
    }

    fn new(start: Playback, world: &World, shooter: TankIndex, weapon: &str) -> Shot {
        Shot {
            start,
            shooter,
            fired_tick: world.tick,
            hit_tick: world.tick,
            target: world.tanks[shooter].centre(),
            path: Vec::new(),
            caption: String::new(),
            severity: Severity::Miss,
            bounces: 0,
            weapon: weapon.replace('_', " "),
        }
    }

    fn of_last_moments(past: &VecDeque<Playback>) -> Shot {
        let world = past[past.len() - 1].world();
        let places = past
            .iter()
            .map(Playback::world)
            .flat_map(|then| (then.tanks.iter()).map(|tank| (then.tick, tank.centre())));
        Shot {
            path: places.collect(),
            caption: format!("{} · score {}", world.dungeon.title, world.dungeon.score),
            ..Shot::new(past[0].clone(), world, 0, "")
        }
    }

    fn note(&mut self, world: &World, event: Event) {
        let (severity, target, victim) = match event {
            Event::Bounced { .. } => return self.bounces += 1,
            Event::ProjectileEnded { position, .. } => (Severity::Miss, position, self.shooter),
            Event::Damaged { tank, .. } => (Severity::Damage, world.tanks[tank].centre(), tank),
            Event::TankDestroyed { tank, .. } => (Severity::Kill, world.tanks[tank].centre(), tank),
            _ => return,
        };
        if severity <= self.severity && self.severity != Severity::Miss {
            return;
        }
        (self.severity, self.target, self.hit_tick) = (severity, target, world.tick);
        let victim = match victim == self.shooter {
            true => "their own tank",
            false => &world.player(victim).name,
        };
        let deed = match severity {
            Severity::Miss => "fires".to_owned(),
            Severity::Damage => format!("hits {victim}"),
            Severity::Kill => format!("destroys {victim}"),
        };
        let bounces = match self.bounces {
            0 => String::new(),
            1 => " · 1 bounce".to_owned(),
            count => format!(" · {count} bounces"),
        };
        let shooter = &world.player(self.shooter).name;
        self.caption = format!("{shooter} {deed} · {}{bounces}", self.weapon);
    }
}

fn better(earlier: Option<Shot>, later: Option<Shot>) -> Option<Shot> {
    match (earlier, later) {
        (Some(earlier), Some(later)) if earlier.severity > later.severity => Some(earlier),
        (earlier, later) => later.or(earlier),
    }
}
