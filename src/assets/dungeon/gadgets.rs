//! The bumpers and portals that a map's signs put on its walls.

use std::collections::BTreeMap;

use glam::Vec3;

use super::description::GadgetName;
use super::map::Map;
use crate::sim::dungeon::{FloorError, Grid, TileIndex};
use crate::sim::{Bumper, Gadgets, Portal, PortalEnd, at_height};

/// A disc this high and this wide covers all the heights at which a shell skips.
const MIDDLE_METRES: f32 = 1.3;
const RADIUS_METRES: f32 = 1.6;
const BOOST: f32 = 8.0;

pub fn on_walls(map: &Map, grid: &Grid) -> Result<Gadgets, FloorError> {
    let mut gadgets = Gadgets::default();
    let mut portals = BTreeMap::<char, Vec<(TileIndex, PortalEnd)>>::new();
    for (tile, sign) in map.signs.iter().enumerate() {
        let Some(gadget) = sign.gadget else { continue };
        match (gadget, &open_sides(grid, tile)[..]) {
            (_, sides) if sides.is_empty() || !grid.is_wall(tile) => {
                return Err(FloorError::at(
                    tile,
                    "a gadget must be on a wall that has an open side",
                ));
            }
            (GadgetName::Bumper, sides) => {
                gadgets.bumpers.extend(sides.iter().map(|side| Bumper {
                    position: side.position,
                    facing: side.facing,
                    radius: RADIUS_METRES,
                    boost: BOOST,
                }))
            }
            (GadgetName::Portal, &[side]) => {
                portals.entry(sign.sign).or_default().push((tile, side))
            }
            _ => {
                return Err(FloorError::at(
                    tile,
                    "a portal must be on a wall that has just one open side",
                ));
            }
        }
    }
    for (sign, ends) in portals {
        let [(_, from), (_, to)] = ends[..] else {
            let reason = format!("a portal needs two ends, and {sign:?} has {}", ends.len());
            return Err(FloorError::at(ends[ends.len() - 1].0, reason));
        };
        gadgets.portals.push(Portal {
            from,
            to,
            radius: RADIUS_METRES,
        });
    }
    Ok(gadgets)
}

/// The middle of each side of a tile that faces one that is no wall.
fn open_sides(grid: &Grid, tile: TileIndex) -> Vec<PortalEnd> {
    let side = |way: glam::Vec2| {
        let open = grid.tile_at(grid.centre(tile) + way * Grid::TILE_METRES);
        let facing = at_height(way, 0.0);
        let position =
            grid.ground(open) - facing * (Grid::TILE_METRES / 2.0) + Vec3::Y * MIDDLE_METRES;
        (!grid.is_wall(open)).then_some(PortalEnd { position, facing })
    };
    Grid::WAYS.into_iter().filter_map(side).collect()
}
