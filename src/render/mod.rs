//! The software renderer.

mod camera;
mod frame;
mod texture;

pub use camera::Camera;
pub use frame::Frame;
pub use texture::Texture;
