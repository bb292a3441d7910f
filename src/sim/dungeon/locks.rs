//! Rooms that lock: their gates shut behind the tanks, waves arrive, and the last kill opens them.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::progress;
use crate::sim::event::{DungeonEvent, Event};
use crate::sim::physics::yaw_of;
use crate::sim::rules::KindIndex;
use crate::sim::setup::TankIndex;
use crate::sim::world::World;
use crate::sim::world::dungeon::{Lock, LockState, Pickup, Shape, Stance, TileIndex};

/// The gates shut once a tank is this far from touching any.
const CLEAR_METRES: f32 = 1.5;
const ARRIVAL_SECONDS: f32 = 1.2;
/// A wave arrives no nearer to a tank, if the room is large enough.
const ARRIVAL_METRES: f32 = 12.0;
/// The next wave does not wait for so few, so nobody has to hunt for the last crawler.
const STRAGGLERS: usize = 2;

pub fn advance(world: &mut World, events: &mut Vec<Event>) {
    for index in 0..world.dungeon.locks.len() {
        let lock = &world.dungeon.locks[index];
        match lock.state {
            LockState::Waiting if world.dungeon.shut_lock().is_none() => {
                let has_sprung = |&tank: &TankIndex| {
                    is_well_inside(world, lock, tank)
                        && (!lock.is_dare
                            || progress::is_at(world, tank, world.dungeon.grid.ground(lock.tile)))
                };
                if let Some(tank) = (0..world.tanks.len()).find(has_sprung) {
                    shut(world, index, tank, events);
                }
            }
            LockState::Shut => send_waves_or_open(world, index, events),
            _ => {}
        }
    }
}

fn is_well_inside(world: &World, lock: &Lock, tank: TankIndex) -> bool {
    world.tanks[tank].is_alive()
        && lock.holds(&world.dungeon.grid, world.tanks[tank].position)
        && (lock.gates.iter()).all(|&gate| progress::gap_to_tile(world, tank, gate) > CLEAR_METRES)
}

/// A partner who is still outside is brought in.
fn shut(world: &mut World, index: usize, first: TankIndex, events: &mut Vec<Event>) {
    let (lock, grid) = (
        world.dungeon.locks[index].clone(),
        Arc::clone(&world.dungeon.grid),
    );
    let height = world.blocks.kinds()[lock.block_kind].size.y;
    let door = &mut world.dungeon.doors[lock.door];
    door.is_locked = true;
    for (_, sinking) in door.leaves.drain(..) {
        world.blocks.remove(sinking);
    }
    for &gate in lock.gates.iter() {
        let position = grid.ground(gate) + Vec3::Y * (height / 2.0);
        door.leaves
            .push((gate, world.blocks.insert(lock.block_kind, position, 0.0)));
        events.push(Event::BlockBuilt { position });
    }
    for tank in 0..world.tanks.len() {
        if world.tanks[tank].is_alive() && !is_well_inside(world, &lock, tank) {
            progress::set_down(world, tank, grid.tile_at(world.tanks[first].position.xz()));
        }
    }
    for enemy in &mut world.dungeon.enemies {
        enemy.is_awake |=
            lock.holds(&grid, enemy.position) && !world.dungeon.rules.enemies[enemy.kind].boss;
    }
    world.dungeon.locks[index].state = LockState::Shut;
    let position = grid.ground(lock.tile);
    events.push(Event::Dungeon(DungeonEvent::RoomLocked { position }));
}

fn send_waves_or_open(world: &mut World, index: usize, events: &mut Vec<Event>) {
    let (dungeon, lock) = (&world.dungeon, &world.dungeon.locks[index]);
    let is_held = world.tanks.iter().any(|tank| {
        lock.holds(&dungeon.grid, tank.position) && (tank.is_alive() || dungeon.spares > 0)
    });
    let left = dungeon.enemies_in(lock).count();
    let is_light = || {
        dungeon
            .enemies_in(lock)
            .all(|enemy| !dungeon.kind_of(enemy).heavy)
    };
    if world.living_tanks().next().is_none() {
        // The room waits for a spare, or for the run to go on from its checkpoint.
    } else if !is_held {
        withdraw(world, index);
        open(world, index, LockState::Waiting, events);
    } else if lock.wave < lock.waves.len() {
        if left <= STRAGGLERS && is_light() {
            send_wave(world, index, events);
        }
    } else if left == 0 {
        let position = dungeon.grid.ground(lock.tile);
        let prize = lock.prize.map(|prize| Pickup { prize, position });
        world.dungeon.pickups.extend(prize);
        open(world, index, LockState::Cleared, events);
        events.push(Event::Dungeon(DungeonEvent::RoomCleared { position }));
    }
}

fn open(world: &mut World, index: usize, state: LockState, events: &mut Vec<Event>) {
    let lock = &mut world.dungeon.locks[index];
    lock.state = state;
    progress::unlock(&mut world.dungeon.doors[lock.door], events);
}

/// The tanks have gone back to their checkpoint. Those that they left alive will come again as a
/// wave, whole, so that leaving is no way to fight a room from its doorway.
fn withdraw(world: &mut World, index: usize) {
    let dungeon = &mut world.dungeon;
    let lock = &mut dungeon.locks[index];
    let mut survivors = BTreeMap::<KindIndex, u8>::new();
    for enemy in dungeon
        .enemies
        .extract_if(.., |enemy| lock.holds(&dungeon.grid, enemy.position))
    {
        if enemy.parent.is_none() {
            let count = survivors.entry(enemy.kind).or_default();
            *count = count.saturating_add(1);
        }
    }
    let again = lock.wave.saturating_sub(1)..lock.wave;
    lock.wave = again.start;
    Arc::make_mut(&mut lock.waves).splice(again, [Vec::from_iter(survivors)]);
}

fn send_wave(world: &mut World, index: usize, events: &mut Vec<Event>) {
    world.dungeon.locks[index].wave += 1;
    let (lock, rules) = (
        world.dungeon.locks[index].clone(),
        Arc::clone(&world.dungeon.rules),
    );
    let grid = Arc::clone(&world.dungeon.grid);
    let (places, middle) = (arrival_tiles(world, &lock), grid.ground(lock.tile));
    let mut free = Vec::new();
    for &(kind, count) in &lock.waves[lock.wave - 1] {
        for member in 0..count {
            if free.is_empty() {
                free.clone_from(&places);
            }
            let is_boss = rules.enemies[kind].boss;
            let tile = if is_boss && member == 0 {
                lock.tile
            } else {
                free.swap_remove(world.rng.below(free.len()))
            };
            let aside = Vec3::new(world.rng.either_way(0.5), 0.0, world.rng.either_way(0.5));
            let position = grid.ground(tile) + aside;
            let rest_ticks = world.rng.below(90) as u32;
            let enemy = world.dungeon.add_enemy(kind, position);
            // They rest for different times, so that they do not all fire as one.
            (enemy.is_awake, enemy.rest_ticks) = (true, rest_ticks);
            enemy.yaw = yaw_of((middle - position).xz());
            enemy.take_stance(Stance::Arriving, ARRIVAL_SECONDS);
            if is_boss {
                events.push(Event::Dungeon(DungeonEvent::BossWoke { position }));
            }
        }
    }
    events.push(Event::Dungeon(DungeonEvent::WaveBegan {
        wave: lock.wave,
        position: middle,
    }));
}

/// Never none.
fn arrival_tiles(world: &World, lock: &Lock) -> Vec<TileIndex> {
    let grid = &world.dungeon.grid;
    let blocked: Vec<TileIndex> = world.blocked_tiles().collect();
    let is_firm = |tile: &TileIndex| {
        let ground = grid.tiles[*tile];
        matches!(ground.shape, Shape::Floor | Shape::Deck)
            && ground.harm == 0.0
            && !blocked.contains(tile)
    };
    let metres = |tile: TileIndex| {
        let gaps =
            (world.living_tanks()).map(|(_, tank)| tank.position.xz().distance(grid.centre(tile)));
        gaps.fold(ARRIVAL_METRES, f32::min)
    };
    let mut tiles: Vec<TileIndex> = lock.area.iter().copied().filter(is_firm).collect();
    let furthest = tiles.iter().map(|&tile| metres(tile)).fold(0.0, f32::max);
    tiles.retain(|&tile| metres(tile) >= furthest);
    if tiles.is_empty() {
        tiles.push(lock.tile);
    }
    tiles
}
