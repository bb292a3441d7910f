//! Plans the film of a shot: where each camera stands, and which moments it shows.

use glam::Vec3;

use super::shot::Shot;
use super::{FRAME_HUNDREDTHS, camera_placement};
use crate::render::Camera;
use crate::sim::TICK_SECONDS;

pub const TICKS_PER_FRAME: f32 = FRAME_HUNDREDTHS as f32 / 100.0 / TICK_SECONDS;
/// The clip of the gun lasts this long after it fires.
const GUN_TICKS: u64 = 14;
const TICKS_BEFORE_HIT: u64 = 16;
const SLOW_TICKS_AFTER_HIT: u64 = 5;
const TICKS_AFTER_HIT: u64 = 75;
const SLOW_MOTION: f32 = 0.35;
/// A longer flight is hurried.
const MAX_FLIGHT_TICKS: f32 = 200.0;

/// One frame of the film.
pub struct FrameTime {
    /// With a fraction, for slow motion falls between ticks.
    pub tick: f64,
    pub speed: f32,
}

pub struct Clip {
    pub camera: Camera,
    pub frame_times: Vec<FrameTime>,
    /// How large the dots of the shell's path are, in metres.
    pub dot_size: f32,
}

pub fn plan(shot: &Shot, aspect: f32) -> Vec<Clip> {
    let world = shot.start.world();
    let frame_times = |from: u64, to: u64, speed: f32| {
        let ticks = (0..).map(move |n| from as f64 + f64::from(n as f32 * TICKS_PER_FRAME * speed));
        (ticks.take_while(move |tick| *tick < to as f64)).map(move |tick| FrameTime { tick, speed })
    };
    let path = |from, to| {
        let within = (shot.path.iter()).filter(move |(tick, _)| (from..=to).contains(tick));
        within.map(|(_, place)| *place).collect::<Vec<_>>()
    };
    if world.is_real_time() {
        return vec![Clip {
            camera: camera_placement::above(&path(world.tick, shot.hit_tick), aspect),
            frame_times: frame_times(world.tick, shot.hit_tick + TICKS_AFTER_HIT, 1.0).collect(),
            dot_size: 0.0,
        }];
    }
    let flight_start = (shot.fired_tick + GUN_TICKS).min(shot.hit_tick);
    let hit_start = (shot.hit_tick.saturating_sub(TICKS_BEFORE_HIT)).max(flight_start);
    let hurry = ((hit_start - flight_start) as f32 / MAX_FLIGHT_TICKS).max(1.0);
    let slow_end = shot.hit_tick + SLOW_TICKS_AFTER_HIT;
    let gun = world.tanks[shot.shooter].centre();
    let clip = |subjects: &[Vec3], path: &[Vec3], frame_times, dot_size| Clip {
        camera: camera_placement::facing(world, subjects, path, aspect),
        frame_times,
        dot_size,
    };
    vec![
        clip(
            &[gun],
            &path(shot.fired_tick, shot.fired_tick + GUN_TICKS / 2),
            frame_times(world.tick, flight_start, 1.0).collect(),
            0.0,
        ),
        clip(
            &[gun, shot.target],
            &path(shot.fired_tick, shot.hit_tick),
            frame_times(flight_start, hit_start, hurry).collect(),
            0.45,
        ),
        clip(
            &[shot.target],
            &path(
                shot.hit_tick.saturating_sub(TICKS_BEFORE_HIT / 2),
                shot.hit_tick,
            ),
            frame_times(hit_start, slow_end, SLOW_MOTION)
                .chain(frame_times(slow_end, shot.hit_tick + TICKS_AFTER_HIT, 1.0))
                .collect(),
            0.2,
        ),
    ]
}
