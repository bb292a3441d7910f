//! How many steps each tile is from the nearest goal.

use std::collections::VecDeque;

use super::{Grid, TileIndex};

/// It keeps its memory between uses.
#[derive(Clone, Debug, Default)]
pub struct Flood {
    pub steps: Vec<u16>,
    queue: VecDeque<TileIndex>,
}

impl Flood {
    /// Spreads from `sources`, through each side of a tile that `may_leave(tile, way)` allows.
    pub fn spread(
        &mut self,
        grid: &Grid,
        sources: impl IntoIterator<Item = TileIndex>,
        may_leave: impl Fn(TileIndex, usize) -> bool,
    ) {
        self.steps.clear();
        self.steps.resize(grid.tiles.len(), Grid::UNREACHED);
        self.queue.reserve(grid.tiles.len());
        for source in sources {
            self.steps[source] = 0;
            self.queue.push_back(source);
        }
        while let Some(tile) = self.queue.pop_front() {
            for way in (0..Grid::WAYS.len()).filter(|&way| may_leave(tile, way)) {
                let next = grid.beside(tile, way);
                if self.steps[next] == Grid::UNREACHED {
                    self.steps[next] = self.steps[tile] + 1;
                    self.queue.push_back(next);
                }
            }
        }
    }

    pub fn reaches(&self, tile: TileIndex) -> bool {
        self.steps[tile] != Grid::UNREACHED
    }
}
