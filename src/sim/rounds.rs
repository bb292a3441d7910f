//! The end of a round or a match: who has won it, and what follows.

use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};

use super::blocks::Blocks;
use super::{Controller, Event, Mode, Phase, TankIndex, Weapon, World};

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

    pub(super) fn end_round(&mut self, winner: Option<TankIndex>, events: &mut Vec<Event>) {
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

    pub(super) fn start_next_round(&mut self, events: &mut Vec<Event>) {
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
}
