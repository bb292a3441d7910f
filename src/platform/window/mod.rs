//! The window: frames go in, and input events come out.

mod system;

use std::env;
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use anyhow::{Context, anyhow};
use glam::Vec2;
use minifb::{MouseButton, MouseMode, WindowOptions};

use super::input::{Button, InputEvent};
use super::keyboard::{Keyboard, Report};
use crate::render::Frame;

const TITLE: &str = "Bankshot";

#[derive(Clone, Copy, PartialEq)]
enum Desktop {
    X11,
    Wayland,
    Windows,
    Mac,
}

impl Desktop {
    /// What minifb reports for one notch of the wheel, away from the player.
    fn wheel_notch(self) -> f32 {
        match self {
            Desktop::X11 => 2.0,
            Desktop::Wayland => -10.0,
            Desktop::Windows => 12.0,
            Desktop::Mac => 1.0,
        }
    }
}

pub struct Window {
    window: minifb::Window,
    desktop: Desktop,
    reports: Receiver<Report>,
    keyboard: Keyboard,
    events: Vec<InputEvent>,
    pointer: Option<Vec2>,
    buttons: [(Button, MouseButton, bool); 2],
    wheel_notches: f32,
    has_focus: bool,
    /// Windows repaints from the last buffer that it was shown, so that one must outlive the
    /// caller's, which moves when it is resized.
    kept_for_repaints: Vec<u32>,
}

impl Window {
    pub fn open((width, height): (usize, usize)) -> anyhow::Result<Self> {
        Self::with_options(width, height, usual_options())
    }

    /// Another window, borderless and as large as the screen.
    pub fn open_full_screen(&self) -> anyhow::Result<Self> {
        let size = (self.desktop != Desktop::Wayland).then(system::screen_size);
        let (width, height) = size
            .flatten()
            .context("this desktop does not tell its size; use its own full-screen key")?;
        let options = WindowOptions {
            borderless: true,
            title: false,
            // A window manager fits only a window that may be resized.
            resize: self.desktop == Desktop::X11,
            none: self.desktop == Desktop::Windows,
            ..usual_options()
        };
        let mut opened = Self::with_options(width, height, options)?;
        system::claim_screen(&mut opened.window);
        Ok(opened)
    }

    fn with_options(width: usize, height: usize, options: WindowOptions) -> anyhow::Result<Self> {
        let (mut window, desktop) = create(|| minifb::Window::new(TITLE, width, height, options))?;
        if desktop != Desktop::Wayland {
            system::prepare(&mut window);
        }
        // minifb only sleeps, and polling must not.
        window.set_target_fps(0);
        let (sender, reports) = mpsc::channel();
        window.set_input_callback(Box::new(Listener(sender)));
        Ok(Self {
            window,
            desktop,
            reports,
            keyboard: Keyboard::new(matches!(desktop, Desktop::X11 | Desktop::Wayland)),
            events: Vec::new(),
            pointer: None,
            buttons: [
                (Button::Left, MouseButton::Left, false),
                (Button::Right, MouseButton::Right, false),
            ],
            wheel_notches: 0.0,
            has_focus: false,
            kept_for_repaints: Vec::new(),
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// Never less than 1x1, even when minimised.
    pub fn size(&self) -> (usize, usize) {
        let (width, height) = self.window.get_size();
        (width.max(1), height.max(1))
    }

    /// Gathers input. On Wayland and macOS mouse buttons are only sampled, so call this between frames too.
    pub fn poll(&mut self) {
        self.window.update();
        self.gather();
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn take_events(&mut self) -> Vec<InputEvent> {
        std::mem::take(&mut self.events)
    }

    /// Shows a frame of the window's size, and gathers input.
    pub fn present(&mut self, frame: &Frame) -> anyhow::Result<()> {
        let mut previous = Vec::new();
        let mut pixels = &frame.pixels;
        if self.desktop == Desktop::Windows {
            if self.kept_for_repaints.len() != pixels.len() {
                previous = std::mem::take(&mut self.kept_for_repaints);
            }
            self.kept_for_repaints.clone_from(pixels);
            pixels = &self.kept_for_repaints;
        }
        self.window
            .update_with_buffer(pixels, frame.width, frame.height)
            .map_err(|error| anyhow!("cannot draw in the window: {error:?}"))?;
        drop(previous);
        self.gather();
        Ok(())
    }

    fn gather(&mut self) {
        let reports: Vec<Report> = self.reports.try_iter().collect();
        self.keyboard
            .translate(&reports, Instant::now(), &mut self.events);

        let pointer = self.window.get_mouse_pos(MouseMode::Pass).map(Vec2::from);
        if pointer != self.pointer {
            self.pointer = pointer;
            self.events.extend(pointer.map(InputEvent::PointerMoved));
        }
        for (button, theirs, was_down) in &mut self.buttons {
            let is_down = self.window.get_mouse_down(*theirs);
            let presses = system::take_presses(*button).max((is_down && !*was_down).into());
            for _ in 0..presses {
                if std::mem::replace(was_down, true) {
                    self.events.push(InputEvent::ButtonUp(*button));
                }
                self.events.push(InputEvent::ButtonDown(*button));
            }
            if std::mem::replace(was_down, is_down) && !is_down {
                self.events.push(InputEvent::ButtonUp(*button));
            }
        }
        if let Some((_, amount)) = self.window.get_scroll_wheel() {
            self.wheel_notches += amount / self.desktop.wheel_notch();
            // Rounding errors must not hold back a whole notch.
            let whole = (self.wheel_notches * 1.01).trunc();
            self.wheel_notches -= whole;
            if whole != 0.0 {
                self.events.push(InputEvent::Wheel(whole as i32));
            }
        }
        let has_focus = self.window.is_active();
        if std::mem::replace(&mut self.has_focus, has_focus) && !has_focus {
            self.keyboard.release_all();
            self.events.push(InputEvent::FocusLost);
        }
    }
}

fn usual_options() -> WindowOptions {
    WindowOptions {
        resize: true,
        // A plain copy; the default mode steps through every pixel, even at 1:1.
        scale_mode: minifb::ScaleMode::UpperLeft,
        use_gpu: minifb::UseGPU::Disabled,
        ..WindowOptions::default()
    }
}

/// Opens a window on the best desktop that there is.
///
/// minifb tries Wayland first, where a window may have no title bar, so Wayland is hidden from it
/// for as long as X11 works.
fn create(
    open: impl Fn() -> minifb::Result<minifb::Window>,
) -> anyhow::Result<(minifb::Window, Desktop)> {
    static CHOSEN: OnceLock<Desktop> = OnceLock::new();
    const WAYLAND: &str = "WAYLAND_DISPLAY";
    let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
    let desktop = match (CHOSEN.get(), setting(WAYLAND)) {
        (Some(chosen), _) => *chosen,
        _ if cfg!(windows) => Desktop::Windows,
        _ if cfg!(target_os = "macos") => Desktop::Mac,
        (None, None) => Desktop::X11,
        (None, Some(wayland)) => {
            // SAFETY: the first window opens before the sound library is started, which is the
            // only code that reads the environment on another thread without `std`'s lock.
            unsafe { env::remove_var(WAYLAND) };
            if let Ok(window) = open() {
                return Ok((window, *CHOSEN.get_or_init(|| Desktop::X11)));
            }
            // SAFETY: as above.
            unsafe { env::set_var(WAYLAND, wayland) };
            Desktop::Wayland
        }
    };
    let window = open().map_err(|error| match desktop {
        Desktop::X11 if setting("DISPLAY").is_none() => {
            anyhow!("there is no display to open a window on; `bankshot simulate` needs none")
        }
        _ => anyhow!("cannot open a window on this display: {error:?}"),
    })?;
    Ok((window, *CHOSEN.get_or_init(|| desktop)))
}

/// minifb's polled key state misses short taps; its callback sees them all.
struct Listener(Sender<Report>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code) {
            // Sending fails only while the window is being dropped.
            let _ = self.0.send(Report::Character(character));
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        let _ = self.0.send(Report::Key(key, is_down));
    }
}
