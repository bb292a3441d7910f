//! What must go through Xlib, because minifb's own connection to X11 does: the input method, raw
//! key and button events, and the keyboard's layout.

use std::cell::RefCell;
use std::env;
use std::ffi::c_int;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use x11_dl::xlib::{self, Display, XEvent, Xlib, xEvent};

use super::{KEY_CODE_OFFSET, character_of};
use crate::platform::input::Button;
use crate::platform::keyboard::Stroke;
use crate::platform::layout::Layout;

type Decode = unsafe extern "C" fn(*mut Display, *mut XEvent, *mut xEvent) -> c_int;

/// Xlib's own decoder, which serves for every core event on every connection.
static DECODE: OnceLock<Decode> = OnceLock::new();

thread_local! {
    static SEEN: RefCell<(Vec<Stroke>, Vec<Button>)> = RefCell::default();
}

/// Loads Xlib and makes sure that minifb will find an input method, since it crashes without one.
pub(super) fn prepare() -> Result<Xlib> {
    const INPUT_METHOD: &str = "XMODIFIERS";
    const BUILT_IN: &str = "@im=none";
    let library = Xlib::open().context("cannot load X11's libraries")?;
    // SAFETY: the display is used only while it is open, and the texts end in a zero.
    unsafe {
        (library.XInitThreads)();
        let display = (library.XOpenDisplay)(null());
        ensure!(!display.is_null(), "cannot connect to the X11 display");
        static LOCALE: std::sync::Once = std::sync::Once::new();
        LOCALE.call_once(|| {
            // In the C locale, dead keys and input methods give only Western European letters.
            libc::setlocale(libc::LC_CTYPE, c"".as_ptr());
            if (library.XSupportsLocale)() == 0 {
                libc::setlocale(libc::LC_CTYPE, c"C".as_ptr());
            }
        });
        // Xlib's built-in method is not tried, since it is slow to open and needs only the locale.
        if env::var_os(INPUT_METHOD).is_some_and(|named| !named.is_empty() && named != BUILT_IN) {
            (library.XSetLocaleModifiers)(c"".as_ptr());
            let method = (library.XOpenIM)(display, null_mut(), null_mut(), null_mut());
            if method.is_null() {
                // SAFETY: other threads run only if the method has died since the first window,
                // and replacing the value of a variable that exists frees nothing.
                env::set_var(INPUT_METHOD, BUILT_IN);
            } else {
                (library.XCloseIM)(method);
            }
        }
        (library.XCloseDisplay)(display);
        ensure!(
            (library.XSupportsLocale)() != 0,
            "X11's locale files are missing"
        );
    }
    Ok(library)
}

/// Valid for as long as the window that it was attached to.
pub(super) struct RawInput {
    library: Xlib,
    display: *mut Display,
}

impl RawInput {
    /// Xlib calls a function to decode each kind of event, and lets another stand in for it.
    pub fn attach(library: Xlib, window: &minifb::Window) -> Result<Self> {
        let Ok(RawDisplayHandle::Xlib(handle)) = window.display_handle().map(|own| own.as_raw())
        else {
            bail!("the window is not on the X11 display");
        };
        let display = handle
            .display
            .context("the window has no display")?
            .as_ptr()
            .cast();
        for kind in [xlib::KeyPress, xlib::KeyRelease, xlib::ButtonPress] {
            // SAFETY: the display is open.
            let original = unsafe { (library.XESetWireToEvent)(display, kind, Some(decode)) };
            if let Some(original) = original {
                DECODE.get_or_init(|| original);
            }
        }
        Ok(Self { library, display })
    }

    /// The key strokes and the clicks since the last call.
    pub fn take(&self) -> (Vec<Stroke>, Vec<Button>) {
        SEEN.take()
    }

    pub fn layout(&self) -> Layout {
        const CORE_KEYBOARD: u32 = 0x100;
        // x11-dl's record of the state differs from Xlib's. The group is its first byte.
        let mut state = [0u16; 16];
        // SAFETY: the display is open, and there is room for the state.
        unsafe {
            (self.library.XkbGetState)(self.display, CORE_KEYBOARD, state.as_mut_ptr().cast())
        };
        let [group, _] = state[0].to_ne_bytes();
        let character = |code: u32, group: u8| {
            let code = (code + KEY_CODE_OFFSET) as u8;
            // SAFETY: the display is open, and a key or group that does not exist has no symbol.
            character_of(unsafe {
                (self.library.XkbKeycodeToKeysym)(self.display, code, group.into(), 0)
            } as u32)
        };
        // A key that is the same in every group is listed only in the first.
        Layout::new(|code| character(code, group).or_else(|| character(code, 0)))
            .with_primary(&Layout::new(|code| character(code, 0)))
    }
}

unsafe extern "C" fn decode(display: *mut Display, event: *mut XEvent, wire: *mut xEvent) -> c_int {
    /// Set in an event's kind if another program sent it.
    const SENT: u8 = 0x80;
    // SAFETY: in the X protocol an event starts with its kind, and then its key or button.
    let [kind, detail] = unsafe { *wire.cast::<[u8; 2]>() };
    let code = u32::from(detail).wrapping_sub(KEY_CODE_OFFSET);
    SEEN.with_borrow_mut(
        |(strokes, clicks)| match (c_int::from(kind & !SENT), detail) {
            (xlib::KeyPress, _) => strokes.push((code, true)),
            (xlib::KeyRelease, _) => strokes.push((code, false)),
            (xlib::ButtonPress, 1) => clicks.push(Button::Left),
            (xlib::ButtonPress, 3) => clicks.push(Button::Right),
            _ => {}
        },
    );
    // SAFETY: it is given just what Xlib would have given it.
    (DECODE.get()).map_or(0, |original| unsafe { original(display, event, wire) })
}
