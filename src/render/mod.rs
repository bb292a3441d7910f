//! The software renderer: a [`Scene`] and a [`Camera`] go in, and a [`Frame`] comes out.
//!
//! A frame takes two steps, each on every core:
//!
//! 1. `batch` culls the scene (`viewport`), takes faces to the screen (`project`, `clip`), works out
//!    their gradients (`polygon`) and files them under bands of 16 rows.
//! 2. `band` finishes one band at a time in the cache (`target`): `scan` turns edges into spans,
//!    `fill` colours them under `shade`'s light, and `sprite` and `outline` add the rest.
//!
//! docs/renderer.md explains why it is built so.

mod band;
mod batch;
mod camera;
mod clip;
mod enlarge;
mod fill;
mod frame;
mod lanes;
mod library;
mod lightmap;
mod mesh;
mod outline;
mod polygon;
mod project;
mod renderer;
mod scan;
mod scene;
mod shade;
mod shadow;
mod sprite;
mod target;
#[cfg(test)]
mod tests;
mod texture;
mod viewport;

pub use camera::Camera;
pub use frame::Frame;
pub use library::{Library, LightmapKey, MeshKey, TextureKey};
pub use lightmap::Lightmap;
pub use mesh::{AXES, Mesh, Vertex, square};
pub use renderer::{Quality, Renderer};
pub use scene::{Billboard, Blend, Instance, Light, PointLight, Scene};
pub use shadow::{Caster, ShadowMap};
pub use texture::Texture;
