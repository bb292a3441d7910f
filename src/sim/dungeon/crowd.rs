//! Enemies sorted by tile, so that a bullet or a jostling enemy looks only at those near it.

use glam::{Vec2, Vec3Swizzles};

use super::{Dungeon, Grid};

const NOBODY: u32 = u32::MAX;

/// A chain of places in `Dungeon::enemies` for each tile.
#[derive(Clone, Debug, Default)]
pub struct Crowd {
    first: Vec<u32>,
    next: Vec<u32>,
    /// No body reaches further than this from its middle.
    reach: f32,
}

impl Dungeon {
    pub(super) fn sort_crowd(&mut self) {
        let Crowd { first, next, reach } = &mut self.crowd;
        first.clear();
        first.resize(self.grid.tiles.len(), NOBODY);
        next.clear();
        *reach = 0.0;
        for (index, enemy) in self.enemies.iter().enumerate() {
            let tile = self.grid.tile_at(enemy.position.xz());
            next.push(std::mem::replace(&mut first[tile], index as u32));
            *reach = reach.max(self.rules.enemies[enemy.kind].radius * std::f32::consts::SQRT_2);
        }
    }
}

impl Crowd {
    /// Visits each enemy that may reach into a rectangle, and perhaps others close by.
    pub fn visit_near(&self, grid: &Grid, min: Vec2, max: Vec2, mut visit: impl FnMut(usize)) {
        let (min, max) = (
            grid.place_at(min - self.reach),
            grid.place_at(max + self.reach),
        );
        for row in min.y as usize..=max.y as usize {
            let start = row * grid.columns;
            for &first in &self.first[start + min.x as usize..=start + max.x as usize] {
                let mut index = first;
                while index != NOBODY {
                    visit(index as usize);
                    index = self.next[index as usize];
                }
            }
        }
    }
}
