//! The dull recipe, played as well as it can be: face the nearest enemy, keep 45 degrees, fire the
//! plain shell, and correct the power. A room or a rule in which it wins does not reward banking.
//!
//! Like every bot it remembers nothing. Its cannon keeps the last aim, so it learns how that shot
//! went by playing it again.

use glam::Vec3Swizzles;

use super::Plan;
use super::guesses::lob;
use super::skill_profile::{Purpose, rng_for, whole};
use crate::sim::{
    Aim, Cause, Event, Struck, TankIndex, Trial, Weapon, World, wrap_degrees, yaw_of,
};

const PITCH: f32 = 45.0;
/// How far out its first guess may be, in steps of power.
const FIRST_ERROR: f32 = 7.0;
/// It judges a miss to within this share.
const JUDGEMENT: f32 = 0.25;
const MAX_CORRECTION: f32 = 12.0;
/// Once it has turned further than this, the last shot says nothing of the next.
const NEW_TARGET_DEGREES: f32 = 15.0;
/// A near miss that does this share of a direct hit's damage is worth repeating.
const GOOD_ENOUGH: f32 = 0.5;

pub fn plan(world: &World) -> Plan {
    let tank = &world.tanks[world.active_tank];
    let weapon = match tank.has(Weapon::SHELL) {
        true => Weapon::SHELL,
        false => tank.weapon,
    };
    let enemy = world
        .enemies_by_distance(world.active_tank)
        .first()
        .copied();
    let aim = enemy.map_or(tank.aim, |enemy| aim_at(world, enemy));
    Plan { weapon, aim }
}

fn aim_at(world: &World, enemy: TankIndex) -> Aim {
    let (tank, target) = (&world.tanks[world.active_tank], &world.tanks[enemy]);
    let mut rng = rng_for(world, world.active_tank, Purpose::Misjudgement, world.turn);
    let yaw = yaw_of((target.position - tank.position).xz());
    let with_power = |power| whole(Aim::new(PITCH, yaw, power));
    let by_eye = lob(world, target.centre(), PITCH).map_or(Aim::MAX_POWER, |aim| aim.power);
    let guess = by_eye + rng.either_way(FIRST_ERROR);
    let is_new_target = wrap_degrees(yaw - tank.aim.yaw).abs() > NEW_TARGET_DEGREES;
    let power = if tank.shots_fired == 0 || is_new_target {
        guess
    } else {
        let last = with_power(tank.aim.power);
        let judgement = 1.0 + rng.either_way(JUDGEMENT);
        Some(last.power + correction(world, enemy, last) * judgement)
            .filter(|power| (Aim::MIN_POWER..=Aim::MAX_POWER).contains(power))
            .unwrap_or(guess)
    };
    // The screen warns a player of a shot that would hurt their own side.
    let nearby = [0.0, 1.0, -1.0, 2.0, -2.0, 4.0, -4.0, 8.0, -8.0];
    (nearby.into_iter().map(|change| with_power(power + change)))
        .find(|&aim| !Observation::of(world, enemy, aim).is_blunder)
        .unwrap_or(with_power(power))
}

/// In steps of power.
fn correction(world: &World, enemy: TankIndex, last: Aim) -> f32 {
    let seen = Observation::of(world, enemy, last);
    if seen.is_hit {
        return 0.0;
    }
    // Range goes with the square of speed.
    let speed = world.muzzle_speed(last.power);
    let wanted = speed / seen.share_of_range.max(0.1).sqrt();
    let steps = (wanted - speed) / world.rules.tuning.flight.speed_per_power;
    steps.abs().clamp(1.0, MAX_CORRECTION).copysign(steps)
}

/// What a player sees of a lob.
struct Observation {
    /// On the enemy, near enough, or on a block that shelters it.
    is_hit: bool,
    is_blunder: bool,
    /// How far it went before it came down or was turned back, over the distance to the enemy.
    share_of_range: f32,
}

impl Observation {
    fn of(world: &World, enemy: TankIndex, aim: Aim) -> Observation {
        let shooter = world.active_tank;
        let trial = Trial::played(world, shooter, Weapon::SHELL, aim);
        let (from, to) = (world.tanks[shooter].position, world.tanks[enemy].centre());
        let (mut harm, mut own_harm, mut is_direct, mut first_stop) = (0.0, 0.0, false, None);
        for event in &trial.events {
            match *event {
                // A ceiling only sends it on its way.
                Event::Bounced { hit, .. } if hit.is_ceiling() => {}
                Event::Bounced { hit, .. } | Event::Impact { hit, .. } => {
                    first_stop = first_stop.or(Some(hit))
                }
                Event::Damaged { tank, amount, .. } if world.setup.are_allies(tank, shooter) => {
                    own_harm += amount
                }
                Event::Damaged { amount, cause, .. } => {
                    harm += amount;
                    is_direct |= cause == Cause::Direct;
                }
                _ => {}
            }
        }
        let share_of_range = first_stop.map_or(1.0, |hit| {
            // It would have gone on, had it not met something on its way down.
            let carry = (hit.position.y - to.y).max(0.0);
            (hit.position.xz().distance(from.xz()) + carry) / to.xz().distance(from.xz()).max(1.0)
        });
        let is_digging = first_stop.is_some_and(|hit| matches!(hit.struck, Struck::Block(_)))
            && (0.95..1.05).contains(&share_of_range);
        let direct = world.rules.weapons[Weapon::SHELL].damage;
        Observation {
            is_hit: is_direct || is_digging || harm >= GOOD_ENOUGH * direct,
            is_blunder: own_harm > harm.max(10.0),
            share_of_range,
        }
    }
}
