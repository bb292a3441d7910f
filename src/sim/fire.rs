//! Fire, which outlives the shot that lit it and spreads from block to block.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::geometry::UprightBox;
use super::projectile::Shot;
use super::{Behaviour, BlockKey, Cause, Event, World};

/// On a block or a tank. It burns once at the end of every shot, whoever fired.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fire {
    pub turns_left: u8,
    pub shot: Shot,
}

impl World {
    /// The tops of the blocks and tanks that are burning.
    pub fn flames(&self) -> impl Iterator<Item = Vec3> {
        let blocks = self
            .fires
            .iter()
            .filter_map(|(key, _)| self.blocks.get(*key));
        let tanks = self.living_tanks().filter(|(_, tank)| tank.fire.is_some());
        let block_tops = blocks.map(|block| block.centre + Vec3::Y * block.half_size.y);
        block_tops.chain(tanks.map(|(_, tank)| tank.pivot()))
    }

    pub(super) fn ignite(
        &mut self,
        gap: f32,
        shape: UprightBox,
        materials: &[String],
        fire: Fire,
        events: &mut Vec<Event>,
    ) {
        for key in self.blocks_of(materials, gap, shape).collect::<Vec<_>>() {
            if self.fires.iter().all(|&(burning, _)| burning != key) {
                self.fires.push((key, fire));
                events.push(Event::BlockIgnited {
                    position: self.blocks[key].centre,
                });
            }
        }
    }

    /// Each fire scorches, spreads and burns down. A tank is scorched once, however many are near.
    pub(super) fn burn_fires(&mut self, events: &mut Vec<Event>) {
        let rules = Arc::clone(&self.rules);
        for tank in 0..self.tanks.len() {
            let own = self.tanks[tank].fire;
            self.tanks[tank].fire = own.filter(|fire| fire.turns_left > 1).map(|fire| Fire {
                turns_left: fire.turns_left - 1,
                ..fire
            });
            let is_near = |&&(key, fire): &&(BlockKey, Fire)| match rules.weapons[fire.shot.weapon]
                .behaviour
            {
                Behaviour::Ember { reach, .. } => {
                    self.blocks.get(key).is_some()
                        && self
                            .nearest_within(reach, tank, [key].into_iter())
                            .is_some()
                }
                _ => false,
            };
            if let Some(fire) =
                own.or_else(|| self.fires.iter().find(is_near).map(|&(_, fire)| fire))
                && let Behaviour::Ember { burn, .. } = rules.weapons[fire.shot.weapon].behaviour
            {
                self.hurt(tank, burn, Cause::Burn, fire.shot, events);
            }
        }
        for index in 0..self.fires.len() {
            let (key, fire) = &mut self.fires[index];
            fire.turns_left = fire.turns_left.saturating_sub(1);
            let shot = fire.shot;
            if let (
                Some(block),
                Behaviour::Ember {
                    burns, gap, turns, ..
                },
            ) = (self.blocks.get(*key), &rules.weapons[shot.weapon].behaviour)
            {
                self.ignite(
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
        while let Some(index) = self.fires.iter().position(|(_, fire)| fire.turns_left == 0) {
            let (key, _) = self.fires.remove(index);
            self.destroy_block(key, events);
        }
    }
}
