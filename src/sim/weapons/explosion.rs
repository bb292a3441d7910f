//! What a projectile does as it goes off: its direct hit, its splash, and whatever its weapon adds.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};

use super::blast::{blocks_in_blast, splash};
use super::fire;
use crate::sim::bodies::{breaking, damage, support};
use crate::sim::dungeon::harm;
use crate::sim::event::{Cause, Event};
use crate::sim::physics::{BlockKey, Hit, Struck, UprightBox, at_height, bearing, yaw_of};
use crate::sim::rules::Behaviour;
use crate::sim::setup::Mode;
use crate::sim::world::{Fire, Projectile, World};

/// A block that a chain reached, and the middle of what it was reached from.
struct ChainedBlock {
    key: BlockKey,
    from: Vec3,
}

/// Sets a projectile off: against what it hit, or in the air.
pub fn detonate(
    world: &mut World,
    projectile: &Projectile,
    hit: Option<Hit>,
    events: &mut Vec<Event>,
) {
    let shot = projectile.shot;
    if let Behaviour::Mason { .. } = world.rules.weapons[shot.weapon].behaviour {
        return build_wall(world, projectile, events);
    }
    let struck = hit.map(|hit| hit.struck);
    // It is the block that explodes, so its blast comes from its middle.
    let position = match struck {
        Some(Struck::Block(key)) => world.blocks[key].centre,
        _ => projectile.position,
    };
    let surface = hit.filter(|hit| {
        matches!(
            hit.struck,
            Struck::Room(_) | Struck::Mesh | Struck::Mover(_)
        )
    });
    events.push(Event::Exploded {
        position,
        weapon: shot.weapon,
        surface,
    });
    let block_is_spared = apply_behaviour(world, projectile, struck, events);
    if let Some(Struck::Enemy(enemy)) = struck {
        harm::hit_enemy(world, enemy, projectile, events);
    }
    if let Some(Struck::Tank(tank)) = struck {
        let (amount, from) = (damage::of_shot(world, shot).direct, -projectile.velocity);
        damage::hit(world, tank, amount, from, Cause::Direct, shot, events);
        if world.setup.mode != Mode::Classic {
            splash(world, position, shot, Some(tank), events);
        }
        return;
    }
    if let Some(Struck::Block(key)) = struck
        && !block_is_spared
    {
        breaking::hit_block(world, key, shot, events);
    }
    splash(world, position, shot, None, events);
}

/// Runs just before a projectile's blast. True if the blast is to spare the block that it struck.
fn apply_behaviour(
    world: &mut World,
    projectile: &Projectile,
    struck: Option<Struck>,
    events: &mut Vec<Event>,
) -> bool {
    let rules = Arc::clone(&world.rules);
    let Projectile { shot, position, .. } = *projectile;
    match &rules.weapons[shot.weapon].behaviour {
        Behaviour::Arc {
            conductors,
            gap,
            reach,
            shock,
        } => {
            let chain = chain(world, position, *gap, *gap, conductors);
            events.extend(chain.iter().map(|link| Event::ArcJumped {
                from: link.from,
                to: world.blocks[link.key].centre,
            }));
            for tank in 0..world.tanks.len() {
                let source =
                    fire::nearest_within(world, *reach, tank, chain.iter().map(|link| link.key));
                let source = source.map(|key| world.blocks[key].centre);
                if let Some(from) =
                    source.or((struck == Some(Struck::Tank(tank))).then_some(position))
                {
                    events.push(Event::ArcJumped {
                        from,
                        to: world.tanks[tank].centre(),
                    });
                    damage::hurt(world, tank, *shock, Cause::Shock, shot, events);
                }
            }
            false
        }
        Behaviour::Resonator {
            shatters,
            gap,
            reach,
        } => {
            let mut has_had_its_hit = false;
            for ChainedBlock { key, .. } in chain(world, position, *reach, *gap, shatters) {
                let centre = world.blocks[key].centre;
                let is_struck = struck == Some(Struck::Block(key));
                let breaks = breaking::would_break(world, key, shot);
                breaking::hit_block(world, key, shot, events);
                has_had_its_hit |= is_struck;
                // The block that was struck is the blast itself.
                if breaks && !is_struck {
                    splash(world, centre, shot, None, events);
                }
            }
            has_had_its_hit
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
            let here = UprightBox::point(position);
            fire::ignite(world, *reach, here, burns, fire, events);
            if let Some(Struck::Tank(tank)) = struck {
                world.tanks[tank].fire = Some(fire);
            }
            world
                .fires
                .iter()
                .any(|&(key, _)| struck == Some(Struck::Block(key)))
        }
        &Behaviour::Nova { clears, .. } => {
            let others = blocks_in_blast(world, position, clears).into_iter();
            for key in others.filter(|&key| struck != Some(Struck::Block(key))) {
                breaking::hit_block(world, key, shot, events);
            }
            false
        }
        _ => false,
    }
}

/// The blocks of these materials within `reach` of a point, and all that they connect to.
fn chain(
    world: &World,
    start: Vec3,
    reach: f32,
    gap: f32,
    materials: &[String],
) -> Vec<ChainedBlock> {
    let first = world.blocks_of(
        materials,
        reach + 2.0 * Projectile::RADIUS,
        UprightBox::point(start),
    );
    let mut chain: Vec<ChainedBlock> = first.map(|key| ChainedBlock { key, from: start }).collect();
    let mut seen: BTreeSet<BlockKey> = chain.iter().map(|link| link.key).collect();
    let mut next = 0;
    while let Some(link) = chain.get(next) {
        let shape = world.blocks[link.key].shape();
        let neighbours = world
            .blocks_of(materials, gap, shape)
            .filter(|&key| seen.insert(key));
        chain.extend(neighbours.map(|key| ChainedBlock {
            key,
            from: shape.centre,
        }));
        next += 1;
    }
    chain
}

/// A mason's wall, across its line of flight. Blocks that would not fit are left out.
fn build_wall(world: &mut World, projectile: &Projectile, events: &mut Vec<Event>) {
    const JOINT_METRES: f32 = 0.02;
    let rules = Arc::clone(&world.rules);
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
    let kind = world.blocks.kind_for(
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
            let (space, tanks) = (world.space(), world.tank_shapes());
            let mut shape = space.lift_until_free(UprightBox::new(centre, half_size, yaw), &tanks);
            let lowest = shape.centre.y;
            shape.centre.y += drop;
            if !space.is_free(&shape, &tanks) {
                shape.centre.y = lowest;
            }
            if space.is_free(&shape, &tanks) {
                let key = world.blocks.insert(kind, shape.centre, yaw);
                events.push(Event::BlockBuilt {
                    position: shape.centre,
                });
                support::drop_if_unsupported(world, key, events);
            }
        }
    }
}
