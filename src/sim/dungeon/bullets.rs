//! Bullets: straight, and swept as a ray over each tick's travel, so that no speed lets one pass
//! through anything.

use glam::{Quat, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::harm::Blow;
use super::{DungeonEvent, Gun};
use crate::sim::geometry::Sweep;
use crate::sim::{
    Cause, Event, Hit, MaterialIndex, Struck, TICK_SECONDS, TankIndex, World, ticks_in,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bullet {
    /// With none, it is an enemy's. Either side's bullets pass through their own side.
    pub tank: Option<TankIndex>,
    pub position: Vec3,
    pub direction: Vec3,
    pub speed: f32,
    pub flown_metres: f32,
    pub range: f32,
    pub damage: f32,
}

impl Bullet {
    pub fn new(gun: &Gun, tank: Option<TankIndex>, position: Vec3, direction: Vec3) -> Bullet {
        Bullet {
            tank,
            position,
            direction,
            speed: gun.speed,
            flown_metres: 0.0,
            range: gun.range,
            damage: gun.damage,
        }
    }

    /// Where to draw it, between the last tick (0) and this one (1).
    pub fn position_at(&self, tick_fraction: f32) -> Vec3 {
        self.position - self.direction * (self.speed * TICK_SECONDS * (1.0 - tick_fraction))
    }
}

impl World {
    pub(super) fn fire_guns(&mut self, events: &mut Vec<Event>) {
        let gun = self.dungeon.rules.gun;
        for index in 0..self.tanks.len() {
            let (tank, driver) = (&self.tanks[index], &mut self.dungeon.drivers[index]);
            if driver.is_firing && driver.gun_ticks == 0 && tank.is_alive() {
                driver.gun_ticks = ticks_in(gun.seconds);
                // From the pivot, since the muzzle may be in a wall or beyond what is biting.
                self.fire_gun(
                    &gun,
                    Some(index),
                    tank.pivot(),
                    tank.aim.direction(),
                    events,
                );
            }
        }
    }

    pub(super) fn fire_gun(
        &mut self,
        gun: &Gun,
        tank: Option<TankIndex>,
        position: Vec3,
        direction: Vec3,
        events: &mut Vec<Event>,
    ) {
        self.dungeon.bullets.extend((0..gun.fan).map(|bullet| {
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

    pub(super) fn move_bullets(&mut self, events: &mut Vec<Event>) {
        let mut bullets = std::mem::take(&mut self.dungeon.bullets);
        bullets.retain_mut(|bullet| self.fly_bullet(bullet, events));
        self.dungeon.bullets = bullets;
    }

    /// False once it is spent.
    fn fly_bullet(&mut self, bullet: &mut Bullet, events: &mut Vec<Event>) -> bool {
        let metres = (bullet.speed * TICK_SECONDS).min(bullet.range - bullet.flown_metres);
        let sweep = Sweep {
            from: bullet.position,
            travel: bullet.direction * metres,
            radius: 0.0,
        };
        let mut nearest = self.cast(&sweep, TICK_SECONDS, |_| bullet.tank.is_none());
        if bullet.tank.is_some() {
            let (min, max) = sweep.bounds();
            (self.dungeon.crowd).visit_near(&self.dungeon.grid, min.xz(), max.xz(), |enemy| {
                self.cast_at_enemy(&sweep, enemy, &mut nearest);
            });
        }
        let Some(hit) = nearest else {
            bullet.position = sweep.at(1.0);
            bullet.flown_metres += metres;
            return bullet.flown_metres < bullet.range;
        };
        match hit.struck {
            Struck::Tank(tank) => self.wound_tank(tank, bullet.damage, Cause::Bullet, events),
            Struck::Enemy(enemy) => {
                let blow = Blow {
                    amount: bullet.damage,
                    from: hit.position - bullet.direction * bullet.flown_metres.max(1.0),
                    tank: bullet.tank,
                    is_bullet: true,
                    is_banked: false,
                };
                self.wound_enemy(enemy, blow, events);
            }
            _ => events.push(Event::Dungeon(DungeonEvent::BulletLanded(hit))),
        }
        false
    }

    /// `nearest`, unless an enemy comes before it. Every enemy is tried, which suits the few shells.
    pub(in crate::sim) fn or_nearer_enemy(
        &self,
        sweep: &Sweep,
        mut nearest: Option<Hit>,
    ) -> Option<Hit> {
        for enemy in 0..self.dungeon.enemies.len() {
            self.cast_at_enemy(sweep, enemy, &mut nearest);
        }
        nearest
    }

    fn cast_at_enemy(&self, sweep: &Sweep, index: usize, nearest: &mut Option<Hit>) {
        let enemy = &self.dungeon.enemies[index];
        if let Some(contact) = enemy.shape(self.dungeon.kind_of(enemy)).cast(sweep)
            && enemy.life > 0.0
            && nearest.is_none_or(|best| contact.fraction < best.fraction)
        {
            *nearest = Some(Hit {
                struck: Struck::Enemy(index),
                position: sweep.at(contact.fraction) - contact.normal * sweep.radius,
                normal: contact.normal,
                material: MaterialIndex::METAL,
                fraction: contact.fraction,
            });
        }
    }
}
