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

#[test]
fn the_ace_finishes_every_designed_floor_by_way_of_its_checkpoint() {
    let mut assets = Assets::base();
    let floors = assets.floor_names().len() as u32;
    assert!(floors >= 5);
    for floor in 1..=floors {
        let mut game = start(&mut assets, &[ACE], floor);
        assert!(!game.world().dungeon.checkpoints.is_empty());
        play(&mut game, u64::MAX);
        assert_eq!(
            game.world().outcome().unwrap().winner,
            Some(0),
            "floor {floor}"
        );
        assert!(game.world().dungeon.checkpoints.is_empty());
    }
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
    let spoilers: [fn(&mut crate::sim::world::dungeon::Dungeon); 4] = [
        |dungeon| dungeon.enemies[0].kind = 99,
        |dungeon| dungeon.exit = 1 << 20,
        |dungeon| dungeon.drivers.clear(),
        |dungeon| Arc::make_mut(&mut dungeon.grid).columns = 0,
    ];
    for spoil in spoilers {
        let mut save = start(&mut Assets::base(), &[ACE], 1).save().clone();
        spoil(&mut save.world.dungeon);
        assert!(Save::from_bytes(&save.to_bytes().unwrap()).is_err());
    }
}

#[test]
fn bots_that_cannot_get_on_give_up() {
    let mut run = Run::of("##### #@.X# #####", &[ACE]);
    run.wait(121.0);
    assert_eq!(run.world.outcome().unwrap().winner, None);
}
