//! The editor's camera, which circles a point, and the ways from a pixel back into the room.
//!
//! The flat views look from far away through a narrow lens, which is as good as a drawing.

use std::f32::consts::FRAC_PI_2;

use glam::{IVec2, Vec2, Vec3};

use crate::editor::{Bounds, Solid};
use crate::render::Camera;
use crate::ui::Rect;

const FREE_FOV_RADIANS: f32 = 0.7;
/// The renderer draws nothing past 2,000 m.
const FARTHEST_METRES: f32 = 1400.0;
const FLAT_DISTANCE_IN_REACHES: f32 = 30.0;
const REACH_METRES: (f32, f32) = (3.0, 500.0);
/// For a drag as long as the window is high.
const DRAG_RADIANS: f32 = 3.0;
const ZOOM_A_NOTCH: f32 = 0.86;

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    Free,
    Top,
    Front,
    Side,
}

impl View {
    pub const ALL: [Self; 4] = [Self::Free, Self::Top, Self::Front, Self::Side];

    pub fn title(self) -> &'static str {
        ["3D", "Top", "Front", "Side"][self as usize]
    }

    /// The axis that a drag leaves alone.
    pub fn depth_axis(self) -> Vec3 {
        [Vec3::Y, Vec3::Y, Vec3::Z, Vec3::X][self as usize]
    }

    /// Its yaw and its pitch.
    fn angles(self) -> Vec2 {
        Vec2::from(
            [
                (0.3, -0.85),
                (0.0, -FRAC_PI_2),
                (0.0, 0.0),
                (FRAC_PI_2, 0.0),
            ][self as usize],
        )
    }
}

pub struct Orbit {
    pub view: View,
    angles: Vec2,
    target: Vec3,
    /// Half the height of what the whole screen shows at the target, in metres.
    reach: f32,
    /// In real pixels, as is the middle of the part that no panel covers.
    screen: Vec2,
    middle: Vec2,
    /// Real pixels to one of the interface's.
    scale: f32,
    is_fitted: bool,
}

impl Orbit {
    pub fn new(view: View) -> Self {
        Self {
            view,
            angles: view.angles(),
            target: Vec3::ZERO,
            reach: REACH_METRES.0,
            screen: Vec2::ONE,
            middle: Vec2::ZERO,
            scale: 1.0,
            is_fitted: false,
        }
    }

    /// Shows the whole room from a view, as soon as the screen is next laid out.
    pub fn look(&mut self, view: View) {
        (self.view, self.angles, self.is_fitted) = (view, view.angles(), false);
    }

    /// `viewport` is in interface pixels.
    pub fn lay_out(&mut self, screen: Vec2, scale: i32, viewport: Rect, (min, max): Bounds) {
        let (viewport, is_resized) = (viewport.scaled(scale), screen != self.screen);
        (self.screen, self.middle, self.scale) =
            (screen, viewport.centre().as_vec2(), scale as f32);
        if std::mem::replace(&mut self.is_fitted, true) && !is_resized {
            return;
        }
        self.target = min.midpoint(max);
        if self.view == View::Free {
            self.target.y *= 0.5;
        }
        let room = Vec2::new(viewport.width as f32, viewport.height as f32).max(Vec2::ONE) / 2.0;
        let corners = Solid::new(min.midpoint(max), max - min).corners();
        self.reach = min.distance(max);
        // Nearer corners grow faster as the camera closes in, so it takes a few tries.
        for _ in 0..6 {
            let offsets = corners
                .iter()
                .filter_map(|it| Some((self.project(*it)? - self.middle).abs()));
            let fill = (offsets.fold(Vec2::ZERO, Vec2::max) / room).max_element();
            let wanted = if self.view == View::Free { 1.04 } else { 0.88 };
            self.reach =
                (self.reach * (fill / wanted).sqrt()).clamp(REACH_METRES.0, REACH_METRES.1);
        }
    }

    pub fn camera(&self) -> Camera {
        let distance = match self.view {
            View::Free => self.reach / (FREE_FOV_RADIANS / 2.0).tan(),
            _ => self.reach * FLAT_DISTANCE_IN_REACHES,
        };
        let distance = distance.min(FARTHEST_METRES);
        let mut camera = Camera {
            position: self.target,
            yaw: self.angles.x,
            pitch: self.angles.y,
            fov_y: 2.0 * (self.reach / distance).atan(),
        };
        let aside = (self.screen / 2.0 - self.middle) * self.metres_a_pixel();
        camera.position +=
            camera.right() * aside.x - camera.up() * aside.y - camera.forward() * distance;
        camera
    }

    fn metres_a_pixel(&self) -> f32 {
        2.0 * self.reach / self.screen.y.max(1.0)
    }

    /// Of so many interface pixels, at the target.
    pub fn metres_in(&self, pixels: f32) -> f32 {
        self.pixels_in(pixels) * self.metres_a_pixel()
    }

    pub fn pixels_in(&self, interface_pixels: f32) -> f32 {
        interface_pixels * self.scale
    }

    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        self.camera().project(point, self.screen)
    }

    /// The eye, and the way from it through a pixel.
    pub fn ray(&self, pixel: Vec2) -> (Vec3, Vec3) {
        let camera = self.camera();
        (camera.position, camera.ray(pixel, self.screen))
    }

    pub fn on_plane(&self, pixel: Vec2, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let (eye, ray) = self.ray(pixel);
        let metres = (point - eye).dot(normal) / ray.dot(normal);
        (metres > 0.0 && metres < 2.0 * FARTHEST_METRES).then(|| eye + ray * metres)
    }

    /// How far along a line its nearest point to a pixel's ray is.
    pub fn along_line(&self, pixel: Vec2, point: Vec3, way: Vec3) -> Option<f32> {
        let facing = self
            .ray(pixel)
            .1
            .reject_from_normalized(way)
            .try_normalize()?;
        Some((self.on_plane(pixel, point, facing)? - point).dot(way))
    }

    /// The room's axes that lie nearest to a way across the screen.
    pub fn along_axes(&self, across: IVec2) -> Vec3 {
        let camera = Camera {
            yaw: (self.angles.x / FRAC_PI_2).round() * FRAC_PI_2,
            pitch: -FRAC_PI_2 * self.view.depth_axis().y,
            ..self.camera()
        };
        (camera.right() * across.x as f32 - camera.up() * across.y as f32).round()
    }

    /// Turns the free view, and slides any other.
    pub fn drag(&mut self, pixels: Vec2, slides: bool) {
        if slides || self.view != View::Free {
            return self.slide(-pixels * self.metres_a_pixel());
        }
        self.angles -= pixels * DRAG_RADIANS / self.screen.y;
        self.angles.y = self.angles.y.clamp(-1.5, -0.05);
    }

    /// By so many screens.
    pub fn glide(&mut self, screens: Vec2) {
        self.slide(screens * 2.0 * self.reach);
    }

    fn slide(&mut self, metres: Vec2) {
        let camera = self.camera();
        let up = camera.up().reject_from_normalized(self.view.depth_axis());
        self.shift(camera.right() * metres.x - up.normalize_or_zero() * metres.y);
    }

    /// What is under the pointer stays there, so the wheel alone reaches any part of a room.
    pub fn zoom(&mut self, notches: i32, pointer: Vec2) {
        let under = |orbit: &Self| orbit.on_plane(pointer, orbit.target, orbit.view.depth_axis());
        let before = under(self);
        self.reach =
            (self.reach * ZOOM_A_NOTCH.powi(notches)).clamp(REACH_METRES.0, REACH_METRES.1);
        if let Some((before, after)) = before.zip(under(self)) {
            self.shift((before - after).clamp_length_max(self.reach));
        }
    }

    pub fn shift(&mut self, by: Vec3) {
        self.target += by;
    }

    pub fn centre_on(&mut self, point: Vec3) {
        self.target = point;
    }
}
