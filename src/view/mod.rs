//! Turns a world and its events into what a player sees and hears. Nothing here changes the world.

pub mod aiming;
pub mod camera;
pub mod card;
pub mod cutaway;
pub mod feats;
pub mod film;
pub mod flight;
mod gadget_colors;
pub mod hud;
pub mod showcase;
pub mod sight;
pub mod slow_motion;
pub mod soundtrack;
mod sphere;
pub mod stage;
