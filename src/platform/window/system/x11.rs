//! X11, through Xlib, which is found at run time as minifb finds it, so that building needs no headers.

use std::ffi::{CStr, c_char, c_int, c_long, c_ulong, c_void};
use std::ptr;
use std::sync::OnceLock;

use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

use super::note_press;
use crate::platform::input::Button;

type Display = *mut c_void;

unsafe extern "C" {
    fn dlopen(file: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> *mut c_void;
}

/// An `XClientMessageEvent`, padded to the size of any `XEvent`.
#[repr(C)]
#[derive(Default)]
struct ClientMessage {
    kind: c_int,
    serial: c_ulong,
    is_sent: c_int,
    display: usize,
    window: c_ulong,
    message: c_ulong,
    bits_per_datum: c_int,
    data: [c_long; 17],
}

/// # Safety
/// `F` must be the function pointer type that Xlib gives this name.
unsafe fn xlib<F: Copy>(name: &CStr) -> Option<F> {
    const RESOLVE_LAZILY: c_int = 1;
    // SAFETY: both names end in a zero, and a null pointer reads as `None`.
    unsafe {
        let library = ptr::NonNull::new(dlopen(c"libX11.so.6".as_ptr(), RESOLVE_LAZILY))?;
        std::mem::transmute_copy(&dlsym(library.as_ptr(), name.as_ptr()))
    }
}

/// Lends out a connection to the X server, with the number of its default screen.
fn with_display<T>(work: impl FnOnce(Display, c_int) -> Option<T>) -> Option<T> {
    // SAFETY: these are the types in Xlib.h, and the display is used only while it is open.
    unsafe {
        let open: extern "C" fn(*const c_char) -> Display = xlib(c"XOpenDisplay")?;
        let screen: extern "C" fn(Display) -> c_int = xlib(c"XDefaultScreen")?;
        let close: extern "C" fn(Display) -> c_int = xlib(c"XCloseDisplay")?;
        let display = ptr::NonNull::new(open(ptr::null()))?.as_ptr();
        let result = work(display, screen(display));
        close(display);
        result
    }
}

pub fn screen_size() -> Option<(usize, usize)> {
    with_display(|display, screen| {
        let side = |name| {
            // SAFETY: both functions have this type in Xlib.h.
            let ask: extern "C" fn(Display, c_int) -> c_int = unsafe { xlib(name)? };
            ask(display, screen).try_into().ok()
        };
        side(c"XDisplayWidth").zip(side(c"XDisplayHeight"))
    })
}

/// Size alone is not enough: only the window manager can lift a window over its panels, and fit
/// it to one monitor of several. The request is that of the Extended Window Manager Hints.
pub fn claim_screen(window: &mut minifb::Window) {
    const CLIENT_MESSAGE: c_int = 33;
    const ADD_STATE: c_long = 1;
    const TO_WINDOW_MANAGER: c_long = 1 << 19 | 1 << 20;
    type Send = extern "C" fn(Display, c_ulong, c_int, c_long, *const ClientMessage) -> c_int;
    // Polling waits for the server, which has then heard that the window is to be shown.
    window.update();
    // SAFETY: these are the types in Xlib.h, and the names end in a zero.
    with_display(|display, screen| unsafe {
        let atom: extern "C" fn(Display, *const c_char, c_int) -> c_ulong = xlib(c"XInternAtom")?;
        let root: extern "C" fn(Display, c_int) -> c_ulong = xlib(c"XRootWindow")?;
        let send: Send = xlib(c"XSendEvent")?;
        let mut request = ClientMessage {
            kind: CLIENT_MESSAGE,
            window: window.get_window_handle() as c_ulong,
            message: atom(display, c"_NET_WM_STATE".as_ptr(), 0),
            bits_per_datum: 32,
            ..ClientMessage::default()
        };
        request.data[0] = ADD_STATE;
        request.data[1] = atom(display, c"_NET_WM_STATE_FULLSCREEN".as_ptr(), 0) as c_long;
        Some(send(
            display,
            root(display, screen),
            0,
            TO_WINDOW_MANAGER,
            &request,
        ))
    });
}

pub fn prepare(window: &mut minifb::Window) {
    watch_buttons(window);
    set_icon(window);
    // Polling waits for the server, which has then heard of the window.
    window.update();
    set_class(window);
}

/// Xlib calls a function to decode each kind of event, and lets another stand in for it.
fn watch_buttons(window: &minifb::Window) -> Option<()> {
    type Decode = unsafe extern "C" fn(Display, *mut c_void, *const [u8; 32]) -> c_int;
    static USUAL: OnceLock<Decode> = OnceLock::new();
    const BUTTON_PRESS: c_int = 4;

    unsafe extern "C" fn decode(
        display: Display,
        event: *mut c_void,
        wire: *const [u8; 32],
    ) -> c_int {
        // SAFETY: in the X protocol an event has 32 bytes, of which the second is the button.
        match unsafe { (*wire)[1] } {
            1 => note_press(Button::Left),
            3 => note_press(Button::Right),
            _ => {}
        }
        // SAFETY: it is given just what Xlib would have given it.
        USUAL
            .get()
            .map_or(0, |usual| unsafe { usual(display, event, wire) })
    }

    let RawDisplayHandle::Xlib(handle) = window.display_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: this is its type in Xlibint.h.
    let replace: extern "C" fn(Display, c_int, Decode) -> Decode =
        unsafe { xlib(c"XESetWireToEvent")? };
    // Each window has a connection of its own, and they all start with the same function.
    let usual = replace(handle.display?.as_ptr(), BUTTON_PRESS, decode);
    USUAL.get_or_init(|| usual);
    Some(())
}

fn set_icon(window: &mut minifb::Window) {
    /// bankshot.svg at 64x64.
    const PICTURE: &[u8] = include_bytes!("../../../../packaging/bankshot.png");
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

/// By its class, a task bar matches the window with `bankshot.desktop`.
fn set_class(window: &minifb::Window) {
    /// An `XClassHint`: the name of the instance, then that of the class.
    type Names = [*const c_char; 2];
    with_display(|display, _| {
        // SAFETY: this is its type in Xutil.h.
        let set: extern "C" fn(Display, c_ulong, *const Names) -> c_int =
            unsafe { xlib(c"XSetClassHint")? };
        let names = [c"bankshot".as_ptr(), c"Bankshot".as_ptr()];
        Some(set(display, window.get_window_handle() as c_ulong, &names))
    });
}
