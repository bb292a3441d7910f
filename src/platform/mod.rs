//! The only code that names minifb or cpal, or calls the system.

pub mod console;
pub mod gamepad;
pub mod input;
mod keyboard;
pub mod signals;
pub mod speaker;
pub mod window;
