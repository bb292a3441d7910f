//! A camera outside the room looks in through its walls. They are cut away with all that is fixed to
//! them, and what is not drawn must not block a view or muffle a sound either.

use glam::Vec3;

use crate::sim::{Hit, Level, Side, Struck};

/// What lies this close to a wall, and is this high, goes with the wall when it is cut away.
const WALL_FIXTURE_METRES: f32 = 2.0;
const LOW_FIXTURE_METRES: f32 = 2.5;
/// What hangs within this share of the room's height goes with the ceiling.
const CEILING_FIXTURE_SHARE: f32 = 0.35;

/// A set of a room's sides.
#[derive(Clone, Copy, Default)]
pub struct Sides(u8);

impl Sides {
    fn such_that(test: impl Fn(Side) -> bool) -> Self {
        Self(
            Side::ALL
                .into_iter()
                .filter(|&side| test(side))
                .fold(0, |bits, side| bits | 1 << side as u8),
        )
    }

    /// Those that something within this box is fixed to.
    pub fn holding(size: Vec3, (low, high): (Vec3, Vec3)) -> Self {
        Self::such_that(|side| {
            let reach = side.depth(size, low).max(side.depth(size, high));
            match side {
                Side::Floor => false,
                Side::Ceiling => reach < CEILING_FIXTURE_SHARE * size.y,
                _ => reach < WALL_FIXTURE_METRES && high.y > LOW_FIXTURE_METRES,
            }
        })
    }

    pub fn meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn behind_which(size: Vec3, eye: Vec3) -> Self {
        Self::such_that(|side| side.depth(size, eye) < 0.0)
    }

    pub fn has(self, side: Side) -> bool {
        self.0 & 1 << side as u8 != 0
    }
}

/// Whether what a ray from inside the room has hit is unseen from `eye`. The room is convex, so its
/// own surfaces come between only when the eye is outside them.
pub fn is_cut_away(hit: &Hit, level: &Level, eye: Vec3) -> bool {
    let is_close = |side: Side| side.depth(level.size, hit.position) < WALL_FIXTURE_METRES;
    match hit.struck {
        Struck::Room(_) => true,
        Struck::Mesh => Sides::such_that(is_close).meet(Sides::behind_which(level.size, eye)),
        _ => false,
    }
}
