//! A shell in a dungeon whose cannon has `banking`: it keeps its speed, each wall charges it, and
//! upgrades change its flight. What they add to its blast is in `dungeon/blasts.rs`.

use glam::{Quat, Vec3, Vec3Swizzles};

use super::explosion;
use super::impact::{Flight, Impact};
use crate::sim::clock::{TICK_SECONDS, ticks_in};
use crate::sim::dungeon::{BUMPER_WALLS, blasts, fanned};
use crate::sim::event::{Event, Reaction};
use crate::sim::physics::{GadgetKey, Struck, at_height, mirrored, wrap_degrees, yaw_of};
use crate::sim::rules::Banking;
use crate::sim::world::{Course, Projectile, Shot, World};

const FAN_DEGREES: f32 = 9.0;
const FORK_DEGREES: f32 = 22.0;
/// A skip rises no faster than this, which keeps it below the top of any enemy.
const SKIP_SPEED: f32 = 5.2;
/// Forks, splitters and fans multiply, so upgrades add none beyond this many in the air.
const MAX_SHELLS: usize = 96;
/// As many as the rules and upgrades together can allow. Bumpers charge it no further.
const MAX_WALLS: u8 = 18;

fn turned(velocity: Vec3, degrees: f32) -> Vec3 {
    Quat::from_rotation_y(degrees.to_radians()) * velocity
}

/// Gives the shell that a player has just fired its range, and adds those of the upgrades.
pub fn launch(world: &mut World, banking: Banking) {
    let Some(first) = world.projectiles.last_mut() else {
        return;
    };
    let perks = world.dungeon.perks(first.shot.tank);
    if first.course == Course::Ballistic {
        let metres = banking.range * (1.0 + f32::from(perks.walls) / 4.0);
        first.ticks_left = ticks_in(metres / first.velocity.length().max(1.0));
    }
    let first = *first;
    let ahead = (1..=perks.shells).map(|shell| fanned(shell) * FAN_DEGREES);
    let behind = (0..perks.tail).map(|shell| 180.0 + fanned(shell) * FAN_DEGREES);
    for degrees in ahead.chain(behind) {
        add_twin(world, &first, degrees);
    }
}

fn add_twin(world: &mut World, shell: &Projectile, degrees: f32) {
    if world.projectiles.len() < MAX_SHELLS {
        world.projectiles.push(Projectile {
            key: world.next_projectile.take(),
            velocity: turned(shell.velocity, degrees),
            previous_position: shell.position,
            ..*shell
        });
    }
}

pub fn bounce(impact: &mut Impact, banking: Banking) -> Flight {
    let (hit, Projectile { shot, velocity, .. }) = (impact.hit, *impact.projectile);
    let off = mirrored(velocity, hit.normal);
    if hit.is_ground() {
        let slope = -hit.normal.xz().dot(velocity.xz()) / hit.normal.y;
        impact.deflect(velocity.with_y(off.y.clamp(slope + SKIP_SPEED / 2.0, slope + SKIP_SPEED)));
        return Flight::GoesOn;
    }
    let dungeon = &impact.world.dungeon;
    let walls = match shot.enemy {
        Some(kind) => dungeon.rules.enemies[kind]
            .cannon
            .map_or(0, |cannon| cannon.walls),
        None => banking.walls + dungeon.perks(shot.tank).walls,
    };
    if shot.walls >= walls {
        spend(impact.world, impact.projectile);
        return impact.detonate();
    }
    impact.deflect(off);
    Flight::GoesOn
}

/// A player's shell that has run out of walls or range has missed, and loses its charge. Else
/// firing blind would end in the largest blast of all.
pub fn spend(world: &World, shell: &mut Projectile) {
    if world.dungeon.rules.cannon.banking.is_some() && shell.shot.enemy.is_none() {
        shell.shot = Shot::new(shell.shot.tank, shell.shot.weapon);
    }
}

/// After any bounce that counts as a bank.
pub fn charge(impact: &mut Impact) {
    let shell = &mut *impact.projectile;
    let (before, is_bumper) = (
        shell.shot.walls,
        matches!(impact.hit.struck, Struck::Gadget(GadgetKey::Bumper(_))),
    );
    shell.shot.walls =
        (before.saturating_add(if is_bumper { BUMPER_WALLS } else { 1 })).min(MAX_WALLS);
    if shell.shot.enemy.is_some() {
        return;
    }
    blasts::strike_wall(
        impact.world,
        shell.position,
        impact.hit.normal,
        shell.shot,
        impact.events,
    );
    if before < impact.world.dungeon.perks(shell.shot.tank).forks {
        // The first stays on the line that was aimed, and the twin goes further out from the wall.
        let side = wrap_degrees(yaw_of(impact.hit.normal.xz()) - yaw_of(shell.velocity.xz()));
        add_twin(impact.world, shell, FORK_DEGREES.copysign(side));
        impact.events.push(Event::Forked {
            position: shell.position,
        });
    }
}

/// None if it has met something else, or if nothing here changes what it does there.
pub fn meet(impact: &mut Impact) -> Option<Flight> {
    let (dungeon, shot) = (&impact.world.dungeon, impact.projectile.shot);
    match impact.hit.struck {
        Struck::Block(key) if dungeon.turns_shells(key) => Some(impact.bounce()),
        Struck::Enemy(index) if shot.enemy.is_none() => {
            let enemy = &dungeon.enemies[index];
            if dungeon.is_sealed(enemy) || shot.walls < dungeon.walls_needed(enemy) {
                impact.world.dungeon.enemies[index].is_awake = true;
                impact
                    .events
                    .push(Reaction::ArmourHeld.at(impact.hit.position, impact.hit.normal));
                return None;
            }
            if impact.projectile.blocks_pierced >= dungeon.perks(shot.tank).plough {
                return None;
            }
            impact.projectile.blocks_pierced += 1;
            explosion::detonate(
                impact.world,
                impact.projectile,
                Some(impact.hit),
                impact.events,
            );
            let is_dead = impact.world.dungeon.enemies[index].life <= 0.0;
            Some(if is_dead {
                Flight::GoesOn
            } else {
                Flight::Ends
            })
        }
        _ => None,
    }
}

/// Turns a banked shell towards the nearest enemy ahead of it that it could harm.
pub fn seek(world: &World, shell: &mut Projectile) {
    const SIGHT_METRES: f32 = 14.0;
    /// The cosine of half the angle that it sees.
    const AHEAD: f32 = 0.6;
    if shell.shot.walls == 0 || shell.shot.enemy.is_some() {
        return;
    }
    let (dungeon, way) = (&world.dungeon, shell.velocity.xz().normalize_or_zero());
    let max = dungeon.perks(shell.shot.tank).seek * TICK_SECONDS;
    if max == 0.0 {
        return;
    }
    let nearest = (dungeon.enemies.iter())
        .filter(|enemy| {
            !dungeon.is_sealed(enemy) && dungeon.walls_needed(enemy) <= shell.shot.walls
        })
        .map(|enemy| (enemy.position - shell.position).xz())
        .filter(|offset| {
            offset.length() < SIGHT_METRES && offset.dot(way) > AHEAD * offset.length()
        })
        .min_by_key(|offset| offset.length_squared().to_bits())
        .filter(|&offset| {
            world
                .cast_ray(shell.position, shell.position + at_height(offset, 0.0))
                .is_none()
        });
    if let Some(offset) = nearest {
        shell.velocity = turned(
            shell.velocity,
            wrap_degrees(yaw_of(offset) - yaw_of(way)).clamp(-max, max),
        );
    }
}
