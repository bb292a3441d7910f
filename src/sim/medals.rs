//! Follows the player's shots in a campaign match, and settles its two medals for style.
//!
//! The tally is part of the world, so a save, a replay and `simulate` agree on the medals.

use std::sync::Arc;

use super::event::{Cause, Event, Reaction};
use super::physics::{Hit, Struck};
use super::rules::Weapon;
use super::setup::{Cushion, HERO, Harm, Medal, TankIndex};
use super::world::{Shot, World};

impl Harm {
    pub fn of(cause: Cause) -> Option<Harm> {
        Some(match cause {
            Cause::Direct => Harm::Direct,
            Cause::Splash { .. } => Harm::Splash,
            Cause::Crush => Harm::Crush,
            Cause::Fall => Harm::Fall,
            Cause::Shock => Harm::Shock,
            Cause::Burn => Harm::Burn,
            _ => return None,
        })
    }
}

impl Cushion {
    /// None for a tank or a gadget.
    pub fn of(hit: &Hit) -> Option<Cushion> {
        Some(match hit.struck {
            Struck::Room(_) | Struck::Mesh if hit.is_ground() => Cushion::Floor,
            Struck::Room(_) | Struck::Mesh if hit.is_ceiling() => Cushion::Ceiling,
            Struck::Room(_) | Struck::Mesh => Cushion::Wall,
            Struck::Mover(_) => Cushion::Mover,
            Struck::Block(_) => Cushion::Block,
            _ => return None,
        })
    }
}

/// Call when an enemy has been harmed, for what no event tells: the banks and the weapon behind it.
pub fn note_hit(world: &mut World, victim: TankIndex, cause: Cause, shot: Shot) {
    if shot.tank != HERO {
        return;
    }
    let is_shell = matches!(cause, Cause::Direct | Cause::Splash { .. });
    // Falling things are credited to a shell that nobody fired.
    let has_weapon = !matches!(cause, Cause::Crush | Cause::Fall);
    settle(world, |world, medal| match medal {
        Medal::AllBanked => is_shell && !shot.beats_armour(),
        Medal::Banks(surfaces) => shot.surfaces_banked() >= *surfaces,
        Medal::Weapon(name) => {
            has_weapon
                && !world.tanks[victim].is_alive()
                && world.rules.weapons[shot.weapon].name == *name
        }
        _ => false,
    });
}

/// Call with each tick's events.
pub fn observe(world: &mut World, events: &[Event]) {
    if world.setup.campaign.is_none() {
        return;
    }
    for (index, event) in events.iter().enumerate() {
        match *event {
            Event::Fired {
                tank: HERO, weapon, ..
            } => {
                world.tally.is_miss = true;
                settle(world, |_, medal| {
                    *medal == Medal::ShellOnly && weapon != Weapon::SHELL
                });
            }
            Event::TurnStarted { .. } => start_turn(world),
            Event::Damaged {
                tank,
                by,
                amount,
                absorbed,
                cause,
            } => note_damage(world, tank, by, amount > absorbed, cause),
            Event::TankDestroyed { tank, by: HERO, .. } if !world.setup.are_allies(HERO, tank) => {
                world.tally.destroyed |= 1 << tank;
                let kills = world.tally.destroyed.count_ones();
                settle(
                    world,
                    |_, medal| matches!(*medal, Medal::KillsAtOnce(needed) if kills >= needed),
                );
            }
            _ if world.active_tank != HERO => {}
            // A spent shell that explodes where it lands has not banked.
            Event::Bounced { .. }
                if matches!(events.get(index + 1), Some(Event::Exploded { .. })) => {}
            Event::Bounced { hit, .. } => {
                let rules = Arc::clone(&world.rules);
                note_course(
                    world,
                    Cushion::of(&hit),
                    Some(rules.material_name(hit.material)),
                );
            }
            Event::Reacted {
                reaction: Reaction::Bumped { .. },
                ..
            } => note_course(world, Some(Cushion::Bumper), None),
            Event::Reacted {
                reaction: Reaction::LeftPortal { .. },
                ..
            } => note_course(world, Some(Cushion::Portal), None),
            Event::BlockDestroyed { block, .. } => {
                if world.must_demolish(&block) {
                    world.turns_without_damage = 0;
                    note_success(world);
                }
                world.tally.blocks_broken += 1;
                let broken = world.tally.blocks_broken;
                settle(
                    world,
                    |_, medal| matches!(*medal, Medal::Blocks(needed) if broken >= needed),
                );
            }
            _ => {}
        }
    }
}

/// The last shot did not end the match, so whatever it has not done by now it has failed to do.
fn start_turn(world: &mut World) {
    // Once every turn is survived, a match is won without another shot.
    let last_chance = world.active_tank == HERO;
    settle(world, |world, medal| match *medal {
        Medal::NoMisses => world.tally.is_miss,
        Medal::Shots(most) => last_chance && world.tanks[HERO].shots_fired >= most,
        _ => false,
    });
    let tally = &mut world.tally;
    (tally.on_course, tally.harmed, tally.destroyed) = ([false; 2], 0, 0);
}

fn note_damage(
    world: &mut World,
    victim: TankIndex,
    by: TankIndex,
    costs_life: bool,
    cause: Cause,
) {
    if world.setup.are_allies(HERO, victim) {
        let spoilt = if victim == HERO {
            Medal::Unhurt
        } else {
            Medal::AlliesUnhurt
        };
        settle(world, |_, medal| costs_life && *medal == spoilt);
    } else if by == HERO {
        world.tally.harmed |= 1 << victim;
        note_success(world);
        settle(world, |world, medal| match *medal {
            Medal::Cause(harm) => Harm::of(cause) == Some(harm),
            Medal::AtOnce(needed) => world.tally.harmed.count_ones() >= needed,
            _ => false,
        });
    }
}

/// The shot has harmed an enemy, or broken a block that the goal asks for.
fn note_success(world: &mut World) {
    let tally = &mut world.tally;
    tally.is_miss = false;
    for (settled, on_course) in tally.settled.iter_mut().zip(tally.on_course) {
        *settled |= on_course;
    }
}

fn note_course(world: &mut World, cushion: Option<Cushion>, material: Option<&str>) {
    let medals = world
        .setup
        .campaign_match()
        .into_iter()
        .flat_map(|design| &design.medals);
    for (medal, on_course) in medals.zip(&mut world.tally.on_course) {
        *on_course |= match medal {
            Medal::Off(wanted) => cushion == Some(*wanted),
            Medal::OffMaterial(wanted) => material == Some(wanted),
            _ => false,
        };
    }
}

fn settle(world: &mut World, is_settled: impl Fn(&World, &Medal) -> bool) {
    if let Some(design) = world.setup.campaign_match() {
        let now = design
            .medals
            .each_ref()
            .map(|medal| is_settled(world, medal));
        for (settled, now) in world.tally.settled.iter_mut().zip(now) {
            *settled |= now;
        }
    }
}
