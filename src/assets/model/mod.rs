//! Models: a tree of named nodes, each with surfaces of triangles. Every format ends up here, with
//! y up and fronts wound counter-clockwise.

mod builder;
mod surface;

use anyhow::{Result, ensure};
pub use builder::{Corner, SurfaceBuilder, project};
use glam::{Affine3A, Vec3};
pub use surface::{Surface, bounds_of};

use super::limits;
use super::problem::Place;

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// A parent comes before its children.
    pub nodes: Vec<Node>,
    /// One for each of its surfaces' `frames`, such as `run3`.
    pub frame_names: Vec<String>,
    /// Textures that came with the model and are not in `textures/`.
    pub(super) pictures: Vec<OwnPicture>,
}

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub name: String,
    pub parent: Option<usize>,
    /// From the node's space to the model's, with its ancestors' transforms applied.
    pub transform: Affine3A,
    pub surfaces: Vec<Surface>,
    /// A skinned mesh as its bones pose it, in the model's space. It is drawn in place of
    /// `surfaces`.
    pub posed: Option<Vec<Surface>>,
}

/// A texture that came inside a model or beside it, not yet decoded.
#[derive(Clone, Debug)]
pub struct OwnPicture {
    /// Starts with [`OwnPicture::PREFIX`], and ends with the name that materials.txt knows.
    pub name: String,
    pub place: Place,
    pub bytes: Vec<u8>,
    /// The model says that the alpha channel means nothing.
    pub is_opaque: bool,
}

impl OwnPicture {
    pub const PREFIX: &str = "model:";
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
            pictures: Vec::new(),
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
