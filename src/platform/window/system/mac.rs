//! macOS, through Core Graphics.

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGMainDisplayID() -> u32;
    safe fn CGDisplayPixelsWide(display: u32) -> usize;
    safe fn CGDisplayPixelsHigh(display: u32) -> usize;
}

pub fn screen_size() -> Option<(usize, usize)> {
    let display = CGMainDisplayID();
    Some((CGDisplayPixelsWide(display), CGDisplayPixelsHigh(display)))
}

pub fn claim_screen(window: &mut minifb::Window) {
    window.set_position(0, 0);
}

/// Only an `.app` bundle has an icon, and the buttons are only sampled.
pub fn prepare(_: &mut minifb::Window) {}
