//! A shot from the cannon to its end. Each file calls only on those after it: `cannon` fires,
//! `flight` moves, `gadgets` and `impact` say what happens at a touch, `explosion` sets a
//! projectile off, `blast` finds what that reaches, and `fire` burns on afterwards. `banking` holds
//! the dungeon's exceptions to all of them.

mod banking;
pub mod blast;
pub mod cannon;
pub mod explosion;
pub mod fire;
pub mod flight;
mod gadgets;
mod impact;
