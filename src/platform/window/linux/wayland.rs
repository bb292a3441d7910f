//! Wayland: a second keyboard and pointer on minifb's connection, which report what minifb drops.

use std::ffi::CStr;
use std::os::fd::OwnedFd;

use anyhow::{Result, bail};
use memmap2::MmapOptions;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use wayland_client::backend::Backend;
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_keyboard::{self, KeyState, WlKeyboard};
use wayland_client::protocol::wl_pointer::{self, ButtonState, WlPointer};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::WlSeat;
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle, WEnum, delegate_noop};
use xkbcommon_dl::{
    xkb_context_flags, xkb_keymap_compile_flags, xkb_keymap_format, xkbcommon_option,
};

use super::{KEY_CODE_OFFSET, character_of};
use crate::platform::input::Button;
use crate::platform::keyboard::Stroke;
use crate::platform::layout::Layout;
use crate::platform::window::{Desktop, Size, WindowState};

/// Valid for as long as the window that it was attached to.
pub(super) struct Wayland {
    queue: EventQueue<Seat>,
    seat: Seat,
}

#[derive(Default)]
struct Seat {
    strokes: Vec<Stroke>,
    clicks: Vec<Button>,
    layouts: Vec<Layout>,
    active_layout: usize,
}

impl Wayland {
    pub fn attach(window: &minifb::Window) -> Result<Self> {
        let Ok(RawDisplayHandle::Wayland(handle)) = window.display_handle().map(|own| own.as_raw())
        else {
            bail!("the window is not on the Wayland display");
        };
        // SAFETY: the display stays open until the window is dropped, which is after this.
        let backend = unsafe { Backend::from_foreign_display(handle.display.as_ptr().cast()) };
        let (globals, mut queue) = registry_queue_init(&Connection::from_backend(backend))?;
        let global: WlSeat = globals.bind(&queue.handle(), 5..=5, ())?;
        global.get_keyboard(&queue.handle(), ());
        global.get_pointer(&queue.handle(), ());
        let mut seat = Seat::default();
        queue.roundtrip(&mut seat)?;
        Ok(Self { queue, seat })
    }
}

impl Desktop for Wayland {
    fn poll(&mut self, state: &mut WindowState) {
        state.is_closed |= self.queue.dispatch_pending(&mut self.seat).is_err();
        state.strokes = Some(std::mem::take(&mut self.seat.strokes));
        state.clicks = std::mem::take(&mut self.seat.clicks);
    }

    fn layout(&self) -> Layout {
        let layout = self.seat.layouts.get(self.seat.active_layout);
        layout
            .map(|layout| layout.with_primary(layout))
            .unwrap_or_default()
    }

    fn screen_size(&self) -> Option<Size> {
        None
    }

    fn wheel_notch(&self) -> f32 {
        -10.0
    }
}

impl Dispatch<WlKeyboard, ()> for Seat {
    fn event(
        seat: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        match event {
            wl_keyboard::Event::Key { key, state, .. } => {
                seat.strokes
                    .push((key, state == WEnum::Value(KeyState::Pressed)));
            }
            wl_keyboard::Event::Keymap { fd, size, .. } => {
                seat.layouts = read_layouts(&fd, size).unwrap_or_default();
            }
            wl_keyboard::Event::Modifiers { group, .. } => seat.active_layout = group as usize,
            _ => {}
        }
    }
}

impl Dispatch<WlPointer, ()> for Seat {
    fn event(
        seat: &mut Self,
        _: &WlPointer,
        event: wl_pointer::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        const LEFT: u32 = 0x110;
        const RIGHT: u32 = 0x111;
        if let wl_pointer::Event::Button { button, state, .. } = event
            && state == WEnum::Value(ButtonState::Pressed)
        {
            match button {
                LEFT => seat.clicks.push(Button::Left),
                RIGHT => seat.clicks.push(Button::Right),
                _ => {}
            }
        }
    }
}

impl Dispatch<WlRegistry, GlobalListContents> for Seat {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

delegate_noop!(Seat: ignore WlSeat);

/// Each layout of the compositor's keymap.
fn read_layouts(file: &OwnedFd, size: u32) -> Option<Vec<Layout>> {
    let xkb = xkbcommon_option()?;
    // SAFETY: the protocol promises a file of this size. Each xkbcommon object is checked for null
    // and used only until it is released, and a list of symbols is read only if it has one.
    unsafe {
        let bytes = MmapOptions::new()
            .len(size as usize)
            .map_copy_read_only(file)
            .ok()?;
        let text = CStr::from_bytes_until_nul(&bytes).ok()?;
        let context = (xkb.xkb_context_new)(xkb_context_flags::XKB_CONTEXT_NO_FLAGS).as_mut()?;
        let keymap = (xkb.xkb_keymap_new_from_string)(
            context,
            text.as_ptr(),
            xkb_keymap_format::XKB_KEYMAP_FORMAT_TEXT_V1,
            xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS,
        );
        (xkb.xkb_context_unref)(context);
        if keymap.is_null() {
            return None;
        }
        let character = |code, layout| {
            let mut symbols = std::ptr::null();
            let count = (xkb.xkb_keymap_key_get_syms_by_level)(
                keymap,
                code + KEY_CODE_OFFSET,
                layout,
                0,
                &mut symbols,
            );
            (count > 0).then(|| character_of(*symbols))?
        };
        let layouts = (0..(xkb.xkb_keymap_num_layouts)(keymap))
            .map(|layout| Layout::new(|code| character(code, layout)))
            .collect();
        (xkb.xkb_keymap_unref)(keymap);
        Some(layouts)
    }
}
