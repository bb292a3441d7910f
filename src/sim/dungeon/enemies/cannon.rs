//! Enemy tanks: they look for a shot, straight or banked, show it, and fire a real shell.

use glam::Vec3Swizzles;

use super::Actor;
use crate::sim::clock::{TICK_SECONDS, ticks_in};
use crate::sim::dungeon::fanned;
use crate::sim::event::DungeonEvent;
use crate::sim::physics::{at_height, bearing, wrap_degrees, yaw_of};
use crate::sim::rules::{EnemyKind, Weapon};
use crate::sim::world::dungeon::{Attack, Enemy, Stance, are_level};
use crate::sim::world::{Projectile, Shot};

/// They take turns to look for a shot, each once in this many ticks.
const SEARCH_TICKS: u64 = 20;
/// Fast enough to come round within any wind-up that gives a fair warning.
const TURRET_DEGREES_A_SECOND: f32 = 540.0;
/// Between the shells of a fan.
const FAN_DEGREES: f32 = 16.0;
/// A shell flies this much further than the longest course that is tried.
pub const OVERSHOOT: f32 = 1.25;

impl Actor<'_> {
    pub(super) fn turn_turret(&mut self) {
        if self.kind.cannon.is_none() {
            return;
        }
        let wanted = match self.enemy.stance {
            Stance::WindingUp(Attack::Cannon) => self.enemy.aim,
            _ => yaw_of((self.target().position - self.enemy.position).xz()),
        };
        let (yaw, max) = (
            self.enemy.turret_yaw(),
            TURRET_DEGREES_A_SECOND * TICK_SECONDS,
        );
        let turn = wrap_degrees(wanted - yaw).clamp(-max, max);
        self.enemy.turret = Some(wrap_degrees(yaw + turn));
    }

    /// Its aim is fixed from here on, so a tank that heeds the warning is missed.
    pub(super) fn aim_cannon(&mut self) {
        let Some(cannon) = self.kind.cannon else {
            return;
        };
        let enemy = &self.enemy;
        if enemy.stance != Stance::Ready || enemy.rest_ticks > 0 || !self.is_due(SEARCH_TICKS) {
            return;
        }
        let (from, mut target) = (enemy.pivot(), self.target().position);
        if self.kind.leads {
            target += self.lead(cannon.speed, cannon.windup);
        }
        let straight = enemy.sees_tank.then(|| yaw_of((target - from).xz()));
        let can_bank = are_level(enemy.position, target) && from.distance(target) < cannon.range;
        let banked = || {
            let off = |walls| {
                self.world
                    .bank_shots(from, target.xz(), walls, cannon.range)
            };
            let mut shots = (1..=cannon.walls.min(2)).filter(|_| can_bank).flat_map(off);
            shots.next().map(|shot| shot.yaw)
        };
        let yaw = if cannon.prefers_banks {
            banked().or(straight)
        } else {
            straight.or_else(banked)
        };
        if let Some(yaw) = yaw {
            self.enemy.aim = yaw;
            self.wind_up(Attack::Cannon, cannon.windup);
        }
    }

    pub(super) fn fire_cannon(&mut self, pace: f32) {
        let Some(cannon) = self.kind.cannon else {
            return;
        };
        self.enemy.rest_ticks = ticks_in(cannon.seconds / pace);
        let (from, target) = (self.enemy.pivot(), self.target().centre());
        let world = &mut *self.world;
        // A level shell finds its own way down from a deck, but has to be lobbed up to one.
        let climb = if target.y > from.y {
            let seconds = (target.xz().distance(from.xz()) / cannon.speed).max(0.2);
            (target.y - from.y) / seconds + world.rules.tuning.flight.gravity * seconds / 2.0
        } else {
            0.0
        };
        let mut shot = Shot::new(0, Weapon::SHELL);
        shot.enemy = Some(self.enemy.kind);
        for yaw in fan(&self.enemy, self.kind) {
            let velocity = at_height(bearing(yaw) * cannon.speed, climb);
            let mut shell = Projectile::new(
                &mut world.next_projectile,
                shot,
                from,
                velocity,
                &world.rules,
            );
            shell.ticks_left = ticks_in(cannon.range * OVERSHOOT / cannon.speed);
            world.projectiles.push(shell);
        }
        let direction = at_height(bearing(self.enemy.aim), 0.0);
        self.report(DungeonEvent::EnemyFired {
            kind: self.enemy.kind,
            position: from + direction * self.kind.radius,
            direction,
        });
    }
}

/// The yaw of each shell. The first is on its aim, and the rest are to either side in turn.
pub fn fan(enemy: &Enemy, kind: &EnemyKind) -> impl Iterator<Item = f32> {
    let shells = kind.phase(enemy.phase).map_or(1, |phase| phase.shells);
    (0..shells).map(|shell| enemy.aim + fanned(shell) * FAN_DEGREES)
}
