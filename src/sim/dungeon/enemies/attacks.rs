//! The simple attacks: an enemy bites, blows up, fires bolts or breeds.

use glam::{Vec3, Vec3Swizzles};

use super::Actor;
use crate::sim::clock::ticks_in;
use crate::sim::dungeon::{bullets, harm};
use crate::sim::event::{Cause, DungeonEvent};
use crate::sim::physics::{at_height, bearing};
use crate::sim::world::Tank;
use crate::sim::world::dungeon::{Attack, Enemy, FRONT_DEGREES, WARNING_TICKS, are_level};

/// An enemy that is this near to a tank counts as touching it.
const TOUCH_METRES: f32 = 0.35;
/// A bite that was wound up lunges this much further.
const LUNGE_METRES: f32 = 0.8;

impl Actor<'_> {
    /// Whether it is within so many metres of touching a tank.
    pub(super) fn reaches(&self, tank: &Tank, metres: f32) -> bool {
        let here = self.enemy.position;
        let gap = here.xz().distance(tank.position.xz()) - self.kind.radius - Tank::RADIUS;
        gap <= TOUCH_METRES + metres && are_level(tank.position, here)
    }

    pub(super) fn attack_at_touch(&mut self) {
        self.enemy.bite_ticks = self.enemy.bite_ticks.saturating_sub(1);
        let (kind, target) = (self.kind, self.target());
        if !self.reaches(target, kind.blast.map_or(0.0, |blast| blast.reach)) {
            return;
        }
        let can_bite = self.enemy.bite_ticks == 0
            && self.enemy.degrees_off(target.position).abs() < FRONT_DEGREES;
        match (kind.blast, kind.bite.filter(|_| can_bite)) {
            (Some(blast), _) if blast.fuse > 0.0 => self.wind_up(Attack::Blast, blast.fuse),
            (Some(_), _) => self.blow_up(),
            (_, Some(bite)) if bite.windup > 0.0 => self.wind_up(Attack::Bite, bite.windup),
            (_, Some(_)) => self.bite(),
            _ => {}
        }
    }

    pub(super) fn bite(&mut self) {
        let Some(bite) = self.kind.bite else { return };
        self.enemy.bite_ticks = ticks_in(bite.seconds);
        if self.reaches(self.target(), LUNGE_METRES) {
            harm::hurt_tank(self.world, self.tank, bite.damage, Cause::Bite, self.events);
        }
    }

    /// The blast itself comes as the dead are cleared away.
    pub(super) fn blow_up(&mut self) {
        self.enemy.life = 0.0;
        self.report(DungeonEvent::EnemyDestroyed {
            kind: self.enemy.kind,
            tank: None,
            position: self.enemy.centre(self.kind),
            score: 0,
            is_banked: false,
        });
    }

    pub(super) fn fire_gun(&mut self, pace: f32) {
        let Some(gun) = self.kind.gun_in(self.enemy.phase) else {
            return;
        };
        let (mut target, enemy) = (self.target().pivot(), &mut self.enemy);
        let is_aiming = enemy.sees_tank
            && (self.kind.turn == 0.0 || enemy.degrees_off(target).abs() < FRONT_DEGREES);
        let floor = if is_aiming { 0 } else { WARNING_TICKS };
        enemy.gun_ticks = enemy.gun_ticks.saturating_sub(1).max(floor);
        if enemy.gun_ticks == 0 {
            enemy.gun_ticks = ticks_in(gun.seconds / pace).max(1);
            if self.kind.leads {
                target += self.lead(gun.speed, 0.0);
            }
            let from = self.enemy.pivot();
            let direction = (target - from).normalize_or(Vec3::Z);
            bullets::fire_gun(self.world, &gun, None, from, direction, self.events);
        }
    }

    pub(super) fn breed(&mut self, pace: f32) {
        let (parent, dungeon) = (&mut self.enemy, &mut self.world.dungeon);
        let Some(brood) = self.kind.brood_in(parent.phase) else {
            return;
        };
        parent.brood_ticks = parent.brood_ticks.saturating_sub(1);
        if parent.brood_ticks > 0 {
            return;
        }
        parent.brood_ticks = ticks_in(brood.seconds / pace);
        let children = (dungeon.enemies.iter()).filter(|other| other.parent == Some(parent.id));
        let has_room = children.count() < brood.max.into();
        let (true, Ok(child_kind)) = (has_room, dungeon.rules.enemy_named(&brood.enemy)) else {
            return;
        };
        let (grid, here) = (&dungeon.grid, parent.position.xz());
        let yaw = self.world.rng.either_way(180.0);
        // It is born just inside its parent, and jostled out.
        let radius = dungeon.rules.enemies[child_kind].radius;
        let wanted = here + bearing(yaw) * (radius / 2.0);
        let there = (dungeon.paths).confine(grid, grid.tile_at(here), wanted, radius);
        let position = at_height(there, parent.position.y);
        parent.births = parent.births.saturating_add(1);
        let is_worth_score = parent.births <= dungeon.rules.prizes.paid_offspring.into();
        let child = dungeon.add_enemy(child_kind, position);
        *child = Enemy {
            yaw,
            is_awake: true,
            parent: Some(parent.id),
            is_worth_score,
            ..*child
        };
        self.report(DungeonEvent::EnemySpawned { position });
    }
}
