//! How enemies find the tanks.
//!
//! All of them walk down one flood fill from the tanks. It is rebuilt in every tick from the blocks
//! that are standing, so a hole is used the moment that it is blown, and its cost does not grow
//! with the number of enemies. Flankers walk down a second one, in which the ground in front of a
//! tank's barrel is dear, so they come by another door if there is one, and from the side if not.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use glam::Vec2;

use super::grid::{Flood, Grid, Shape, TileIndex};

#[derive(Clone, Debug, Default)]
pub struct Paths {
    /// The exits that a grid has with no blocks on it, which are dear to find and never change.
    bare: Option<(Arc<Grid>, Arc<[u8]>)>,
    /// For each tile, a bit for each of `Grid::WAYS` by which an enemy can leave it.
    exits: Vec<u8>,
    flood: Flood,
    /// For each tile, the cost of a flanker's way from it.
    detours: Vec<u16>,
    waiting: BinaryHeap<Reverse<(u16, TileIndex)>>,
}

fn bare_exits(grid: &Grid) -> Arc<[u8]> {
    let is_walkable =
        |tile: TileIndex| grid.tiles[tile].shape != Shape::Lift && grid.tiles[tile].harm == 0.0;
    let exits = |tile| {
        (0..Grid::WAYS.len())
            .filter(|&way| grid.joins(tile, way) && is_walkable(grid.beside(tile, way)))
            .fold(0, |bits, way| bits | 1 << way)
    };
    (0..grid.tiles.len()).map(exits).collect()
}

impl Paths {
    pub fn find(
        &mut self,
        grid: &Arc<Grid>,
        blocked: impl Iterator<Item = TileIndex>,
        tanks: impl Iterator<Item = TileIndex>,
    ) {
        let Paths {
            bare,
            exits,
            flood,
            detours,
            ..
        } = self;
        detours.clear();
        bare.take_if(|(known, _)| !Arc::ptr_eq(known, grid));
        let (_, bare) = bare.get_or_insert_with(|| (Arc::clone(grid), bare_exits(grid)));
        exits.clear();
        exits.extend_from_slice(bare);
        for tile in blocked.filter(|&tile| !grid.is_wall(tile)) {
            for way in 0..Grid::WAYS.len() {
                let back = (way + 2) % Grid::WAYS.len();
                exits[grid.beside(tile, way)] &= !(1 << back);
            }
        }
        flood.spread(grid, tanks, |tile, way| exits[tile] & 1 << way != 0);
    }

    /// After `find`. Each of `fronts` is where a tank is, and the way that it faces.
    pub fn find_detours(&mut self, grid: &Grid, fronts: &[(Vec2, Vec2)]) {
        /// The cosine of half the angle that a barrel covers, and how many steps it covers.
        const COVERED: (f32, u16) = (0.75, 7);
        /// A covered tile is as dear as this many others.
        const COVERED_COST: u16 = 6;
        self.detours.resize(grid.tiles.len(), Grid::UNREACHED);
        for &(place, _) in fronts {
            self.detours[grid.tile_at(place)] = 0;
            self.waiting.push(Reverse((0, grid.tile_at(place))));
        }
        while let Some(Reverse((cost, tile))) = self.waiting.pop() {
            for way in 0..Grid::WAYS.len() {
                // A tile costs the same from every side, so the first way to it is the cheapest.
                if !self.is_open(tile, way)
                    || self.detours[grid.beside(tile, way)] != Grid::UNREACHED
                {
                    continue;
                }
                let next = grid.beside(tile, way);
                let is_covered = self.flood.steps[next] <= COVERED.1
                    && fronts.iter().any(|&(place, front)| {
                        (grid.centre(next) - place).normalize_or_zero().dot(front) > COVERED.0
                    });
                self.detours[next] = cost + if is_covered { COVERED_COST } else { 1 };
                self.waiting.push(Reverse((self.detours[next], next)));
            }
        }
    }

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
    pub fn next_tile(&self, grid: &Grid, tile: TileIndex, is_flanking: bool) -> Option<TileIndex> {
        // One that has only just woken finds no detours yet.
        let costs = if is_flanking && !self.detours.is_empty() {
            &self.detours
        } else {
            &self.flood.steps
        };
        let ways = 0..Grid::WAYS.len();
        let straight =
            (ways.clone().filter(|&way| self.is_open(tile, way))).map(|way| grid.beside(tile, way));
        let steps = |tile: &TileIndex| costs[*tile];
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
