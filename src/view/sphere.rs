//! A bounding sphere: what a camera is to hold, or what a lamp may reach.

use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Sphere {
    pub centre: Vec3,
    pub radius: f32,
}

impl From<(Vec3, f32)> for Sphere {
    fn from((centre, radius): (Vec3, f32)) -> Self {
        Self::new(centre, radius)
    }
}

impl Sphere {
    pub fn new(centre: Vec3, radius: f32) -> Self {
        Self { centre, radius }
    }

    pub fn touches(&self, other: &Sphere) -> bool {
        self.centre.distance_squared(other.centre) < (self.radius + other.radius).powi(2)
    }
}
