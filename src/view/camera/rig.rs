//! The player's two cameras, and the glide between them. Both ease towards a [`Framing`] all the
//! time, so that switching never has to catch up.

use std::f32::consts::FRAC_PI_2;

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::framing::{Framing, TopDown, between};
use super::safe_area::shortest_turn;
use crate::audio::Listener;
use crate::render::Camera;
use crate::sim::World;

const TOP_DOWN_EAR_HEIGHT: f32 = 8.0;
const SWITCH_SECONDS: f32 = 0.55;
const TURN_RADIANS_PER_SECOND: f32 = 1.5;
const FLY_METRES_PER_SECOND: f32 = 18.0;
/// How near to a wall the free camera may be flown.
const FLY_CLEARANCE: f32 = 0.6;
const MIN_ZOOM: f32 = 0.3;
const MAX_ZOOM: f32 = 3.0;
/// The camera cuts to a view that is further than either of these.
const MAX_GLIDE_METRES: f32 = 16.0;
const MAX_GLIDE_RADIANS: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum CameraMode {
    Free,
    TopDown,
}

/// What the player asks of the camera in one frame.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Steering {
    /// Keys, each from -1 to 1: right and up.
    pub turn: Vec2,
    /// For how long to fly forward or zoom in; negative is back or out.
    pub fly_seconds: f32,
    /// How far the mouse was dragged, right and down, in screen heights.
    pub drag: Vec2,
}

pub struct CameraRig {
    pub mode: CameraMode,
    /// 0 is the free camera and 1 the top-down one.
    blend: f32,
    /// The first of each pair eases towards the framing, and the second, which is shown, towards
    /// the first. So a move starts gently as well as ending so.
    free: [Camera; 2],
    top_down: [TopDown; 2],
    /// The view that the free camera is at, or on its way to.
    view_number: Option<u32>,
    /// The free camera, once the player has taken it.
    flown: Option<Camera>,
    /// The top-down camera's offset, once the player has taken it.
    pan: Option<Vec3>,
    zoom: f32,
    free_ear: Camera,
    room_size: Vec3,
}

impl CameraRig {
    pub fn new(mode: CameraMode, framing: Framing, room_size: Vec3) -> Self {
        Self {
            mode,
            blend: f32::from(mode == CameraMode::TopDown),
            free: [framing.free; 2],
            top_down: [framing.top_down; 2],
            view_number: Some(framing.view_number),
            flown: None,
            pan: None,
            zoom: 1.0,
            free_ear: framing.free,
            room_size,
        }
    }

    /// Changes camera with no glide.
    pub fn cut_to(&mut self, mode: CameraMode) {
        (self.mode, self.blend) = (mode, f32::from(mode == CameraMode::TopDown));
    }

    pub fn switch(&mut self) {
        self.mode = match self.mode {
            CameraMode::Free => CameraMode::TopDown,
            CameraMode::TopDown => CameraMode::Free,
        };
    }

    /// Hands both cameras back to the framing, from wherever the player has left them.
    pub fn follow(&mut self) {
        if let Some(flown) = self.flown.take() {
            (self.free, self.view_number) = ([flown; 2], None);
        }
        if let Some(pan) = self.pan.take() {
            self.top_down[1].centre += pan;
            self.top_down[0] = self.top_down[1];
        }
    }

    pub fn update(&mut self, world: &World, framing: &Framing, steering: Steering, seconds: f32) {
        let share = 1.0 - (-2.0 * seconds / framing.lag_seconds).exp();
        self.move_free(world, framing, share);
        self.move_top_down(framing, share);
        let direction = match self.mode {
            CameraMode::Free => -1.0,
            CameraMode::TopDown => 1.0,
        };
        self.blend = (self.blend + direction * seconds / SWITCH_SECONDS).clamp(0.0, 1.0);
        if steering != Steering::default() {
            match self.mode {
                CameraMode::Free => self.fly(world, steering, seconds),
                CameraMode::TopDown => self.pan_and_zoom(steering, seconds),
            }
        }
        // The ear never cuts, since a sound that is playing would jump.
        if self.flown.is_some() || !framing.leaves_ear_behind {
            self.free_ear = between(self.free_ear, self.free(), share);
        }
    }

    fn move_free(&mut self, world: &World, framing: &Framing, share: f32) {
        let (now, goal) = (self.free[1], framing.free);
        let is_new_view =
            self.view_number.replace(framing.view_number) != Some(framing.view_number);
        let is_awkward = || {
            now.position.distance(goal.position) > MAX_GLIDE_METRES
                || shortest_turn(now.yaw, goal.yaw).abs() > MAX_GLIDE_RADIANS
                || world.cast_ray(now.position, goal.position).is_some()
        };
        // Within one view a brush with a block is less of a jolt than a cut. A wall is never crossed.
        if is_new_view && is_awkward()
            || (world.level.cast_ray(now.position, goal.position)).is_some()
        {
            self.free = [goal; 2];
        }
        self.free[0] = between(self.free[0], goal, share);
        self.free[1] = between(self.free[1], self.free[0], share);
        if let Some((shell, area)) = framing.tracked {
            self.free = self.free.map(|camera| area.turn_to_hold(camera, shell));
        }
    }

    fn move_top_down(&mut self, framing: &Framing, share: f32) {
        self.top_down[0] = self.top_down[0].lerp(framing.top_down, share);
        self.top_down[1] = self.top_down[1].lerp(self.top_down[0], share);
        if let Some((shell, area)) = framing.tracked.filter(|_| self.pan.is_none()) {
            let shift = area.shift_to_hold(&self.top_down(), shell);
            self.top_down
                .iter_mut()
                .for_each(|view| view.centre += shift);
        }
    }

    pub fn camera(&self) -> Camera {
        between(self.free(), self.top_down(), self.smooth_blend())
    }

    pub fn ear(&self) -> Listener {
        let above = Camera {
            position: self.top_down_centre() + Vec3::Y * TOP_DOWN_EAR_HEIGHT,
            ..self.top_down()
        };
        let ear = between(self.free_ear, above, self.smooth_blend());
        Listener::new(ear.position, ear.yaw, ear.pitch)
    }

    fn smooth_blend(&self) -> f32 {
        self.blend.smoothstep(0.0, 1.0)
    }

    fn free(&self) -> Camera {
        self.flown.unwrap_or(self.free[1])
    }

    fn top_down_centre(&self) -> Vec3 {
        self.top_down[1].centre + self.pan.unwrap_or_default()
    }

    fn top_down(&self) -> Camera {
        let view = TopDown {
            centre: self.top_down_centre(),
            reach: self.top_down[1].reach * self.zoom,
            ..self.top_down[1]
        };
        view.camera(self.room_size.y)
    }

    fn fly(&mut self, world: &World, steering: Steering, seconds: f32) {
        const DRAG_RADIANS: f32 = 2.0;
        let mut camera = self.free();
        let turn = steering.turn * TURN_RADIANS_PER_SECOND * seconds
            + steering.drag * Vec2::new(DRAG_RADIANS, -DRAG_RADIANS);
        camera.yaw -= turn.x;
        camera.pitch = (camera.pitch + turn.y).clamp(0.02 - FRAC_PI_2, FRAC_PI_2 - 0.02);
        let travel = camera.forward() * steering.fly_seconds * FLY_METRES_PER_SECOND;
        // One axis at a time, so that it slides along a wall.
        for step in Vec3::AXES.map(|axis| axis * travel) {
            let ahead = camera.position + step + step.normalize_or_zero() * FLY_CLEARANCE;
            if world.level.cast_ray(camera.position, ahead).is_none() {
                camera.position += step;
            }
        }
        self.flown = Some(camera);
    }

    fn pan_and_zoom(&mut self, steering: Steering, seconds: f32) {
        self.zoom = (self.zoom * (-steering.fly_seconds).exp()).clamp(MIN_ZOOM, MAX_ZOOM);
        let screen_height_metres = 2.0 * self.top_down[1].reach * self.zoom;
        let screens = steering.turn * Vec2::new(1.0, -1.0) * seconds - steering.drag;
        let wanted = self.top_down_centre().xz() + screens * screen_height_metres;
        let corner = self.room_size.xz() / 2.0;
        let pan = wanted.clamp(-corner, corner) - self.top_down[1].centre.xz();
        self.pan = Some(Vec3::new(pan.x, 0.0, pan.y));
    }
}
