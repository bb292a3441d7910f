//! Draws an aim map as the gunner sees the room: left is left, and up is up.

use glam::{IVec2, Vec2};

use crate::bots::solver::{AimMap, Cell, Mark};
use crate::sim::Aim;
use crate::ui::{Canvas, Color, Pen, Rect, color, font};

const COLUMNS: i32 = AimMap::COLUMNS as i32;
const ROWS: i32 = AimMap::ROWS as i32;
const LEGEND: [(Mark, &str); 5] = [
    (Mark::Wins, "wins"),
    (Mark::WinsPlainly, "wins plainly"),
    (Mark::Hurts, "hurts"),
    (Mark::Changes, "breaks or switches"),
    (Mark::Misses(230), "near"),
];

/// The best that each yaw and pitch does, at one power or at any.
#[derive(Default)]
pub struct Chart {
    best: Vec<Option<(Cell, Mark)>>,
    /// Where it was drawn, in real pixels.
    place: Rect,
}

impl Chart {
    pub fn show(&mut self, map: &AimMap, layer: Option<usize>) {
        self.best = vec![None; AimMap::COLUMNS * AimMap::ROWS];
        for (cell, mark) in map
            .cells()
            .filter(|(cell, _)| layer.is_none_or(|it| it == cell.layer))
        {
            let best = &mut self.best[cell.row * AimMap::COLUMNS + cell.column];
            if best.is_none_or(|(_, other)| mark > other) {
                *best = Some((cell, mark));
            }
        }
    }

    pub fn at(&self, pointer: Vec2) -> Option<(Cell, Mark)> {
        let Rect {
            x,
            y,
            width,
            height,
        } = self.place;
        let within = Some(pointer)
            .filter(|at| self.place.contains(*at))?
            .as_ivec2()
            - IVec2::new(x, y);
        let (column, row) = (within.x * COLUMNS / width, within.y * ROWS / height);
        *self.best.get((row * COLUMNS + column) as usize)?
    }

    /// Takes what it needs from the top of `area`. `proof` is the stored solution's aim.
    pub fn draw(&mut self, canvas: &mut Canvas, area: &mut Rect, map: &AimMap, proof: Option<Aim>) {
        /// For the rest of the screen.
        const LEFT_BELOW: i32 = 96;
        let size = IVec2::new(area.width / COLUMNS, (area.height - LEFT_BELOW) / ROWS);
        let size = size.min(IVec2::splat(size.x)).max(IVec2::ONE);
        let place = area
            .cut_top(size.y * ROWS + 2)
            .middle(size.x * COLUMNS, size.y * ROWS);
        self.place = place.scaled(canvas.scale());
        canvas.well(place);
        for (cell, mark) in self.best.iter().flatten() {
            let corner = size * IVec2::new(cell.column as i32, cell.row as i32);
            let square = Rect::new(place.x + corner.x, place.y + corner.y, size.x, size.y);
            canvas.fill(square, color_of(*mark));
        }
        let point = |yaw: f32, pitch: f32| {
            let steps = Vec2::new(180.0 - yaw, Aim::HIGHEST_PITCH - pitch) / AimMap::STEP_DEGREES;
            IVec2::new(place.x, place.y) + ((steps + 0.5) * size.as_vec2()).as_ivec2()
        };
        let quiet = Pen::new(color::QUIET);
        for pitch in [0.0, 45.0] {
            let at = point(180.0, pitch);
            canvas.tint(Rect::new(place.x, at.y, place.width, 1), color::WHITE, 0.18);
            canvas.label(at + IVec2::new(12, -6), &format!("{pitch}°"), quiet);
        }
        let axis = area.cut_top(font::LINE_HEIGHT).centre().y;
        for (yaw, name) in [(90.0, "left"), (0.0, "ahead"), (-90.0, "right")] {
            let x = point(yaw, 0.0).x;
            canvas.tint(Rect::new(x, place.y, 1, place.height), color::WHITE, 0.18);
            canvas.label(IVec2::new(x, axis), name, quiet);
        }
        for yaw in map.bearings() {
            let tip = IVec2::new(point(yaw, 0.0).x, place.y + 6).as_vec2();
            let corners = [Vec2::new(-4.0, -6.0), Vec2::new(5.0, -6.0), Vec2::X / 2.0];
            canvas.polygon(&corners.map(|corner| tip + corner), color::BAD);
        }
        if let Some(proof) = proof {
            let frame = Rect::around(point(proof.yaw, proof.pitch), 9, 9);
            for edge in [frame.top(1), frame.bottom(1), frame.left(1), frame.right(1)] {
                canvas.fill(edge, color::WHITE);
            }
        }
        draw_legend(canvas, area.cut_top(font::LINE_HEIGHT + 2));
    }
}

fn draw_legend(canvas: &mut Canvas, line: Rect) {
    let width = |words: &str| font::width(words) + 20;
    let mut line = line.middle(
        LEGEND.iter().map(|(_, words)| width(words)).sum(),
        line.height,
    );
    for (mark, words) in LEGEND {
        let mut entry = line.cut_left(width(words));
        canvas.fill(entry.cut_left(11).middle(6, 6), color_of(mark));
        canvas.text(entry, words, Pen::new(color::QUIET));
    }
}

/// They differ in brightness too, for those who cannot tell the hues apart.
fn color_of(mark: Mark) -> Color {
    match mark {
        Mark::Misses(nearness) => color::mix(color::PANEL, 0x2c_4c_84, f32::from(nearness) / 255.0),
        Mark::Changes => 0x5a_48_78,
        Mark::Hurts => 0xa8_70_28,
        Mark::Wins => 0x8c_ff_b4,
        Mark::WinsPlainly => 0xff_50_90,
    }
}
