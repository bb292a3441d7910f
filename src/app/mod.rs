//! The window's loop and its screens.

mod actions;
mod input;
mod notices;
mod pacing;
