//! What every part of the stage is told about the frame that it adds to.

use glam::Affine3A;

use super::lamps::Lamps;
use super::render_assets::RenderAssets;
use crate::render::{Camera, Light, Scene};
use crate::sim::{Pose, World};
use crate::view::sphere::Sphere;

/// The instant that is being drawn.
pub struct Moment<'a> {
    pub world: &'a World,
    /// From 0 at the last tick to 1 at this one.
    pub tick_fraction: f32,
    pub camera: &'a Camera,
    pub lamps: &'a Lamps,
    pub render_assets: &'a RenderAssets,
    /// The time on the stage's own clock, and the time since the last frame.
    pub seconds: f64,
    pub elapsed: f32,
    /// Whether the renderer draws the scene's shadows, so that blobs need not stand in for them.
    pub has_shadows: bool,
}

impl Moment<'_> {
    /// The room's light on a body that has no lightmap.
    pub fn light_on(&self, body: Sphere, scene: &mut Scene) -> Light {
        Light::Around(scene.add_light_colors(self.lamps.around(body)))
    }

    /// The opacity of the blob under a thing that also has a shadow in its own shape.
    pub fn blob_opacity(&self, alone: f32) -> f32 {
        if self.has_shadows { 0.5 * alone } else { alone }
    }
}

pub fn transform_of(pose: Pose) -> Affine3A {
    Affine3A::from_rotation_translation(pose.rotation, pose.position)
}
