//! Guesses, from the shapes of a tank's parts, which way it faces, how large it should be and
//! where its joints are.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::parts::{Parts, Role};
use super::{BARREL_PIVOT, SIZE, barrel};
use crate::assets::bounds_of;

fn centre((min, max): (Vec3, Vec3)) -> Vec3 {
    (min + max) / 2.0
}

/// Level, and z for a square.
fn long_axis((min, max): (Vec3, Vec3)) -> Vec3 {
    const NEARLY_SQUARE: f32 = 1.05;
    match (max - min).x > (max - min).z * NEARLY_SQUARE {
        true => Vec3::X,
        false => Vec3::Z,
    }
}

/// +y, unless the model plainly stands on the plane z = 0, as CAD programs and some OBJ exporters
/// leave it. A tank is longer than it is tall, and its turret is on top of its hull.
pub fn guess_up(parts: &Parts) -> Vec3 {
    const FLOOR_SHARE: f32 = 0.05;
    let (min, max) = bounds_of(parts.body());
    let size = max - min;
    let is_z_up = if parts.has(Role::Hull) && parts.has(Role::Turret) {
        let hull = parts.bounds(Role::Hull);
        let hull_size = hull.1 - hull.0;
        let seat = (centre(parts.bounds(Role::Turret)) - centre(hull)) / hull_size;
        hull_size.min_position() == 2 && seat.z > 0.25 && seat.z > seat.y.abs()
    } else {
        let stands_on = |axis: usize| min[axis].abs() < size[axis] * FLOOR_SHARE;
        size.z < size.y && stands_on(2) && !stands_on(1)
    };
    if is_z_up { Vec3::Z } else { Vec3::Y }
}

/// The level axis that the barrel points along. With no barrel it is the long axis, towards a gun
/// that is modelled as part of the body, or else towards +z, which is glTF's front.
pub fn guess_forward(parts: &Parts) -> Vec3 {
    if !parts.has(Role::Barrel) {
        let axis = long_axis(bounds_of(parts.body()));
        let [ahead, behind] = [axis, -axis].map(|way| barrel::length_towards(parts, way));
        return if behind > ahead { -axis } else { axis };
    }
    let barrel = parts.bounds(Role::Barrel);
    let mount = match parts.has(Role::Turret) {
        true => parts.bounds(Role::Turret),
        false => parts.bounds(Role::Hull),
    };
    let axis = long_axis(barrel);
    axis * (centre(barrel) - centre(mount)).dot(axis).signum()
}

/// Whether it was built in the game's own metres, about the game's own pivots.
pub fn is_made_to_measure(parts: &Parts) -> bool {
    const SLACK_METRES: f32 = 0.4;
    let (min, max) = parts.bounds(Role::Hull);
    let bore = centre(parts.bounds(Role::Barrel));
    parts.has(Role::Turret)
        && min.y.abs() < SLACK_METRES / 4.0
        && max.xz().abs_diff_eq(SIZE.xz() / 2.0, SLACK_METRES)
        && min.xz().abs_diff_eq(-SIZE.xz() / 2.0, SLACK_METRES)
        && bore.xy().abs_diff_eq(BARREL_PIVOT.xy(), SLACK_METRES / 2.0)
}

/// Scales the body into the tank's box, and stands it on the middle of the floor.
pub fn into_box(parts: &mut Parts) {
    /// Aerials and tall turrets may stand out of the box, and a long hull a little.
    const ALLOWANCE: Vec3 = Vec3::new(1.0, 1.4, 1.1);
    let (min, max) = bounds_of(parts.body());
    let scale = (SIZE * ALLOWANCE / (max - min).max(Vec3::splat(1e-6))).min_element();
    let foot = centre((min, max)).with_y(min.y);
    parts.transform(Affine3A::from_scale(Vec3::splat(scale)) * Affine3A::from_translation(-foot));
}

/// The turret's and the barrel's, for parts that are in the tank's box.
pub fn guess_pivots(parts: &Parts) -> (Vec3, Vec3) {
    const HEIGHT_SHARE_OF_A_MOUNT: f32 = 0.8;
    let barrel = parts.bounds(Role::Barrel);
    let breech = centre(barrel).with_z(barrel.1.z);
    let turret = match (parts.has(Role::Hull), parts.has(Role::Turret)) {
        (false, _) => Vec3::ZERO,
        (true, false) => breech.with_y(0.0),
        (true, true) => turret_ring(parts),
    };
    if parts.has(Role::Barrel) {
        // A gun that reaches back past the turret's middle hinges there.
        return (turret, breech.with_z(breech.z.min(turret.z)));
    }
    let height = bounds_of(parts.body()).1.y * HEIGHT_SHARE_OF_A_MOUNT;
    (turret, turret.with_y(height.min(BARREL_PIVOT.y)))
}

/// The middle of the turret's foot, which a bustle or a mantlet does not shift.
fn turret_ring(parts: &Parts) -> Vec3 {
    const FOOT_SHARE: f32 = 0.2;
    let (min, max) = parts.bounds(Role::Turret);
    let top_of_foot = min.y + (max.y - min.y) * FOOT_SHARE;
    let points = (parts.surfaces(Role::Turret)).flat_map(|surface| &surface.positions);
    let foot = (points.filter(|point| point.y <= top_of_foot))
        .fold((max, min), |(low, high), point| {
            (low.min(*point), high.max(*point))
        });
    centre(foot).with_y(0.0)
}
