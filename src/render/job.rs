//! What every part of the renderer reads while it draws one view.

use glam::Vec3;

use super::bilinear::PairedImage;
use super::geometry::Viewport;
use super::library::Library;
use super::quality::Features;
use super::scene::{MAX_LIGHTS, PointLight, Scene};
use super::seam::Seam;

pub struct Job<'a> {
    pub scene: &'a Scene,
    pub library: &'a Library,
    pub viewport: Viewport,
    pub features: Features,
    /// The scene's lights, in camera space.
    pub lights: Vec<PointLight>,
    /// The view in the scene's mirror, upside down.
    pub reflection: Option<&'a PairedImage>,
}

impl<'a> Job<'a> {
    pub fn new(
        scene: &'a Scene,
        library: &'a Library,
        viewport: Viewport,
        features: Features,
    ) -> Self {
        let in_camera = |light: &PointLight| PointLight {
            position: viewport.from_world.transform_point3(light.position),
            ..*light
        };
        Self {
            scene,
            library,
            lights: scene
                .lights
                .iter()
                .take(MAX_LIGHTS)
                .map(in_camera)
                .collect(),
            viewport,
            features,
            reflection: None,
        }
    }

    pub fn is_mirrored(&self) -> bool {
        self.viewport.clip_plane != glam::Vec4::W
    }

    pub fn seam(&self) -> Option<Seam> {
        let seam = self.scene.seam?;
        Some(if self.is_mirrored() {
            seam.upside_down()
        } else {
            seam
        })
    }

    /// A bit for each light that reaches a sphere in camera space.
    pub fn lights_near(&self, centre: Vec3, radius: f32) -> u32 {
        let reaches = |light: &PointLight| {
            light.position.distance_squared(centre) < (light.radius + radius).powi(2)
        };
        (self.lights.iter().rev()).fold(0, |bits, light| bits << 1 | u32::from(reaches(light)))
    }

    /// The share of a thing's own colour that the fog leaves, at a point in camera space.
    #[inline]
    pub fn clearness(&self, point: Vec3) -> f32 {
        (self.scene.fog).map_or(1.0, |fog| libm::expf(-fog.density * point.length()))
    }
}

/// The positions of the bits that are set, lowest first.
pub struct SetBits(pub u32);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let position = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(position as usize)
    }
}
