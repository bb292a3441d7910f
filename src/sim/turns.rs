//! The course of a match: turns, rounds, and who has won.
//!
//! ```text
//! Aiming -> Flying -> Aftermath -> Aiming       the next tank's turn
//!                               -> Shopping     between a Tournament's rounds, then Aiming
//!                               -> Over
//! ```

use glam::{Vec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::blocks::Blocks;
use super::{Controller, Event, Mode, TankIndex, Weapon, World, bearing, ticks_in};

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

/// With no winner, it is a draw, or a puzzle or a dungeon that was lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// In team play, one of the team that won.
    pub winner: Option<TankIndex>,
    pub team: Option<u8>,
}

impl World {
    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// The tanks from first to last: by rounds won, then by their side's damage, then their own.
    pub fn standings(&self) -> Vec<TankIndex> {
        let mut order: Vec<TankIndex> = (0..self.tanks.len()).collect();
        let key = |tank: TankIndex| {
            (
                self.side_score(tank),
                self.tanks[tank].score.damage.to_bits(),
            )
        };
        order.sort_by_key(|&tank| std::cmp::Reverse(key(tank)));
        order
    }

    fn side_score(&self, tank: TankIndex) -> (u32, u32) {
        let allies = (0..self.tanks.len()).filter(|&other| self.setup.are_allies(tank, other));
        let damage: f32 = allies.map(|ally| self.tanks[ally].score.damage).sum();
        (self.tanks[tank].score.rounds_won, damage as u32)
    }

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
                events.push(Event::ShotEnded {
                    tank: self.active_tank,
                });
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

    fn can_take_turn(&self, index: TankIndex) -> bool {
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

    fn start_turn(&mut self, tank: TankIndex, events: &mut Vec<Event>) {
        self.turn += 1;
        self.active_tank = tank;
        self.phase = Phase::Aiming;
        events.push(Event::TurnStarted { tank });
    }

    fn end_round(&mut self, winner: Option<TankIndex>, events: &mut Vec<Event>) {
        let is_winner =
            |world: &World, tank| winner.is_some_and(|winner| world.setup.are_allies(winner, tank));
        for index in 0..self.tanks.len() {
            self.tanks[index].score.rounds_won += u32::from(is_winner(self, index));
        }
        if self.setup.mode != Mode::Tournament {
            return self.end_match(winner, events);
        }
        events.push(Event::RoundEnded {
            round: self.round,
            outcome: self.outcome_for(winner),
        });
        if self.round >= self.setup.rounds {
            let leader = self.standings()[0];
            let mut rivals =
                (0..self.tanks.len()).filter(|&other| !self.setup.are_allies(leader, other));
            let is_tied = rivals.any(|rival| self.side_score(rival) == self.side_score(leader));
            return self.end_match((!is_tied).then_some(leader), events);
        }
        for index in 0..self.tanks.len() {
            let prizes = &self.rules.tuning.tournament;
            let prize = if is_winner(self, index) {
                prizes.win_money
            } else {
                0
            };
            self.pay(index, prizes.round_money.saturating_add(prize));
            self.tanks[index].is_ready = self.player(index).controller == Controller::Target;
        }
        self.phase = Phase::Shopping;
    }

    pub(super) fn end_match(&mut self, winner: Option<TankIndex>, events: &mut Vec<Event>) {
        let outcome = self.outcome_for(winner);
        self.phase = Phase::Over(outcome);
        events.push(Event::MatchEnded(outcome));
    }

    fn outcome_for(&self, winner: Option<TankIndex>) -> Outcome {
        Outcome {
            winner,
            team: winner.and_then(|winner| self.player(winner).team),
        }
    }

    fn start_next_round(&mut self, events: &mut Vec<Event>) {
        self.round += 1;
        self.blocks = Blocks::new(self.level.size.xz(), self.level.blocks.mix.clone());
        self.limpets.clear();
        self.fires.clear();
        (self.mover_ticks, self.turns_without_damage) = (0, 0);
        let tuning = &self.rules.tuning;
        for tank in &mut self.tanks {
            (tank.life, tank.shield, tank.fire) = (tuning.tank.life, 0.0, None);
            (tank.weapon, tank.shots_fired) = (Weapon::SHELL, 0);
            tank.fuel = tank.fuel.max(tuning.tournament.starting_fuel);
        }
        // The first round showed that they can fit. If chance is less kind now, a tank that finds
        // no place stays where it was and the room has fewer blocks, which beats ending the match.
        let _ = self.place_tanks();
        let _ = self.place_blocks();
        self.change_wind();
        self.move_tanks(events);
        events.push(Event::RoundStarted { round: self.round });
        let count = self.tanks.len();
        let mut order = (0..count).map(|later| (self.round as usize - 1 + later) % count);
        self.start_turn(
            order.find(|&tank| self.can_take_turn(tank)).unwrap_or(0),
            events,
        );
    }

    /// Wind holds for a round, so that one shot still teaches the next.
    pub(super) fn change_wind(&mut self) {
        const GENTLEST_SHARE: f32 = 0.2;
        if self.setup.wind && self.setup.mode != Mode::Classic {
            let strength = self.dice.between(GENTLEST_SHARE, 1.0)
                * self.rules.tuning.tournament.strongest_wind;
            self.wind = bearing(self.dice.either_way(180.0)) * strength;
        }
    }
}
