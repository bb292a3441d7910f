//! A bot beside a living person keeps near, and leaves every step onward to them.

use glam::{Vec2, Vec3Swizzles};

use crate::sim::dungeon::{Flood, Grid, LockState, Prize, Shape, TileIndex};
use crate::sim::{Controller, Tank, TankIndex, World};

/// Further than this from the person, it only comes back.
const LEASH_METRES: f32 = 18.0;
/// Between the middles of two tanks that are about to touch.
const ELBOW_METRES: f32 = 4.0;

#[derive(Clone, Copy)]
pub struct Escort<'a> {
    world: &'a World,
    tank: &'a Tank,
    person: &'a Tank,
}

impl<'a> Escort<'a> {
    /// A bot that plays in a person's seat leads, or two such would wait for each other.
    pub fn of(world: &'a World, index: TankIndex) -> Option<Self> {
        let is_person = |tank| world.player(tank).controller == Controller::Human;
        let (_, person) = world.living_tanks().find(|&(tank, _)| is_person(tank))?;
        (!is_person(index)).then_some(Self {
            world,
            tank: &world.tanks[index],
            person,
        })
    }

    /// A locked room is leash enough.
    pub fn has_strayed(&self) -> bool {
        self.world.dungeon.shut_lock().is_none()
            && self.tank.position.distance(self.person.position) > LEASH_METRES
    }

    pub fn is_under_person(&self, tile: TileIndex) -> bool {
        let centre = self.world.dungeon.grid.centre(tile);
        centre.distance(self.person.position.xz()) < 0.8 * ELBOW_METRES
    }

    /// Whether a tank there might lock a room, spend a key or end the floor.
    pub fn is_left_to_person(&self, tile: TileIndex) -> bool {
        let (dungeon, grid) = (&self.world.dungeon, &*self.world.dungeon.grid);
        let is_by =
            |other| grid.centre(other).distance(grid.centre(tile)) < 1.1 * Grid::TILE_METRES;
        let mut waiting = (dungeon.locks.iter()).filter(|lock| lock.state == LockState::Waiting);
        let mut doors = (dungeon.doors.iter()).filter(|door| door.is_locked && !door.is_gate);
        (is_by(dungeon.exit) && !dungeon.is_exit_sealed())
            || doors.any(|door| door.leaves.iter().any(|leaf| is_by(leaf.0)))
            || waiting.any(|lock| match lock.holds(grid, self.person.position) {
                true => lock.is_dare && is_by(lock.tile),
                false => lock.holds(grid, grid.ground(tile)) || lock.gates.contains(&tile),
            })
    }

    /// Lists of tiles, best first: a repair that it needs more than the person does, a place near
    /// them that blocks no passage, and any place near them.
    pub fn goals(&self, is_closed: impl Fn(TileIndex) -> bool) -> [Vec<TileIndex>; 3] {
        let (dungeon, grid) = (&self.world.dungeon, &*self.world.dungeon.grid);
        let mut flood = Flood::default();
        let start = grid.tile_at(self.person.position.xz());
        flood.spread(grid, [start], |tile, way| {
            grid.joins(tile, way) && !is_closed(grid.beside(tile, way))
        });
        let is_near = |&tile: &TileIndex| {
            (2..=3).contains(&flood.steps[tile])
                && grid.tiles[tile].harm == 0.0
                && grid.tiles[tile].shape != Shape::Lift
                && !self.is_left_to_person(tile)
        };
        let near = Vec::from_iter((0..grid.tiles.len()).filter(is_near));
        let is_roomy = |&tile: &TileIndex| {
            let ways = (0..Grid::WAYS.len()).filter(|&way| grid.joins(tile, way));
            let mut gates = dungeon.locks.iter().flat_map(|lock| lock.gates.iter());
            ways.count() > 2
                && gates.all(|&gate| {
                    grid.centre(gate).distance(grid.centre(tile)) > 1.1 * Grid::TILE_METRES
                })
        };
        let is_needy = self.tank.life < self.person.life
            && self.tank.life <= self.world.rules.tuning.tank.life - dungeon.rules.prizes.repair;
        let repairs = (dungeon.pickups.iter())
            .filter(|pickup| is_needy && pickup.prize == Prize::Repair)
            .map(|pickup| grid.tile_at(pickup.position.xz()))
            .filter(is_near);
        [
            repairs.collect(),
            near.iter().copied().filter(is_roomy).collect(),
            near,
        ]
    }

    /// Turns a way that would run into the person along their side.
    pub fn round_person(&self, way: Vec2) -> Vec2 {
        let offset = (self.person.position - self.tank.position).xz();
        if offset.length() > ELBOW_METRES || way.dot(offset) <= 0.0 {
            return way;
        }
        let side = offset.perp().normalize_or_zero();
        side * way.length().copysign(way.dot(side))
    }
}
