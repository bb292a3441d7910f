//! The way to what a bot wants next: a flood of the floor from there.

use glam::{Vec3, Vec3Swizzles};

use super::escort::Escort;
use crate::sim::dungeon::{Enemy, Flood, Grid, LockState, Prize, TileIndex};
use crate::sim::{Aim, Tank, TankIndex, World};

/// How far every tile is from the nearest thing that it wants.
pub struct Route {
    flood: Flood,
    is_blocked: Vec<bool>,
    /// A door or a gate, which no shell opens.
    is_shut: Vec<bool>,
}

impl Route {
    pub fn plan(world: &World, index: TankIndex, escort: Option<Escort>) -> Route {
        let (dungeon, grid, tank) = (&world.dungeon, &*world.dungeon.grid, &world.tanks[index]);
        let mut route = Route {
            flood: Flood::default(),
            is_blocked: vec![false; grid.tiles.len()],
            is_shut: vec![false; grid.tiles.len()],
        };
        world
            .blocked_tiles()
            .for_each(|tile| route.is_blocked[tile] = true);
        for door in dungeon.doors.iter() {
            for &(tile, _) in &door.leaves {
                route.is_shut[tile] |= door.is_locked;
                route.is_blocked[tile] = false;
            }
        }
        let goal_lists = match escort.filter(|_| dungeon.shut_lock().is_none()) {
            Some(escort) => escort.goals(|tile| route.is_shut[tile] || route.is_blocked[tile]),
            None => goals(world, tank),
        };
        // It keeps off the sign of a side room that it is not going for.
        let is_bait = |tile| {
            (dungeon.locks.iter())
                .any(|lock| lock.is_dare && lock.state == LockState::Waiting && lock.tile == tile)
        };
        let here = grid.tile_at(tank.position.xz());
        // It waits behind a person, or burns its tracks, only when there is no other way to get on.
        for (may_queue, may_burn) in [(false, false), (true, false), (true, true)] {
            if may_queue && !may_burn && escort.is_none() {
                continue;
            }
            let is_avoided = |tile: TileIndex| {
                grid.tiles[tile].harm != 0.0
                    || is_bait(tile)
                    || escort.is_some_and(|escort| {
                        escort.is_left_to_person(tile)
                            || (!may_queue && escort.is_under_person(tile))
                    })
            };
            for goals in goal_lists.iter().filter(|goals| !goals.is_empty()) {
                let may_leave = |tile: TileIndex, way| {
                    grid.joins(tile, way) && {
                        let next = grid.beside(tile, way);
                        !route.is_shut[next] && (may_burn || next == here || !is_avoided(next))
                    }
                };
                route.flood.spread(grid, goals.iter().copied(), may_leave);
                if route.flood.reaches(here) {
                    return route;
                }
            }
        }
        route.flood.spread(grid, [here], |_, _| false);
        route
    }

    pub fn next_tile(&self, grid: &Grid, tile: TileIndex) -> Option<TileIndex> {
        let ways = (0..Grid::WAYS.len()).filter(|&way| grid.joins(tile, way));
        let next = ways
            .map(|way| grid.beside(tile, way))
            .min_by_key(|&next| self.flood.steps[next]);
        next.filter(|&next| self.flood.steps[next] < self.flood.steps[tile])
    }

    /// The shot at the heap that is next on its way, if one is. An armoured one takes a bank shot,
    /// which needs room, so that is looked for from further back.
    pub fn heap_ahead(&self, world: &World, index: TankIndex) -> Option<Aim> {
        const BANK_METRES: f32 = 50.0;
        let (grid, tank) = (&world.dungeon.grid, &world.tanks[index]);
        let way = std::iter::successors(Some(grid.tile_at(tank.position.xz())), |&tile| {
            self.next_tile(grid, tile)
        });
        let (steps, heap) = way
            .enumerate()
            .skip(1)
            .take(4)
            .find(|&(_, tile)| self.is_blocked[tile])?;
        let middle = grid.ground(heap) + Vec3::Y;
        let mut blocks = world.blocks.near(middle - 1.0, middle + 1.0);
        if !blocks.any(|(_, block)| {
            grid.tile_at(block.centre.xz()) == heap && world.blocks.traits_of(block).armoured
        }) {
            return (steps == 1)
                .then(|| world.aim_at(index, grid.ground(heap) + Vec3::Y * Tank::PIVOT_HEIGHT));
        }
        // Any bank will do that ends on the heap.
        let walls = world
            .dungeon
            .rules
            .cannon
            .banking
            .map_or(2, |banking| banking.walls);
        let ends_on_it = |&yaw: &f32| {
            let course = world.shell_course(tank.centre(), yaw, walls, BANK_METRES, false);
            course.walls > 0
                && (course.end() - middle).xz().abs().max_element() < Grid::TILE_METRES / 2.0 + 0.3
        };
        let yaw = (0..90_u8)
            .map(|step| f32::from(step) * 4.0 + (world.tick % 4) as f32)
            .find(ends_on_it)?;
        Some(Aim {
            pitch: 0.0,
            yaw,
            ..tank.aim
        })
    }
}

/// Lists of tiles, of which it goes for the first that it can reach.
fn goals(world: &World, tank: &Tank) -> [Vec<TileIndex>; 3] {
    /// It takes on a side room with at least this share of its life.
    const BOLD: f32 = 0.8;
    let (dungeon, grid) = (&world.dungeon, &*world.dungeon.grid);
    let full_life = world.rules.tuning.tank.life;
    let is_hurt = tank.life <= full_life - dungeon.rules.prizes.repair;
    let tile_of = |enemy: &Enemy| grid.tile_at(enemy.position.xz());
    let pickups = |is_wanted: &dyn Fn(Prize) -> bool| -> Vec<TileIndex> {
        let wanted = dungeon
            .pickups
            .iter()
            .filter(|pickup| is_wanted(pickup.prize));
        wanted
            .map(|pickup| grid.tile_at(pickup.position.xz()))
            .collect()
    };
    if let Some(lock) = dungeon.shut_lock() {
        let enemies = dungeon.enemies_in(lock).map(tile_of).collect();
        return [
            pickups(&|prize| prize == Prize::Repair && is_hurt),
            enemies,
            vec![lock.tile],
        ];
    }
    let is_bold = tank.life >= BOLD * full_life && dungeon.spares > 0;
    let mut wanted = pickups(&|prize| prize != Prize::Repair || is_hurt);
    let is_source =
        |enemy: &&Enemy| dungeon.kind_of(enemy).is_generator() || dungeon.kind_of(enemy).boss;
    wanted.extend(dungeon.enemies.iter().filter(is_source).map(tile_of));
    wanted.extend(&dungeon.checkpoints);
    let waiting = || {
        dungeon
            .locks
            .iter()
            .filter(|lock| lock.state == LockState::Waiting)
    };
    wanted.extend(
        waiting()
            .filter(|lock| lock.is_dare && is_bold)
            .map(|lock| lock.tile),
    );
    let mut onward = Vec::from_iter(waiting().filter(|lock| !lock.is_dare).map(|lock| lock.tile));
    let doors = dungeon
        .doors
        .iter()
        .filter(|door| door.is_locked && !door.is_gate && dungeon.keys > 0);
    onward.extend(doors.flat_map(|door| &door.leaves).map(|leaf| leaf.0));
    [wanted, onward, vec![dungeon.exit]]
}
