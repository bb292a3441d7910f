//! The table of who is ahead, for the shop and the result.

use crate::sim::{Mode, World};
use crate::ui::{Canvas, Pen, Rect, color};
use crate::view::hud::{player_color, player_name};

const ROW_HEIGHT: i32 = 13;
const COLUMN_WIDTHS: [i32; 3] = [32, 34, 48];

pub fn size(world: &World) -> (i32, i32) {
    (220, (world.tanks.len() as i32 + 1) * ROW_HEIGHT + 3)
}

pub fn draw(canvas: &mut Canvas, mut area: Rect, world: &World) {
    let has_rounds = world.setup.mode == Mode::Tournament;
    let headings = [if has_rounds { "Wins" } else { "Shots" }, "Kills", "Damage"];
    let figures = |canvas: &mut Canvas, row: &mut Rect, cells: [String; 3], color| {
        for (cell, width) in cells.iter().zip(COLUMN_WIDTHS).rev() {
            canvas.text(row.cut_right(width), cell, Pen::new(color).right());
        }
    };
    figures(
        canvas,
        &mut area.cut_top(ROW_HEIGHT),
        headings.map(str::to_owned),
        color::QUIET,
    );
    canvas.fill(area.cut_top(3).top(1), color::STEEL);
    let mut order = world.standings();
    order.sort_by_key(|tank| Some(*tank) != world.outcome().and_then(|outcome| outcome.winner));
    for index in order {
        let (tank, mut row) = (&world.tanks[index], area.cut_top(ROW_HEIGHT));
        let first = if has_rounds {
            tank.score.rounds_won
        } else {
            tank.shots_fired
        };
        let cells = [first, tank.score.kills, tank.score.damage.round() as u32];
        figures(
            canvas,
            &mut row,
            cells.map(|figure| figure.to_string()),
            color::TEXT,
        );
        let color = player_color(world, index);
        canvas.badge(row.cut_left(13).left(9).centre(), index, color, 1);
        canvas.text(row, &player_name(world, index), Pen::new(color));
    }
}
