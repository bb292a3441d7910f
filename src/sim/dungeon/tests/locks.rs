//! Rooms that lock, and side rooms.

use super::*;
use crate::sim::dungeon::{LockState, Prize};

const MAP: &str = "########## #..#.....# #@.G.....# #..#..5..# #X.#.....# ##########";

/// The first tank has driven in, along the row above the sign.
fn entered(thing: &str, players: usize) -> Run {
    let legend = format!(
        "room = {{ sign = '5', thing = '{thing}', prize = 'spare', waves = [{{ sentry = 3 }}, {{ bulwark = 1 }}] }}"
    );
    let mut run = Run::with_legend(MAP, &legend, &vec![Controller::Human; players]).with_statues();
    if let [_, partner] = &mut run.world.tanks[..] {
        partner.position = partner.position.with_z(-6.0);
    }
    run.drive(Vec2::X, 2.0);
    run.drive(Vec2::ZERO, 2.0);
    run
}

fn state(run: &Run) -> LockState {
    run.world.dungeon.locks[0].state
}

fn kill_all(run: &mut Run) {
    run.world.dungeon.enemies.clear();
    run.wait(0.1);
}

#[test]
fn a_room_holds_a_tank_until_its_last_wave_is_dead_and_then_pays() {
    let mut run = entered("lock", 1);
    run.world.dungeon.keys = 1;
    assert_eq!(
        (state(&run), run.world.dungeon.enemies.len()),
        (LockState::Shut, 3)
    );
    run.drive(Vec2::NEG_X, 3.0);
    assert!(run.position().x > -4.0 && run.world.dungeon.keys == 1);
    kill_all(&mut run);
    assert_eq!(
        (state(&run), run.world.dungeon.enemies.len()),
        (LockState::Shut, 1)
    );
    kill_all(&mut run);
    run.wait(2.0);
    assert!(run.position().x < -8.0 && run.world.blocks.len() == 0);
    assert_eq!(run.world.dungeon.pickups[0].prize, Prize::Spare);
}

#[test]
fn a_side_room_locks_only_for_a_tank_that_drives_onto_its_sign() {
    let mut run = entered("dare", 1);
    assert_eq!(state(&run), LockState::Waiting);
    run.drive(Vec2::Y, 0.5);
    assert_eq!(state(&run), LockState::Shut);
}

#[test]
fn a_partner_is_brought_in_and_so_is_a_spare_tank() {
    let mut run = entered("lock", 2);
    let is_inside = |run: &Run, tank: usize| {
        run.world.tanks[tank].is_alive() && run.world.tanks[tank].position.x > -4.0
    };
    assert!(is_inside(&run, 1));
    run.world.tanks.iter_mut().for_each(|tank| tank.life = 0.0);
    run.wait(2.5);
    assert!(is_inside(&run, 0) && is_inside(&run, 1) && state(&run) == LockState::Shut);
}

#[test]
fn a_room_that_is_left_opens_and_its_survivors_come_again() {
    let mut run = entered("lock", 1);
    kill_all(&mut run);
    run.world.dungeon.enemies[0].life = 1.0;
    run.act(&[Action::Recall]);
    run.wait(3.0);
    assert!(state(&run) == LockState::Waiting && run.world.dungeon.enemies.is_empty());
    run.drive(Vec2::X, 2.0);
    assert_eq!(
        (
            state(&run),
            run.world.dungeon.enemies.len(),
            run.life_lost(0)
        ),
        (LockState::Shut, 1, 0.0)
    );
    kill_all(&mut run);
    assert_eq!(state(&run), LockState::Cleared);
}
