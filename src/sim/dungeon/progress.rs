//! Getting through a floor: pickups, doors, checkpoints, spare tanks and the exit.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{blasts, harm, locks, upgrades};
use crate::sim::clock::{TICK_SECONDS, ticks_in};
use crate::sim::event::{Cause, DungeonEvent, Event};
use crate::sim::physics::{BlockKey, yaw_of};
use crate::sim::setup::TankIndex;
use crate::sim::world::dungeon::{Door, Dungeon, Grid, Pickup, Prize, TileIndex, are_level};
use crate::sim::world::{Tank, World};

/// From a tank's middle to that of a pickup or the exit.
const REACH_METRES: f32 = Tank::RADIUS + 1.0;
/// Driving past a checkpoint, in sight of it, is enough.
const CHECKPOINT_METRES: f32 = 7.0;
/// A key turns when the tank is this near to touching the door.
const KEY_METRES: f32 = 0.4;
const DOOR_METRES_A_SECOND: f32 = 4.0;
/// Harmful ground hurts this often.
const SCORCH_TICKS: u64 = 15;
/// From asking to go back to the checkpoint until it happens, so that it is no way to dodge.
const RECALL_SECONDS: f32 = 2.0;
/// Bots left alone try a spare tank after this long with nothing gained, or else give up.
const PATIENCE_SECONDS: f32 = 120.0;

pub fn advance(world: &mut World, events: &mut Vec<Event>) {
    let first_event = events.len();
    for tank in 0..world.tanks.len() {
        if world.tanks[tank].is_alive() {
            pick_up(world, tank, events);
            unlock_door(world, tank, events);
            pass_checkpoint(world, tank, events);
        }
    }
    locks::advance(world, events);
    if events.len() > first_event {
        world.dungeon.last_progress_tick = world.tick;
    }
    sink_doors(world, events);
    for tank in 0..world.tanks.len() {
        scorch(world, tank, events);
        await_spare(world, tank, events);
        await_recall(world, tank, events);
    }
    end_if_over(world, events);
}

pub fn is_at(world: &World, tank: TankIndex, point: Vec3) -> bool {
    let tank = &world.tanks[tank];
    tank.is_alive()
        && tank.position.xz().distance(point.xz()) < REACH_METRES
        && are_level(tank.position, point)
}

fn pick_up(world: &mut World, index: TankIndex, events: &mut Vec<Event>) {
    let full_life = world.rules.tuning.tank.life;
    // A repair waits for a tank that needs it.
    let is_whole = world.tanks[index].life >= full_life;
    let is_taken = |pickup: &Pickup| {
        is_at(world, index, pickup.position) && !(is_whole && pickup.prize == Prize::Repair)
    };
    let Some(taken) = world.dungeon.pickups.iter().position(is_taken) else {
        return;
    };
    let (dungeon, tank) = (&mut world.dungeon, &mut world.tanks[index]);
    let Pickup { prize, position } = dungeon.pickups.remove(taken);
    let prizes = dungeon.rules.prizes;
    match prize {
        Prize::Key => dungeon.keys = dungeon.keys.saturating_add(1),
        Prize::Repair => tank.life = (tank.life + prizes.repair).min(full_life),
        Prize::Treasure => dungeon.score = dungeon.score.saturating_add(prizes.treasure.into()),
        Prize::Spare => dungeon.spares = dungeon.spares.saturating_add(1),
        Prize::Upgrade => upgrades::give_each_one(world, events),
        Prize::Weapon(weapon) => {
            tank.ammunition[weapon] =
                tank.ammunition[weapon].map(|shots| shots.saturating_add(prizes.shots.into()));
            if tank.has(weapon) {
                tank.weapon = weapon;
            }
        }
    }
    events.push(Event::Dungeon(DungeonEvent::PickedUp {
        tank: index,
        prize,
        position,
    }));
}

/// From a tank's middle to the nearest part of a tile.
fn metres_to_tile(world: &World, tank: TankIndex, tile: TileIndex) -> f32 {
    let offset = (world.tanks[tank].position - world.dungeon.grid.ground(tile)).xz();
    (offset.abs() - Grid::TILE_METRES / 2.0)
        .max(Vec2::ZERO)
        .length()
}

pub fn gap_to_tile(world: &World, tank: TankIndex, tile: TileIndex) -> f32 {
    metres_to_tile(world, tank, tile) - Tank::RADIUS
}

pub fn locked_door_at(world: &World, tank: TankIndex) -> Option<usize> {
    let is_touched = |&(tile, _): &(TileIndex, BlockKey)| {
        metres_to_tile(world, tank, tile) < Tank::RADIUS + KEY_METRES
            && are_level(world.tanks[tank].position, world.dungeon.grid.ground(tile))
    };
    (world.dungeon.doors.iter())
        .position(|door| door.is_locked && !door.is_gate && door.leaves.iter().any(is_touched))
}

fn unlock_door(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) {
    let Some(door) = locked_door_at(world, tank).filter(|_| world.dungeon.keys > 0) else {
        return;
    };
    world.dungeon.keys -= 1;
    let door = &mut world.dungeon.doors[door];
    unlock(door, events);
    let position = world.dungeon.grid.ground(door.leaves[0].0);
    events.push(Event::Dungeon(DungeonEvent::DoorOpened { tank, position }));
}

/// Its leaves sink from now on.
pub fn unlock(door: &mut Door, events: &mut Vec<Event>) {
    door.is_locked = false;
    events.extend((door.leaves.iter()).map(|&(_, key)| Event::BlockFalling { key }));
}

fn sink_doors(world: &mut World, events: &mut Vec<Event>) {
    /// Out of sight, and out of the way of a skipping shell.
    const BURIED_METRES: f32 = 0.1;
    let Dungeon { doors, grid, .. } = &mut world.dungeon;
    for door in doors.iter_mut().filter(|door| !door.is_locked) {
        door.leaves.retain(|&(tile, key)| {
            let Some(&block) = world.blocks.get(key) else {
                return false;
            };
            let position = grid.ground(tile);
            if block.shape().top() > position.y - BURIED_METRES {
                let bottom = block.shape().bottom() - DOOR_METRES_A_SECOND * TICK_SECONDS;
                world.blocks.lower(key, bottom, DOOR_METRES_A_SECOND);
                return true;
            }
            world.blocks.lower(key, f32::MAX, 0.0);
            if door.is_gate {
                world.blocks.remove(key);
            }
            events.push(Event::BlockLanded {
                position,
                material: block.material,
                speed: DOOR_METRES_A_SECOND,
            });
            false
        });
    }
}

fn pass_checkpoint(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) {
    let Dungeon {
        checkpoints, grid, ..
    } = &world.dungeon;
    let here = world.tanks[tank].centre();
    let is_passed = |&tile: &TileIndex| {
        let there = grid.ground(tile) + Vec3::Y;
        here.distance(there) < CHECKPOINT_METRES && world.cast_ray(here, there).is_none()
    };
    if let Some(reached) = checkpoints.iter().position(is_passed) {
        let position = grid.ground(checkpoints[reached]);
        world.dungeon.return_tile = world.dungeon.checkpoints.remove(reached);
        // A replay skips from turn to turn, so each checkpoint begins one.
        world.turn += 1;
        events.push(Event::Dungeon(DungeonEvent::CheckpointReached {
            tank,
            position,
        }));
    }
}

fn scorch(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) {
    let (grid, position) = (&world.dungeon.grid, world.tanks[tank].position);
    let tile = grid.tile_at(position.xz());
    if world.tick.is_multiple_of(SCORCH_TICKS) && are_level(position, grid.ground(tile)) {
        let amount = grid.tiles[tile].harm * SCORCH_TICKS as f32 * TICK_SECONDS;
        harm::hurt_tank(world, tank, amount, Cause::Burn, events);
    }
}

fn await_spare(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) {
    if world.tanks[tank].is_alive() {
        return;
    }
    let ticks = &mut world.dungeon.drivers[tank].return_ticks;
    *ticks = ticks.saturating_sub(1);
    if *ticks == 0 && world.dungeon.spares > 0 {
        world.dungeon.spares -= 1;
        replace_tank(world, tank);
        if let Some(lock) = world.dungeon.shut_lock() {
            set_down(world, tank, lock.tile);
        }
        blasts::clear_arrival(world, tank, events);
        events.push(Event::Dungeon(DungeonEvent::TankReturned { tank }));
    }
}

pub fn ask_for_recall(world: &mut World, tank: TankIndex) {
    let ticks = &mut world.dungeon.drivers[tank].recall_ticks;
    if *ticks == 0 && world.tanks[tank].is_alive() {
        *ticks = ticks_in(RECALL_SECONDS);
    }
}

fn await_recall(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) {
    let ticks = &mut world.dungeon.drivers[tank].recall_ticks;
    let is_due = *ticks == 1;
    *ticks = ticks.saturating_sub(1);
    if is_due && world.tanks[tank].is_alive() {
        let Tank { steering, aim, .. } = world.tanks[tank];
        spawn_tank(world, tank);
        // Its driver's hands have not moved.
        (world.tanks[tank].steering, world.tanks[tank].aim) = (steering, aim);
        events.push(Event::Dungeon(DungeonEvent::Recalled { tank }));
    }
}

pub fn replace_tank(world: &mut World, tank: TankIndex) {
    world.tanks[tank].life = world.rules.tuning.tank.life;
    world.dungeon.drivers[tank].grace_ticks = ticks_in(world.dungeon.rules.tank.grace_seconds);
    spawn_tank(world, tank);
}

/// Sets a tank down at the start or the last checkpoint.
pub fn spawn_tank(world: &mut World, index: TankIndex) {
    set_down(world, index, world.dungeon.return_tile);
}

/// On a tile, or beside it if that is taken.
pub fn set_down(world: &mut World, index: TankIndex, wanted: TileIndex) {
    let grid = &world.dungeon.grid;
    let is_free = |&tile: &TileIndex| {
        let is_clear = |(other, tank): (_, &Tank)| {
            other == index
                || tank.position.xz().distance(grid.centre(tile)) >= Grid::TILE_METRES / 2.0
        };
        let centre = grid.ground(tile) + Vec3::Y;
        let mut blocks = world.blocks.near(centre, centre);
        world.living_tanks().all(is_clear)
            && grid.tiles[tile].harm == 0.0
            && !blocks.any(|(_, block)| block.shape().grown(0.1).contains(centre))
    };
    let beside = (0..Grid::WAYS.len()).filter(|&way| grid.joins(wanted, way));
    let mut tiles = std::iter::once(wanted).chain(beside.map(|way| grid.beside(wanted, way)));
    let position = grid.ground(tiles.find(is_free).unwrap_or(wanted));
    let tank = &mut world.tanks[index];
    // The middle of the floor is the likeliest way on.
    tank.place(position, libm::roundf(yaw_of(-position.xz()) / 90.0) * 90.0);
    (tank.aim.pitch, tank.aim.power) = (0.0, world.dungeon.rules.cannon.power);
}

fn end_if_over(world: &mut World, events: &mut Vec<Event>) {
    let dungeon = &world.dungeon;
    let mut tanks = 0..world.tanks.len();
    let at_exit = tanks
        .clone()
        .find(|&tank| is_at(world, tank, dungeon.exit_position()));
    let is_out =
        |tank: TankIndex| !world.tanks[tank].is_alive() && dungeon.drivers[tank].return_ticks == 0;
    let has_given_up = world.tick.saturating_sub(dungeon.last_progress_tick)
        > ticks_in(PATIENCE_SECONDS).into()
        && world.humans().next().is_none();
    if let Some(tank) = at_exit.filter(|_| !dungeon.is_exit_sealed()) {
        let score = dungeon.rules.prizes.exit.into();
        world.dungeon.score = dungeon.score.saturating_add(score);
        events.push(Event::Dungeon(DungeonEvent::ExitReached { tank, score }));
        if !world.dungeon.ending.is_empty() {
            events.push(Event::Dungeon(DungeonEvent::RunWon));
        }
        events.push(Event::MatchEnded(world.finish(Some(tank))));
    } else if has_given_up && dungeon.spares > 0 && !world.revision.is_first() {
        world.dungeon.last_progress_tick = world.tick;
        if let Some(tank) = world.tanks.iter().position(Tank::is_alive) {
            harm::hurt_tank(world, tank, world.tanks[tank].life, Cause::Burn, events);
        }
    } else if has_given_up || tanks.all(is_out) {
        events.push(Event::MatchEnded(world.finish(None)));
    }
}
