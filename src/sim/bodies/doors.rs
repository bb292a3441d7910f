//! Doors: the movers that a switch works. Unlike other movers, they go on after the shell has ended.

use glam::Vec3;

use crate::sim::event::{Event, Reaction};
use crate::sim::world::World;

/// Sends a switch's doors the other way. False if they are still moving, so that the forks of one
/// shot do not undo each other.
pub fn trip(world: &mut World, switch: usize, events: &mut Vec<Event>) -> bool {
    let doors: Vec<usize> = world.doors_of(switch).collect();
    if doors.iter().any(|&mover| world.is_door_moving(mover)) {
        return false;
    }
    for mover in doors {
        world.travels[mover].is_on ^= true;
        events.push(Reaction::DoorStarted { mover }.at(world.mover_pose(mover).position, Vec3::Y));
    }
    true
}

pub fn move_doors(world: &mut World, events: &mut Vec<Event>) {
    for mover in 0..world.travels.len() {
        let travel = &mut world.travels[mover];
        let goal = travel.goal(&world.level.movers[mover].motion);
        travel.step = goal.cmp(&travel.ticks) as i8;
        travel.ticks = travel.ticks.saturating_add_signed(travel.step.into());
        if travel.step != 0 && travel.ticks == goal {
            events.push(
                Reaction::DoorStopped { mover }.at(world.mover_pose(mover).position, Vec3::Y),
            );
        }
    }
}
