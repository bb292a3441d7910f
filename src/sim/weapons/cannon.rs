//! Firing: a tank's cannon, and the limpets that fire along with it.

use super::{banking, flight};
use crate::sim::clock::ticks_in;
use crate::sim::event::Event;
use crate::sim::physics::{Sweep, veered};
use crate::sim::rules::Behaviour;
use crate::sim::setup::TankIndex;
use crate::sim::world::{Course, Limpet, Projectile, Shot, Tank, World};

pub fn fire(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) {
    fire_cannon(world, tank, events);
    fire_limpets(world, tank, events);
}

/// Fires a tank's chosen weapon as it is aimed, and takes the shot from its stock.
fn fire_cannon(world: &mut World, index: TankIndex, events: &mut Vec<Event>) {
    let Tank { aim, weapon, .. } = world.tanks[index];
    let direction = aim.direction();
    // The barrel may reach into a block or through a wall. The shell starts short of that.
    let barrel = Sweep {
        from: world.tanks[index].pivot(),
        travel: direction * Tank::BARREL_LENGTH,
        radius: Projectile::RADIUS,
    };
    let position = world
        .cast(&barrel, 0.0, |other| other != index)
        .hit
        .map_or(barrel.at(1.0), |hit| {
            barrel.at(hit.fraction) + hit.normal * flight::SKIN_METRES
        });
    let (shot, velocity) = (
        Shot::new(index, weapon),
        direction * world.muzzle_speed(aim.power),
    );
    let mut projectile = Projectile::new(
        &mut world.next_projectile,
        shot,
        position,
        velocity,
        &world.rules,
    );
    if let Behaviour::Prism { speed, range, .. } = world.rules.weapons[weapon].behaviour {
        (projectile.course, projectile.velocity) = (Course::Beam, direction * speed);
        projectile.ticks_left = ticks_in(range / speed);
    }
    world.projectiles.push(projectile);
    if let Some(rules) = world.dungeon.rules.cannon.banking {
        banking::launch(world, rules);
    }
    events.push(Event::Fired {
        tank: index,
        weapon,
        aim,
        position,
        direction,
    });

    let tank = &mut world.tanks[index];
    tank.shots_fired += 1;
    tank.ammunition[weapon] = tank.ammunition[weapon].map(|shots| shots.saturating_sub(1));
    if !tank.has(weapon) {
        let cheapest = tank.weapons().next();
        tank.weapon = cheapest.unwrap_or(weapon);
    }
}

/// Each of a tank's limpets fires a fan of darts, and is gone.
pub fn fire_limpets(world: &mut World, tank: TankIndex, events: &mut Vec<Event>) {
    while let Some(index) = world
        .limpets
        .iter()
        .position(|limpet| limpet.shot.tank == tank)
    {
        let Limpet {
            position,
            normal,
            shot,
            ..
        } = world.limpets.remove(index);
        let Behaviour::Limpet {
            shots,
            angle,
            speed,
        } = world.rules.weapons[shot.weapon].behaviour
        else {
            continue;
        };
        events.push(Event::LimpetFired {
            position,
            direction: normal,
        });
        for dart in 0..shots {
            let velocity = veered(
                normal * speed,
                (f32::from(dart) - f32::from(shots - 1) / 2.0) * angle,
            );
            let projectile = Projectile::new(
                &mut world.next_projectile,
                shot,
                position,
                velocity,
                &world.rules,
            );
            world.projectiles.push(Projectile {
                course: Course::Dart,
                ..projectile
            });
        }
    }
}
