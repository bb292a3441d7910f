//! Replays and saves, of matches played by chance.

use super::*;
use crate::fixtures::edited;
use crate::storage::NewerFormat;

/// Commands that depend on the tick alone, so that a match can be taken up at any point.
fn commands_at(world: &World) -> Vec<Command> {
    let mut rng = SimRng::new(world.tick);
    let weapon = rng.below(world.rules.weapons.len());
    let action = match rng.below(12) {
        0 => Action::Fire,
        1 => Action::Select(weapon),
        2 => Action::Drive(Vec2::new(rng.either_way(1.0), rng.either_way(1.0))),
        3 => Action::LeaveShop,
        4..8 => Action::Buy(Ware::Weapon(weapon)),
        _ => Action::Aim(aim(
            rng.between(-10.0, 60.0),
            rng.either_way(180.0),
            rng.between(5.0, 30.0),
        )),
    };
    vec![Command {
        tank: rng.below(world.tanks.len()),
        action,
    }]
}

fn new_match() -> Save {
    let mut level = terrain(8, |point| 0.5 + point.x.sin() * 0.2);
    level.blocks.count = 60;
    level
        .movers
        .push(fan(vec3(0.0, 9.0, 0.0), vec3(9.0, 2.0, 0.3), 100.0));
    let world = seeded_world(
        level,
        &Setup {
            wind: true,
            ..people(Mode::Tournament, 3, 11)
        },
    )
    .unwrap();
    Save::new(world)
}

fn play_until(game: &mut Save, is_done: impl Fn(&World) -> bool) -> Vec<Event> {
    let mut events = Vec::new();
    while game.world.outcome().is_none() && !is_done(&game.world) {
        let commands = commands_at(&game.world);
        game.recording.step(&mut game.world, &commands, &mut events);
    }
    events
}

fn finished_match() -> (Save, Vec<Event>) {
    let mut game = new_match();
    let events = play_until(&mut game, |_| false);
    (game, events)
}

fn play_back(bytes: &[u8]) -> anyhow::Result<(World, Vec<Event>)> {
    let (mut playback, mut events) = (Playback::new(Recording::from_bytes(bytes)?)?, Vec::new());
    while playback.step(&mut events)? {}
    Ok((playback.world().clone(), events))
}

#[test]
fn a_replay_of_several_rounds_gives_the_same_events() {
    let (game, events) = finished_match();
    let (world, replayed) = play_back(&game.recording.to_bytes().unwrap()).unwrap();
    assert_eq!((world.round, world.hash()), (3, game.world.hash()));
    assert!(replayed == events);
}

#[test]
fn saving_and_resuming_at_any_moment_changes_nothing() {
    let (expected, _) = finished_match();
    let mut game = new_match();
    let stride = expected.world.tick / 14;
    while game.world.outcome().is_none() {
        let stop = game.world.tick + stride;
        play_until(&mut game, |world| world.tick == stop);
        game = Save::from_bytes(&game.to_bytes().unwrap()).unwrap();
    }
    assert_eq!(game.world.hash(), expected.world.hash());
    assert_eq!(
        play_back(&game.recording.to_bytes().unwrap())
            .unwrap()
            .0
            .hash(),
        expected.world.hash()
    );
}

#[test]
fn a_recording_that_stops_at_a_shot_shows_how_the_shot_ends() {
    let mut game = new_match();
    play_until(&mut game, |world| world.phase == Phase::Flying);
    let (world, _) = play_back(&game.recording.to_bytes().unwrap()).unwrap();
    assert_eq!((world.turn, world.phase), (2, Phase::Aiming));
}

#[test]
fn a_replay_can_span_levels() {
    let mut game = new_match();
    play_until(&mut game, |world| world.turn == 3);
    game.world = seeded_world(Level::with_blocks(40), &people(Mode::Classic, 2, 1)).unwrap();
    game.recording.continue_from(&game.world);
    play_until(&mut game, |world| world.turn == 3);
    let (world, _) = play_back(&game.recording.to_bytes().unwrap()).unwrap();
    assert_eq!(
        (&world.level, world.hash()),
        (&game.world.level, game.world.hash())
    );
}

#[test]
fn seeking_and_taking_over_continue_the_same_match() {
    let (finished, _) = finished_match();
    let mut playback = Playback::new(finished.recording).unwrap();
    for turn in [playback.last_turn(), 2, playback.last_turn() / 2] {
        let mut expected = new_match();
        play_until(&mut expected, |world| world.turn == turn);
        playback.seek_turn(turn).unwrap();
        assert_eq!(playback.world().hash(), expected.world.hash());
        assert_eq!(playback.ticks(), (expected.world.tick, finished.world.tick));
    }
    let mut game = playback.take_over();
    play_until(&mut game, |_| false);
    assert_eq!(
        play_back(&game.recording.to_bytes().unwrap())
            .unwrap()
            .0
            .hash(),
        finished.world.hash()
    );
}

#[test]
fn a_mismatch_names_its_turn() {
    let mut game = new_match();
    play_until(&mut game, |world| world.turn == 4);
    game.world.tanks[0].money += 1;
    play_until(&mut game, |world| world.turn == 7);
    let error = play_back(&game.recording.to_bytes().unwrap()).unwrap_err();
    assert!(error.to_string().contains("at turn 4 "), "{error}");
}

#[test]
fn bad_files_are_refused_with_the_cause() {
    let game = new_match();
    let good = game.recording.to_bytes().unwrap();
    let with = |pointer: &str, value: u32| {
        edited(&good, |json| {
            *json.pointer_mut(pointer).unwrap() = value.into()
        })
    };
    let cases = [
        (Vec::new(), "not a Bankshot replay"),
        (good[..good.len() - 5].to_vec(), "cut short"),
        (game.to_bytes().unwrap(), "it is a save, not a replay"),
        (with("/format", 2), "newer Bankshot"),
        (with("/content/chapters/0/start/level", 1), "lacks a level"),
        (
            with("/content/chapters/0/start/world/active_tank", 3),
            "its tanks",
        ),
        (
            with("/content/chapters/0/start/world/tanks/0/weapon", 99),
            "unknown weapon",
        ),
        (
            with("/content/chapters/0/start/world/blocks/slots/0/0", 9),
            "no known kind",
        ),
        (with("/content/levels/0/mesh/triangles/0/0", 999), "vertex"),
    ];
    for (bytes, cause) in cases {
        let error = Recording::from_bytes(&bytes).unwrap_err();
        assert!(format!("{error:#}").contains(cause), "{error:#}");
        assert_eq!(error.is::<NewerFormat>(), cause == "newer Bankshot");
    }
}
