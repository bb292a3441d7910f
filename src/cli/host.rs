//! `bankshot host`: a match that others join with a code.

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;

use super::match_options::MatchOptions;
use super::network::{self, NetworkOptions, Windowless, tell};
use crate::app;
use crate::app::screens::online::{self, OnlineScreen};
use crate::assets::Assets;
use crate::game::Game;
use crate::home;
use crate::net::{self, MemberId, Online, Plan, Profile, Settings, Status, Tick};
use crate::sim::{Controller, Save, Skill};
use crate::storage::{Slot, Storage};

/// How long a match that is hosted again waits for its players, before bots stand in.
const RETURN_WAIT: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    network: NetworkOptions,
    /// Stop after this many ticks, at 60 to the second
    #[arg(long, value_name = "N")]
    max_ticks: Option<u64>,
    /// Pass a turn that lasts longer than this
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(Settings::MIN_TURN_SECONDS as i64..=Settings::MAX_TURN_SECONDS as i64))]
    turn_seconds: Option<u32>,
    /// Host the newest unfinished network match again, with the same code and seats
    #[arg(long, conflicts_with_all = ["mode", "players", "teams", "tanks", "seed", "room", "blocks", "rounds", "wind", "floor", "puzzle", "campaign", "code", "turn_seconds"])]
    resume: bool,
    /// With --json, go on when a dungeon's floor ends: down if it is won, or else from its checkpoint
    #[arg(long, requires = "json")]
    keep_going: bool,
    #[command(flatten)]
    game: MatchOptions,
}

impl Options {
    pub fn has_window(&self) -> bool {
        !self.network.json
    }

    /// With the slot of a save that is taken up.
    fn plan(
        &self,
        assets: &mut Assets,
        storage: &mut Storage,
        first: Controller,
    ) -> Result<(Plan, Slot)> {
        if self.resume {
            let (save, slot) = newest_hosted(storage)?;
            return Ok((Plan::Again(save), slot));
        }
        let (world, remote) = self.game.hosted_world(assets, first)?;
        Ok((
            Plan::Match {
                world,
                remote,
                turn_seconds: self.turn_seconds,
            },
            Slot::default(),
        ))
    }
}

pub fn run(options: Options) -> Result<()> {
    options.network.check()?;
    match options.has_window() {
        true => run_in_window(options),
        false => run_windowless(options),
    }
}

fn run_in_window(options: Options) -> Result<()> {
    let mut profile = app::Profile::load(&options.game.packs)?;
    let (plan, slot) =
        options.plan(&mut profile.assets, &mut profile.storage, Controller::Human)?;
    let choices = online::Options {
        relay: Some(options.network.relay()?),
        ..Default::default()
    };
    app::run(profile, None, |context| {
        let screen = OnlineScreen::host(context, choices, plan, slot)?;
        Ok(screen.for_command(options.network.record, options.max_ticks))
    })
}

fn run_windowless(options: Options) -> Result<()> {
    let (mut assets, mut storage) = (options.game.load_assets()?, network::storage());
    let (plan, mut slot) =
        options.plan(&mut assets, &mut storage, Controller::Bot(Skill::Gunner))?;
    assets.report_notices()?;
    let relay = options.network.relay()?;
    let mut online = Online::host(&home::data(), &relay, Profile::default(), plan)?;
    ensure!(
        online.lobby().place_of(MemberId::HOST).is_none(),
        "`host --json` has no keyboard: give it bots and `remote` players, or leave out --json"
    );
    if let Some(ticks) = options.max_ticks {
        online.stop_at(ticks);
    }
    wait_for_invite(&mut online)?;

    let give_up = Instant::now() + RETURN_WAIT;
    Windowless::new(online, storage, &options.network).run(|run, tick| {
        let Some(game) = &mut run.game else {
            if options.resume && Instant::now() >= give_up && !run.online.lobby().is_playing {
                run.online.start_now()?;
            }
            return Ok(true);
        };
        let world = game.world();
        let is_over = world.outcome().is_some();
        let goes_on =
            !run.online.is_stopped() && (!is_over || options.keep_going && world.is_real_time());
        if (tick == Tick::Played && net::is_save_due(game)) || !goes_on {
            run.storage.store(&mut slot, game.save());
        }
        if is_over && goes_on {
            go_on(game, &mut assets)?;
        }
        ensure!(run.online.lobby().is_playing, "the match could not go on");
        Ok(goes_on)
    })
}

fn wait_for_invite(online: &mut Online) -> Result<()> {
    loop {
        online.poll();
        if let Status::Failed(failure) = online.status() {
            bail!(failure.clone());
        }
        if let Some(invite) = online.invite() {
            writeln!(
                stdout(),
                r#"{{"tick":0,"event":"invite","code":"{invite}"}}"#
            )?;
            if !online.lobby().is_playing {
                tell("Waiting for players");
            }
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn go_on(game: &mut Game, assets: &mut Assets) -> Result<()> {
    match game.world().outcome().and_then(|outcome| outcome.winner) {
        Some(_) => game.descend(|setup| assets.dungeon(setup))?,
        None => game.continue_run(),
    }
    Ok(())
}

fn newest_hosted(storage: &mut Storage) -> Result<(Save, Slot)> {
    let hosted = online::hosted_matches(storage.unfinished().to_vec());
    let saves = storage.data().join("saves");
    let newest = hosted.first().with_context(|| {
        format!(
            "{} has no unfinished match that was hosted here",
            saves.display()
        )
    })?;
    storage.resume(&newest.entry)
}
