//! An animated model, posed beforehand so that a crowd of them costs no more than still ones.

use glam::{Affine3A, Quat, Vec3};

use super::Moment;
use super::lamps::{Lamps, Sphere};
use super::render_assets::{Part, RenderAssets};
use crate::assets::{Assets, Surface};
use crate::render::{Light, Scene};

/// Poses made from each of a model's frames and the next, for a smoother walk.
const POSES_A_FRAME: usize = 3;
/// The loop is the start of a model that has more frames than this.
const MAX_FRAMES: usize = 40;
/// So that they read even in a dark corner.
const MIN_LIGHT: Vec3 = Vec3::splat(0.85);

/// A model's poses, in a loop.
pub struct AnimatedModel(Vec<Vec<Part>>);

/// Where and how one puppet is drawn.
pub struct Figure {
    pub feet: Vec3,
    pub yaw_radians: f32,
    pub scale: f32,
    /// Loops of its animation so far.
    pub loops: f32,
    /// Added to the light on it.
    pub flash: f32,
}

impl AnimatedModel {
    pub fn new(assets: &mut Assets, render_assets: &mut RenderAssets, model: &str) -> Self {
        let key = assets.model(model);
        let surfaces = assets[key].surfaces();
        let frames = (surfaces.iter().map(|surface| surface.frames.len()))
            .fold(0, usize::max)
            .min(MAX_FRAMES);
        let posed = |surface: &Surface, pose: usize| {
            let (frame, share) = (
                pose / POSES_A_FRAME,
                (pose % POSES_A_FRAME) as f32 / POSES_A_FRAME as f32,
            );
            let positions = |frame: usize| {
                surface
                    .frames
                    .get(frame % frames.max(1))
                    .unwrap_or(&surface.positions)
            };
            let between = positions(frame).iter().zip(positions(frame + 1));
            Surface {
                positions: between.map(|(from, to)| from.lerp(*to, share)).collect(),
                ..surface.clone()
            }
        };
        let poses = (0..(frames * POSES_A_FRAME).max(1)).map(|pose| {
            let posed: Vec<_> = surfaces
                .iter()
                .map(|surface| posed(surface, pose))
                .collect();
            render_assets.parts(assets, &posed)
        });
        Self(poses.collect())
    }

    pub fn show(&self, figure: Figure, moment: &Moment, lamps: &Lamps, scene: &mut Scene) {
        let lights = lamps.around(Sphere::new(figure.feet + Vec3::Y, 1.0));
        let light = Light::Around(
            scene.add_light_colors(lights.map(|light| light.max(MIN_LIGHT) + figure.flash)),
        );
        let turn = Quat::from_rotation_y(figure.yaw_radians);
        let transform =
            Affine3A::from_scale_rotation_translation(Vec3::splat(figure.scale), turn, figure.feet);
        let pose = (figure.loops.rem_euclid(1.0) * self.0.len() as f32) as usize % self.0.len();
        let parts = self.0[pose].iter();
        (scene.instances)
            .extend(parts.map(|part| part.coat.on(part.mesh, transform, light, moment.seconds)));
    }
}
