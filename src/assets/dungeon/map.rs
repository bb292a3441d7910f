//! A map as signs of the legend, and the tiles that they make.

use super::description::{Legend, LegendEntry, TileName};
use crate::sim::BlockTraits;
use crate::sim::dungeon::{FloorError, Grid, Shape, Tile, TileIndex};

pub struct Map<'a> {
    pub columns: usize,
    pub signs: Vec<&'a LegendEntry>,
}

/// What a blank means, and the gap at the end of a short line.
static ROCK: LegendEntry = LegendEntry {
    sign: ' ',
    tile: Some(TileName::Wall),
    texture: None,
    harm: 0.0,
    glow: None,
    ornament: None,
    thing: None,
    weapon: None,
    enemy: None,
    count: 1,
    traits: BlockTraits::PLAIN,
    gadget: None,
    waves: Vec::new(),
    prize: None,
};

impl<'a> Map<'a> {
    pub fn columns_in(text: &str) -> usize {
        let width = |line: &str| line.trim_end().chars().count();
        text.lines().map(width).max().unwrap_or(0).max(1)
    }

    /// The earlier legend wins.
    pub fn parse<const N: usize>(
        text: &str,
        legends: [&'a Legend; N],
    ) -> Result<Map<'a>, FloorError> {
        let (columns, max) = (Self::columns_in(text), Grid::MAX_TILES_A_SIDE);
        let lines = text.trim_end().lines();
        if columns.max(lines.clone().count()) > max {
            return Err(FloorError::at(
                None,
                format!("a map may be at most {max} signs each way"),
            ));
        }
        let known = || legends.into_iter().flat_map(Legend::values).chain([&ROCK]);
        let mut signs = Vec::new();
        for line in lines {
            for character in line
                .trim_end()
                .chars()
                .chain(std::iter::repeat(' '))
                .take(columns)
            {
                let Some(sign) = known().find(|known| known.sign == character) else {
                    let choices: String = known().map(|known| known.sign).collect();
                    let reason = format!(
                        "{character:?} is not in the legend, which has {}",
                        choices.trim_end()
                    );
                    return Err(FloorError::at(signs.len(), reason));
                };
                signs.push(sign);
            }
        }
        Ok(Map { columns, signs })
    }

    /// The sign that says what a tile's ground is. A key or an enemy stands on the nearest safe
    /// floor or deck in its row, looking west first and past nothing but other things.
    pub fn ground(&self, tile: TileIndex) -> Option<&'a LegendEntry> {
        if self.signs[tile].tile.is_some() {
            return Some(self.signs[tile]);
        }
        let start = tile - tile % self.columns;
        let is_tile = |sign: &&&LegendEntry| sign.tile.is_some();
        let west = self.signs[start..tile].iter().rev().find(is_tile);
        let east = self.signs[tile..start + self.columns].iter().find(is_tile);
        let is_safe = |sign: &&LegendEntry| {
            matches!(sign.tile, Some(TileName::Floor | TileName::Deck)) && sign.harm == 0.0
        };
        west.into_iter().chain(east).copied().find(is_safe)
    }

    fn tile_name(&self, tile: TileIndex) -> TileName {
        (self.ground(tile).and_then(|sign| sign.tile)).unwrap_or(TileName::Floor)
    }

    pub fn grid(&self) -> Result<Grid, FloorError> {
        let tile = |tile| Tile {
            shape: match self.tile_name(tile) {
                TileName::Wall => Shape::Wall,
                TileName::Floor | TileName::Ramp => Shape::Floor,
                TileName::Deck => Shape::Deck,
                TileName::Lift => Shape::Lift,
            },
            harm: self.signs[tile].harm,
        };
        let mut grid = Grid {
            columns: self.columns,
            tiles: (0..self.signs.len()).map(tile).collect(),
        };
        if let Some(gap) =
            (0..self.signs.len()).find(|&tile| grid.is_on_edge(tile) && !grid.is_wall(tile))
        {
            return Err(FloorError::at(gap, "the map's edge must be wall"));
        }
        for tile in (0..self.signs.len()).filter(|&tile| self.tile_name(tile) == TileName::Ramp) {
            let reason = "a ramp must be at least two tiles long, with floor at one end and deck at the other";
            grid.tiles[tile].shape = self.ramp(&grid, tile).ok_or(FloorError::at(tile, reason))?;
        }
        Ok(grid)
    }

    /// A row or a column of ramp tiles climbs evenly from the floor at one end to the deck at the other.
    fn ramp(&self, grid: &Grid, tile: TileIndex) -> Option<Shape> {
        let run = |way: usize| {
            let (mut end, mut ramps) = (grid.beside(tile, way), 0.0_f32);
            while self.tile_name(end) == TileName::Ramp {
                (end, ramps) = (grid.beside(end, way), ramps + 1.0);
            }
            (self.tile_name(end), ramps)
        };
        (0..Grid::WAYS.len()).find_map(|up| {
            let ((TileName::Deck, above), (TileName::Floor, below)) =
                (run(up), run((up + 2) % Grid::WAYS.len()))
            else {
                return None;
            };
            // Any steeper, and a tank would meet the deck's edge before it had climbed to it.
            let length = below + 1.0 + above;
            (length >= 2.0).then(|| Shape::Ramp {
                middle: Grid::DECK_METRES * (below + 0.5) / length,
                slope: Grid::WAYS[up] * (Grid::DECK_METRES / (length * Grid::TILE_METRES)),
            })
        })
    }
}
