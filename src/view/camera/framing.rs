//! What should be in view, and from where.

use glam::{FloatExt, Vec3};

use super::{FREE_FOV, heading, shortest_turn};
use crate::render::Camera;

/// What the cameras should show when they are left alone.
#[derive(Clone, Copy)]
pub struct Framing {
    /// What the free camera looks at, and from where.
    pub focus: Vec3,
    pub vantage: Vantage,
    /// The middle of the top-down view, and the metres of floor to show from there to its top.
    pub overhead: Vec3,
    pub overhead_reach: f32,
    /// About how long the cameras take to get there.
    pub lag_seconds: f32,
    /// While the free camera chases a shell, the ear stays where the chase began.
    pub leaves_ear_behind: bool,
}

impl Framing {
    /// A view for the free camera alone.
    pub fn still(focus: Vec3, vantage: Vantage) -> Self {
        Self {
            focus,
            vantage,
            overhead: focus,
            overhead_reach: vantage.back,
            lag_seconds: 1.0,
            leaves_ear_behind: false,
        }
    }

    pub(super) fn free_camera(&self) -> Camera {
        let Vantage { yaw, back, .. } = self.vantage;
        Camera {
            position: self.vantage.eye(self.focus),
            yaw,
            pitch: (self.focus.y - self.vantage.height).atan2(back) + self.vantage.tilt,
            fov_y: FREE_FOV,
        }
    }

    pub(super) fn approach(&mut self, goal: &Framing, share: f32) {
        /// The top-down view is wide, and can afford to be calmer.
        const OVERHEAD_SHARE: f32 = 0.5;
        let (now, then) = (self.vantage, goal.vantage);
        self.focus = self.focus.lerp(goal.focus, share);
        self.vantage = Vantage {
            yaw: now.yaw + shortest_turn(now.yaw, then.yaw) * share,
            back: now.back.lerp(then.back, share),
            height: now.height.lerp(then.height, share),
            tilt: now.tilt.lerp(then.tilt, share),
        };
        let share = share * OVERHEAD_SHARE;
        self.overhead = self.overhead.lerp(goal.overhead, share);
        self.overhead_reach = self.overhead_reach.lerp(goal.overhead_reach, share);
    }
}

/// Where a camera stands to look at a point. Easing these, rather than a position, swings it round
/// the point and never through it.
#[derive(Clone, Copy)]
pub struct Vantage {
    pub yaw: f32,
    /// Metres behind the point, on the level.
    pub back: f32,
    /// Metres above the floor.
    pub height: f32,
    /// Radians above the point that the camera looks.
    pub tilt: f32,
}

impl Vantage {
    pub fn eye(&self, focus: Vec3) -> Vec3 {
        (focus - heading(self.yaw) * self.back).with_y(self.height)
    }
}
