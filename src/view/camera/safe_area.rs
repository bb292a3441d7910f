//! The part of the picture that the HUD leaves clear, and how to point a camera so that things are in it.
//!
//! A place in the picture runs from -1 to 1 each way, with y up.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use crate::render::Camera;
use crate::view::sphere::Sphere;

/// The console covers the bottom, a hint the top, and the roster and the map the top corners.
const CLEAR_MIN: Vec2 = Vec2::new(-0.8, -0.6);
const CLEAR_MAX: Vec2 = Vec2::new(0.8, 0.76);
/// Above this place the clear part is no wider than it.
const TOP_CORNER: Vec2 = Vec2::new(0.5, 0.46);
/// What is behind the camera counts as this many metres before it, and so as far off to the side.
const NEAREST: f32 = 0.3;

#[derive(Clone, Copy, PartialEq)]
pub struct SafeArea {
    /// The picture's width over its height.
    pub aspect: f32,
}

impl SafeArea {
    pub fn holds(self, camera: &Camera, point: Vec3) -> bool {
        let place = self.place_of(camera, point);
        nearest_clear(place) == place
    }

    /// The unit direction from the camera through a place in the picture.
    pub fn ray(self, camera: &Camera, place: Vec2) -> Vec3 {
        let across = place * self.half_size(camera);
        (camera.forward() + camera.right() * across.x + camera.up() * across.y).normalize()
    }

    /// Turns the camera as little as brings the point into the clear.
    pub fn turn_to_hold(self, mut camera: Camera, point: Vec3) -> Camera {
        for _ in 0..3 {
            let place = self.place_of(&camera, point);
            if nearest_clear(place) == place {
                break;
            }
            let towards = |way| Camera::looking_at(Vec3::ZERO, way, 0.0);
            let now = towards(point - camera.position);
            let wanted = towards(self.ray(&camera, nearest_clear(place)));
            camera.yaw += shortest_turn(wanted.yaw, now.yaw);
            camera.pitch = (camera.pitch + now.pitch - wanted.pitch).clamp(-1.55, 1.55);
        }
        camera
    }

    /// How far a camera that looks down must move on the level to bring the point into the clear.
    pub fn shift_to_hold(self, camera: &Camera, point: Vec3) -> Vec3 {
        let ray = self.ray(camera, nearest_clear(self.place_of(camera, point)));
        let level_with_point = camera.position + ray * (point.y - camera.position.y) / ray.y;
        (point - level_with_point).with_y(0.0)
    }

    /// The camera at `eye`, turned and zoomed so that the spheres just fill the clear part.
    pub fn fit(self, eye: Vec3, spheres: &[Sphere], narrowest: f32, widest: f32) -> Camera {
        /// The top corners are covered, so the fit keeps in from the sides.
        const FILLED: Vec2 = Vec2::new(0.85, 0.95);
        let ways = spheres
            .iter()
            .map(|it| (it.centre - eye).normalize_or_zero());
        let mut camera = Camera::looking_at(eye, eye + ways.sum::<Vec3>(), narrowest);
        for _ in 0..3 {
            let (forward, right, up) = (camera.forward(), camera.right(), camera.up());
            let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
            for sphere in spheres {
                let offset = sphere.centre - eye;
                let across = Vec2::new(offset.dot(right), offset.dot(up));
                let depth = offset.dot(forward).max(NEAREST);
                low = low.min((across - sphere.radius) / depth);
                high = high.max((across + sphere.radius) / depth);
            }
            let room = (CLEAR_MAX - CLEAR_MIN) * FILLED * Vec2::new(self.aspect, 1.0);
            let fov = 2.0 * ((high - low) / room).max_element().atan();
            camera.fov_y = fov.clamp(narrowest, widest);
            let wanted = CLEAR_MIN.midpoint(CLEAR_MAX) * self.half_size(&camera);
            let turn = low.map(f32::atan).midpoint(high.map(f32::atan)) - wanted.map(f32::atan);
            let look = forward + right * turn.x + up * turn.y;
            camera = Camera::looking_at(eye, eye + look, camera.fov_y);
        }
        camera
    }

    fn place_of(self, camera: &Camera, point: Vec3) -> Vec2 {
        let offset = point - camera.position;
        let across = Vec2::new(offset.dot(camera.right()), offset.dot(camera.up()));
        let depth = offset.dot(camera.forward());
        match depth < NEAREST {
            true => across.normalize_or(Vec2::NEG_Y) * 10.0,
            false => across / depth / self.half_size(camera),
        }
    }

    /// Of the picture, one metre from the camera.
    fn half_size(self, camera: &Camera) -> Vec2 {
        Vec2::new(self.aspect, 1.0) * (camera.fov_y / 2.0).tan()
    }
}

pub fn shortest_turn(from: f32, to: f32) -> f32 {
    (to - from + PI).rem_euclid(TAU) - PI
}

/// The corners are cut on a slant, so that a point which moves along the edge never jumps.
fn nearest_clear(place: Vec2) -> Vec2 {
    const SLANT: f32 = 0.3;
    let y = place.y.clamp(CLEAR_MIN.y, CLEAR_MAX.y);
    let narrowing = ((y - TOP_CORNER.y) / SLANT + 1.0).clamp(0.0, 1.0);
    let side = CLEAR_MAX.x + (TOP_CORNER.x - CLEAR_MAX.x) * narrowing;
    Vec2::new(place.x.clamp(-side, side), y)
}
