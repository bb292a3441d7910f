//! How a model moves: clips that drive its nodes or step through its frames, and the skins and
//! morph targets that bend its meshes.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};

use super::surface::pick;
use super::{Model, Surface};

/// The rate at which Quake 2 plays an MD2.
pub const FRAMES_A_SECOND: f32 = 10.0;

#[derive(Clone, Debug)]
pub struct Clip {
    pub name: String,
    pub seconds: f32,
    pub motion: Motion,
}

#[derive(Clone, Debug)]
pub enum Motion {
    /// A run of the surfaces' `frames`, whose last leads back to its first.
    Frames(Range<usize>),
    Channels(Vec<Channel>),
}

/// One property of one node, over time.
#[derive(Clone, Debug)]
pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// In seconds, rising, and never empty.
    pub times: Vec<f32>,
    /// Equally many for each time. A spline has an in-tangent, a value and an out-tangent.
    pub values: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    /// Of the mesh's morph targets.
    Weights,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Interpolation {
    Step,
    Linear,
    CubicSpline,
}

/// A node's place within its parent, in the parts that a channel can replace.
#[derive(Clone, Copy, Debug)]
pub struct LocalTransform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    /// Given in place of the parts. No channel moves such a node.
    pub matrix: Option<Affine3A>,
}

/// What bends one node's surfaces.
#[derive(Clone, Debug, Default)]
pub struct Deformer {
    /// Each joint's node, and the inverse of its transform when the skin was bound. Empty with no skin.
    pub joints: Vec<(usize, Mat4)>,
    /// The morph weights that the node's surfaces have in them already.
    pub default_weights: Vec<f32>,
    /// One for each of the node's surfaces.
    pub bindings: Vec<Binding>,
}

/// Each list has an entry for every vertex of a surface.
#[derive(Clone, Debug, Default)]
pub struct Binding {
    pub influences: Vec<Influences>,
    /// For each morph target, what it adds to the positions and the normals.
    pub targets: Vec<Vec<(Vec3, Vec3)>>,
}

/// Joints with their weights, which add up to 1, or to 0 for a vertex that no joint moves.
pub type Influences = [(u16, f32); 8];

/// A model at one instant.
pub struct Pose {
    /// From each node's space to the model's.
    pub transforms: Vec<Affine3A>,
    /// By node.
    weights: HashMap<usize, Vec<f32>>,
    /// Two frames, and the share of the way from the first to the second.
    frames: Option<(usize, usize, f32)>,
}

impl Default for LocalTransform {
    fn default() -> Self {
        Self {
            translation: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            matrix: None,
        }
    }
}

impl LocalTransform {
    pub fn affine(&self) -> Affine3A {
        (self.matrix).unwrap_or_else(|| {
            Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
        })
    }
}

pub fn unit_rotation(parts: &[f32]) -> Quat {
    Quat::from_vec4(Vec4::from_slice(parts).normalize_or(Vec4::W))
}

impl Channel {
    /// The first and the last value hold before and after the keys.
    fn at(&self, seconds: f32) -> Vec<f32> {
        let is_spline = self.interpolation == Interpolation::CubicSpline;
        let parts = if is_spline { 3 } else { 1 };
        let width = self.values.len() / self.times.len() / parts;
        let part = |key: usize, part: usize| &self.values[(key * parts + part) * width..][..width];
        let value = |key| part(key, is_spline.into());
        let next = self.times.partition_point(|time| *time <= seconds);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return value(key).to_vec();
        }
        let span = self.times[next] - self.times[key];
        let share = (seconds - self.times[key]) / span;
        let (from, to) = (value(key), value(next));
        if self.property == Property::Rotation && !is_spline {
            let turn = unit_rotation(from).slerp(unit_rotation(to), share);
            return turn.to_array().into();
        }
        let between = |index: usize| {
            let change = to[index] - from[index];
            if !is_spline {
                return from[index] + change * share;
            }
            // Hermite's cubic.
            let (leaving, arriving) = (part(key, 2)[index], part(next, 0)[index]);
            let bend = share * (1.0 - share) * (leaving * (1.0 - share) - arriving * share);
            from[index] + change * share * share * (3.0 - 2.0 * share) + span * bend
        };
        (0..width).map(between).collect()
    }
}

impl Binding {
    /// The entries of some vertices, in the order given.
    pub fn picked(&self, vertices: &[u32]) -> Self {
        Self {
            influences: pick(&self.influences, vertices),
            targets: (self.targets.iter().map(|target| pick(target, vertices))).collect(),
        }
    }

    fn morph(&self, surface: &mut Surface, weights: impl Iterator<Item = f32>) {
        for (target, weight) in self.targets.iter().zip(weights) {
            let vertices = surface.positions.iter_mut().zip(&mut surface.normals);
            for ((position, normal), (shift, tilt)) in vertices.zip(target) {
                *position += *shift * weight;
                *normal = (*normal + *tilt * weight).normalize_or(*normal);
            }
        }
    }

    fn skin(&self, surface: &mut Surface, joints: &[Mat4], unbound: Affine3A) {
        let vertices = surface.positions.iter_mut().zip(&mut surface.normals);
        for (index, (position, normal)) in vertices.enumerate() {
            let influences = self.influences.get(index).into_iter().flatten();
            let pulls = (influences.filter(|(_, weight)| *weight > 0.0))
                .filter_map(|(joint, weight)| Some(*joints.get(usize::from(*joint))? * *weight));
            let blend = (pulls.reduce(|sum, pull| sum + pull)).map_or(unbound, Affine3A::from_mat4);
            *position = blend.transform_point3(*position);
            *normal = blend.transform_vector3(*normal).normalize_or(*normal);
        }
    }
}

impl Model {
    /// As the file stands, with no clip playing.
    pub fn rest_pose(&self) -> Pose {
        Pose {
            transforms: self.nodes.iter().map(|node| node.transform).collect(),
            weights: HashMap::new(),
            frames: None,
        }
    }

    pub fn pose(&self, clip: &Clip, seconds: f32) -> Pose {
        let mut pose = self.rest_pose();
        let channels = match &clip.motion {
            Motion::Channels(channels) => channels,
            Motion::Frames(run) => {
                let place = seconds.clamp(0.0, clip.seconds) * FRAMES_A_SECOND;
                let frame = |step: usize| run.start + (place as usize + step) % run.len();
                pose.frames = Some((frame(0), frame(1), place.fract()));
                return pose;
            }
        };
        let mut locals: Vec<_> = self.nodes.iter().map(|node| node.local).collect();
        for channel in channels {
            let (local, value) = (&mut locals[channel.node], channel.at(seconds));
            match channel.property {
                Property::Translation => local.translation = Vec3::from_slice(&value),
                Property::Rotation => local.rotation = unit_rotation(&value),
                Property::Scale => local.scale = Vec3::from_slice(&value),
                Property::Weights => drop(pose.weights.insert(channel.node, value)),
            }
        }
        for (index, (node, local)) in self.nodes.iter().zip(locals).enumerate() {
            let above = (node.parent).map_or(self.root, |parent| pose.transforms[parent]);
            pose.transforms[index] = above * local.affine();
        }
        pose
    }

    /// Evenly spaced times at which to pose a clip beforehand: enough to look smooth, and few enough
    /// to fit in memory. A clip that plays once gets its last pose too. `is_copied` says whether
    /// each pose holds its own copy of a node's vertices.
    pub fn sample_times(
        &self,
        clip: &Clip,
        plays_once: bool,
        is_copied: impl Fn(usize) -> bool,
    ) -> Vec<f32> {
        const MAX_VERTICES: usize = 500_000;
        const POSES_A_SECOND: f32 = 30.0;
        /// What it costs to hold a pose of one node, in vertices.
        const VERTICES_A_NODE: usize = 8;
        let copied = (self.nodes.iter().enumerate()).filter(|(node, _)| is_copied(*node));
        let vertices: usize = (copied
            .flat_map(|(_, node)| &node.surfaces)
            .map(|own| own.positions.len()))
        .sum();
        let most = (MAX_VERTICES / (vertices + VERTICES_A_NODE * self.nodes.len())).max(2);
        let count = ((clip.seconds * POSES_A_SECOND).round() as usize).clamp(1, most);
        let (end, gaps) = match clip.motion {
            _ if !plays_once => (clip.seconds, count),
            Motion::Frames(_) => (clip.seconds - 1.0 / FRAMES_A_SECOND, count - 1),
            Motion::Channels(_) => (clip.seconds, count - 1),
        };
        (0..count)
            .map(|pose| end * pose as f32 / gaps.max(1) as f32)
            .collect()
    }

    /// Whether a node keeps its shape in every pose.
    pub fn is_rigid(&self, node: usize) -> bool {
        let node = &self.nodes[node];
        node.deformer.is_none() && (node.surfaces.iter()).all(|surface| surface.frames.is_empty())
    }

    /// One node's surfaces in the model's space, without their frames.
    pub fn posed_node(&self, index: usize, pose: &Pose) -> Vec<Surface> {
        let node = &self.nodes[index];
        let bind = |&(joint, unbind): &(usize, Mat4)| pose.transforms[joint] * unbind;
        let joints = node.deformer.iter().flat_map(|deformer| &deformer.joints);
        let joints: Vec<Mat4> = joints.map(bind).collect();
        let posed = |(number, stored): (usize, &Surface)| {
            let mut surface = stored.without_frames();
            if let Some((from, to, share)) = pose.frames {
                let pairs = stored.frames[from].iter().zip(&stored.frames[to]);
                surface.positions = pairs.map(|(from, to)| from.lerp(*to, share)).collect();
            }
            if let Some(deformer) = &node.deformer {
                let binding = &deformer.bindings[number];
                let weights = pose.weights.get(&index).into_iter().flatten();
                let changes = weights.zip(&deformer.default_weights);
                binding.morph(&mut surface, changes.map(|(now, default)| now - default));
                if !joints.is_empty() {
                    // A skin follows its joints alone, and not its own node.
                    binding.skin(&mut surface, &joints, self.root);
                    return surface;
                }
            }
            surface.transformed(pose.transforms[index])
        };
        node.surfaces.iter().enumerate().map(posed).collect()
    }

    /// Every surface, in the model's space.
    pub fn posed(&self, pose: &Pose) -> Vec<Surface> {
        let nodes = 0..self.nodes.len();
        nodes.flat_map(|node| self.posed_node(node, pose)).collect()
    }
}
