//! A camera outside the room looks in through its walls. They are cut away with all that is fixed to
//! them, and what is not drawn must not block a view or muffle a sound either.

use glam::{FloatExt, Vec3};

use crate::sim::{Hit, Level, Side, Struck};

/// What lies this close to a wall goes with the wall when it is cut away.
const WALL_FIXTURE_METRES: f32 = 2.0;
/// Something this low hides nothing and may be driven on, so it stays, unless it is mere trim.
const LOW_FIXTURE_METRES: f32 = 2.5;
const TRIM_METRES: f32 = 0.8;
/// What hangs within this share of the room's height goes with the ceiling.
const CEILING_FIXTURE_SHARE: f32 = 0.35;

/// A face with no playable space this far behind it is one of a shaped room's own.
const SHELL_METRES: f32 = 3.0;

/// A set of a room's sides.
#[derive(Clone, Copy, Default)]
pub struct Sides(u8);

impl Sides {
    /// The outer skin of a shaped room, which goes whenever the eye is not in the playable space.
    pub const OUTSIDE: Sides = Sides(1 << Side::ALL.len());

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
                _ if high.y > LOW_FIXTURE_METRES => reach < WALL_FIXTURE_METRES,
                _ => reach < TRIM_METRES,
            }
        })
    }

    pub fn meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Those that are cut away for an eye.
    pub fn seen_through(level: &Level, eye: Vec3) -> Self {
        let outside = if level.contains(eye) {
            0
        } else {
            Self::OUTSIDE.0
        };
        Self(Self::behind_which(level.size, eye).0 | outside)
    }

    fn behind_which(size: Vec3, eye: Vec3) -> Self {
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
        // A shaped room's faces are drawn only from within.
        Struck::Mesh if level.interior.is_some() && !level.contains(eye) => {
            !level.contains(hit.position - hit.normal * SHELL_METRES)
        }
        Struck::Mesh => Sides::such_that(is_close).meet(Sides::behind_which(level.size, eye)),
        _ => false,
    }
}

/// How much shows of something that hangs from the ceiling, given the sphere round it. A camera is
/// placed by rays that pass through lamps, so one that it looks down on from close by fades.
pub fn hanging_opacity((centre, radius): (Vec3, f32), eye: Vec3) -> f32 {
    const LARGEST_RADIUS: f32 = 2.2;
    const GONE_WITHIN_METRES: f32 = 5.0;
    const WHOLE_BEYOND_METRES: f32 = 8.0;
    /// What is overhead is not in the way, so each metre of that counts as this many.
    const OVERHEAD_WEIGHT: f32 = 4.0;
    if radius > LARGEST_RADIUS {
        return 1.0;
    }
    let overhead = (centre.y - radius - eye.y).max(0.0);
    let metres = centre.distance(eye) + OVERHEAD_WEIGHT * overhead;
    f32::inverse_lerp(GONE_WITHIN_METRES, WHOLE_BEYOND_METRES, metres).saturate()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lamp_fades_just_below_the_camera_but_not_overhead_or_far_off() {
        let opacity = |y, z| hanging_opacity((Vec3::Y * 11.0, 1.0), Vec3::new(0.0, y, z));
        assert_eq!(opacity(12.0, 2.0), 0.0);
        assert_eq!([opacity(8.0, 2.0), opacity(12.0, 12.0)], [1.0; 2]);
    }

    #[test]
    fn a_pillar_and_its_plinth_go_with_their_wall_but_a_low_ledge_stays() {
        let room = Vec3::new(20.0, 10.0, 20.0);
        let goes = |depth: f32, height: f32, eye_z: f32| {
            let bounds = (
                Vec3::new(-1.0, 0.0, 10.0 - depth),
                Vec3::new(1.0, height, 10.0),
            );
            Sides::holding(room, bounds).meet(Sides::behind_which(room, Vec3::new(0.0, 5.0, eye_z)))
        };
        assert!(goes(0.5, 10.0, 15.0) && goes(0.7, 2.0, 15.0));
        assert!(!goes(1.5, 1.0, 15.0), "a ledge");
        assert!(
            !goes(0.5, 10.0, 5.0) && !goes(0.5, 10.0, -15.0),
            "the wall is there"
        );
    }
}
