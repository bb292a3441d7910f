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
    let rules = Arc::clone(&world.rules);
    for tank in 0..world.tanks.len() {
        let own = world.tanks[tank].fire;
        world.tanks[tank].fire = own.filter(|fire| fire.turns_left > 1).map(|fire| Fire {
            turns_left: fire.turns_left - 1,
            ..fire
        });
        let is_near =
            |&&(key, fire): &&(BlockKey, Fire)| match rules.weapons[fire.shot.weapon].behaviour {
                Behaviour::Ember { reach, .. } => {
                    world.blocks.get(key).is_some()
                        && nearest_within(world, reach, tank, [key].into_iter()).is_some()
                }
                _ => false,
            };
        if let Some(fire) = own.or_else(|| world.fires.iter().find(is_near).map(|&(_, fire)| fire))
            && let Behaviour::Ember { burn, .. } = rules.weapons[fire.shot.weapon].behaviour
        {
            damage::hurt(world, tank, burn, Cause::Burn, fire.shot, events);
        }
    }
    for index in 0..world.fires.len() {
        let (key, fire) = &mut world.fires[index];
        fire.turns_left = fire.turns_left.saturating_sub(1);
        let shot = fire.shot;
        if let (
            Some(block),
            Behaviour::Ember {
                burns, gap, turns, ..
            },
        ) = (
            world.blocks.get(*key),
            &rules.weapons[shot.weapon].behaviour,
        ) {
            ignite(
                world,
                *gap,
                block.shape(),
                burns,
                Fire {
                    turns_left: *turns,
                    shot,
                },
                events,
            );
        }
    }
    while let Some(index) = world
        .fires
        .iter()
        .position(|(_, fire)| fire.turns_left == 0)
    {
        let (key, fire) = world.fires.remove(index);
        breaking::hit_block(world, key, fire.shot, events);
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
