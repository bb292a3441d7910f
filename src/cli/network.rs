//! What `host` and `join` share: their options, and playing a network match with no window.

use std::collections::BTreeMap;
use std::io::{Write, stderr, stdout};
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::events::write_events;
use crate::assets::printable;
use crate::game::Game;
use crate::net::{MemberId, Online, Relay, Route, Status, Tick};
use crate::platform::signals::Signals;
use crate::sim::TICK_SECONDS;
use crate::storage::Storage;
use crate::{app, files, home};

/// After a longer stall, time goes on from where it stopped.
const MAX_STEP_SECONDS: f32 = 0.25;
/// A route is told when it has lasted this long, since most begin at the relay.
const STEADY_ROUTE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct NetworkOptions {
    /// Print each event as a line of JSON, with no window
    #[arg(long)]
    pub json: bool,
    /// Write the match's replay to this file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Use this relay, in place of the public ones
    #[arg(long, value_name = "URL", value_parser = Relay::parse)]
    relay: Option<Relay>,
    /// Use no relay, so that only players on one network can meet
    #[arg(long, conflicts_with = "relay")]
    lan: bool,
}

impl NetworkOptions {
    /// As the command line says, or else the settings.
    pub fn relay(&self) -> Result<Relay> {
        let given = self.relay.clone().or(self.lan.then_some(Relay::None));
        given.map_or_else(app::Profile::relay, Ok)
    }

    /// A file that cannot be written is refused before anyone is kept waiting.
    pub fn check(&self) -> Result<()> {
        match &self.record {
            Some(path) if path.is_dir() => bail!("cannot write {}: it is a folder", path.display()),
            Some(path) if !path.exists() || path.is_file() => files::ensure_writable(path),
            _ => Ok(()),
        }
    }
}

pub fn tell(notice: &str) {
    let _ = writeln!(stderr(), "bankshot: {}", printable(notice));
}

/// A network game that runs in real time, with its events on standard output.
pub struct Windowless {
    pub online: Online,
    pub game: Option<Game>,
    pub storage: Storage,
    record: Option<PathBuf>,
    last_frame: Instant,
    spare_ticks: f32,
    told_status: Status,
    /// Whether each member is relayed, and when to tell that, unless it has been told.
    routes: BTreeMap<MemberId, (bool, Option<Instant>)>,
}

impl Windowless {
    pub fn new(online: Online, storage: Storage, options: &NetworkOptions) -> Windowless {
        Windowless {
            online,
            game: None,
            storage,
            record: options.record.clone(),
            last_frame: Instant::now(),
            spare_ticks: 0.0,
            told_status: Status::Connecting,
            routes: BTreeMap::new(),
        }
    }

    /// Plays until `goes_on` says not to. That is asked before every tick, with the last one's result.
    pub fn run(
        mut self,
        mut goes_on: impl FnMut(&mut Windowless, Tick) -> Result<bool>,
    ) -> Result<()> {
        let signals = Signals::catch()?;
        let mut tick = Tick::Waiting;
        let played = loop {
            match goes_on(&mut self, tick) {
                Ok(true) if !signals.has_come() => {}
                ended => break ended.map(drop),
            }
            tick = match self.next_tick() {
                Ok(tick) => tick,
                Err(error) => break Err(error),
            };
        };
        self.online.finish();
        drop(self.storage);
        if let (Some(path), Some(game)) = (&self.record, &self.game) {
            files::write_atomically(path, &game.recording().to_bytes()?)
                .context("cannot record the match")?;
        }
        played
    }

    /// Waits for it to fall due, and plays it if there is one.
    fn next_tick(&mut self) -> Result<Tick> {
        while self.spare_ticks < 1.0 {
            let speed = self.online.speed();
            sleep(Duration::from_secs_f32(
                (1.0 - self.spare_ticks) * TICK_SECONDS / speed,
            ));
            let now = Instant::now();
            let seconds = (now - self.last_frame).as_secs_f32().min(MAX_STEP_SECONDS);
            (self.last_frame, self.spare_ticks) =
                (now, self.spare_ticks + seconds * speed / TICK_SECONDS);
            self.poll();
        }
        self.spare_ticks -= 1.0;
        let Some(game) = &mut self.game else {
            return Ok(Tick::Waiting);
        };
        let (mut out, mut printed) = (stdout().lock(), Ok(()));
        let tick = self.online.tick_observed(game, &mut |world, events| {
            if printed.is_ok() {
                printed = write_events(&mut out, world, events);
            }
        });
        let is_due = tick == Tick::Played && game.is_save_point();
        if let Some(path) = self.record.clone().filter(|_| is_due) {
            let recording = game.recording().clone();
            self.storage
                .write_later("The recording", path, move |path| {
                    files::write_atomically(path, &recording.to_bytes()?).map(|()| None)
                });
        }
        match printed {
            // Others are playing, so the match goes on when its reader leaves.
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(tick),
        }
    }

    fn poll(&mut self) {
        self.online.poll();
        if let Some(game) = self.online.take_game() {
            self.game = Some(game);
        }
        let said = (self.online.take_chat().into_iter())
            .filter(|line| line.from.is_some())
            .map(|line| format!("<{}> {}", line.name, line.text));
        self.storage.expire_saves();
        let notices = [
            self.online.take_notices(),
            self.storage.take_notices(),
            said.collect(),
        ];
        notices.iter().flatten().for_each(|notice| tell(notice));
        let status = self.online.status().clone();
        match (&self.told_status, &status) {
            (Status::Connected, Status::Reconnecting) => tell("The host is silent; trying again"),
            (Status::Reconnecting, Status::Connected) => tell("The host is back"),
            _ => {}
        }
        self.told_status = status;
        self.tell_routes();
    }

    /// A host tells everyone's, and a guest its own.
    fn tell_routes(&mut self) {
        let (online, now) = (&self.online, Instant::now());
        let members = online.lobby().members.iter();
        let known = std::mem::take(&mut self.routes);
        for member in members.filter(|member| online.is_host() || member.id == online.me()) {
            let Some(Route {
                ping_ms,
                is_relayed,
            }) = member.route
            else {
                continue;
            };
            let mut due = match known.get(&member.id) {
                Some(&(was_relayed, due)) if was_relayed == is_relayed => due,
                _ => Some(now + STEADY_ROUTE),
            };
            if due.take_if(|due| now >= *due).is_some() {
                let way = if is_relayed { "relayed" } else { "direct" };
                tell(&format!("{}: {way}, {ping_ms} ms", member.name));
            }
            self.routes.insert(member.id, (is_relayed, due));
        }
    }
}

pub fn storage() -> Storage {
    Storage::new(&home::data())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use crate::cli::CommandLine;

    /// The game's own command line, in a build that can trust a relay's self-signed certificate, as
    /// no player's does. tests/network/trials.sh plays through it, and so does CI, on loopback.
    #[test]
    #[ignore = "needs TRIAL_ARGUMENTS; .ci/run runs it"]
    fn trial_peer() {
        let arguments = std::env::var("TRIAL_ARGUMENTS").expect("TRIAL_ARGUMENTS is set");
        let command_line =
            CommandLine::parse_from(["bankshot"].into_iter().chain(arguments.split(' ')));
        command_line.run().unwrap();
    }
}
