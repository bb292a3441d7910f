//! Finds a gun that no name tells of, and cuts it out to be the barrel. Left in the body, it would
//! stay level beside a barrel that the game added.
//!
//! A gun is the slender thing that is met first on coming at the model from the front. A short one
//! is met only above the deck, so the search is made again over ever higher floors.

use glam::{Vec3, Vec3Swizzles};

use super::facing_north;
use super::parts::{Parts, Piece, Role};
use crate::assets::{Surface, bounds_of};

type Triangle = [Vec3; 3];
/// The least and the greatest corner of a box.
type Bounds = (Vec3, Vec3);

const FLOORS: usize = 32;
/// Of the model's width or height, whichever is greater.
const THICKEST_SHARE: f32 = 0.2;
/// Of the model's length.
const SHORTEST_SHARE: f32 = 0.12;
const LEAST_LENGTH_PER_THICKNESS: f32 = 2.0;
/// Of the model's height. Lower things are tow bars, exhausts and skids.
const LOWEST_SHARE: f32 = 0.3;
/// Of the model's length: what rounding may add to a distance.
const SLACK_SHARE: f32 = 1e-3;

/// Of the gun that points in a level direction, or 0 if none does.
pub fn length_towards(parts: &Parts, direction: Vec3) -> f32 {
    let turn = facing_north(direction);
    let body: Vec<_> = parts
        .body()
        .map(|surface| surface.transformed(turn))
        .collect();
    find(body.iter().collect()).map_or(0.0, length)
}

/// From parts that face north. Says whether there was a gun.
pub fn cut_out(parts: &mut Parts) -> bool {
    let Some((least, most)) = find(parts.body().collect()) else {
        return false;
    };
    let is_gun = |triangle: Triangle| {
        (triangle.iter()).all(|point| point.cmpge(least).all() && point.cmple(most).all())
    };
    let mut cuttings = Vec::new();
    for piece in &mut parts.pieces {
        let (gun, rest): (Vec<_>, Vec<_>) = piece
            .surfaces
            .iter()
            .map(|surface| surface.split(is_gun))
            .unzip();
        piece.surfaces = rest.into_iter().flatten().collect();
        cuttings.push(Piece {
            name: piece.name.clone(),
            role: Role::Barrel,
            surfaces: gun.into_iter().flatten().collect(),
        });
    }
    parts.pieces.extend(cuttings);
    parts.pieces.retain(|piece| !piece.surfaces.is_empty());
    true
}

/// The box around the longest gun that points north.
fn find(body: Vec<&Surface>) -> Option<Bounds> {
    let (least, most) = bounds_of(body.iter().copied());
    let size = most - least;
    let (thickest, slack) = (
        size.xy().max_element() * THICKEST_SHARE,
        size.z * SLACK_SHARE,
    );
    let mut corners: Vec<(Vec3, Triangle)> = (body.into_iter().flat_map(Surface::triangles))
        .flat_map(|triangle| triangle.map(|corner| (corner, triangle)))
        .collect();
    corners.sort_unstable_by(|one, other| one.0.z.total_cmp(&other.0.z));

    let gun_above = |floor: f32| {
        let above = || corners.iter().filter(|(corner, _)| corner.y >= floor);
        let root = first_too_thick(above().map(|(corner, _)| *corner), thickest)?;
        // Whole triangles, since those of a plain tube run from its mouth far back over the hull.
        let ahead = above().take_while(|(corner, _)| corner.z < root.z - slack);
        let gun = ahead
            .flat_map(|(_, triangle)| *triangle)
            .fold(NOTHING, grown);
        let is_gun = gun.0.y >= floor.max(least.y + size.y * LOWEST_SHARE)
            && thickness(gun) <= thickest.min(length(gun) / LEAST_LENGTH_PER_THICKNESS)
            && length(gun) > size.z * SHORTEST_SHARE;
        is_gun.then_some((gun.0 - slack, gun.1 + slack))
    };
    let floors = (0..FLOORS).map(|step| least.y + size.y * step as f32 / FLOORS as f32);
    (floors.filter_map(gun_above)).max_by(|one, other| length(*one).total_cmp(&length(*other)))
}

/// The point at which those so far no longer fit in a tube.
fn first_too_thick(mut points: impl Iterator<Item = Vec3>, thickest: f32) -> Option<Vec3> {
    let mut tube = NOTHING;
    points.find(|point| {
        tube = grown(tube, *point);
        thickness(tube) > thickest
    })
}

const NOTHING: Bounds = (Vec3::INFINITY, Vec3::NEG_INFINITY);

fn grown((least, most): Bounds, point: Vec3) -> Bounds {
    (least.min(point), most.max(point))
}

fn length((least, most): Bounds) -> f32 {
    most.z - least.z
}

fn thickness((least, most): Bounds) -> f32 {
    (most - least).xy().max_element()
}
