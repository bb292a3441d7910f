//! Whatever the game writes, it reads: the check of a stored world refuses nothing that play reaches.

use crate::fixtures::fresh_saves;
use crate::game::Game;
use crate::sim::{Save, StoredSave};

#[test]
fn every_puzzle_and_room_passes_the_check_in_mid_play() {
    for Save { world, .. } in fresh_saves() {
        let mut game = Game::showing_solution(world);
        for _ in 0..40 {
            let next = game.world().tick + 17;
            game.play_until(|world| world.tick == next);
            if let Err(error) = StoredSave::of(game.save()).checked() {
                panic!("{error:#}, in {:?}", game.world().setup);
            }
        }
    }
}
