//! What the solver finds is checked by playing it as a stored solution.

use super::*;
use crate::assets::Assets;
use crate::sim::Puzzle;

/// Checks that the solution wins, if there is one.
fn solved(puzzle: Puzzle, tries: usize) -> Findings {
    let rules = Assets::base().rules().unwrap();
    let level = puzzle.plain_level(&rules).unwrap().into();
    let setup = Setup::for_puzzle("test", puzzle, Controller::Human);
    let world = World::new(level, rules, &setup).unwrap();
    let findings = solve(&world, tries, &mut |_| ControlFlow::Continue(()));
    assert_eq!(
        world.is_won_by(&findings.solution),
        !findings.solution.is_empty()
    );
    findings
}

/// A small room whose slime ends a flight soon, so that the search is quick.
fn walled(more: &str) -> Puzzle {
    let text = format!(
        "title = ''\nlesson = ''\nrevision = 2\nsize = [12, 6, 20]\npar = 2\n\
         weapons = {{ shell = 3 }}\ntank = [0, 7]\ntargets = [[0, -7]]\n\
         surfaces = {{ floor = 'slime', walls = 'slime', ceiling = 'slime' }}\n{more}"
    );
    toml::from_str(&text).unwrap()
}

#[test]
fn one_shot_opens_the_door_for_the_next() {
    // It is too slow for the same shell to bounce through.
    let findings = solved(
        walled(
            "doors = [{ material = 'metal', position = [0, 3, 0], size = [12, 40, 1], switch = 'a', slide = [0, 23.1, 0], seconds = 9 }]\n\
             gadgets.switches = [{ name = 'a', position = [-6, 3, 3], facing = [1, 0, 0] }]",
        ),
        USUAL_TRIES,
    );
    assert_eq!((findings.solution.len(), findings.leeway.len()), (2, 2));
    assert!(findings.winning_share > 0.0 && findings.winning_share < 0.5);
}

#[test]
fn a_sealed_target_has_no_solution() {
    let sealed = "walls = [{ material = 'metal', position = [0, 3, 0], size = [12, 6, 1] }]";
    let findings = solved(walled(sealed), 1000);
    assert_eq!((findings.solution.len(), findings.winning_share), (0, 0.0));
    assert!((1000..2000).contains(&findings.tried));
}
