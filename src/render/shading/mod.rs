//! Colours the pixels that a polygon or a billboard covers.

mod batch;
mod fill;
mod light;
mod reflection;
mod relief;
mod sampler;
mod sprite;
mod surface;
mod write;

pub use fill::{DECAL_NEARER, Filler};
pub use sprite::SpriteFiller;
pub use surface::Surface;
