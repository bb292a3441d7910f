//! The enemies' part of a tick. Each in turn looks for a tank, walks, and uses its kind's parts.
//!
//! An attack that is announced is a stance: `wind_up` begins it, and `continue_stance` strikes when
//! its time is up.

mod attacks;
pub(super) mod cannon;
pub(super) mod charge;
mod leading;
mod walking;

use std::sync::Arc;

use glam::Vec3Swizzles;

use crate::sim::event::{DungeonEvent, Event};
use crate::sim::physics::{wrap_degrees, yaw_of};
use crate::sim::rules::EnemyKind;
use crate::sim::setup::TankIndex;
use crate::sim::world::dungeon::{Attack, Dungeon, Enemy, Stance, WARNING_TICKS};
use crate::sim::world::{Tank, World};

/// Enemies take turns to look for a tank, each once in this many ticks.
const LOOK_TICKS: u64 = 8;
/// Below half its life, a boss with no phases does everything this much faster.
const ENRAGED_PACE: f32 = 1.5;
const CHILLED_PACE: f32 = 0.45;

/// One enemy while it acts.
struct Actor<'a> {
    world: &'a mut World,
    events: &'a mut Vec<Event>,
    /// A copy, which is written back afterwards.
    enemy: Enemy,
    kind: &'a EnemyKind,
    /// The nearest one that is alive.
    tank: TankIndex,
}

pub fn move_enemies(world: &mut World, events: &mut Vec<Event>) {
    let rules = Arc::clone(&world.dungeon.rules);
    leading::follow_steering(world);
    world.dungeon.sort_crowd(world.revision);
    // Those born in this tick first act in the next.
    for index in 0..world.dungeon.enemies.len() {
        let mut enemy = world.dungeon.enemies[index];
        enemy.previous_position = enemy.position;
        let nearest = (world.living_tanks())
            .min_by_key(|(_, tank)| tank.position.distance_squared(enemy.position).to_bits());
        if let Some((tank, _)) = nearest.filter(|_| enemy.life > 0.0) {
            let kind = &rules.enemies[enemy.kind];
            let mut actor = Actor {
                world,
                events,
                enemy,
                kind,
                tank,
            };
            actor.look();
            if actor.enemy.is_awake {
                actor.act();
            }
            actor.block_tanks();
            enemy = actor.enemy;
        }
        world.dungeon.enemies[index] = enemy;
    }
    world.dungeon.sort_crowd(world.revision);
}

impl Actor<'_> {
    fn target(&self) -> &Tank {
        &self.world.tanks[self.tank]
    }

    fn report(&mut self, event: DungeonEvent) {
        self.events.push(Event::Dungeon(event));
    }

    /// True once in so many ticks, and at another tick for each enemy, which spreads the work.
    fn is_due(&self, ticks: u64) -> bool {
        (self.world.tick + u64::from(self.enemy.id)).is_multiple_of(ticks)
    }

    /// The length of its walk to the nearest tank; none if there is no way.
    fn metres_on_foot(&self) -> Option<f32> {
        let Dungeon { paths, grid, .. } = &self.world.dungeon;
        paths.metres_from(grid.tile_at(self.enemy.position.xz()))
    }

    fn look(&mut self) {
        let kind = self.kind;
        if self.is_due(LOOK_TICKS) {
            let ranges = [
                kind.gun_in(self.enemy.phase).map(|gun| gun.range),
                kind.cannon.map(|cannon| cannon.range),
                kind.charge.map(|charge| charge.range),
            ];
            if let Some(mut range) = ranges.into_iter().flatten().reduce(f32::max) {
                if !self.enemy.is_awake {
                    range = range.min(kind.alert);
                }
                let (eye, target) = (self.enemy.pivot(), self.target().pivot());
                self.enemy.sees_tank =
                    eye.distance(target) < range && self.world.cast_ray(eye, target).is_none();
            }
            self.shut_if_aimed_at();
        }
        if !self.enemy.is_awake
            && (self.enemy.sees_tank
                || self.enemy.last_hurt_tick.is_some()
                || (self.metres_on_foot()).is_some_and(|metres| metres <= kind.alert))
        {
            self.enemy.is_awake = true;
            if kind.boss {
                let position = self.enemy.position;
                self.report(DungeonEvent::BossWoke { position });
            }
        }
    }

    fn shut_if_aimed_at(&mut self) {
        let Some(shy) = self.kind.shy else { return };
        let centre = self.enemy.centre(self.kind);
        let is_aimed_at = self.world.living_tanks().any(|(_, tank)| {
            wrap_degrees(yaw_of((centre - tank.position).xz()) - tank.aim.yaw).abs() < shy.degrees
                && self.world.cast_ray(tank.pivot(), centre).is_none()
        });
        if is_aimed_at && matches!(self.enemy.stance, Stance::Ready | Stance::Shut) {
            self.enemy.is_awake = true;
            self.enemy.take_stance(Stance::Shut, shy.seconds);
        }
    }

    fn act(&mut self) {
        self.change_phase();
        let pace = self.pace();
        self.enemy.slow_ticks = self.enemy.slow_ticks.saturating_sub(1);
        self.turn_turret();
        if let Stance::Ready | Stance::WindingUp(Attack::Bite | Attack::Blast) = self.enemy.stance {
            self.walk(pace);
        }
        if self.enemy.stance != Stance::Ready {
            return self.continue_stance(pace);
        }
        self.enemy.rest_ticks = self.enemy.rest_ticks.saturating_sub(1);
        self.attack_at_touch();
        self.fire_gun(pace);
        self.breed(pace);
        self.aim_charge();
        self.aim_cannon();
    }

    /// Moves on to the next phase once its life is low enough. That ends a stun, too.
    fn change_phase(&mut self) {
        let enemy = &mut self.enemy;
        let next = self.kind.phases.get(usize::from(enemy.phase));
        let full_life = self.world.dungeon.full_life(enemy.kind);
        if next.is_some_and(|next| enemy.life < next.below * full_life) {
            enemy.phase += 1;
            if enemy.stance == Stance::Stunned {
                enemy.take_stance(Stance::Ready, 0.0);
            }
            self.events.push(Event::Dungeon(DungeonEvent::PhaseBegan {
                kind: enemy.kind,
                phase: enemy.phase,
                position: enemy.position,
            }));
        }
    }

    /// Multiplies how fast it walks, turns, reloads and breeds.
    fn pace(&self) -> f32 {
        let Actor { enemy, kind, .. } = self;
        let is_enraged = kind.boss
            && kind.phases.is_empty()
            && enemy.life < self.world.dungeon.full_life(enemy.kind) / 2.0;
        let pace = match kind.phase(enemy.phase) {
            Some(phase) => phase.pace,
            None if is_enraged => ENRAGED_PACE,
            None => 1.0,
        };
        let is_chilled = enemy.slow_ticks > 0 && !kind.boss;
        pace * if is_chilled { CHILLED_PACE } else { 1.0 }
    }

    fn wind_up(&mut self, attack: Attack, seconds: f32) {
        self.enemy.take_stance(Stance::WindingUp(attack), seconds);
        self.report(DungeonEvent::WoundUp {
            kind: self.enemy.kind,
            attack,
            position: self.enemy.position,
        });
    }

    /// A tick of any stance but `Ready`.
    fn continue_stance(&mut self, pace: f32) {
        self.enemy.gun_ticks = self.enemy.gun_ticks.max(WARNING_TICKS);
        self.enemy.stance_ticks.0 = self.enemy.stance_ticks.0.saturating_add(1);
        if self.enemy.stance == Stance::Charging {
            self.continue_charge(pace);
        }
        let (stance, (passed, whole)) = (self.enemy.stance, self.enemy.stance_ticks);
        if passed >= whole {
            self.enemy.take_stance(Stance::Ready, 0.0);
            match stance {
                Stance::WindingUp(Attack::Bite) => self.bite(),
                Stance::WindingUp(Attack::Blast) => self.blow_up(),
                Stance::WindingUp(Attack::Cannon) => self.fire_cannon(pace),
                Stance::WindingUp(Attack::Charge) => self.begin_charge(),
                _ => {}
            }
        }
    }
}
