//! Shapes, and the questions that can be asked of them. Nothing here knows of the world, tanks or
//! rules. Start at `space.rs`.

mod aim;
mod blocks;
mod body;
mod gadgets;
mod geometry;
mod interior;
mod level;
mod mesh;
mod mover;
mod paged;
mod regions;
mod space;
mod triangle;

pub use aim::Aim;
pub use blocks::{Block, BlockKey, Blocks};
pub use body::{Body, STEP_METRES};
pub use gadgets::{BlockTraits, Bumper, Disc, GadgetKey, Gadgets, Portal, PortalEnd};
pub use geometry::{
    Bounds, Sweep, TOUCH_METRES, UprightBox, at_height, bearing, mirrored, veered, wrap_degrees,
    yaw_of,
};
pub use interior::Interior;
pub use level::{Area, BlockKind, BlockPlan, Level, Side};
pub use mesh::{MaterialIndex, Mesh};
pub use mover::{Motion, Mover, Movers, Pose, Travel};
pub use regions::{Region, Regions};
pub use space::{Hit, Nearest, Space, Struck};
