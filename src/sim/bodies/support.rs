//! What holds up what, and what starts to fall when a block or a tank goes.

use crate::sim::event::Event;
use crate::sim::physics::{BlockKey, TOUCH_METRES, UprightBox};
use crate::sim::world::{Fall, World};

pub fn destroy_block(world: &mut World, key: BlockKey, events: &mut Vec<Event>) {
    if world.dungeon.is_door(key) {
        return;
    }
    let Some(block) = world.blocks.remove(key) else {
        return;
    };
    world.falls.retain(|fall| fall.key != key);
    world.fires.retain(|&(burning, _)| burning != key);
    world.limpets.retain(|limpet| limpet.block != Some(key));
    events.push(Event::BlockDestroyed { key, block });
    release_load(world, block.shape(), events);
}

/// Lets fall whatever rested only on `support`, which has gone or is going.
pub fn release_load(world: &mut World, support: UprightBox, events: &mut Vec<Event>) {
    for tank in &mut world.tanks {
        tank.is_loose |= tank.shape().gap(&support) < TOUCH_METRES;
    }
    let touching = world.blocks.within(TOUCH_METRES, support);
    let load: Vec<BlockKey> = touching
        .filter(|(_, block)| block.centre.y > support.top())
        .map(|(key, _)| key)
        .collect();
    for key in load {
        drop_if_unsupported(world, key, events);
    }
}

pub fn drop_if_unsupported(world: &mut World, key: BlockKey, events: &mut Vec<Event>) {
    if world.is_falling(key) {
        return;
    }
    let shape = world.blocks[key].shape();
    let ground = world.space().ground_under(&shape);
    let (firm, _) = supports_under(world, &shape);
    if shape.bottom() - firm.max(ground) > TOUCH_METRES {
        world.falls.push(Fall {
            key,
            from: shape.bottom(),
            ground,
        });
        world.limpets.retain(|limpet| limpet.block != Some(key));
        events.push(Event::BlockFalling { key });
        release_load(world, shape, events);
    }
}

/// The highest top below a shape: of what is at rest, and of what is itself falling.
pub fn supports_under(world: &World, shape: &UprightBox) -> (f32, f32) {
    let column = shape.column_under();
    let blocks = world
        .blocks
        .within(0.0, column)
        .map(|(key, block)| (block.shape(), world.is_falling(key)));
    let tanks = world
        .living_tanks()
        .map(|(_, tank)| (tank.shape(), tank.fell_from.is_some()));
    let (mut firm, mut falling) = (0.0_f32, 0.0_f32);
    for (other, is_falling) in blocks.chain(tanks.filter(|(tank, _)| tank.gap(&column) < 0.0)) {
        if other.top() < shape.centre.y {
            let highest = if is_falling { &mut falling } else { &mut firm };
            *highest = highest.max(other.top());
        }
    }
    (firm, falling)
}
