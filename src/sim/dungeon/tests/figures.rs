//! Measures the ace, and some dull ways to play, on the designed floors, for docs/dungeon.md.
//! It takes minutes: `cargo test --release figures -- --ignored --nocapture`.

use glam::Vec3Swizzles;

use super::*;
use crate::bots::Bots;
use crate::game::Game;
use crate::sim::{Skill, TICKS_PER_SECOND};

const SEEDS: std::ops::Range<u64> = 1000..1010;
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

#[derive(Clone, Copy, Debug)]
enum Dullard {
    /// Backs away from the nearest enemy, and fires both weapons straight at it.
    Backer,
    /// Never moves, and fires both weapons as the turret spins.
    Spinner,
    /// Drives round and round, and fires both weapons as the turret spins.
    Circler,
}

impl Dullard {
    fn actions(self, world: &World) -> [Action; 4] {
        let here = world.tanks[0].position;
        let nearest = (world.dungeon.enemies.iter())
            .min_by_key(|enemy| enemy.position.distance(here).to_bits());
        let way = nearest.map_or(Vec2::ZERO, |enemy| {
            (enemy.position - here).xz().normalize_or_zero()
        });
        let (steering, yaw) = match self {
            Dullard::Backer => (-way, yaw_of(way)),
            Dullard::Spinner => (Vec2::ZERO, world.tick as f32 * 3.1),
            Dullard::Circler => (
                crate::sim::bearing(world.tick as f32 * 1.3),
                world.tick as f32 * -3.1,
            ),
        };
        [
            Action::Drive(steering),
            level_aim(yaw),
            Action::Trigger(true),
            Action::Fire,
        ]
    }

    /// It plays the locked rooms, and the ace does all the rest for it. Gives whether the floor
    /// was won, and the tanks that were lost.
    fn play(self, assets: &mut Assets, floor: u32, seed: u64) -> (bool, usize) {
        let setup = Setup {
            floor,
            ..Setup::new(Mode::Dungeon, &[Controller::Bot(Skill::Ace)], seed)
        };
        let (mut world, mut bots, mut events) =
            (assets.dungeon(&setup).unwrap(), Bots::default(), Vec::new());
        (world.dungeon.locks).retain(|lock| !lock.is_dare);
        while world.outcome().is_none() {
            let mut commands = Vec::new();
            match world.dungeon.shut_lock() {
                Some(_) => commands.extend(
                    self.actions(&world)
                        .map(|action| Command { tank: 0, action }),
                ),
                None => bots.think(&world, &mut commands),
            }
            world.step(&commands, &mut events);
        }
        let lost = events
            .iter()
            .filter(|event| matches!(event, Event::TankDestroyed { .. }));
        (world.outcome().unwrap().winner.is_some(), lost.count())
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_dull_way_to_play_loses_a_tank_on_every_floor() {
    let (mut assets, mut is_met) = (Assets::base(), true);
    for dullard in [Dullard::Backer, Dullard::Spinner, Dullard::Circler] {
        let results =
            Vec::from_iter((1..=10).map(|floor| dullard.play(&mut assets, floor, SEEDS.start)));
        println!("{dullard:?}, as (won, tanks lost) on each floor: {results:?}");
        is_met &= results.iter().all(|&(_, lost)| lost > 0);
    }
    assert!(is_met);
}
