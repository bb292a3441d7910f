//! Measures the bots on the designed floors, for docs/dungeon.md. It takes minutes:
//! `cargo test --release figures -- --ignored --nocapture`.

use super::*;
use crate::game::Game;
use crate::sim::{Skill, TICKS_PER_SECOND};

const SEEDS: std::ops::Range<u64> = 1000..1020;
/// The rules take a tank from bots that have gained nothing for this long.
const STALL_TICKS: u64 = 120 * TICKS_PER_SECOND as u64;

#[derive(Default)]
struct Tally {
    wins: u64,
    stalls: u64,
    tanks_lost: u64,
    ticks: u64,
    kills: u64,
    banked: u64,
}

fn tally(assets: &mut Assets, skill: Skill, floor: u32) -> Tally {
    let mut tally = Tally::default();
    for seed in SEEDS {
        let setup = Setup {
            floor,
            ..Setup::new(Mode::Dungeon, &[Controller::Bot(skill)], seed)
        };
        let mut game = Game::new(assets.dungeon(&setup).unwrap());
        while game.world().outcome().is_none() {
            game.tick();
            let world = game.world();
            tally.stalls += u64::from(world.tick - world.dungeon.last_progress_tick == STALL_TICKS);
            for event in game.events() {
                match *event {
                    Event::TankDestroyed { .. } => tally.tanks_lost += 1,
                    Event::Dungeon(DungeonEvent::EnemyDestroyed {
                        tank: Some(_),
                        is_banked,
                        ..
                    }) => {
                        tally.kills += 1;
                        tally.banked += u64::from(is_banked);
                    }
                    _ => {}
                }
            }
        }
        let is_won = game.world().outcome().unwrap().winner.is_some();
        assert!(
            is_won || game.world().dungeon.spares == 0,
            "floor {floor} of seed {seed}"
        );
        tally.wins += u64::from(is_won);
        tally.ticks += game.world().tick;
    }
    tally
}

#[test]
#[ignore = "takes minutes"]
fn the_ace_finishes_four_in_five_of_each_floor_and_banks_a_fifth_of_its_kills() {
    let (mut assets, runs, mut is_met) = (Assets::base(), SEEDS.end - SEEDS.start, true);
    println!("floor  won of {runs}  stalls  tanks lost  seconds  kills banked");
    for floor in 1..=10 {
        let Tally {
            wins,
            stalls,
            tanks_lost,
            ticks,
            kills,
            banked,
        } = tally(&mut assets, Skill::Ace, floor);
        let (seconds, share) = (
            ticks / runs / u64::from(TICKS_PER_SECOND),
            100 * banked / kills,
        );
        println!("{floor:5} {wins:10} {stalls:7} {tanks_lost:11} {seconds:8} {share:12}%");
        is_met &= 5 * wins >= 4 * runs && 5 * banked >= kills;
    }
    assert!(is_met);
}
