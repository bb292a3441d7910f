//! A world as it is seen and heard: the stage, the cameras, the sound and the floating numbers.
//!
//! It does not care where the world's commands come from, so matches, replays, the dungeon and the
//! backdrop of the menu all use it. Call `observe` after each tick, and `update` once a frame.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::Clock;
use crate::app::Context;
use crate::app::actions::{Group, KeyAction};
use crate::game::Seats;
use crate::platform::input::Button;
use crate::render::{Camera, Frame};
use crate::sim::{Event, Level, World};
use crate::ui::Gesture;
use crate::view::camera::{CameraMode, CameraRig, Framing, Panes, Steering};
use crate::view::feats::{FeatTracker, Highlight};
use crate::view::hud::Popups;
use crate::view::soundtrack::{AimKeys, InterfaceSound};
use crate::view::stage::{Marks, Stage};

/// With the right button down, a notch of the wheel is as good as holding a fly key this long.
const FLYING_SECONDS_PER_NOTCH: f32 = 0.12;

pub struct Presentation {
    pub rig: CameraRig,
    pub popups: Popups,
    /// The world's seconds to each real one.
    pub speed: f32,
    /// Whether the camera keys and the right mouse button move the camera.
    pub is_steerable: bool,
    pub seats: Seats,
    pub clock: Clock,
    feats: FeatTracker,
    stage: Stage,
    /// What the stage was built for.
    level: Arc<Level>,
    /// What the second camera of a split view sees.
    second_frame: Frame,
    assets_version: u32,
    /// Sound starts with the first frame, when the screen before this one has gone.
    is_sounding: bool,
    drag_pixels: Vec2,
    wheel_notches: f32,
}

impl Presentation {
    pub fn new(
        context: &mut Context,
        world: &World,
        seats: &Seats,
        mode: CameraMode,
        framing: Framing,
    ) -> Self {
        Self {
            rig: CameraRig::new(mode, framing, world.level.size),
            popups: Popups::default(),
            speed: 1.0,
            is_steerable: true,
            seats: seats.clone(),
            clock: Clock::default(),
            feats: FeatTracker::default(),
            stage: Stage::new(&mut context.assets, world),
            level: Arc::clone(&world.level),
            second_frame: Frame::default(),
            assets_version: context.assets_version,
            is_sounding: false,
            drag_pixels: Vec2::ZERO,
            wheel_notches: 0.0,
        }
    }

    /// How many ticks fall due in these real seconds.
    pub fn ticks_due(&mut self, seconds: f32) -> u32 {
        self.clock.advance(seconds * self.speed)
    }

    /// After a change to the packs, or to the room.
    pub fn rebuild(&mut self, context: &mut Context, world: &World) {
        (self.assets_version, self.level) = (context.assets_version, Arc::clone(&world.level));
        self.stage = Stage::new(&mut context.assets, world);
        context.soundtrack.follow_room(&mut context.assets, world);
    }

    /// A Tournament moves to another room between its rounds.
    fn follow_room(&mut self, context: &mut Context, world: &World) {
        if !Arc::ptr_eq(&self.level, &world.level) {
            let is_another =
                std::mem::replace(&mut self.level, Arc::clone(&world.level)) != world.level;
            if is_another {
                self.rebuild(context, world);
            }
        }
    }

    /// For another moment in the same room.
    pub fn jump_to(&mut self, world: &World) {
        self.stage.jump_to(world);
        (self.popups, self.feats) = Default::default();
        self.is_sounding = false;
    }

    pub fn clear_decals(&mut self) {
        self.stage.clear_decals();
    }

    pub fn observe(&mut self, context: &mut Context, world: &World, events: &[Event]) {
        self.follow_room(context, world);
        self.start_sound(context, world);
        self.stage.observe(world, events);
        self.popups.observe(world, events);
        context.soundtrack.observe(world, &self.seats, events);
        for highlight in self.feats.observe(world, events) {
            let is_new_feat = self.popups.highlight(world, &highlight);
            match highlight {
                Highlight::Bank { count, .. } => {
                    context.soundtrack.play(InterfaceSound::Bank(count))
                }
                Highlight::Hit(_) if is_new_feat => context.soundtrack.play(InterfaceSound::Feat),
                Highlight::Hit(_) => {}
            }
        }
    }

    /// Takes the gestures that concern the camera, and leaves the rest.
    pub fn handle(&mut self, context: &Context, gesture: Gesture) {
        match (
            gesture,
            context.settings.keys.action(gesture, Group::Camera),
        ) {
            (Gesture::Pointer { moved, .. }, _) if context.input.is_button_down(Button::Right) => {
                self.drag_pixels += moved;
            }
            (Gesture::Wheel(notches), _) if context.input.is_button_down(Button::Right) => {
                self.wheel_notches += notches as f32;
            }
            (_, Some(KeyAction::SwitchCamera)) => self.rig.switch(),
            (_, Some(KeyAction::ResetCamera)) => self.rig.follow(),
            _ => {}
        }
    }

    /// `seconds` are real ones.
    pub fn update(
        &mut self,
        context: &mut Context,
        world: &World,
        mut framing: Framing,
        held: AimKeys,
        seconds: f32,
    ) {
        let steering = Steering {
            turn: Vec2::new(
                context.axis(KeyAction::LookLeft, KeyAction::LookRight),
                context.axis(KeyAction::LookDown, KeyAction::LookUp),
            ),
            fly_seconds: context.axis(KeyAction::FlyBack, KeyAction::FlyForward) * seconds
                + std::mem::take(&mut self.wheel_notches) * FLYING_SECONDS_PER_NOTCH,
            drag: std::mem::take(&mut self.drag_pixels) / context.screen_size.y,
        };
        let steering = if self.is_steerable {
            steering
        } else {
            Steering::default()
        };
        framing.lag_seconds /= self.speed.max(1.0);
        self.rig.update(world, &framing, steering, seconds);
        self.stage.advance(seconds * self.speed);
        self.popups.advance(seconds);
        self.start_sound(context, world);
        context
            .soundtrack
            .update(world, self.rig.ear(), held, seconds);
    }

    /// Plays an effect of the packs' by its name.
    pub fn play_effect(&mut self, world: &World, effect: &str, position: Vec3) {
        self.stage.play(world, effect, position, Vec3::Y);
    }

    /// Without shake, which spares the HUD.
    pub fn camera(&self) -> Camera {
        self.rig.camera()
    }

    pub fn draw(
        &mut self,
        context: &mut Context,
        world: &World,
        tick_fraction: f32,
        marks: &Marks,
        frame: &mut Frame,
    ) {
        let panes = Panes::whole(self.camera());
        self.draw_panes(context, world, tick_fraction, marks, &panes, frame);
    }

    pub fn draw_panes(
        &mut self,
        context: &mut Context,
        world: &World,
        tick_fraction: f32,
        marks: &Marks,
        panes: &Panes,
        frame: &mut Frame,
    ) {
        self.follow_room(context, world);
        if self.assets_version != context.assets_version {
            self.rebuild(context, world);
        }
        self.stage.flashes = context.settings.flashes;
        let shake = self.stage.shake() * f32::from(context.settings.shake);
        let mut draw = |mut camera: Camera, seam, frame: &mut Frame| {
            camera.position += shake;
            self.stage.seam = seam;
            let renderer = &mut context.renderer;
            (self.stage).draw(world, tick_fraction, &camera, marks, renderer, frame);
        };
        draw(panes.first, panes.second.map(|(_, seam)| seam), frame);
        if let Some((camera, seam)) = panes.second {
            self.second_frame.resize(frame.width, frame.height);
            draw(camera, Some(seam.reversed()), &mut self.second_frame);
            seam.join(frame, &self.second_frame);
        }
    }

    fn start_sound(&mut self, context: &mut Context, world: &World) {
        if !std::mem::replace(&mut self.is_sounding, true) {
            context.soundtrack.enter(&mut context.assets, world);
        }
    }
}
