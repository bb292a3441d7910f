//! Harm to tanks, and the money that it earns.

use glam::Vec3;

use super::projectile::Shot;
use super::{Behaviour, Cause, Event, Mode, TankIndex, World};

/// Splash grows no further inside this distance.
const NEAREST_SPLASH_METRES: f32 = 1.0;

/// A weapon's numbers, as they stand for one shot.
pub(super) struct Blast {
    pub direct: f32,
    pub splash: f32,
    pub radius: f32,
}

impl World {
    pub(super) fn blast_of(&self, shot: Shot) -> Blast {
        let tuning = &self.rules.tuning;
        if self.setup.mode == Mode::Classic {
            return Blast {
                direct: tuning.tank.life,
                splash: tuning.classic.splash,
                radius: tuning.classic.splash_radius,
            };
        }
        let weapon = &self.rules.weapons[shot.weapon];
        let gain = match weapon.behaviour {
            Behaviour::Banker { gain_per_surface } => {
                1.0 + gain_per_surface * shot.surfaces_banked() as f32
            }
            _ => 1.0,
        };
        Blast {
            direct: weapon.damage * gain,
            splash: weapon.splash * gain,
            radius: weapon.splash_radius,
        }
    }

    /// k / max(distance, 1 m) to every tank within the radius, but for the one `spared`.
    pub(super) fn splash(
        &mut self,
        position: Vec3,
        shot: Shot,
        spared: Option<TankIndex>,
        events: &mut Vec<Event>,
    ) {
        if self.is_real_time() {
            return self.splash_enemies(position, shot, events);
        }
        let blast = self.blast_of(shot);
        for tank in (0..self.tanks.len()).filter(|&tank| Some(tank) != spared) {
            let distance = self.tanks[tank].centre().distance(position);
            if distance <= blast.radius {
                let amount = blast.splash / distance.max(NEAREST_SPLASH_METRES);
                self.hurt(tank, amount, Cause::Splash { distance }, shot, events);
            }
        }
    }

    /// Takes from a tank's shield, then from its life.
    pub(super) fn hurt(
        &mut self,
        index: TankIndex,
        amount: f32,
        cause: Cause,
        shot: Shot,
        events: &mut Vec<Event>,
    ) {
        let tank = &mut self.tanks[index];
        if !tank.is_alive() || amount <= 0.0 {
            return;
        }
        let absorbed = amount.min(tank.shield);
        let lost = (amount - absorbed).min(tank.life);
        tank.shield -= absorbed;
        tank.life -= lost;
        self.turns_without_damage = 0;
        events.push(Event::Damaged {
            tank: index,
            by: shot.tank,
            amount,
            absorbed,
            cause,
        });
        let is_killed = !tank.is_alive();
        if is_killed {
            (tank.fire, tank.velocity, tank.previous_position) = (None, Vec3::ZERO, tank.position);
            events.push(Event::TankDestroyed {
                tank: index,
                by: shot.tank,
                position: tank.centre(),
            });
            let shape = tank.shape();
            self.release_load(shape, events);
        }
        if !self.setup.are_allies(index, shot.tank) {
            self.reward(shot, absorbed + lost, is_killed, events);
        }
    }

    fn reward(&mut self, shot: Shot, damage: f32, is_kill: bool, events: &mut Vec<Event>) {
        let score = &mut self.tanks[shot.tank].score;
        score.damage += damage;
        score.kills += u32::from(is_kill);
        if self.setup.mode == Mode::Tournament {
            let prizes = &self.rules.tuning.tournament;
            let surfaces = shot.surfaces_banked();
            let for_damage =
                damage * prizes.money_per_damage * (1.0 + prizes.bank_bonus * surfaces as f32);
            let money = (libm::roundf(for_damage) as u32).saturating_add(if is_kill {
                prizes.kill_money
            } else {
                0
            });
            self.pay(shot.tank, money);
            events.push(Event::Earned {
                tank: shot.tank,
                money,
                surfaces,
            });
        }
    }
}
