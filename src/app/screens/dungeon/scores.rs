//! The table of best runs, and the end of a run.

use crate::app::screens::dialog::Dialog;
use crate::app::{Context, Next};
use crate::sim::World;
use crate::storage::progress::{BestScores, MAX_RUNS, Run};
use crate::ui::{Canvas, Pen, Rect, color, font};

pub const TABLE_SIZE: (i32, i32) = (180, (MAX_RUNS as i32 + 1) * font::LINE_HEIGHT);

pub fn draw_table(scores: &BestScores, canvas: &mut Canvas, mut area: Rect, marked: Option<Run>) {
    let mut line = |[place, score, floor, tanks]: [&str; 4], color| {
        let (mut row, pen) = (area.cut_top(font::LINE_HEIGHT), Pen::new(color).right());
        canvas.text(row.cut_right(52), tanks, pen);
        canvas.text(row.cut_right(36), floor, pen);
        canvas.text(row.cut_left(14), place, pen);
        canvas.text(row, score, pen);
    };
    line(["", "Best scores", "Floor", "Players"], color::QUIET);
    for place in 0..MAX_RUNS {
        let number = (place + 1).to_string();
        match scores.runs.get(place) {
            Some(run) => {
                let [score, floor, tanks] =
                    [run.score, run.floor, run.tanks as u32].map(|count| count.to_string());
                let color = if marked == Some(*run) {
                    color::AMBER
                } else {
                    color::TEXT
                };
                line([&number, &score, &floor, &tanks], color);
            }
            None => line([&number, "-", "-", "-"], color::DISABLED),
        }
    }
}

pub fn game_over(context: &Context, world: &World) -> Dialog {
    let (scores, run) = (context.progress.dungeon.clone(), Run::of(world));
    let verdict = if scores.runs.first() == Some(&run) {
        ": your best yet"
    } else {
        ""
    };
    let line = format!(
        "{} points by floor {}{verdict}. Going on starts the score again.",
        run.score, run.floor
    );
    (Dialog::new("No tanks left", color::BAD).line(line))
        .illustration(TABLE_SIZE, move |canvas, area, _| {
            draw_table(&scores, canvas, area, Some(run))
        })
        .button("Back to checkpoint", |_| Next::Close)
        .with_exits()
        .amid_action()
}
