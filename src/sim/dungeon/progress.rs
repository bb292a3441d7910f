//! Getting through a floor: pickups, doors, checkpoints, spare tanks and the exit.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::enemies::are_level;
use super::{Dungeon, DungeonEvent, Grid, TileIndex};
use crate::sim::driving::TANK_RADIUS;
use crate::sim::{BlockKey, Cause, Event, TICK_SECONDS, TankIndex, WeaponIndex, World, ticks_in};

/// From a tank's middle to that of a pickup or the exit.
const REACH_METRES: f32 = TANK_RADIUS + 1.0;
/// Driving past a checkpoint, in sight of it, is enough.
const CHECKPOINT_METRES: f32 = 7.0;
/// A key turns when the tank is this near to touching the door.
const KEY_METRES: f32 = 0.4;
const DOOR_METRES_A_SECOND: f32 = 4.0;
/// Harmful ground hurts this often.
const SCORCH_TICKS: u64 = 15;
/// Bots left alone give up after this long with nothing gained.
const PATIENCE_SECONDS: f32 = 120.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Prize {
    Key,
    Repair,
    Treasure,
    /// Shots for the cannon.
    Weapon(WeaponIndex),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pickup {
    pub prize: Prize,
    pub position: Vec3,
}

/// Blocks that nothing breaks, and that a key sinks into the ground.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Door {
    pub leaves: Vec<(TileIndex, BlockKey)>,
    pub is_locked: bool,
}

impl Dungeon {
    pub fn is_door(&self, key: BlockKey) -> bool {
        (self.doors.iter().flat_map(|door| &door.leaves)).any(|(_, leaf)| *leaf == key)
    }
}

impl World {
    pub(super) fn make_progress(&mut self, events: &mut Vec<Event>) {
        let first_event = events.len();
        for tank in 0..self.tanks.len() {
            if self.tanks[tank].is_alive() {
                self.pick_up(tank, events);
                self.unlock_door(tank, events);
                self.pass_checkpoint(tank, events);
            }
        }
        if events.len() > first_event {
            self.dungeon.last_progress_tick = self.tick;
        }
        self.sink_doors(events);
        for tank in 0..self.tanks.len() {
            self.scorch(tank, events);
            self.await_spare(tank, events);
        }
        self.end_if_over(events);
    }

    /// Whether a tank is at a door that it has no key for.
    pub fn lacks_key(&self, tank: TankIndex) -> bool {
        self.dungeon.keys == 0 && self.locked_door_at(tank).is_some()
    }

    fn is_at(&self, tank: TankIndex, point: Vec3) -> bool {
        let tank = &self.tanks[tank];
        tank.is_alive()
            && tank.position.xz().distance(point.xz()) < REACH_METRES
            && are_level(tank.position, point)
    }

    fn pick_up(&mut self, index: TankIndex, events: &mut Vec<Event>) {
        let full_life = self.rules.tuning.tank.life;
        // A repair waits for a tank that needs it.
        let is_whole = self.tanks[index].life >= full_life;
        let is_taken = |pickup: &Pickup| {
            self.is_at(index, pickup.position) && !(is_whole && pickup.prize == Prize::Repair)
        };
        let Some(taken) = self.dungeon.pickups.iter().position(is_taken) else {
            return;
        };
        let (dungeon, tank) = (&mut self.dungeon, &mut self.tanks[index]);
        let Pickup { prize, position } = dungeon.pickups.remove(taken);
        let prizes = dungeon.rules.prizes;
        match prize {
            Prize::Key => dungeon.keys = dungeon.keys.saturating_add(1),
            Prize::Repair => tank.life = (tank.life + prizes.repair).min(full_life),
            Prize::Treasure => dungeon.score = dungeon.score.saturating_add(prizes.treasure.into()),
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

    fn locked_door_at(&self, tank: TankIndex) -> Option<usize> {
        let position = self.tanks[tank].position;
        let is_touched = |&(tile, _): &(TileIndex, BlockKey)| {
            let ground = self.dungeon.grid.ground(tile);
            let outside =
                ((position - ground).xz().abs() - Grid::TILE_METRES / 2.0).max(glam::Vec2::ZERO);
            outside.length() < TANK_RADIUS + KEY_METRES && are_level(position, ground)
        };
        (self.dungeon.doors.iter())
            .position(|door| door.is_locked && door.leaves.iter().any(is_touched))
    }

    fn unlock_door(&mut self, tank: TankIndex, events: &mut Vec<Event>) {
        let Some(door) = self.locked_door_at(tank).filter(|_| self.dungeon.keys > 0) else {
            return;
        };
        self.dungeon.keys -= 1;
        let door = &mut self.dungeon.doors[door];
        door.is_locked = false;
        events.extend(
            door.leaves
                .iter()
                .map(|&(_, key)| Event::BlockFalling { key }),
        );
        let position = self.dungeon.grid.ground(door.leaves[0].0);
        events.push(Event::Dungeon(DungeonEvent::DoorOpened { tank, position }));
    }

    fn sink_doors(&mut self, events: &mut Vec<Event>) {
        /// Out of sight, and out of the way of a skipping shell.
        const BURIED_METRES: f32 = 0.1;
        let Dungeon { doors, grid, .. } = &mut self.dungeon;
        for door in doors.iter_mut().filter(|door| !door.is_locked) {
            door.leaves.retain(|&(tile, key)| {
                let Some(&block) = self.blocks.get(key) else {
                    return false;
                };
                let position = grid.ground(tile);
                if block.shape().top() > position.y - BURIED_METRES {
                    let bottom = block.shape().bottom() - DOOR_METRES_A_SECOND * TICK_SECONDS;
                    self.blocks.lower(key, bottom, DOOR_METRES_A_SECOND);
                    return true;
                }
                self.blocks.lower(key, f32::MAX, 0.0);
                events.push(Event::BlockLanded {
                    position,
                    material: block.material,
                    speed: DOOR_METRES_A_SECOND,
                });
                false
            });
        }
    }

    fn pass_checkpoint(&mut self, tank: TankIndex, events: &mut Vec<Event>) {
        let Dungeon {
            checkpoints, grid, ..
        } = &self.dungeon;
        let here = self.tanks[tank].centre();
        let is_passed = |&tile: &TileIndex| {
            let there = grid.ground(tile) + Vec3::Y;
            here.distance(there) < CHECKPOINT_METRES && self.cast_ray(here, there).is_none()
        };
        if let Some(reached) = checkpoints.iter().position(is_passed) {
            let position = grid.ground(checkpoints[reached]);
            self.dungeon.return_tile = self.dungeon.checkpoints.remove(reached);
            // A replay skips from turn to turn, so each checkpoint begins one.
            self.turn += 1;
            events.push(Event::Dungeon(DungeonEvent::CheckpointReached {
                tank,
                position,
            }));
        }
    }

    fn scorch(&mut self, tank: TankIndex, events: &mut Vec<Event>) {
        let (grid, position) = (&self.dungeon.grid, self.tanks[tank].position);
        let tile = grid.tile_at(position.xz());
        if self.tick.is_multiple_of(SCORCH_TICKS) && are_level(position, grid.ground(tile)) {
            let amount = grid.tiles[tile].harm * SCORCH_TICKS as f32 * TICK_SECONDS;
            self.wound_tank(tank, amount, Cause::Burn, events);
        }
    }

    fn await_spare(&mut self, tank: TankIndex, events: &mut Vec<Event>) {
        if self.tanks[tank].is_alive() {
            return;
        }
        let ticks = &mut self.dungeon.drivers[tank].return_ticks;
        *ticks = ticks.saturating_sub(1);
        if *ticks == 0 && self.dungeon.spares > 0 {
            self.dungeon.spares -= 1;
            self.replace_tank(tank);
            self.clear_arrival(tank, events);
            events.push(Event::Dungeon(DungeonEvent::TankReturned { tank }));
        }
    }

    pub(super) fn replace_tank(&mut self, tank: TankIndex) {
        self.tanks[tank].life = self.rules.tuning.tank.life;
        self.dungeon.drivers[tank].grace_ticks = ticks_in(self.dungeon.rules.tank.grace_seconds);
        self.bring_in(tank);
    }

    fn end_if_over(&mut self, events: &mut Vec<Event>) {
        let dungeon = &self.dungeon;
        let mut tanks = 0..self.tanks.len();
        let at_exit = tanks
            .clone()
            .find(|&tank| self.is_at(tank, dungeon.exit_position()));
        let is_out = |tank: TankIndex| {
            !self.tanks[tank].is_alive() && dungeon.drivers[tank].return_ticks == 0
        };
        let has_given_up = self.tick.saturating_sub(dungeon.last_progress_tick)
            > ticks_in(PATIENCE_SECONDS).into()
            && self.humans().next().is_none();
        if let Some(tank) = at_exit.filter(|_| dungeon.boss().is_none()) {
            let score = dungeon.rules.prizes.exit.into();
            self.dungeon.score = dungeon.score.saturating_add(score);
            events.push(Event::Dungeon(DungeonEvent::ExitReached { tank, score }));
            self.end_match(Some(tank), events);
        } else if has_given_up || tanks.all(is_out) {
            self.end_match(None, events);
        }
    }
}
