//! A shot from the cannon to its end. Each file calls only on those after it: `cannon` fires,
//! `flight` moves, `gadgets` and `impact` say what happens at a touch, `explosion` sets a
//! projectile off, and `fire` burns on afterwards.

mod banking;
pub mod cannon;
pub mod explosion;
pub mod fire;
pub mod flight;
mod gadgets;
mod impact;
