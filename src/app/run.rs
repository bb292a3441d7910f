//! The window's loop: gather input, update, draw, and sleep until the next frame is due.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::pacing::FRAME_SECONDS;
use super::timings::Timings;
use super::{App, Context, Next, Profile, Screen};
use crate::platform::clipboard;
use crate::platform::gamepad::Gamepads;
use crate::platform::input::InputEvent;
use crate::platform::signals::Signals;
use crate::platform::window::Window;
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
    run_until(profile, size, first_screen, |_| false)
}

/// Also ends when `is_done` says so, which is asked after each frame that is shown.
pub(super) fn run_until(
    profile: Profile,
    size: Option<(usize, usize)>,
    first_screen: impl FnOnce(&mut Context) -> Result<Box<dyn Screen>>,
    mut is_done: impl FnMut(&Timings) -> bool,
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

    let mut gamepads = Gamepads::open();
    let mut frame_start = Instant::now();
    let mut presented = frame_start;
    let frame_time = Duration::from_secs_f32(FRAME_SECONDS);
    let mut due = frame_start;
    let mut was_minimised = false;
    let mut outcome = Ok(());
    while outcome.is_ok() && window.is_open() && !signals.has_come() {
        let interval = std::mem::replace(&mut frame_start, Instant::now()).elapsed();
        let events = gather_input(&mut app, &mut window, &mut gamepads);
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

        let is_resting = !app.has_changed && (window.is_minimised() || !window.was_resized());
        if window.is_minimised() {
            // A game goes on, but nothing is drawn until the window is back.
            was_minimised = true;
            window.poll();
        } else if std::mem::take(&mut was_minimised) || !is_resting {
            app.timings.update = frame_start.elapsed();
            app.draw(window.next_frame());
            presented = Instant::now();
            outcome = window.present();
            app.timings.finish_frame(interval, presented.elapsed());
            if is_done(&app.timings) {
                break;
            }
        } else if presented.elapsed() > REPAINT_INTERVAL {
            presented = Instant::now();
            outcome = window.repaint();
        }
        if is_resting {
            rest(&mut window, &mut gamepads, app.context.input.is_idle());
        } else {
            // Counting from when the last frame was due, not from now, keeps the rate exact.
            due = (due + frame_time).max(frame_start);
            while let Some(left) = due.checked_duration_since(Instant::now()) {
                sleep(left.min(POLL_INTERVAL));
                window.poll();
            }
        }
    }
    app.go(Next::Quit);
    app.context.failure.take().map_or(outcome, Err)
}

/// One frame's events from the window and the pads. Also tells the bindings which keys to show.
fn gather_input(app: &mut App, window: &mut Window, gamepads: &mut Gamepads) -> Vec<InputEvent> {
    let top = app.screens.last();
    let mut events = Vec::new();
    for event in window.take_events() {
        match event {
            InputEvent::Paste if top.is_some_and(|top| top.wants_every_key()) => {
                events.extend(clipboard::text().chars().map(InputEvent::Text));
            }
            _ => events.push(event),
        }
    }
    let (context, reads_pads) = (&mut app.context, top.is_some_and(|top| top.reads_pads()));
    gamepads.poll();
    context.pads = gamepads.take(window.has_focus(), reads_pads, &mut events);
    let is_using_pad = context.input.is_using_pad();
    app.has_changed |= context
        .settings
        .keys
        .set_devices(window.layout(), is_using_pad);
    events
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
fn rest(window: &mut Window, gamepads: &mut Gamepads, is_input_idle: bool) {
    let started = Instant::now();
    loop {
        sleep(RESTING_POLL_INTERVAL);
        window.poll();
        gamepads.poll();
        if window.has_events()
            || gamepads.has_events()
            || !is_input_idle
            || started.elapsed() > RESTING_STEP
        {
            return;
        }
    }
}
