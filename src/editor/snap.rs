//! Where a piece that is being placed or dragged comes to rest: flush with a piece close by, or
//! else on the grid, and always within the room.

use glam::Vec3;

use super::Bounds;

/// The steps that a player can choose between, in metres. The first is too fine to see.
pub const GRID_STEPS: [f32; 4] = [0.1, 0.5, 1.0, 2.0];
/// Pieces further apart than this do not draw each other into line.
const NEIGHBOUR_METRES: f32 = 1.5;
const PULL_METRES: f32 = 0.45;

pub struct Snapper {
    pub grid: f32,
    pub room: Bounds,
    /// What stays where it is.
    pub others: Vec<Bounds>,
}

impl Snapper {
    /// The offset to use in place of `wanted`, for what has these bounds and whose `anchor` belongs
    /// on the grid. It changes only along the axes that are 1 in `free`.
    pub fn offset(&self, (min, max): Bounds, anchor: Vec3, wanted: Vec3, free: Vec3) -> Vec3 {
        let (low, high) = (min + wanted, max + wanted);
        let is_near = |(other_low, other_high): &&Bounds| {
            (*other_low - high).max(low - *other_high).max_element() < NEIGHBOUR_METRES
        };
        let near = Vec::from_iter(self.others.iter().filter(is_near));
        let pull = PULL_METRES.min(self.grid);
        let offset = Vec3::from([0, 1, 2].map(|axis| {
            if free[axis] == 0.0 {
                return wanted[axis];
            }
            let edges = near.iter().flat_map(|(low, high)| [low[axis], high[axis]]);
            let flush = (edges.flat_map(|edge| [edge - min[axis], edge - max[axis]]))
                .map(|offset| (offset, (offset - wanted[axis]).abs()))
                .filter(|(_, distance)| *distance <= pull)
                .min_by(|a, b| a.1.total_cmp(&b.1));
            let on_grid = self.rounded(anchor[axis] + wanted[axis]) - anchor[axis];
            flush.map_or(on_grid, |(offset, _)| offset)
        }));
        self.within_room((min, max), offset)
    }

    /// What already stands out of the room, as trim does, need not jump back in.
    pub fn within_room(&self, (min, max): Bounds, offset: Vec3) -> Vec3 {
        let least = (self.room.0 - min).min(Vec3::ZERO);
        offset.max(least).min((self.room.1 - max).max(Vec3::ZERO))
    }

    /// The offset that brings new bounds wholly into the room, as far as they fit.
    pub fn inwards(&self, (min, max): Bounds) -> Vec3 {
        (self.room.0 - min).max(Vec3::ZERO) + (self.room.1 - max).min(Vec3::ZERO)
    }

    pub fn rounded(&self, metres: f32) -> f32 {
        (metres / self.grid).round() * self.grid
    }
}
