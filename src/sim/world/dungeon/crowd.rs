//! Enemies by where they stand, so that a shot or a jostling enemy looks only at those near it.
//!
//! Each cell of a grid has a linked list of places in `Dungeon::enemies`. A search must look as far
//! as the widest body reaches, so the few giants are kept in a list of their own.

use std::ops::ControlFlow;

use glam::{UVec2, Vec2, Vec3Swizzles};

use super::enemy::Enemy;
use super::grid::Grid;
use crate::sim::rules::{DungeonRules, Revision};

#[derive(Clone, Debug, Default)]
pub struct Crowd {
    first: Vec<u32>,
    next: Vec<u32>,
    giants: Vec<usize>,
    /// No body in a cell reaches further than this from its middle.
    reach: f32,
    half_size: Vec2,
    cell_metres: f32,
    cells: UVec2,
}

impl Crowd {
    const END: u32 = u32::MAX;
    const GIANT_RADIUS: f32 = 2.0;

    /// The order of a search decides how pushes are rounded, so the first revision keeps its own:
    /// a cell for each tile, with the giants among the rest.
    pub fn sort(
        &mut self,
        grid: &Grid,
        enemies: &[Enemy],
        rules: &DungeonRules,
        revision: Revision,
    ) {
        let (cells_a_tile, slack) = if revision.is_first() {
            (1, std::f32::consts::SQRT_2)
        } else {
            (2, 1.0)
        };
        self.half_size = grid.size() / 2.0;
        self.cell_metres = Grid::TILE_METRES / cells_a_tile as f32;
        self.cells = UVec2::new(grid.columns as u32, grid.rows() as u32) * cells_a_tile;
        self.first.clear();
        self.first
            .resize(self.cells.element_product() as usize, Self::END);
        self.next.clear();
        self.giants.clear();
        self.reach = 0.0;
        for (index, enemy) in enemies.iter().enumerate() {
            let radius = rules.enemies[enemy.kind].radius;
            if radius > Self::GIANT_RADIUS && !revision.is_first() {
                self.giants.push(index);
                self.next.push(Self::END);
                continue;
            }
            let cell = self.cell_at(enemy.position.xz());
            let first = &mut self.first[(cell.y * self.cells.x + cell.x) as usize];
            self.next.push(std::mem::replace(first, index as u32));
            self.reach = self.reach.max(radius * slack);
        }
    }

    fn cell_at(&self, point: Vec2) -> UVec2 {
        (((point + self.half_size) / self.cell_metres).as_uvec2()).min(self.cells - 1)
    }

    /// Visits each enemy that may reach into a rectangle, and perhaps others close by.
    pub fn visit_near(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(usize)) {
        let _ = self.search(min, max, false, |enemy| {
            visit(enemy);
            ControlFlow::Continue(())
        });
    }

    /// The same until `visit` has had enough, from the north-west or else from the south-east.
    pub fn search(
        &self,
        min: Vec2,
        max: Vec2,
        is_backwards: bool,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.giants.iter().try_for_each(|&giant| visit(giant))?;
        let (min, max) = (
            self.cell_at(min - self.reach),
            self.cell_at(max + self.reach),
        );
        for row in min.y..max.y + 1 {
            for column in min.x..max.x + 1 {
                let cell = UVec2::new(column, row);
                let cell = if is_backwards { min + max - cell } else { cell };
                let mut index = self.first[(cell.y * self.cells.x + cell.x) as usize];
                while index != Self::END {
                    visit(index as usize)?;
                    index = self.next[index as usize];
                }
            }
        }
        ControlFlow::Continue(())
    }
}
