//! The pointer on a floor: painting tiles, and selecting, moving and copying regions of them.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::control::Control;
use super::{Editor, Press, Pressed, Tool};
use crate::app::Context;
use crate::editor::Solid;
use crate::editor::Stamp;
use crate::editor::tiles::{self, Region, TileMap};
use crate::sim::dungeon::Grid;

/// How far outside the map a brush still works, in tiles.
const MARGIN: i32 = 3;

#[derive(Clone, Copy)]
pub enum TileDrag {
    /// With the last tile that was painted.
    Paint(Option<IVec2>),
    /// From the tile that was pressed.
    Select(IVec2),
    Carry(IVec2),
}

impl Editor {
    /// It may be outside the map.
    pub(super) fn tile_under(&self, pixel: Vec2) -> Option<IVec2> {
        let point = self.orbit.on_plane(pixel, Vec3::ZERO, Vec3::Y)?;
        let tile = (point.xz() / Grid::TILE_METRES + self.map.size().as_vec2() / 2.0).floor();
        Some(
            tile.clamp(Vec2::splat(-1000.0), Vec2::splat(1000.0))
                .as_ivec2(),
        )
    }

    pub(super) fn brush_under(&self, pixel: Vec2) -> Option<IVec2> {
        let is_near = |tile: &IVec2| {
            tile.min_element() >= -MARGIN && tile.cmplt(self.map.size() + MARGIN).all()
        };
        self.tile_under(pixel)
            .filter(is_near)
            .filter(|_| self.hotspots.at(pixel).is_none())
    }

    pub(super) fn solid_of_tiles(&self, (min, max): Region) -> Solid {
        let middle = ((min + max + 1).as_vec2() - self.map.size().as_vec2()) / 2.0;
        let [centre, size] =
            [middle, (max - min + 1).as_vec2()].map(|it| it.extend(0.0).xzy() * Grid::TILE_METRES);
        Solid::new(centre, size)
    }

    /// The signs that would be put down if the button were pressed, or let go.
    pub(super) fn loose_signs(&self, pointer: Vec2) -> Vec<(IVec2, char)> {
        let Some(tile) = self.brush_under(pointer) else {
            return Vec::new();
        };
        let press = self.press.as_ref().filter(|press| press.is_drag);
        match (&self.tool, press.map(|press| &press.on), self.region) {
            (Tool::Place(Stamp::Sign(sign)), ..) => vec![(tile, *sign)],
            (Tool::Paste(signs), ..) => shifted(signs, tile),
            (_, Some(Pressed::Tiles(TileDrag::Carry(from))), Some(region)) => {
                shifted(&self.map.copy(region), region.0 + tile - *from)
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn press_on_tiles(&mut self, at: Vec2) -> Option<TileDrag> {
        let tile = self.tile_under(at)?;
        let is_within = |(min, max): Region| tile.max(min).min(max) == tile;
        let sign = self.map.sign(tile);
        Some(match self.region {
            _ if self.tool != Tool::Select => TileDrag::Paint(None),
            Some(region) if is_within(region) => TileDrag::Carry(tile),
            _ if is_within(self.map.whole()) && self.map.ground(tile, &self.legend) != sign => {
                self.region = Some((tile, tile));
                TileDrag::Carry(tile)
            }
            _ => TileDrag::Select(tile),
        })
    }

    pub(super) fn drag_tiles(
        &mut self,
        context: &mut Context,
        press: &mut Press,
        pointer: Vec2,
        is_over: bool,
    ) {
        let (&Pressed::Tiles(drag), Some(tile)) = (&press.on, self.tile_under(pointer)) else {
            return;
        };
        match drag {
            TileDrag::Paint(last) if last != Some(tile) => {
                let mut signs = self.loose_signs(pointer);
                match (last, &signs[..]) {
                    (_, []) => return,
                    (None, _) => {}
                    (Some(last), &[(_, sign)]) => {
                        signs = Vec::from_iter(line(last, tile).map(|it| (it, sign)))
                    }
                    (Some(_), _) => return,
                }
                let shift = self.paint(context, self.map.clone(), &signs, Some(press));
                press.on = Pressed::Tiles(TileDrag::Paint(Some(tile + shift.unwrap_or_default())));
            }
            TileDrag::Select(from) => {
                let (least, greatest) = self.map.whole();
                let (min, max) = (from.min(tile).max(least), from.max(tile).min(greatest));
                self.region = min.cmple(max).all().then_some((min, max));
            }
            TileDrag::Carry(from)
                if is_over && press.is_drag && self.brush_under(pointer).is_some() =>
            {
                self.put_region(context, tile - from, false);
            }
            _ => {}
        }
    }

    pub(super) fn arrange_tiles(&mut self, context: &mut Context, control: Control) {
        let Some(region) = self.region else {
            return;
        };
        match control {
            Control::Copy => (self.tool, self.region) = (Tool::Paste(self.map.copy(region)), None),
            Control::Turn => self.put_region(context, IVec2::ZERO, true),
            Control::Nudge(across, _) => {
                let by = self.orbit.along_axes(across).xz().as_ivec2();
                self.put_region(context, by, false);
            }
            _ => {
                let mut map = self.map.clone();
                map.erase(region, &self.legend);
                self.edit(context, Ok(vec![map.edit()]));
            }
        }
    }

    /// Only ground fills a region: nobody wants a hall full of keys.
    pub(super) fn fill(&mut self, context: &mut Context, region: Region, sign: char) {
        if self
            .legend
            .iter()
            .any(|it| it.sign == sign && it.is_ground && !it.is_fitting)
        {
            let signs = Vec::from_iter(tiles::tiles_in(region).map(|tile| (tile, sign)));
            self.paint(context, self.map.clone(), &signs, None);
        }
    }

    /// Lifts the selected tiles, and puts them down again elsewhere or turned.
    fn put_region(&mut self, context: &mut Context, by: IVec2, turns: bool) {
        let Some(region @ (min, max)) = self.region.filter(|_| turns || by != IVec2::ZERO) else {
            return;
        };
        let (mut map, mut signs, mut span) = (self.map.clone(), self.map.copy(region), max - min);
        if turns {
            (signs, span) = (tiles::turned(&signs), IVec2::new(span.y, span.x));
        }
        map.vacate(region, &self.legend);
        let start = min + by + (max - min - span) / 2;

        if let Some(shift) = self.paint(context, map, &shifted(&signs, start), None) {
            let (least, greatest) = self.map.whole();
            let [min, max] = [start, start + span].map(|it| (it + shift).max(least).min(greatest));
            self.region = Some((min, max));
        }
    }

    /// Gives how far the map's tiles have moved as it grew, unless it could not.
    fn paint(
        &mut self,
        context: &mut Context,
        mut map: TileMap,
        signs: &[(IVec2, char)],
        press: Option<&mut Press>,
    ) -> Option<IVec2> {
        let shift = context.report(map.paint(signs, &self.legend))?;
        // A map is centred on the origin. The camera goes along, so that nothing is seen to move.
        let moved = shift.as_vec2() - (map.size() - self.map.size()).as_vec2() / 2.0;
        self.orbit
            .shift(moved.extend(0.0).xzy() * Grid::TILE_METRES);
        match press {
            Some(press) => self.edit_more(context, press, Ok(vec![map.edit()])),
            None => _ = self.edit(context, Ok(vec![map.edit()])),
        }
        Some(shift)
    }
}

fn shifted(signs: &[(IVec2, char)], by: IVec2) -> Vec<(IVec2, char)> {
    signs
        .iter()
        .map(|&(tile, sign)| (tile + by, sign))
        .collect()
}

/// The tiles after `from`, as far as `to`. Each shares a side with the last, so a tank can follow.
fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let (whole, mut at) = ((to - from).abs(), from);
    std::iter::from_fn(move || {
        let left = (to - at).abs();
        let goes_across = left.y == 0 || (left.x > 0 && left.x * whole.y >= left.y * whole.x);
        at += (to - at).signum() * if goes_across { IVec2::X } else { IVec2::Y };
        (left != IVec2::ZERO).then_some(at)
    })
}
