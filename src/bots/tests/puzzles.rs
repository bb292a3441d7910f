//! The bundled puzzles can be solved, but not by luck.

use super::*;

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
        let end = crate::fixtures::played(world, |world| world.tick > HOUR_TICKS).world;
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

/// Those in which one shot prepares the next.
fn sequences() -> impl Iterator<Item = (String, World)> {
    puzzles().into_iter().skip(36).take(10)
}

#[test]
fn each_shot_of_a_sequence_is_needed_until_it_has_been_fired() {
    assert_eq!(sequences().count(), 10);
    for (name, world) in sequences() {
        let par = world.setup.puzzle.as_ref().unwrap().1.par;
        assert!(par > 1, "{name}");
        for fired in 0..par {
            let is_there =
                |world: &World| world.tanks[0].shots_fired == fired && world.phase == Phase::Aiming;
            let world = crate::fixtures::played(world.clone(), is_there).world;
            let needed = world.rest_of_solution().map(<[_]>::len);
            assert_eq!(needed, Some((par - fired) as usize), "{name}");
        }
    }
}

#[test]
#[ignore = "takes two minutes"]
fn the_solver_finds_no_single_shot_that_wins_a_sequence() {
    for (name, world) in sequences() {
        let findings = solver::solve(&world, solver::USUAL_TRIES, &mut |_| {
            std::ops::ControlFlow::Continue(())
        });
        assert!(findings.solution.len() > 1, "{name}: {findings:?}");
    }
}
