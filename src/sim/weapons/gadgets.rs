//! What gadgets and armour do to a projectile. They treat every weapon alike.

use glam::Vec3;

use super::explosion;
use super::impact::{Flight, Impact};
use crate::sim::bodies::doors;
use crate::sim::event::Reaction;
use crate::sim::physics::{Disc, GadgetKey, MaterialIndex, Struck, mirrored};
use crate::sim::world::{Course, Projectile};

/// Bumpers add nothing beyond this, in metres a second, however many a shell meets.
const MAX_BOOSTED_SPEED: f32 = 80.0;

/// None if the projectile has met something else, which is its weapon's affair.
pub fn react(impact: &mut Impact) -> Option<Flight> {
    let world = &*impact.world;
    let is_armoured = match impact.hit.struck {
        Struck::Gadget(key) => return Some(meet_gadget(impact, key)),
        Struck::Tank(tank) => world.tanks[tank].is_armoured,
        Struck::Block(key) => world.blocks.traits_of(&world.blocks[key]).armoured,
        _ => false,
    };
    (is_armoured && !impact.projectile.shot.beats_armour()).then(|| glance_off(impact))
}

fn meet_gadget(impact: &mut Impact, key: GadgetKey) -> Flight {
    let disc = impact.world.gadgets().disc(key);
    set_free(impact.projectile);
    if impact.hit.normal.dot(disc.normal) < 0.0 {
        return impact.bounce();
    }
    match key {
        GadgetKey::Bumper(bumper) => bump(impact, bumper),
        GadgetKey::Portal { index, is_far_end } => {
            let exit = impact.world.gadgets().disc(GadgetKey::Portal {
                index,
                is_far_end: !is_far_end,
            });
            teleport(impact, index, disc, exit)
        }
        GadgetKey::Switch(switch) => {
            if doors::trip(impact.world, switch, impact.events) {
                let is_on = impact.world.is_switched_on(switch);
                impact
                    .events
                    .push(Reaction::Switched { switch, is_on }.at(disc.face(), disc.normal));
            }
            impact.bounce()
        }
    }
}

/// What was rolling or dropping flies as a shell does from here on.
fn set_free(projectile: &mut Projectile) {
    if matches!(projectile.course, Course::Rolling | Course::Dropping) {
        projectile.course = Course::Ballistic;
    }
}

fn bump(impact: &mut Impact, bumper: usize) -> Flight {
    let (hit, velocity) = (impact.hit, impact.projectile.velocity);
    let speed = velocity.length();
    let boosted = match impact.projectile.course {
        Course::Beam => speed,
        _ => {
            (speed + impact.world.gadgets().bumpers[bumper].boost).min(MAX_BOOSTED_SPEED.max(speed))
        }
    };
    // It has an effect and a sound of its own, in place of a material's.
    impact.hit.material = MaterialIndex::NONE;
    impact.deflect(mirrored(velocity, hit.normal).normalize_or(hit.normal) * boosted);
    impact
        .events
        .push(Reaction::Bumped { bumper }.at(hit.position, hit.normal));
    Flight::GoesOn
}

/// The two discs are joined back to back, like the two sides of a window.
fn teleport(impact: &mut Impact, portal: usize, entry: Disc, exit: Disc) -> Flight {
    let through = |vector: Vec3| {
        exit.axes() * (entry.axes().transpose() * vector * Vec3::new(-1.0, 1.0, -1.0))
    };
    let projectile = &mut *impact.projectile;
    let across =
        through((projectile.position - entry.position).reject_from_normalized(entry.normal));
    let (min, max) = impact.world.level.bounds();
    // Twice its radius, so that it starts clear of the face.
    let position = exit.face() + across + exit.normal * (2.0 * Projectile::RADIUS);
    projectile.position = position.clamp(min + Projectile::RADIUS, max - Projectile::RADIUS);
    projectile.previous_position = projectile.position;
    projectile.velocity = through(projectile.velocity);
    projectile.is_armed = true;
    let key = projectile.key;
    impact.events.extend([
        Reaction::EnteredPortal {
            projectile: key,
            portal,
        }
        .at(impact.hit.position, entry.normal),
        Reaction::LeftPortal {
            projectile: key,
            portal,
        }
        .at(projectile.position, exit.normal),
    ]);
    Flight::GoesOn
}

/// Armour throws a shell back with half its speed. That is no bank, or armour would undo itself.
fn glance_off(impact: &mut Impact) -> Flight {
    const SPEED_KEPT: f32 = 0.5;
    let (hit, projectile) = (impact.hit, *impact.projectile);
    impact
        .events
        .push(Reaction::ArmourHeld.at(hit.position, hit.normal));
    let velocity = mirrored(projectile.velocity, hit.normal) * SPEED_KEPT;
    if projectile.course == Course::Beam
        || velocity.length() < impact.world.rules.tuning.flight.spent_speed
    {
        explosion::detonate(impact.world, &projectile, None, impact.events);
        return Flight::Ends;
    }
    impact.hit.material = MaterialIndex::NONE;
    impact.deflect(velocity);
    impact.projectile.shot = projectile.shot;
    set_free(impact.projectile);
    Flight::GoesOn
}
