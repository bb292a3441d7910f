//! The best runs, as they are kept and as they are shown.

use serde::{Deserialize, Serialize};

use crate::app::screens::dialog::Dialog;
use crate::app::{Context, Next};
use crate::sim::World;
use crate::ui::{Canvas, Pen, Rect, color, font};

const KEPT: usize = 8;
pub const TABLE_SIZE: (i32, i32) = (176, (KEPT as i32 + 1) * font::LINE_HEIGHT);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BestScores {
    /// A run may start on any floor down to this one.
    pub deepest_floor: u32,
    /// Highest first.
    pub runs: Vec<Run>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub score: u32,
    pub floor: u32,
    pub tanks: usize,
    /// The low bits of its seed, by which a run that goes on replaces its own earlier entry.
    run: u32,
}

impl Run {
    fn of(world: &World) -> Run {
        Run {
            score: world.dungeon.score,
            floor: world.setup.floor,
            tanks: world.tanks.len(),
            run: world.setup.seed as u32,
        }
    }
}

impl BestScores {
    pub fn note(&mut self, world: &World) {
        let now = Run::of(world);
        self.deepest_floor = self.deepest_floor.max(now.floor);
        match (self.runs.iter_mut()).find(|kept| (kept.run, kept.tanks) == (now.run, now.tanks)) {
            Some(kept) if now.score >= kept.score => *kept = now,
            None if now.score > 0 => self.runs.push(now),
            _ => {}
        }
        self.runs.sort_by_key(|run| std::cmp::Reverse(run.score));
        self.runs.truncate(KEPT);
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, marked: Option<Run>) {
        let mut line = |[place, score, floor, tanks]: [&str; 4], color| {
            let (mut row, pen) = (area.cut_top(font::LINE_HEIGHT), Pen::new(color).right());
            canvas.text(row.cut_right(42), tanks, pen);
            canvas.text(row.cut_right(42), floor, pen);
            canvas.text(row.cut_left(14), place, pen);
            canvas.text(row, score, pen);
        };
        line(["", "Best scores", "Floor", "Tanks"], color::QUIET);
        for place in 0..KEPT {
            let number = (place + 1).to_string();
            match self.runs.get(place) {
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
}

pub fn game_over(context: &Context, world: &World) -> Dialog {
    let (scores, run) = (context.progress.dungeon.clone(), Run::of(world));
    let verdict = if scores.runs.first() == Some(&run) {
        ": your best yet"
    } else {
        ""
    };
    let line = format!(
        "{} points by floor {}{verdict}. To go on costs the score.",
        run.score, run.floor
    );
    (Dialog::new("No tanks left", color::BAD).line(line))
        .illustration(TABLE_SIZE, move |canvas, area| {
            scores.draw(canvas, area, Some(run))
        })
        .button("Go on from the checkpoint", |_| Next::Close)
        .with_exits()
}
