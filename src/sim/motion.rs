//! One tick of physics, which play and trial shots share.

use super::bodies::{doors, driving, falling};
use super::event::Event;
use super::weapons::{blast, flight};
use super::world::World;

pub fn move_bodies(world: &mut World, events: &mut Vec<Event>) {
    // Taking turns, movers wait for a shell, so that what was aimed at is what is met.
    world.movers_are_moving = world.is_real_time() || !world.projectiles.is_empty();
    world.mover_ticks += u64::from(world.movers_are_moving);
    doors::move_doors(world, events);
    flight::move_projectiles(world, events);
    blast::set_off_blocks(world, events);
    falling::move_blocks(world, events);
    driving::move_tanks(world, events);
}
