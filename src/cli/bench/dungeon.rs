//! Shows what a second of the dungeon costs, and how that grows with the crowd.
//!
//! The floor is a real one. Before each tick, and off the clock, enemies and bullets are added at
//! random until there are as many as asked for, so that every tick has the whole load. Every round
//! plays the same ticks, so each tick counts with its best time, which a busy machine spoils least.

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use anyhow::Result;
use glam::Vec3;

use super::timings::milliseconds;
use super::{Options, worlds};
use crate::sim::dungeon::Bullet;
use crate::sim::{SimRng, TICKS_PER_SECOND, World, bearing};

const SIMULATED_SECONDS: u32 = 10;
/// The share of the bullets that are the tank's, which cost more: they look for enemies too.
const TANK_S_SHARE: f32 = 0.75;

pub fn run(options: &Options) -> Result<()> {
    let world = worlds::dungeon(1)?;
    writeln!(stdout(), "enemies  bullets  ms for a second")?;
    for (enemies, bullets) in [
        (75, 500),
        (150, 1_000),
        (300, 2_000),
        (600, 4_000),
        (1_200, 8_000),
    ] {
        let ticks = options.best_of_each(|| time(world.clone(), enemies, bullets));
        let cost = milliseconds(ticks.iter().sum::<Duration>() / SIMULATED_SECONDS);
        writeln!(stdout(), "{enemies:7} {bullets:8} {cost:16.1}")?;
    }
    Ok(())
}

/// Of each tick.
fn time(mut world: World, enemies: usize, bullets: usize) -> Vec<Duration> {
    let (rules, ground) = (world.dungeon.rules.clone(), worlds::open_ground(&world));
    let kinds: Vec<_> = (0..rules.enemies.len())
        .filter(|&kind| rules.enemies[kind].brood.is_none() && !rules.enemies[kind].boss)
        .collect();
    let anywhere = |rng: &mut SimRng| {
        ground[rng.below(ground.len())] + Vec3::new(rng.either_way(0.5), 0.0, rng.either_way(0.5))
    };
    let (mut rng, mut events, mut spent) = (SimRng::new(1), Vec::new(), Vec::new());
    for _ in 0..SIMULATED_SECONDS * TICKS_PER_SECOND {
        world.dungeon.drivers[0].grace_ticks = TICKS_PER_SECOND;
        while world.dungeon.enemies.len() < enemies {
            let kind = kinds[rng.below(kinds.len())];
            world.dungeon.add_enemy(kind, anywhere(&mut rng)).is_awake = true;
        }
        while world.dungeon.bullets.len() < bullets {
            let (way, tank) = (
                bearing(rng.either_way(180.0)),
                rng.chance(TANK_S_SHARE).then_some(0),
            );
            let bullet = Bullet::new(
                &rules.gun,
                tank,
                anywhere(&mut rng) + Vec3::Y,
                Vec3::new(way.x, 0.0, way.y),
            );
            // Harmless, or no enemy would live long enough to join the crush round the tank.
            world.dungeon.bullets.push(Bullet {
                damage: 0.0,
                ..bullet
            });
        }
        events.clear();
        let began = Instant::now();
        world.step(&[], &mut events);
        spent.push(began.elapsed());
    }
    spent
}
