//! The handle that screens and commands hold: a host or a guest, joined to a network and a clock.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::chat::{Chat, ChatLine};
use super::endpoint::{Opened, Station};
use super::failure::Failure;
use super::guest::Guest;
use super::host::{Host, Knock, Plan};
use super::identity;
use super::invite::Invite;
use super::link::{Key, Route};
use super::lobby::{Lobby, MemberId, Profile, Request};
use super::relay::Relay;
use super::transport::Transport;
use crate::game::Game;
use crate::sim::{Event, World};

/// So that a flood cannot hold up a frame.
const MAX_INCOMING_PER_POLL: usize = 2048;
/// How long saying goodbye may take: with a player waiting, and with nobody waiting.
const BRIEF_FAREWELL: Duration = Duration::from_millis(300);
const FULL_FAREWELL: Duration = Duration::from_secs(10);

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
    transport: Option<Transport>,
    started: Instant,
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
        let key = identity::load_or_make(home)?;
        let public = *key.public().as_bytes();
        let station = Station::for_host(key, relay, host.port)?;
        Online::new(
            Side::Host(Box::new(host), Status::Connecting),
            station,
            public,
            None,
        )
    }

    pub fn join(
        home: &Path,
        relay: &Relay,
        profile: Profile,
        invite: Invite,
        is_watching: bool,
    ) -> Result<Online> {
        let key = identity::load_or_make(home)?;
        let public = *key.public().as_bytes();
        if public == invite.key {
            bail!(Failure::OwnCode);
        }
        let station = Station::for_guest(key, relay, &invite)?;
        let guest = Guest::new(profile, invite.secret, is_watching);
        Online::new(Side::Guest(Box::new(guest)), station, public, Some(invite))
    }

    fn new(side: Side, station: Station, key: Key, invite: Option<Invite>) -> Result<Online> {
        Ok(Online {
            side,
            transport: Some(Transport::start(station)?),
            started: Instant::now(),
            key,
            invite,
            has_relay: false,
            ticks_left: None,
        })
    }

    /// Takes in what has arrived, and sends what is due. Call it in every frame.
    pub fn poll(&mut self) {
        if let Some(opened) = self.transport.as_mut().and_then(Transport::take_opened) {
            self.open(opened);
        }
        let (now, Some(transport)) = (self.started.elapsed(), &mut self.transport) else {
            return;
        };
        for incoming in std::iter::from_fn(|| transport.receive()).take(MAX_INCOMING_PER_POLL) {
            match &mut self.side {
                Side::Host(host, Status::Connected) => host.receive(now, incoming),
                Side::Host(..) => {}
                Side::Guest(guest) => guest.receive(now, incoming),
            }
        }
        self.update();
    }

    fn update(&mut self) {
        let now = self.started.elapsed();
        match &mut self.side {
            Side::Host(host, Status::Connected) => host.update(now),
            Side::Host(..) => {}
            Side::Guest(guest) => guest.update(now),
        }
        self.send();
    }

    fn send(&mut self) {
        let outgoing = match &mut self.side {
            Side::Host(host, _) => host.take_outgoing(),
            Side::Guest(guest) => guest.take_outgoing(),
        };
        if let Some(transport) = &self.transport {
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
        self.invite
            .as_ref()
            .and(self.as_host())
            .map(|host| (self.key, host.port))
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

    /// Of the turn or the shop, if they are timed.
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
            Side::Host(host, _) => match host.tick(game) {
                true => {
                    observe(game.world(), game.events());
                    self.ticks_left = self.ticks_left.map(|ticks| ticks - 1);
                    Tick::Played
                }
                false => Tick::Waiting,
            },
        };
        // Not a bare update, which would take a long stall here for silence at the other end.
        self.poll();
        tick
    }

    /// Says goodbye, and waits until the others have all that was sent.
    pub fn finish(mut self) {
        self.close(FULL_FAREWELL);
    }

    fn close(&mut self, patience: Duration) {
        match &mut self.side {
            Side::Host(host, _) => host.close(false),
            Side::Guest(guest) => guest.close(),
        }
        self.send();
        if let Some(transport) = self.transport.take() {
            transport.close(patience);
        }
    }
}

impl Drop for Online {
    fn drop(&mut self) {
        self.close(BRIEF_FAREWELL);
    }
}
