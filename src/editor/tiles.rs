//! A floor's map as rows of signs, and what can be done to it. Rows that no change touches keep
//! their text, however ragged.

use anyhow::{Result, ensure};
use glam::IVec2;

use super::{Edit, Value};
use crate::assets::Sign;
use crate::sim::dungeon::Grid;

/// The least and the greatest tile of a rectangle, as (column, row).
pub type Region = (IVec2, IVec2);

/// What a blank means, too.
const WALL: char = '#';
const FLOOR: char = '.';

#[derive(Clone, Debug, PartialEq)]
pub struct TileMap {
    rows: Vec<Vec<char>>,
    /// The blanks after the last row.
    tail: String,
    size: IVec2,
}

impl TileMap {
    pub fn of(floor: &Value) -> Self {
        let text = floor.text("map").unwrap_or("");
        let end = text.trim_end().len();
        let rows = Vec::from_iter(
            text[..end]
                .split('\n')
                .map(|row| Vec::from_iter(row.chars())),
        );
        let width = |row: &Vec<char>| row.iter().rposition(|it| *it != ' ').map_or(0, |it| it + 1);
        let columns = rows.iter().map(width).max().unwrap_or(0);
        Self {
            size: IVec2::new(columns as i32, rows.len() as i32),
            tail: text[end..].to_owned(),
            rows,
        }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn edit(&self) -> Edit {
        let rows = Vec::from_iter(self.rows.iter().map(String::from_iter));
        Edit::set("map", (rows.join("\n") + &self.tail).as_str())
    }

    /// All round the map is wall.
    pub fn sign(&self, tile: IVec2) -> char {
        let row = usize::try_from(tile.y).ok().and_then(|y| self.rows.get(y));
        let sign = row.and_then(|row| row.get(usize::try_from(tile.x).ok()?));
        sign.copied().filter(|sign| *sign != ' ').unwrap_or(WALL)
    }

    /// The sign of the ground that a tile has, or that the thing on it stands on.
    pub fn ground(&self, tile: IVec2, legend: &[Sign]) -> char {
        let entry = |x| {
            let sign = self.sign(tile.with_x(x));
            legend.iter().find(|it| it.sign == sign && it.is_ground)
        };
        let beside = [
            (0..tile.x).rev().find_map(entry),
            (tile.x..self.size.x).find_map(entry),
        ];
        let safe = beside.into_iter().flatten().find(|it| it.bears_things);
        entry(tile.x).or(safe).map_or(FLOOR, |it| it.sign)
    }

    /// Puts signs on tiles, and grows the map where it must, to keep a wall all round. Gives how
    /// far the old tiles have moved by that.
    pub fn paint(&mut self, signs: &[(IVec2, char)], legend: &[Sign]) -> Result<IVec2> {
        let entry = |sign: char| legend.iter().find(|it| it.sign == sign);
        let open = signs
            .iter()
            .filter(|(_, sign)| !entry(*sign).is_some_and(|it| it.is_wall));
        let (min, max) = open.fold((IVec2::ZERO, self.size - 1), |(min, max), (tile, _)| {
            (min.min(*tile - 1), max.max(*tile + 1))
        });
        let most = Grid::MAX_TILES_A_SIDE;
        let size = max - min + 1;
        ensure!(
            size == self.size || size.max_element() as usize <= most,
            "A map is at most {most} tiles each way."
        );
        self.grow(-min, size);
        for &(tile, sign) in signs {
            if entry(sign).is_some_and(|it| it.is_unique) {
                let old =
                    Vec::from_iter(tiles_in(self.whole()).filter(|it| self.sign(*it) == sign));
                old.into_iter()
                    .for_each(|it| self.put(it, self.ground(it, legend)));
            }
            self.put(tile - min, sign);
        }
        Ok(-min)
    }

    pub fn whole(&self) -> Region {
        (IVec2::ZERO, self.size - 1)
    }

    /// What a region holds, from its least tile.
    pub fn copy(&self, region: Region) -> Vec<(IVec2, char)> {
        let sign = |tile| (tile - region.0, self.sign(tile));
        tiles_in(region).map(sign).collect()
    }

    /// Takes the things off a region, or if it has none, fills it with wall.
    pub fn erase(&mut self, region: Region, legend: &[Sign]) {
        let before = self.clone();
        for tile in tiles_in(region) {
            self.put(tile, before.ground(tile, legend));
        }
        if *self == before {
            tiles_in(region).for_each(|tile| self.put(tile, WALL));
        }
    }

    /// Leaves what a region that has been moved away should: ground under a thing, or else wall.
    pub fn vacate(&mut self, region: Region, legend: &[Sign]) {
        let before = self.clone();
        let ground = |tile| before.ground(tile, legend);
        let has_only_things = tiles_in(region).all(|tile| ground(tile) != before.sign(tile));
        for tile in tiles_in(region) {
            self.put(tile, if has_only_things { ground(tile) } else { WALL });
        }
    }

    fn put(&mut self, tile: IVec2, sign: char) {
        if tile.min_element() < 0 || tile.cmpge(self.size).any() || self.sign(tile) == sign {
            return;
        }
        let row = &mut self.rows[tile.y as usize];
        row.resize(row.len().max(tile.x as usize + 1), WALL);
        row[tile.x as usize] = sign;
    }

    fn grow(&mut self, shift: IVec2, size: IVec2) {
        let (left, width) = (shift.x as usize, size.x as usize);
        if size.x != self.size.x {
            for row in &mut self.rows {
                row.truncate(self.size.x as usize);
                row.splice(..0, vec![WALL; left]);
                row.resize(width, WALL);
            }
        }
        self.rows
            .splice(..0, vec![vec![WALL; width]; shift.y as usize]);
        self.rows.resize(size.y as usize, vec![WALL; width]);
        self.size = size;
    }
}

pub fn tiles_in((min, max): Region) -> impl Iterator<Item = IVec2> {
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
}

/// A copied region after a quarter turn to the left.
pub fn turned(signs: &[(IVec2, char)]) -> Vec<(IVec2, char)> {
    let last = signs.iter().map(|(tile, _)| tile.x).max().unwrap_or(0);
    let turn = |&(tile, sign): &(IVec2, char)| (IVec2::new(tile.y, last - tile.x), sign);
    signs.iter().map(turn).collect()
}
