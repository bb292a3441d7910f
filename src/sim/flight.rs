//! A projectile's flight: a parabola, swept a tick at a time so that nothing tunnels.

use glam::Vec3;

use super::geometry::{Sweep, at_height};
use super::projectile::{Course, Projectile, Shot};
use super::{Behaviour, Event, Hit, Mode, TICK_SECONDS, Tank, TankIndex, World, ticks_in};

/// It is put down this far from what it touched, so that rounding cannot leave it inside.
const SKIN_METRES: f32 = 1e-3;
/// More contacts than this in one tick mean that it is wedged.
const MAX_CONTACTS: usize = 8;
const SLOWEST_ROLL: f32 = 1.5;

/// Whether a projectile outlives what it met.
#[derive(PartialEq)]
pub(super) enum Fate {
    FliesOn,
    Ended,
}

impl World {
    /// The speed at which a shell leaves the muzzle.
    pub fn muzzle_speed(&self, power: f32) -> f32 {
        let flight = &self.rules.tuning.flight;
        flight.base_speed + flight.speed_per_power * power
    }

    /// Fires a tank's chosen weapon as it is aimed, and takes the shot from its stock.
    pub(super) fn fire_cannon(&mut self, index: TankIndex, events: &mut Vec<Event>) {
        let Tank { aim, weapon, .. } = self.tanks[index];
        let direction = aim.direction();
        // The barrel may reach into a block or through a wall. The shell starts short of that.
        let barrel = Sweep {
            from: self.tanks[index].pivot(),
            travel: direction * Tank::BARREL_LENGTH,
            radius: Projectile::RADIUS,
        };
        let position = self
            .cast(&barrel, 0.0, |other| other != index)
            .map_or(barrel.at(1.0), |hit| {
                barrel.at(hit.fraction) + hit.normal * SKIN_METRES
            });
        let mut projectile = self.new_projectile(
            Shot::new(index, weapon),
            position,
            direction * self.muzzle_speed(aim.power),
        );
        if let Behaviour::Prism { speed, range, .. } = self.rules.weapons[weapon].behaviour {
            (projectile.course, projectile.velocity) = (Course::Beam, direction * speed);
            projectile.ticks_left = ticks_in(range / speed);
        }
        self.projectiles.push(projectile);
        events.push(Event::Fired {
            tank: index,
            weapon,
            aim,
            position,
            direction,
        });

        let tank = &mut self.tanks[index];
        tank.shots_fired += 1;
        tank.ammunition[weapon] = tank.ammunition[weapon].map(|shots| shots.saturating_sub(1));
        if !tank.has(weapon) {
            tank.weapon = (0..tank.ammunition.len())
                .find(|&other| tank.has(other))
                .unwrap_or(weapon);
        }
    }

    pub(super) fn new_projectile(
        &mut self,
        shot: Shot,
        position: Vec3,
        velocity: Vec3,
    ) -> Projectile {
        let key = self.next_projectile;
        self.next_projectile.0 = key.0.wrapping_add(1);
        Projectile {
            key,
            shot,
            position,
            previous_position: position,
            velocity,
            course: Course::Ballistic,
            bounces: 0,
            ticks_left: ticks_in(self.rules.tuning.flight.longest_seconds),
            forks: 0,
            blocks_pierced: 0,
            is_armed: false,
        }
    }

    /// Forks join the end of the list, and first move in the next tick.
    pub(super) fn move_projectiles(&mut self, events: &mut Vec<Event>) {
        let mut index = 0;
        for _ in 0..self.projectiles.len() {
            let mut projectile = self.projectiles[index];
            if self.fly(&mut projectile, events) == Fate::FliesOn {
                self.projectiles[index] = projectile;
                index += 1;
            } else {
                self.projectiles.remove(index);
                events.push(Event::ProjectileEnded {
                    projectile: projectile.key,
                    position: projectile.position,
                });
            }
        }
    }

    fn fly(&mut self, projectile: &mut Projectile, events: &mut Vec<Event>) -> Fate {
        projectile.previous_position = projectile.position;
        let shooter = projectile.shot.tank;
        if !projectile.is_armed {
            projectile.is_armed = !self.tanks[shooter]
                .shape()
                .grown(Projectile::RADIUS)
                .contains(projectile.position);
        }
        if projectile.ticks_left == 0 || self.has_rolled_to_rest(projectile) {
            return self.detonate(projectile, None, events);
        }
        projectile.ticks_left -= 1;

        let mut seconds = TICK_SECONDS;
        for contacts in 0..MAX_CONTACTS {
            // Once the ground has taken a roller's weight, it holds it for the rest of the tick.
            let is_held = contacts > 0 && projectile.course == Course::Rolling;
            let pull = if is_held {
                Vec3::ZERO
            } else {
                self.pull_on(projectile.course)
            };
            let travel = (projectile.velocity + pull * (seconds / 2.0)) * seconds;
            let sweep = Sweep {
                from: projectile.position,
                travel,
                radius: Projectile::RADIUS,
            };
            // In the dungeon all tanks are friends, and shells pass through them.
            let is_target = |tank| !self.is_real_time() && (projectile.is_armed || tank != shooter);
            let Some(hit) = self.or_nearer_enemy(&sweep, self.cast(&sweep, seconds, is_target))
            else {
                projectile.position = sweep.at(1.0);
                projectile.velocity += pull * seconds;
                return Fate::FliesOn;
            };
            let (min, max) = self.level.bounds();
            let position = sweep.at(hit.fraction) + hit.normal * SKIN_METRES;
            projectile.position =
                position.clamp(min + Projectile::RADIUS, max - Projectile::RADIUS);
            projectile.velocity += pull * (seconds * hit.fraction);
            seconds *= 1.0 - hit.fraction;
            if self.meet(projectile, hit, events) == Fate::Ended {
                return Fate::Ended;
            }
        }
        self.detonate(projectile, None, events)
    }

    fn pull_on(&self, course: Course) -> Vec3 {
        let down = -self.rules.tuning.flight.gravity;
        match course {
            Course::Ballistic | Course::Dart => at_height(self.wind, down),
            Course::Rolling | Course::Dropping => Vec3::Y * down,
            Course::Beam => Vec3::ZERO,
        }
    }

    /// Also takes a tick's friction from a roller.
    fn has_rolled_to_rest(&self, projectile: &mut Projectile) -> bool {
        let (Course::Rolling, &Behaviour::Bowler { friction, .. }) = (
            projectile.course,
            &self.rules.weapons[projectile.shot.weapon].behaviour,
        ) else {
            return false;
        };
        let speed = projectile.velocity.length() - friction * TICK_SECONDS;
        projectile.velocity = projectile.velocity.clamp_length_max(speed.max(0.0));
        speed < SLOWEST_ROLL
    }

    /// Mirrors its path and takes some of its energy. If too little is left, it explodes.
    pub(super) fn bounce(
        &mut self,
        projectile: &mut Projectile,
        hit: Hit,
        events: &mut Vec<Event>,
    ) -> Fate {
        let energy_kept = match self.rules.material(hit.material) {
            _ if projectile.course == Course::Beam => 1.0,
            Some(material) if self.setup.mode != Mode::Classic => material.bounce,
            _ => self.rules.tuning.classic.energy_kept,
        };
        // A mover's surface is the frame in which the bounce is a plain one.
        let surface_velocity = self.velocity_at(&hit);
        let relative = projectile.velocity - surface_velocity;
        let mirrored = relative - hit.normal * (2.0 * relative.dot(hit.normal).min(0.0));
        self.deflect(
            projectile,
            hit,
            surface_velocity + mirrored * energy_kept.sqrt(),
            events,
        );
        let is_spent = projectile.course == Course::Ballistic
            && projectile.velocity.length() < self.rules.tuning.flight.spent_speed;
        if is_spent {
            self.detonate(projectile, Some(hit), events)
        } else {
            Fate::FliesOn
        }
    }

    /// Sends it off a surface at a new velocity.
    pub(super) fn deflect(
        &self,
        projectile: &mut Projectile,
        hit: Hit,
        velocity: Vec3,
        events: &mut Vec<Event>,
    ) {
        let (speed_in, speed_out) = (projectile.velocity.length(), velocity.length());
        events.push(Event::Bounced {
            projectile: projectile.key,
            hit,
            speed_in,
            speed_out,
        });
        projectile.velocity = velocity;
        projectile.bounces += 1;
        projectile.is_armed = true;
        // A level shot in the dungeon always skips, which is no feat.
        if !(self.is_real_time() && hit.is_ground()) {
            projectile.shot.bank_off(hit.struck);
        }
    }
}
