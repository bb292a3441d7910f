//! Where the player looks from: the free camera, the top-down camera, and the glide between them.
//!
//! A [`Framing`] says what should be in view; the [`Director`] works one out for turn-based play.
//! Both cameras ease towards it all the time, so that switching never has to catch up.

mod director;
mod framing;
#[cfg(test)]
mod tests;

use std::f32::consts::{FRAC_PI_2, PI, TAU};

pub use director::{Director, clear_vantage};
pub use framing::{Framing, Vantage};
use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::soundtrack::ListenerPose;
use crate::render::Camera;

const FREE_FOV: f32 = 64f32.to_radians();
const TOP_DOWN_FOV: f32 = 40f32.to_radians();
const TOP_DOWN_PITCH: f32 = -62f32.to_radians();
const TOP_DOWN_EAR_HEIGHT: f32 = 8.0;
const SWITCH_SECONDS: f32 = 0.55;
const TURN_RADIANS_PER_SECOND: f32 = 1.5;
const FLY_METRES_PER_SECOND: f32 = 18.0;
/// How far outside the room the free camera may be flown, in metres.
const FLY_MARGIN: f32 = 25.0;
const LOWEST_EYE: f32 = 0.5;
const ZOOM_RANGE: (f32, f32) = (0.3, 3.0);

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
    eased: Framing,
    /// Easing twice over starts gently as well as ending so.
    half_eased: Framing,
    /// The free camera, once the player has taken it.
    flown: Option<Camera>,
    pan: Vec3,
    zoom: f32,
    free_ear: Camera,
    room_size: Vec3,
}

impl CameraRig {
    pub fn new(mode: CameraMode, framing: Framing, room_size: Vec3) -> Self {
        Self {
            mode,
            blend: f32::from(mode == CameraMode::TopDown),
            eased: framing,
            half_eased: framing,
            flown: None,
            pan: Vec3::ZERO,
            zoom: 1.0,
            free_ear: framing.free_camera(),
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
        const LOOK_AHEAD: f32 = 10.0;
        if let Some(flown) = self.flown.take() {
            self.eased.focus = flown.position + heading(flown.yaw) * LOOK_AHEAD;
            self.eased.vantage = Vantage {
                yaw: flown.yaw,
                back: LOOK_AHEAD,
                height: flown.position.y,
                tilt: flown.pitch,
            };
        }
        self.eased.overhead += std::mem::take(&mut self.pan);
        self.half_eased = self.eased;
    }

    pub fn update(&mut self, framing: &Framing, steering: Steering, seconds: f32) {
        let share = 1.0 - (-2.0 * seconds / framing.lag_seconds).exp();
        self.half_eased.approach(framing, share);
        self.eased.approach(&self.half_eased, share);
        let direction = if self.mode == CameraMode::Free {
            -1.0
        } else {
            1.0
        };
        self.blend = (self.blend + direction * seconds / SWITCH_SECONDS).clamp(0.0, 1.0);
        if steering != Steering::default() {
            match self.mode {
                CameraMode::Free => self.fly(steering, seconds),
                CameraMode::TopDown => self.pan_and_zoom(steering, seconds),
            }
        }
        if self.flown.is_some() || !framing.leaves_ear_behind {
            self.free_ear = self.free();
        }
    }

    pub fn camera(&self) -> Camera {
        between(self.free(), self.top_down(), self.blend)
    }

    pub fn ear(&self) -> ListenerPose {
        let above = Camera {
            position: self.eased.overhead + self.pan + Vec3::Y * TOP_DOWN_EAR_HEIGHT,
            ..self.top_down()
        };
        let ear = between(self.free_ear, above, self.blend);
        ListenerPose {
            position: ear.position,
            yaw: ear.yaw,
            pitch: ear.pitch,
        }
    }

    fn free(&self) -> Camera {
        self.flown.unwrap_or_else(|| self.eased.free_camera())
    }

    fn top_down(&self) -> Camera {
        let focus = self.eased.overhead + self.pan;
        let mut camera = Camera {
            position: focus,
            yaw: 0.0,
            pitch: TOP_DOWN_PITCH,
            fov_y: TOP_DOWN_FOV,
        };
        // Coming under the ceiling would hide the room behind it; the lens does the rest.
        let reach = self.eased.overhead_reach * self.zoom;
        let above_ceiling = (self.room_size.y + 2.0 - focus.y) / -TOP_DOWN_PITCH.sin();
        let distance = (reach / (TOP_DOWN_FOV / 2.0).tan()).max(above_ceiling);
        camera.fov_y = 2.0 * (reach / distance).atan();
        camera.position -= camera.forward() * distance;
        camera
    }

    fn fly(&mut self, steering: Steering, seconds: f32) {
        const DRAG_RADIANS: f32 = 2.0;
        let mut camera = self.free();
        let turn = steering.turn * TURN_RADIANS_PER_SECOND * seconds
            + steering.drag * Vec2::new(DRAG_RADIANS, -DRAG_RADIANS);
        camera.yaw -= turn.x;
        camera.pitch = (camera.pitch + turn.y).clamp(0.02 - FRAC_PI_2, FRAC_PI_2 - 0.02);
        camera.position += camera.forward() * steering.fly_seconds * FLY_METRES_PER_SECOND;
        let corner = self.room_size * Vec3::new(0.5, 1.0, 0.5) + FLY_MARGIN;
        camera.position = camera.position.clamp((-corner).with_y(LOWEST_EYE), corner);
        self.flown = Some(camera);
    }

    fn pan_and_zoom(&mut self, steering: Steering, seconds: f32) {
        self.zoom = (self.zoom * (-steering.fly_seconds).exp()).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        let screen_height_metres = 2.0 * self.eased.overhead_reach * self.zoom;
        let screens = steering.turn * Vec2::new(1.0, -1.0) * seconds - steering.drag;
        let wanted = (self.eased.overhead + self.pan).xz() + screens * screen_height_metres;
        let corner = self.room_size.xz() / 2.0;
        let pan = wanted.clamp(-corner, corner) - self.eased.overhead.xz();
        self.pan = Vec3::new(pan.x, 0.0, pan.y);
    }
}

/// The level direction that a yaw in radians faces.
pub fn heading(yaw: f32) -> Vec3 {
    Vec3::new(-yaw.sin(), 0.0, -yaw.cos())
}

fn shortest_turn(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

fn between(from: Camera, to: Camera, share: f32) -> Camera {
    let share = share * share * (3.0 - 2.0 * share);
    Camera {
        position: from.position.lerp(to.position, share),
        yaw: from.yaw + shortest_turn(from.yaw, to.yaw) * share,
        pitch: from.pitch.lerp(to.pitch, share),
        fov_y: from.fov_y.lerp(to.fov_y, share),
    }
}
