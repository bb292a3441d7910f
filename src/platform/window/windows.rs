//! Windows, through the Win32 API.
//!
//! The game does not declare itself aware of display scaling: Windows enlarges its frames, which
//! spares the renderer up to six times the pixels. All sizes here are therefore scaled ones, and a
//! 1080p screen at 150% is 1280x720.

use std::cell::{Cell, RefCell};
use std::ptr::null;

use anyhow::Result;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetKeyboardLayout, MAPVK_VSC_TO_VK, MapVirtualKeyExW, ReleaseCapture, SetCapture, ToUnicodeEx,
    VK_F4,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CallWindowProcW, GWLP_WNDPROC, GetClientRect, GetSystemMetrics, GetWindowRect, ICON_BIG,
    ICON_SMALL, IsIconic, LoadIconW, PostMessageW, SM_CXSCREEN, SM_CYSCREEN, SWP_NOZORDER,
    SendMessageW, SetWindowLongPtrW, SetWindowPos, WM_CLOSE, WM_LBUTTONDOWN, WM_LBUTTONUP,
    WM_RBUTTONDOWN, WM_RBUTTONUP, WM_SETICON, WM_SYSKEYDOWN, WNDPROC,
};

use super::{Create, Desktop, Opened, Size, WindowState};
use crate::platform::input::Button;
use crate::platform::layout::Layout;

thread_local! {
    /// minifb's own, which all its windows share.
    static WINDOW_PROCEDURE: Cell<WNDPROC> = const { Cell::new(None) };
    static CLICKS: RefCell<Vec<Button>> = RefCell::default();
}

struct Windows(HWND);

pub(super) fn open(create: Create, is_full_screen: bool) -> Result<Opened> {
    let mut window = create()?;
    let desktop = Windows(window.get_window_handle());
    // SAFETY: the window is open, and what it had in this place is a window procedure.
    WINDOW_PROCEDURE.set(unsafe {
        let original = SetWindowLongPtrW(desktop.0, GWLP_WNDPROC, on_message as *const () as _);
        std::mem::transmute::<isize, WNDPROC>(original as _)
    });
    desktop.set_icon();
    // minifb ignores every message, a resize too, until its first update.
    window.update();
    match is_full_screen {
        true => window.set_position(0, 0),
        false => desktop.fit_work_area(),
    }
    Ok((window, Box::new(desktop)))
}

impl Windows {
    /// The program's first, which `build.rs` links in.
    fn set_icon(&self) {
        // SAFETY: a null name means this program, a small address is a resource's number, and a
        // null icon means none.
        unsafe {
            let icon = LoadIconW(GetModuleHandleW(null()), std::ptr::without_provenance(1));
            for size in [ICON_SMALL, ICON_BIG] {
                SendMessageW(self.0, WM_SETICON, size as WPARAM, icon as LPARAM);
            }
        }
    }

    /// Centres the window in what the task bar leaves of its monitor, and shrinks it to fit.
    fn fit_work_area(&self) {
        let mut outer = RECT::default();
        let mut monitor = MONITORINFO {
            cbSize: size_of::<MONITORINFO>() as u32,
            ..MONITORINFO::default()
        };
        // SAFETY: the window is open, and both records are as large as they say.
        unsafe {
            let nearest = MonitorFromWindow(self.0, MONITOR_DEFAULTTONEAREST);
            if GetMonitorInfoW(nearest, &mut monitor) == 0 || GetWindowRect(self.0, &mut outer) == 0
            {
                return;
            }
            let work = monitor.rcWork;
            let fit = |length: i32, start: i32, end: i32| {
                let length = length.min(end - start);
                ((start + end - length) / 2, length)
            };
            let (x, width) = fit(outer.right - outer.left, work.left, work.right);
            let (y, height) = fit(outer.bottom - outer.top, work.top, work.bottom);
            SetWindowPos(
                self.0,
                std::ptr::null_mut(),
                x,
                y,
                width,
                height,
                SWP_NOZORDER,
            );
        }
    }
}

impl Desktop for Windows {
    fn poll(&mut self, state: &mut WindowState) {
        let mut inner = RECT::default();
        // SAFETY: both calls refuse a window that has been closed.
        unsafe {
            state.is_minimised = IsIconic(self.0) != 0;
            if GetClientRect(self.0, &mut inner) != 0 {
                state.size = (inner.right as usize, inner.bottom as usize);
            }
        }
        state.clicks = CLICKS.take();
    }

    fn layout(&self) -> Layout {
        /// Leaves a dead key that the player has just pressed alone.
        const KEEP_STATE: u32 = 4;
        let no_modifiers = [0; 256];
        // SAFETY: the state has its 256 bytes, and the buffer the length that is given.
        Layout::new(|code| unsafe {
            let layout = GetKeyboardLayout(0);
            let key = MapVirtualKeyExW(code, MAPVK_VSC_TO_VK, layout);
            let mut text = [0; 8];
            let length = ToUnicodeEx(
                key,
                code,
                no_modifiers.as_ptr(),
                text.as_mut_ptr(),
                text.len() as i32,
                KEEP_STATE,
                layout,
            );
            char::from_u32(text[0].into()).filter(|_| length != 0)
        })
    }

    fn screen_size(&self) -> Option<Size> {
        // SAFETY: it takes no memory.
        let side = |index| unsafe { GetSystemMetrics(index) }.try_into().ok();
        side(SM_CXSCREEN).zip(side(SM_CYSCREEN))
    }

    fn wheel_notch(&self) -> f32 {
        12.0
    }
}

/// Sees each message before minifb does.
unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    word: WPARAM,
    long: LPARAM,
) -> LRESULT {
    /// `MK_LBUTTON` and `MK_RBUTTON`.
    const EITHER_BUTTON: WPARAM = 0b11;
    // SAFETY: the calls are given the window and the message that this procedure was.
    unsafe {
        match message {
            WM_LBUTTONDOWN | WM_RBUTTONDOWN => {
                let is_left = message == WM_LBUTTONDOWN;
                CLICKS.with_borrow_mut(|clicks| {
                    clicks.push(if is_left { Button::Left } else { Button::Right })
                });
                // Without this, a drag that leaves the window is never seen to end.
                SetCapture(window);
            }
            WM_LBUTTONUP | WM_RBUTTONUP if word & EITHER_BUTTON == 0 => _ = ReleaseCapture(),
            // minifb keeps Alt+F4 from the default procedure, which would close the window.
            WM_SYSKEYDOWN if word == WPARAM::from(VK_F4) => {
                _ = PostMessageW(window, WM_CLOSE, 0, 0)
            }
            _ => {}
        }
        CallWindowProcW(WINDOW_PROCEDURE.get(), window, message, word, long)
    }
}
