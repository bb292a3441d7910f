//! Measures the ace, and some dull ways to play, on the designed floors, for docs/dungeon.md.
//!
//! To try other numbers with no rebuild, set `BANKSHOT_TUNING_PACK` to a pack's folder. To try other
//! seeds, set `BANKSHOT_SEEDS` to a range such as `50..53`.

use std::ops::Range;

use glam::Vec3Swizzles;

use super::*;
use crate::bots::Bots;
use crate::sim::{Skill, bearing};

/// What happened on one floor, or on several.
#[derive(Debug, Default)]
struct Tally {
    wins: usize,
    tanks_lost: usize,
    seconds: u64,
    kills: usize,
    banked: usize,
}

/// What a dull player does in every tick: how it steers, and the yaw along which it fires.
type DullPlay = fn(&World) -> (Vec2, f32);

fn assets() -> Assets {
    Assets::load(std::env::var_os("BANKSHOT_TUNING_PACK").as_slice()).unwrap()
}

fn seeds() -> Range<u64> {
    let range = std::env::var("BANKSHOT_SEEDS").unwrap_or("2000..2010".to_owned());
    let (start, end) = range.split_once("..").expect("a range such as 50..53");
    start.parse().unwrap()..end.parse().unwrap()
}

/// The ace plays a floor. A dull player, if there is one, takes over in the locked rooms.
fn play(assets: &mut Assets, floor: u32, seed: u64, dull: Option<DullPlay>, tally: &mut Tally) {
    let setup = Setup {
        floor,
        ..Setup::new(Mode::Dungeon, &[Controller::Bot(Skill::Ace)], seed)
    };
    let (mut world, mut bots) = (assets.dungeon(&setup).unwrap(), Bots::default());
    if dull.is_some() {
        world.dungeon.locks.retain(|lock| !lock.is_dare);
    }
    let mut events = Vec::new();
    while world.outcome().is_none() {
        let mut commands = Vec::new();
        if let Some(dull) = dull.filter(|_| world.dungeon.shut_lock().is_some()) {
            let (steering, yaw) = dull(&world);
            let actions = [
                Action::Drive(steering),
                level_aim(yaw),
                Action::Trigger(true),
                Action::Fire,
            ];
            commands.extend(actions.map(|action| Command { tank: 0, action }));
        } else {
            bots.think(&world, &mut commands);
        }
        world.step(&commands, &mut events);
    }
    for event in events {
        match event {
            Event::TankDestroyed { .. } => tally.tanks_lost += 1,
            Event::Dungeon(DungeonEvent::EnemyDestroyed {
                tank: Some(_),
                is_banked,
                ..
            }) => {
                tally.kills += 1;
                tally.banked += usize::from(is_banked);
            }
            _ => {}
        }
    }
    let is_won = world.outcome().unwrap().winner.is_some();
    assert!(
        is_won || world.dungeon.spares == 0,
        "it gave up with spare tanks, on floor {floor} of seed {seed}"
    );
    tally.wins += usize::from(is_won);
    tally.seconds += world.tick / u64::from(ticks_in(1.0));
}

/// Prints and gives each floor's tally over all the seeds.
fn play_every_floor(dull: Option<DullPlay>) -> Vec<Tally> {
    let (mut assets, seeds) = (assets(), seeds());
    println!("Summed over seeds {seeds:?}:");
    Vec::from_iter((1..=10).map(|floor| {
        let mut tally = Tally::default();
        for seed in seeds.clone() {
            play(&mut assets, floor, seed, dull, &mut tally);
        }
        println!("floor {floor:2}: {tally:?}");
        tally
    }))
}

#[test]
#[ignore = "a benchmark"]
fn the_ace_finishes_each_floor_four_times_in_five_and_banks_a_fifth_of_its_kills() {
    for tally in play_every_floor(None) {
        assert!(5 * tally.wins >= 4 * seeds().count() && 5 * tally.banked >= tally.kills);
    }
}

fn assert_wins_at_most_four_floors_in_ten(dull: DullPlay) {
    let tallies = play_every_floor(Some(dull));
    assert!(tallies.iter().map(|tally| tally.wins).sum::<usize>() <= 4 * seeds().count());
}

#[test]
#[ignore = "a benchmark"]
fn backing_away_and_firing_straight_loses_most_floors() {
    assert_wins_at_most_four_floors_in_ten(|world| {
        let here = world.tanks[0].position;
        let ways = (world.dungeon.enemies.iter()).map(|enemy| enemy.position - here);
        let nearest = ways.min_by_key(|way| way.length().to_bits());
        let way = nearest.unwrap_or_default().xz().normalize_or_zero();
        (-way, yaw_of(way))
    });
}

#[test]
#[ignore = "a benchmark"]
fn standing_and_firing_blind_loses_most_floors() {
    assert_wins_at_most_four_floors_in_ten(|world| (Vec2::ZERO, world.tick as f32 * 3.1));
}

#[test]
#[ignore = "a benchmark"]
fn circling_and_firing_blind_loses_most_floors() {
    assert_wins_at_most_four_floors_in_ten(|world| {
        (bearing(world.tick as f32 * 1.3), world.tick as f32 * -3.1)
    });
}
