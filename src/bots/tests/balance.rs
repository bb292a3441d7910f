//! How well each bot plays, how long it takes, and whether the weapons are fairly matched.

use super::*;

/// Each seed is played twice, with sides swapped. A draw is not a win.
fn check_ladder(mode: Mode, duels: u64, min_share: f32) {
    let hall = room("hall");
    for (better, worse) in [(Skill::Gunner, Skill::Rookie), (Skill::Ace, Skill::Gunner)] {
        let is_won = |duel: &u64| {
            let side = *duel as usize % 2;
            let mut skills = [worse; 2];
            skills[side] = better;
            winner_of(hall(&bots(mode, &skills, duel / 2))) == Some(side)
        };
        let wins = (0..duels).filter(is_won).count();
        println!("{mode:?}: {better:?} beat {worse:?} in {wins} of {duels}");
        assert!(wins as f32 >= min_share * duels as f32);
    }
}

#[test]
fn each_bot_beats_the_one_below_in_a_sample() {
    check_ladder(Mode::Classic, 40, 0.6);
}

/// How duels between equals go.
#[derive(Debug, Default)]
struct Pace {
    shots: f32,
    aiming_ticks: f32,
    flying_ticks: f32,
    bounces: f32,
    banked_hits: f32,
    crushes: f32,
    minutes: f32,
}

fn pace(mode: Mode, skill: Skill, duels: u64) -> Pace {
    let (hall, mut pace, mut has_bounced) = (room("hall"), Pace::default(), false);
    for seed in 0..duels {
        let end = play(
            hall(&Setup {
                rounds: 1,
                ..bots(mode, &[skill; 2], seed)
            }),
            |world, events| {
                pace.aiming_ticks += f32::from(world.phase == Phase::Aiming);
                pace.flying_ticks += f32::from(!world.projectiles.is_empty());
                for event in events {
                    match *event {
                        Event::Fired { .. } => {
                            (pace.shots, has_bounced) = (pace.shots + 1.0, false)
                        }
                        Event::Bounced { .. } => {
                            (pace.bounces, has_bounced) = (pace.bounces + 1.0, true)
                        }
                        Event::Damaged { tank, by, .. } if tank == by => {}
                        Event::Damaged {
                            cause: Cause::Direct,
                            ..
                        } => pace.banked_hits += f32::from(has_bounced),
                        Event::Damaged {
                            cause: Cause::Crush,
                            ..
                        } => pace.crushes += 1.0,
                        _ => {}
                    }
                }
            },
        );
        pace.minutes += end.tick as f32 / 3600.0;
    }
    let (duels, shots) = (duels as f32, pace.shots);
    println!(
        "{mode:?} {skill:?}: {:.1} shots and {:.1} min a duel, with {:.1} banked hits and {:.1} crushes; {:.1} s to aim, {:.1} s in flight, {:.1} bounces",
        shots / duels,
        pace.minutes / duels,
        pace.banked_hits / duels,
        pace.crushes / duels,
        pace.aiming_ticks / shots / 60.0,
        pace.flying_ticks / shots / 60.0,
        pace.bounces / shots,
    );
    pace
}

#[test]
fn the_ace_banks_shots_and_drops_stacks() {
    let pace = pace(Mode::Tournament, Skill::Ace, 6);
    assert!(pace.banked_hits >= 3.0 && pace.crushes >= 3.0, "{pace:?}");
}

#[test]
fn an_ace_finds_the_range_before_it_fires_its_nova() {
    let hall = room("hall");
    let mut shots_before = Vec::new();
    for seed in 0..3 {
        let mut world = hall(&Setup {
            rounds: 1,
            ..bots(Mode::Tournament, &[Skill::Ace; 2], seed)
        });
        let nova = world.rules.weapon_named("nova").unwrap();
        world.tanks[0].ammunition[nova] = Some(1);
        let mut weapons = Vec::new();
        play(world, |_, events| {
            for event in events {
                if let Event::Fired {
                    tank: 0, weapon, ..
                } = *event
                {
                    weapons.push(weapon);
                }
            }
        });
        shots_before.extend(weapons.iter().position(|&weapon| weapon == nova));
    }
    assert!(shots_before.iter().min() >= Some(&2), "{shots_before:?}");
}

#[test]
fn a_player_who_never_aims_seldom_beats_the_rookie() {
    const DUELS: u64 = 100;
    let hall = room("hall");
    let is_won = |seed: &u64| {
        let players = [Controller::Human, Controller::Bot(Skill::Rookie)];
        let mut game = Game::new(hall(&Setup::new(Mode::Classic, &players, *seed)));
        while game.world().outcome().is_none() {
            let (tank, action) = (0, Action::Fire);
            game.submit(Command { tank, action });
            game.tick();
        }
        game.world().outcome().unwrap().winner == Some(0)
    };
    let wins = (0..DUELS).filter(is_won).count() as u64;
    println!("{wins} of {DUELS}");
    assert!(wins <= DUELS / 4, "{wins} of {DUELS}");
}

/// Wins in so many duels, each seed played from both sides. A Tournament tours the rooms.
fn lobber_wins(mode: Mode, other: Skill, duels: u64) -> u64 {
    let mut assets = Assets::base();
    let rooms = assets.room_names();
    let is_won = |duel: &u64| {
        let side = *duel as usize % 2;
        let mut skills = [other; 2];
        skills[side] = Skill::Lobber;
        let setup = bots(mode, &skills, duel / 2);
        winner_of(assets.tour(Assets::DEFAULT_ROOM, &rooms, &setup).unwrap()) == Some(side)
    };
    let wins = (0..duels).filter(is_won).count() as u64;
    println!("{mode:?}: Lobber beat {other:?} in {wins} of {duels}");
    wins
}

#[test]
fn the_lobber_beats_the_rookie_in_a_sample() {
    assert!(lobber_wins(Mode::Classic, Skill::Rookie, 30) > 15);
}

mod benchmarks {
    use super::*;

    #[test]
    #[ignore = "a benchmark"]
    fn each_bot_beats_the_one_below_in_seven_of_ten_duels() {
        check_ladder(Mode::Classic, 100, 0.7);
        check_ladder(Mode::Tournament, 40, 0.7);
    }

    #[test]
    #[ignore = "a benchmark"]
    fn lobbing_wins_in_classic_but_not_in_a_tournament() {
        assert!(lobber_wins(Mode::Classic, Skill::Rookie, 100) > 50);
        assert!(lobber_wins(Mode::Tournament, Skill::Gunner, 40) <= 6);
    }

    #[test]
    #[ignore = "a benchmark"]
    fn turns_are_brisk_and_flights_readable() {
        for mode in [Mode::Classic, Mode::Tournament] {
            for skill in [Skill::Rookie, Skill::Gunner, Skill::Ace] {
                let pace = pace(mode, skill, 20);
                assert!(
                    (60.0..180.0).contains(&(pace.aiming_ticks / pace.shots)),
                    "{pace:?}"
                );
                assert!(
                    (60.0..300.0).contains(&(pace.flying_ticks / pace.shots)),
                    "{pace:?}"
                );
            }
        }
    }

    /// An ace with a bundle of one weapon meets an ace with shells alone, and chooses freely.
    #[test]
    #[ignore = "a benchmark"]
    fn no_weapon_is_useless_or_always_best() {
        const DUELS: u64 = 100;
        let hall = room("hall");
        let rules = Assets::base().rules().unwrap();
        let mut faults = Vec::new();
        for (index, weapon) in rules.weapons.iter().enumerate().skip(Weapon::SHELL + 1) {
            let (mut wins, mut fired) = (0, 0);
            for duel in 0..DUELS {
                let side = duel as usize % 2;
                let mut world = hall(&Setup {
                    rounds: 1,
                    ..bots(Mode::Tournament, &[Skill::Ace; 2], duel / 2)
                });
                world
                    .tanks
                    .iter_mut()
                    .for_each(|tank| tank.ammunition[Weapon::SHELL + 1..].fill(Some(0)));
                world.tanks[side].ammunition[index] = Some(weapon.bundle);
                let is_its_shot = |event: &&Event| matches!(**event, Event::Fired { tank, weapon, .. } if tank == side && weapon == index);
                let end = play(world, |_, events| {
                    fired += events.iter().filter(is_its_shot).count()
                });
                wins += u64::from(end.outcome().unwrap().winner == Some(side));
            }
            let (name, shots) = (&weapon.name, fired as f32 / DUELS as f32);
            println!("{name:<10} won {wins} of {DUELS}; fired {shots:.1} times a duel");
            if shots < 0.5 || !(53..=85).contains(&(wins * 100 / DUELS)) {
                faults.push(name);
            }
        }
        assert!(faults.is_empty(), "{faults:?}");
    }
}
