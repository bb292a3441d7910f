//! The bundled puzzles can be solved, but not by luck.

use std::ops::{ControlFlow, Range};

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

/// The puzzles in which one shot prepares the next, by their places in the list.
const SEQUENCES: Range<usize> = 36..46;

#[test]
fn each_shot_of_a_sequence_is_needed_until_it_has_been_fired() {
    for (name, world) in puzzles().drain(SEQUENCES) {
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

mod benchmarks {
    use super::*;

    #[test]
    #[ignore = "a benchmark"]
    fn the_solver_meets_par_everywhere_and_wins_no_sequence_with_one_shot() {
        for (index, (name, world)) in puzzles().into_iter().enumerate() {
            let par = world.setup.puzzle.as_ref().unwrap().1.par as usize;
            let findings = solver::solve(&world, solver::USUAL_TRIES, &mut |_| {
                ControlFlow::Continue(())
            });
            let (shots, tried) = (findings.solution.len(), findings.tried);
            println!("{name}: {shots} shots for a par of {par}, after {tried} tries");
            let fewest = if SEQUENCES.contains(&index) { 2 } else { 1 };
            assert!(
                (fewest..=par).contains(&shots) && world.is_won_by(&findings.solution),
                "{name}"
            );
        }
    }
}
