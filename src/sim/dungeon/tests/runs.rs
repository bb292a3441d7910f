//! Whole floors, played by bots.

use super::*;
use crate::game::Game;
use crate::sim::{Playback, Recording, Save, Skill};

const ACE: Controller = Controller::Bot(Skill::Ace);

fn start(assets: &mut Assets, players: &[Controller], floor: u32) -> Game {
    let setup = Setup {
        floor,
        ..Setup::new(Mode::Dungeon, players, 1)
    };
    Game::new(assets.dungeon(&setup).unwrap())
}

fn play(game: &mut Game, ticks: u64) {
    game.play_until(|world| world.tick >= ticks);
}

/// `benchmarks.rs` measures every floor, on many seeds.
#[test]
fn the_ace_finishes_the_first_floor_and_the_last_by_way_of_their_checkpoints() {
    let mut assets = Assets::base();
    assert_eq!(assets.floor_names().len(), 10);
    for floor in [1, 10] {
        let mut game = start(&mut assets, &[ACE], floor);
        assert!(!game.world().dungeon.checkpoints.is_empty());
        play(&mut game, u64::MAX);
        assert_eq!(
            game.world().outcome().unwrap().winner,
            Some(0),
            "floor {floor}"
        );
        assert!(game.world().dungeon.checkpoints.is_empty());
        assert_eq!(
            game.events()
                .contains(&Event::Dungeon(DungeonEvent::RunWon)),
            floor == 10
        );
    }
}

#[test]
fn a_run_of_the_first_release_goes_down_and_is_equipped_for_the_floor_there() {
    let bytes = std::fs::read(crate::fixtures::sample_path("format-1/boss-fight.save")).unwrap();
    let mut game = Game::resume(Save::from_bytes(&bytes).unwrap());
    let floor = game.world().setup.floor;
    game.descend(|setup| Assets::base().dungeon(setup)).unwrap();
    let mut world = game.world().clone();
    assert!(world.revision.is_first());
    world.step(
        &[0, 1].map(|tank| Command {
            tank,
            action: Action::Pick(0),
        }),
        &mut Vec::new(),
    );
    assert!(!world.dungeon.is_picking() && world.dungeon.upgrades(1).len() == floor as usize);
    let mut game = Game::showing_solution(world);
    play(&mut game, 900);
    Save::from_bytes(&game.save().to_bytes().unwrap()).unwrap();
}

#[test]
fn a_save_goes_on_as_the_game_would_have_and_a_replay_crosses_floors() {
    let mut assets = Assets::base();
    let mut game = start(&mut assets, &[ACE; 2], 1);
    play(&mut game, 700);
    let mut resumed = Game::resume(Save::from_bytes(&game.save().to_bytes().unwrap()).unwrap());
    play(&mut game, u64::MAX);
    play(&mut resumed, u64::MAX);
    assert_eq!(resumed.world().hash(), game.world().hash());

    let score = game.world().dungeon.score;
    game.descend(|setup| assets.dungeon(setup)).unwrap();
    assert!(score > 0 && game.world().dungeon.score == score);
    play(&mut game, 700);
    let recording = Recording::from_bytes(&game.recording().to_bytes().unwrap()).unwrap();
    let mut playback = Playback::new(recording).unwrap();
    while playback.step(&mut Vec::new()).unwrap() {}
    assert_eq!(playback.world().hash(), game.world().hash());
}

#[test]
fn a_save_that_names_what_is_not_there_is_refused() {
    let spoilers: [fn(&mut crate::sim::world::dungeon::Dungeon); 7] = [
        |dungeon| dungeon.enemies[0].kind = 99,
        |dungeon| dungeon.exit = 1 << 20,
        |dungeon| dungeon.drivers.clear(),
        |dungeon| dungeon.loadouts[0].offer.push(99),
        |dungeon| dungeon.locks[0].door = 99,
        |dungeon| Arc::make_mut(&mut dungeon.locks[0].waves)[0].push((99, 1)),
        |dungeon| Arc::make_mut(&mut dungeon.grid).columns = 0,
    ];
    for spoil in spoilers {
        let mut save = start(&mut Assets::base(), &[ACE], 1).save().clone();
        spoil(&mut save.world.dungeon);
        assert!(Save::from_bytes(&save.to_bytes().unwrap()).is_err());
    }
}

#[test]
fn bots_that_cannot_get_on_try_every_spare_tank_before_they_give_up() {
    let mut run = Run::of("##### #@.X# #####", &[ACE]);
    while run.world.outcome().is_none() {
        run.act(&[]);
    }
    assert_eq!(
        (
            run.world.outcome().unwrap().winner,
            run.world.dungeon.spares
        ),
        (None, 0)
    );
}

#[test]
fn a_bot_stays_by_an_idle_person_and_plays_on_once_they_are_out() {
    let mut assets = Assets::base();
    for floor in [1, 5, 10] {
        let mut game = start(&mut assets, &[Controller::Human, ACE], floor);
        game.play_until(|world| {
            let [person, bot] = [0, 1].map(|tank| &world.tanks[tank]);
            assert!(
                person.position.distance(bot.position) < 24.0,
                "floor {floor}"
            );
            assert!(world.dungeon.shut_lock().is_none() && world.outcome().is_none());
            world.tick >= 900 || !person.is_alive()
        });
    }
    let mut run = Run::of("####### #@....# #....X# #######", &[Controller::Human, ACE]);
    (run.world.tanks[0].life, run.world.dungeon.spares) = (0.0, 0);
    let mut game = Game::new(run.world);
    play(&mut game, 900);
    assert_eq!(game.world().outcome().unwrap().winner, Some(1));
}

/// The ace's own mind drives the person's tank.
#[test]
fn an_escort_follows_a_person_through_a_floor_and_leaves_the_exit_to_them() {
    let mut assets = Assets::base();
    for floor in [1, 5, 10] {
        let mut world = start(&mut assets, &[Controller::Human, ACE], floor)
            .world()
            .clone();
        let (mut bots, mut ticks_near) = (crate::bots::Bots::default(), 0);
        while world.outcome().is_none() && world.tick < 20_000 {
            let (mut commands, mut as_bots) = (Vec::new(), world.clone());
            Arc::make_mut(&mut as_bots.setup).players[0].controller = ACE;
            bots.think(&as_bots, &mut commands);
            commands.retain(|command| command.tank == 0);
            bots.think(&world, &mut commands);
            world.step(&commands, &mut Vec::new());
            let metres = world.tanks[0].position.distance(world.tanks[1].position);
            ticks_near += u64::from(metres < 24.0);
        }
        assert_eq!(
            world.outcome().and_then(|end| end.winner),
            Some(0),
            "floor {floor}"
        );
        assert!(4 * ticks_near > 3 * world.tick, "floor {floor}");
    }
}
