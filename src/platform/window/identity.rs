//! How the desktop knows the window: its icon, and on X11 its class.

/// Not for a window on Wayland, where minifb panics.
#[cfg(not(any(windows, target_os = "macos")))]
pub fn declare(window: &mut minifb::Window) {
    /// bankshot.svg at 64x64.
    const PICTURE: &[u8] = include_bytes!("../../../packaging/bankshot.png");
    // Polling waits for the server, which has then heard of the window.
    window.update();
    super::x11::set_class(window);
    let Ok(picture) = image::load_from_memory(PICTURE).map(|picture| picture.into_rgba8()) else {
        return;
    };
    // `_NET_WM_ICON` is the width, the height and then the pixels, each in a C `long`.
    let argb = |pixel: &image::Rgba<u8>| u32::from_be_bytes(pixel.0).rotate_right(8);
    let size = [picture.width(), picture.height()].into_iter();
    let words: Vec<u64> = size
        .chain(picture.pixels().map(argb))
        .map(u64::from)
        .collect();
    window.set_icon(minifb::Icon::Buffer(words.as_ptr(), words.len() as u32));
}

/// The icon is the program's first, which `build.rs` links in.
#[cfg(windows)]
pub fn declare(window: &mut minifb::Window) {
    use std::ffi::c_void;

    #[link(name = "user32")]
    unsafe extern "system" {
        fn GetModuleHandleW(name: *const u16) -> *mut c_void;
        fn LoadIconW(module: *mut c_void, number: usize) -> *mut c_void;
        fn SendMessageW(window: *mut c_void, message: u32, size: usize, icon: *mut c_void)
        -> isize;
    }
    const SET_ICON: u32 = 0x80;
    const SMALL_AND_LARGE: [usize; 2] = [0, 1];
    // SAFETY: a null name means this program, the window is open, and a null icon means none.
    unsafe {
        let icon = LoadIconW(GetModuleHandleW(std::ptr::null()), 1);
        for size in SMALL_AND_LARGE {
            SendMessageW(window.get_window_handle(), SET_ICON, size, icon);
        }
    }
}

/// Only an `.app` bundle has an icon there.
#[cfg(target_os = "macos")]
pub fn declare(_: &mut minifb::Window) {}
