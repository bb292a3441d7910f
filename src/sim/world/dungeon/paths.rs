//! How enemies find the tanks and each other.
//!
//! All of them walk down one flood fill from the tanks. It is rebuilt in every tick from the blocks
//! that are standing, so a hole is used the moment that it is blown, and its cost does not grow
//! with the number of enemies.

use glam::{Vec2, Vec3Swizzles};

use super::enemy::Enemy;
use super::grid::{Flood, Grid, Shape, TileIndex};
use crate::sim::rules::DungeonRules;

#[derive(Clone, Debug, Default)]
pub struct Paths {
    is_walkable: Vec<bool>,
    /// For each tile, a bit for each of `Grid::WAYS` by which an enemy can leave it.
    exits: Vec<u8>,
    flood: Flood,
}

impl Paths {
    pub fn find(
        &mut self,
        grid: &Grid,
        blocked: impl Iterator<Item = TileIndex>,
        tanks: impl Iterator<Item = TileIndex>,
    ) {
        let Paths {
            is_walkable,
            exits,
            flood,
        } = self;
        is_walkable.clear();
        is_walkable
            .extend((grid.tiles.iter()).map(|tile| tile.shape != Shape::Lift && tile.harm == 0.0));
        blocked.for_each(|tile| is_walkable[tile] = false);
        exits.clear();
        exits.extend((0..grid.tiles.len()).map(|tile| {
            let is_open =
                |&way: &usize| grid.joins(tile, way) && is_walkable[grid.beside(tile, way)];
            (0..Grid::WAYS.len())
                .filter(is_open)
                .fold(0, |bits, way| bits | 1 << way)
        }));
        flood.spread(grid, tanks, |tile, way| exits[tile] & 1 << way != 0);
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

/// Enemies by tile, so that a bullet or a jostling enemy looks only at those near it. Each tile has
/// a linked list of places in `Dungeon::enemies`.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    first: Vec<u32>,
    next: Vec<u32>,
    /// No body reaches further than this from its middle.
    reach: f32,
}

impl Crowd {
    const END: u32 = u32::MAX;

    pub fn sort(&mut self, grid: &Grid, enemies: &[Enemy], rules: &DungeonRules) {
        let Crowd { first, next, reach } = self;
        first.clear();
        first.resize(grid.tiles.len(), Self::END);
        next.clear();
        *reach = 0.0;
        for (index, enemy) in enemies.iter().enumerate() {
            let tile = grid.tile_at(enemy.position.xz());
            next.push(std::mem::replace(&mut first[tile], index as u32));
            *reach = reach.max(rules.enemies[enemy.kind].radius * std::f32::consts::SQRT_2);
        }
    }

    /// Visits each enemy that may reach into a rectangle, and perhaps others close by.
    pub fn visit_near(&self, grid: &Grid, min: Vec2, max: Vec2, mut visit: impl FnMut(usize)) {
        let (min, max) = (
            grid.place_at(min - self.reach),
            grid.place_at(max + self.reach),
        );
        for row in min.y as usize..=max.y as usize {
            let start = row * grid.columns;
            for &first in &self.first[start + min.x as usize..=start + max.x as usize] {
                let mut index = first;
                while index != Self::END {
                    visit(index as usize);
                    index = self.next[index as usize];
                }
            }
        }
    }
}
