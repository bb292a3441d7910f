//! A barrel for a model that names none. A gun that is modelled as part of the body is cut out of
//! it, and failing that a plain one is added.
//!
//! A gun is the slender thing that is met first on coming at the model from the front. A short one
//! is met only above the deck, so the search is made again over ever higher floors; a raised one
//! is slender only along its bore, so failing that the model is tipped forward.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::parts::{Parts, Piece, Role};
use crate::assets::model::{Corner, Surface, SurfaceBuilder, facing_north};

type Triangle = [Vec3; 3];
/// The least and the greatest corner of a box.
type Bounds = (Vec3, Vec3);
const NOTHING: Bounds = (Vec3::INFINITY, Vec3::NEG_INFINITY);

const FLOORS: usize = 24;
const RAISED_DEGREES: [f32; 3] = [10.0, 20.0, 30.0];
/// Of the model's width or height, whichever is greater.
const THICKEST_SHARE: f32 = 0.2;
/// Of the model's length.
const SHORTEST_SHARE: f32 = 0.12;
const MIN_LENGTH_PER_THICKNESS: f32 = 3.0;
/// Of the model's height. Lower things are tow bars, exhausts and skids.
const LOWEST_SHARE: f32 = 0.3;
/// Of the model's length: what rounding may add to a distance.
const SLACK_SHARE: f32 = 1e-3;

struct Gun {
    /// Turns the model so that the gun points level to the north.
    levelling: Affine3A,
    /// After that turn.
    bounds: Bounds,
}

/// Of the gun that points in a level direction, or 0 if none does.
pub fn length_towards(parts: &Parts, direction: Vec3) -> f32 {
    find(parts, facing_north(direction)).map_or(0.0, |gun| length(gun.bounds))
}

/// From parts that face north, lowering it if it is raised. Says whether there was a gun.
pub fn cut_out(parts: &mut Parts) -> bool {
    let Some(Gun {
        levelling,
        bounds: (min, max),
    }) = find(parts, Affine3A::IDENTITY)
    else {
        return false;
    };
    let is_gun = |triangle: Triangle| {
        let mut corners = triangle
            .iter()
            .map(|corner| levelling.transform_point3(*corner));
        corners.all(|corner| corner.cmpge(min).all() && corner.cmple(max).all())
    };
    let breech = min.midpoint(max).with_z(max.z);
    let back_to_its_mount = levelling.inverse().transform_point3(breech) - breech;
    let lowering = Affine3A::from_translation(back_to_its_mount) * levelling;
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
            surfaces: gun
                .iter()
                .flatten()
                .map(|surface| surface.transformed(lowering))
                .collect(),
        });
    }
    parts.pieces.extend(cuttings);
    parts.pieces.retain(|piece| !piece.surfaces.is_empty());
    true
}

/// The gun that points north once the model has been given a turn.
fn find(parts: &Parts, turn: Affine3A) -> Option<Gun> {
    let raised_by = |degrees: f32| {
        let levelling = Affine3A::from_rotation_x(-degrees.to_radians()) * turn;
        let triangles = parts.body().flat_map(Surface::triangles);
        let turned =
            triangles.map(|triangle| triangle.map(|corner| levelling.transform_point3(corner)));
        let bounds = longest_level_gun(&turned.collect::<Vec<_>>())?;
        Some(Gun { levelling, bounds })
    };
    raised_by(0.0).or_else(|| {
        let stoutness = |gun: &Gun| thickness(gun.bounds) / length(gun.bounds);
        let guns = RAISED_DEGREES.into_iter().filter_map(raised_by);
        guns.min_by(|one, other| stoutness(one).total_cmp(&stoutness(other)))
    })
}

fn longest_level_gun(triangles: &[Triangle]) -> Option<Bounds> {
    let (min, max) = triangles.iter().fold(NOTHING, grown);
    let size = max - min;
    let (thickest, slack) = (
        size.xy().max_element() * THICKEST_SHARE,
        size.z * SLACK_SHARE,
    );
    let lowest = min.y + size.y * LOWEST_SHARE;
    // A corner brings its whole triangle, since those of a plain tube run from mouth to breech.
    let mut corners: Vec<(Vec3, &Triangle)> = (triangles.iter())
        .flat_map(|triangle| triangle.map(|corner| (corner, triangle)))
        .filter(|(corner, _)| corner.y >= lowest)
        .collect();
    corners.sort_unstable_by(|one, other| one.0.z.total_cmp(&other.0.z));

    let gun_above = |floor: f32| {
        let above = || corners.iter().filter(|(corner, _)| corner.y >= floor);
        let mut met = NOTHING;
        let (root, _) = above().find(|(_, triangle)| {
            met = grown(met, triangle);
            thickness(met) > thickest
        })?;
        let ahead = above().take_while(|(corner, _)| corner.z < root.z - slack);
        let gun = ahead.map(|(_, triangle)| *triangle).fold(NOTHING, grown);
        let is_gun = gun.0.y >= floor
            && length(gun) > size.z * SHORTEST_SHARE
            && length(gun) >= thickness(gun) * MIN_LENGTH_PER_THICKNESS;
        is_gun.then_some((gun.0 - slack, gun.1 + slack))
    };
    let floors = (0..FLOORS).map(|step| lowest + (max.y - lowest) * step as f32 / FLOORS as f32);
    (floors.filter_map(gun_above)).max_by(|one, other| length(*one).total_cmp(&length(*other)))
}

fn grown((min, max): Bounds, [a, b, c]: &Triangle) -> Bounds {
    (min.min(*a).min(*b).min(*c), max.max(*a).max(*b).max(*c))
}

fn length((min, max): Bounds) -> f32 {
    max.z - min.z
}

fn thickness((min, max): Bounds) -> f32 {
    (max - min).xy().max_element()
}

/// The barrel that is added to a model that has none: a tube with a collar at its mouth.
pub fn plain(pivot: Vec3) -> Vec<Surface> {
    const BARREL_METRES: f32 = 2.4;
    const SIDES: usize = 8;
    /// Rings, as metres along it and a radius.
    const PROFILE: [(f32, f32); 7] = [
        (-0.2, 0.0),
        (-0.2, 0.17),
        (BARREL_METRES - 0.35, 0.12),
        (BARREL_METRES - 0.35, 0.17),
        (BARREL_METRES, 0.17),
        (BARREL_METRES, 0.1),
        (BARREL_METRES - 0.2, 0.0),
    ];
    let corner = |(along, radius): (f32, f32), side: usize| {
        let (sine, cosine) = (TAU * side as f32 / SIDES as f32).sin_cos();
        Corner {
            position: pivot + Vec3::new(sine * radius, cosine * radius, -along),
            ..Corner::default()
        }
    };
    let mut builder = SurfaceBuilder::default();
    for rings in PROFILE.windows(2) {
        for side in 0..SIDES {
            let corners = [(0, side), (0, side + 1), (1, side + 1), (1, side)];
            builder.add_face(&corners.map(|(ring, side)| corner(rings[ring], side)), true);
        }
    }
    builder.finish(&Surface {
        color: Vec3::new(0.36, 0.37, 0.4).extend(1.0),
        ..Surface::plain("barrel")
    })
}
