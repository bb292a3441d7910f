//! What minifb lacks, asked of each system directly. All three offer:
//!
//! - `prepare`, which gives a new window its icon, and watches its mouse buttons;
//! - `screen_size` and `claim_screen`, for borderless full screen.
//!
//! None of it may be used on Wayland.

#[cfg(target_os = "macos")]
mod mac;
#[cfg(windows)]
mod windows;
#[cfg(not(any(windows, target_os = "macos")))]
mod x11;

use std::sync::atomic::{AtomicU32, Ordering};

#[cfg(target_os = "macos")]
pub use mac::*;
#[cfg(windows)]
pub use windows::*;
#[cfg(not(any(windows, target_os = "macos")))]
pub use x11::*;

use crate::platform::input::Button;

/// Left and right. minifb tells only whether a button is down now, and a touchpad's tap may be
/// over before anyone asks.
static PRESSES: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];

/// How often the button has gone down since this was last asked.
pub fn take_presses(button: Button) -> u32 {
    PRESSES[button as usize].swap(0, Ordering::Relaxed)
}

#[cfg(not(target_os = "macos"))]
fn note_press(button: Button) {
    PRESSES[button as usize].fetch_add(1, Ordering::Relaxed);
}
