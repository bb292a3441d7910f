//! A bot in the dungeon. In every tick it floods the floor from what it wants, shoots at what is
//! most pressing, and drives the way that best trades progress against harm.
//!
//! It remembers nothing, so a saved game goes on exactly as it would have.

mod route;
mod steering;

use glam::Vec3;
use route::Route;
use steering::steer;

use crate::sim::dungeon::Enemy;
use crate::sim::{Action, Aim, SimRng, Skill, TankIndex, World, wrap_degrees};

/// From a tank's middle to its side, with a little to spare.
const HALF_WIDTH_METRES: f32 = 2.0;

struct DungeonSkill {
    /// It changes its mind once in this many ticks.
    reaction_ticks: u64,
    aim_error_degrees: f32,
    /// How much it minds a bolt that is on its way.
    wariness: f32,
}

fn dungeon_skill(skill: Skill) -> DungeonSkill {
    let (reaction_ticks, aim_error_degrees, wariness) = match skill {
        Skill::Rookie | Skill::Lobber => (18, 12.0, 0.0),
        Skill::Gunner => (10, 5.0, 0.5),
        Skill::Ace => (3, 0.0, 1.0),
    };
    DungeonSkill {
        reaction_ticks,
        aim_error_degrees,
        wariness,
    }
}

pub fn think(world: &World, index: TankIndex, skill: Skill, act: &mut impl FnMut(Action)) {
    let (tank, skill_profile) = (&world.tanks[index], dungeon_skill(skill));
    if !tank.is_alive() || !world.tick.is_multiple_of(skill_profile.reaction_ticks) {
        return;
    }
    let route = Route::plan(world, tank);
    let target = target(world, index);
    let heap = route.heap_ahead(world, tank);
    let is_pressed = target
        .is_some_and(|(enemy, _)| enemy.position.distance(tank.position) < 4.0 * HALF_WIDTH_METRES);
    let heap = heap.filter(|_| !is_pressed && world.dungeon.drivers[index].cannon_ticks == 0);
    if let Some(point) = heap.or(target.map(|(_, point)| point)) {
        let aim = world.aim_at(index, point);
        let error = SimRng::stream(world.setup.seed, world.tick)
            .either_way(skill_profile.aim_error_degrees);
        act(Action::Aim(Aim {
            yaw: wrap_degrees(aim.yaw + error),
            ..aim
        }));
        if world.dungeon.drivers[index].cannon_ticks == 0 {
            act(Action::Fire);
        }
    }
    if target.is_some() != world.dungeon.drivers[index].is_firing {
        act(Action::Trigger(target.is_some()));
    }
    let steering = steer(
        world,
        tank,
        &route,
        target.map(|(enemy, _)| enemy),
        &skill_profile,
    );
    if steering.distance(tank.steering) > 0.05 {
        act(Action::Drive(steering));
    }
}

/// The enemy to shoot, and where to aim for it.
fn target(world: &World, index: TankIndex) -> Option<(&Enemy, Vec3)> {
    let (dungeon, here) = (&world.dungeon, world.tanks[index].position);
    let mut ranked: Vec<(f32, &Enemy)> = (dungeon.enemies.iter())
        .filter(|enemy| enemy.position.distance(here) < dungeon.rules.gun.range)
        .map(|enemy| {
            let kind = dungeon.kind_of(enemy);
            let metres = enemy.position.distance(here);
            let rank = match kind {
                _ if enemy.is_shielded_from(kind, here) => metres + 12.0,
                _ if kind.blast.is_some() => metres - 6.0,
                // Only what is close comes before the source of them all.
                _ if kind.brood.is_some() => 7.0 + metres / 10.0,
                _ => metres,
            };
            (rank, enemy)
        })
        .collect();
    ranked.sort_by(|one, other| one.0.total_cmp(&other.0));
    ranked
        .into_iter()
        .find_map(|(_, enemy)| Some((enemy, world.lead(index, enemy)?)))
}
