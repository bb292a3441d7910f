//! Makes a floor look like the place that it is named for, with its theme's props and inlays.
//!
//! Props stand on walls and inlays lie flat, so nothing that a tank or a shell can reach is changed.

use std::cmp::Reverse;
use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::description::TileObjectName;
use super::lamps::spaced;
use super::masonry::{Site, ornament};
use super::theme::Ornament;
use crate::assets::description::RoomDescription;
use crate::assets::{Prop, name};
use crate::sim::dungeon::{Flood, Grid, Shape, TileIndex};
use crate::sim::{SimRng, at_height};

const TILE: f32 = Grid::TILE_METRES;
/// Of the tiles of wall that border open ground.
const CLUTTERED_SHARE: f32 = 0.22;
/// On a map that has no landmarks, one pillar in so many carries one.
const PILLARS_A_LANDMARK: usize = 3;

pub fn dress(site: &Site, room: &mut RoomDescription) {
    let (grid, props) = (site.grid, &site.theme.props);
    let mut put = |models: &[String], turn: usize, foot: Vec3, radians: f32, scale: f32| {
        let turned = Quat::from_rotation_y(radians);
        (room.props).extend(models.get(turn % models.len().max(1)).map(|model| Prop {
            model: name::bare(model),
            transform: Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turned, foot),
        }));
    };
    let on_top = |at: Vec2| at_height(at, site.wall_height(grid.tile_at(at)));
    let ornament_of =
        |tile: TileIndex| site.map.signs[tile].ornament.filter(|_| grid.is_wall(tile));

    let landmarks = site.merged(|tile| ornament_of(tile).filter(|&own| own == Ornament::Landmark));
    for (turn, &(_, middle, size)) in landmarks.iter().enumerate() {
        let scale = (size.min_element() / TILE).min(2.0);
        put(
            &props.landmarks,
            turn,
            on_top(middle) + Vec3::Y * 0.15,
            0.0,
            scale,
        );
    }
    let (mut rng, mut features, mut pillars) = (SimRng::new(grid.tiles.len() as u64), 0, 0);
    for tile in (0..grid.tiles.len()).filter(|&tile| grid.is_wall(tile)) {
        let centre = grid.centre(tile);
        let is_open = |way: &Vec2| !grid.is_wall(grid.tile_at(centre + *way * TILE));
        let open: Vec<Vec2> = Grid::WAYS.into_iter().filter(is_open).collect();
        match (ornament_of(tile), open.len()) {
            (Some(Ornament::Landmark), _) | (_, 0) => {}
            (Some(Ornament::Feature), _) => {
                let ground = grid.ground(grid.tile_at(centre + Vec2::Y * TILE)).y;
                put(
                    &props.features,
                    features,
                    at_height(centre, ground),
                    0.0,
                    1.0,
                );
                features += 1;
            }
            (None, 4) => {
                let (models, turn) = match landmarks.is_empty() && pillars % PILLARS_A_LANDMARK == 0
                {
                    true => (&props.landmarks, pillars / PILLARS_A_LANDMARK),
                    false => (&props.pillars, pillars),
                };
                put(models, turn, on_top(centre) + Vec3::Y * 0.15, 0.0, 1.0);
                pillars += 1;
            }
            (None, _) => {
                for way in open {
                    let foot = on_top(centre + way * (TILE / 2.0 - 0.55));
                    // Where two cross at a corner, one is a hair higher, so that no faces coincide.
                    put(
                        &props.edging,
                        tile,
                        foot + Vec3::Y * (0.02 * way.x.abs()),
                        FRAC_PI_2 * way.x,
                        1.0,
                    );
                }
                if rng.chance(CLUTTERED_SHARE) {
                    put(
                        &props.clutter,
                        rng.below(60),
                        on_top(centre),
                        rng.either_way(0.5),
                        1.0,
                    );
                }
            }
        }
    }
    add_inlays(site, room);
}

/// Where bare floor is widest, and a long walk apart.
fn add_inlays(site: &Site, room: &mut RoomDescription) {
    const STEPS_APART: u16 = 9;
    const MAX_INLAYS: usize = 12;
    const SIZE: Vec3 = Vec3::new(2.2 * TILE, 0.001, 2.2 * TILE);
    /// Under the shadows of what drives over it.
    const LIFT_METRES: f32 = 0.035;
    let grid = site.grid;
    let is_taken = |&tile: &TileIndex| {
        grid.tiles[tile].shape != Shape::Floor
            || site.texture(tile).is_some()
            || site.plate(tile).is_some()
            || site.map.signs[tile].thing == Some(TileObjectName::Dare)
    };
    let mut clearance = Flood::default();
    let taken = (0..grid.tiles.len()).filter(is_taken);
    clearance.spread(grid, taken, |tile, _| !grid.is_on_edge(tile));
    let mut bare: Vec<_> = (0..grid.tiles.len())
        .filter(|&tile| !is_taken(&tile))
        .filter(|&tile| (0..4).all(|way| !is_taken(&grid.beside(tile, way))))
        .map(|tile| (tile, clearance.steps[tile]))
        .collect();
    bare.sort_by_key(|&(_, steps)| Reverse(steps));
    let places = spaced(grid, &bare, STEPS_APART, MAX_INLAYS);
    for ((tile, _), texture) in places.into_iter().zip(site.theme.inlays.iter().cycle()) {
        (room.boxes).push(ornament(
            at_height(grid.centre(tile), LIFT_METRES),
            SIZE,
            texture,
        ));
    }
}
