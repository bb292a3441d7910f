//! A projectile's flight: a parabola, swept a tick at a time so that nothing tunnels.

use glam::Vec3;

use super::impact::{Flight, Impact};
use super::{banking, explosion, gadgets};
use crate::sim::clock::TICK_SECONDS;
use crate::sim::event::Event;
use crate::sim::physics::{Sweep, at_height};
use crate::sim::rules::{Behaviour, Rules};
use crate::sim::world::{Course, Projectile, World};

/// A projectile is put down this far from what it touched, so that rounding cannot leave it inside.
pub const SKIN_METRES: f32 = 1e-3;
/// More contacts than this in one tick mean that it is wedged.
const MAX_CONTACTS: usize = 8;
const SLOWEST_ROLL: f32 = 1.5;

/// Forks join the end of the list, and first move in the next tick.
pub fn move_projectiles(world: &mut World, events: &mut Vec<Event>) {
    if world.is_real_time() && !world.projectiles.is_empty() {
        world.dungeon.sort_crowd(world.revision);
    }
    let mut index = 0;
    for _ in 0..world.projectiles.len() {
        let mut projectile = world.projectiles[index];
        if fly(world, &mut projectile, events) == Flight::GoesOn {
            world.projectiles[index] = projectile;
            index += 1;
        } else {
            world.projectiles.remove(index);
            events.push(Event::ProjectileEnded {
                projectile: projectile.key,
                position: projectile.position,
            });
        }
    }
}

fn fly(world: &mut World, projectile: &mut Projectile, events: &mut Vec<Event>) -> Flight {
    projectile.previous_position = projectile.position;
    let shooter = projectile.shot.tank;
    if !projectile.is_armed {
        projectile.is_armed = !world.tanks[shooter]
            .shape()
            .grown(Projectile::RADIUS)
            .contains(projectile.position);
    }
    if projectile.ticks_left == 0 || has_rolled_to_rest(&world.rules, projectile) {
        banking::spend(world, projectile);
        explosion::detonate(world, projectile, None, events);
        return Flight::Ends;
    }
    projectile.ticks_left -= 1;
    banking::seek(world, projectile);
    home_in(world, projectile);

    let mut seconds = TICK_SECONDS;
    for contacts in 0..MAX_CONTACTS {
        // Once the ground has taken a roller's weight, it holds it for the rest of the tick.
        let is_held = contacts > 0 && projectile.course == Course::Rolling;
        let pull = if is_held {
            Vec3::ZERO
        } else {
            pull_on(world, projectile.course)
        };
        let travel = (projectile.velocity + pull * (seconds / 2.0)) * seconds;
        let sweep = Sweep {
            from: projectile.position,
            travel,
            radius: Projectile::RADIUS,
        };
        // In the dungeon all tanks are friends, and only an enemy's shell meets them.
        let shot = projectile.shot;
        let is_target = |tank| match world.is_real_time() {
            true => shot.enemy.is_some(),
            false => projectile.is_armed || tank != shooter,
        };
        let mut nearest = world.cast(&sweep, seconds, is_target);
        world.space().cast_at_gadgets(&mut nearest);
        (world.dungeon).cast_at_crowd(&mut nearest, |enemy| {
            shot.can_hit(enemy.kind, &world.dungeon.rules)
        });
        let Some(hit) = nearest.hit else {
            projectile.position = sweep.at(1.0);
            projectile.velocity += pull * seconds;
            return Flight::GoesOn;
        };
        let (min, max) = world.level.bounds();
        let position = sweep.at(hit.fraction) + hit.normal * SKIN_METRES;
        projectile.position = position.clamp(min + Projectile::RADIUS, max - Projectile::RADIUS);
        projectile.velocity += pull * (seconds * hit.fraction);
        seconds *= 1.0 - hit.fraction;
        let mut impact = Impact {
            world,
            projectile,
            hit,
            events,
        };
        let reaction = gadgets::react(&mut impact).or_else(|| banking::meet(&mut impact));
        if reaction.unwrap_or_else(|| impact.resolve()) == Flight::Ends {
            return Flight::Ends;
        }
    }
    explosion::detonate(world, projectile, None, events);
    Flight::Ends
}

fn pull_on(world: &World, course: Course) -> Vec3 {
    let down = -world.rules.tuning.flight.gravity;
    match course {
        Course::Ballistic | Course::Dart => at_height(world.wind, down),
        Course::Rolling | Course::Dropping => Vec3::Y * down,
        Course::Beam | Course::Homing => Vec3::ZERO,
    }
}

/// Turns a hornet a tick's worth towards the enemy that is nearest to it.
fn home_in(world: &World, projectile: &mut Projectile) {
    let (Course::Homing, &Behaviour::Hornets { speed, agility, .. }) = (
        projectile.course,
        &world.rules.weapons[projectile.shot.weapon].behaviour,
    ) else {
        return;
    };
    let offsets = (world.enemies_of(projectile.shot.tank))
        .map(|(_, enemy)| enemy.pivot() - projectile.position);
    let nearest = offsets.min_by(|one, other| one.length().total_cmp(&other.length()));
    let pull = nearest.unwrap_or_default().normalize_or_zero() * (agility * TICK_SECONDS);
    projectile.velocity =
        (projectile.velocity.normalize_or_zero() + pull).normalize_or_zero() * speed;
}

/// Also takes a tick's friction from a roller.
fn has_rolled_to_rest(rules: &Rules, projectile: &mut Projectile) -> bool {
    let (Course::Rolling, &Behaviour::Bowler { friction, .. }) = (
        projectile.course,
        &rules.weapons[projectile.shot.weapon].behaviour,
    ) else {
        return false;
    };
    let speed = projectile.velocity.length() - friction * TICK_SECONDS;
    projectile.velocity = projectile.velocity.clamp_length_max(speed.max(0.0));
    speed < SLOWEST_ROLL
}
