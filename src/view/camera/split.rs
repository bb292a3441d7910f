//! The top-down view of two tanks, which splits when they part and joins when they meet.
//!
//! Each tank has a camera. While the tanks are near, both look at the point between them, and so are
//! one. Past that, each is pulled along by its own tank, and a seam between the tanks' places on the
//! screen shows. The seam turns as they circle each other, so nothing ever jumps.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::TopDown;
use crate::render::{Camera, Seam};

/// Metres of floor from the middle of the view to its top: for one tank, and the most for two.
const MIN_REACH_METRES: f32 = 16.0;
const MAX_REACH_METRES: f32 = 21.0;
/// Metres of floor that stay in view beyond each of two tanks.
const MARGIN_METRES: f32 = 11.0;
/// Cameras that are nearer to each other than this give the same picture.
const JOINED_METRES: f32 = 0.05;

/// The views of two tanks on a floor of that size. For one tank, give its place twice.
/// They widen for a boss that is near, and lean towards it as far as the tanks leave room.
pub fn views_of(
    tanks: [Vec3; 2],
    boss: Option<Vec3>,
    floor_size: Vec2,
    aspect: f32,
) -> [TopDown; 2] {
    /// The top-down camera sees less to the south of what it looks at than to the north.
    const SOUTHWARD: Vec3 = Vec3::new(0.0, 0.0, 1.5);
    /// Metres shown past the floor's edge, which keeps a tank there clear of the HUD.
    const BEYOND_EDGE: f32 = 6.0;
    /// Any more would put a tank behind the HUD.
    const MAX_LEAN_METRES: f32 = 8.5;
    /// A boss draws the view fully within the first distance, and not at all beyond the second.
    const PULL_METRES: (f32, f32) = (40.0, 55.0);
    let to_boss = boss.map(|boss| (boss - tanks[0].midpoint(tanks[1])).xz());
    let pull = to_boss.map_or(0.0, |way| {
        f32::inverse_lerp(PULL_METRES.1, PULL_METRES.0, way.length()).clamp(0.0, 1.0)
    });
    let (half_way, shape) = ((tanks[1] - tanks[0]) / 2.0, Vec2::new(aspect.max(0.5), 1.0));
    let needed = (half_way.xz() / shape).length();
    let least = MIN_REACH_METRES.lerp(MAX_REACH_METRES, pull);
    let reach = (needed + MARGIN_METRES).max(least).min(MAX_REACH_METRES);
    let room = MAX_LEAN_METRES * (1.0 - needed / (MAX_REACH_METRES - MARGIN_METRES)).max(0.0);
    let lean = (to_boss.unwrap_or_default() / 2.0 / shape).clamp_length_max(room) * shape * pull;
    let shift = SOUTHWARD + Vec3::new(lean.x, 0.0, lean.y);
    let inward = half_way * ((reach - MARGIN_METRES) / needed).min(1.0);
    // Near the floor's edge the view stops, rather than fill with the dark outside.
    let slack = (floor_size / 2.0 + BEYOND_EDGE - shape * reach).max(Vec2::ZERO);
    let slack = Vec3::new(slack.x, f32::MAX, slack.y);
    [tanks[0] + inward, tanks[1] - inward]
        .map(|centre| TopDown::new((centre + shift).clamp(-slack, slack), reach))
}

/// How far the second camera is from the first. It eases in two stages, as the rig's cameras do.
#[derive(Default)]
pub struct Split([Vec3; 2]);

impl Split {
    pub fn new(apart: Vec3) -> Self {
        Self([apart; 2])
    }

    pub fn update(&mut self, apart: Vec3, lag_seconds: f32, seconds: f32) {
        let share = 1.0 - (-2.0 * seconds / lag_seconds).exp();
        self.0[0] = self.0[0].lerp(apart, share);
        self.0[1] = self.0[1].lerp(self.0[0], share);
    }

    pub fn panes(&self, first: Camera, tanks: [Vec3; 2]) -> Panes {
        let second = Camera {
            position: first.position + self.0[1],
            ..first
        };
        let place = |camera: &Camera, tank| Some(camera.project(tank, Vec2::ONE)? - 0.5);
        let seam = || {
            let (own, other) = (place(&first, tanks[0])?, place(&second, tanks[1])?);
            let normal = (other - own).try_normalize()?;
            Some((
                second,
                Seam {
                    point: own.midpoint(other),
                    normal,
                },
            ))
        };
        let is_split = self.0[1].length() > JOINED_METRES;
        Panes {
            first,
            second: is_split.then(seam).flatten(),
        }
    }
}

/// The cameras that share a picture.
#[derive(Clone, Copy)]
pub struct Panes {
    pub first: Camera,
    /// It shows what is beyond the seam.
    pub second: Option<(Camera, Seam)>,
}

impl Panes {
    pub fn whole(camera: Camera) -> Self {
        Self {
            first: camera,
            second: None,
        }
    }

    /// From the first camera to the second.
    pub fn apart(&self) -> Vec3 {
        (self.second).map_or(Vec3::ZERO, |(camera, _)| {
            camera.position - self.first.position
        })
    }

    /// The camera that looks most nearly at a point.
    pub fn nearest_to(&self, point: Vec3) -> Camera {
        let facing = |camera: &Camera| {
            (point - camera.position)
                .normalize_or_zero()
                .dot(camera.forward())
        };
        let second = self.second.map(|(camera, _)| camera);
        second
            .filter(|second| facing(second) > facing(&self.first))
            .unwrap_or(self.first)
    }

    /// Where on a screen of that size a point shows, if it does.
    pub fn place_of(&self, point: Vec3, screen: Vec2) -> Option<Vec2> {
        let within = |camera: &Camera, seam: Option<Seam>| {
            camera.project(point, screen).filter(|&at| {
                at.cmpge(Vec2::ZERO).all()
                    && at.cmplt(screen).all()
                    && seam.is_none_or(|seam| seam.beyond(at, screen) <= 0.0)
            })
        };
        within(&self.first, self.second.map(|(_, seam)| seam)).or_else(|| {
            let (camera, seam) = self.second?;
            within(&camera, Some(seam.reversed()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tank_and_a_boss_across_a_hall_both_show_clear_of_the_top_and_the_bottom() {
        let screen = Vec2::new(960.0, 540.0);
        for step in 0..12 {
            let boss =
                glam::Quat::from_rotation_y(step as f32 * 30f32.to_radians()) * Vec3::Z * 20.0;
            let [view, _] = views_of(
                [Vec3::ZERO; 2],
                Some(boss),
                Vec2::splat(200.0),
                screen.x / screen.y,
            );
            for point in [Vec3::ZERO, boss] {
                let at = Panes::whole(view.camera(8.0))
                    .place_of(point, screen)
                    .expect("in view");
                assert!((0.18..0.82).contains(&(at.y / screen.y)), "{at} at {step}");
            }
        }
    }

    /// One tank stands in a corner or in the open, and the other drives round it in a widening spiral.
    #[test]
    fn both_tanks_stay_large_and_on_their_own_sides_and_nothing_jumps() {
        let floor = Vec2::new(140.0, 100.0);
        let corner = Vec3::new(64.0, 0.0, 44.0);
        for screen in [Vec2::new(1280.0, 720.0), Vec2::new(800.0, 600.0)] {
            for still in [Vec3::ZERO, corner, -corner] {
                let (mut last, mut splits) = (None::<[Vec2; 2]>, Vec::new());
                for step in 0..8000 {
                    let way = Vec2::from_angle(step as f32 * 0.004) * (step as f32 * 0.015);
                    let moved = (still + Vec3::new(way.x, 0.0, way.y)).clamp(-corner, corner);
                    let tanks = [still, moved];
                    let [first, second] = views_of(tanks, None, floor, screen.x / screen.y);
                    let panes =
                        Split::new(second.centre - first.centre).panes(first.camera(8.0), tanks);
                    let places = tanks.map(|tank| panes.place_of(tank, screen).expect("in view"));
                    let width = places[0]
                        .distance(panes.first.project(still + Vec3::X * 3.4, screen).unwrap());
                    assert!(width > screen.y / 18.0, "a tank is {width} pixels long");
                    for (now, before) in places.iter().zip(last.unwrap_or(places)) {
                        assert!(now.distance(before) < 16.0, "{before} to {now} at {step}");
                    }
                    last = Some(places);
                    splits.push(panes.second.is_some());
                }
                assert!(!splits[..1000].contains(&true) && splits.contains(&true));
            }
        }
    }
}
