//! A room that locks the tanks in until it is cleared.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Prize;
use super::grid::{Grid, TileIndex};
use crate::sim::rules::KindIndex;

/// How many of each kind arrive together.
pub type Wave = Vec<(KindIndex, u8)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lock {
    /// Where its sign is. Its boss arrives here, and so do spare tanks and its prize.
    pub tile: TileIndex,
    /// The room's tiles, in order, without its gates.
    pub area: Arc<[TileIndex]>,
    pub gates: Arc<[TileIndex]>,
    /// A side room, which locks only when a tank drives onto its sign.
    pub is_dare: bool,
    pub waves: Arc<Vec<Wave>>,
    pub prize: Option<Prize>,
    pub state: LockState,
    /// How many waves have come.
    pub wave: usize,
    /// Its place in `Dungeon::doors`, and that of its gates' kind in `Blocks::kinds`.
    pub(in crate::sim) door: usize,
    pub(in crate::sim) block_kind: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LockState {
    Waiting,
    Shut,
    Cleared,
}

impl Lock {
    pub fn holds(&self, grid: &Grid, point: Vec3) -> bool {
        self.area.binary_search(&grid.tile_at(point.xz())).is_ok()
    }
}
