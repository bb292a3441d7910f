//! The dialogs that interrupt or end a match, and the ways to play again that they offer.

use std::sync::Arc;

use super::{Battle, standings};
use crate::app::screens::dialog::Dialog;
use crate::app::screens::puzzles::{PuzzlesScreen, draw_stars};
use crate::app::{Context, Next, fresh_seed};
use crate::sim::{Mode, Outcome, Puzzle, Save, Setup, TankIndex, World};
use crate::ui::color;
use crate::view::hud::{player_color, team_letter};
use crate::view::soundtrack::InterfaceSound;

pub fn pause(world: &World) -> Dialog {
    let dialog = Dialog::pause().button("Start again", again(world));
    match &world.setup.puzzle {
        Some(_) => dialog.button("Show me", show_me(world)),
        None => dialog.line(format!("Seed {}", world.setup.seed)),
    }
    .with_options()
}

/// The result of a match that has just ended. A solved puzzle's stars are saved.
pub fn conclude(
    context: &mut Context,
    Save { world, recording }: &Save,
    outcome: Outcome,
    was_demonstration: bool,
) -> Dialog {
    let dialog = match (&world.setup.puzzle, outcome.winner) {
        (Some((_, puzzle)), _) if was_demonstration => Dialog::new("Your turn", color::AMBER)
            .line(recipe(puzzle))
            .button("Try it", again(world))
            .button("Show me again", show_me(world)),
        (Some((name, puzzle)), Some(_)) => solved(context, world, name, puzzle),
        (Some(_), None) => Dialog::new("Not solved", color::BAD)
            .line(if world.tanks[0].is_alive() {
                "You are out of shots."
            } else {
                "That was your own tank."
            })
            .button("Try again", again(world))
            .button("Show me", show_me(world)),
        (None, _) => {
            return match_result(world, outcome)
                .with_replay(recording)
                .with_exits();
        }
    };
    let list = |context: &mut Context| Next::open(PuzzlesScreen::new(context));
    dialog.button("All puzzles", list).with_exits()
}

fn match_result(world: &World, outcome: Outcome) -> Dialog {
    let dialog = match outcome.winner {
        Some(_) if world.setup.mode == Mode::Practice => {
            Dialog::new("All targets down", color::GOOD)
        }
        Some(winner) => Dialog::new(
            format!("{} wins", side_name(world, winner)),
            player_color(world, winner),
        ),
        None => Dialog::new("Draw", color::TEXT),
    };
    let ended = world.clone();
    dialog
        .illustration(standings::size(world), move |canvas, area| {
            standings::draw(canvas, area, &ended)
        })
        .button("Rematch", again(world))
}

fn solved(context: &mut Context, world: &World, name: &str, puzzle: &Puzzle) -> Dialog {
    let shots = world.tanks[0].shots_fired;
    let stars = puzzle.stars(shots);
    context.update_progress(|progress| progress.award(name, stars));
    context.soundtrack.play(InterfaceSound::Star);
    let plural = if shots == 1 { "" } else { "s" };
    let mut dialog = Dialog::new("Solved", color::GOOD)
        .line(format!(
            "{} in {shots} shot{plural}. Par is {}.",
            puzzle.title, puzzle.par
        ))
        .illustration((110, 40), move |canvas, area| {
            draw_stars(canvas, area, stars)
        });
    let mut later = context
        .assets
        .puzzle_names()
        .into_iter()
        .skip_while(|other| other != name);
    if let Some(next) = later.nth(1) {
        dialog = dialog.button("Next puzzle", move |context| {
            let battle = Battle::puzzle(context, &next);
            Next::start(context, battle)
        });
    }
    dialog.button("Try again", again(world))
}

/// The numbers of a puzzle's solution, or of as much of it as fits on a line.
fn recipe(puzzle: &Puzzle) -> String {
    let shots = puzzle.solution.iter().take(2);
    let shots = shots.map(|shot| {
        format!(
            "pitch {}°, yaw {}°, power {}",
            shot.pitch, shot.yaw, shot.power
        )
    });
    format!("It took {}", Vec::from_iter(shots).join("; then "))
}

/// A player's name, or their team's.
pub fn side_name(world: &World, tank: TankIndex) -> String {
    match world.player(tank).team {
        Some(team) => format!("Team {}", team_letter(team)),
        None => world.player(tank).name.clone(),
    }
}

/// The same puzzle, or the same players in a newly filled room.
pub fn again(world: &World) -> impl Fn(&mut Context) -> Next + use<> {
    let (level, rules, setup) = (
        Arc::clone(&world.level),
        Arc::clone(&world.rules),
        Arc::clone(&world.setup),
    );
    move |context| {
        let setup = Setup {
            seed: fresh_seed(),
            ..Setup::clone(&setup)
        };
        // The packs may have changed since. Their room and rules count now, if they still have them.
        let battle = match &setup.puzzle {
            Some((name, _)) => Battle::puzzle(context, name),
            None if context.assets.room_names().contains(&level.name) => {
                Battle::in_room(context, &level.name, &setup)
            }
            None => World::new(Arc::clone(&level), Arc::clone(&rules), &setup)
                .map(|world| Battle::starting(context, world)),
        };
        Next::start(context, battle)
    }
}

pub fn show_me(world: &World) -> impl Fn(&mut Context) -> Next + use<> {
    let setup = Arc::clone(&world.setup);
    move |context| match &setup.puzzle {
        Some((name, _)) => {
            let battle = Battle::demonstration(context, name);
            Next::start(context, battle)
        }
        None => Next::Stay,
    }
}
