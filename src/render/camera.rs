//! A point of view, and the way between the world and the screen.
//! Its trigonometry is `libm`'s, so that a picture is the same on every system.

use glam::{Vec2, Vec3};
use libm::{atan2f, cosf, hypotf, sinf, tanf};

/// Nothing nearer to the camera than this many metres is drawn.
pub const NEAR: f32 = 0.1;

/// Angles are in radians. Yaw 0 looks along -z and positive turns left; positive pitch looks up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub fov_y: f32,
}

impl Camera {
    pub fn looking_at(position: Vec3, target: Vec3, fov_y: f32) -> Self {
        let to = target - position;
        Self {
            position,
            yaw: atan2f(-to.x, -to.z),
            pitch: atan2f(to.y, hypotf(to.x, to.z)),
            fov_y,
        }
    }

    pub fn forward(&self) -> Vec3 {
        let level = Vec3::new(-sinf(self.yaw), 0.0, -cosf(self.yaw));
        level * cosf(self.pitch) + Vec3::Y * sinf(self.pitch)
    }

    pub fn right(&self) -> Vec3 {
        Vec3::new(cosf(self.yaw), 0.0, -sinf(self.yaw))
    }

    pub fn up(&self) -> Vec3 {
        self.right().cross(self.forward())
    }

    /// How many pixels a metre covers when it is one metre away.
    pub fn focal_pixels(&self, screen_height: f32) -> f32 {
        0.5 * screen_height / tanf(0.5 * self.fov_y)
    }

    /// The pixel that a point falls on, perhaps off the screen; `None` behind the camera.
    pub fn project(&self, point: Vec3, screen: Vec2) -> Option<Vec2> {
        let to = point - self.position;
        let depth = to.dot(self.forward());
        let across = Vec2::new(to.dot(self.right()), -to.dot(self.up()));
        (depth >= NEAR).then(|| screen / 2.0 + across * self.focal_pixels(screen.y) / depth)
    }

    /// The unit direction from the camera through a pixel.
    pub fn ray(&self, pixel: Vec2, screen: Vec2) -> Vec3 {
        let across = (pixel - screen / 2.0) / self.focal_pixels(screen.y);
        (self.forward() + self.right() * across.x - self.up() * across.y).normalize()
    }
}
