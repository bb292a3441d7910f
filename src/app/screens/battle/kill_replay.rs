//! Shows a kill again, slowly and from close by, before the match goes on.
//!
//! No command matters while a shell flies, so a copy of the world as the shot was fired plays the
//! same shot again.

use glam::Vec3Swizzles;

use crate::app::Context;
use crate::app::views::{Clock, Presentation};
use crate::render::Frame;
use crate::sim::{Event, Phase, TankIndex, World, yaw_of};
use crate::ui::{Canvas, Pen, Rect, color};
use crate::view::camera::{CameraMode, CameraRig, Framing, SafeArea, close_up};
use crate::view::soundtrack::AimKeys;
use crate::view::stage::Marks;

const TICKS_BEFORE: u64 = 30;
const TICKS_AFTER: u64 = 32;
const SPEED: f32 = 0.33;
/// The lens closes in by this share of its angle each second.
const ZOOM_A_SECOND: f32 = 0.02;

#[derive(Default)]
pub struct KillReplay {
    at_firing: Option<World>,
    /// The first of the shot's victims, and the tick at which it went.
    kill: Option<(TankIndex, u64)>,
    playing: Option<Playing>,
}

struct Playing {
    world: World,
    last_tick: u64,
    clock: Clock,
    framing: Framing,
    /// The match's own cameras, to go back to.
    put_aside: CameraRig,
}

impl KillReplay {
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        for event in events {
            match *event {
                Event::Fired { .. } => self.at_firing = Some(world.clone()),
                Event::TankDestroyed { tank, .. } => {
                    _ = self.kill.get_or_insert((tank, world.tick))
                }
                Event::TurnStarted { .. } => (self.at_firing, self.kill) = (None, None),
                _ => {}
            }
        }
    }

    pub fn is_playing(&self) -> bool {
        self.playing.is_some()
    }

    /// Starts if a turn with a kill in it is about to end.
    pub fn start_if_due(
        &mut self,
        context: &Context,
        presentation: &mut Presentation,
        now: &World,
    ) -> bool {
        if now.phase != (Phase::Aftermath { ticks_left: 0 }) || !context.settings.kill_replay {
            return false;
        }
        let Some(((victim, tick), mut world)) = self.kill.take().zip(self.at_firing.take()) else {
            return false;
        };
        while world.tick + TICKS_BEFORE < tick {
            world.step(&[], &mut Vec::new());
        }

        let framing = framing(&world, victim, context.safe_area());
        let rig = CameraRig::new(CameraMode::Free, framing, world.level.size);
        presentation.jump_to(&world);
        (presentation.speed, presentation.is_steerable) = (SPEED, false);
        self.playing = Some(Playing {
            world,
            last_tick: (tick + TICKS_AFTER).min(now.tick),
            clock: Clock::default(),
            framing,
            put_aside: std::mem::replace(&mut presentation.rig, rig),
        });
        true
    }

    pub fn update(
        &mut self,
        context: &mut Context,
        presentation: &mut Presentation,
        now: &World,
        seconds: f32,
    ) {
        let Some(playing) = &mut self.playing else {
            return;
        };
        for _ in 0..playing.clock.advance(seconds * SPEED) {
            if playing.world.tick >= playing.last_tick {
                return self.stop(presentation, now);
            }
            let mut events = Vec::new();
            playing.world.step(&[], &mut events);
            presentation.observe(context, &playing.world, &events);
        }
        playing.framing.free.fov_y *= 1.0 - ZOOM_A_SECOND * seconds;
        presentation.update(
            context,
            &playing.world,
            playing.framing,
            AimKeys::default(),
            seconds,
        );
    }

    pub fn stop(&mut self, presentation: &mut Presentation, now: &World) {
        if let Some(playing) = self.playing.take() {
            presentation.jump_to(now);
            presentation.rig = playing.put_aside;
            (presentation.speed, presentation.is_steerable) = (1.0, true);
        }
    }

    /// Returns false, and draws nothing, unless it is playing.
    pub fn draw_picture(
        &self,
        context: &mut Context,
        presentation: &mut Presentation,
        frame: &mut Frame,
    ) -> bool {
        if let Some(Playing { world, clock, .. }) = &self.playing {
            presentation.draw(
                context,
                world,
                clock.tick_fraction(),
                &Marks::default(),
                frame,
            );
        }
        self.is_playing()
    }
}

/// From the side, since the match has just shown it from behind.
fn framing(world: &World, victim: TankIndex, safe_area: SafeArea) -> Framing {
    const METRES_OF_PATH: f32 = 9.0;
    let tank = world.tanks[victim].centre();
    let (mut ahead, mut path) = (world.clone(), Vec::new());
    for _ in 0..TICKS_BEFORE {
        let shells = ahead.projectiles.iter().map(|shell| shell.position);
        path.extend(shells.filter(|shell| shell.distance(tank) < METRES_OF_PATH));
        ahead.step(&[], &mut Vec::new());
    }
    let from = *path
        .first()
        .unwrap_or(&world.tanks[world.active_tank].position);
    let yaw = (yaw_of((tank - from).xz()) + 80.0).to_radians();
    Framing::still(close_up(world, safe_area, tank, &path, yaw))
}

/// What tells a replay from the match: black bars, with the kill's best `feat` on them.
pub fn draw_frame(canvas: &mut Canvas, feat: &str) {
    let [top, bottom] = draw_letterbox(canvas, 1.0 / 9.0).map(|bar| bar.inset(16, 0));
    canvas.text(top, "REPLAY", Pen::new(color::AMBER).size(2));
    canvas.text(
        top,
        &feat.to_uppercase(),
        Pen::new(color::TEXT).size(2).right(),
    );
    canvas.text(bottom, "Any key skips", Pen::new(color::QUIET).right());
}

/// Bars above and below the picture, each of this share of its height.
pub fn draw_letterbox(canvas: &mut Canvas, share: f32) -> [Rect; 2] {
    let bounds = canvas.bounds();
    let height = (share * bounds.height as f32) as i32;
    let bars = [bounds.top(height), bounds.bottom(height)];
    for bar in bars {
        canvas.fill(bar, color::INK);
    }
    bars
}
