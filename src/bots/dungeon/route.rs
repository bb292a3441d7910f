//! The way to what a bot wants next: a flood of the floor from there.

use glam::{Vec3, Vec3Swizzles};

use crate::sim::dungeon::{Flood, Grid, Prize, TileIndex};
use crate::sim::{Tank, World};

/// How far every tile is from the nearest thing that it wants.
pub struct Route {
    flood: Flood,
    is_blocked: Vec<bool>,
    is_door: Vec<bool>,
}

impl Route {
    pub fn plan(world: &World, tank: &Tank) -> Route {
        let (dungeon, grid) = (&world.dungeon, &*world.dungeon.grid);
        let mut route = Route {
            flood: Flood::default(),
            is_blocked: vec![false; grid.tiles.len()],
            is_door: vec![false; grid.tiles.len()],
        };
        world
            .blocked_tiles()
            .for_each(|tile| route.is_blocked[tile] = true);
        let locked = || dungeon.doors.iter().filter(|door| door.is_locked);
        let doors: Vec<TileIndex> = locked()
            .flat_map(|door| &door.leaves)
            .map(|leaf| leaf.0)
            .collect();
        doors.iter().for_each(|&tile| route.is_door[tile] = true);

        let is_hurt = tank.life <= world.rules.tuning.tank.life - dungeon.rules.prizes.repair;
        let pickups = |is_wanted: &dyn Fn(Prize) -> bool| -> Vec<TileIndex> {
            let wanted = dungeon
                .pickups
                .iter()
                .filter(|pickup| is_wanted(pickup.prize));
            wanted
                .map(|pickup| grid.tile_at(pickup.position.xz()))
                .collect()
        };
        let breeders = (dungeon.enemies.iter())
            .filter(|enemy| dungeon.kind_of(enemy).brood.is_some() || dungeon.kind_of(enemy).boss);
        let mut goals = pickups(&|prize| prize != Prize::Repair || is_hurt);
        goals.extend(breeders.map(|enemy| grid.tile_at(enemy.position.xz())));
        goals.extend(&dungeon.checkpoints);
        let goal_lists = [
            goals,
            if dungeon.keys > 0 { doors } else { Vec::new() },
            vec![dungeon.exit],
        ];

        let here = grid.tile_at(tank.position.xz());
        // It burns its tracks only when there is no other way to get on.
        for may_burn in [false, true] {
            for goals in &goal_lists {
                let may_leave = |tile: TileIndex, way| {
                    grid.joins(tile, way) && {
                        let next = grid.beside(tile, way);
                        !route.is_door[next]
                            && (may_burn || next == here || grid.tiles[next].harm == 0.0)
                    }
                };
                route.flood.spread(grid, goals.iter().copied(), may_leave);
                if route.flood.reaches(here) {
                    return route;
                }
            }
        }
        route
    }

    pub fn next_tile(&self, grid: &Grid, tile: TileIndex) -> Option<TileIndex> {
        let ways = (0..Grid::WAYS.len()).filter(|&way| grid.joins(tile, way));
        let next = ways
            .map(|way| grid.beside(tile, way))
            .min_by_key(|&next| self.flood.steps[next]);
        next.filter(|&next| self.flood.steps[next] < self.flood.steps[tile])
    }

    /// A point on the heap that is next on its way, if one is.
    pub fn heap_ahead(&self, world: &World, tank: &Tank) -> Option<Vec3> {
        let grid = &world.dungeon.grid;
        let next = self.next_tile(grid, grid.tile_at(tank.position.xz()))?;
        (self.is_blocked[next] && !self.is_door[next])
            .then(|| grid.ground(next) + Vec3::Y * Tank::PIVOT_HEIGHT)
    }
}
