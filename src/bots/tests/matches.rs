//! Matches end, whatever corner a bot is in, and go the same way if saved.

use super::*;

fn check_matches_end(matches: u64) {
    let rooms: Vec<_> = Assets::base()
        .room_names()
        .iter()
        .map(|name| room(name))
        .collect();
    let (mut draws, mut longest) = (0, 0);
    for seed in 0..matches {
        let mut rng = crate::sim::SimRng::new(seed);
        let skills: Vec<Skill> = (0..2 + rng.below(7))
            .map(|_| [Skill::Rookie, Skill::Gunner, Skill::Ace][rng.below(3)])
            .collect();
        let mode = if rng.chance(0.25) {
            Mode::Tournament
        } else {
            Mode::Classic
        };
        let setup = Setup {
            rounds: 2,
            wind: true,
            ..bots(mode, &skills, seed)
        };
        let end = play(rooms[seed as usize % rooms.len()](&setup), |world, _| {
            let (min, max) = world.level.bounds();
            for position in world
                .projectiles
                .iter()
                .map(|shell| shell.position)
                .chain(world.tanks.iter().map(|tank| tank.centre()))
            {
                assert!(
                    position.cmpgt(min).all() && position.cmplt(max).all(),
                    "seed {seed}: {position} is outside"
                );
            }
        });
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
fn bots_shop_and_use_what_they_buy() {
    let (mut bought, mut used) = (0, 0);
    play(
        room("hall")(&bots(Mode::Tournament, &[Skill::Ace, Skill::Gunner], 1)),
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
    let straight_up = Action::Aim(Aim::new(90.0, 0.0, 10.0));
    world.step(
        &[mason, straight_up, Action::Fire].map(|action| Command { tank: 0, action }),
        &mut Vec::new(),
    );
    // Enough to outlive the fall of its own bricks.
    world.tanks[0].life = 300.0;
    let mut fired_from_under = false;
    play(world, |world, events| {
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
        skill_profile::SkillProfile::of(Skill::Gunner)
            .misjudgement(&world)
            .power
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
    let expected = play(start.clone(), |_, _| ()).hash();
    let mut game = Game::new(start);
    while game.world().outcome().is_none() {
        game.tick();
        if game.is_save_point() {
            game = Game::resume(Save::from_bytes(&game.save().to_bytes().unwrap()).unwrap());
        }
    }
    assert_eq!(game.world().hash(), expected);
}

mod benchmarks {
    use super::*;

    #[test]
    #[ignore = "a benchmark"]
    fn a_hundred_matches_end_and_no_shell_leaves_the_room() {
        check_matches_end(100);
    }
}
