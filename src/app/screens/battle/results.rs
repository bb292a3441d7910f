//! The dialogs that interrupt or end a match.

use super::restart::again;
use super::round_log::RoundLog;
use super::scoreboard::{self, Table};
use super::{Battle, daily};
use crate::app::screens::dialog::Dialog;
use crate::app::screens::stars::draw_stars;
use crate::app::screens::{Editor, ShareScreen};
use crate::app::{Context, Next};
use crate::sim::{Mode, Outcome, Puzzle, Save, TankIndex, World};
use crate::ui::color;
use crate::view::hud::goal::shots;
use crate::view::hud::{player_color, team_letter};
use crate::view::soundtrack::InterfaceSound;

pub fn pause(world: &World) -> Dialog {
    match &world.setup.puzzle {
        Some(_) => Dialog::pause()
            .button("Share", ShareScreen::opener(world))
            .button("All puzzles", |_| Next::AllPuzzles),
        None => Dialog::pause()
            .button("Start again", again(world))
            .line(format!("Layout number {}", world.setup.seed)),
    }
    .button("Remix", Editor::remixer(world))
    .with_options()
}

/// The result of a Tournament's round that is not its last.
pub fn round_result(world: &World, outcome: Outcome, log: &RoundLog) -> Dialog {
    let round = world.round;
    let dialog = match outcome.winner {
        Some(winner) => Dialog::new(
            format!("{} wins round {round}", side_name(world, winner)),
            player_color(world, winner),
        ),
        None => Dialog::new(format!("Round {round} is a draw"), color::TEXT),
    };
    with_table(dialog, scoreboard::earnings(world, log))
        .line(log.how_it_ended(world))
        .button("To the shop", |_| Next::Close)
        .closable()
}

pub fn match_result(
    Save {
        world, recording, ..
    }: &Save,
    outcome: Outcome,
    log: &RoundLog,
) -> Dialog {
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
    let last_round = if world.round > 1 {
        "In the last round: "
    } else {
        ""
    };
    with_table(dialog, scoreboard::standings(world))
        .line(format!("{last_round}{}", log.how_it_ended(world)))
        .button("Rematch", again(world))
        .with_replay(recording)
        .with_exits()
}

fn with_table(dialog: Dialog, table: Table) -> Dialog {
    dialog.illustration(table.size(), move |canvas, area, seconds| {
        table.draw(canvas, area, seconds)
    })
}

/// The result of a solved puzzle, whose stars are saved.
pub fn solved(
    context: &mut Context,
    world: &World,
    (name, puzzle): &(String, Puzzle),
    was_shown: bool,
) -> Dialog {
    let fired = world.tanks[0].shots_fired;
    let stars = if was_shown { 1 } else { puzzle.stars(fired) };
    context.update_progress(|progress| progress.award(name, stars));
    context.soundtrack.play(InterfaceSound::Star);
    if let Some(date) = daily::date_of(world) {
        return daily::result(context, world, date, stars, was_shown);
    }
    let advice = match stars {
        _ if was_shown => " You saw the whole shot, so this earns one star.".to_owned(),
        3 => String::new(),
        _ => format!(" Three stars for {}.", shots(puzzle.par)),
    };
    let mut dialog = Dialog::new("Solved", color::GOOD)
        .line(format!("{} in {}.{advice}", puzzle.title, shots(fired)))
        .illustration((126, 40), move |canvas, area, seconds| {
            draw_stars(canvas, area, stars, seconds)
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
    dialog
        .button("Play it again", again(world))
        .button("Share", ShareScreen::opener(world))
        .button("All puzzles", |_| Next::AllPuzzles)
        .with_exits()
}

/// A player's name, or their team's.
fn side_name(world: &World, tank: TankIndex) -> String {
    match world.player(tank).team {
        Some(team) => format!("Team {}", team_letter(team)),
        None => world.player(tank).name.clone(),
    }
}
