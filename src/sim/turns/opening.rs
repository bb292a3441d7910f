//! A tank's opening aim. A player who fires without touching it must not be hurt.

use crate::sim::event::Event;
use crate::sim::physics::Aim;
use crate::sim::setup::{Mode, TankIndex};
use crate::sim::world::{Phase, World};

/// Tried in this order. The direction changes last, since it is what points near the enemy.
const TURNS: [f32; 8] = [0.0, 30.0, -30.0, 60.0, -60.0, 120.0, -120.0, 180.0];
const POWERS: [f32; 4] = [25.0, 35.0, 15.0, 50.0];
const PITCHES: [f32; 6] = [45.0, 55.0, 35.0, 65.0, 25.0, 10.0];
/// A fire that a shot starts is watched for this many turns.
const MAX_LINGERING_TURNS: usize = 8;

/// Moves the active tank's aim, if it has yet to fire in this round and would hurt its own side.
/// This is done as its turn starts, since earlier shots move the blocks. `move_bodies` is a tick's physics.
pub fn make_aim_safe(world: &mut World, move_bodies: fn(&mut World, &mut Vec<Event>)) {
    let shooter = world.active_tank;
    let usual = world.tanks[shooter].aim;
    if world.tanks[shooter].shots_fired > 0 {
        return;
    }
    let victims = |aim| victims(world.clone(), aim, move_bodies);
    // A campaign's match is a problem to solve, so there it must not do the player's work either.
    let is_spared = |tank: &TankIndex| {
        world.setup.mode == Mode::Campaign || world.setup.are_allies(shooter, *tank)
    };
    if !victims(usual).iter().any(is_spared) {
        return;
    }
    let shapes = (POWERS.into_iter()).flat_map(|power| PITCHES.map(|pitch| (pitch, power)));
    let mut aims = TURNS.into_iter().flat_map(|turn| {
        let yaw = usual.yaw + turn;
        (shapes.clone()).map(move |(pitch, power)| Aim { pitch, yaw, power }.limited())
    });
    // The new aim must not hand the player a hit either.
    if let Some(aim) = aims.find(|aim| victims(*aim).is_empty()) {
        world.tanks[shooter].aim = aim;
    }
}

/// The tanks that the active one would hurt.
fn victims(
    mut world: World,
    aim: Aim,
    move_bodies: fn(&mut World, &mut Vec<Event>),
) -> Vec<TankIndex> {
    let (shooter, mut events) = (world.active_tank, Vec::new());
    world.tanks[shooter].aim = aim;
    super::take_shot(&mut world, shooter, &mut events);
    for _ in 0..MAX_LINGERING_TURNS {
        while world.phase == Phase::Flying {
            move_bodies(&mut world, &mut events);
            super::advance_phase(&mut world, &mut events);
        }
        if !super::has_lingering_effects(&world, shooter) {
            break;
        }
        super::pass_turn(&mut world, &mut events);
    }
    Vec::from_iter(events.into_iter().filter_map(|event| match event {
        Event::Damaged { tank, by, .. } if by == shooter => Some(tank),
        _ => None,
    }))
}
