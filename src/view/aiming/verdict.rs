//! What to say of a shot that is over: how it missed at its closest, and what stopped it.

use glam::{Vec3, Vec3Swizzles};

use crate::sim::{Cause, Hit, Projectile, Struck, World};
use crate::view::flight::{Approach, Flight};

/// A shell's middle is this near a hull that it touches.
const TOUCHING_METRES: f32 = Projectile::RADIUS + 0.02;

/// A miss that is mainly short, long or high also gets its side, from this far off the line.
const NOTABLE_SIDE_METRES: f32 = 2.0;

pub struct Verdict {
    /// "3 m too high", or "Direct hit".
    pub result: String,
    /// "Stopped by a block", or "After 2 bounces".
    pub detail: String,
    /// Where a miss came closest.
    pub approach: Option<Approach>,
}

impl Verdict {
    /// `world` is as the shot left it.
    pub fn of(flight: &Flight, world: &World) -> Verdict {
        let is_hit = flight.is_hit(world);
        let Some(approach) = flight.closest_approach(world).filter(|_| !is_hit) else {
            let is_kill = flight.harm_to_enemies(world).any(|harm| harm.is_kill);
            let result = match (is_kill, is_hit) {
                (true, _) => "A kill",
                (_, true) if flight.met_plate => {
                    return Verdict {
                        result: "Its plate took the hit".to_owned(),
                        detail: "Bank it in from the side".to_owned(),
                        approach: None,
                    };
                }
                (_, true) => "Direct hit",
                _ => "No target left",
            };
            return Verdict {
                result: result.to_owned(),
                detail: match flight.tracks.first().map_or(0, |track| track.bounces.len()) {
                    0 => String::new(),
                    1 => "After 1 bounce".to_owned(),
                    count => format!("After {count} bounces"),
                },
                approach: None,
            };
        };
        let miss = match approach.metres < TOUCHING_METRES {
            true => "On target".to_owned(),
            false => describe_miss(flight, world, approach),
        };
        let harms = flight.harm_to_enemies(world);
        let damage: f32 = (harms.filter(|harm| harm.cause != Cause::Burn))
            .map(|harm| harm.amount)
            .sum();
        Verdict {
            result: match damage >= 0.5 {
                true => format!("{miss}, {damage:.0} damage"),
                false => miss,
            },
            detail: describe_stop(flight, world, flight.tracks[approach.track].stopped_by()),
            approach: Some(approach),
        }
    }
}

/// The gap to the hull in whole metres, and its main direction as the shooter faces the enemy.
fn describe_miss(flight: &Flight, world: &World, approach: Approach) -> String {
    let enemy = &world.tanks[approach.enemy];
    let line = (enemy.position - world.tanks[flight.shooter].position).with_y(0.0);
    let ahead = line.normalize_or(Vec3::NEG_Z);
    let gap = approach.position - approach.on_hull;
    let (along, right) = (gap.dot(ahead), gap.xz().dot(ahead.xz().perp()));

    let track = &flight.tracks[approach.track];
    let is_beyond = |place: Vec3| (place - enemy.position).dot(ahead) > 0.0;
    let went_past = track.places().any(is_beyond);
    let came_back = track.places().take(approach.point).any(is_beyond);
    let side = if right > 0.0 { "right" } else { "left" };
    let way = if right.abs() > along.hypot(gap.y) {
        side
    } else if !went_past {
        "short"
    } else if gap.y > along.abs() / 2.0 {
        "too high"
    } else if along > 0.0 {
        "long"
    } else if came_back {
        "off on the rebound"
    } else if gap.y < 0.0 {
        "too low"
    } else {
        // It was turned aside in front of the enemy, and then went by.
        "wide"
    };
    let miss = format!("{} m {way}", approach.metres.round().max(1.0));
    match right.abs() <= along.hypot(gap.y) && right.abs() >= NOTABLE_SIDE_METRES {
        true => format!("{miss} and {side}"),
        false => miss,
    }
}

fn describe_stop(flight: &Flight, world: &World, hit: Option<Hit>) -> String {
    /// Surfaces within about 45 degrees of level are ground or ceiling.
    const LEVEL: f32 = 0.7;
    if flight.met_armour {
        return "Armour stops a direct shot".to_owned();
    }
    let Some(hit) = hit else {
        return "Went off by itself".to_owned();
    };
    let obstacle = match hit.struck {
        Struck::Tank(tank) if tank == flight.shooter => "its own tank",
        Struck::Tank(tank) if world.setup.are_allies(flight.shooter, tank) => "an ally",
        Struck::Tank(_) | Struck::Enemy(_) => "an enemy",
        Struck::Block(_) => "a block",
        Struck::Mover(_) => "a moving part",
        Struck::Gadget(_) => "a gadget",
        _ if hit.normal.y > LEVEL => "the ground",
        _ if hit.normal.y < -LEVEL => "the ceiling",
        _ => "a wall",
    };
    format!("Stopped by {obstacle}")
}
