//! The course of a round: whose turn it is, and when it is over.
//!
//! ```text
//! Aiming -> Flying -> Aftermath -> Aiming       the next tank's turn
//!                               -> Shopping     between a Tournament's rounds, then Aiming
//!                               -> Over
//! ```

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Controller, Event, Mode, Outcome, TankIndex, World, bearing, ticks_in};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Aiming,
    /// From the shot until all that it set off is still.
    Flying,
    /// A pause, to see what it did.
    Aftermath {
        ticks_left: u32,
    },
    /// Until every player has left the shop.
    Shopping,
    Over(Outcome),
}

impl World {
    pub(super) fn take_shot(&mut self, index: TankIndex, events: &mut Vec<Event>) {
        self.fire_cannon(index, events);
        self.fire_limpets(index, events);
        let tank = &mut self.tanks[index];
        tank.steering = Vec2::ZERO;
        (tank.velocity.x, tank.velocity.z) = (0.0, 0.0);
        self.phase = Phase::Flying;
    }

    pub(super) fn advance_phase(&mut self, events: &mut Vec<Event>) {
        match self.phase {
            Phase::Aiming if self.is_real_time() => {}
            // A tank can drive to its own end, over a ledge.
            Phase::Aiming if !self.tanks[self.active_tank].is_alive() => self.phase = Phase::Flying,
            Phase::Flying if self.is_still() => {
                events.push(Event::ShotEnded);
                self.burn_fires(events);
                self.phase = Phase::Aftermath {
                    ticks_left: ticks_in(self.rules.tuning.flight.pause_seconds),
                };
            }
            Phase::Aftermath { ticks_left: 0 } if self.is_still() => self.end_turn(events),
            Phase::Aftermath { ticks_left } => {
                self.phase = Phase::Aftermath {
                    ticks_left: ticks_left.saturating_sub(1),
                }
            }
            Phase::Shopping if self.tanks.iter().all(|tank| tank.is_ready) => {
                self.start_next_round(events)
            }
            _ => {}
        }
    }

    /// Whether fires or limpets of this tank's would still do something if nobody fired again.
    pub(super) fn has_lingering_effects(&self, tank: TankIndex) -> bool {
        !self.fires.is_empty()
            || self.living_tanks().any(|(_, tank)| tank.fire.is_some())
            || self.limpets.iter().any(|limpet| limpet.shot.tank == tank)
    }

    /// A turn in which the cannon is silent.
    pub(super) fn pass_turn(&mut self, events: &mut Vec<Event>) {
        self.fire_limpets(self.active_tank, events);
        self.phase = Phase::Flying;
    }

    fn end_turn(&mut self, events: &mut Vec<Event>) {
        self.turns_without_damage += 1;
        let count = self.tanks.len();
        let survivor = self.living_tanks().map(|(index, _)| index).next();
        if survivor.is_none_or(|survivor| self.enemies_of(survivor).next().is_none()) {
            return self.end_round(
                survivor.filter(|&tank| self.player(tank).controller != Controller::Target),
                events,
            );
        }
        // A puzzle has no opponent to wait for.
        if self.setup.mode == Mode::Puzzle && self.has_lingering_effects(self.active_tank) {
            return self.pass_turn(events);
        }
        match (1..=count)
            .map(|later| (self.active_tank + later) % count)
            .find(|&tank| self.can_take_turn(tank))
        {
            Some(next) if !self.is_stalemate() => self.start_turn(next, events),
            _ => self.end_round(None, events),
        }
    }

    pub(super) fn can_take_turn(&self, index: TankIndex) -> bool {
        let tank = &self.tanks[index];
        tank.is_alive()
            && self.player(index).controller != Controller::Target
            && tank.has(tank.weapon)
    }

    /// People may take as long as they like; bots that cannot reach each other may not.
    fn is_stalemate(&self) -> bool {
        let patience = self.rules.tuning.tank.stalemate_turns * self.living_tanks().count() as u32;
        self.turns_without_damage > patience
            && self.living_tanks().all(|(tank, _)| !self.is_human(tank))
    }

    pub(super) fn start_turn(&mut self, tank: TankIndex, events: &mut Vec<Event>) {
        self.turn += 1;
        self.active_tank = tank;
        self.phase = Phase::Aiming;
        events.push(Event::TurnStarted { tank });
    }

    /// Wind holds for a round, so that one shot still teaches the next.
    pub(super) fn change_wind(&mut self) {
        const GENTLEST_SHARE: f32 = 0.2;
        if self.setup.wind && self.setup.mode != Mode::Classic {
            let strength =
                self.rng.between(GENTLEST_SHARE, 1.0) * self.rules.tuning.tournament.strongest_wind;
            self.wind = bearing(self.rng.either_way(180.0)) * strength;
        }
    }
}
