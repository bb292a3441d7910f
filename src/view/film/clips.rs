//! Plans the film of a shot: which moments each of its views shows, and how fast.

use glam::Vec3;

use super::shot::{Content, FilmedShot};
use crate::render::Camera;
use crate::sim::{TICK_SECONDS, World};
use crate::view::aiming::short_arc;
use crate::view::camera::{SafeArea, ViewKind, over_shoulder, shot_views};
use crate::view::flight::Flight;
use crate::view::sphere::Sphere;

/// A GIF counts time in hundredths of a second.
pub const FRAME_HUNDREDTHS: u16 = 4;
pub const TICKS_PER_FRAME: f32 = FRAME_HUNDREDTHS as f32 / 100.0 / TICK_SECONDS;
const SLOW_TICKS_BEFORE_HIT: u64 = 16;
const SLOW_TICKS_AFTER_HIT: u64 = 5;
const TICKS_AFTER_HIT: u64 = 75;
const SLOW_MOTION: f32 = 0.35;
/// A longer flight is hurried.
const MAX_FLIGHT_TICKS: f32 = 200.0;

/// When one frame of the film is taken.
#[derive(Clone, Copy)]
pub struct FrameTime {
    /// With a fraction, for slow motion falls between ticks.
    pub tick: f64,
    pub speed: f32,
}

/// Frames from one camera.
pub struct Clip {
    pub camera: Camera,
    pub frame_times: Vec<FrameTime>,
    /// How large the dots of the shell's path are, in metres.
    pub dot_size: f32,
}

pub fn plan(shot: &FilmedShot, area: SafeArea) -> Vec<Clip> {
    let first_tick = shot.start.world().tick;
    match &shot.content {
        Content::Turn { at_firing, flight } => plan_turn(first_tick, at_firing, flight, area),
        Content::Dungeon { places, last_tick } => vec![Clip {
            camera: above(places, area),
            frame_times: frame_times(first_tick, last_tick + TICKS_AFTER_HIT, |_| 1.0),
            dot_size: 0.0,
        }],
    }
}

fn plan_turn(first_tick: u64, world: &World, flight: &Flight, area: SafeArea) -> Vec<Clip> {
    let gun = over_shoulder(world, area, &short_arc(world), None).camera;
    let views = shot_views(world, area, flight, gun);
    let (fired, hit) = (world.tick, world.tick + u64::from(flight.climax_tick()));
    let slow = hit.saturating_sub(SLOW_TICKS_BEFORE_HIT).max(fired)..hit + SLOW_TICKS_AFTER_HIT;
    let hurry = ((slow.start - fired) as f32 / MAX_FLIGHT_TICKS).max(1.0);
    let speed = |tick| match tick {
        _ if slow.contains(&tick) => SLOW_MOTION,
        _ if (fired..slow.start).contains(&tick) => hurry,
        _ => 1.0,
    };
    let times = frame_times(first_tick, hit + TICKS_AFTER_HIT, speed);
    let view_at = |time: &FrameTime| {
        let ticks = time.tick - fired as f64;
        (views.partition_point(|view| f64::from(view.start) <= ticks)).saturating_sub(1)
    };
    let clips = times.chunk_by(|a, b| view_at(a) == view_at(b));
    Vec::from_iter(clips.map(|times| {
        let view = views[view_at(&times[0])];
        Clip {
            camera: view.camera,
            frame_times: times.to_vec(),
            dot_size: match view.kind {
                ViewKind::Gun => 0.0,
                ViewKind::Flight => 0.45,
                ViewKind::Hit => 0.2,
            },
        }
    }))
}

fn frame_times(from: u64, to: u64, speed_at: impl Fn(u64) -> f32) -> Vec<FrameTime> {
    let at = |tick: f64| FrameTime {
        tick,
        speed: speed_at(tick as u64),
    };
    let next = |time: &FrameTime| Some(at(time.tick + f64::from(TICKS_PER_FRAME * time.speed)));
    std::iter::successors(Some(at(from as f64)), next)
        .take_while(|time| time.tick < to as f64)
        .collect()
}

/// Looks steeply down through the ceiling on these places, and on the fight round them.
fn above(places: &[Vec3], area: SafeArea) -> Camera {
    const SURROUNDINGS: f32 = 7.0;
    const OFFSET: Vec3 = Vec3::new(0.0, 34.0, 18.0);
    let spheres = Vec::from_iter(places.iter().map(|place| Sphere::new(*place, SURROUNDINGS)));
    let middle = places.iter().sum::<Vec3>() / places.len() as f32;
    area.fit(middle + OFFSET, &spheres, 0.1, 1.5)
}
