//! A tank's opening aim. A player who fires without touching it must not be hurt.

use super::event::Event;
use super::physics::Aim;
use super::setup::{Mode, TankIndex};
use super::trial::Trial;
use super::world::World;

/// Tried in this order. The direction changes last, since it is what points near the enemy.
const YAW_CHANGES: [f32; 8] = [0.0, 30.0, -30.0, 60.0, -60.0, 120.0, -120.0, 180.0];
const POWERS: [f32; 4] = [25.0, 35.0, 15.0, 50.0];
const PITCHES: [f32; 6] = [45.0, 55.0, 35.0, 65.0, 25.0, 10.0];
/// A fire that a shot starts is watched for this many turns.
const MAX_LINGERING_TURNS: usize = 8;

/// Moves the active tank's aim, if it has yet to fire in this round and would hurt its own side.
/// This is done as its turn starts, since earlier shots move the blocks.
pub fn make_aim_safe(world: &mut World) {
    let shooter = world.active_tank;
    let usual = world.tanks[shooter].aim;
    if world.tanks[shooter].shots_fired > 0 {
        return;
    }

    // A campaign's match is a problem to solve, so there it must not do the player's work either.
    let is_spared = |tank: &TankIndex| {
        world.setup.mode == Mode::Campaign || world.setup.are_allies(shooter, *tank)
    };
    if !victims(world, usual).iter().any(is_spared) {
        return;
    }
    let shapes = (POWERS.into_iter()).flat_map(|power| PITCHES.map(|pitch| (pitch, power)));
    let mut aims = YAW_CHANGES.into_iter().flat_map(|change| {
        let yaw = usual.yaw + change;
        (shapes.clone()).map(move |(pitch, power)| Aim { pitch, yaw, power }.limited())
    });
    // The new aim must not hand the player a hit either.
    if let Some(aim) = aims.find(|aim| victims(world, *aim).is_empty()) {
        world.tanks[shooter].aim = aim;
    }
}

/// The tanks that the active one would hurt.
fn victims(world: &World, aim: Aim) -> Vec<TankIndex> {
    let shooter = world.active_tank;
    let mut trial = Trial::played(world, shooter, world.tanks[shooter].weapon, aim);
    for _ in 1..MAX_LINGERING_TURNS {
        if trial.linger() {
            while trial.step() {}
        }
    }
    Vec::from_iter(trial.events.into_iter().filter_map(|event| match event {
        Event::Damaged { tank, by, .. } if by == shooter => Some(tank),
        _ => None,
    }))
}
