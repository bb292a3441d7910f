//! What happens to tanks, blocks and doors in every mode: they move, fall, break and are hurt.

pub mod breaking;
mod corners;
pub mod damage;
pub mod doors;
pub mod driving;
pub mod falling;
pub mod support;
