//! A player who is new to the game, and a tape measure for their shots.

use glam::Vec3Swizzles;

use crate::sim::{Action, Aim, Cause, Command, Event, Phase, SimRng, WeaponIndex, World, yaw_of};

/// What the learner does in a turn, before firing. `advised` is the aim that the aids ask for.
pub fn choose(world: &World, advised: Option<Aim>, rng: &mut SimRng) -> (WeaponIndex, Aim) {
    let tank = &world.tanks[world.active_tank];
    match advised {
        // Some fire at once, to see what happens.
        _ if tank.shots_fired == 0 && rng.chance(0.25) => (tank.weapon, tank.aim),
        Some(aim) if rng.chance(0.5) => {
            let slip = Aim {
                pitch: rng.either_way(2.0),
                yaw: rng.either_way(2.0),
                power: rng.either_way(3.0),
            };
            (tank.weapon, aim.adjusted(slip))
        }
        _ => {
            let owned: Vec<_> = (0..tank.ammunition.len())
                .filter(|weapon| tank.has(*weapon))
                .collect();
            (owned[rng.below(owned.len())], guess(world, rng))
        }
    }
}

/// Mostly a lob at the nearest enemy, misjudged by eye. One in five is a wild bank shot.
fn guess(world: &World, rng: &mut SimRng) -> Aim {
    let tank = &world.tanks[world.active_tank];
    let enemies = world.enemies_by_distance(world.active_tank);
    let enemy = enemies.first().map_or(tank, |enemy| &world.tanks[*enemy]);
    let offset = (enemy.position - tank.position).xz();
    if rng.chance(0.2) {
        return Aim {
            pitch: rng.between(0.0, 80.0),
            yaw: yaw_of(offset) + rng.either_way(70.0),
            power: rng.between(40.0, 100.0),
        }
        .limited();
    }
    let (flight, pitch) = (&world.rules.tuning.flight, rng.between(20.0, 65.0));
    let range = offset.length() * rng.between(0.6, 1.4);
    let speed = (range * flight.gravity / (2.0 * pitch).to_radians().sin()).sqrt();
    Aim {
        pitch,
        yaw: yaw_of(offset) + rng.either_way(15.0),
        power: (speed - flight.base_speed) / flight.speed_per_power,
    }
    .limited()
}

#[derive(Clone, Copy)]
pub struct Measurement {
    /// The least distance from a projectile to an enemy's hull. 0 for a direct hit or a kill.
    pub miss_metres: f32,
    pub hurts_shooter: bool,
}

/// Fires the active tank's weapon in a copy of the world.
pub fn measure(world: &World, aim: Aim) -> Measurement {
    const SAMPLES_IN_A_TICK: u8 = 8;
    let shooter = world.active_tank;
    let hulls = Vec::from_iter(world.enemies_of(shooter).map(|(_, enemy)| enemy.shape()));
    let is_enemy = |tank| !world.setup.are_allies(shooter, tank);
    let (mut miss_metres, mut hurts_shooter) = (f32::INFINITY, false);
    let (mut world, mut events) = (world.clone(), Vec::new());
    let commands = [Action::Aim(aim), Action::Fire].map(|action| Command {
        tank: shooter,
        action,
    });
    world.step(&commands, &mut events);
    loop {
        let mut places = Vec::new();
        for shell in &world.projectiles {
            let fractions = (0..SAMPLES_IN_A_TICK).map(|n| n as f32 / SAMPLES_IN_A_TICK as f32);
            places.extend(fractions.map(|fraction| shell.position_at(1.0 - fraction)));
        }
        for event in events.drain(..) {
            match event {
                Event::ProjectileEnded { position, .. } => places.push(position),
                Event::Bounced { hit, .. } => places.push(hit.position + hit.normal * 0.2),
                Event::Damaged { tank, by, .. } if tank == shooter => hurts_shooter |= by == tank,
                Event::Damaged {
                    tank,
                    cause: Cause::Direct,
                    ..
                }
                | Event::TankDestroyed { tank, .. }
                    if is_enemy(tank) =>
                {
                    miss_metres = 0.0
                }
                _ => {}
            }
        }
        for place in places {
            let gaps = hulls.iter().map(|hull| hull.closest_point(place) - place);
            miss_metres = gaps.fold(miss_metres, |least, gap| least.min(gap.length()));
        }
        if world.phase != Phase::Flying {
            return Measurement {
                miss_metres,
                hurts_shooter,
            };
        }
        world.step(&[], &mut events);
    }
}
