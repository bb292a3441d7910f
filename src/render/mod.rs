//! The software renderer: a [`Scene`] and a [`Camera`] go in, and a [`Frame`] comes out.
//!
//! A `view` takes two steps, each on every core:
//!
//! 1. `cull` finds the box on the screen round each object, and files it under bands of 16 rows.
//! 2. `band` finishes one band at a time in the cache (`target`). What is not hidden is set up
//!    (`polygon`, `geometry`) and coloured in tiles of 4 by 4 (`shading`), and `effects` add the rest.
//!
//! docs/renderer.md explains why it is built so.

// A loop over a few vectors must unroll into registers, which indices do more surely than iterators.
#![expect(clippy::needless_range_loop)]

mod band;
mod bilinear;
mod camera;
mod color;
mod cull;
mod effects;
mod enlarge;
mod frame;
mod geometry;
mod job;
mod library;
mod lightmap;
mod mesh;
mod mirror;
mod polygon;
mod quality;
mod renderer;
mod scene;
mod seam;
mod shading;
mod shadow_map;
mod simd;
mod stats;
mod target;
#[cfg(test)]
mod tests;
mod texture;
mod view;

pub use camera::Camera;
pub use frame::Frame;
pub use library::{Finish, Library, LightmapKey, MeshKey, TextureKey};
pub use lightmap::Lightmap;
pub use mesh::{AXES, Mesh, Vertex, square};
pub use quality::{Features, Filter, Quality, QualityLevel};
pub use renderer::Renderer;
pub use scene::{
    Billboard, Blend, Fog, Instance, Light, Mirror, Outline, OutlineStyle, PointLight, Scene,
    Shadow, Sky,
};
pub use seam::Seam;
pub use shadow_map::{Caster, ShadowMap};
pub use simd::prefetch;
pub use texture::Texture;
