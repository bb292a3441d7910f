//! How a campaign match stands: its goal and its medals.

use serde::{Deserialize, Serialize};

use super::World;
use crate::sim::physics::Block;
use crate::sim::setup::{Goal, HERO, Medal, TankIndex};

/// What the medals need to remember of the player's shots. `sim/medals.rs` keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    /// For each medal: its feat is done or, if it is one to be kept, it is lost.
    pub(in crate::sim) settled: [bool; 2],
    pub blocks_broken: u32,
    /// For each medal: the shot in flight has met the surface that it asks for.
    pub(in crate::sim) on_course: [bool; 2],
    /// A bit for each enemy that the last shot has harmed, and has destroyed.
    pub(in crate::sim) harmed: u8,
    pub(in crate::sim) destroyed: u8,
    /// The last shot has yet to do any good.
    pub(in crate::sim) is_miss: bool,
}

impl Tally {
    pub(super) fn is_blank(&self) -> bool {
        *self == Tally::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MedalState {
    /// It may yet be earned, or lost.
    Open,
    /// A win is all that it still needs.
    Earned,
    Lost,
}

impl World {
    /// The life that a tank started with.
    pub fn full_life(&self, tank: TankIndex) -> f32 {
        let own = self.setup.entrant(tank).and_then(|entrant| entrant.life);
        own.unwrap_or(self.rules.tuning.tank.life)
    }

    /// Whether the first player's side has won.
    pub fn is_hero_winner(&self) -> bool {
        let winner = self.outcome().and_then(|outcome| outcome.winner);
        winner.is_some_and(|winner| self.setup.are_allies(HERO, winner))
    }

    /// Whether breaking this block is part of the goal.
    pub fn must_demolish(&self, block: &Block) -> bool {
        let goal = self.setup.campaign_match().map(|design| &design.goal);
        matches!(goal, Some(Goal::Demolish(name)) if self.rules.material_name(block.material) == name)
    }

    pub fn blocks_to_demolish(&self) -> impl Iterator<Item = &Block> {
        let goal = self.setup.campaign_match().map(|design| &design.goal);
        let blocks = matches!(goal, Some(Goal::Demolish(_))).then(|| self.blocks.iter());
        (blocks.into_iter().flatten())
            .map(|(_, block)| block)
            .filter(|block| self.must_demolish(block))
    }

    /// Whether a match hangs on this tank: it is a leader to destroy, or an ally to protect.
    pub fn is_key_tank(&self, tank: TankIndex) -> bool {
        let Some((design, entrant)) = self.setup.campaign_match().zip(self.setup.entrant(tank))
        else {
            return false;
        };
        entrant.vital || (entrant.leader && !entrant.ally && design.goal == Goal::Leader)
    }

    /// The win, and then the two for style. None outside a campaign.
    pub fn medal_states(&self) -> Option<[MedalState; 3]> {
        let design = self.setup.campaign_match()?;
        let is_over = self.outcome().is_some();
        if is_over && !self.is_hero_winner() {
            return Some([MedalState::Lost; 3]);
        }
        let hero = &self.tanks[HERO];
        let style = |index: usize| {
            let medal = &design.medals[index];
            let is_settled = match *medal {
                // Until the end, a repair can win it back.
                Medal::Life(life) => {
                    hero.life.ceil() < life as f32 && (is_over || hero.repairs == 0)
                }
                _ => self.tally.settled[index],
            };
            match (medal.is_kept(), is_settled) {
                (true, true) => MedalState::Lost,
                (false, true) => MedalState::Earned,
                _ if !is_over => MedalState::Open,
                (true, false) => MedalState::Earned,
                (false, false) => MedalState::Lost,
            }
        };
        let win = if is_over {
            MedalState::Earned
        } else {
            MedalState::Open
        };
        Some([win, style(0), style(1)])
    }

    /// Those of a campaign match that is over.
    pub fn medals_won(&self) -> Option<[bool; 3]> {
        let states = self.outcome().and(self.medal_states())?;
        Some(states.map(|state| state == MedalState::Earned))
    }
}
