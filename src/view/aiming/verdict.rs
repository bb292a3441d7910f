//! What to say of a shot that is over: how it missed at its closest, and what stopped it.

use glam::{Vec3, Vec3Swizzles};

use super::advice::{Advice, Change, Route};
use crate::sim::{Cause, Hit, Projectile, Struck, World};
use crate::view::flight::{Approach, Flight};

/// A shell's middle is this near a hull that it touches.
const TOUCHING_METRES: f32 = Projectile::RADIUS + 0.02;

/// A miss that is mainly short, long or high also gets its side, from this far off the line.
const NOTABLE_SIDE_METRES: f32 = 2.0;

const ARMOUR_LESSON: &str = "Only a bank beats armour";

#[derive(Default)]
pub struct Verdict {
    /// "3 m too high", or "Direct hit".
    pub result: String,
    /// "Stopped by a block", or "After 2 bounces".
    pub detail: String,
    /// Where a miss came closest.
    pub approach: Option<Approach>,
    /// Why no small change to a shot without a bank may help, or nothing.
    pub lesson: &'static str,
    /// The changes that sound as if they would make the miss worse.
    sounds_wrong: Vec<Change>,
    /// The result without the miss's direction.
    undirected: String,
}

impl Verdict {
    /// Bounces and obstacles can make less power the cure for a short shot. The direction would
    /// then seem to contradict the advice, so it is left out.
    pub fn result_beside(&self, advice: Option<Advice>) -> &str {
        match advice {
            Some(Advice::Adjust(change, _)) if self.sounds_wrong.contains(&change) => {
                &self.undirected
            }
            _ => &self.result,
        }
    }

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
                        ..Verdict::default()
                    };
                }
                (_, true) => "Direct hit",
                _ => "No target left",
            };
            return Verdict {
                result: result.to_owned(),
                detail: match bounces_before_climax(flight) {
                    0 => String::new(),
                    1 => "After 1 bounce".to_owned(),
                    count => format!("After {count} bounces"),
                },
                ..Verdict::default()
            };
        };
        let (miss, sounds_wrong) = match approach.metres < TOUCHING_METRES {
            true => ("On target".to_owned(), Vec::new()),
            false => describe_miss(flight, world, approach),
        };
        let harms = flight.harm_to_enemies(world);
        let damage: f32 = (harms.filter(|harm| harm.cause != Cause::Burn))
            .map(|harm| harm.amount)
            .sum();
        let with_damage = |miss| match damage >= 0.5 {
            true => format!("{miss}, {damage:.0} damage"),
            false => miss,
        };
        Verdict {
            result: with_damage(miss),
            undirected: with_damage(format!("{} m off", whole_metres(approach))),
            sounds_wrong,
            detail: describe_stop(flight, world, flight.tracks[approach.track].stopped_by()),
            lesson: lesson(flight, world, approach),
            approach: Some(approach),
        }
    }
}

/// A bowler rolls on after its work is done.
fn bounces_before_climax(flight: &Flight) -> usize {
    flight.tracks.first().map_or(0, |track| {
        let ticks = (track.bounces.iter()).map(|&(point, _)| track.points[point].0);
        ticks.filter(|&tick| tick <= flight.climax_tick()).count()
    })
}

fn lesson(flight: &Flight, world: &World, approach: Approach) -> &'static str {
    let enemy = &world.tanks[approach.enemy];
    if flight.met_armour || Route::of(flight, approach) == Route::Bank {
        ""
    } else if enemy.is_armoured {
        ARMOUR_LESSON
    } else if enemy.plate > 0.0 {
        "A bank gets past its plate"
    } else {
        ""
    }
}

fn whole_metres(approach: Approach) -> f32 {
    approach.metres.round().max(1.0)
}

/// The gap to the hull, and its main direction as the shooter faces the enemy. With the changes
/// that lead further that way.
fn describe_miss(flight: &Flight, world: &World, approach: Approach) -> (String, Vec<Change>) {
    const LESS: &[Change] = &[Change::Lower, Change::LessPower];
    const MORE: &[Change] = &[Change::Raise, Change::MorePower];
    let enemy = &world.tanks[approach.enemy];
    let line = (enemy.position - world.tanks[flight.shooter].position).with_y(0.0);
    let ahead = line.normalize_or(Vec3::NEG_Z);
    let gap = approach.position - approach.on_hull;
    let (along, right) = (gap.dot(ahead), gap.xz().dot(ahead.xz().perp()));

    let track = &flight.tracks[approach.track];
    let is_beyond = |place: Vec3| (place - enemy.position).dot(ahead) > 0.0;
    let went_past = track.places().any(is_beyond);
    let came_back = track.places().take(approach.point).any(is_beyond);
    let (side, turn) = match right > 0.0 {
        true => ("right", Change::TurnRight),
        false => ("left", Change::TurnLeft),
    };
    let is_aside = right.abs() > along.hypot(gap.y);
    let is_high = gap.y > along.abs() / 2.0;
    // After a bank on the way out, or from behind a wall, the shell's height says nothing of how to aim.
    let is_banked = track.bounces.iter().any(|(point, hit)| {
        hit.normal.y < 0.5 && *point < approach.point && !track.places().take(*point).any(is_beyond)
    });
    let is_walled_off = (world.level.cast_ray(approach.position, enemy.centre()))
        .is_some_and(|hit| hit.normal.y < 0.5);
    let (way, further) = if is_aside {
        (side, &[][..])
    } else if !went_past {
        ("short", LESS)
    } else if is_high && is_banked {
        ("off on the rebound", &[][..])
    } else if is_high && is_walled_off {
        ("off", &[][..])
    } else if is_high {
        ("too high", MORE)
    } else if along > 0.0 {
        ("long", MORE)
    } else if came_back {
        ("off on the rebound", &[][..])
    } else if gap.y < 0.0 && !is_banked {
        ("too low", LESS)
    } else {
        // It came down in front of the enemy, and then bounced by.
        ("short", LESS)
    };
    let (mut miss, mut further) = (
        format!("{} m {way}", whole_metres(approach)),
        further.to_vec(),
    );
    if is_aside || right.abs() >= NOTABLE_SIDE_METRES {
        further.push(turn);
        if !is_aside {
            miss += &format!(" and {side}");
        }
    }
    (miss, further)
}

fn describe_stop(flight: &Flight, world: &World, hit: Option<Hit>) -> String {
    /// Surfaces within about 45 degrees of level are ground or ceiling.
    const LEVEL: f32 = 0.7;
    if flight.met_armour {
        return ARMOUR_LESSON.to_owned();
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
