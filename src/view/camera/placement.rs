//! Finds where a camera should stand. Of many places, it takes the one that shows the subject
//! whole and unhidden, with nothing in its face. Every free camera in play and in a GIF comes from here.

use glam::{Vec2, Vec3};

use super::safe_area::SafeArea;
use crate::render::Camera;
use crate::sim::{Struck, World};
use crate::view::sight::is_hidden;
use crate::view::sphere::Sphere;

/// Pillars stand and lamps hang this far from the walls and the ceiling.
const CLEARANCE: f32 = 1.4;
const WIDEST_FOV: f32 = 88f32.to_radians();
/// Up to here a wider lens costs nothing.
const EASY_FOV: f32 = 64f32.to_radians();

/// What each fault takes from a camera's score, if all of the subject or the picture has it.
const COST_OF_HIDDEN_POINTS: f32 = 30.0;
const COST_OF_HIDDEN_OUTLINES: f32 = 6.0;
const COST_OF_CLUTTER: f32 = 6.0;
const COST_OF_A_WIDER_RADIAN: f32 = 3.0;

/// What a camera is to show.
pub struct Subject<'a> {
    /// None of these should be hidden. Each has the world as it is when the shell is there.
    pub points: Vec<(Vec3, &'a World)>,
    /// Tanks and explosions, which may be partly hidden.
    pub bodies: Vec<Sphere>,
    /// Only to be in the picture.
    pub context: Vec<Sphere>,
    pub narrowest_fov: f32,
}

#[derive(Clone, Copy)]
pub struct Placement {
    pub camera: Camera,
    /// Which of the eyes it has.
    pub index: usize,
    /// The share of the subject's points that it shows.
    pub seen: f32,
}

impl Subject<'_> {
    /// The best camera at one of the `eyes`, which must not be empty. `style` adds to the score of
    /// each, given its place in the list.
    pub fn place_camera(
        &self,
        world: &World,
        area: SafeArea,
        eyes: &[Vec3],
        style: impl Fn(usize, &Camera) -> f32,
    ) -> Placement {
        const POINT_RADIUS: f32 = 0.7;
        let points = self
            .points
            .iter()
            .map(|(at, _)| Sphere::new(*at, POINT_RADIUS));
        let spheres = Vec::from_iter(points.chain([&self.bodies[..], &self.context].concat()));
        let mut candidates = Vec::from_iter(eyes.iter().enumerate().map(|(index, eye)| {
            let camera = area.fit(*eye, &spheres, self.narrowest_fov, WIDEST_FOV);
            let lens = COST_OF_A_WIDER_RADIAN * (camera.fov_y - EASY_FOV).max(0.0);
            (style(index, &camera) - lens, index, camera)
        }));
        // Rays are slow and can only lower a score, so most candidates need few or none.
        candidates.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let (mut best_score, mut best) = (f32::MIN, 0);
        for (rank, (score, _, camera)) in candidates.iter().enumerate() {
            let mut faults = self.faults(world, area, camera);
            let left = |score: f32, fault: f32| Some(score - fault).filter(|it| *it > best_score);
            if let Some(score) = left(*score, 0.0).and_then(|score| faults.try_fold(score, left)) {
                (best_score, best) = (score, rank);
            }
        }
        let (_, index, camera) = candidates[best];
        let seen = (self.points.iter()).filter(|(point, then)| shows(then, area, &camera, *point));
        Placement {
            camera,
            index,
            seen: seen.count() as f32 / self.points.len().max(1) as f32,
        }
    }

    /// One term for each test, worked out only when it is asked for.
    fn faults(&self, world: &World, area: SafeArea, camera: &Camera) -> impl Iterator<Item = f32> {
        let eye = camera.position;
        let cramped = std::iter::once_with(move || match is_at_a_block(world, eye) {
            true => COST_OF_HIDDEN_POINTS,
            false => 0.0,
        });
        let points = self.points.iter().map(move |(point, then)| {
            let is_lost = !shows(then, area, camera, *point);
            f32::from(is_lost) * COST_OF_HIDDEN_POINTS / self.points.len() as f32
        });
        let outlines = self.bodies.iter().flat_map(move |body| {
            [Vec3::ZERO, camera.right(), -camera.right(), Vec3::Y].map(|aside| body.centre + aside)
        });
        let outlines = outlines.map(move |point| {
            /// A sight line may end this near its point, in the very thing that it looks at.
            const NEAR_ENOUGH: f32 = 0.8;
            let is_lost = !shows(world, area, camera, point.move_towards(eye, NEAR_ENOUGH));
            f32::from(is_lost) * COST_OF_HIDDEN_OUTLINES / (4 * self.bodies.len()) as f32
        });
        (cramped.chain(points).chain(outlines)).chain(self.clutter(world, area, camera))
    }

    /// Rays across the picture find what stands between the camera and the depth of its subject.
    fn clutter(&self, world: &World, area: SafeArea, camera: &Camera) -> impl Iterator<Item = f32> {
        const ACROSS: [f32; 7] = [0.0, -0.25, 0.25, -0.5, 0.5, -0.85, 0.85];
        const UP: [f32; 3] = [0.0, -0.5, 0.6];
        const MAX_METRES: f32 = 12.0;
        let eye = camera.position;
        let bodies = self.bodies.iter().map(|body| body.centre.distance(eye));
        let reach = bodies.fold(MAX_METRES, f32::min);
        let places = (ACROSS.into_iter()).flat_map(|x| UP.map(|y| Vec2::new(x, y)));
        places.map(move |place| {
            let hit = world.cast_ray(eye, eye + area.ray(camera, place) * reach);
            // Floors and ceilings frame a picture, and do not clutter it.
            let hit = hit.filter(|hit| {
                hit.normal.y.abs() < 0.9 || !matches!(hit.struck, Struck::Room(_) | Struck::Mesh)
            });
            let closeness = hit.map_or(0.0, |hit| (2.0 * (1.0 - hit.fraction)).min(1.0));
            closeness * COST_OF_CLUTTER / (ACROSS.len() * UP.len()) as f32
        })
    }
}

fn shows(world: &World, area: SafeArea, camera: &Camera, point: Vec3) -> bool {
    area.holds(camera, point) && !is_hidden(world, point, camera.position)
}

fn is_at_a_block(world: &World, eye: Vec3) -> bool {
    const MIN_METRES: f32 = 0.7;
    let mut near = world.blocks.near(eye - MIN_METRES, eye + MIN_METRES);
    near.any(|(_, block)| block.shape().closest_point(eye).distance(eye) < MIN_METRES)
}

/// The place nearest to `wanted` that is in the room, and that no wall parts from `origin`.
pub fn within_room(world: &World, origin: Vec3, wanted: Vec3) -> Vec3 {
    /// A camera slides along this many surfaces, and stops at the next.
    const SLIDES: usize = 3;
    let (min, max) = world.level.playable_bounds();
    let mut eye = wanted.min(max - CLEARANCE).max(min + CLEARANCE);
    for slides in 0.. {
        let beyond = eye + (eye - origin).normalize_or_zero() * CLEARANCE / 2.0;
        let Some(hit) = world.level.cast_ray(origin, beyond) else {
            break;
        };
        let depth = (origin - hit.position).dot(hit.normal);
        if slides == SLIDES || depth < CLEARANCE {
            return hit.position.move_towards(origin, CLEARANCE);
        }
        eye += hit.normal * ((hit.position - eye).dot(hit.normal) + CLEARANCE);
    }
    eye
}
