//! Films one shot of a recorded match as a GIF: the gun, the flight, and the hit in slow motion.
//!
//! Each of those takes has a camera that stands still. That shows a bank shot's path best, and it
//! lets most pixels of a frame be "as before", which is all that keeps a GIF small.

mod encoder;
mod palette;
mod shot;
#[cfg(test)]
mod tests;
mod tripod;

use anyhow::{Result, ensure};
use encoder::Encoder;
use glam::Vec3;
use shot::Shot;

use super::hud::{Popups, player_color};
use super::stage::{Dot, Marks, Stage};
use crate::assets::Assets;
use crate::render::{Camera, Frame, Renderer};
use crate::sim::{Playback, Recording, TICK_SECONDS, World};
use crate::ui::{Canvas, Pen, color};

pub const USUAL_SIZE: (usize, usize) = (480, 270);
/// A take's frames are all held until its palette is chosen.
const MOST_PIXELS: usize = 1280 * 720;

/// A GIF counts time in hundredths of a second.
const FRAME_HUNDREDTHS: u16 = 4;
const LAST_FRAME_HUNDREDTHS: u16 = 120;
const TICKS_PER_FRAME: f32 = FRAME_HUNDREDTHS as f32 / 100.0 / TICK_SECONDS;
/// The take of the gun lasts this long after it fires.
const GUN_TICKS: u64 = 14;
const TICKS_BEFORE_HIT: u64 = 16;
const SLOW_TICKS_AFTER_HIT: u64 = 5;
const TICKS_AFTER_HIT: u64 = 75;
const SLOW_MOTION: f32 = 0.35;
/// A longer flight is hurried.
const MOST_FLIGHT_TICKS: f32 = 200.0;

#[derive(Clone, Copy)]
pub struct Order {
    /// With none, the deciding shot.
    pub turn: Option<u32>,
    pub size: (usize, usize),
    pub flashes: bool,
}

/// One frame of the film.
struct Exposure {
    /// With a fraction, for slow motion falls between ticks.
    tick: f64,
    speed: f32,
}

struct Take {
    camera: Camera,
    exposures: Vec<Exposure>,
    /// How large the dots of the shell's path are, in metres.
    dot_size: f32,
}

/// `report` is told what share of the work is done.
pub fn gif(
    recording: Recording,
    order: Order,
    assets: &mut Assets,
    renderer: &mut Renderer,
    mut report: impl FnMut(f32),
) -> Result<Vec<u8>> {
    let (width, height) = order.size;
    ensure!(
        width * height <= MOST_PIXELS,
        "a GIF may have as many pixels as 1280x720, not {width}x{height}"
    );
    let shot = Shot::find(Playback::new(recording)?, order.turn)?;
    let takes = plan(&shot, width as f32 / height as f32);
    let count: usize = takes.iter().map(|take| take.exposures.len()).sum();
    let mut set = Set::new(&shot, assets, order.flashes);
    let (mut encoder, mut done) = (Encoder::new(width, height)?, 0);
    for take in &takes {
        let mut frames = Vec::new();
        for exposure in &take.exposures {
            let mut frame = Frame::new(width, height);
            set.advance_to(exposure)?;
            set.draw(take, exposure, renderer, &mut frame);
            frames.push(frame);
            done += 1;
            // The last take is still to be packed after its last frame.
            report(done as f32 / (count + count / 8) as f32);
        }
        let last_hundredths = match done == count {
            true => LAST_FRAME_HUNDREDTHS,
            false => FRAME_HUNDREDTHS,
        };
        encoder.add_take(&frames, FRAME_HUNDREDTHS, last_hundredths)?;
    }
    report(1.0);
    encoder.finish()
}

fn plan(shot: &Shot, aspect: f32) -> Vec<Take> {
    let world = shot.start.world();
    let exposures = |from: u64, to: u64, speed: f32| {
        let ticks = (0..).map(move |n| from as f64 + f64::from(n as f32 * TICKS_PER_FRAME * speed));
        (ticks.take_while(move |tick| *tick < to as f64)).map(move |tick| Exposure { tick, speed })
    };
    let path = |from, to| {
        let within = (shot.path.iter()).filter(move |(tick, _)| (from..=to).contains(tick));
        within.map(|(_, place)| *place).collect::<Vec<_>>()
    };
    if world.is_real_time() {
        return vec![Take {
            camera: tripod::above(&path(world.tick, shot.hit_tick), aspect),
            exposures: exposures(world.tick, shot.hit_tick + TICKS_AFTER_HIT, 1.0).collect(),
            dot_size: 0.0,
        }];
    }
    let flight_start = (shot.fired_tick + GUN_TICKS).min(shot.hit_tick);
    let hit_start = (shot.hit_tick.saturating_sub(TICKS_BEFORE_HIT)).max(flight_start);
    let hurry = ((hit_start - flight_start) as f32 / MOST_FLIGHT_TICKS).max(1.0);
    let slow_end = shot.hit_tick + SLOW_TICKS_AFTER_HIT;
    let gun = world.tanks[shot.shooter].centre();
    let take = |subjects: &[Vec3], path: &[Vec3], exposures, dot_size| Take {
        camera: tripod::facing(world, subjects, path, aspect),
        exposures,
        dot_size,
    };
    vec![
        take(
            &[gun],
            &path(shot.fired_tick, shot.fired_tick + GUN_TICKS / 2),
            exposures(world.tick, flight_start, 1.0).collect(),
            0.0,
        ),
        take(
            &[gun, shot.target],
            &path(shot.fired_tick, shot.hit_tick),
            exposures(flight_start, hit_start, hurry).collect(),
            0.45,
        ),
        take(
            &[shot.target],
            &path(
                shot.hit_tick.saturating_sub(TICKS_BEFORE_HIT / 2),
                shot.hit_tick,
            ),
            exposures(hit_start, slow_end, SLOW_MOTION)
                .chain(exposures(slow_end, shot.hit_tick + TICKS_AFTER_HIT, 1.0))
                .collect(),
            0.2,
        ),
    ]
}

/// The match as it is played before the cameras.
struct Set<'a> {
    shot: &'a Shot,
    playback: Playback,
    /// Stays as it is when the round is over, while the smoke drifts on.
    world: World,
    stage: Stage,
    popups: Popups,
}

impl<'a> Set<'a> {
    fn new(shot: &'a Shot, assets: &mut Assets, flashes: bool) -> Self {
        let mut stage = Stage::new(assets, shot.start.world());
        stage.flashes = flashes;
        Self {
            shot,
            playback: shot.start.clone(),
            world: shot.start.world().clone(),
            stage,
            popups: Popups::default(),
        }
    }

    fn advance_to(&mut self, exposure: &Exposure) -> Result<()> {
        let (chapter, mut events) = (self.shot.start.chapter(), Vec::new());
        while (self.world.tick as f64) < exposure.tick
            && self.playback.step(&mut events)?
            && self.playback.chapter() == chapter
        {
            self.world = self.playback.world().clone();
            self.stage.observe(&self.world, &events);
            self.popups.observe(&self.world, &events);
            events.clear();
        }
        let seconds = TICKS_PER_FRAME * TICK_SECONDS * exposure.speed;
        self.stage.advance(seconds);
        self.popups.advance(seconds);
        Ok(())
    }

    fn draw(&mut self, take: &Take, now: &Exposure, renderer: &mut Renderer, frame: &mut Frame) {
        const TICKS_BETWEEN_DOTS: u64 = 2;
        let (shot, world) = (self.shot, &self.world);
        let tint = world.player(shot.shooter).tint();
        let is_shown = |tick: u64| {
            take.dot_size > 0.0
                && (tick as f64) < now.tick
                && tick.is_multiple_of(TICKS_BETWEEN_DOTS)
        };
        let flown = shot.path.iter().filter(|(tick, _)| is_shown(*tick));
        let dots = flown.map(|&(_, position)| Dot {
            position,
            size: take.dot_size,
            color: tint.lerp(Vec3::ONE, 0.4),
        });
        let mut marks = Marks::default();
        marks.dots.extend(dots);
        let fraction = (1.0 + now.tick - world.tick as f64).min(1.0) as f32;
        (self.stage).draw(world, fraction, &take.camera, &marks, renderer, frame);

        let mut canvas = Canvas::new(frame, 0);
        self.popups.draw(&mut canvas, &take.camera);
        let mut bar = canvas.bounds().bottom(17);
        canvas.tint(bar, color::INK, 0.75);
        bar = bar.inset(7, 0);
        let mark = Pen::new(color::AMBER).right();
        canvas.text(bar.cut_right(70), "BANKSHOT", mark);
        let (badge, color) = (bar.cut_left(13).left(8), player_color(world, shot.shooter));
        canvas.badge(badge.centre(), shot.shooter, color, 1);
        canvas.text(bar, &shot.caption, Pen::new(color::TEXT));
    }
}
