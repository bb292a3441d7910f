//! From positions in the world to spans of pixels. Frames and shadows share all of it.

mod clip;
mod project;
mod scan;
mod viewport;

pub use project::Projection;
pub use scan::{BAND_ROWS, Edge, Gradient, Gradients, Spans};
pub use viewport::{FAR, PixelBox, Viewport};
