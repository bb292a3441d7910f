//! Colours the pixels that a polygon or a billboard covers.

mod batch;
mod fill;
mod light;
mod reflection;
mod relief;
mod sampler;
mod sprite;

pub use fill::{DECAL_NEARER, Filler, Surface};
pub use sprite::SpriteFiller;
