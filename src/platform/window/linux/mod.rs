//! Linux: X11 wherever it is there, and otherwise Wayland.

mod shared_memory;
mod wayland;
mod x11;
mod xlib;

use std::env;
use std::sync::OnceLock;

use anyhow::{Result, bail};
use xkeysym::Keysym;

use super::{Create, Opened};

/// X11's and xkbcommon's key codes are this much higher than scan codes.
const KEY_CODE_OFFSET: u32 = 8;

/// minifb tries Wayland first, where a window may have no title bar, so Wayland is hidden from it
/// for as long as X11 works.
pub(super) fn open(create: Create, is_full_screen: bool) -> Result<Opened> {
    const WAYLAND: &str = "WAYLAND_DISPLAY";
    static USES_X11: OnceLock<bool> = OnceLock::new();
    let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
    let x11 = xlib::prepare();
    let uses_x11 = *USES_X11.get_or_init(|| {
        if x11.is_ok() {
            // SAFETY: the first window opens before the sound library is started, which is the
            // only code that reads the environment on another thread without `std`'s lock.
            unsafe { env::remove_var(WAYLAND) };
        }
        setting(WAYLAND).is_none()
    });
    if !uses_x11 {
        let window = create()?;
        let desktop = wayland::Wayland::attach(&window)?;
        return Ok((window, Box::new(desktop)));
    }
    if setting("DISPLAY").is_none() {
        bail!("there is no display to open a window on; `bankshot simulate` needs none");
    }
    let library = x11?;
    let mut window = create()?;
    let desktop = x11::X11::attach(library, &mut window, is_full_screen)?;
    Ok((window, Box::new(desktop)))
}

/// What a key's symbol types. A dead key counts as its accent.
fn character_of(symbol: u32) -> Option<char> {
    /// In the order of their symbols.
    const ACCENTS: &str = "`´^~¯˘˙¨";
    let accent = || {
        ACCENTS
            .chars()
            .nth(symbol.checked_sub(Keysym::dead_grave.raw())? as usize)
    };
    Keysym::new(symbol).key_char().or_else(accent)
}
