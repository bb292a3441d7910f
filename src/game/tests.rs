use super::*;
use crate::assets::Assets;
use crate::fixtures::{ROOKIE, duel, world};
use crate::sim::{Action, Mode};

fn fire(tank: usize) -> Command {
    let action = Action::Fire;
    Command { tank, action }
}

/// The hash at the end of a recording, whose own checks must hold on the way.
fn replayed_hash(recording: &Recording) -> u64 {
    let mut playback = Playback::new(recording.clone()).unwrap();
    while playback.ticks().0 < playback.ticks().1 && playback.step(&mut Vec::new()).unwrap() {}
    playback.world().hash()
}

#[test]
fn a_bots_tank_ignores_submitted_commands_and_a_persons_obeys() {
    for (first, shots) in [(ROOKIE, 0), (Controller::Human, 1)] {
        let mut game = Game::new(world(Mode::Classic, &[first, ROOKIE], 1));
        game.submit(fire(0));
        game.submit(fire(9));
        game.tick();
        assert_eq!(game.world().tanks[0].shots_fired, shots);
        assert_eq!(game.is_save_point(), shots == 1);
    }
}

#[test]
fn a_remote_seat_waits_for_its_commands_and_forbids_pausing() {
    let mut game = Game::new(world(Mode::Classic, &[ROOKIE, Controller::Human], 1));
    assert!(game.can_pause());
    game.seats = Seats::watching(game.world());
    game.play_until(|world| world.tick == 900);
    assert!(!game.can_pause() && !game.is_local_turn());
    assert_eq!(game.world().tanks[0].shots_fired, 0);
    game.submit(fire(0));
    game.tick();
    assert_eq!(game.world().tanks[0].shots_fired, 1);
}

#[test]
fn taking_over_from_bots_seats_the_player_and_is_recorded() {
    let mut playback = Playback::new(duel(1, 2).recording).unwrap();
    playback.seek_turn(2).unwrap();
    let mut game = Game::take_over(&playback).unwrap();
    assert_eq!(Vec::from_iter(game.seats().local()), [1]);
    assert!(game.is_local_turn());
    game.submit(fire(1));
    game.play_until(|world| world.turn == 3);
    assert_eq!(replayed_hash(game.recording()), game.world().hash());
}

#[test]
fn a_floor_that_cannot_be_built_changes_nothing() {
    let mut game = Game::new(world(Mode::Dungeon, &[ROOKIE], 1));
    game.play_until(|world| world.tick == 30);
    let before = game.world().hash();
    assert!(game.descend(|_| anyhow::bail!("spoiled")).is_err());
    assert_eq!(game.world().hash(), before);

    game.descend(|setup| Assets::base().dungeon(setup)).unwrap();
    game.play_until(|world| world.tick == 30);
    assert_eq!(game.world().setup.floor, 2);
    assert_eq!(replayed_hash(game.recording()), game.world().hash());
}
