//! What every aim of a grid over yaw, pitch and power does, for one shot with one weapon.

use glam::Vec3Swizzles;
use rayon::prelude::*;

use super::alone;
use super::attempt::{Attempt, Change, after, attempt};
use crate::bots::Plan;
use crate::sim::{Aim, Phase, WeaponIndex, World, wrap_degrees, yaw_of};

/// From worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// With how near it came, from 0 to 255.
    Misses(u8),
    /// It breaks, builds or switches something.
    Changes,
    Hurts,
    Wins,
    /// It faces a target, and is a straight shot or a lob at 45 degrees.
    WinsPlainly,
}

/// A place on the map: left to right, top to bottom, and weak to strong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    pub column: usize,
    pub row: usize,
    pub layer: usize,
}

impl Cell {
    pub fn aim(self) -> Aim {
        Aim {
            yaw: 180.0 - AimMap::STEP_DEGREES * self.column as f32,
            pitch: Aim::HIGHEST_PITCH - AimMap::STEP_DEGREES * self.row as f32,
            power: AimMap::power_of(self.layer),
        }
        .limited()
    }
}

#[derive(Clone)]
pub struct AimMap {
    /// From 0. The stored solution's earlier shots have been played.
    pub shot: usize,
    pub weapon: WeaponIndex,
    pub world: World,
    /// One for each power, row by row. Empty until it has been searched.
    pub layers: [Vec<Mark>; Self::LAYERS],
}

impl AimMap {
    pub const STEP_DEGREES: f32 = 3.0;
    pub const COLUMNS: usize = 120;
    pub const ROWS: usize = 36;
    pub const LAYERS: usize = 20;

    /// One for each shot of a puzzle's stored solution, and each weapon that is left by then.
    pub fn all(start: &World) -> Vec<AimMap> {
        let stored = (start.setup.puzzle.iter()).flat_map(|(_, puzzle)| &puzzle.solution);
        let plans = Vec::from_iter(stored.map_while(|shot| Plan::stored(start, shot)));
        let (mut world, mut maps) = (alone(start), Vec::new());
        for shot in 0..plans.len().max(1) {
            world = after(&world, &plans[shot.saturating_sub(1)..shot]);
            let weapons = world.tanks[0]
                .weapons()
                .filter(|_| world.phase == Phase::Aiming);
            maps.extend(weapons.map(|weapon| AimMap {
                shot,
                weapon,
                world: world.clone(),
                layers: Default::default(),
            }));
        }
        maps
    }

    pub fn power_of(layer: usize) -> f32 {
        Aim::MAX_POWER * (layer + 1) as f32 / Self::LAYERS as f32
    }

    /// The yaws that face the targets.
    pub fn bearings(&self) -> impl Iterator<Item = f32> {
        let from = self.world.tanks[0].position;
        (self.world.enemies_of(0)).map(move |(_, target)| yaw_of((target.position - from).xz()))
    }

    /// Fires every aim of one power.
    pub fn search(&self, layer: usize) -> Vec<Mark> {
        let mark = |index: usize| {
            let (column, row) = (index % Self::COLUMNS, index / Self::COLUMNS);
            let (weapon, aim) = (self.weapon, Cell { column, row, layer }.aim());
            self.mark_of(&attempt(&self.world, Plan { weapon, aim }))
        };
        (0..Self::COLUMNS * Self::ROWS)
            .into_par_iter()
            .map(mark)
            .collect()
    }

    fn mark_of(&self, attempt: &Attempt) -> Mark {
        const FAR_METRES: f32 = 16.0;
        let Aim { pitch, yaw, .. } = attempt.plan.aim;
        let is_harm = |change: &Change| matches!(change, Change::Hurt { .. });
        let faces = (self.bearings()).any(|to| wrap_degrees(to - yaw).abs() <= Self::STEP_DEGREES);
        let is_straight = attempt.banks == 0 && attempt.changes.iter().all(is_harm);
        match attempt.wins {
            true if faces && (is_straight || pitch == 45.0) => Mark::WinsPlainly,
            true => Mark::Wins,
            false if attempt.changes.iter().any(is_harm) => Mark::Hurts,
            false if !attempt.changes.is_empty() => Mark::Changes,
            false => Mark::Misses((255.0 * (1.0 - attempt.miss_metres / FAR_METRES)) as u8),
        }
    }

    pub fn at(&self, Cell { column, row, layer }: Cell) -> Option<Mark> {
        self.layers
            .get(layer)?
            .get(row * Self::COLUMNS + column)
            .copied()
    }

    /// Those that have been searched.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Mark)> {
        self.layers.iter().enumerate().flat_map(|(layer, marks)| {
            marks.iter().enumerate().map(move |(index, &mark)| {
                let (column, row) = (index % Self::COLUMNS, index / Self::COLUMNS);
                (Cell { column, row, layer }, mark)
            })
        })
    }

    /// The winner with the most winners round it.
    pub fn easiest(&self) -> Option<Cell> {
        let company = |cell: &Cell| {
            let near = |middle: usize, step: usize| (middle + step % 3).checked_sub(1);
            let around = (0..27).filter_map(|index| {
                self.at(Cell {
                    column: near(cell.column, index)? % Self::COLUMNS,
                    row: near(cell.row, index / 3)?,
                    layer: near(cell.layer, index / 9)?,
                })
            });
            around.filter(|mark| *mark >= Mark::Wins).count()
        };
        let winners = self.cells().filter(|(_, mark)| *mark >= Mark::Wins);
        winners.map(|(cell, _)| cell).max_by_key(company)
    }
}
