//! Bullets: straight, and swept as a ray over each tick's travel, so that no speed lets one pass
//! through anything.

use glam::{Quat, Vec3, Vec3Swizzles};

use super::harm;
use super::harm::EnemyDamage;
use crate::sim::clock::{TICK_SECONDS, ticks_in};
use crate::sim::event::{Cause, DungeonEvent, Event};
use crate::sim::physics::{Struck, Sweep};
use crate::sim::rules::Gun;
use crate::sim::setup::TankIndex;
use crate::sim::world::World;
use crate::sim::world::dungeon::Bullet;

pub fn fire_guns(world: &mut World, events: &mut Vec<Event>) {
    let gun = world.dungeon.rules.gun;
    for index in 0..world.tanks.len() {
        let (tank, driver) = (&world.tanks[index], &mut world.dungeon.drivers[index]);
        if driver.is_firing && driver.gun_ticks == 0 && tank.is_alive() {
            driver.gun_ticks = ticks_in(gun.seconds);
            // From the pivot, since the muzzle may be in a wall or beyond what is biting.
            fire_gun(
                world,
                &gun,
                Some(index),
                tank.pivot(),
                tank.aim.direction(),
                events,
            );
        }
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
        let degrees = (f32::from(bullet) - f32::from(gun.fan - 1) / 2.0) * gun.degrees;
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
        (world.dungeon.crowd).visit_near(&world.dungeon.grid, min.xz(), max.xz(), |enemy| {
            world.dungeon.cast_at_enemy(enemy, &mut nearest);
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
                is_banked: false,
            };
            harm::hurt_enemy(world, enemy, damage, events);
        }
        _ => events.push(Event::Dungeon(DungeonEvent::BulletLanded(hit))),
    }
    false
}
