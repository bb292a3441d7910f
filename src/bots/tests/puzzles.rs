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
