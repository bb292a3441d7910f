//! The tables beside a result: what a round paid, and who is ahead.

use super::round_log::{Pay, RoundLog};
use crate::sim::{Mode, TankIndex, World};
use crate::ui::{Canvas, Pen, Rect, color};
use crate::view::hud::{player_color, player_name};

const ROW_HEIGHT: i32 = 13;
const NAME_WIDTH: i32 = 92;
/// Money counts up to its figure in this time.
const COUNTING_SECONDS: f32 = 0.9;

pub fn earnings(world: &World, log: &RoundLog) -> Table {
    let figures = |tank: TankIndex| {
        let Pay {
            for_hits,
            prize,
            balance,
        } = log.pay[tank];
        vec![
            Figure::Count(world.tanks[tank].score.rounds_won),
            Figure::Gain(for_hits),
            Figure::Gain(prize),
            Figure::Balance(
                balance.saturating_sub(for_hits.saturating_add(prize)),
                balance,
            ),
        ]
    };
    Table::new(
        world,
        vec![("Wins", 34), ("For hits", 54), ("Prize", 46), ("Money", 50)],
        figures,
    )
}

pub fn standings(world: &World) -> Table {
    let has_rounds = world.setup.mode == Mode::Tournament;
    let figures = |tank: TankIndex| {
        let tank = &world.tanks[tank];
        let first = if has_rounds {
            tank.score.rounds_won
        } else {
            tank.shots_fired
        };
        [first, tank.score.kills, tank.score.damage.round() as u32]
            .map(Figure::Count)
            .to_vec()
    };
    let first = if has_rounds { "Wins" } else { "Shots" };
    Table::new(
        world,
        vec![(first, 34), ("Kills", 32), ("Damage", 46)],
        figures,
    )
}

#[derive(Clone, Copy)]
enum Figure {
    Count(u32),
    Gain(u32),
    /// Before the round, and after it.
    Balance(u32, u32),
}

/// A row for each player, the leader first.
pub struct Table {
    /// Each column's heading and width.
    columns: Vec<(&'static str, i32)>,
    rows: Vec<(TankIndex, String, color::Color, Vec<Figure>)>,
}

impl Table {
    fn new(
        world: &World,
        columns: Vec<(&'static str, i32)>,
        figures: impl Fn(TankIndex) -> Vec<Figure>,
    ) -> Self {
        let mut order = world.standings();
        order.sort_by_key(|tank| Some(*tank) != world.outcome().and_then(|outcome| outcome.winner));
        let row = |tank| {
            (
                tank,
                player_name(world, tank),
                player_color(world, tank),
                figures(tank),
            )
        };
        Self {
            columns,
            rows: order.into_iter().map(row).collect(),
        }
    }

    pub fn size(&self) -> (i32, i32) {
        let width: i32 = self.columns.iter().map(|(_, width)| width).sum();
        (
            NAME_WIDTH + width,
            (self.rows.len() as i32 + 1) * ROW_HEIGHT + 3,
        )
    }

    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect, seconds: f32) {
        let share = (seconds / COUNTING_SECONDS).min(1.0);
        let counted = |from: u32, to: u32| from + ((to - from) as f32 * share) as u32;
        let mut headings = area.cut_top(ROW_HEIGHT);
        for (heading, width) in self.columns.iter().rev() {
            canvas.text(
                headings.cut_right(*width),
                heading,
                Pen::new(color::QUIET).right(),
            );
        }
        canvas.fill(area.cut_top(3).top(1), color::STEEL);
        for (tank, name, own_color, figures) in &self.rows {
            let mut row = area.cut_top(ROW_HEIGHT);
            for (figure, (_, width)) in figures.iter().zip(&self.columns).rev() {
                let (text, color) = match *figure {
                    Figure::Count(count) => (count.to_string(), color::TEXT),
                    Figure::Gain(0) => ("-".to_owned(), color::DISABLED),
                    Figure::Gain(money) => (format!("+${}", counted(0, money)), color::GOOD),
                    Figure::Balance(from, to) => (format!("${}", counted(from, to)), color::AMBER),
                };
                canvas.text(row.cut_right(*width), &text, Pen::new(color).right());
            }
            canvas.badge(row.cut_left(13).left(9).centre(), *tank, *own_color, 1);
            canvas.text(row, name, Pen::new(*own_color));
        }
    }
}
