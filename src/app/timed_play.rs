//! Times the frames of real play, in a real window, for `bankshot bench`.

use std::time::Duration;

use anyhow::{Result, ensure};

use super::profile::Profile;
use super::run::run_until;
use super::screens::game_screen;
use super::session::Session;
use crate::game::Game;
use crate::render::{QualityLevel, Renderer};

/// Plays a game with the default settings and a fixed quality, leaving the player's files alone.
/// Gives each frame's parts: the simulation with the bots, the picture, the interface and the window.
pub fn time_frames(
    game: Game,
    size: (usize, usize),
    (renderer, quality): (Renderer, QualityLevel),
    count: usize,
) -> Result<Vec<[(&'static str, Duration); 4]>> {
    let home = tempfile::tempdir()?;
    let mut profile = Profile::load_from(home.path(), home.path(), &[])?;
    profile.settings.quality = quality;
    profile.settings.lower_resolution_when_slow = false;
    let mut frames = Vec::new();
    run_until(
        profile,
        Some(size),
        |context| {
            context.renderer = renderer;
            Ok(game_screen(context, Session::unkept(game), None))
        },
        |timings| {
            frames.push([
                ("update", timings.update),
                ("picture", timings.picture),
                ("interface", timings.interface),
                ("window", timings.present),
            ]);
            frames.len() == count
        },
    )?;
    ensure!(frames.len() == count, "the window was closed too soon");
    Ok(frames)
}
