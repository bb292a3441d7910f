//! What weapons do besides explode: chains through blocks, fires, limpets and walls.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::flight::Shot;
use super::geometry::{UprightBox, at_height};
use super::impact::veered;
use super::{
    Behaviour, BlockKey, Cause, Course, Event, Hit, Projectile, Struck, TankIndex, World, bearing,
    yaw_of,
};

/// On a block or a tank. It burns once at the end of every shot, whoever fired.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fire {
    pub turns_left: u8,
    pub shot: Shot,
}

/// Stuck to a surface, waiting for its owner's next shot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limpet {
    pub position: Vec3,
    pub normal: Vec3,
    pub shot: Shot,
    /// It is lost if this block falls or goes.
    pub(super) block: Option<BlockKey>,
}

/// A block that a chain reached, and the middle of what it was reached from.
struct Link {
    key: BlockKey,
    from: Vec3,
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

    fn blocks_of<'a>(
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

    fn nearest_within(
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

    fn ignite(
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
                    key,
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

    pub(super) fn stick_limpet(&mut self, projectile: &Projectile, hit: Hit) {
        let mut shot = projectile.shot;
        shot.bank_off(hit.struck);
        let block = if let Struck::Block(key) = hit.struck {
            Some(key)
        } else {
            None
        };
        self.limpets.push(Limpet {
            position: projectile.position,
            normal: hit.normal,
            shot,
            block,
        });
    }

    /// Each of a tank's limpets fires a fan of darts, and is gone.
    pub(super) fn fire_limpets(&mut self, tank: TankIndex, events: &mut Vec<Event>) {
        while let Some(index) = self
            .limpets
            .iter()
            .position(|limpet| limpet.shot.tank == tank)
        {
            let Limpet {
                position,
                normal,
                shot,
                ..
            } = self.limpets.remove(index);
            let Behaviour::Limpet {
                shots,
                angle,
                speed,
            } = self.rules.weapons[shot.weapon].behaviour
            else {
                continue;
            };
            events.push(Event::LimpetFired {
                position,
                direction: normal,
            });
            for dart in 0..shots {
                let velocity = veered(
                    normal * speed,
                    (f32::from(dart) - f32::from(shots - 1) / 2.0) * angle,
                );
                let projectile = self.new_projectile(shot, position, velocity);
                self.projectiles.push(Projectile {
                    course: Course::Dart,
                    ..projectile
                });
            }
        }
    }

    /// A mason's wall, across its line of flight. Blocks that would not fit are left out.
    pub(super) fn build_wall(&mut self, projectile: &Projectile, events: &mut Vec<Event>) {
        const JOINT_METRES: f32 = 0.02;
        let rules = Arc::clone(&self.rules);
        let Behaviour::Mason {
            ref builds,
            wide,
            high,
            block_size,
            drop,
        } = rules.weapons[projectile.shot.weapon].behaviour
        else {
            return;
        };
        let kind = self.blocks.kind_for(
            rules.material_named(builds).unwrap_or_default(),
            Vec3::splat(block_size),
        );
        let yaw = libm::roundf(yaw_of(projectile.velocity.xz()));
        let half_size = Vec3::splat(block_size / 2.0);
        for _ in 0..high {
            for column in 0..wide {
                let across =
                    (f32::from(column) - f32::from(wide - 1) / 2.0) * (block_size + JOINT_METRES);
                let place = projectile.position.xz() + bearing(yaw).perp() * across;
                let centre = at_height(place, projectile.position.y + half_size.y);
                let (mut shape, _) = self.lift_until_free(UprightBox::new(centre, half_size, yaw));
                let lowest = shape.centre.y;
                shape.centre.y += drop;
                if !self.is_free(&shape) {
                    shape.centre.y = lowest;
                }
                if self.is_free(&shape) {
                    let key = self.blocks.insert(kind, shape.centre, yaw);
                    events.push(Event::BlockBuilt {
                        key,
                        position: shape.centre,
                    });
                    self.drop_if_unsupported(key, events);
                }
            }
        }
    }
}

fn point(position: Vec3) -> UprightBox {
    UprightBox::new(position, Vec3::ZERO, 0.0)
}
