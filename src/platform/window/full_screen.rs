//! What borderless full screen needs and minifb lacks: the screen's size, and on X11 a word with
//! the window manager.

#[cfg(any(windows, target_os = "macos"))]
pub use system::{claim_screen, screen_size};

#[cfg(not(any(windows, target_os = "macos")))]
pub use super::x11::{claim_screen, screen_size};

#[cfg(windows)]
mod system {
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn GetSystemMetrics(index: i32) -> i32;
    }

    pub fn screen_size() -> Option<(usize, usize)> {
        const WIDTH_AND_HEIGHT: [i32; 2] = [0, 1];
        let [width, height] = WIDTH_AND_HEIGHT.map(|index| GetSystemMetrics(index).try_into().ok());
        width.zip(height)
    }

    pub fn claim_screen(window: &mut minifb::Window) {
        window.set_position(0, 0);
    }
}

#[cfg(target_os = "macos")]
mod system {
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
}
