//! The only code that names minifb, cpal or gilrs, or calls the system.

pub mod clipboard;
pub mod console;
pub mod gamepad;
pub mod input;
mod keyboard;
pub mod layout;
pub mod signals;
pub mod speaker;
pub mod window;
