//! What enemies do: wake, walk, jostle, bite, shoot and breed.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Dungeon, DungeonEvent, EnemyKind, Grid, KindIndex};
use crate::sim::driving::{Body, TANK_RADIUS};
use crate::sim::geometry::{UprightBox, at_height};
use crate::sim::{
    Cause, Event, TICK_SECONDS, Tank, TankIndex, World, bearing, ticks_in, wrap_degrees, yaw_of,
};

/// Enemies take turns to look for a tank, each once in this many ticks.
const LOOK_TICKS: u64 = 8;
/// A gun's muzzle is this far above its owner's feet.
const GUN_METRES: f32 = 1.3;
/// A gun shows that it is about to fire for this long, which is the player's time to move.
const WARNING_TICKS: u32 = 30;
/// A bite reaches this far beyond touching.
const BITE_METRES: f32 = 0.35;
/// It attacks what is within this many degrees of straight ahead.
const FRONT_DEGREES: f32 = 50.0;
/// Below half its life, a boss does everything this much faster.
const FURY: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    /// Never used twice on a floor.
    pub id: u32,
    pub kind: KindIndex,
    /// The middle of its underside.
    pub position: Vec3,
    pub previous_position: Vec3,
    /// Degrees.
    pub yaw: f32,
    /// At 0 it is out of play, and it is gone by the end of the tick.
    pub life: f32,
    pub is_awake: bool,
    pub last_hurt_tick: Option<u64>,
    /// How far it has come, which is what moves its legs.
    pub walked_metres: f32,
    /// The nearest tank was in sight and in range when it last looked.
    sees_tank: bool,
    /// Until its next shot, bite and birth.
    gun_ticks: u32,
    bite_ticks: u32,
    brood_ticks: u32,
    parent: Option<u32>,
    births: u32,
    /// A generator's later offspring are worth nothing, or one could be farmed for ever.
    pub(super) is_worth_score: bool,
}

impl Enemy {
    /// Where to draw it, between the last tick (0) and this one (1).
    pub fn position_at(&self, tick_fraction: f32) -> Vec3 {
        self.previous_position.lerp(self.position, tick_fraction)
    }

    pub fn velocity(&self) -> Vec3 {
        (self.position - self.previous_position) / TICK_SECONDS
    }

    pub fn centre(&self, kind: &EnemyKind) -> Vec3 {
        self.position + Vec3::Y * (kind.height / 2.0)
    }

    pub fn muzzle(&self, kind: &EnemyKind) -> Vec3 {
        self.position + at_height(bearing(self.yaw) * kind.radius, GUN_METRES)
    }

    /// Climbs from 0 to 1 just before it fires.
    pub fn warning(&self) -> f32 {
        WARNING_TICKS.saturating_sub(self.gun_ticks) as f32 / WARNING_TICKS as f32
    }

    /// Whether its shield, if it has one, is between it and a point.
    pub fn is_shielded_from(&self, kind: &EnemyKind, point: Vec3) -> bool {
        (kind.shield).is_some_and(|shield| self.degrees_off(point).abs() < shield.degrees / 2.0)
    }

    /// What shots hit. It does not turn, which spares a sine for every bullet that comes near.
    pub(super) fn shape(&self, kind: &EnemyKind) -> UprightBox {
        let half_size = Vec3::new(kind.radius, kind.height / 2.0, kind.radius);
        UprightBox::facing(self.centre(kind), half_size, Vec2::NEG_Y)
    }

    /// How far to its left a point is.
    fn degrees_off(&self, point: Vec3) -> f32 {
        wrap_degrees(yaw_of((point - self.position).xz()) - self.yaw)
    }
}

impl Dungeon {
    /// Asleep, and facing south, which is towards the camera.
    pub fn add_enemy(&mut self, kind: KindIndex, position: Vec3) -> &mut Enemy {
        self.next_enemy_id = self.next_enemy_id.wrapping_add(1);
        self.enemies.push_mut(Enemy {
            id: self.next_enemy_id,
            kind,
            position,
            previous_position: position,
            yaw: 180.0,
            life: self.full_life(kind),
            is_awake: false,
            last_hurt_tick: None,
            walked_metres: 0.0,
            sees_tank: false,
            gun_ticks: WARNING_TICKS,
            bite_ticks: 0,
            brood_ticks: 0,
            parent: None,
            births: 0,
            is_worth_score: true,
        })
    }
}

impl World {
    pub(super) fn move_enemies(&mut self, events: &mut Vec<Event>) {
        let rules = Arc::clone(&self.dungeon.rules);
        self.dungeon.sort_crowd();
        // Those born in this tick first act in the next.
        for index in 0..self.dungeon.enemies.len() {
            let mut enemy = self.dungeon.enemies[index];
            let kind = &rules.enemies[enemy.kind];
            enemy.previous_position = enemy.position;
            if let Some(tank) = self
                .nearest_tank(enemy.position)
                .filter(|_| enemy.life > 0.0)
            {
                self.look(&mut enemy, kind, tank, events);
                if enemy.is_awake {
                    let is_furious =
                        kind.boss && enemy.life < self.dungeon.full_life(enemy.kind) / 2.0;
                    let haste = if is_furious { FURY } else { 1.0 };
                    self.walk(&mut enemy, kind, tank, haste);
                    self.touch(&mut enemy, kind, tank, events);
                    self.open_fire(&mut enemy, kind, tank, haste, events);
                    self.breed(&mut enemy, kind, haste, events);
                }
                if kind.heavy {
                    self.stop_tanks(&enemy, kind);
                }
            }
            self.dungeon.enemies[index] = enemy;
        }
        self.dungeon.sort_crowd();
    }

    fn nearest_tank(&self, point: Vec3) -> Option<TankIndex> {
        let distance = |tank: &Tank| tank.position.distance_squared(point).to_bits();
        let nearest = self.living_tanks().min_by_key(|(_, tank)| distance(tank));
        nearest.map(|(index, _)| index)
    }

    fn walk_to_tank(&self, enemy: &Enemy) -> Option<f32> {
        let Dungeon { paths, grid, .. } = &self.dungeon;
        paths.metres_from(grid.tile_at(enemy.position.xz()))
    }

    fn look(&self, enemy: &mut Enemy, kind: &EnemyKind, tank: TankIndex, events: &mut Vec<Event>) {
        if let Some(gun) = kind.gun
            && (self.tick + u64::from(enemy.id)).is_multiple_of(LOOK_TICKS)
        {
            let (eye, target) = (
                enemy.position + Vec3::Y * GUN_METRES,
                self.tanks[tank].pivot(),
            );
            let sight = if enemy.is_awake {
                gun.range
            } else {
                gun.range.min(kind.alert)
            };
            enemy.sees_tank = eye.distance(target) < sight && self.cast_ray(eye, target).is_none();
        }
        let is_roused = || {
            enemy.sees_tank
                || enemy.last_hurt_tick.is_some()
                || self
                    .walk_to_tank(enemy)
                    .is_some_and(|metres| metres <= kind.alert)
        };
        if !enemy.is_awake && is_roused() {
            enemy.is_awake = true;
            if kind.boss {
                let position = enemy.position;
                events.push(Event::Dungeon(DungeonEvent::BossWoke { position }));
            }
        }
    }

    fn walk(&self, enemy: &mut Enemy, kind: &EnemyKind, tank: TankIndex, haste: f32) {
        let Dungeon { paths, grid, .. } = &self.dungeon;
        let (here, tank_position) = (enemy.position.xz(), self.tanks[tank].position);
        let tile = grid.tile_at(here);
        let goal = match (paths.metres_from(tile), paths.next_tile(grid, tile)) {
            (Some(metres), _) if metres <= Grid::TILE_METRES => Some(tank_position.xz()),
            (_, next) => next.map(|tile| grid.centre(tile)),
        };
        let faced = if enemy.sees_tank {
            Some(tank_position.xz())
        } else {
            goal
        };
        let off = faced.map_or(0.0, |point| enemy.degrees_off(at_height(point, 0.0)));
        let most = kind.turn * haste * TICK_SECONDS;
        enemy.yaw = wrap_degrees(enemy.yaw + off.clamp(-most, most));
        if kind.speed == 0.0 {
            return;
        }
        let is_close_enough = enemy.sees_tank && here.distance(tank_position.xz()) < kind.stand_off;
        // It turns before it walks, so one that turns slowly can be circled.
        let stride = match goal {
            Some(goal) if !is_close_enough && off.abs() < FRONT_DEGREES => {
                (goal - here).normalize_or_zero() * (kind.speed * haste * TICK_SECONDS)
            }
            _ => Vec2::ZERO,
        };
        let there = paths.confine(
            grid,
            tile,
            here + stride + self.jostle(enemy, kind),
            kind.radius,
        );
        enemy.position = at_height(there, grid.height_in(grid.tile_at(there), there));
        enemy.walked_metres += stride.length();
    }

    /// How far its neighbours and the tanks push it in this tick.
    fn jostle(&self, enemy: &Enemy, kind: &EnemyKind) -> Vec2 {
        /// Well under any radius, so that no crush can force it through a corner.
        const MOST_METRES: f32 = 0.18;
        /// Of the overlap with a neighbour, who gives way too.
        const SHARE: f32 = 0.3;
        let dungeon = &self.dungeon;
        let here = enemy.position.xz();
        let overlap = |other: Vec3, radius: f32| {
            let (offset, clearance) = (here - other.xz(), kind.radius + radius);
            if offset.length_squared() >= clearance * clearance || !are_level(other, enemy.position)
            {
                return Vec2::ZERO;
            }
            // Two on the very same spot part in ways of their own.
            let away = offset
                .try_normalize()
                .unwrap_or_else(|| bearing((enemy.id % 360) as f32 * 137.0));
            away * (clearance - offset.length())
        };
        let mut push = Vec2::ZERO;
        (dungeon.crowd).visit_near(
            &dungeon.grid,
            here - kind.radius,
            here + kind.radius,
            |other| {
                let other = &dungeon.enemies[other];
                let other_kind = dungeon.kind_of(other);
                if other.id != enemy.id && (other_kind.heavy || !kind.heavy) {
                    push += overlap(other.position, other_kind.radius) * SHARE;
                }
            },
        );
        let shove: Vec2 = (self
            .living_tanks()
            .map(|(_, tank)| overlap(tank.position, TANK_RADIUS)))
        .sum();
        let give = if kind.heavy {
            kind.speed * FURY * TICK_SECONDS
        } else {
            f32::MAX
        };
        (push.clamp_length_max(MOST_METRES) + shove.clamp_length_max(give))
            .clamp_length_max(kind.radius / 2.0)
    }

    fn stop_tanks(&mut self, enemy: &Enemy, kind: &EnemyKind) {
        /// Far less than a tank's radius, so that it cannot be pressed through a wall.
        const MOST_METRES: f32 = 0.6;
        for index in 0..self.tanks.len() {
            let position = self.tanks[index].position;
            let offset = (position - enemy.position).xz();
            let depth = kind.radius + TANK_RADIUS - offset.length();
            if depth > 0.0 && are_level(position, enemy.position) && self.tanks[index].is_alive() {
                let push = offset.normalize_or(Vec2::Y) * depth.min(MOST_METRES);
                self.tanks[index].position = self.push_out(Body {
                    position: position + at_height(push, 0.0),
                    radius: TANK_RADIUS,
                    height: Tank::SIZE.y,
                });
            }
        }
    }

    fn touch(
        &mut self,
        enemy: &mut Enemy,
        kind: &EnemyKind,
        tank: TankIndex,
        events: &mut Vec<Event>,
    ) {
        enemy.bite_ticks = enemy.bite_ticks.saturating_sub(1);
        let target = self.tanks[tank].position;
        let gap = enemy.position.xz().distance(target.xz()) - kind.radius - TANK_RADIUS;
        if gap > BITE_METRES || !are_level(target, enemy.position) {
            return;
        }
        if kind.blast.is_some() {
            enemy.life = 0.0;
            events.push(Event::Dungeon(DungeonEvent::EnemyDestroyed {
                kind: enemy.kind,
                tank: None,
                position: enemy.centre(kind),
                score: 0,
                is_banked: false,
            }));
        } else if let Some(bite) = kind.bite
            && enemy.bite_ticks == 0
            && enemy.degrees_off(target).abs() < FRONT_DEGREES
        {
            enemy.bite_ticks = ticks_in(bite.seconds);
            self.wound_tank(tank, bite.damage, Cause::Bite, events);
        }
    }

    fn open_fire(
        &mut self,
        enemy: &mut Enemy,
        kind: &EnemyKind,
        tank: TankIndex,
        haste: f32,
        events: &mut Vec<Event>,
    ) {
        let Some(gun) = kind.gun else {
            return;
        };
        let target = self.tanks[tank].pivot();
        let is_aiming = enemy.sees_tank
            && (kind.turn == 0.0 || enemy.degrees_off(target).abs() < FRONT_DEGREES);
        enemy.gun_ticks =
            (enemy.gun_ticks.saturating_sub(1)).max(if is_aiming { 0 } else { WARNING_TICKS });
        if enemy.gun_ticks == 0 {
            enemy.gun_ticks = ticks_in(gun.seconds / haste).max(1);
            let from = enemy.position + Vec3::Y * GUN_METRES;
            self.fire_gun(
                &gun,
                None,
                from,
                (target - from).normalize_or(Vec3::Z),
                events,
            );
        }
    }

    fn breed(&mut self, parent: &mut Enemy, kind: &EnemyKind, haste: f32, events: &mut Vec<Event>) {
        let Some(brood) = &kind.brood else {
            return;
        };
        parent.brood_ticks = parent.brood_ticks.saturating_sub(1);
        if parent.brood_ticks > 0 {
            return;
        }
        parent.brood_ticks = ticks_in(brood.seconds / haste);
        let dungeon = &mut self.dungeon;
        let children = (dungeon.enemies.iter()).filter(|other| other.parent == Some(parent.id));
        let (true, Ok(child_kind)) = (
            children.count() < brood.most.into(),
            dungeon.rules.enemy_named(&brood.enemy),
        ) else {
            return;
        };
        let (grid, here) = (&dungeon.grid, parent.position.xz());
        let yaw = self.dice.either_way(180.0);
        // It is born just inside its parent, and jostled out.
        let radius = dungeon.rules.enemies[child_kind].radius;
        let there = (dungeon.paths).confine(
            grid,
            grid.tile_at(here),
            here + bearing(yaw) * (radius / 2.0),
            radius,
        );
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
        events.push(Event::Dungeon(DungeonEvent::EnemySpawned { position }));
    }
}

/// Whether two bodies' feet are near enough in height for them to meet.
pub(super) fn are_level(one: Vec3, other: Vec3) -> bool {
    (one.y - other.y).abs() < 0.75 * Grid::DECK_METRES
}
