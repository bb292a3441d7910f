//! `bankshot play`, and `bankshot` alone.

use std::path::PathBuf;

use anyhow::Result;

use super::match_options::MatchOptions;
use crate::app::screens::{Title, game_screen};
use crate::app::{self, Profile, Session};
use crate::game::Game;
use crate::sim::{Controller, Skill};
use crate::storage::{Slot, shared};
use crate::view::camera::CameraMode;

#[derive(clap::Args)]
pub struct Options {
    /// The camera to start with [default: as in the settings]
    #[arg(long, value_enum)]
    camera: Option<CameraMode>,
    /// The window's size, such as 1280x720 [default: as in the settings]
    #[arg(long, value_name = "WxH", value_parser = super::parse_size)]
    size: Option<(usize, usize)>,
    /// Write the match's replay to this file after every shot
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    game: MatchOptions,
}

pub fn run(options: Options) -> Result<()> {
    let mut profile = Profile::load(&options.game.packs)?;
    let players = [Controller::Human, Controller::Bot(Skill::Gunner)];
    let world = options.game.world(&mut profile.assets, players)?;
    let code = options.game.code()?;

    app::run(profile, options.size, |context| {
        if let Some(code) = &code {
            context.report(shared::keep(context.storage.data(), code));
        }
        let game = Game::new(context.settings.personalised_world(world));
        let slot = match options.record {
            Some(path) => Slot::recording_to(path, game.recording())?,
            None => Slot::default(),
        };
        Ok(game_screen(
            context,
            Session::kept_in(game, slot),
            options.camera,
        ))
    })
}

/// What `bankshot` alone does.
pub fn menu() -> Result<()> {
    app::run(Profile::load(&[])?, None, |_| {
        Ok(Box::new(Title::default()))
    })
}
