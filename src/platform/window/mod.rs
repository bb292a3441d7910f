//! The window: frames go in, and input events come out.
//!
//! minifb opens it. What minifb lacks or gets wrong is asked of each system, behind [`Desktop`].

#[cfg(not(any(windows, target_os = "macos")))]
mod linux;
#[cfg(target_os = "macos")]
mod mac;
#[cfg(windows)]
mod windows;

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use glam::Vec2;
#[cfg(not(any(windows, target_os = "macos")))]
use linux as system;
#[cfg(target_os = "macos")]
use mac as system;
use minifb::{MouseButton, MouseMode, WindowOptions};
#[cfg(windows)]
use windows as system;

use super::input::{Button, InputEvent};
use super::keyboard::{Keyboard, Report, Stroke};
use super::layout::Layout;
use crate::render::Frame;

const TITLE: &str = "Bankshot";
/// The player may switch layouts at any time, and not every system says so.
const LAYOUT_INTERVAL: Duration = Duration::from_millis(250);

type Size = (usize, usize);

/// One system's additions to one window.
trait Desktop {
    /// Called after minifb has read the system's events. Corrects and completes what it found.
    fn poll(&mut self, state: &mut WindowState);

    fn layout(&self) -> Layout;

    /// `None` where a window cannot be made to fill the screen.
    fn screen_size(&self) -> Option<Size>;

    /// What minifb reports for one notch of the wheel, away from the player.
    fn wheel_notch(&self) -> f32;

    fn shared_frames(&mut self) -> Option<&mut dyn SharedFrames> {
        None
    }
}

/// Two frames in memory that the display reads directly, so that showing one copies nothing.
trait SharedFrames {
    /// Replaces frame `index`, or returns `None` if the memory cannot be shared.
    fn allocate(&mut self, index: usize, size: Size) -> Option<Frame>;

    /// Returns once the display has finished reading frame `index`.
    fn wait(&mut self, index: usize);

    /// Returns false if frame `index` is not shared.
    fn show(&mut self, index: usize) -> bool;
}

/// What one poll found.
#[derive(Default)]
struct WindowState {
    size: Size,
    pointer: Option<Vec2>,
    has_focus: bool,
    is_minimised: bool,
    is_closed: bool,
    /// minifb tells only whether a button is down now, and a touchpad's tap may be over by then.
    clicks: Vec<Button>,
    /// `None` where minifb knows keys by their place.
    strokes: Option<Vec<Stroke>>,
}

pub struct Window {
    /// Dropped before the window, whose connection it may use.
    desktop: Box<dyn Desktop>,
    window: minifb::Window,
    state: WindowState,
    reports: Receiver<Report>,
    keyboard: Keyboard,
    layout_read: Instant,
    events: Vec<InputEvent>,
    buttons: [(Button, MouseButton, bool); 2],
    wheel_notches: f32,
    /// One is drawn while the system may still read the other. Windows repaints from it, too.
    frames: [Frame; 2],
    shown: usize,
    shares_memory: bool,
}

impl Window {
    pub fn open(size: Size) -> Result<Self> {
        Self::new(size, false)
    }

    /// Another window, borderless and as large as the screen.
    pub fn open_full_screen(&self) -> Result<Self> {
        let size = (self.desktop.screen_size())
            .context("this desktop does not tell its size; use its own full-screen key")?;
        Self::new(size, true)
    }

    fn new((width, height): Size, is_full_screen: bool) -> Result<Self> {
        let options = WindowOptions {
            borderless: is_full_screen,
            title: !is_full_screen,
            none: is_full_screen && cfg!(windows),
            // An X11 window manager fits only a window that may be resized.
            resize: !is_full_screen || !cfg!(any(windows, target_os = "macos")),
            // A plain copy; the default mode steps through every pixel, even at 1:1.
            scale_mode: minifb::ScaleMode::UpperLeft,
            use_gpu: minifb::UseGPU::Disabled,
            ..WindowOptions::default()
        };
        let (sender, reports) = mpsc::channel();
        let create = || {
            let mut window = minifb::Window::new(TITLE, width, height, options)
                .map_err(|error| anyhow!("cannot open a window on this display: {error:?}"))?;
            // minifb only sleeps, and polling must not.
            window.set_target_fps(0);
            window.set_input_callback(Box::new(KeyCallback(sender.clone())));
            Ok(window)
        };
        let (window, desktop) = system::open(&create, is_full_screen)?;
        let mut opened = Self {
            keyboard: Keyboard::default(),
            layout_read: Instant::now(),
            desktop,
            window,
            state: WindowState::default(),
            reports,
            events: Vec::new(),
            buttons: [
                (Button::Left, MouseButton::Left, false),
                (Button::Right, MouseButton::Right, false),
            ],
            wheel_notches: 0.0,
            frames: Default::default(),
            shown: 0,
            shares_memory: true,
        };
        opened.keyboard.layout = opened.desktop.layout();
        opened.gather();
        Ok(opened)
    }

    /// False once the player has asked to close it, in any of the system's ways.
    pub fn is_open(&self) -> bool {
        !self.state.is_closed
    }

    pub fn has_focus(&self) -> bool {
        self.state.has_focus
    }

    pub fn is_minimised(&self) -> bool {
        self.state.is_minimised
    }

    pub fn layout(&self) -> &Layout {
        &self.keyboard.layout
    }

    /// Never less than 1x1.
    pub fn size(&self) -> Size {
        (self.state.size.0.max(1), self.state.size.1.max(1))
    }

    /// Whether the frame on show no longer fits.
    pub fn was_resized(&self) -> bool {
        let shown = &self.frames[self.shown];
        (shown.width, shown.height) != self.size()
    }

    /// Gathers input. On macOS mouse buttons are only sampled, so call this between frames too.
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

    /// The frame to draw next. It has the window's size, and holds stale pixels.
    pub fn next_frame(&mut self) -> &mut Frame {
        let (index, (width, height)) = (1 - self.shown, self.size());
        let frame = &mut self.frames[index];
        if let Some(shared) = self.desktop.shared_frames().filter(|_| self.shares_memory) {
            shared.wait(index);
            if (frame.width, frame.height) != (width, height) {
                *frame = shared.allocate(index, (width, height)).unwrap_or_default();
            }
        }
        frame.resize(width, height);
        frame
    }

    /// Shows what was drawn in [`next_frame`](Self::next_frame), and gathers input.
    pub fn present(&mut self) -> Result<()> {
        self.shown = 1 - self.shown;
        self.repaint()
    }

    /// Shows the last frame again, and gathers input.
    pub fn repaint(&mut self) -> Result<()> {
        // Polling waits for the display, so it comes before the display is given work.
        self.poll();
        let shared = self.desktop.shared_frames().filter(|_| self.shares_memory);
        if !self.state.is_closed && !shared.is_some_and(|shared| shared.show(self.shown)) {
            let frame = &self.frames[self.shown];
            (self.window)
                .update_with_buffer(&frame.pixels, frame.width, frame.height)
                .map_err(|error| anyhow!("cannot draw in the window: {error:?}"))?;
            self.gather();
        }
        Ok(())
    }

    /// Copies frames from now on, as for a remote display. Returns whether they could be shared.
    pub fn stop_sharing_memory(&mut self) -> bool {
        self.shares_memory = false;
        self.desktop.shared_frames().is_some()
    }

    fn gather(&mut self) {
        let mut state = WindowState {
            size: self.window.get_size(),
            pointer: self.window.get_mouse_pos(MouseMode::Pass).map(Vec2::from),
            has_focus: self.window.is_active(),
            is_closed: !self.window.is_open(),
            ..WindowState::default()
        };
        self.desktop.poll(&mut state);
        if self.layout_read.elapsed() > LAYOUT_INTERVAL {
            (self.keyboard.layout, self.layout_read) = (self.desktop.layout(), Instant::now());
        }
        let reports: Vec<Report> = self.reports.try_iter().collect();
        (self.keyboard).translate(&reports, state.strokes.as_deref(), &mut self.events);
        self.gather_mouse(&state);
        if self.state.has_focus && !state.has_focus {
            self.keyboard.release_all();
            self.events.push(InputEvent::FocusLost);
        }
        self.state = state;
    }

    fn gather_mouse(&mut self, state: &WindowState) {
        if state.pointer != self.state.pointer {
            self.events
                .extend(state.pointer.map(InputEvent::PointerMoved));
        }
        for (button, theirs, was_down) in &mut self.buttons {
            let is_down = self.window.get_mouse_down(*theirs);
            let clicks = state.clicks.iter().filter(|click| *click == button).count();
            for _ in 0..clicks.max((is_down && !*was_down).into()) {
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
    }
}

/// Opens minifb's window. A system may try it more than once.
type Create<'a> = &'a dyn Fn() -> Result<minifb::Window>;
type Opened = (minifb::Window, Box<dyn Desktop>);

/// minifb's polled key state misses short taps; its callback sees them all.
struct KeyCallback(Sender<Report>);

impl minifb::InputCallback for KeyCallback {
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
