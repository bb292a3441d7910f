//! Finds where a still camera should stand: it tries a few hundred places in the room, and takes
//! the one that shows its subjects large, unhidden, and with nothing in its face.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::render::Camera;
use crate::sim::World;
use crate::view::camera::heading;

/// Metres kept in view round a tank, for its fireball.
const SUBJECT_RADIUS: f32 = 4.2;
const PATH_RADIUS: f32 = 1.0;
const BEARINGS: u32 = 24;
/// As multiples of the radius of what is to be seen.
const DISTANCES: [f32; 4] = [1.3, 1.8, 2.5, 3.3];
/// Metres up for each metre back.
const SLOPES: [f32; 3] = [0.25, 0.5, 0.9];
/// Pillars stand and lamps hang this far from the walls and the ceiling.
const CLEARANCE: f32 = 2.5;
const EASY_FOV: f32 = 60f32.to_radians();
const WIDEST_FOV: f32 = 85f32.to_radians();
const MAX_SIGHT_LINES: usize = 24;

/// `subjects` are tanks or explosions, which matter more than any one point of the `path`.
pub fn facing(world: &World, subjects: &[Vec3], path: &[Vec3], aspect: f32) -> Camera {
    let path: Vec<Vec3> = (path.iter().copied())
        .step_by(path.len().div_ceil(MAX_SIGHT_LINES).max(1))
        .collect();
    let balls: Vec<(Vec3, f32)> = (subjects.iter().map(|place| (*place, SUBJECT_RADIUS)))
        .chain(path.iter().map(|place| (*place, PATH_RADIUS)))
        .collect();
    let (centre, radius) = enclosing(&balls);
    let (low, high) = world.level.bounds();
    let (low, high) = (low + CLEARANCE, (high - CLEARANCE).max(low + CLEARANCE));
    let eyes = (0..BEARINGS).flat_map(|step| {
        let back = heading(step as f32 * TAU / BEARINGS as f32);
        let ways = SLOPES.map(|slope| (back + Vec3::Y * slope).normalize());
        (ways.into_iter()).flat_map(move |way| DISTANCES.map(|far| centre + way * far * radius))
    });
    let cameras = eyes.map(|eye| fitted(eye.max(low).min(high), centre, &balls, aspect));
    let judged = cameras.map(|camera| (score(world, &camera, subjects, &path, aspect), camera));
    let best = judged.max_by(|a, b| a.0.total_cmp(&b.0));
    let mut camera = best.map_or_else(|| above(subjects, aspect), |(_, camera)| camera);
    camera.fov_y = camera.fov_y.min(WIDEST_FOV);
    camera
}

/// Looks steeply down through the ceiling on these places, and on the fight round them.
pub fn above(places: &[Vec3], aspect: f32) -> Camera {
    const SURROUNDINGS: f32 = 9.0;
    const OFFSET: Vec3 = Vec3::new(0.0, 34.0, 18.0);
    let balls: Vec<_> = places.iter().map(|place| (*place, SURROUNDINGS)).collect();
    let (centre, _) = enclosing(&balls);
    fitted(centre + OFFSET, centre, &balls, aspect)
}

fn enclosing(balls: &[(Vec3, f32)]) -> (Vec3, f32) {
    let low = balls.iter().map(|(at, radius)| *at - *radius);
    let high = balls.iter().map(|(at, radius)| *at + *radius);
    let low = low.reduce(Vec3::min).unwrap_or_default();
    let high = high.reduce(Vec3::max).unwrap_or_default();
    ((low + high) / 2.0, (high - low).max_element() / 2.0)
}

/// The camera at `eye`, turned and zoomed so that the balls just fill its picture.
fn fitted(eye: Vec3, towards: Vec3, balls: &[(Vec3, f32)], aspect: f32) -> Camera {
    const NEAREST: f32 = 0.5;
    const REFINEMENTS: usize = 3;
    let mut camera = Camera {
        position: eye,
        yaw: 0.0,
        pitch: 0.0,
        fov_y: EASY_FOV,
    };
    let mut look = towards - eye;
    for _ in 0..REFINEMENTS {
        camera.yaw = (-look.x).atan2(-look.z);
        camera.pitch = look.y.atan2(look.xz().length());
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for (place, radius) in balls {
            let offset = *place - eye;
            let across = Vec2::new(offset.dot(camera.right()), offset.dot(camera.up()));
            let depth = offset.dot(camera.forward()).max(NEAREST);
            low = low.min((across - *radius) / depth);
            high = high.max((across + *radius) / depth);
        }
        let reach = low.abs().max(high.abs());
        camera.fov_y = 2.0 * reach.y.max(reach.x / aspect).atan();
        let middle = ((low + high) / 2.0).clamp_length_max(0.5);
        look = camera.forward() + camera.right() * middle.x + camera.up() * middle.y;
    }
    camera
}

fn score(world: &World, camera: &Camera, subjects: &[Vec3], path: &[Vec3], aspect: f32) -> f32 {
    /// A sight line may end this near its point, in the very thing that it looks at.
    const NEAR_ENOUGH: f32 = 0.6;
    let eye = camera.position;
    let share_clear = |places: &mut dyn Iterator<Item = Vec3>| {
        let (mut clear, mut all) = (0.0, 0.0f32);
        for place in places {
            let end = place.move_towards(eye, NEAR_ENOUGH);
            (clear, all) = (
                clear + f32::from(world.cast_ray(eye, end).is_none()),
                all + 1.0,
            );
        }
        clear / all.max(1.0)
    };
    let outline = [Vec3::ZERO, camera.right(), -camera.right(), Vec3::Y];
    let mut outlines = (subjects.iter()).flat_map(|place| outline.map(|aside| *place + aside));
    let distances = subjects.iter().map(|place| place.distance(eye));
    let (nearest, farthest) = distances.fold((f32::MAX, 1.0f32), |(min, max), distance| {
        (min.min(distance), max.max(distance))
    });
    let half_height = (camera.fov_y / 2.0).tan();
    let mut foreground = (-2..=2)
        .flat_map(|x| [-1, 0, 1].map(|y| (x, y)))
        .map(|(x, y)| {
            let aside = camera.right() * x as f32 * aspect / 2.0 + camera.up() * y as f32;
            eye + (camera.forward() + aside * half_height * 0.8).normalize() * nearest * 0.55
        });
    6.0 * share_clear(&mut outlines)
        + 3.0 * share_clear(&mut path.iter().copied())
        + 3.0 * share_clear(&mut foreground)
        - 1.5 * (farthest * half_height).ln()
        - 3.0 * (camera.fov_y - EASY_FOV).max(0.0)
        // A low camera shows walls and lamps; a steep one, mostly floor.
        - 1.5 * camera.pitch.abs()
}
