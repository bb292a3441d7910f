//! What the two cameras should show.

use glam::{FloatExt, Vec3};

use super::safe_area::{SafeArea, shortest_turn};
use crate::render::Camera;

const TOP_DOWN_FOV: f32 = 40f32.to_radians();

/// Where the cameras should be when they are left alone.
#[derive(Clone, Copy)]
pub struct Framing {
    pub free: Camera,
    pub top_down: TopDown,
    /// About how long the cameras take to get there.
    pub lag_seconds: f32,
    /// Changes when the free camera is sent to another view, to which it may cut.
    pub view_number: u32,
    /// A shell that must stay in the picture while the cameras are on their way.
    pub tracked: Option<(Vec3, SafeArea)>,
    /// While the free camera follows a shot, the ear stays where the shot began.
    pub leaves_ear_behind: bool,
}

impl Framing {
    pub const FREE_FOV: f32 = 64f32.to_radians();

    /// A view for the free camera alone.
    pub fn still(free: Camera) -> Self {
        Self {
            free,
            top_down: TopDown::new(free.position, 20.0),
            lag_seconds: 1.0,
            view_number: 0,
            tracked: None,
            leaves_ear_behind: false,
        }
    }
}

/// The view from above, with north up.
#[derive(Clone, Copy, PartialEq)]
pub struct TopDown {
    pub centre: Vec3,
    /// The metres of floor to show from the centre to the top of the picture.
    pub reach: f32,
    /// Radians below the horizon.
    pub dip: f32,
}

impl TopDown {
    pub const USUAL_DIP: f32 = 62f32.to_radians();

    pub fn new(centre: Vec3, reach: f32) -> Self {
        Self {
            centre,
            reach,
            dip: Self::USUAL_DIP,
        }
    }

    pub fn camera(&self, ceiling: f32) -> Camera {
        // Coming under the ceiling would hide the room behind it; the lens does the rest.
        let above_ceiling = (ceiling + 2.0 - self.centre.y) / self.dip.sin();
        let distance = (self.reach / (TOP_DOWN_FOV / 2.0).tan()).max(above_ceiling);
        let mut camera = Camera {
            position: self.centre,
            yaw: 0.0,
            pitch: -self.dip,
            fov_y: 2.0 * (self.reach / distance).atan(),
        };
        camera.position -= camera.forward() * distance;
        camera
    }

    pub(super) fn lerp(self, to: TopDown, share: f32) -> TopDown {
        TopDown {
            centre: self.centre.lerp(to.centre, share),
            reach: self.reach.lerp(to.reach, share),
            dip: self.dip.lerp(to.dip, share),
        }
    }
}

/// The level direction that a yaw in radians faces.
pub fn heading(yaw: f32) -> Vec3 {
    Vec3::new(-yaw.sin(), 0.0, -yaw.cos())
}

pub(super) fn between(from: Camera, to: Camera, share: f32) -> Camera {
    Camera {
        position: from.position.lerp(to.position, share),
        yaw: from.yaw + shortest_turn(from.yaw, to.yaw) * share,
        pitch: from.pitch.lerp(to.pitch, share),
        fov_y: from.fov_y.lerp(to.fov_y, share),
    }
}
