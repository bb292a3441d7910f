//! Models: a tree of named nodes, each with surfaces of triangles. Every format ends up here, with
//! y up and fronts wound counter-clockwise.

mod actions;
mod animation;
mod builder;
mod picture;
mod settings;
mod surface;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use actions::Action;
pub use animation::{
    Binding, Channel, Clip, Deformer, FRAMES_A_SECOND, Influences, Interpolation, LocalTransform,
    Motion, Pose, Property, unit_rotation,
};
use anyhow::{Result, ensure};
pub use builder::{Corner, SurfaceBuilder, project};
use glam::{Affine3A, Vec3};
pub use picture::{Alpha, OwnPicture, Source, Treatment, Wrap};
pub use settings::{ModelSettings, facing_north};
pub use surface::{Surface, bounds_of};

use super::limits;

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// A parent comes before its children.
    pub nodes: Vec<Node>,
    /// One for each of its surfaces' `frames`, such as `run3`.
    pub frame_names: Vec<String>,
    pub clips: Vec<Clip>,
    pub lights: Vec<ModelLight>,
    pub settings: ModelSettings,
    /// What its file has that the game does not use, such as `normal maps`.
    pub dropped: BTreeSet<String>,
    /// From the file's space to the model's.
    root: Affine3A,
    /// The axes and the scale of its settings are in `root`.
    pub(super) is_oriented: bool,
    /// Textures that came with the model, or that it changes.
    pub(super) pictures: Vec<OwnPicture>,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub name: String,
    pub parent: Option<usize>,
    /// From the node's space to the model's, with its ancestors' transforms applied.
    pub transform: Affine3A,
    pub surfaces: Vec<Surface>,
    /// A skinned mesh as its bones pose it with no clip playing, in the model's space. It is drawn
    /// in place of `surfaces`.
    pub posed: Option<Vec<Surface>>,
    pub(super) local: LocalTransform,
    pub(super) deformer: Option<Arc<Deformer>>,
}

/// A lamp in a glTF's scene, in the model's space.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct ModelLight {
    /// The node that carries it.
    pub node: usize,
    #[serde(flatten)]
    pub kind: LightKind,
    pub position: Vec3,
    /// The way that a spot or a directional light shines.
    pub direction: Vec3,
    /// As shown, from 0 to 1.
    pub color: Vec3,
    /// In candela, or in lux for a directional light.
    pub intensity: f32,
    /// The distance at which it has faded to nothing, if the file says.
    pub range: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum LightKind {
    Point,
    /// The angle is from its direction to the edge of its cone.
    Spot {
        outer_radians: f32,
    },
    Directional,
}

/// A name is copied to every node or surface that uses it, so a huge one would multiply.
pub fn shortened(name: &str) -> String {
    const LONGEST_NAME: usize = 256;
    name.chars().take(LONGEST_NAME).collect()
}

impl Node {
    pub fn named(name: &str) -> Self {
        Self {
            name: shortened(name),
            ..Self::default()
        }
    }

    /// Its surfaces in the model's space, with no regard to a skin.
    pub fn unposed(&self) -> impl Iterator<Item = Surface> {
        (self.surfaces.iter()).map(|surface| surface.transformed(self.transform))
    }

    /// Its surfaces in the model's space.
    pub fn placed(&self) -> Vec<Surface> {
        (self.posed.clone()).unwrap_or_else(|| self.unposed().collect())
    }
}

impl Model {
    pub(super) fn new(nodes: Vec<Node>, frame_names: Vec<String>) -> Self {
        Self {
            nodes,
            frame_names,
            ..Self::default()
        }
    }

    /// A cube in the colour of missing things.
    pub(super) fn placeholder() -> Self {
        let mut cube = Surface::cuboid(Vec3::ONE, 0.0);
        cube.color = Vec3::new(1.0, 0.0, 1.0).extend(1.0);
        let node = Node {
            transform: Affine3A::from_translation(Vec3::Y / 2.0),
            surfaces: vec![cube],
            ..Node::default()
        };
        Self::new(vec![node], Vec::new())
    }

    /// Every surface, in the model's space.
    pub fn surfaces(&self) -> Vec<Surface> {
        self.nodes.iter().flat_map(Node::placed).collect()
    }

    /// The surfaces of the topmost nodes that have any: exporters wrap a model in empty ones.
    pub fn surfaces_without_children(&self) -> Vec<Surface> {
        let is_topmost = |node: &&Node| self.ancestors(node).all(|above| above.surfaces.is_empty());
        let topmost = self.nodes.iter().filter(is_topmost);
        topmost.flat_map(Node::placed).collect()
    }

    /// The nodes that only mark a place: they carry no faces and no light.
    pub fn empties(&self) -> impl Iterator<Item = &Node> {
        let lit: BTreeSet<_> = self.lights.iter().map(|light| light.node).collect();
        (self.nodes.iter().enumerate())
            .filter(move |(index, node)| node.surfaces.is_empty() && !lit.contains(index))
            .map(|(_, node)| node)
    }

    /// Moves the whole model, by a transform that keeps its proportions.
    fn transform(&mut self, transform: Affine3A) {
        self.root = transform * self.root;
        for node in &mut self.nodes {
            node.transform = transform * node.transform;
            for surface in node.posed.iter_mut().flatten() {
                *surface = surface.transformed(transform);
            }
        }
        for light in &mut self.lights {
            let direction = transform.transform_vector3(light.direction);
            light.position = transform.transform_point3(light.position);
            light.direction = direction.normalize_or(light.direction);
            light.range = light.range.map(|range| range * direction.length());
        }
    }

    /// The nearest first.
    pub fn ancestors<'a>(&'a self, node: &Node) -> impl Iterator<Item = &'a Node> + use<'a> {
        let parent = |node: &Node| self.nodes.get(node.parent?);
        std::iter::successors(parent(node), move |node| parent(node))
    }

    /// Every surface as it is stored, in its node's space. Cheaper than [`Self::surfaces`].
    pub fn unplaced_surfaces(&self) -> impl Iterator<Item = &Surface> {
        self.nodes.iter().flat_map(|node| &node.surfaces)
    }

    pub fn triangle_count(&self) -> usize {
        let surfaces = self.unplaced_surfaces();
        surfaces.map(|surface| surface.indices.len()).sum()
    }

    pub(super) fn check(&self) -> Result<()> {
        const FARTHEST: f32 = 1e9;
        ensure!(
            self.triangle_count() > 0,
            "it has no faces; export it again with a mesh selected"
        );
        limits::TRIANGLES.check(self.triangle_count())?;
        let is_sane = |surface: &Surface, transform: Affine3A| {
            let is_near = |point| {
                transform
                    .transform_point3(point)
                    .abs()
                    .cmplt(Vec3::splat(FARTHEST))
            };
            let frames = surface.frames.iter().chain([&surface.positions]);
            frames.flatten().all(|point| is_near(*point).all())
        };
        for node in &self.nodes {
            let mut posed = node.posed.iter().flatten();
            ensure!(
                (node.surfaces.iter()).all(|surface| is_sane(surface, node.transform))
                    && posed.all(|surface| is_sane(surface, Affine3A::IDENTITY)),
                "a vertex of `{}` is endlessly far away, or is not a number; export it again",
                node.name
            );
        }
        Ok(())
    }
}
