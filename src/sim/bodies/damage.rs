//! Harm to tanks, and the money that it earns.

use glam::Vec3;

use super::support;
use crate::sim::event::{Cause, Event, Reaction};
use crate::sim::medals;
use crate::sim::rules::{Behaviour, Weapon};
use crate::sim::setup::{HERO, Harm, Mode, TankIndex};
use crate::sim::world::dungeon::Dungeon;
use crate::sim::world::{Shot, Tank, World};

/// A weapon's damage, as the mode and the banks of one shot make it.
pub struct ShotDamage {
    pub direct: f32,
    pub splash: f32,
    pub radius: f32,
}

pub fn of_shot(world: &World, shot: Shot) -> ShotDamage {
    let tuning = &world.rules.tuning;
    if world.setup.mode == Mode::Classic {
        return ShotDamage {
            direct: tuning.tank.life,
            splash: tuning.classic.splash,
            radius: tuning.classic.splash_radius,
        };
    }
    let weapon = &world.rules.weapons[shot.weapon];
    let gain = match weapon.behaviour {
        Behaviour::Banker { gain_per_surface }
        | Behaviour::Nova {
            gain_per_surface, ..
        } => 1.0 + gain_per_surface * shot.surfaces_banked() as f32,
        _ => 1.0,
    };
    let own = ShotDamage {
        direct: weapon.damage * gain,
        splash: weapon.splash * gain,
        radius: weapon.splash_radius,
    };
    in_dungeon(&world.dungeon, shot, own)
}

/// There walls charge a player's shell, and an enemy's has a blast of its own.
fn in_dungeon(dungeon: &Dungeon, shot: Shot, own: ShotDamage) -> ShotDamage {
    if let Some(cannon) = shot
        .enemy
        .and_then(|kind| dungeon.rules.enemies[kind].cannon)
    {
        return ShotDamage {
            direct: 0.0,
            splash: cannon.damage,
            radius: cannon.radius,
        };
    }
    let Some(banking) = dungeon.rules.cannon.banking else {
        return own;
    };
    let perks = dungeon.perks(shot.tank);
    let share = banking.direct + (banking.gain + perks.gain) * f32::from(shot.walls);
    ShotDamage {
        direct: own.direct * share,
        splash: own.splash * share,
        radius: own.radius * (share.min(1.0) + perks.radius),
    }
}

/// As `hurt`, for a shell or a blast that comes from a direction, which a plate may be in the way of.
pub fn hit(
    world: &mut World,
    index: TankIndex,
    mut amount: f32,
    from: Vec3,
    cause: Cause,
    shot: Shot,
    events: &mut Vec<Event>,
) {
    let (weapon, tank) = (&world.rules.weapons[shot.weapon], &world.tanks[index]);
    if weapon.spares_shooter && index == shot.tank {
        return;
    }
    let is_plated = !weapon.passes_plates && tank.is_plated_against(&world.tanks[shot.tank], from);
    if tank.is_alive() && amount > 0.0 && is_plated {
        let normal = from.normalize_or(Vec3::Y);
        let position = tank.centre() + normal * Tank::BARREL_LENGTH;
        events.push(Reaction::PlateHeld { tank: index }.at(position, normal));
        amount *= 1.0 - tank.plate;
    }
    hurt(world, index, amount, cause, shot, events);
}

/// Takes from a tank's shield, then from its life.
pub fn hurt(
    world: &mut World,
    index: TankIndex,
    amount: f32,
    cause: Cause,
    shot: Shot,
    events: &mut Vec<Event>,
) {
    let is_immune = is_immune(world, index, cause);
    let tank = &mut world.tanks[index];
    if !tank.is_alive() || amount <= 0.0 {
        return;
    }
    if is_immune || (tank.is_armoured && !shot.beats_armour()) {
        return events.push(Reaction::ArmourHeld.at(tank.centre(), Vec3::Y));
    }
    let absorbed = amount.min(tank.shield);
    let lost = (amount - absorbed).min(tank.life);
    tank.shield -= absorbed;
    tank.life -= lost;
    world.turns_without_damage = 0;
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
        support::release_load(world, shape, events);
    }
    if !world.setup.are_allies(index, shot.tank) {
        medals::note_hit(world, index, cause, shot);
        reward(world, shot, absorbed + lost, is_killed, events);
    }
}

/// Whether a campaign match lets nothing of this cause harm a tank.
fn is_immune(world: &World, tank: TankIndex, cause: Cause) -> bool {
    world.setup.campaign_match().is_some_and(|design| {
        let counts = Harm::of(cause).is_some_and(|harm| design.only.contains(&harm));
        !design.only.is_empty() && !counts && !world.setup.are_allies(HERO, tank)
    })
}

fn reward(world: &mut World, shot: Shot, damage: f32, is_kill: bool, events: &mut Vec<Event>) {
    let score = &mut world.tanks[shot.tank].score;
    score.damage += damage;
    score.kills += u32::from(is_kill);
    if world.setup.mode == Mode::Tournament {
        let prizes = &world.rules.tuning.tournament;
        let surfaces = shot.surfaces_banked();
        let for_damage =
            damage * prizes.money_per_damage * (1.0 + prizes.bank_bonus * surfaces as f32);
        let for_kill = if is_kill { prizes.kill_money } else { 0 };
        let money = (libm::roundf(for_damage) as u32).saturating_add(for_kill);
        world.tanks[shot.tank].earn(money);
        events.push(Event::Earned {
            tank: shot.tank,
            money,
            surfaces,
        });
    }
}

/// Whoever has the turn gets the credit for falling things.
pub fn credit_for_falls(world: &World) -> Shot {
    Shot::new(world.active_tank, Weapon::SHELL)
}
