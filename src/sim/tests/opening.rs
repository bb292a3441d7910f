//! A player who fires at once is not hurt.

use super::*;

/// Fires as the active tank is aimed, and plays on to the next turn.
fn hurts_shooter(world: &mut World) -> bool {
    let shooter = world.active_tank;
    let Tank { weapon, aim, .. } = world.tanks[shooter];
    !harm_to(shooter, &world.play_turn(weapon, aim, |_| {})).is_empty()
}

#[test]
fn no_opening_aim_hurts_the_shooter_but_the_first_rules_keep_theirs() {
    let mut assets = Assets::base();
    let (level, rules) = (
        assets.room("foundry").unwrap().level,
        assets.rules().unwrap(),
    );
    let mut hurt_by_first_rules = 0;
    for seed in 0..30 {
        let setup = people(Mode::Classic, 4, seed);
        let mut world = World::new(level.clone(), rules.clone(), &setup).unwrap();
        let mut old = world.clone();
        old.revision = Revision::FIRST;
        while world.turn <= 4 && world.tanks[world.active_tank].shots_fired == 0 {
            assert!(!hurts_shooter(&mut world), "seed {seed}");
        }
        while old.turn <= 4 && old.tanks[old.active_tank].shots_fired == 0 {
            let aim = old.tanks[old.active_tank].aim;
            assert!(old.turn == 1 || (aim.pitch, aim.power) == (45.0, 25.0));
            hurt_by_first_rules += u32::from(hurts_shooter(&mut old));
        }
    }
    assert!(hurt_by_first_rules > 0);
}

#[test]
fn no_puzzle_opens_with_an_aim_that_hurts_or_wins() {
    let mut assets = Assets::base();
    for name in assets.puzzle_names() {
        let (puzzle, level) = assets.puzzle(&name).unwrap();
        let setup = Setup::for_puzzle(&name, puzzle, Controller::Human);
        let mut world = World::new(level, assets.rules().unwrap(), &setup).unwrap();
        assert!(!hurts_shooter(&mut world), "{name}");
        assert!(
            world.outcome().is_none_or(|it| it.winner.is_none()),
            "{name}"
        );
    }
}
