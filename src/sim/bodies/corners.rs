//! Steers a tank round a corner or into a doorway that its driver has just missed.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sim::physics::at_height;
use crate::sim::world::{Tank, World};

/// How far ahead it feels for a wall.
const FEEL_METRES: f32 = 0.3;
/// It looks along a wall for its end in steps of this, and takes so many.
const STEP_METRES: f32 = 0.35;
const STEPS: u8 = 8;
/// A gap must let it in this far.
const GAP_METRES: f32 = 1.0;

/// `steering`, or else the way along what stands in front of it, if that soon ends.
pub fn steer_round(world: &World, position: Vec3, steering: Vec2) -> Vec2 {
    /// The cosines at which a corner, and a flat wall, are met too squarely to slide off at speed.
    const SQUARE: (f32, f32) = (0.5, 0.85);
    let push = |offset: Vec2| {
        let there = position + at_height(offset, 0.0);
        (Tank::body_at(there).push_out(world.space(), std::iter::empty()) - there).xz()
    };
    let is_free = |offset: Vec2| push(offset).length() < 0.02;
    let Some(way) = steering.try_normalize() else {
        return steering;
    };
    let Some(normal) = push(way * FEEL_METRES).try_normalize() else {
        return steering;
    };
    let along = normal.perp() * 1.0_f32.copysign(normal.perp().dot(way));
    // Every flat wall of a floor faces along an axis.
    let is_corner = normal.abs().min_element() > 0.02;
    let side = if is_corner {
        Some(along).filter(|&along| -normal.dot(way) > SQUARE.0 && is_free(along * FEEL_METRES))
    } else if -normal.dot(way) > SQUARE.1 {
        // It never goes against a clear lean of the stick.
        let sides = if along.dot(way) > 0.3 {
            &[along][..]
        } else {
            &[along, -along]
        };
        let offsets = (1..=STEPS).flat_map(|step| {
            sides
                .iter()
                .map(move |&side| (side, f32::from(step) * STEP_METRES))
        });
        offsets
            .filter(|&(side, metres)| is_free(side * metres - normal * GAP_METRES))
            .find(|&(side, metres)| is_free(side * metres / 2.0))
            .map(|(side, _)| side)
    } else {
        None
    };
    // A little of the push is kept, so that it stays against what it is rounding.
    side.map_or(steering, |side| {
        (side - normal * 0.2).normalize() * steering.length()
    })
}
