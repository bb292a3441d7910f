//! The whole state of a match, and its tick.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::blocks::Blocks;
use super::collapse::Fall;
use super::dungeon::Dungeon;
use super::fire::Fire;
use super::limpet::Limpet;
use super::{
    BlockKey, Command, Controller, Event, Level, Mode, Phase, Player, Pose, Projectile,
    ProjectileKey, Revision, Rules, Setup, SimRng, TICK_SECONDS, TICKS_PER_SECOND, Tank, TankIndex,
};

/// Anyone may read it; only `step` should change it. A clone is cheap at any size.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    /// A recording stores the level and the rules itself, once for all its worlds.
    #[serde(skip)]
    pub level: Arc<Level>,
    #[serde(skip)]
    pub rules: Arc<Rules>,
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

    pub(super) falls: Vec<Fall>,
    pub(super) next_projectile: ProjectileKey,
    /// How long movers have moved in this round.
    pub(super) mover_ticks: u64,
    pub(super) movers_are_moving: bool,
    /// The least and greatest corner of the space that each mover ever takes up.
    pub(super) territories: Arc<[(Vec3, Vec3)]>,
    pub(super) turns_without_damage: u32,
    #[serde(rename = "dice")]
    pub(super) rng: SimRng,
}

impl World {
    /// The first round, with the first player aiming. An error says what would work instead.
    pub fn new(level: Arc<Level>, rules: Arc<Rules>, setup: &Setup) -> Result<World> {
        let mut world = World::bare(level, rules, setup)?;
        match setup.mode {
            Mode::Classic | Mode::Tournament | Mode::Practice => {
                world.issue_kit();
                world.place_tanks()?;
                world.place_blocks()?;
                world.change_wind();
            }
            Mode::Puzzle => world.lay_out_puzzle()?,
            Mode::Dungeon => bail!("a dungeon starts from a floor, not from a room"),
        }
        world.move_tanks(&mut Vec::new());
        Ok(world)
    }

    /// No blocks, and every tank at the middle of the floor.
    pub(super) fn bare(level: Arc<Level>, rules: Arc<Rules>, setup: &Setup) -> Result<World> {
        level.check()?;
        setup.check()?;
        Ok(World {
            revision: Revision::NEWEST,
            tick: 0,
            phase: Phase::Aiming,
            round: 1,
            turn: 1,
            active_tank: 0,
            wind: Vec2::ZERO,
            tanks: vec![Tank::new(&rules); setup.players.len()],
            blocks: Blocks::new(level.size.xz(), level.blocks.mix.clone()),
            projectiles: Vec::new(),
            limpets: Vec::new(),
            fires: Vec::new(),
            dungeon: Dungeon::default(),
            falls: Vec::new(),
            next_projectile: ProjectileKey::default(),
            mover_ticks: 0,
            movers_are_moving: false,
            territories: level.movers.iter().map(|mover| mover.territory()).collect(),
            turns_without_damage: 0,
            rng: SimRng::new(setup.seed),
            setup: Arc::new(setup.clone()),
            level,
            rules,
        })
    }

    /// Obeys the commands, lets one tick pass, and appends what happened to `events`.
    /// A match that is over no longer changes.
    pub fn step(&mut self, commands: &[Command], events: &mut Vec<Event>) {
        if self.outcome().is_some() {
            return;
        }
        self.tick += 1;
        let first_event = events.len();
        for command in commands {
            self.obey(command.rounded(), events);
        }
        self.move_bodies(events);
        if self.is_real_time() {
            self.step_dungeon(first_event, events);
        }
        self.advance_phase(events);
    }

    pub(super) fn move_bodies(&mut self, events: &mut Vec<Event>) {
        // Taking turns, movers wait for a shell, so that what was aimed at is what is met.
        self.movers_are_moving = self.is_real_time() || !self.projectiles.is_empty();
        self.mover_ticks += u64::from(self.movers_are_moving);
        self.move_projectiles(events);
        self.move_blocks(events);
        self.move_tanks(events);
    }

    pub fn is_real_time(&self) -> bool {
        self.setup.mode == Mode::Dungeon
    }

    /// Nothing flies or falls.
    pub fn is_still(&self) -> bool {
        self.projectiles.is_empty()
            && self.falls.is_empty()
            && self
                .living_tanks()
                .all(|(_, tank)| tank.fell_from.is_none())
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

    pub fn mover_pose(&self, mover: usize) -> Pose {
        self.mover_pose_before(mover, 0.0)
    }

    /// Where to draw a mover, between the last tick (0) and this one (1).
    pub fn mover_pose_at(&self, mover: usize, tick_fraction: f32) -> Pose {
        self.mover_pose_before(mover, (1.0 - tick_fraction) * TICK_SECONDS)
    }

    /// `seconds` is at most one tick.
    pub(super) fn mover_pose_before(&self, mover: usize, seconds: f32) -> Pose {
        let back = if self.movers_are_moving {
            f64::from(seconds)
        } else {
            0.0
        };
        self.level.movers[mover].pose(self.mover_ticks as f64 / f64::from(TICKS_PER_SECOND) - back)
    }

    /// Refuses a world, read from a file, in which something names what is not there.
    pub(super) fn check(&self) -> Result<()> {
        self.revision.check()?;
        self.level.check()?;
        self.rules.check()?;
        self.setup.check()?;
        let (tanks, weapons) = (self.tanks.len(), self.rules.weapons.len());
        let winner = self.outcome().and_then(|outcome| outcome.winner);
        ensure!(
            tanks == self.setup.players.len()
                && self.active_tank < tanks
                && winner.is_none_or(|winner| winner < tanks),
            "its tanks are not its players"
        );
        ensure!(
            self.tanks
                .iter()
                .all(|tank| tank.weapon < weapons && tank.ammunition.len() == weapons),
            "a tank has an unknown weapon"
        );
        let fires = self
            .fires
            .iter()
            .map(|(_, fire)| fire)
            .chain(self.tanks.iter().flat_map(|tank| &tank.fire));
        let mut shots = (self.projectiles.iter().map(|projectile| projectile.shot))
            .chain(self.limpets.iter().map(|limpet| limpet.shot))
            .chain(fires.map(|fire| fire.shot));
        ensure!(
            shots.all(|shot| shot.tank < tanks && shot.weapon < weapons),
            "a shot has an unknown tank or weapon"
        );
        ensure!(
            self.territories.len() == self.level.movers.len(),
            "its movers are not its level's"
        );
        self.check_dungeon()
    }
}
