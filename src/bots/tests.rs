//! Whole matches between bots, with the shipped rules and rooms.
//!
//! The long runs behind the figures in docs/rules.md are ignored by default:
//! `cargo test --release bots:: -- --ignored --nocapture`.

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::*;
use crate::assets::Assets;
use crate::sim::{
    Cause, Event, Level, MaterialIndex, Mode, Recording, Save, Setup, TICKS_PER_SECOND, Weapon,
};

const HOUR_TICKS: u64 = 3600 * TICKS_PER_SECOND as u64;

fn bots(mode: Mode, skills: &[Skill], seed: u64) -> Setup {
    Setup::new(
        mode,
        &skills
            .iter()
            .map(|&skill| Controller::Bot(skill))
            .collect::<Vec<_>>(),
        seed,
    )
}

/// Makes worlds in one room, which is loaded once.
fn room(name: &str) -> impl Fn(&Setup) -> World + use<> {
    let mut assets = Assets::base();
    let (level, rules) = (assets.room(name).unwrap().level, assets.rules().unwrap());
    move |setup| World::new(Arc::clone(&level), Arc::clone(&rules), setup).unwrap()
}

/// Plays to the end, and calls `watch` after each tick.
fn play(mut world: World, mut crew: Crew, mut watch: impl FnMut(&World, &[Event])) -> World {
    while world.outcome().is_none() {
        assert!(
            world.tick < HOUR_TICKS,
            "this match does not end: {:?}",
            world.setup
        );
        let events = crew.play(&mut world);
        watch(&world, &events);
    }
    world
}

fn winner_of(world: World) -> Option<TankIndex> {
    play(world, Crew::default(), |_, _| ())
        .outcome()
        .unwrap()
        .winner
}

fn check_matches_end(matches: u64) {
    let rooms: Vec<_> = Assets::base()
        .room_names()
        .iter()
        .map(|name| room(name))
        .collect();
    let (mut draws, mut longest) = (0, 0);
    for seed in 0..matches {
        let mut dice = crate::sim::Dice::new(seed);
        let skills: Vec<Skill> = (0..2 + dice.below(7))
            .map(|_| [Skill::Rookie, Skill::Gunner, Skill::Ace][dice.below(3)])
            .collect();
        let mode = if dice.chance(0.25) {
            Mode::Tournament
        } else {
            Mode::Classic
        };
        let setup = Setup {
            rounds: 2,
            wind: true,
            ..bots(mode, &skills, seed)
        };
        let end = play(
            rooms[seed as usize % rooms.len()](&setup),
            Crew::default(),
            |world, _| {
                let (least, most) = world.level.bounds();
                for position in world
                    .projectiles
                    .iter()
                    .map(|shell| shell.position)
                    .chain(world.tanks.iter().map(|tank| tank.centre()))
                {
                    assert!(
                        position.cmpgt(least).all() && position.cmplt(most).all(),
                        "seed {seed}: {position} is outside"
                    );
                }
            },
        );
        draws += u32::from(end.outcome().unwrap().winner.is_none());
        longest = longest.max(end.turn);
    }
    println!("{matches} matches ended, {draws} of them drawn; the longest took {longest} turns");
}

#[test]
fn matches_end_and_no_shell_leaves_the_room() {
    check_matches_end(8);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_matches_end_and_no_shell_leaves_the_room() {
    check_matches_end(1000);
}

/// Each seed is played twice, with sides swapped. A draw is not a win.
fn check_ladder(mode: Mode, duels: u64, least_share: f32) {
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
        assert!(wins as f32 >= least_share * duels as f32);
    }
}

#[test]
fn each_bot_beats_the_one_below_in_a_sample() {
    check_ladder(Mode::Classic, 40, 0.6);
}

#[test]
#[ignore = "takes a minute"]
fn each_bot_beats_the_one_below_in_seven_of_ten_duels() {
    check_ladder(Mode::Classic, 200, 0.7);
    check_ladder(Mode::Tournament, 200, 0.7);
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
            Crew::default(),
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
#[ignore = "takes a while"]
fn turns_are_brisk_and_flights_readable() {
    for mode in [Mode::Classic, Mode::Tournament] {
        for skill in [Skill::Rookie, Skill::Gunner, Skill::Ace] {
            let pace = pace(mode, skill, 60);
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
#[ignore = "takes minutes"]
fn no_weapon_is_useless_or_always_best() {
    const DUELS: u64 = 200;
    let hall = room("hall");
    let rules = Assets::base().rules().unwrap();
    let mut faults = Vec::new();
    for (index, weapon) in rules.weapons.iter().enumerate() {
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
            world.tanks[side].ammunition[index] = (index != Weapon::SHELL).then_some(weapon.bundle);
            let is_its_shot = |event: &&Event| matches!(**event, Event::Fired { tank, weapon, .. } if tank == side && weapon == index);
            let end = play(world, Crew::default(), |_, events| {
                fired += events.iter().filter(is_its_shot).count()
            });
            wins += u64::from(end.outcome().unwrap().winner == Some(side));
        }
        let (name, shots) = (&weapon.name, fired as f32 / DUELS as f32);
        println!("{name:<10} won {wins} of {DUELS}; fired {shots:.1} times a duel");
        if index != Weapon::SHELL && !(shots >= 0.5 && (53..=85).contains(&(wins * 100 / DUELS))) {
            faults.push(name);
        }
    }
    assert!(faults.is_empty(), "{faults:?}");
}

#[test]
fn bots_shop_and_use_what_they_buy() {
    let (mut bought, mut used) = (0, 0);
    play(
        room("hall")(&bots(Mode::Tournament, &[Skill::Ace, Skill::Gunner], 1)),
        Crew::default(),
        |world, events| {
            for event in events {
                match *event {
                    Event::Bought { .. } => bought += 1,
                    Event::ItemUsed { .. } => used += 1,
                    Event::Fired { weapon, .. }
                        if world.rules.weapons[weapon].issued == 0 && weapon != Weapon::SHELL =>
                    {
                        used += 1
                    }
                    _ => {}
                }
            }
        },
    );
    assert!(bought >= 6 && used >= 4, "bought {bought}, used {used}");
}

#[test]
fn bots_that_are_walled_in_and_broke_still_finish() {
    let mut level = Level::empty(vec3(40.0, 10.0, 20.0));
    level
        .mesh
        .add_box(Vec3::Y * 5.0, vec3(16.0, 10.0, 20.0), MaterialIndex::STONE);
    let mut rules = Assets::base().rules().unwrap();
    let tuning = &mut Arc::make_mut(&mut rules).tuning;
    (
        tuning.tournament.round_money,
        tuning.tournament.win_money,
        tuning.tank.stalemate_turns,
    ) = (0, 0, 4);
    let setup = Setup {
        rounds: 2,
        ..bots(Mode::Tournament, &[Skill::Gunner; 2], 1)
    };
    assert_eq!(
        winner_of(World::new(Arc::new(level), rules, &setup).unwrap()),
        None
    );
}

#[test]
fn a_buried_bot_still_fires() {
    let mut world = room("hall")(&Setup {
        blocks: Some(0),
        ..bots(Mode::Practice, &[Skill::Rookie; 2], 3)
    });
    // A mason's shot straight up builds on the tank itself.
    let mason = Action::Select(world.rules.weapon_named("mason").unwrap());
    let straight_up = Action::Aim(Aim {
        pitch: 90.0,
        yaw: 0.0,
        power: 10.0,
    });
    world.step(
        &[mason, straight_up, Action::Fire].map(|action| Command { tank: 0, action }),
        &mut Vec::new(),
    );
    // Enough to outlive the fall of its own bricks.
    world.tanks[0].life = 300.0;
    let mut fired_from_under = false;
    play(world, Crew::default(), |world, events| {
        let pivot = world.tanks[0].pivot();
        let is_buried = || world.cast_ray(pivot, pivot + Vec3::Y).is_some();
        fired_from_under |= events
            .iter()
            .any(|event| matches!(event, Event::Fired { tank: 0, .. }))
            && is_buried();
    });
    assert!(fired_from_under);
}

#[test]
fn a_bot_brackets_its_target() {
    let mut world = room("hall")(&bots(Mode::Classic, &[Skill::Gunner; 2], 1));
    let errors = [0, 1, 2, 3].map(|shots| {
        world.tanks[0].shots_fired = shots;
        temper::Temper::of(Skill::Gunner).misjudgement(&world).power
    });
    assert!(
        errors
            .windows(2)
            .all(|pair| pair[0] * pair[1] < 0.0 && pair[1].abs() < pair[0].abs()),
        "{errors:?}"
    );
}

#[test]
fn a_match_saved_at_every_turn_goes_as_one_that_was_not() {
    let start = room("hall")(&Setup {
        rounds: 2,
        ..bots(Mode::Tournament, &[Skill::Ace, Skill::Gunner], 2)
    });
    let expected = play(start.clone(), Crew::default(), |_, _| ()).hash();
    let (mut game, mut crew) = (
        Save {
            recording: Recording::new(&start),
            world: start,
        },
        Crew::default(),
    );
    while game.world.outcome().is_none() {
        let mut commands = Vec::new();
        crew.think(&game.world, &mut commands);
        if game
            .recording
            .step(&mut game.world, &commands, &mut Vec::new())
        {
            (game, crew) = (
                Save::from_bytes(&game.to_bytes().unwrap()).unwrap(),
                Crew::default(),
            );
        }
    }
    assert_eq!(game.world.hash(), expected);
}

fn puzzles() -> Vec<(String, World)> {
    let mut assets = Assets::base();
    let rules = assets.rules().unwrap();
    let start = |name: String| {
        let (puzzle, level) = assets.puzzle(&name).unwrap();
        let setup = Setup::for_puzzle(&name, puzzle, Controller::Human);
        (name, World::new(level, Arc::clone(&rules), &setup).unwrap())
    };
    Assets::base()
        .puzzle_names()
        .into_iter()
        .map(start)
        .collect()
}

#[test]
fn every_puzzle_is_solved_in_par_by_its_stored_solution() {
    let puzzles = puzzles();
    assert!(puzzles.len() >= 20);
    for (name, world) in puzzles {
        let end = play(world, Crew::showing_solution(), |_, _| ());
        let (_, puzzle) = end.setup.puzzle.as_ref().unwrap();
        assert_eq!(
            (end.outcome().unwrap().winner, end.tanks[0].shots_fired),
            (Some(0), puzzle.par),
            "{name}"
        );
    }
}

#[test]
fn no_puzzle_is_won_by_firing_every_shot_without_aiming() {
    for (name, mut world) in puzzles() {
        while world.outcome().is_none() {
            assert!(world.tick < HOUR_TICKS, "{name} does not end");
            world.step(
                &[Command {
                    tank: 0,
                    action: Action::Fire,
                }],
                &mut Vec::new(),
            );
        }
        assert_eq!(world.outcome().unwrap().winner, None, "{name}");
    }
}
