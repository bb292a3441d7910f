//! Finds the ledges of a floor that can trap a player.
//!
//! `FloorPlan::check` proves that a floor can be finished by ways that lead both there and back. A
//! tank can also drive off a deck, and may land behind a door whose key it has left behind.

use std::collections::BTreeSet;

use super::plan::{FloorError, FloorPlan, TileObject};
use crate::sim::world::dungeon::{Flood, Grid, Prize, TileIndex};

/// A set of doors, with a bit for each.
type Doors = u32;

struct TrapSearch<'a> {
    plan: &'a FloorPlan,
    /// For each tile, the door that stands on it.
    door_at: Vec<Doors>,
    doors: usize,
}

impl FloorPlan {
    /// The first ledge below which a player can be shut in. The plan must have passed `check`.
    pub fn find_trap(&self) -> Option<FloorError> {
        let search = TrapSearch {
            plan: self,
            door_at: self.door_bits(),
            doors: self.doors().len(),
        };
        let start = self
            .tiles_with(|object| *object == TileObject::Start)
            .next()?;
        let (mut waiting, mut seen) = (vec![0], BTreeSet::new());
        while let Some(open) = waiting.pop() {
            let home = search.flood(start, open, Grid::joins);
            if let Some(ledge) = search.trapping_ledge(&home, open) {
                return Some(FloorError::at(
                    ledge,
                    "a player who drives off this ledge can be shut in behind a door, with no key; put a key or a way up on that side",
                ));
            }
            waiting.extend(
                search
                    .openings(&home, open)
                    .filter(|&next| seen.insert(next)),
            );
        }
        None
    }
}

impl TrapSearch<'_> {
    /// A shut door is reached, but not passed.
    fn flood(
        &self,
        from: TileIndex,
        open: Doors,
        leads_on: fn(&Grid, TileIndex, usize) -> bool,
    ) -> Flood {
        let (grid, mut flood) = (&self.plan.grid, Flood::default());
        flood.spread(grid, [from], |tile, way| {
            self.door_at[tile] & !open == 0 && leads_on(grid, tile, way)
        });
        flood
    }

    /// `open` with one more door, for each shut door that a flood reaches.
    fn openings(&self, flood: &Flood, open: Doors) -> impl Iterator<Item = Doors> + use<> {
        let reached = (0..self.door_at.len()).filter(|&tile| flood.reaches(tile));
        let shut = reached.fold(0, |doors, tile| doors | self.door_at[tile]) & !open;
        (0..self.doors)
            .map(|door| 1 << door)
            .filter(move |door| shut & door != 0)
            .map(move |door| open | door)
    }

    /// Follows every fall from `home`, which is where the player can drive to and fro.
    fn trapping_ledge(&self, home: &Flood, open: Doors) -> Option<TileIndex> {
        let grid = &self.plan.grid;
        let is_passable = |tile: TileIndex| self.door_at[tile] & !open == 0;
        let mut is_visited: Vec<bool> = (0..grid.tiles.len())
            .map(|tile| home.reaches(tile))
            .collect();
        let mut waiting: Vec<TileIndex> = (0..grid.tiles.len())
            .filter(|&tile| is_visited[tile])
            .collect();
        while let Some(ledge) = waiting.pop() {
            for way in
                (0..Grid::WAYS.len()).filter(|&way| is_passable(ledge) && grid.leads_to(ledge, way))
            {
                let below = grid.beside(ledge, way);
                if is_visited[below] || !is_passable(below) {
                    continue;
                }
                if !self.can_escape(below, home, open) {
                    return Some(ledge);
                }
                let area = self.flood(below, open, Grid::joins);
                for tile in (0..grid.tiles.len()).filter(|&tile| area.reaches(tile)) {
                    if !std::mem::replace(&mut is_visited[tile], true) {
                        waiting.push(tile);
                    }
                }
            }
        }
        None
    }

    /// Whether a player who comes with no key can get home or to the exit.
    fn can_escape(&self, from: TileIndex, home: &Flood, open_before: Doors) -> bool {
        let (mut waiting, mut seen) = (vec![open_before], BTreeSet::new());
        while let Some(open) = waiting.pop() {
            let reach = self.flood(from, open, Grid::leads_to);
            let found = |wanted: TileObject| {
                let tiles = self.plan.tiles_with(move |object| *object == wanted);
                tiles.filter(|&tile| reach.reaches(tile))
            };
            if found(TileObject::Start)
                .chain(found(TileObject::Exit))
                .next()
                .is_some()
            {
                return true;
            }
            let keys = found(TileObject::Prize(Prize::Key)).filter(|&tile| !home.reaches(tile));
            if keys.count() as u32 > (open & !open_before).count_ones() {
                waiting.extend(
                    self.openings(&reach, open)
                        .filter(|&next| seen.insert(next)),
                );
            }
        }
        false
    }
}
