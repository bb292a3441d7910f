//! A floor as square tiles, each wide enough for a tank.
//!
//! Tanks, shells and bullets meet the level's real mesh. The grid is the same floor in the form
//! that finding a way needs: which tile joins which, and how high the ground is.

use std::collections::VecDeque;

use anyhow::{Result, ensure};
use glam::{UVec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::sim::physics::at_height;

/// Row by row from the north-west corner.
pub type TileIndex = usize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Wall,
    Floor,
    Deck,
    /// Travels between the floor and a deck. Enemies keep off it.
    Lift,
    /// `slope` is the rise for each metre along (x, z).
    Ramp {
        middle: f32,
        slope: Vec2,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub shape: Shape,
    /// Damage a second to a tank that stands on it. Enemies keep off a tile that has any.
    pub harm: f32,
}

/// Its outermost tiles are all walls, so every other tile has four neighbours.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    pub columns: usize,
    pub tiles: Vec<Tile>,
}

impl Grid {
    pub const TILE_METRES: f32 = 4.0;
    pub const DECK_METRES: f32 = 2.0;
    const FLUSH_METRES: f32 = 0.1;
    pub const MAX_TILES_A_SIDE: usize = 96;
    /// East, south, west and north, as (x, z). Each is a quarter turn from the last.
    pub const WAYS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    /// A tile's number of steps, when no way leads to it.
    pub const UNREACHED: u16 = u16::MAX;

    pub fn rows(&self) -> usize {
        self.tiles.len() / self.columns.max(1)
    }

    /// In metres, along (x, z).
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.columns as f32, self.rows() as f32) * Self::TILE_METRES
    }

    pub fn centre(&self, tile: TileIndex) -> Vec2 {
        let place = Vec2::new((tile % self.columns) as f32, (tile / self.columns) as f32);
        (place + 0.5) * Self::TILE_METRES - self.size() / 2.0
    }

    /// The middle of a tile's surface.
    pub fn ground(&self, tile: TileIndex) -> Vec3 {
        let centre = self.centre(tile);
        at_height(centre, self.height_in(tile, centre))
    }

    /// The column and row that a point is in, or nearest to.
    pub fn place_at(&self, point: Vec2) -> UVec2 {
        let last = UVec2::new(self.columns as u32, self.rows() as u32) - 1;
        (((point + self.size() / 2.0) / Self::TILE_METRES).as_uvec2()).min(last)
    }

    pub fn tile_at(&self, point: Vec2) -> TileIndex {
        let place = self.place_at(point);
        place.y as usize * self.columns + place.x as usize
    }

    /// A lift counts as being down.
    pub fn height_in(&self, tile: TileIndex, point: Vec2) -> f32 {
        match self.tiles[tile].shape {
            Shape::Wall | Shape::Floor | Shape::Lift => 0.0,
            Shape::Deck => Self::DECK_METRES,
            Shape::Ramp { middle, slope } => middle + slope.dot(point - self.centre(tile)),
        }
    }

    pub fn is_wall(&self, tile: TileIndex) -> bool {
        self.tiles[tile].shape == Shape::Wall
    }

    /// `way` is a place in `WAYS`, and `tile` is no wall.
    pub fn beside(&self, tile: TileIndex, way: usize) -> TileIndex {
        [tile + 1, tile + self.columns, tile - 1, tile - self.columns][way]
    }

    /// Whether one can drive from a tile to the one beside it, and back.
    pub fn joins(&self, tile: TileIndex, way: usize) -> bool {
        if self.is_wall(tile) {
            return false;
        }
        let other = self.beside(tile, way);
        match (self.tiles[tile].shape, self.tiles[other].shape) {
            (_, Shape::Wall) => false,
            (Shape::Lift, _) | (_, Shape::Lift) | (Shape::Floor, Shape::Floor) => true,
            _ => self.drop_metres(tile, way).abs() < Self::FLUSH_METRES,
        }
    }

    /// Whether one can drive from a tile to the one beside it, if only by falling off a ledge.
    pub fn leads_to(&self, tile: TileIndex, way: usize) -> bool {
        self.joins(tile, way)
            || (!self.is_wall(tile)
                && !self.is_wall(self.beside(tile, way))
                && self.drop_metres(tile, way) > 0.0)
    }

    /// How far the ground falls at the middle of a tile's side.
    fn drop_metres(&self, tile: TileIndex, way: usize) -> f32 {
        let edge = self.centre(tile) + Self::WAYS[way] * (Self::TILE_METRES / 2.0);
        self.height_in(tile, edge) - self.height_in(self.beside(tile, way), edge)
    }

    pub fn is_on_edge(&self, tile: TileIndex) -> bool {
        let (column, row) = (tile % self.columns, tile / self.columns);
        column == 0 || row == 0 || column + 1 == self.columns || row + 1 == self.rows()
    }

    pub(in crate::sim) fn check(&self) -> Result<()> {
        let sides = 3..=Self::MAX_TILES_A_SIDE;
        ensure!(
            sides.contains(&self.columns)
                && sides.contains(&self.rows())
                && self.tiles.len().is_multiple_of(self.columns),
            "a floor must be from {} to {} tiles each way",
            sides.start(),
            sides.end()
        );
        ensure!(
            (0..self.tiles.len()).all(|tile| self.is_wall(tile) || !self.is_on_edge(tile)),
            "a floor must have a wall all round"
        );
        Ok(())
    }
}

/// Whether two bodies' feet are near enough in height for them to meet.
pub fn are_level(one: Vec3, other: Vec3) -> bool {
    (one.y - other.y).abs() < 0.75 * Grid::DECK_METRES
}

/// How many steps each tile is from the nearest goal. It reuses its allocations.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    pub steps: Vec<u16>,
    queue: VecDeque<TileIndex>,
}

impl Flood {
    /// Spreads from `sources`, through each side of a tile that `may_leave(tile, way)` allows.
    pub fn spread(
        &mut self,
        grid: &Grid,
        sources: impl IntoIterator<Item = TileIndex>,
        may_leave: impl Fn(TileIndex, usize) -> bool,
    ) {
        self.steps.clear();
        self.steps.resize(grid.tiles.len(), Grid::UNREACHED);
        self.queue.reserve(grid.tiles.len());
        for source in sources {
            self.steps[source] = 0;
            self.queue.push_back(source);
        }
        while let Some(tile) = self.queue.pop_front() {
            for way in (0..Grid::WAYS.len()).filter(|&way| may_leave(tile, way)) {
                let next = grid.beside(tile, way);
                if self.steps[next] == Grid::UNREACHED {
                    self.steps[next] = self.steps[tile] + 1;
                    self.queue.push_back(next);
                }
            }
        }
    }

    pub fn reaches(&self, tile: TileIndex) -> bool {
        self.steps[tile] != Grid::UNREACHED
    }
}
