//! The rules: commands go in, a tick passes, events come out.
//!
//! Nothing here knows of pixels, sound, files or clocks. The same commands give the same bits on
//! every system, so play, bots' trial shots, the aiming arc and replays all run this one code.
//! To keep it so, use `libm` for anything beyond `+ - * /` and `sqrt`, `SimRng` for chance, and no
//! container whose order depends on its history.
//!
//! Start at `world.rs`. `turns.rs` is the course of a match, `flight.rs` moves a projectile,
//! and `impact.rs` is where weapons differ.

mod aim;
mod blocks;
mod body;
mod cast;
mod collapse;
mod command;
mod damage;
mod driving;
pub mod dungeon;
mod event;
mod fire;
mod flight;
mod geometry;
mod hash;
mod impact;
mod level;
mod limpet;
mod mason;
mod mesh;
mod mover;
mod paged;
mod payload;
mod placement;
mod projectile;
mod puzzle;
mod puzzle_layout;
mod ranges;
mod recording;
mod rng;
mod rounds;
mod rules;
mod setup;
mod shop;
mod spawning;
mod tank;
#[cfg(test)]
mod tests;
mod trace;
mod triangle;
mod tuning;
mod turns;
mod weapon;
mod world;

pub use aim::Aim;
pub use blocks::{Block, BlockKey};
pub use cast::{Hit, Struck};
pub use command::{Action, Command};
pub use event::{Cause, Event};
pub use geometry::{bearing, wrap_degrees, yaw_of};
pub use level::{Area, BlockKind, BlockPlan, Level, Side};
pub use mesh::Mesh;
pub use mover::{Motion, Mover, Pose};
pub use projectile::{Course, Projectile, ProjectileKey};
pub use puzzle::Puzzle;
pub use ranges::{BadValue, DataFile, Entry};
pub use recording::{Playback, Recording, Save, StoredSave};
pub use rng::SimRng;
pub use rounds::Outcome;
pub use rules::{MaterialIndex, MaterialRules, Revision, Rules};
pub use setup::{Controller, Mode, Player, Setup, Skill};
pub use shop::{Item, Ware};
pub use tank::{Tank, TankIndex};
pub use trace::{ShotTrace, Trial};
pub use turns::Phase;
pub use weapon::{Behaviour, Weapon, WeaponIndex};
pub use world::World;

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The nearest whole number of ticks.
fn ticks_in(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

/// A length of play in minutes and seconds, such as `2:05`.
pub fn clock_time(ticks: u64) -> String {
    let seconds = ticks / u64::from(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
