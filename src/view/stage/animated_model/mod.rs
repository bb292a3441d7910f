//! An animated model, posed beforehand so that a crowd of them costs no more than still ones.

pub mod tank;
#[cfg(test)]
mod tests;

use glam::{Affine3A, Vec3};

use super::moment::Moment;
use super::render_assets::{Part, RenderAssets};
use crate::assets::{Action, Assets, Clip, Model, Motion, Pose, Scenery, bounds_of};
use crate::render::{Light, Scene};
use crate::view::sphere::Sphere;

/// A model at one instant. Each part has its place in the model's space.
pub type Posed = Vec<(Part, Affine3A)>;

/// One clip, as evenly spaced poses.
pub struct Cycle {
    pub seconds: f32,
    poses: Vec<Posed>,
}

impl Cycle {
    /// The pose after a number of loops.
    pub fn looping(&self, loops: f64) -> &Posed {
        &self.poses[(loops.rem_euclid(1.0) * self.poses.len() as f64) as usize % self.poses.len()]
    }

    /// The pose some seconds after the start. The last one holds.
    pub fn once(&self, seconds: f32) -> &Posed {
        let pose = (seconds / self.seconds * self.poses.len() as f32) as usize;
        &self.poses[pose.min(self.poses.len() - 1)]
    }
}

/// Makes poses of one model. A node that keeps its shape has one mesh, which they all share.
struct Poser<'a> {
    assets: &'a mut Assets,
    render_assets: &'a mut RenderAssets,
    model: &'a Model,
    /// By node.
    shared: Vec<Option<Vec<Part>>>,
}

impl<'a> Poser<'a> {
    fn new(assets: &'a mut Assets, render_assets: &'a mut RenderAssets, model: &'a Model) -> Self {
        Self {
            assets,
            render_assets,
            model,
            shared: vec![None; model.nodes.len()],
        }
    }

    /// A mirrored node needs its own mesh, or it would show its insides.
    fn shares(&self, node: usize, transform: Affine3A) -> bool {
        self.model.is_rigid(node) && transform.matrix3.determinant() >= 0.0
    }

    fn posed(&mut self, pose: &Pose) -> Posed {
        let mut posed = Vec::new();
        for (index, node) in self.model.nodes.iter().enumerate() {
            let transform = pose.transforms[index];
            if self.shares(index, transform) {
                let parts = self.shared[index]
                    .get_or_insert_with(|| self.render_assets.parts(self.assets, &node.surfaces));
                // A clip hides a node by scaling it to nothing.
                let shown = parts
                    .iter()
                    .filter(|_| transform.matrix3.determinant() > 0.0);
                posed.extend(shown.map(|part| (part.clone(), transform)));
            } else {
                let surfaces = self.model.posed_node(index, pose);
                let parts = self.render_assets.parts(self.assets, &surfaces);
                posed.extend(parts.into_iter().map(|part| (part, Affine3A::IDENTITY)));
            }
        }
        posed
    }

    fn cycle(&mut self, clip: &Clip, plays_once: bool) -> Cycle {
        let times = self
            .model
            .sample_times(clip, plays_once, |node| {
                !self.shares(node, self.model.nodes[node].transform)
            })
            .into_iter();
        Cycle {
            // A clip of one key takes no time, and is divided by.
            seconds: clip.seconds.max(1e-3),
            poses: (times.map(|seconds| self.posed(&self.model.pose(clip, seconds)))).collect(),
        }
    }
}

pub fn show(posed: &Posed, transform: Affine3A, light: Light, moment: &Moment, scene: &mut Scene) {
    (scene.instances).extend((posed.iter()).map(|(part, own)| {
        part.layer
            .on(part.mesh, transform * *own, light, moment.seconds)
    }));
}

/// An enemy or a pickup, with a cycle for each action that it has a clip for.
pub struct AnimatedModel {
    pub rest: Posed,
    cycles: [Option<Cycle>; 4],
    /// For an enemy that closes up.
    pub shut: Option<Cycle>,
    /// The box round a downloaded character as it stands, if its size is left to be guessed.
    unfitted: Option<(Vec3, Vec3)>,
    /// Turns it to face -z.
    turn: Affine3A,
}

impl AnimatedModel {
    pub fn new(assets: &mut Assets, render_assets: &mut RenderAssets, name: &str) -> Self {
        let key = assets.model(name);
        let model = assets[key].clone();
        let mut poser = Poser::new(assets, render_assets, &model);
        // A still model or an MD2 is taken to be made for the game. An animated glTF faces +z, as
        // its specification asks, and may be of any size.
        let is_gltf = (model.clips.iter()).any(|clip| matches!(clip.motion, Motion::Channels(_)));
        let is_turned = is_gltf && model.settings.forward().is_none();
        let standing =
            (model.clip_for(Action::Stand)).map_or(model.rest_pose(), |clip| model.pose(clip, 0.0));
        Self {
            rest: poser.posed(&model.rest_pose()),
            cycles: Action::ALL
                .map(|action| Some(poser.cycle(model.clip_for(action)?, action == Action::Die))),
            shut: (model.clip_named("shut")).map(|clip| poser.cycle(clip, true)),
            unfitted: (is_gltf && model.settings.scale.is_none())
                .then(|| bounds_of(&model.posed(&standing))),
            turn: Affine3A::from_scale(if is_turned {
                Vec3::new(-1.0, 1.0, -1.0)
            } else {
                Vec3::ONE
            }),
        }
    }

    pub fn cycle(&self, action: Action) -> Option<&Cycle> {
        self.cycles[action as usize].as_ref()
    }

    /// From the model's space to that of a figure that faces -z. `scale` is kept if it makes the
    /// model about as large as `size`, the box that shots hit. Otherwise it is fitted to that box.
    pub fn fitting(&self, scale: f32, size: Vec3) -> Affine3A {
        /// Limbs and weapons may reach out of the box.
        const ALLOWANCE: Vec3 = Vec3::new(2.0, 1.0, 2.0);
        const MAX_MISFIT: f32 = 1.5;
        let fitted = (self.unfitted)
            .map(|(min, max)| (size * ALLOWANCE / (max - min)).min_element())
            .filter(|fitted| {
                fitted.is_normal() && (fitted / scale).max(scale / fitted) > MAX_MISFIT
            });
        // One that is centred on its origin would be half under the floor.
        let lift = (self.unfitted).map_or(0.0, |(min, _)| -min.y.min(0.0));
        Affine3A::from_scale(Vec3::splat(fitted.unwrap_or(scale)))
            * Affine3A::from_translation(Vec3::Y * lift)
            * self.turn
    }
}

/// The room's meshes that play a clip.
pub struct AnimatedScenery {
    cycles: Vec<Cycle>,
    /// Each with the number of its cycle, and the ball round it at rest.
    fixtures: Vec<(usize, Affine3A, Sphere)>,
}

impl AnimatedScenery {
    pub fn new(assets: &mut Assets, scenery: &Scenery, render_assets: &mut RenderAssets) -> Self {
        let (mut cycles, mut fixtures) = (Vec::new(), Vec::new());
        let mut made = std::collections::HashMap::new();
        for fixture in &scenery.animated {
            let key = assets.model(&fixture.model);
            let model = assets[key].clone();
            let Some(clip) = model.clip_named(&fixture.clip) else {
                continue;
            };
            let (cycle, bounds) = *made.entry((key, &fixture.clip)).or_insert_with(|| {
                cycles.push(Poser::new(assets, render_assets, &model).cycle(clip, false));
                (cycles.len() - 1, bounds_of(&model.surfaces()))
            });
            let [min, max] =
                [bounds.0, bounds.1].map(|corner| fixture.transform.transform_point3(corner));
            let ball = Sphere::new(min.midpoint(max), min.distance(max) / 2.0);
            fixtures.push((cycle, fixture.transform, ball));
        }
        Self { cycles, fixtures }
    }

    pub fn show(&self, moment: &Moment, scene: &mut Scene) {
        /// So that the copies in a row do not move as one.
        const LOOPS_BETWEEN_COPIES: f64 = 0.37;
        for (index, &(cycle, transform, ball)) in self.fixtures.iter().enumerate() {
            let cycle = &self.cycles[cycle];
            let loops =
                moment.seconds / f64::from(cycle.seconds) + LOOPS_BETWEEN_COPIES * index as f64;
            let light = moment.light_on(ball, scene);
            let first = scene.instances.len();
            show(cycle.looping(loops), transform, light, moment, scene);
            scene
                .shadows
                .push(moment.lamps.shadow(first..scene.instances.len(), ball));
        }
    }
}
