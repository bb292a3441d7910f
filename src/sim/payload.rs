//! What weapons do on going off besides explode, and the chains through blocks that several share.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;

use super::fire::Fire;
use super::geometry::UprightBox;
use super::{Behaviour, BlockKey, Cause, Event, Projectile, Struck, TankIndex, World};

/// A block that a chain reached, and the middle of what it was reached from.
struct Link {
    key: BlockKey,
    from: Vec3,
}

impl World {
    /// Runs just before a projectile's blast. True if the block that it struck is to stay.
    pub(super) fn deliver_payload(
        &mut self,
        projectile: &Projectile,
        struck: Option<Struck>,
        events: &mut Vec<Event>,
    ) -> bool {
        let rules = Arc::clone(&self.rules);
        let Projectile { shot, position, .. } = *projectile;
        match &rules.weapons[shot.weapon].behaviour {
            Behaviour::Arc {
                conductors,
                gap,
                reach,
                shock,
            } => {
                let chain = self.chain(position, *gap, *gap, conductors);
                events.extend(chain.iter().map(|link| Event::ArcJumped {
                    from: link.from,
                    to: self.blocks[link.key].centre,
                }));
                for tank in 0..self.tanks.len() {
                    let source =
                        self.nearest_within(*reach, tank, chain.iter().map(|link| link.key));
                    let source = source.map(|key| self.blocks[key].centre);
                    if let Some(from) =
                        source.or((struck == Some(Struck::Tank(tank))).then_some(position))
                    {
                        events.push(Event::ArcJumped {
                            from,
                            to: self.tanks[tank].centre(),
                        });
                        self.hurt(tank, *shock, Cause::Shock, shot, events);
                    }
                }
                false
            }
            Behaviour::Resonator {
                shatters,
                gap,
                reach,
            } => {
                for Link { key, .. } in self.chain(position, *reach, *gap, shatters) {
                    let centre = self.blocks[key].centre;
                    self.destroy_block(key, events);
                    // The block that was struck is the blast itself.
                    if struck != Some(Struck::Block(key)) {
                        self.splash(centre, shot, None, events);
                    }
                }
                false
            }
            Behaviour::Ember {
                burns,
                reach,
                turns,
                ..
            } => {
                let fire = Fire {
                    turns_left: *turns,
                    shot,
                };
                self.ignite(*reach, point(position), burns, fire, events);
                if let Some(Struck::Tank(tank)) = struck {
                    self.tanks[tank].fire = Some(fire);
                }
                self.fires
                    .iter()
                    .any(|&(key, _)| struck == Some(Struck::Block(key)))
            }
            _ => false,
        }
    }

    pub(super) fn blocks_of<'a>(
        &'a self,
        materials: &'a [String],
        gap: f32,
        shape: UprightBox,
    ) -> impl Iterator<Item = BlockKey> + 'a {
        self.blocks
            .within(gap, shape)
            .filter(|(_, block)| self.rules.is_among(block.material, materials))
            .map(|(key, _)| key)
    }

    /// The blocks of these materials within `reach` of a point, and all that they connect to.
    fn chain(&self, start: Vec3, reach: f32, gap: f32, materials: &[String]) -> Vec<Link> {
        let first = self.blocks_of(materials, reach + 2.0 * Projectile::RADIUS, point(start));
        let mut chain: Vec<Link> = first.map(|key| Link { key, from: start }).collect();
        let mut seen: BTreeSet<BlockKey> = chain.iter().map(|link| link.key).collect();
        let mut next = 0;
        while let Some(link) = chain.get(next) {
            let shape = self.blocks[link.key].shape();
            let neighbours = self
                .blocks_of(materials, gap, shape)
                .filter(|&key| seen.insert(key));
            chain.extend(neighbours.map(|key| Link {
                key,
                from: shape.centre,
            }));
            next += 1;
        }
        chain
    }

    pub(super) fn nearest_within(
        &self,
        reach: f32,
        tank: TankIndex,
        blocks: impl Iterator<Item = BlockKey>,
    ) -> Option<BlockKey> {
        let tank = Some(&self.tanks[tank])
            .filter(|tank| tank.is_alive())?
            .shape();
        let gaps = blocks.map(|key| (key, self.blocks[key].shape().gap(&tank)));
        gaps.filter(|&(_, gap)| gap < reach)
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map(|(key, _)| key)
    }
}

fn point(position: Vec3) -> UprightBox {
    UprightBox::new(position, Vec3::ZERO, 0.0)
}
