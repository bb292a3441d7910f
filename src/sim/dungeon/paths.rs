//! How enemies find their way: one flood from the tanks, which all of them walk down.
//!
//! It is made afresh in every tick from the blocks that are standing, so a hole is used the moment
//! that it is blown, and its cost does not grow with the number of enemies.

use glam::{Vec2, Vec3Swizzles};

use super::{Flood, Grid, Shape, TileIndex};
use crate::sim::World;
use crate::sim::body::STEP_METRES;

#[derive(Clone, Debug, Default)]
pub struct Paths {
    is_walkable: Vec<bool>,
    /// For each tile, a bit for each of `Grid::WAYS` by which an enemy can leave it.
    exits: Vec<u8>,
    flood: Flood,
}

impl World {
    /// The tiles that a block or a shut door stands on; some more than once.
    pub fn blocked_tiles(&self) -> impl Iterator<Item = TileIndex> {
        let grid = &self.dungeon.grid;
        self.blocks.iter().filter_map(|(_, block)| {
            let tile = grid.tile_at(block.centre.xz());
            (block.shape().top() > grid.height_in(tile, block.centre.xz()) + STEP_METRES)
                .then_some(tile)
        })
    }

    pub(super) fn find_paths(&mut self) {
        let mut paths = std::mem::take(&mut self.dungeon.paths);
        let Paths {
            is_walkable,
            exits,
            flood,
        } = &mut paths;
        let grid = &self.dungeon.grid;
        is_walkable.clear();
        is_walkable
            .extend((grid.tiles.iter()).map(|tile| tile.shape != Shape::Lift && tile.harm == 0.0));
        self.blocked_tiles()
            .for_each(|tile| is_walkable[tile] = false);
        exits.clear();
        exits.extend((0..grid.tiles.len()).map(|tile| {
            let is_open =
                |&way: &usize| grid.joins(tile, way) && is_walkable[grid.beside(tile, way)];
            (0..Grid::WAYS.len())
                .filter(is_open)
                .fold(0, |bits, way| bits | 1 << way)
        }));
        let tanks = self
            .living_tanks()
            .map(|(_, tank)| grid.tile_at(tank.position.xz()));
        flood.spread(grid, tanks, |tile, way| exits[tile] & 1 << way != 0);
        self.dungeon.paths = paths;
    }
}

impl Paths {
    /// The length of the walk to the nearest tank; none if there is no way.
    pub fn metres_from(&self, tile: TileIndex) -> Option<f32> {
        (self.flood.reaches(tile)).then(|| f32::from(self.flood.steps[tile]) * Grid::TILE_METRES)
    }

    fn is_open(&self, tile: TileIndex, way: usize) -> bool {
        self.exits[tile] & 1 << way != 0
    }

    /// The tile across the corner between a way and the next, if both ways round to it are open.
    fn across(&self, grid: &Grid, tile: TileIndex, way: usize) -> Option<TileIndex> {
        let next = (way + 1) % Grid::WAYS.len();
        let leads_round = |first, second| {
            self.is_open(tile, first) && self.is_open(grid.beside(tile, first), second)
        };
        (leads_round(way, next) && leads_round(next, way))
            .then(|| grid.beside(grid.beside(tile, way), next))
    }

    /// The neighbour, of eight, that is nearest to a tank; none if this tile is as near.
    pub fn next_tile(&self, grid: &Grid, tile: TileIndex) -> Option<TileIndex> {
        let ways = 0..Grid::WAYS.len();
        let straight =
            (ways.clone().filter(|&way| self.is_open(tile, way))).map(|way| grid.beside(tile, way));
        let steps = |tile: &TileIndex| self.flood.steps[*tile];
        (straight.chain(ways.filter_map(|way| self.across(grid, tile, way))))
            .min_by_key(steps)
            .filter(|next| steps(next) < steps(&tile))
    }

    /// Where a body that sets out from `tile` for a nearby point ends up, sliding along all that
    /// it cannot enter.
    pub fn confine(&self, grid: &Grid, tile: TileIndex, point: Vec2, radius: f32) -> Vec2 {
        const HALF_TILE: f32 = Grid::TILE_METRES / 2.0;
        // Even a boss squeezes through a corridor.
        let radius = radius.min(0.95 * HALF_TILE);
        let centre = grid.centre(tile);
        // Never further than the next tile's own walls would allow.
        let reach = Vec2::splat(Grid::TILE_METRES);
        let mut offset = (point - centre).clamp(-reach, reach);
        for (way, direction) in Grid::WAYS.into_iter().enumerate() {
            if !self.is_open(tile, way) {
                offset -= direction * (offset.dot(direction) + radius - HALF_TILE).max(0.0);
            }
        }
        for (way, direction) in Grid::WAYS.into_iter().enumerate() {
            let corner = (direction + direction.perp()) * HALF_TILE;
            if offset.distance_squared(corner) < radius * radius
                && self.across(grid, tile, way).is_none()
            {
                let away = (offset - corner)
                    .try_normalize()
                    .unwrap_or(-corner.normalize());
                offset = corner + away * radius;
            }
        }
        centre + offset
    }
}
