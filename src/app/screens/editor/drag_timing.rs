//! Times the frames of a drag, for `bankshot bench`. The editor is given a pointer's events and
//! asked for frames sixty times a second, as in a window, while its threads work beside it.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, bail, ensure};
use glam::{Vec2, Vec3};

use super::Editor;
use super::control::Control;
use crate::app::pacing::FRAME_SECONDS;
use crate::app::{Context, Next, Profile, Screen};
use crate::editor::Spot;
use crate::editor::works::Work;
use crate::editor::{Subject, proof};
use crate::platform::input::{Button, InputEvent};
use crate::render::{Frame, Renderer};
use crate::sim::{Aim, Weapon};
use crate::ui::Canvas;
use crate::view::soundtrack::Soundtrack;

const FRAMES_A_LAP: f32 = 120.0;

pub struct Dragging {
    /// Each frame's parts.
    pub frames: Vec<[(&'static str, Duration); 3]>,
    /// How many places the wall took, and for how many the room was checked and the path traced.
    pub places: usize,
    pub paths: usize,
    /// From the key to the first picture of a test, and from the key to the editor's again.
    pub into_play: Duration,
    pub back: Duration,
}

/// Adds a wall to a copy of a room, and drags it in circles with a shot's path showing.
pub fn time_dragging(
    room: &str,
    (width, height): (usize, usize),
    renderer: Renderer,
    count: usize,
    mut keep: impl FnMut(&Frame, usize) -> Result<()>,
) -> Result<Dragging> {
    let home = tempfile::tempdir()?;
    let profile = Profile::load_from(home.path(), home.path(), &[])?;
    let context = &mut Context::new(profile, Soundtrack::silent);
    context.renderer = renderer;
    let path = home.path().join("rooms/room.toml");
    crate::files::write_atomically(
        &path,
        context
            .assets
            .source(Subject::Room.kind(), room)?
            .as_bytes(),
    )?;
    let mut editor = Editor::new(context, Work::open(&path)?);

    let (position, normal) = (Vec3::ZERO, Vec3::Y);
    let wall = editor.items.first().context("the palette is empty")?;
    editor.edit(
        context,
        wall.stamp
            .edits(editor.file(), Spot { position, normal }, 0),
    );
    let aim = Aim {
        pitch: 40.0,
        yaw: 30.0,
        power: 70.0,
    };
    editor
        .preview
        .follow_shots(vec![proof::shot(Weapon::SHELL_NAME, aim)]);
    editor.preview.wait_for_light(&editor.work.document);
    let mut frame = Frame::new(width, height);
    editor.draw_picture(context, &mut frame);
    let grip = editor
        .orbit
        .project(Vec3::Y * 2.0)
        .context("the wall is out of sight")?;

    let (mut frames, mut places, first_build) = (Vec::new(), 0, editor.preview.builds);
    for index in 0..count {
        let way = Vec2::from_angle(index as f32 / FRAMES_A_LAP * std::f32::consts::TAU);
        let moved = InputEvent::PointerMoved(grip + (way - Vec2::X) * height as f32 / 8.0);
        let events = [moved, InputEvent::ButtonDown(Button::Left)];
        let (began, version) = (Instant::now(), editor.work.document.version());
        for gesture in context
            .input
            .process(&events[..1 + usize::from(index == 0)], FRAME_SECONDS)
        {
            _ = editor.handle(context, gesture);
        }
        _ = editor.update(context, FRAME_SECONDS);
        let updated = began.elapsed();
        editor.draw_picture(context, &mut frame);
        let drawn = began.elapsed();
        editor.draw(context, &mut Canvas::new(&mut frame, 0));
        let done = began.elapsed();
        frames.push([
            ("edit", updated),
            ("picture", drawn - updated),
            ("interface", done - drawn),
        ]);
        places += usize::from(editor.work.document.version() != version);
        keep(&frame, index)?;
        sleep(Duration::from_secs_f32(FRAME_SECONDS).saturating_sub(began.elapsed()));
    }
    ensure!(places > 0, "the drag has missed the wall");
    let paths = editor.preview.builds - first_build;
    editor.press = None;
    editor.preview.wait_for_light(&editor.work.document);
    let began = Instant::now();
    let Next::Open(mut test) = editor.perform(context, Control::Play) else {
        bail!("the room cannot be played");
    };
    test.draw_picture(context, &mut frame);
    let into_play = began.elapsed();
    test.close(context);
    drop(test);
    _ = editor.update(context, FRAME_SECONDS);
    editor.draw_picture(context, &mut frame);
    let back = began.elapsed() - into_play;
    Ok(Dragging {
        frames,
        places,
        paths,
        into_play,
        back,
    })
}
