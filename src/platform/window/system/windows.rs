//! Windows, through the Win32 API.

use std::ffi::c_void;
use std::ptr;
use std::sync::Once;

use super::note_press;
use crate::platform::input::Button;

type Handle = *mut c_void;
type Hook = extern "system" fn(i32, usize, isize) -> isize;

#[link(name = "user32")]
unsafe extern "system" {
    safe fn GetSystemMetrics(index: i32) -> i32;
    safe fn GetCurrentThreadId() -> u32;
    fn GetModuleHandleW(name: *const u16) -> Handle;
    fn LoadIconW(module: Handle, number: usize) -> Handle;
    fn SendMessageW(window: Handle, message: u32, size: usize, icon: Handle) -> isize;
    fn SetWindowsHookExW(kind: i32, hook: Hook, module: Handle, thread: u32) -> Handle;
    fn CallNextHookEx(unused: Handle, code: i32, message: usize, details: isize) -> isize;
}

pub fn prepare(window: &mut minifb::Window) {
    static WATCHING: Once = Once::new();
    const MOUSE_MESSAGES: i32 = 7;
    set_icon(window);
    WATCHING.call_once(|| {
        // SAFETY: a hook for this thread needs no module.
        unsafe {
            SetWindowsHookExW(
                MOUSE_MESSAGES,
                on_mouse,
                ptr::null_mut(),
                GetCurrentThreadId(),
            )
        };
    });
}

/// The program's first, which `build.rs` links in.
fn set_icon(window: &minifb::Window) {
    const SET_ICON: u32 = 0x80;
    const SMALL_AND_LARGE: [usize; 2] = [0, 1];
    // SAFETY: a null name means this program, the window is open, and a null icon means none.
    unsafe {
        let icon = LoadIconW(GetModuleHandleW(ptr::null()), 1);
        for size in SMALL_AND_LARGE {
            SendMessageW(window.get_window_handle(), SET_ICON, size, icon);
        }
    }
}

extern "system" fn on_mouse(code: i32, message: usize, details: isize) -> isize {
    const DELIVERED: i32 = 0;
    const LEFT_DOWN: usize = 0x201;
    const RIGHT_DOWN: usize = 0x204;
    match (code, message) {
        (DELIVERED, LEFT_DOWN) => note_press(Button::Left),
        (DELIVERED, RIGHT_DOWN) => note_press(Button::Right),
        _ => {}
    }
    // SAFETY: it is given just what this hook was.
    unsafe { CallNextHookEx(ptr::null_mut(), code, message, details) }
}

pub fn screen_size() -> Option<(usize, usize)> {
    const WIDTH_AND_HEIGHT: [i32; 2] = [0, 1];
    let [width, height] = WIDTH_AND_HEIGHT.map(|index| GetSystemMetrics(index).try_into().ok());
    width.zip(height)
}

pub fn claim_screen(window: &mut minifb::Window) {
    window.set_position(0, 0);
}
