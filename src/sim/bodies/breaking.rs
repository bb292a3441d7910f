//! A hit on a block, as the block's traits take it.

use glam::Vec3;

use super::support;
use crate::sim::event::{Event, Reaction};
use crate::sim::physics::BlockKey;
use crate::sim::world::{PendingBlast, Shot, World};

/// From an explosive block's breaking to its blast, which makes a chain of them ripple.
const FUSE_TICKS: u8 = 7;

/// Whether one hit by this shot would take a block away.
pub fn would_break(world: &World, key: BlockKey, shot: Shot) -> bool {
    let block = &world.blocks[key];
    let traits = world.blocks.traits_of(block);
    (!traits.armoured || shot.beats_armour()) && block.hits_taken >= traits.hits - 1
}

pub fn hit_block(world: &mut World, key: BlockKey, shot: Shot, events: &mut Vec<Event>) {
    let Some(&block) = world.blocks.get(key) else {
        return;
    };
    let (traits, position) = (world.blocks.traits_of(&block), block.centre);
    if would_break(world, key, shot) {
        support::destroy_block(world, key, events);
        if traits.blast > 0.0 {
            world.blasts.push(PendingBlast {
                position,
                traits,
                shot,
                ticks_left: FUSE_TICKS,
            });
        }
    } else if traits.armoured && !shot.beats_armour() {
        events.push(Reaction::ArmourHeld.at(position, Vec3::Y));
    } else {
        let hits = block.hits_taken + 1;
        world.blocks.set_hits_taken(key, hits);
        events.push(
            Reaction::BlockCracked {
                hits_left: traits.hits - hits,
            }
            .at(position, Vec3::Y),
        );
    }
}
