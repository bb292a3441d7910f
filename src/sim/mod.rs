//! The rules: commands go in, a tick passes, events come out.
//!
//! Nothing here knows of pixels, sound, files or clocks. The same commands give the same bits on
//! every system, so play, bots' trial shots, the aiming arc and replays all run this one code.
//! To keep it so, use `libm` for anything beyond `+ - * /` and `sqrt`, `SimRng` for chance, and no
//! container whose order depends on its history.
//!
//! Each part uses only those listed before it. Start at `world/mod.rs` and `tick.rs`.
//!
//! | Part | Holds |
//! |---|---|
//! | `physics` | Shapes, the level and the blocks, and what a moving ball meets |
//! | `rules`, `setup` | The numbers from packs, and what is chosen before a match |
//! | `world` | The state, and the questions that can be asked of it |
//! | `command`, `event` | What goes in, and what comes out |
//! | `medals` | What the player's shots earn in a campaign match |
//! | `bodies` | Driving, falling and damage |
//! | `dungeon` | Enemies, bullets and the way to the exit |
//! | `weapons` | A shot, from the cannon to its end |
//! | `motion` | One tick of physics, for all of those |
//! | `layout`, `turns` | Setting out a round, and taking turns |
//! | `trial`, `trace`, `opening` | Shots that are not yet fired: their results, their paths, a safe first aim |
//! | `tick` | `World::new` and `World::step`, which call the rest in order |
//! | `recording` | Matches that have been played |

mod bodies;
mod checks;
mod clock;
mod command;
pub mod dungeon;
mod event;
mod layout;
mod medals;
mod motion;
mod opening;
mod physics;
mod recording;
mod rng;
mod rules;
mod setup;
#[cfg(test)]
mod tests;
mod tick;
mod trace;
mod trial;
mod turns;
mod weapons;
mod world;

pub use checks::{BadValue, DataFile, Entry};
pub use clock::{TICK_SECONDS, TICKS_PER_SECOND, clock_time};
pub use command::{Action, Command};
pub use event::{Cause, Event, Reaction};
pub use physics::{
    Aim, Area, Block, BlockKey, BlockKind, BlockPlan, BlockTraits, Bumper, Disc, GadgetKey,
    Gadgets, Hit, Interior, Level, MaterialIndex, Mesh, Motion, Mover, Portal, PortalEnd, Pose,
    Region, Regions, Side, Struck, UprightBox, at_height, bearing, wrap_degrees, yaw_of,
};
pub use recording::{Hosting, Playback, Recording, Save, StoredSave};
pub use rng::SimRng;
pub use rules::{Behaviour, MaterialRules, PackVersion, Revision, Rules, Weapon, WeaponIndex};
pub use setup::{
    CampaignMatch, Controller, Cushion, Entrant, Goal, HERO, Harm, Medal, Mode, Player, Puzzle,
    Setup, Skill, SolutionShot, Style, TankIndex,
};
pub use trace::ShotTrace;
pub use trial::Trial;
pub use world::{
    Course, Item, MedalState, Outcome, Phase, Projectile, ProjectileKey, Shot, StateHasher, Tank,
    Ware, World,
};
