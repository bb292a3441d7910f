//! The window's loop: gather input, update, draw, and sleep until the next frame is due.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::pacing::FRAME_SECONDS;
use super::{App, Context, Next, Profile, Screen};
use crate::platform::gamepad::Gamepads;
use crate::platform::signals::Signals;
use crate::platform::window::Window;
use crate::render::Frame;
use crate::view::soundtrack::Soundtrack;

/// Some desktops only let mouse buttons be sampled, and a touchpad's tap is only a few milliseconds long.
const POLL_INTERVAL: Duration = Duration::from_millis(3);
const RESTING_POLL_INTERVAL: Duration = Duration::from_millis(10);
/// With nothing to draw, packs and the sound device are still looked after this often.
const RESTING_STEP: Duration = Duration::from_millis(100);
/// minifb does not say when a window has been uncovered.
const REPAINT_INTERVAL: Duration = Duration::from_secs(1);

/// Plays until the player quits. With no `size`, the window is as the settings say.
pub fn run(
    profile: Profile,
    size: Option<(usize, usize)>,
    first_screen: impl FnOnce(&mut Context) -> Result<Box<dyn Screen>>,
) -> Result<()> {
    let settings = &profile.settings;
    // A size from the command line stands in for the settings' until the player changes those.
    let mut shape = (settings.window_size, settings.full_screen && size.is_some());
    let mut window = Window::open(size.unwrap_or(settings.window_size))?;
    // It is dropped after the app, which waits for its files to be written.
    let signals = Signals::catch()?;
    let mut context = Context::new(profile, Soundtrack::new);
    let first = first_screen(&mut context)?;
    let mut app = App::new(context, first);

    let mut gamepads = Gamepads::default();
    let mut frame = Frame::default();
    let mut frame_start = Instant::now();
    let mut presented = frame_start;
    let frame_time = Duration::from_secs_f32(FRAME_SECONDS);
    let mut due = frame_start;
    let mut outcome = Ok(());
    while outcome.is_ok() && window.is_open() && !signals.has_come() {
        let interval = std::mem::replace(&mut frame_start, Instant::now()).elapsed();
        let mut events = window.take_events();
        let reads_pads = app.screens.last().is_some_and(|top| top.reads_pads());
        app.context.pads = gamepads.poll(reads_pads, &mut events);
        app.update(&events, interval.as_secs_f32());
        if !app.is_running() {
            break;
        }
        let wanted = (
            app.context.settings.window_size,
            app.context.settings.full_screen,
        );
        // A key that is still down would come to the new window as a fresh press.
        if shape != wanted && app.context.input.is_idle() {
            shape = wanted;
            reshape(&mut window, &mut app.context);
        }

        let (width, height) = window.size();
        let is_resting = !app.has_changed && (width, height) == (frame.width, frame.height);
        if !is_resting {
            frame.resize(width, height);
            app.timings.update = frame_start.elapsed();
            app.draw(&mut frame);
        }
        if !is_resting || presented.elapsed() > REPAINT_INTERVAL {
            presented = Instant::now();
            outcome = window.present(&frame);
        }
        if is_resting {
            rest(&mut window, app.context.input.is_idle());
        } else {
            app.timings.finish_frame(interval, presented.elapsed());
            // Counting from when the last frame was due, not from now, keeps the rate exact.
            due = (due + frame_time).max(frame_start);
            while let Some(left) = due.checked_duration_since(Instant::now()) {
                sleep(left.min(POLL_INTERVAL));
                window.poll();
            }
        }
    }
    app.go(Next::Quit);
    outcome
}

/// minifb cannot change a window's size or border, only make another.
fn reshape(window: &mut Window, context: &mut Context) {
    let opened = match context.settings.full_screen {
        true => window.open_full_screen(),
        false => Window::open(context.settings.window_size),
    };
    match context.report(opened) {
        Some(opened) => *window = opened,
        None => context.settings.full_screen = false,
    }
    context.input = Default::default();
}

/// Waits for input, or only for a moment if a key is down and may start to repeat.
fn rest(window: &mut Window, is_input_idle: bool) {
    let started = Instant::now();
    loop {
        sleep(RESTING_POLL_INTERVAL);
        window.poll();
        if window.has_events() || !is_input_idle || started.elapsed() > RESTING_STEP {
            return;
        }
    }
}
