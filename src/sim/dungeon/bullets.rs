//! Bullets: straight, and swept as a ray over each tick's travel, so that no speed lets one pass
//! through anything.

use glam::{Quat, Vec3, Vec3Swizzles};

use super::harm::EnemyDamage;
use super::{fanned, harm};
use crate::sim::bodies::breaking;
use crate::sim::clock::{TICK_SECONDS, ticks_in};
use crate::sim::event::{Cause, DungeonEvent, Event};
use crate::sim::physics::{Struck, Sweep, at_height, bearing, mirrored};
use crate::sim::rules::{Gun, Weapon};
use crate::sim::setup::TankIndex;
use crate::sim::world::dungeon::Bullet;
use crate::sim::world::{Shot, World};

/// Between the bullets that an upgrade adds to the gun's, and their share of its damage.
const SPREAD_DEGREES: f32 = 8.0;
const SPREAD_SHARE: f32 = 0.5;
/// A bullet is put down this far from the wall that it came off.
const SKIN_METRES: f32 = 0.01;

pub fn fire_guns(world: &mut World, events: &mut Vec<Event>) {
    let gun = world.dungeon.rules.gun;
    for index in 0..world.tanks.len() {
        let is_firing = heat_gun(world, index, events);
        let (tank, driver) = (&world.tanks[index], &mut world.dungeon.drivers[index]);
        if is_firing && driver.gun_ticks == 0 {
            driver.gun_ticks = ticks_in(gun.seconds);
            // From the pivot, since the muzzle may be in a wall or beyond what is biting.
            let (pivot, direction) = (tank.pivot(), tank.aim.direction());
            let first = world.dungeon.bullets.len();
            fire_gun(world, &gun, Some(index), pivot, direction, events);
            let spread = (1..=world.dungeon.perks(index).bullets).map(|bullet| {
                let turn = Quat::from_rotation_y((fanned(bullet) * SPREAD_DEGREES).to_radians());
                Bullet {
                    damage: gun.damage * SPREAD_SHARE,
                    ..Bullet::new(&gun, Some(index), pivot, turn * direction)
                }
            });
            world.dungeon.bullets.extend(spread);
            upgrade_bullets(world, index, first);
        }
    }
}

/// Warms or cools a tank's gun by a tick. True if it is firing.
fn heat_gun(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) -> bool {
    let driver = &mut world.dungeon.drivers[tank];
    let is_firing = driver.is_firing && !driver.is_overheated && world.tanks[tank].is_alive();
    if let Some(overheat) = world.dungeon.rules.tank.overheat {
        let seconds = if is_firing {
            overheat.seconds
        } else {
            -overheat.cooling_seconds
        };
        driver.heat = (driver.heat + TICK_SECONDS / seconds).clamp(0.0, 1.0);
        if driver.heat == 1.0 {
            driver.is_overheated = true;
            events.push(Event::Dungeon(DungeonEvent::Overheated { tank }));
        }
    }
    driver.is_overheated &= driver.heat > 0.0;
    is_firing
}

/// A fan of a tank's bullets that comes from a shell of its own, and not from its gun.
pub fn scatter(
    world: &mut World,
    tank: TankIndex,
    position: Vec3,
    yaw: f32,
    count: u8,
    degrees: f32,
) {
    const RANGE_SHARE: f32 = 0.5;
    let (gun, first) = (world.dungeon.rules.gun, world.dungeon.bullets.len());
    world.dungeon.bullets.extend((0..count).map(|bullet| {
        let way = bearing(yaw + from_middle(bullet, count) * degrees);
        Bullet {
            range: gun.range * RANGE_SHARE,
            ..Bullet::new(&gun, Some(tank), position, at_height(way, 0.0))
        }
    }));
    upgrade_bullets(world, tank, first);
}

/// How many steps a member of a fan of `count` is from the fan's middle.
fn from_middle(member: u8, count: u8) -> f32 {
    f32::from(member) - f32::from(count - 1) / 2.0
}

fn upgrade_bullets(world: &mut World, tank: TankIndex, first: usize) {
    let perks = world.dungeon.perks(tank);
    for bullet in &mut world.dungeon.bullets[first..] {
        (bullet.walls, bullet.pierces) = (perks.bullet_walls, perks.bullet_pierces);
    }
}

pub fn fire_gun(
    world: &mut World,
    gun: &Gun,
    tank: Option<TankIndex>,
    position: Vec3,
    direction: Vec3,
    events: &mut Vec<Event>,
) {
    world.dungeon.bullets.extend((0..gun.fan).map(|bullet| {
        let degrees = from_middle(bullet, gun.fan) * gun.degrees;
        Bullet::new(
            gun,
            tank,
            position,
            Quat::from_rotation_y(degrees.to_radians()) * direction,
        )
    }));
    events.push(Event::Dungeon(DungeonEvent::GunFired {
        tank,
        position,
        direction,
    }));
}

pub fn move_bullets(world: &mut World, events: &mut Vec<Event>) {
    let mut bullets = std::mem::take(&mut world.dungeon.bullets);
    bullets.retain_mut(|bullet| fly_bullet(world, bullet, events));
    world.dungeon.bullets = bullets;
}

/// False once it is spent.
fn fly_bullet(world: &mut World, bullet: &mut Bullet, events: &mut Vec<Event>) -> bool {
    let metres = (bullet.speed * TICK_SECONDS).min(bullet.range - bullet.flown_metres);
    let sweep = Sweep {
        from: bullet.position,
        travel: bullet.direction * metres,
        radius: 0.0,
    };
    let mut nearest = world.cast(&sweep, TICK_SECONDS, |_| bullet.tank.is_none());
    if bullet.tank.is_some() {
        let (min, max) = sweep.bounds();
        world.dungeon.crowd.visit_near(min.xz(), max.xz(), |enemy| {
            // In a crush most of those nearby are out of the way, or behind one that is hit.
            let near = &world.dungeon.enemies[enemy];
            let (from, place) = (sweep.from.xz(), near.position.xz());
            let end = nearest.hit.map_or(sweep.at(1.0), |hit| hit.position).xz();
            let gap = (from.min(end) - place).max(place - from.max(end));
            if gap.max_element() <= world.dungeon.kind_of(near).radius + SKIN_METRES
                && bullet.passed != Some(near.id)
            {
                world.dungeon.cast_at_enemy(enemy, &mut nearest);
            }
        });
    }
    let Some(hit) = nearest.hit else {
        bullet.position = sweep.at(1.0);
        bullet.flown_metres += metres;
        return bullet.flown_metres < bullet.range;
    };
    match hit.struck {
        Struck::Tank(tank) => harm::hurt_tank(world, tank, bullet.damage, Cause::Bullet, events),
        Struck::Enemy(enemy) => {
            let damage = EnemyDamage {
                amount: bullet.damage,
                from: hit.position - bullet.direction * bullet.flown_metres.max(1.0),
                tank: bullet.tank,
                is_bullet: true,
                walls: 0,
            };
            if harm::hurt_enemy(world, enemy, damage, events) && bullet.pierces > 0 {
                bullet.pierces -= 1;
                bullet.passed = Some(world.dungeon.enemies[enemy].id);
                return true;
            }
        }
        Struck::Block(key) if world.blocks.traits_of(&world.blocks[key]).blast > 0.0 => {
            if let Some(tank) = bullet.tank {
                breaking::hit_block(world, key, Shot::new(tank, Weapon::SHELL), events);
            }
        }
        _ => {
            events.push(Event::Dungeon(DungeonEvent::BulletLanded(hit)));
            if bullet.walls > 0 {
                bullet.walls -= 1;
                bullet.position = hit.position + hit.normal * SKIN_METRES;
                bullet.direction = mirrored(bullet.direction, hit.normal);
                return true;
            }
        }
    }
    false
}
