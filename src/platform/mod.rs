//! The only code that names minifb or cpal, or calls the system.

pub mod speaker;
pub mod window;
