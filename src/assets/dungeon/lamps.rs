//! Lights a floor: lamps on pilasters at an even walk from each other, and the glow of signs.

use glam::Vec3;

use super::description::TileObjectName;
use super::masonry::{Site, ornament};
use super::theme::Ornament;
use crate::assets::description::{PlacedBox, PlacedLight, RoomDescription};
use crate::sim::at_height;
use crate::sim::dungeon::{Flood, Grid, Shape, TileIndex};

/// On a large floor they stand further apart instead, so that baking stays quick.
const MAX_LAMPS: usize = 56;
const MAX_GLOWS: usize = 24;
/// North first, since the top-down camera sees those walls' faces.
const WAYS_BY_PREFERENCE: [usize; 4] = [3, 0, 2, 1];

pub fn light(site: &Site, room: &mut RoomDescription) {
    let grid = site.grid;
    let tiles = || (0..grid.tiles.len()).filter(|&tile| !grid.is_wall(tile));
    let has_lamp_wall = |&(tile, way): &(TileIndex, usize)| {
        let is_wall = |way: usize| grid.is_wall(grid.beside(tile, way % Grid::WAYS.len()));
        // Half of the light of a lamp in a corner would be wasted.
        is_wall(way)
            && !is_wall(way + 1)
            && !is_wall(way + 3)
            && grid.tiles[tile].shape != Shape::Lift
            && site.map.signs[grid.beside(tile, way)].gadget.is_none()
            && site.map.signs[grid.beside(tile, way)].ornament != Some(Ornament::Feature)
            && !matches!(
                site.map.signs[tile].thing,
                Some(TileObjectName::Door | TileObjectName::Blocks)
            )
    };
    let on_walls = WAYS_BY_PREFERENCE
        .into_iter()
        .flat_map(|way| tiles().map(move |tile| (tile, way)));
    let on_walls: Vec<_> = on_walls.filter(has_lamp_wall).collect();
    let mut lights = Vec::new();
    for (tile, way) in spaced(grid, &on_walls, 4, MAX_LAMPS) {
        lights.push(add_lamp(site, tile, way, &mut room.boxes));
    }

    let glowing = tiles().filter_map(|tile| Some((tile, site.map.signs[tile].glow?)));
    let (pools, spots): (Vec<_>, Vec<_>) =
        glowing.partition(|(tile, _)| site.map.signs[*tile].tile.is_some());
    let glows = [spots, pools].map(|glows| spaced(grid, &glows, 3, MAX_GLOWS / 2));
    lights.extend(
        glows
            .into_iter()
            .flatten()
            .map(|(tile, color)| PlacedLight {
                color,
                radius: 10.0,
                softness: 1.0,
                ..PlacedLight::at(grid.ground(tile) + Vec3::Y * 2.8)
            }),
    );
    room.lights = Some(lights);
}

/// The earliest candidates that are at least `steps` apart, or as much further as leaves `max`.
pub fn spaced<T: Copy>(
    grid: &Grid,
    candidates: &[(TileIndex, T)],
    steps: u16,
    max: usize,
) -> Vec<(TileIndex, T)> {
    let mut chosen: Vec<(TileIndex, T)> = Vec::new();
    let mut flood = Flood::default();
    flood.spread(grid, [], |_, _| false);
    for &candidate in candidates {
        if flood.steps[candidate.0] >= steps {
            if chosen.len() == max {
                return spaced(grid, candidates, steps + steps.div_ceil(4), max);
            }
            chosen.push(candidate);
            let sources = chosen.iter().map(|(tile, _)| *tile);
            flood.spread(grid, sources, |tile, way| {
                !grid.is_wall(grid.beside(tile, way))
            });
        }
    }
    chosen
}

/// It hangs below the top of its wall, so that walls' tops stay dark and floors stand out.
fn add_lamp(site: &Site, tile: TileIndex, way: usize, boxes: &mut Vec<PlacedBox>) -> PlacedLight {
    const LANTERN: Vec3 = Vec3::new(0.8, 0.8, 0.8);
    let (grid, theme, inward) = (site.grid, site.theme, Grid::WAYS[way]);
    let face = grid.centre(tile) + inward * (Grid::TILE_METRES / 2.0);
    let height = site.wall_height(grid.beside(tile, way));
    // Shallow, since a shell banks off the wall behind it.
    let pilaster = at_height(inward.abs() * 1.4 + inward.perp().abs() * 1.4, height + 0.4);
    boxes.push(PlacedBox {
        repeat: 2.0,
        ..ornament(at_height(face + inward * 0.45, 0.0), pilaster, &theme.trim)
    });
    boxes.push(ornament(
        at_height(face - inward * 0.5, height - 0.7),
        LANTERN,
        &theme.lamp,
    ));
    PlacedLight {
        color: theme.light,
        intensity: 1.55,
        radius: 16.0,
        corona: 2.4,
        ..PlacedLight::at(at_height(face - inward * 1.3, height - 0.1))
    }
}
