//! A room seen from above, as a grid of shades, made once from its triangles.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::render::Frame;
use crate::sim::{Level, Tank, World};
use crate::ui::{Color, color};
use crate::view::sight::is_see_through;

const FINEST_CELL_METRES: f32 = 0.4;
const MAX_CELLS_A_SIDE: f32 = 256.0;
/// A face is a wall if its normal points up or down by no more than this, and it is tall enough.
const MAX_WALL_NORMAL_Y: f32 = 0.5;
const MIN_WALL_METRES: f32 = 0.7;
/// What starts above this share of the room's height is part of the ceiling.
const CEILING_SHARE: f32 = 0.7;

/// What a cell holds. Where a pixel covers several, the last in this order shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cell {
    /// Nothing can stand there.
    Solid,
    /// With its height, in 255ths of the room's.
    Ground(u8),
    /// Ground with something over it.
    Roofed,
    Glass,
    Wall,
}

impl Cell {
    fn color(self, pixel: IVec2) -> Color {
        const FLOOR: Color = 0x1b_22_33;
        match self {
            Cell::Solid => 0x4a_42_38,
            Cell::Ground(height) => color::mix(FLOOR, 0x6a_6a_52, f32::from(height) / 110.0),
            Cell::Roofed if pixel.element_sum() % 3 == 0 => 0x6e_62_50,
            Cell::Roofed => FLOOR,
            Cell::Glass => 0x6f_c8_c4,
            Cell::Wall => 0xd0_b8_90,
        }
    }
}

pub struct FloorPlan {
    /// Row by row, from the north-west corner.
    cells: Vec<Cell>,
    size: IVec2,
    corner: Vec2,
    cell_metres: f32,
    level: Arc<Level>,
    /// The last picture, and the part that it shows, which seldom changes.
    last: RefCell<(Part, Frame)>,
}

/// A part of the floor, at a scale.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Part {
    /// The north-west corner, in metres.
    pub min: Vec2,
    pub pixels: IVec2,
    pub pixels_a_metre: f32,
}

impl FloorPlan {
    pub fn new(world: &World) -> Self {
        let (level, (low, high)) = (&world.level, world.level.playable_bounds());
        let room = (high - low).with_y(high.y);
        let cell_metres = (room.xz().max_element() / MAX_CELLS_A_SIDE).max(FINEST_CELL_METRES);
        let size = (room.xz() / cell_metres).ceil().as_ivec2();
        let corner = low.xz();
        let ground = |cell: IVec2| {
            let middle = corner + (cell.as_vec2() + 0.5) * cell_metres;
            match level.open_air_at(middle, Tank::SIZE.y) {
                None => Cell::Solid,
                Some((_, top)) if top < CEILING_SHARE * room.y => Cell::Roofed,
                Some((bottom, _)) => Cell::Ground((255.0 * bottom / room.y) as u8),
            }
        };
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        let mut plan = Self {
            cells: places.map(ground).collect(),
            size,
            corner,
            cell_metres,
            level: Arc::clone(level),
            last: RefCell::default(),
        };
        // A thin wall could fall between the middles of two cells, so walls are drawn as lines.
        for ([a, b, c], material) in level.mesh.triangles() {
            let heights = Vec3::new(a.y, b.y, c.y);
            let (bottom, top) = (heights.min_element(), heights.max_element());
            let is_steep = (b - a).cross(c - a).normalize_or(Vec3::Y).y.abs() < MAX_WALL_NORMAL_Y;
            if is_steep && top - bottom > MIN_WALL_METRES && bottom < CEILING_SHARE * room.y {
                let cell = match is_see_through(world, material) {
                    true => Cell::Glass,
                    false => Cell::Wall,
                };
                for (from, to) in [(a, b), (b, c), (c, a)] {
                    plan.draw_line(from.xz(), to.xz(), cell);
                }
            }
        }
        plan
    }

    /// Makes the plan again if the room has changed.
    pub fn follow(&mut self, world: &World) {
        if !Arc::ptr_eq(&self.level, &world.level) {
            *self = Self::new(world);
        }
    }

    /// It has a rim of one pixel all round the part, which shows the room's own walls.
    pub fn picture(&self, part: Part) -> Frame {
        let mut last = self.last.borrow_mut();
        if last.0 != part {
            *last = (part, self.draw(part));
        }
        last.1.clone()
    }

    fn draw(&self, part: Part) -> Frame {
        let (metres, (low, high)) = (1.0 / part.pixels_a_metre, self.level.playable_bounds());
        let [columns, rows] = [0, 1].map(|axis| {
            Vec::from_iter((-1..=part.pixels[axis]).map(|pixel| {
                let min = part.min[axis] + pixel as f32 * metres;
                let middle = min + metres / 2.0;
                let is_inside = low.xz()[axis] < middle && middle < high.xz()[axis];
                (pixel, self.cells_along(axis, min, min + metres), is_inside)
            }))
        });
        let mut picture = Frame::new(columns.len(), rows.len());
        for (line, (y, rows, is_inside_z)) in picture.pixels.chunks_mut(columns.len()).zip(rows) {
            for (pixel, (x, columns, is_inside_x)) in line.iter_mut().zip(&columns) {
                let cell = match self.within(columns.clone(), rows.clone()) {
                    cell if (*is_inside_x && is_inside_z) || cell == Cell::Solid => cell,
                    _ => Cell::Wall,
                };
                *pixel = cell.color(IVec2::new(*x, y));
            }
        }
        picture
    }

    /// The columns (axis 0) or rows (1) between two places, in metres. There is at least one.
    fn cells_along(&self, axis: usize, min: f32, max: f32) -> Range<usize> {
        let first = self.cell_at(Vec2::splat(min + self.cell_metres / 2.0))[axis];
        let last = self.cell_at(Vec2::splat(max - self.cell_metres / 2.0))[axis];
        first as usize..last.max(first) as usize + 1
    }

    /// What shows in a rectangle of cells.
    fn within(&self, columns: Range<usize>, rows: Range<usize>) -> Cell {
        let cells = rows.flat_map(|row| &self.cells[row * self.size.x as usize..][columns.clone()]);
        cells.fold(Cell::Solid, |shown, cell| shown.max(*cell))
    }

    fn cell_at(&self, point: Vec2) -> IVec2 {
        let cell = ((point - self.corner) / self.cell_metres).floor();
        cell.as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    fn draw_line(&mut self, from: Vec2, to: Vec2, cell: Cell) {
        let steps = (self.cell_at(to) - self.cell_at(from)).abs().max_element() + 1;
        for step in 0..=steps {
            let at = self.cell_at(from.lerp(to, step as f32 / steps as f32));
            let held = &mut self.cells[(at.y * self.size.x + at.x) as usize];
            *held = cell.max(*held);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::puzzle;

    fn between(plan: &FloorPlan, min: Vec2, max: Vec2) -> Cell {
        plan.within(
            plan.cells_along(0, min.x, max.x),
            plan.cells_along(1, min.y, max.y),
        )
    }

    #[test]
    fn a_thin_wall_shows_at_every_scale_and_a_roof_is_no_wall() {
        let world = puzzle(
            "size = [30, 12, 30]\ntank = [0, 12]\ntargets = [[0, -12]]\nwalls = [\n\
             { material = 'brick', position = [5.03, 3, 0], size = [0.1, 6, 10] },\n\
             { material = 'glass', position = [-5, 3, 0], size = [0.1, 6, 10] },\n\
             { material = 'stone', position = [-11, 4, 0], size = [4, 0.4, 4] }]",
        );
        let plan = FloorPlan::new(&world);
        for metres in [0.3, 0.5, 0.77, 1.3] {
            let pixel = |x: i32| Vec2::new(x as f32 * metres, 0.0);
            let last = (8.0 / metres) as i32;
            let mut row =
                Vec::from_iter((-last..last).map(|x| between(&plan, pixel(x), pixel(x) + metres)));
            row.dedup();
            let floor = Cell::Ground(0);
            assert_eq!(row, [floor, Cell::Glass, floor, Cell::Wall, floor]);
        }
        let under_roof = Vec2::new(-11.0, 0.0);
        assert_eq!(between(&plan, under_roof, under_roof), Cell::Roofed);
    }
}
