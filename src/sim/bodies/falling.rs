//! Blocks that lose their support fall straight down to their first contact. Nothing topples.

use super::{damage, support};
use crate::sim::clock::TICK_SECONDS;
use crate::sim::event::{Cause, Event};
use crate::sim::physics::{TOUCH_METRES, UprightBox};
use crate::sim::setup::Mode;
use crate::sim::world::{Fall, World};

/// A block that lands beside a tank, not on it, does at most this share of its harm.
const GLANCING_SHARE: f32 = 0.6;

pub fn move_blocks(world: &mut World, events: &mut Vec<Event>) {
    // Lowest first, so that each finds what is below it already moved.
    let blocks = &world.blocks;
    let height = |fall: &Fall| {
        blocks
            .get(fall.key)
            .map_or(0.0, |block| block.shape().bottom())
    };
    world
        .falls
        .sort_by(|one, other| height(one).total_cmp(&height(other)));
    let mut index = 0;
    while let Some(&fall) = world.falls.get(index) {
        let Some(&block) = world.blocks.get(fall.key) else {
            world.falls.remove(index);
            continue;
        };
        let speed = block.fall_speed + world.rules.tuning.flight.gravity * TICK_SECONDS;
        let (firm, falling) = support::supports_under(world, &block.shape());
        let rest = firm.max(fall.ground);
        let bottom = (block.shape().bottom() - speed * TICK_SECONDS).max(falling);
        if bottom > rest {
            world.blocks.lower(fall.key, bottom, speed);
            index += 1;
        } else {
            world.blocks.lower(fall.key, rest, 0.0);
            world.falls.remove(index);
            let position = block.centre.with_y(rest);
            events.push(Event::BlockLanded {
                position,
                material: block.material,
                speed,
            });
            crush(
                world,
                world.blocks[fall.key].shape(),
                fall.from - rest,
                events,
            );
        }
    }
}

fn crush(world: &mut World, block: UprightBox, metres_fallen: f32, events: &mut Vec<Event>) {
    if world.setup.mode == Mode::Classic {
        return;
    }
    let tuning = &world.rules.tuning.tournament;
    let (full_harm, reach) = (tuning.crush_per_metre * metres_fallen, tuning.crush_reach);
    let shot = damage::credit_for_falls(world);
    for index in 0..world.tanks.len() {
        let tank = world.tanks[index].shape();
        let gap = block.gap(&tank).max(0.0);
        let share = if block.centre.y < tank.bottom() {
            0.0
        } else if gap < TOUCH_METRES && block.centre.y > tank.top() {
            1.0
        } else if gap < reach {
            GLANCING_SHARE * (1.0 - gap / reach)
        } else {
            0.0
        };
        damage::hurt(world, index, full_harm * share, Cause::Crush, shot, events);
    }
}
