//! What a bot shoots at. The gun takes what is most pressing. For the cannon it weighs straight and
//! banked shots by the harm that the rules say each would do, and has no liking for either.

use glam::{Vec3, Vec3Swizzles};

use super::route::Route;
use super::{HALF_WIDTH_METRES, Profile};
use crate::sim::dungeon::{Enemy, Stance};
use crate::sim::{Aim, TankIndex, World, wrap_degrees, yaw_of};

/// The longest course that it tries, and the furthest enemy.
const COURSE_METRES: f32 = 52.0;
const TARGET_METRES: f32 = 32.0;

/// The enemies within so many metres, most pressing first.
fn by_urgency(world: &World, index: TankIndex, range: f32) -> Vec<&Enemy> {
    let (dungeon, here) = (&world.dungeon, world.tanks[index].position);
    let mut ranked: Vec<(f32, &Enemy)> = (dungeon.enemies.iter())
        .filter(|enemy| enemy.position.distance(here) < range)
        .map(|enemy| {
            let kind = dungeon.kind_of(enemy);
            let metres = enemy.position.distance(here);
            let rank = match kind {
                _ if enemy.is_shielded_from(kind, here) => metres + 12.0,
                _ if kind.blast.is_some() => metres - 6.0,
                // Only what is close comes before the source of them all.
                _ if kind.brood.is_some() || kind.boss => 7.0 + metres / 10.0,
                _ => metres,
            };
            (rank, enemy)
        })
        .collect();
    ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
    ranked.into_iter().map(|(_, enemy)| enemy).collect()
}

/// The enemy for the gun, and where to aim for it.
pub fn gun_target(world: &World, index: TankIndex) -> Option<(&Enemy, Vec3)> {
    let dungeon = &world.dungeon;
    by_urgency(world, index, dungeon.rules.gun.range)
        .into_iter()
        .filter(|enemy| !dungeon.needs_bank(enemy) && !dungeon.is_sealed(enemy))
        .find_map(|enemy| Some((enemy, world.lead(index, enemy)?)))
}

/// A barrel that is left pointing at a shy enemy would keep it shut for ever.
pub fn looking_away(world: &World, index: TankIndex) -> Option<Aim> {
    let tank = &world.tanks[index];
    let is_stared_at = |enemy: &Enemy| is_shy_of(world, enemy, tank.position, tank.aim.yaw);
    (world.dungeon.enemies.iter().any(is_stared_at)).then(|| Aim {
        yaw: wrap_degrees(tank.aim.yaw + 70.0),
        ..tank.aim
    })
}

fn is_shy_of(world: &World, enemy: &Enemy, from: Vec3, yaw: f32) -> bool {
    world.dungeon.kind_of(enemy).shy.is_some_and(|shy| {
        wrap_degrees(yaw_of((enemy.position - from).xz()) - yaw).abs() < shy.degrees
            && world
                .cast_ray(from + Vec3::Y, enemy.position + Vec3::Y)
                .is_none()
    })
}

/// The best shot that there is for the cannon, if any is worth its reload.
pub fn best_shell(
    world: &World,
    index: TankIndex,
    route: &Route,
    profile: &Profile,
) -> Option<Aim> {
    /// How many enemies it considers, and how many banks at each.
    const TARGETS: usize = 8;
    const BANKS: usize = 3;
    let (dungeon, tank) = (&world.dungeon, &world.tanks[index]);
    let enemies = by_urgency(world, index, TARGET_METRES);
    let is_pressed = (enemies.iter()).any(|enemy| {
        enemy.position.distance(tank.position) < 4.0 * HALF_WIDTH_METRES
            && world.lead(index, enemy).is_some()
    });
    let heap = route.heap_ahead(world, index);
    if heap.is_some() && !is_pressed {
        return heap;
    }
    let speed = world.muzzle_speed(dungeon.rules.cannon.power);
    let level = |yaw| Aim {
        pitch: 0.0,
        yaw,
        ..tank.aim
    };
    let mut shots: Vec<(f32, Aim)> = Vec::new();
    // Those that are awake come first, or a room full of sleepers could hide the one in reach.
    let (awake, asleep): (Vec<&Enemy>, Vec<&Enemy>) =
        enemies.iter().partition(|enemy| enemy.is_awake);
    for (place, enemy) in awake.into_iter().chain(asleep).take(TARGETS).enumerate() {
        let kind = dungeon.kind_of(enemy);
        let metres = enemy.position.distance(tank.position);
        // What is running at the tank stops when it gets there.
        let after = |course: f32| {
            enemy.position + (enemy.velocity() * (course / speed)).clamp_length_max(metres / 2.0)
        };
        let mut consider = |aim: Aim, walls: u8, course: f32| {
            let planned = Landing {
                point: after(course) + Vec3::Y,
                walls,
                seconds: course / speed,
                target: enemy.id,
            };
            let landing = if aim.pitch == 0.0 {
                intercepted(world, index, aim, planned, course)
            } else {
                planned
            };
            // A long flight gives things time to move.
            shots.push((
                worth(world, index, aim, landing) / (1.0 + landing.seconds / 2.0),
                aim,
            ));
        };
        if let Some(point) = world.lead(index, enemy) {
            let aim = world.aim_at(index, after(metres).with_y(point.y));
            consider(aim, 0, metres);
        }
        if (place < profile.banks_tried || dungeon.needs_bank(enemy) || kind.shield.is_some())
            && (enemy.position.y - tank.position.y).abs() < 0.5
        {
            let walls = dungeon.walls_needed(enemy).max(1);
            let shots_at = |point: Vec3, walls| {
                world.bank_shots(tank.centre(), point.xz(), walls, COURSE_METRES)
            };
            // How far to lead depends on the course, so that is found twice.
            let course = shots_at(enemy.position, walls)
                .next()
                .map_or(1.5 * metres, |shot| shot.metres);
            for walls in walls..=if kind.heavy { 2 } else { 1 }.max(walls) {
                for shot in shots_at(after(course), walls).take(BANKS) {
                    consider(level(shot.yaw), walls, shot.metres);
                }
            }
        }
    }
    let best = shots
        .into_iter()
        .filter(|(worth, _)| *worth > 0.0)
        .max_by(|one, other| one.0.total_cmp(&other.0));
    best.map(|(_, aim)| aim).or(heap)
}

/// Where and when a shell is expected to go off.
#[derive(Clone, Copy)]
struct Landing {
    point: Vec3,
    walls: u8,
    seconds: f32,
    target: u32,
}

/// An enemy that stands in the shell's way takes it first.
fn intercepted(
    world: &World,
    index: TankIndex,
    aim: Aim,
    planned: Landing,
    metres: f32,
) -> Landing {
    let course = world.shell_course(
        world.tanks[index].centre(),
        aim.yaw,
        planned.walls,
        metres,
        true,
    );
    match course.enemy.map(|enemy| &world.dungeon.enemies[enemy]) {
        Some(enemy) if enemy.id != planned.target || course.walls < planned.walls => {
            let flown: f32 = course
                .corners
                .windows(2)
                .map(|leg| leg[0].distance(leg[1]))
                .sum();
            Landing {
                point: course.end(),
                walls: course.walls,
                seconds: planned.seconds * flown / metres,
                target: enemy.id,
            }
        }
        _ => Landing {
            walls: course.walls,
            ..planned
        },
    }
}

/// The life that it would take from enemies, with a little more for each kill.
fn worth(world: &World, index: TankIndex, aim: Aim, landing: Landing) -> f32 {
    const KILL: f32 = 8.0;
    let (dungeon, here) = (&world.dungeon, world.tanks[index].position);
    let (direct, splash, radius) = world.shell_damage(index, landing.walls);
    let harm = |enemy: &Enemy| {
        let kind = dungeon.kind_of(enemy);
        let is_target = enemy.id == landing.target;
        let then = enemy.centre(kind) + enemy.velocity() * (landing.seconds / 2.0);
        let metres = if is_target {
            0.0
        } else {
            then.distance(landing.point) - kind.radius
        };
        if metres > radius || landing.walls < dungeon.walls_needed(enemy) {
            return 0.0;
        }
        let is_sealed = match enemy.stance {
            Stance::Shut | Stance::Arriving => enemy.stance_seconds_left() > landing.seconds,
            Stance::Stunned if kind.charge.is_some_and(|charge| charge.sealed) => {
                enemy.stance_seconds_left() < landing.seconds
            }
            _ => dungeon.is_sealed(enemy),
        };
        if is_sealed || is_shy_of(world, enemy, here, aim.yaw) {
            return 0.0;
        }
        let share = match kind.shield {
            Some(shield) if landing.walls == 0 && enemy.is_shielded_from(kind, here) => shield.leak,
            _ => 1.0,
        };
        let damage = (splash / metres.max(1.0) + if is_target { direct } else { 0.0 }) * share;
        if damage < enemy.life {
            damage
        } else {
            enemy.life + KILL
        }
    };
    dungeon.enemies.iter().map(harm).sum()
}
