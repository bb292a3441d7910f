//! Fire, which outlives the shot that lit it and spreads from block to block.

use std::sync::Arc;

use crate::sim::bodies::{breaking, damage};
use crate::sim::event::{Cause, Event};
use crate::sim::physics::{BlockKey, UprightBox};
use crate::sim::rules::Behaviour;
use crate::sim::setup::TankIndex;
use crate::sim::world::{Fire, World};

pub fn ignite(
    world: &mut World,
    gap: f32,
    shape: UprightBox,
    materials: &[String],
    fire: Fire,
    events: &mut Vec<Event>,
) {
    for key in world.blocks_of(materials, gap, shape).collect::<Vec<_>>() {
        if world.fires.iter().all(|&(burning, _)| burning != key) {
            world.fires.push((key, fire));
            events.push(Event::BlockIgnited {
                position: world.blocks[key].centre,
            });
        }
    }
}

/// Each fire scorches, spreads and burns down. A tank is scorched once, however many are near.
pub fn burn_fires(world: &mut World, events: &mut Vec<Event>) {
    (0..world.tanks.len()).for_each(|tank| scorch(world, tank, events));
    let rules = Arc::clone(&world.rules);
    for index in 0..world.fires.len() {
        let (key, fire) = &mut world.fires[index];
        fire.turns_left = fire.turns_left.saturating_sub(1);
        let shot = fire.shot;
        if let Some(block) = world.blocks.get(*key)
            && let Behaviour::Ember {
                ref burns,
                gap,
                turns,
                ..
            } = rules.weapons[shot.weapon].behaviour
        {
            let fire = Fire {
                turns_left: turns,
                shot,
            };
            ignite(world, gap, block.shape(), burns, fire, events);
        }
    }
    while let Some(index) = (world.fires.iter()).position(|(_, fire)| fire.turns_left == 0) {
        let (key, fire) = world.fires.remove(index);
        breaking::hit_block(world, key, fire.shot, events);
    }
}

/// By its own fire, which burns down, or else by the first burning block in reach.
fn scorch(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) {
    let own = world.tanks[tank].fire;
    world.tanks[tank].fire = own.filter(|fire| fire.turns_left > 1).map(|fire| Fire {
        turns_left: fire.turns_left - 1,
        ..fire
    });
    let behaviour = |fire: Fire| &world.rules.weapons[fire.shot.weapon].behaviour;
    let in_reach = |&(key, fire): &(BlockKey, Fire)| {
        let &Behaviour::Ember { reach, .. } = behaviour(fire) else {
            return None;
        };
        world.blocks.get(key)?;
        nearest_within(world, reach, tank, std::iter::once(key)).map(|_| fire)
    };
    if let Some(fire) = own.or_else(|| world.fires.iter().find_map(in_reach))
        && let &Behaviour::Ember { burn, .. } = behaviour(fire)
    {
        damage::hurt(world, tank, burn, Cause::Burn, fire.shot, events);
    }
}

/// The nearest of these blocks that is within `reach` of a living tank.
pub fn nearest_within(
    world: &World,
    reach: f32,
    tank: TankIndex,
    blocks: impl Iterator<Item = BlockKey>,
) -> Option<BlockKey> {
    let tank = Some(&world.tanks[tank])
        .filter(|tank| tank.is_alive())?
        .shape();
    let gaps = blocks.map(|key| (key, world.blocks[key].shape().gap(&tank)));
    gaps.filter(|&(_, gap)| gap < reach)
        .min_by(|one, other| one.1.total_cmp(&other.1))
        .map(|(key, _)| key)
}
