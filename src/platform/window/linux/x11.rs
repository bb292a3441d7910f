//! X11: the window's properties, its state and its frames, through a connection of our own.

use anyhow::{Context, Result};
use x11_dl::xlib::Xlib;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask, PropMode,
    Screen,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::shared_memory::SharedMemory;
use super::xlib::RawInput;
use crate::platform::layout::Layout;
use crate::platform::window::{Desktop, SharedFrames, Size, WindowState};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        _NET_WM_ICON,
        _NET_WM_STATE,
        _NET_WM_STATE_FULLSCREEN,
        _NET_WM_STATE_HIDDEN,
    }
}

pub(super) struct X11 {
    input: RawInput,
    connection: RustConnection,
    screen: Screen,
    window: u32,
    atoms: Atoms,
    shared_memory: Option<SharedMemory>,
    is_unmapped: bool,
    /// A window manager that shows previews keeps a minimised window mapped, and marks it.
    is_marked_hidden: bool,
}

impl X11 {
    pub fn attach(
        library: Xlib,
        window: &mut minifb::Window,
        is_full_screen: bool,
    ) -> Result<Self> {
        let input = RawInput::attach(library, window)?;
        // Polling waits for the server, which has then heard of the window.
        window.update();
        let window = window.get_window_handle() as u32;
        let (connection, screen) =
            x11rb::connect(None).context("cannot connect to the X11 display")?;
        let watched = EventMask::STRUCTURE_NOTIFY | EventMask::PROPERTY_CHANGE;
        connection.change_window_attributes(
            window,
            &ChangeWindowAttributesAux::new().event_mask(watched),
        )?;
        let atoms = Atoms::new(&connection)?.reply()?;
        let x11 = Self {
            input,
            screen: connection.setup().roots[screen].clone(),
            window,
            atoms,
            connection,
            shared_memory: SharedMemory::open(window),
            is_unmapped: false,
            is_marked_hidden: false,
        };
        x11.set_icon_and_class()?;
        if is_full_screen {
            x11.ask_for_full_screen()?;
        }
        x11.connection.flush()?;
        Ok(x11)
    }

    /// By its class, a task bar matches the window with `bankshot.desktop`.
    fn set_icon_and_class(&self) -> Result<()> {
        /// bankshot.svg at 64x64.
        const ICON: &[u8] = include_bytes!("../../../../packaging/bankshot.png");
        let icon = image::load_from_memory(ICON)?.into_rgba8();
        let argb = |pixel: &image::Rgba<u8>| u32::from_be_bytes(pixel.0).rotate_right(8);
        let size = [icon.width(), icon.height()].into_iter();
        let words: Vec<u32> = size.chain(icon.pixels().map(argb)).collect();
        let (connection, mode) = (&self.connection, PropMode::REPLACE);
        connection.change_property32(
            mode,
            self.window,
            self.atoms._NET_WM_ICON,
            AtomEnum::CARDINAL,
            &words,
        )?;
        let names = b"bankshot\0Bankshot\0";
        connection.change_property8(
            mode,
            self.window,
            AtomEnum::WM_CLASS,
            AtomEnum::STRING,
            names,
        )?;
        Ok(())
    }

    /// Size alone is not enough: only the window manager can lift a window over its panels, and
    /// fit it to one monitor of several.
    fn ask_for_full_screen(&self) -> Result<()> {
        const ADD: u32 = 1;
        let data = [ADD, self.atoms._NET_WM_STATE_FULLSCREEN, 0, 0, 0];
        let request = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, data);
        let manager = EventMask::SUBSTRUCTURE_NOTIFY | EventMask::SUBSTRUCTURE_REDIRECT;
        self.connection
            .send_event(false, self.screen.root, manager, request)?;
        Ok(())
    }

    fn read_hidden_mark(&self) -> Option<bool> {
        const MAX_STATES: u32 = 32;
        let (window, property) = (self.window, self.atoms._NET_WM_STATE);
        let request =
            self.connection
                .get_property(false, window, property, AtomEnum::ATOM, 0, MAX_STATES);
        let states = request.ok()?.reply().ok()?;
        Some(
            states
                .value32()?
                .any(|state| state == self.atoms._NET_WM_STATE_HIDDEN),
        )
    }
}

impl Desktop for X11 {
    fn poll(&mut self, state: &mut WindowState) {
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            match event {
                Event::MapNotify(_) => self.is_unmapped = false,
                Event::UnmapNotify(_) => self.is_unmapped = true,
                Event::PropertyNotify(change) if change.atom == self.atoms._NET_WM_STATE => {
                    self.is_marked_hidden = self.read_hidden_mark().unwrap_or(false);
                }
                _ => {}
            }
        }
        let (strokes, clicks) = self.input.take();
        (state.strokes, state.clicks) = (Some(strokes), clicks);
        state.is_minimised = self.is_unmapped || self.is_marked_hidden;
    }

    fn layout(&self) -> Layout {
        self.input.layout()
    }

    fn screen_size(&self) -> Option<Size> {
        let root = self
            .connection
            .get_geometry(self.screen.root)
            .ok()?
            .reply()
            .ok()?;
        Some((root.width.into(), root.height.into()))
    }

    fn wheel_notch(&self) -> f32 {
        2.0
    }

    fn shared_frames(&mut self) -> Option<&mut dyn SharedFrames> {
        Some(self.shared_memory.as_mut()?)
    }
}
