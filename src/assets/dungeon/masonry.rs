//! Builds a map into a room: walls with a coping, decks, ramps, lifts and patches of ground.
//!
//! Like tiles are merged into as few boxes as a greedy pass finds, which keeps both the picture
//! and the collision mesh small.

use glam::{Vec2, Vec3};

use super::description::TileObjectName;
use super::map::Map;
use super::theme::Theme;
use crate::assets::description::{Covering, PlacedBox, PlacedMover, RoomDescription, Surfaces};
use crate::sim::dungeon::{Grid, Shape, TileIndex};
use crate::sim::{at_height, yaw_of};

/// Low enough to see over from above, and too high to shoot over.
const WALL_METRES: f32 = 3.0;
const CEILING_METRES: f32 = 8.0;
/// Thick enough not to flicker against the floor.
const PATCH_METRES: f32 = 0.03;
const LIFT_SECONDS: f32 = 5.0;
const TILE: f32 = Grid::TILE_METRES;

pub struct Site<'a> {
    pub map: &'a Map<'a>,
    pub grid: &'a Grid,
    pub theme: &'a Theme,
}

/// What one tile adds: a box from the ground up.
#[derive(Clone, Copy, PartialEq)]
struct Slab<'a> {
    height: f32,
    sides: &'a str,
    top: &'a str,
}

/// A box that stands on `base`.
pub fn standing(base: Vec3, size: Vec3, texture: &str) -> PlacedBox {
    PlacedBox::new(base + Vec3::Y * (size.y / 2.0), size, texture)
}

/// The same, with its texture fitted to each face, and nothing to collide with.
pub fn ornament(base: Vec3, size: Vec3, texture: &str) -> PlacedBox {
    PlacedBox {
        repeat: 0.0,
        solid: false,
        ..standing(base, size, texture)
    }
}

impl<'a> Site<'a> {
    pub fn room(&self) -> RoomDescription {
        let mut room = RoomDescription {
            size: Some(at_height(self.grid.size(), CEILING_METRES)),
            ambient: Some(self.theme.ambient),
            // The halls are far smaller than the box that holds them all.
            decay_seconds: Some(1.1),
            surfaces: Surfaces {
                floor: Some(Covering::of(&self.theme.floor)),
                walls: Some(Covering::of(&self.theme.walls)),
                ..Surfaces::default()
            },
            ..RoomDescription::default()
        };
        for (slab, middle, size) in self.merged(|tile| self.slab(tile)) {
            room.boxes.push(PlacedBox {
                top: Some(slab.top.to_owned()),
                ..standing(
                    at_height(middle, 0.0),
                    at_height(size, slab.height),
                    slab.sides,
                )
            });
        }
        for way in 0..Grid::WAYS.len() {
            self.add_edging(way, &mut room);
        }
        for tile in 0..self.grid.tiles.len() {
            self.add_furniture(tile, &mut room);
        }
        room
    }

    /// A wall is taller where there is high ground beside it.
    pub fn wall_height(&self, tile: TileIndex) -> f32 {
        let columns = self.grid.columns;
        let around = [1, columns - 1, columns, columns + 1].into_iter();
        let mut around = around.flat_map(|step| [tile.wrapping_sub(step), tile + step]);
        let is_high = |other: usize| {
            (self.grid.tiles.get(other))
                .is_some_and(|other| !matches!(other.shape, Shape::Wall | Shape::Floor))
        };
        WALL_METRES
            + if around.any(is_high) {
                Grid::DECK_METRES
            } else {
                0.0
            }
    }

    pub fn texture(&self, tile: TileIndex) -> Option<&'a str> {
        self.map.ground(tile)?.texture.as_deref()
    }

    fn slab(&self, tile: TileIndex) -> Option<Slab<'a>> {
        let (theme, own) = (self.theme, self.texture(tile));
        let (height, sides, top) = match self.grid.tiles[tile].shape {
            Shape::Wall => (
                self.wall_height(tile),
                own.unwrap_or(&theme.walls),
                theme.wall_top.as_str(),
            ),
            Shape::Deck => (
                Grid::DECK_METRES,
                theme.walls.as_str(),
                own.unwrap_or(&theme.deck),
            ),
            Shape::Floor => (PATCH_METRES, own?, own?),
            Shape::Lift | Shape::Ramp { .. } => return None,
        };
        Some(Slab { height, sides, top })
    }

    /// Rectangles of tiles that have the same value, each as that value, its middle and its size.
    pub fn merged<T: Copy + PartialEq>(
        &self,
        value: impl Fn(TileIndex) -> Option<T>,
    ) -> Vec<(T, Vec2, Vec2)> {
        let columns = self.grid.columns;
        let mut left: Vec<Option<T>> = (0..self.grid.tiles.len()).map(value).collect();
        let mut rectangles = Vec::new();
        for first in 0..left.len() {
            let Some(value) = left[first] else {
                continue;
            };
            let is_same = |other: &Option<T>| *other == Some(value);
            let row = &left[first..first + columns - first % columns];
            let wide = row.iter().take_while(|other| is_same(other)).count();
            let rows = (first..left.len()).step_by(columns);
            let deep = rows
                .take_while(|&start| left[start..start + wide].iter().all(is_same))
                .count();
            for row in 0..deep {
                left[first + row * columns..][..wide].fill(None);
            }
            let size = Vec2::new(wide as f32, deep as f32) * TILE;
            rectangles.push((value, self.grid.centre(first) + (size - TILE) / 2.0, size));
        }
        rectangles
    }

    /// A coping on each wall and a warning stripe on each ledge that an open tile has on one side.
    /// They draw the floor's outline, which is most of what makes it readable from above.
    fn add_edging(&self, way: usize, room: &mut RoomDescription) {
        const COPING: Vec2 = Vec2::new(0.9, 0.3);
        const STRIPE: Vec2 = Vec2::new(0.5, 0.04);
        const OVERHANG_METRES: f32 = 0.12;
        let (grid, inward) = (self.grid, Grid::WAYS[way]);
        let edge = |tile| {
            let other = (!grid.is_wall(tile)).then(|| grid.beside(tile, way))?;
            // The line keeps one row's edge from merging with the next row's.
            let line = grid.centre(tile).dot(inward);
            match grid.tiles[other].shape {
                Shape::Wall => Some((
                    line,
                    self.wall_height(other),
                    COPING,
                    self.theme.trim.as_str(),
                )),
                Shape::Deck if !grid.joins(tile, way) => {
                    Some((line, Grid::DECK_METRES, STRIPE, "hazard"))
                }
                _ => None,
            }
        };
        for ((_, height, section, texture), middle, size) in self.merged(edge) {
            let (across, along) = (inward.abs(), inward.perp().abs());
            // Where two meet at a corner, one is a hair larger, so that no faces coincide.
            let hair = 0.02 * across.x;
            let overhang = OVERHANG_METRES * section.y / COPING.y;
            let middle = middle + inward * (TILE / 2.0 + section.x / 2.0 - overhang);
            let size = across * section.x + along * (size + overhang);
            room.boxes.push(PlacedBox {
                repeat: 2.0 * section.x,
                solid: false,
                ..standing(
                    at_height(middle, height - section.y / 2.0 - hair),
                    at_height(size, section.y + 2.0 * hair),
                    texture,
                )
            });
        }
    }

    /// The texture that marks what a tile is for.
    pub fn plate(&self, tile: TileIndex) -> Option<&'static str> {
        match self.map.signs[tile].thing? {
            TileObjectName::Start => Some("emblem"),
            TileObjectName::Exit => Some("exit"),
            TileObjectName::Checkpoint => Some("checkpoint"),
            TileObjectName::Door => Some("grate"),
            _ => None,
        }
    }

    fn add_furniture(&self, tile: TileIndex, room: &mut RoomDescription) {
        let ground = self.grid.ground(tile);
        let top = self.texture(tile).unwrap_or(&self.theme.deck);
        match self.grid.tiles[tile].shape {
            Shape::Ramp { slope, .. } => {
                // A thick plank, most of it under the floor, whose top is the slope.
                let normal = at_height(-slope, 1.0).normalize();
                let size = Vec3::new(TILE, Grid::DECK_METRES, TILE / normal.y);
                room.boxes.push(PlacedBox {
                    rotation: Vec3::new(
                        libm::atanf(slope.length()).to_degrees(),
                        yaw_of(slope),
                        0.0,
                    ),
                    top: Some(top.to_owned()),
                    ..PlacedBox::new(ground - normal * (size.y / 2.0), size, &self.theme.walls)
                });
            }
            Shape::Lift => room.movers.push(PlacedMover {
                // A column, so that nothing gets beneath it.
                size: Some(Vec3::new(TILE - 0.04, Grid::DECK_METRES, TILE - 0.04)),
                texture: Some("hazard".to_owned()),
                top: Some(top.to_owned()),
                position: ground + Vec3::Y * (PATCH_METRES - Grid::DECK_METRES / 2.0),
                path: vec![Vec3::Y * Grid::DECK_METRES],
                seconds: LIFT_SECONDS,
                ..PlacedMover::default()
            }),
            _ => {}
        }
        let Some(plate) = self.plate(tile) else {
            return;
        };
        // Sides would show as a dark square round a plate that has holes.
        room.boxes.push(ornament(
            ground + Vec3::Y * (2.0 * PATCH_METRES),
            Vec3::new(0.9 * TILE, 0.001, 0.9 * TILE),
            plate,
        ));
    }
}
