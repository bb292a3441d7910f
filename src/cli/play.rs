//! `bankshot play`, and `bankshot` alone.

use std::path::PathBuf;

use anyhow::Result;

use super::match_options::MatchOptions;
use crate::app::screens::{Battle, DungeonScreen, Title};
use crate::app::{self, Profile, Slot};
use crate::sim::{Controller, Recording, Skill};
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
    app::run(profile, options.size, |context| {
        let slot = match options.record {
            Some(path) => Slot::recording_to(path, &Recording::new(&world))?,
            None => Slot::default(),
        };
        if world.is_real_time() {
            let camera = options.camera.unwrap_or(CameraMode::TopDown);
            let screen = DungeonScreen::new(context, world).seen_from(camera);
            return Ok(Box::new(screen.kept_in(slot)));
        }
        let mut battle = Battle::new(context, world).kept_in(slot);
        if let Some(camera) = options.camera {
            battle = battle.seen_from(camera);
        }
        Ok(Box::new(battle))
    })
}

/// What `bankshot` alone does.
pub fn menu() -> Result<()> {
    app::run(Profile::load(&[])?, None, |_| {
        Ok(Box::new(Title::default()))
    })
}
