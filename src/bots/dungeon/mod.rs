//! A bot in the dungeon. In every tick it floods the floor from what it wants, shoots at what is
//! most pressing, and drives the way that best trades progress against harm.
//!
//! It remembers nothing, so a saved game goes on exactly as it would have.

mod escort;
mod gunnery;
mod route;
mod steering;

use escort::Escort;
use route::Route;
use steering::steer;

use crate::sim::{Action, Aim, SimRng, Skill, TICK_SECONDS, TankIndex, World, wrap_degrees};

/// From a tank's middle to its side, with a little to spare.
const HALF_WIDTH_METRES: f32 = 2.0;
/// With nothing gained for this long it goes back to the checkpoint, once.
const STUCK_SECONDS: f32 = 60.0;

/// How well it plays.
struct Profile {
    /// It changes its mind once in this many ticks.
    reaction_ticks: u64,
    aim_error_degrees: f32,
    /// How much it minds a shot that is on its way.
    wariness: f32,
    /// How many of the nearest enemies it seeks a bank shot at, when a straight one would do.
    banks_tried: usize,
}

fn profile_of(skill: Skill) -> Profile {
    let (reaction_ticks, aim_error_degrees, wariness, banks_tried) = match skill {
        Skill::Rookie | Skill::Lobber => (18, 12.0, 0.0, 0),
        Skill::Gunner => (10, 5.0, 0.5, 2),
        Skill::Ace => (3, 0.0, 1.0, 6),
    };
    Profile {
        reaction_ticks,
        aim_error_degrees,
        wariness,
        banks_tried,
    }
}

pub fn think(world: &World, index: TankIndex, skill: Skill, act: &mut impl FnMut(Action)) {
    let (tank, profile) = (&world.tanks[index], profile_of(skill));
    let (dungeon, driver) = (&world.dungeon, world.dungeon.drivers[index]);
    if !world.tick.is_multiple_of(profile.reaction_ticks) {
        return;
    }
    let mut rng = SimRng::stream(world.setup.seed, world.tick);
    if !dungeon.offer(index).is_empty() {
        return act(Action::Pick(rng.below(dungeon.offer(index).len()) as u8));
    }
    if !tank.is_alive() || dungeon.is_picking() {
        return;
    }
    let escort = Escort::of(world, index);
    let route = Route::plan(world, index, escort);
    let target = gunnery::gun_target(world, index);
    let shell = (driver.cannon_ticks == 0)
        .then(|| gunnery::best_shell(world, index, &route, &profile))
        .flatten();
    let aim = shell.or(target.map(|(_, point)| world.aim_at(index, point)));
    if let Some(aim) = aim.or_else(|| gunnery::looking_away(world, index)) {
        let error = rng.either_way(profile.aim_error_degrees);
        act(Action::Aim(Aim {
            yaw: wrap_degrees(aim.yaw + error),
            ..aim
        }));
    }
    if shell.is_some() {
        act(Action::Fire);
    }
    if target.is_some() != driver.is_firing {
        act(Action::Trigger(target.is_some()));
    }
    let idle_seconds = world.tick.saturating_sub(dungeon.last_progress_tick) as f32 * TICK_SECONDS;
    if (STUCK_SECONDS..STUCK_SECONDS + 1.0).contains(&idle_seconds)
        && driver.recall_ticks == 0
        && dungeon.shut_lock().is_none()
        && escort.is_none_or(|escort| escort.has_strayed())
    {
        act(Action::Recall);
    }
    let steering = steer(world, tank, &route, escort, idle_seconds, &profile);
    if steering.distance(tank.steering) > 0.05 {
        act(Action::Drive(steering));
    }
}
