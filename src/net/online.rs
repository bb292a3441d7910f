//! The handle that screens and commands hold: a host or a guest, joined to a network and a clock.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::chat::{Chat, ChatLine};
use super::endpoint::EndpointConfig;
use super::failure::Failure;
use super::guest::Guest;
use super::host::{Host, Knock, Plan};
use super::identity;
use super::invite::Invite;
use super::link::{Key, Opened, Route, Transport};
use super::lobby::{Lobby, MemberId, Profile, Request};
use super::quic::Quic;
use super::relay::Relay;
use crate::game::Game;
use crate::sim::{Event, TICKS_PER_SECOND, World};

/// So that a flood cannot hold up a frame.
const MAX_INCOMING_PER_POLL: usize = 2048;
/// How long saying goodbye may take: with a player waiting, and with nobody waiting.
const BRIEF_GOODBYE: Duration = Duration::from_millis(300);
const FULL_GOODBYE: Duration = Duration::from_secs(10);
/// A dungeon's checkpoints are far apart, and a host that dies takes everyone back to its last save.
const REAL_TIME_SAVE_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Connecting,
    /// The host has been asked to let this guest in.
    Knocking,
    Connected,
    Reconnecting,
    /// The host closed the game. Ticks that had arrived can still be played.
    Ended,
    Failed(Failure),
}

impl Status {
    pub fn is_final(&self) -> bool {
        matches!(self, Status::Ended | Status::Failed(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tick {
    Played,
    /// The host's next tick has not come, or the match is over.
    Waiting,
    /// A guest's world was replaced: by a new floor, a checkpoint or a repair.
    Jumped,
}

impl Tick {
    pub(super) fn played_if(is_played: bool) -> Tick {
        if is_played {
            Tick::Played
        } else {
            Tick::Waiting
        }
    }
}

/// Is shown each tick that the host has confirmed: the world after it, and what happened.
pub type Observer<'a> = &'a mut dyn FnMut(&World, &[Event]);

enum Side {
    Host(Box<Host>, Status),
    Guest(Box<Guest>),
}

/// Nothing here waits for the network. Dropping it says goodbye.
pub struct Online {
    side: Side,
    /// None once it is closed.
    transport: Option<Box<dyn Transport>>,
    key: Key,
    invite: Option<Invite>,
    has_relay: bool,
    /// How many more ticks a host is to play.
    ticks_left: Option<u64>,
}

impl Online {
    /// `home` holds the player's key.
    pub fn host(home: &Path, relay: &Relay, profile: Profile, plan: Plan) -> Result<Online> {
        let secret = identity::random_number().to_le_bytes();
        let host = Host::new(profile, plan, secret, identity::random_number())?;
        let config = EndpointConfig::for_host(identity::load_or_make(home)?, relay, host.port)?;
        let side = Side::Host(Box::new(host), Status::Connecting);
        Online::new(side, config, None)
    }

    pub fn join(
        home: &Path,
        relay: &Relay,
        profile: Profile,
        invite: Invite,
        is_watching: bool,
    ) -> Result<Online> {
        let config = EndpointConfig::for_guest(identity::load_or_make(home)?, relay, &invite)?;
        ensure!(config.public_key() != invite.key, Failure::OwnCode);
        let guest = Guest::new(profile, invite.secret, is_watching);
        Online::new(Side::Guest(Box::new(guest)), config, Some(invite))
    }

    fn new(side: Side, config: EndpointConfig, invite: Option<Invite>) -> Result<Online> {
        let key = config.public_key();
        let transport: Box<dyn Transport> = match &invite {
            #[cfg(test)]
            invite if !super::relay::is_trial() => {
                let host = invite.as_ref().map_or(key, |invite| invite.key);
                Box::new(super::memory::Memory::start(key, host))
            }
            _ => Box::new(Quic::start(config)?),
        };
        Ok(Online {
            side,
            transport: Some(transport),
            key,
            invite,
            has_relay: false,
            ticks_left: None,
        })
    }

    /// Takes in what has arrived, and sends what is due. Call it in every frame.
    pub fn poll(&mut self) {
        if let Some(opened) = self.transport.as_mut().and_then(|it| it.take_opened()) {
            self.open(opened);
        }
        let Some(transport) = &mut self.transport else {
            return;
        };
        let now = transport.now();
        let arrived = std::iter::from_fn(|| transport.receive()).take(MAX_INCOMING_PER_POLL);
        match &mut self.side {
            Side::Host(host, Status::Connected) => {
                arrived.for_each(|incoming| host.receive(now, incoming));
                host.update(now);
            }
            Side::Host(..) => arrived.for_each(drop),
            Side::Guest(guest) => {
                arrived.for_each(|incoming| guest.receive(now, incoming));
                guest.update(now);
            }
        }
        self.send();
    }

    fn send(&mut self) {
        let outgoing = match &mut self.side {
            Side::Host(host, _) => host.take_outgoing(),
            Side::Guest(guest) => guest.take_outgoing(),
        };
        if let Some(transport) = &mut self.transport {
            transport.send(outgoing);
        }
    }

    fn open(&mut self, opened: Result<Opened, Failure>) {
        match (&mut self.side, opened) {
            (Side::Host(_, status), Err(failure)) => *status = Status::Failed(failure),
            (Side::Guest(guest), Err(failure)) => guest.stop(Status::Failed(failure)),
            (Side::Guest(_), Ok(_)) => {}
            (Side::Host(host, status), Ok(opened)) => {
                if let Some(url) = opened.dead_relay {
                    let cause = Failure::RelayUnreachable(url).cause();
                    let advice = "Only players on this network can join. Check your connection, or choose another relay.";
                    host.chat.notify(format!("{cause} {advice}"));
                }
                (*status, host.port, self.has_relay) =
                    (Status::Connected, opened.port, opened.relay.is_some());
                self.invite = Some(Invite::new(
                    self.key,
                    Some(host.secret),
                    opened.relay,
                    opened.addresses,
                ));
            }
        }
    }

    pub fn status(&self) -> &Status {
        match &self.side {
            Side::Host(_, status) => status,
            Side::Guest(guest) => &guest.status,
        }
    }

    pub fn is_host(&self) -> bool {
        self.as_host().is_some()
    }

    /// Whether this player may change the lobby's settings and places now.
    pub fn can_arrange(&self) -> bool {
        self.is_host() && self.lobby().is_open()
    }

    fn as_host(&self) -> Option<&Host> {
        match &self.side {
            Side::Host(host, _) => Some(host),
            Side::Guest(_) => None,
        }
    }

    fn as_host_mut(&mut self) -> Result<&mut Host> {
        match &mut self.side {
            Side::Host(host, _) => Ok(host),
            Side::Guest(_) => bail!("only the host can do that"),
        }
    }

    /// A host has one once it is connected.
    pub fn invite(&self) -> Option<&Invite> {
        self.invite.as_ref()
    }

    /// Whether players from other networks can reach this host.
    pub fn has_relay(&self) -> bool {
        self.has_relay
    }

    /// The key and the port for a host to advertise on the local network.
    pub fn local_endpoint(&self) -> Option<(Key, u16)> {
        let host = self.as_host().filter(|_| self.invite.is_some())?;
        Some((self.key, host.port))
    }

    /// Lets those who have no code knock.
    pub fn set_listed(&mut self, is_listed: bool) {
        if let Ok(host) = self.as_host_mut() {
            host.is_listed = is_listed;
        }
    }

    pub fn knocks(&self) -> Vec<Knock> {
        self.as_host().map(Host::knocks).unwrap_or_default()
    }

    /// Until a guest is let in, this is nobody in the lobby.
    pub fn me(&self) -> MemberId {
        match &self.side {
            Side::Host(..) => MemberId::HOST,
            Side::Guest(guest) => guest.me.unwrap_or(MemberId(u32::MAX)),
        }
    }

    pub fn lobby(&self) -> &Lobby {
        match &self.side {
            Side::Host(host, _) => &host.lobby,
            Side::Guest(guest) => &guest.lobby,
        }
    }

    fn chat(&mut self) -> &mut Chat {
        match &mut self.side {
            Side::Host(host, _) => &mut host.chat,
            Side::Guest(guest) => &mut guest.chat,
        }
    }

    /// The new lines, those that tell who came and went among them.
    pub fn take_chat(&mut self) -> Vec<ChatLine> {
        self.chat().take_lines()
    }

    /// Who came and went, and what this player alone should know.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.chat().take_notices()
    }

    /// A guest's way to the host.
    pub fn route(&self) -> Option<Route> {
        match &self.side {
            Side::Host(..) => None,
            Side::Guest(guest) => guest.route,
        }
    }

    /// Of the turn, the shop or the choice of an upgrade, if it is timed.
    pub fn seconds_left(&self) -> Option<u32> {
        match &self.side {
            Side::Host(host, _) => host.seconds_left(),
            Side::Guest(guest) => guest.seconds_left(),
        }
    }

    /// One that is not allowed is ignored.
    pub fn request(&mut self, request: Request) {
        match &mut self.side {
            Side::Host(host, _) => host.request(request),
            Side::Guest(guest) => guest.request(request),
        }
        self.send();
    }

    /// Starts a match that was made from the lobby's setup. It comes out of `take_game`.
    pub fn start(&mut self, world: World) -> Result<()> {
        self.as_host_mut()?.start(world)?;
        self.send();
        Ok(())
    }

    /// Starts a planned match without waiting for those who are missing.
    pub fn start_now(&mut self) -> Result<()> {
        self.as_host_mut()?.start_now()?;
        self.send();
        Ok(())
    }

    /// Has a host close the game after playing this many ticks.
    pub fn stop_at(&mut self, ticks: u64) {
        self.ticks_left = Some(ticks);
    }

    /// Whether a guest has ticks that have arrived and are not played yet.
    pub fn is_behind(&self) -> bool {
        matches!(&self.side, Side::Guest(guest) if guest.is_behind())
    }

    /// Whether the host has stopped at its limit, and every tick up to there has been played.
    pub fn is_stopped(&self) -> bool {
        match &self.side {
            Side::Host(_, status) => *status == Status::Ended,
            Side::Guest(guest) => guest.is_stopped(),
        }
    }

    /// A match that has begun, which replaces any other.
    pub fn take_game(&mut self) -> Option<Game> {
        match &mut self.side {
            Side::Host(host, _) => host.take_game(),
            Side::Guest(guest) => guest.take_game(),
        }
    }

    /// How fast ticks should fall due, where 1 is real time.
    pub fn speed(&self) -> f32 {
        match &self.side {
            Side::Host(..) => 1.0,
            Side::Guest(guest) => guest.speed(),
        }
    }

    /// Takes the place of `Game::tick`.
    pub fn tick(&mut self, game: &mut Game) -> Tick {
        self.tick_observed(game, &mut |_, _| {})
    }

    pub fn tick_observed(&mut self, game: &mut Game, observe: Observer) -> Tick {
        let tick = match &mut self.side {
            Side::Guest(guest) => guest.tick(game, observe),
            Side::Host(host, status) if self.ticks_left == Some(0) => {
                host.close(true);
                *status = Status::Ended;
                Tick::Waiting
            }
            Side::Host(host, _) => {
                let is_played = host.tick(game);
                if is_played {
                    observe(game.world(), game.events());
                    self.ticks_left = self.ticks_left.map(|ticks| ticks - 1);
                }
                Tick::played_if(is_played)
            }
        };
        // What has arrived is read first, or a long stall here would be taken for silence there.
        self.poll();
        tick
    }

    /// Says goodbye, and waits until the others have all that was sent.
    pub fn finish(mut self) {
        self.close(FULL_GOODBYE);
    }

    fn close(&mut self, timeout: Duration) {
        match &mut self.side {
            Side::Host(host, _) => host.close(false),
            Side::Guest(guest) => guest.close(),
        }
        self.send();
        if let Some(transport) = self.transport.take() {
            transport.close(timeout);
        }
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        self.close(BRIEF_GOODBYE);
    }
}

/// Whether a network match should be stored after the tick that was just played. The first counts,
/// so that a host that dies at any time can host the match again.
pub fn is_save_due(game: &Game) -> bool {
    let world = game.world();
    game.is_save_point()
        || world.tick == 1
        || (world.is_real_time() && world.tick.is_multiple_of(REAL_TIME_SAVE_TICKS))
}
