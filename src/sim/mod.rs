//! The rules.

mod geometry;
mod level;
mod mesh;
mod puzzle;
mod rules;
mod weapon;

pub use level::{Area, BlockKind, BlockPlan, Level, Motion, Mover, Pose, Side};
pub use mesh::Mesh;
pub use puzzle::Puzzle;
pub use rules::{MaterialIndex, MaterialRules, Rules, Tuning};
pub use weapon::{Behaviour, Weapon, WeaponIndex};

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;
