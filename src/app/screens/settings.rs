//! The settings screen. Every change shows at once.

use super::keys::KeysScreen;
use super::page;
use crate::app::pacing::LOWEST_SCALE;
use crate::app::settings::{LARGEST_INTERFACE_SCALE, Settings};
use crate::app::{Context, Next, Screen};
use crate::render::QualityLevel;
use crate::ui::{Canvas, Gesture, Menu, Response, Row, cycle};
use crate::view::aiming::ArcLength;
use crate::view::camera::CameraMode;

const WINDOW_SIZES: [(usize, usize); 9] = [
    (640, 480),
    (800, 600),
    (960, 540),
    (1024, 768),
    (1280, 720),
    (1600, 900),
    (1920, 1080),
    (2560, 1440),
    (3840, 2160),
];

#[derive(Clone, Copy)]
enum Choice {
    /// Moves a setting by so many steps.
    Change(fn(&mut Settings, i32)),
    WindowSize,
    ApplyWindowSize,
    Keys,
    Back,
}

#[derive(Default)]
pub struct SettingsScreen {
    menu: Menu,
    /// A new size takes a new window, so it waits to be confirmed.
    window_size: Option<(usize, usize)>,
}

impl SettingsScreen {
    fn rows(&self, settings: &Settings) -> Vec<Row<Choice>> {
        let mut rows = game_rows(settings);
        let (width, height) = self.window_size.unwrap_or(settings.window_size);
        rows.push(Row::heading("Picture"));
        let size = Row::new(Choice::WindowSize, "Window").choice(format!("{width} × {height}"));
        rows.push(size.help("The window can also be dragged to any size."));
        if (width, height) != settings.window_size {
            rows.push(Row::new(Choice::ApplyWindowSize, "Use this size"));
        }
        rows.extend(picture_rows(settings));
        rows.extend(sound_rows(settings));
        rows.extend([Row::heading(""), Row::new(Choice::Back, "Back")]);
        rows
    }
}

fn setting(label: &str, change: fn(&mut Settings, i32)) -> Row<Choice> {
    Row::new(Choice::Change(change), label)
}

fn nudge(value: &mut u8, by: i32, min: u8, max: u8) {
    *value = (i32::from(*value) + by).clamp(min.into(), max.into()) as u8;
}

fn game_rows(now: &Settings) -> Vec<Row<Choice>> {
    const CAMERAS: [CameraMode; 2] = [CameraMode::Free, CameraMode::TopDown];
    vec![
        Row::heading("Game"),
        setting("Aiming arc", |s, step| {
            s.aiming_arc = cycle(&ArcLength::CHOICES, &s.aiming_arc, step)
        })
        .choice(now.aiming_arc.title())
        .help("How much of the shell's path shows while you aim. Practice shows all of it."),
        setting("Starting camera", |s, step| {
            s.camera = cycle(&CAMERAS, &s.camera, step)
        })
        .choice(if now.camera == CameraMode::Free {
            "Behind the tank"
        } else {
            "From above"
        }),
        setting("Map", |s, _| s.overhead_map ^= true).switch(now.overhead_map),
        setting("Slow motion", |s, _| s.slow_motion ^= true)
            .switch(now.slow_motion)
            .help("Slows the last instant before a kill."),
        setting("Replay each kill", |s, _| s.kill_replay ^= true)
            .switch(now.kill_replay)
            .help("Shows the end of the shot again, slowly and from close by."),
        setting("Hints", |s, _| s.hints ^= true).switch(now.hints),
        Row::new(Choice::Keys, "Keys").note("▶"),
    ]
}

fn picture_rows(now: &Settings) -> Vec<Row<Choice>> {
    const MIN_PERCENT: u8 = (LOWEST_SCALE * 100.0) as u8;
    let interface_scale = match now.interface_scale {
        0 => "Automatic".to_owned(),
        scale => format!("{scale}×"),
    };
    let (quality, effects) = match now.quality {
        QualityLevel::Low => ("Low", "Filtered textures and soft smoke."),
        QualityLevel::Medium => (
            "Medium",
            "Adds glow, smooth edges and sharp distant floors.",
        ),
        QualityLevel::High => (
            "High",
            "Adds reflections, relief and shadows in their real shapes.",
        ),
    };
    vec![
        setting("Full screen", |s, _| s.full_screen ^= true).switch(now.full_screen),
        setting("Text size", |s, step| {
            nudge(&mut s.interface_scale, step, 0, LARGEST_INTERFACE_SCALE)
        })
        .choice(interface_scale)
        .help("Text never grows larger than the window has room for."),
        setting("Quality", |s, step| {
            s.quality = cycle(&QualityLevel::ALL, &s.quality, step)
        })
        .choice(quality)
        .help(effects),
        setting("Sharpness", |s, step| {
            nudge(&mut s.render_scale, 25 * step, MIN_PERCENT, 100)
        })
        .choice(format!("{}%", now.render_scale))
        .help("Draws the room with fewer pixels, which is faster. Text stays sharp."),
        setting("Lower them when slow", |s, _| {
            s.lower_resolution_when_slow ^= true
        })
        .switch(now.lower_resolution_when_slow)
        .help("Below 60 frames a second, gives up effects and then sharpness."),
        setting("Chunky pixels", |s, _| s.chunky_pixels ^= true)
            .switch(now.chunky_pixels)
            .help("Large pixels and few colours, as in 1996."),
        setting("Screen shake", |s, _| s.shake ^= true).switch(now.shake),
        setting("Flashes", |s, _| s.flashes ^= true)
            .switch(now.flashes)
            .help("Whether explosions, hits and banners flash brightly."),
    ]
}

fn sound_rows(now: &Settings) -> Vec<Row<Choice>> {
    let share = |percent: u8| f32::from(percent) / 100.0;
    vec![
        Row::heading("Sound"),
        setting("Volume", |s, step| {
            nudge(&mut s.master_volume, 10 * step, 0, 100)
        })
        .slider(share(now.master_volume)),
        setting("Effects", |s, step| {
            nudge(&mut s.effects_volume, 10 * step, 0, 100)
        })
        .slider(share(now.effects_volume)),
        setting("Music", |s, step| {
            nudge(&mut s.music_volume, 10 * step, 0, 100)
        })
        .slider(share(now.music_volume)),
        setting("Mute", |s, _| s.muted ^= true).switch(now.muted),
    ]
}

impl Screen for SettingsScreen {
    fn handle(&mut self, context: &mut Context, gesture: Gesture) -> Next {
        let rows = self.rows(&context.settings);
        let response = context.operate(&mut self.menu, &rows, gesture);
        let size = self.window_size.unwrap_or(context.settings.window_size);
        match response {
            Some(Response::Picked(Choice::Change(change), step)) => {
                change(&mut context.settings, step)
            }
            Some(Response::Picked(Choice::WindowSize, step)) => {
                self.window_size = Some(cycle(&WINDOW_SIZES, &size, step));
            }
            Some(Response::Picked(Choice::ApplyWindowSize, _)) => {
                context.settings.window_size = size
            }
            Some(Response::Picked(Choice::Keys, _)) => return Next::open(KeysScreen::default()),
            Some(Response::Picked(Choice::Back, _) | Response::Back) => return Next::Close,
            Some(Response::Moved) | None => {}
        }
        Next::Stay
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let rows = self.rows(&context.settings);
        let inside = page::draw(canvas, 340, "Settings", self.menu.help(&rows));
        self.menu.draw(canvas, inside, &rows);
    }
}
