//! `bankshot join`: play or watch someone else's match.

use anyhow::{Context, Result, bail};

use super::network::{self, NetworkOptions, Windowless, tell};
use crate::app;
use crate::app::screens::online::{self, OnlineScreen};
use crate::home;
use crate::net::{Invite, Online, Profile, Status, Tick};
use crate::sim::{Controller, Skill};

#[derive(clap::Args)]
pub struct Options {
    /// The code that the host gave you
    code: String,
    /// Let a bot play your seat, such as ace
    #[arg(long, value_name = "NAME", value_parser = parse_skill)]
    bot: Option<Skill>,
    /// Watch, and take no seat
    #[arg(long, conflicts_with = "bot")]
    watch: bool,
    #[command(flatten)]
    network: NetworkOptions,
}

impl Options {
    pub fn has_window(&self) -> bool {
        !self.network.json
    }
}

pub fn run(options: Options) -> Result<()> {
    let invite: Invite = options.code.parse().context("cannot join")?;
    options.network.check()?;
    match options.has_window() {
        true => run_in_window(options, invite),
        false => run_windowless(options, invite),
    }
}

fn run_in_window(options: Options, invite: Invite) -> Result<()> {
    let choices = online::Options {
        relay: Some(options.network.relay()?),
        bot: options.bot,
        is_watching: options.watch,
    };
    app::run(app::Profile::load(&[])?, None, |context| {
        let screen = OnlineScreen::join(context, choices, invite)?;
        Ok(screen.for_command(options.network.record, None))
    })
}

fn run_windowless(options: Options, invite: Invite) -> Result<()> {
    let relay = options.network.relay()?;
    let profile = Profile {
        bot: options.bot,
        ..Profile::default()
    };
    let online = Online::join(&home::data(), &relay, profile, invite, options.watch)?;
    if options.bot.is_none() && !options.watch {
        tell("With --json and no --bot, nobody drives your tank");
    }
    Windowless::new(online, network::storage(), &options.network).run(|run, tick| {
        let world = run.game.as_ref().map(|game| &game.save().world);
        let is_over = world.is_some_and(|world| world.outcome().is_some());
        // Only the host knows whether a dungeon goes on to another floor.
        if run.online.is_stopped() || world.is_some_and(|world| is_over && !world.is_real_time()) {
            return Ok(false);
        }
        match run.online.status() {
            _ if tick != Tick::Waiting || run.online.is_behind() => Ok(true),
            Status::Failed(failure) => bail!(failure.clone()),
            Status::Ended if is_over => Ok(false),
            Status::Ended => bail!("The host closed the game before the match was over."),
            _ if world.is_none() || run.online.lobby().is_playing => Ok(true),
            _ if is_over => Ok(false),
            _ => bail!("The host went back to the lobby before the match was over."),
        }
    })
}

fn parse_skill(name: &str) -> Result<Skill, String> {
    let bots = Controller::ALL
        .into_iter()
        .filter_map(|controller| match controller {
            Controller::Bot(skill) => Some((controller.name(), skill)),
            _ => None,
        });
    let named = bots
        .clone()
        .find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    let choices = || Vec::from_iter(bots.map(|(name, _)| name)).join(", ");
    named
        .map(|(_, skill)| skill)
        .ok_or_else(|| format!("choose from {}", choices()))
}
