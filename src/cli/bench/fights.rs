//! Finds the most crowded fights that the dungeon's floors really have, by letting two aces play them.

use anyhow::Result;

use crate::assets::Assets;
use crate::game::Game;
use crate::sim::{Command, Controller, Mode, Setup, Skill, TICKS_PER_SECOND, World};

const FLOORS: u32 = 10;
const MAX_FLOOR_SECONDS: u32 = 300;
pub const FIGHT_TICKS: usize = 5 * TICKS_PER_SECOND as usize;

/// A few seconds of play.
pub struct Fight {
    pub start: World,
    pub commands: Vec<Vec<Command>>,
    /// Those that are awake, on average.
    pub enemies: usize,
}

pub fn two_aces(assets: &mut Assets, floor: u32) -> Result<World> {
    let aces = Setup::new(Mode::Dungeon, &[Controller::Bot(Skill::Ace); 2], 1);
    assets.dungeon(&Setup { floor, ..aces })
}

impl Fight {
    pub fn most_crowded_of_each_floor() -> Result<Vec<Fight>> {
        let mut assets = Assets::base();
        (1..=FLOORS)
            .map(|floor| two_aces(&mut assets, floor).map(Fight::most_crowded))
            .collect()
    }

    fn most_crowded(world: World) -> Fight {
        let mut game = Game::new(world);
        let mut most = Fight::next(&mut game);
        let last_tick = u64::from(MAX_FLOOR_SECONDS * TICKS_PER_SECOND);
        while game.world().outcome().is_none() && game.world().tick < last_tick {
            most = std::cmp::max_by_key(most, Fight::next(&mut game), |fight| fight.enemies);
        }
        most
    }

    pub fn next(game: &mut Game) -> Fight {
        let (start, mut commands, mut awake) = (game.world().clone(), Vec::new(), 0);
        for _ in 0..FIGHT_TICKS {
            game.tick();
            commands.push(game.played().to_vec());
            // A floor that has ended costs nothing, however many it has.
            if game.world().outcome().is_none() {
                let enemies = game.world().dungeon.enemies.iter();
                awake += enemies.filter(|enemy| enemy.is_awake).count();
            }
        }
        Fight {
            start,
            commands,
            enemies: awake / FIGHT_TICKS,
        }
    }
}
