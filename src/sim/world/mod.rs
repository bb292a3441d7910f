//! The whole state of a match, and the questions that can be asked of it. What changes it is in the
//! folders beside this one, which `tick.rs` calls in order.

mod campaign;
mod check;
pub mod dungeon;
mod hash;
mod projectile;
mod solids;
mod tank;
mod wares;

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::physics::{BlockKey, BlockTraits, Blocks, Bounds, Level, Mover, Travel};
use super::rng::SimRng;
use super::rules::{Revision, Rules};
use super::setup::{Controller, Mode, Player, Setup, TankIndex};
use dungeon::Dungeon;

pub use campaign::{MedalState, Tally};
pub use hash::StateHasher;
pub use projectile::{Course, Fire, Limpet, Projectile, ProjectileKey, Shot};
pub use tank::Tank;
pub use wares::{Item, Ware};

/// Anyone may read it; only `step` should change it. A clone is cheap at any size.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    /// A recording stores the level and the rules itself, once for all its worlds.
    #[serde(skip)]
    pub level: Arc<Level>,
    #[serde(skip)]
    pub rules: Arc<Rules>,
    /// The rooms of a Tournament's rounds in turn, or none if it stays in one.
    #[serde(skip)]
    pub tour: Arc<[Arc<Level>]>,
    #[serde(default, skip_serializing_if = "Revision::is_first")]
    pub revision: Revision,
    pub setup: Arc<Setup>,

    pub tick: u64,
    pub phase: Phase,
    /// From 1.
    pub round: u32,
    /// From 1, over the whole match.
    pub turn: u32,
    /// Whose turn it is, or last was.
    pub active_tank: TankIndex,
    /// The acceleration that it gives a shell, along (x, z).
    pub wind: Vec2,

    pub tanks: Vec<Tank>,
    pub blocks: Blocks,
    pub projectiles: Vec<Projectile>,
    pub limpets: Vec<Limpet>,
    /// The blocks that are burning.
    pub fires: Vec<(BlockKey, Fire)>,
    #[serde(default, skip_serializing_if = "Dungeon::is_unused")]
    pub dungeon: Dungeon,
    #[serde(default, skip_serializing_if = "Tally::is_blank")]
    pub tally: Tally,

    pub(super) falls: Vec<Fall>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) blasts: Vec<PendingBlast>,
    /// One for each mover, or none if there are no switches.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) travels: Vec<Travel>,
    pub(super) next_projectile: ProjectileKey,
    /// How long movers have moved in this round.
    pub(super) mover_ticks: u64,
    pub(super) movers_are_moving: bool,
    /// The space that each mover ever takes up.
    #[serde(rename = "territories")]
    pub(super) mover_bounds: Arc<[Bounds]>,
    pub(super) turns_without_damage: u32,
    #[serde(rename = "dice")]
    pub(super) rng: SimRng,
}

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

impl Phase {
    /// From a shot until its turn is over.
    pub fn is_shot_playing(self) -> bool {
        matches!(self, Phase::Flying | Phase::Aftermath { .. })
    }
}

/// With no winner, it is a draw, or a puzzle or a dungeon that was lost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// In team play, one of the team that won.
    pub winner: Option<TankIndex>,
    pub team: Option<u8>,
}

/// A block on its way down.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Fall {
    pub key: BlockKey,
    /// Where its underside started.
    pub from: f32,
    /// The floor or mesh below it, which cannot change and is slow to find.
    pub ground: f32,
}

/// A block that has broken, and is about to explode.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PendingBlast {
    pub position: Vec3,
    pub traits: BlockTraits,
    pub shot: Shot,
    pub ticks_left: u8,
}

/// None are standing yet. In Classic every block simply breaks.
fn no_blocks(level: &Level, mode: Mode) -> Blocks {
    let mut kinds = level.blocks.mix.clone();
    if mode == Mode::Classic {
        kinds
            .iter_mut()
            .for_each(|kind| kind.traits = BlockTraits::default());
    }
    Blocks::new(level.size.xz(), kinds)
}

/// Classic has no switches, so its doors stand open.
fn first_travels(level: &Level, mode: Mode) -> Vec<Travel> {
    let at_rest = |mover: &Mover| {
        let mut travel = Travel {
            is_on: mode == Mode::Classic,
            ..Travel::default()
        };
        travel.ticks = travel.goal(&mover.motion);
        travel
    };
    level.movers_with_travel().iter().map(at_rest).collect()
}

impl World {
    /// No blocks, and every tank at the middle of the floor.
    pub(super) fn bare(mut level: Arc<Level>, rules: Arc<Rules>, setup: &Setup) -> Result<World> {
        // A puzzle that is set in a room brings gadgets of its own.
        if let Some((_, puzzle)) = setup
            .puzzle
            .as_ref()
            .filter(|(_, puzzle)| !puzzle.gadgets.is_empty())
        {
            Arc::make_mut(&mut level).gadgets.extend(&puzzle.gadgets);
        }
        level.check()?;
        setup.check()?;
        Ok(World {
            tour: Arc::default(),
            revision: Revision::NEWEST,
            tick: 0,
            phase: Phase::Aiming,
            round: 1,
            turn: 1,
            active_tank: 0,
            wind: Vec2::ZERO,
            tanks: vec![Tank::new(&rules); setup.players.len()],
            blocks: no_blocks(&level, setup.mode),
            projectiles: Vec::new(),
            limpets: Vec::new(),
            fires: Vec::new(),
            dungeon: Dungeon::default(),
            tally: Tally::default(),
            falls: Vec::new(),
            blasts: Vec::new(),
            travels: first_travels(&level, setup.mode),
            next_projectile: ProjectileKey::default(),
            mover_ticks: 0,
            movers_are_moving: false,
            mover_bounds: level.movers.iter().map(Mover::swept_bounds).collect(),
            turns_without_damage: 0,
            rng: SimRng::new(setup.seed),
            setup: Arc::new(setup.clone()),
            level,
            rules,
        })
    }

    /// The room in which a round is played.
    pub fn level_of_round(&self, round: u32) -> &Arc<Level> {
        let stop = (round as usize - 1).checked_rem(self.tour.len());
        stop.map_or(&self.level, |stop| &self.tour[stop])
    }

    /// Moves to this round's room, with nothing in it but the tanks.
    pub(super) fn clear_room(&mut self) {
        self.level = Arc::clone(self.level_of_round(self.round));
        self.mover_bounds = self.level.movers.iter().map(Mover::swept_bounds).collect();
        self.blocks = no_blocks(&self.level, self.setup.mode);
        self.travels = first_travels(&self.level, self.setup.mode);
        self.limpets.clear();
        self.fires.clear();
        self.mover_ticks = 0;
    }

    pub fn is_real_time(&self) -> bool {
        self.setup.mode == Mode::Dungeon
    }

    /// Nothing flies, falls, opens or is about to explode.
    pub fn is_still(&self) -> bool {
        self.projectiles.is_empty()
            && self.falls.is_empty()
            && self.blasts.is_empty()
            && !(0..self.travels.len()).any(|mover| self.is_door_moving(mover))
            && self
                .living_tanks()
                .all(|(_, tank)| tank.fell_from.is_none())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    pub fn player(&self, tank: TankIndex) -> &Player {
        &self.setup.players[tank]
    }

    pub(super) fn is_human(&self, tank: TankIndex) -> bool {
        self.player(tank).controller == Controller::Human
    }

    /// The tanks that people drive, alive or not.
    pub(super) fn humans(&self) -> impl Iterator<Item = TankIndex> {
        (0..self.tanks.len()).filter(|tank| self.is_human(*tank))
    }

    pub fn living_tanks(&self) -> impl Iterator<Item = (TankIndex, &Tank)> {
        self.tanks
            .iter()
            .enumerate()
            .filter(|(_, tank)| tank.is_alive())
    }

    pub fn enemies_of(&self, tank: TankIndex) -> impl Iterator<Item = (TankIndex, &Tank)> {
        self.living_tanks()
            .filter(move |&(other, _)| !self.setup.are_allies(tank, other))
    }

    /// Nearest first.
    pub fn enemies_by_distance(&self, tank: TankIndex) -> Vec<TankIndex> {
        let mut enemies: Vec<TankIndex> = self.enemies_of(tank).map(|(enemy, _)| enemy).collect();
        enemies.sort_by_key(|&enemy| {
            self.tanks[enemy]
                .position
                .distance_squared(self.tanks[tank].position)
                .to_bits()
        });
        enemies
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

    /// Rounds won, and the damage done by a tank and its allies.
    pub fn side_score(&self, tank: TankIndex) -> (u32, u32) {
        let allies = (0..self.tanks.len()).filter(|&other| self.setup.are_allies(tank, other));
        let damage: f32 = allies.map(|ally| self.tanks[ally].score.damage).sum();
        (self.tanks[tank].score.rounds_won, damage as u32)
    }

    pub(super) fn outcome_for(&self, winner: Option<TankIndex>) -> Outcome {
        Outcome {
            winner,
            team: winner.and_then(|winner| self.player(winner).team),
        }
    }

    /// Ends the match.
    pub fn finish(&mut self, winner: Option<TankIndex>) -> Outcome {
        let outcome = self.outcome_for(winner);
        self.phase = Phase::Over(outcome);
        outcome
    }

    /// Whether a tank may buy one lot of a ware now.
    pub fn can_buy(&self, tank: TankIndex, ware: Ware) -> bool {
        self.phase == Phase::Shopping && self.tanks[tank].can_buy(ware, &self.rules)
    }

    pub fn can_use(&self, tank: TankIndex, item: Item) -> bool {
        self.tanks[tank].can_use(item, self.full_life(tank), &self.rules)
    }

    /// The speed at which a shell leaves the muzzle.
    pub fn muzzle_speed(&self, power: f32) -> f32 {
        let flight = &self.rules.tuning.flight;
        flight.base_speed + flight.speed_per_power * power
    }

    /// The tops of the blocks and tanks that are burning.
    pub fn flames(&self) -> impl Iterator<Item = Vec3> {
        let blocks = self
            .fires
            .iter()
            .filter_map(|(key, _)| self.blocks.get(*key));
        let tanks = self.living_tanks().filter(|(_, tank)| tank.fire.is_some());
        let block_tops = blocks.map(|block| block.centre + Vec3::Y * block.half_size.y);
        block_tops.chain(tanks.map(|(_, tank)| tank.pivot()))
    }
}
