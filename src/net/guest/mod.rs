//! A guest's side: bytes and the time come in, bytes go out.
//!
//! This file dials the host, keeps the link up and checks its messages. `play` follows the match,
//! and `prediction` runs ahead of it in the dungeon.

mod play;
mod prediction;

use std::mem;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use play::Match;
pub use prediction::Prediction;

use super::chat::{Chat, plain};
use super::failure::{Failure, Refusal};
use super::invite::Secret;
use super::limits;
use super::link::{Incoming, Lane, LinkId, Outgoing, Route};
use super::lobby::{Lobby, MemberId, Profile, Request};
use super::message::{Hello, Input, ToGuest, ToHost, decode, encode, version};
use super::online::Status;
use super::sequence::{INPUT_COPIES, Outbox};

const PING_INTERVAL: Duration = Duration::from_millis(200);
/// After this much silence the player is told, and after this much the host is called again.
const WARN_WAIT: Duration = Duration::from_secs(2);
const REDIAL_WAIT: Duration = Duration::from_secs(5);
const DIAL_INTERVAL: Duration = Duration::from_secs(1);

pub struct Guest {
    pub status: Status,
    pub lobby: Lobby,
    pub chat: Chat,
    /// Known once the host has let this guest in.
    pub me: Option<MemberId>,
    pub route: Option<Route>,
    secret: Option<Secret>,
    profile: Profile,
    is_watching: bool,
    now: Duration,
    outgoing: Vec<Outgoing>,

    link: Option<LinkId>,
    /// The host has answered the greeting on this link.
    is_welcome: bool,
    is_dialling: bool,
    dial_due: Duration,
    heard_at: Duration,
    ping_due: Duration,
    /// Smoothed. Unlike the route's ping, it includes the wait for each machine's next frame.
    round_trip: Option<Duration>,

    inputs: Outbox<Input>,
    playing: Option<Match>,
    /// The host has played all the ticks that it was to.
    is_at_limit: bool,
}

impl Guest {
    pub fn new(profile: Profile, secret: Option<Secret>, is_watching: bool) -> Guest {
        Guest {
            status: Status::Connecting,
            lobby: Lobby::default(),
            chat: Chat::default(),
            me: None,
            route: None,
            secret,
            profile,
            is_watching,
            now: Duration::ZERO,
            outgoing: Vec::new(),
            link: None,
            is_welcome: false,
            is_dialling: false,
            dial_due: Duration::ZERO,
            heard_at: Duration::ZERO,
            ping_due: Duration::ZERO,
            round_trip: None,
            inputs: Outbox::new(0, INPUT_COPIES),
            playing: None,
            is_at_limit: false,
        }
    }

    pub fn receive(&mut self, now: Duration, incoming: Incoming) {
        self.now = now;
        match incoming {
            Incoming::Opened(link, _) if self.status.is_final() => {
                self.outgoing.push(Outgoing::Close(link))
            }
            _ if self.status.is_final() => {}
            Incoming::Opened(link, _) => self.send_hello(link),
            Incoming::DialFailed(failure) => {
                (self.is_dialling, self.dial_due) = (false, now + DIAL_INTERVAL);
                if self.me.is_none() && now >= limits::CONNECT_WAIT {
                    self.stop(Status::Failed(failure));
                }
            }
            Incoming::Message(link, bytes) if self.link == Some(link) => {
                if let Err(fault) = self.handle_message(&bytes) {
                    self.reject_host(&fault);
                }
            }
            Incoming::Route(link, route) if self.link == Some(link) => self.route = Some(route),
            Incoming::Closed(link) if self.link == Some(link) => {
                (self.link, self.is_welcome) = (None, false)
            }
            _ => {}
        }
    }

    /// Does what has fallen due. Call it after all that has arrived is received.
    pub fn update(&mut self, now: Duration) {
        self.now = now;
        if self.status.is_final() {
            return;
        }
        let silence = now.saturating_sub(self.heard_at);
        match self.me {
            Some(_) if silence >= limits::RECONNECT_WAIT => {
                return self.stop(Status::Failed(Failure::HostLost));
            }
            Some(_) if self.is_welcome && silence < WARN_WAIT => self.status = Status::Connected,
            Some(_) => self.status = Status::Reconnecting,
            // A dial that fails says why. This is for a host that picks up and says nothing.
            None if silence >= limits::CONNECT_WAIT * 2 => {
                return self.stop(Status::Failed(Failure::BadHost("no answer".to_owned())));
            }
            None => {}
        }
        if (self.link.is_none() || silence >= REDIAL_WAIT)
            && !self.is_dialling
            && now >= self.dial_due
        {
            self.is_dialling = true;
            self.outgoing.push(Outgoing::Dial);
        }
        if now >= self.ping_due {
            self.ping_due = now + PING_INTERVAL;
            self.send(Lane::Datagram, &ToHost::Ping(now.as_millis() as u32));
        }
        if self.is_welcome && self.inputs.is_due(now) {
            self.send_inputs();
        }
    }

    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        mem::take(&mut self.outgoing)
    }

    pub fn request(&mut self, request: Request) {
        let request = match request {
            Request::Say(text) => Request::Say(plain(&text, limits::MAX_CHAT_CHARS)),
            Request::Rename(name) => {
                self.profile.name = plain(&name, limits::MAX_NAME_CHARS);
                Request::Rename(self.profile.name.clone())
            }
            other => other,
        };
        if matches!(request, Request::Sit | Request::Watch) && self.lobby.is_open() {
            self.is_watching = request == Request::Watch;
        }
        if self.is_welcome {
            self.send(Lane::Stream, &ToHost::Request(request));
        }
    }

    pub fn close(&mut self) {
        self.stop(Status::Ended);
    }

    pub fn stop(&mut self, status: Status) {
        if self.is_welcome {
            self.send(Lane::Stream, &ToHost::Goodbye);
        }
        self.outgoing.extend(self.link.take().map(Outgoing::Close));
        (self.status, self.is_welcome) = (status, false);
    }

    fn reject_host(&mut self, fault: &anyhow::Error) {
        let fault = plain(&format!("{fault:#}"), limits::MAX_CHAT_CHARS);
        self.playing = None;
        self.stop(Status::Failed(Failure::BadHost(fault)));
    }

    fn send_hello(&mut self, link: LinkId) {
        self.outgoing
            .extend(self.link.replace(link).map(Outgoing::Close));
        (self.is_dialling, self.is_welcome) = (false, false);
        self.dial_due = self.now + REDIAL_WAIT;
        let hello = Hello {
            version: version(),
            secret: self.secret,
            profile: self.profile.clone(),
            is_watching: self.is_watching,
            resume: self.playing.as_ref().and_then(Match::resume_point),
        };
        self.send(Lane::Stream, &ToHost::Hello(hello));
    }

    /// An error says what the host sent.
    fn handle_message(&mut self, bytes: &[u8]) -> Result<()> {
        ensure!(
            bytes.len() <= limits::MAX_HOST_MESSAGE_BYTES,
            "a message that is too large"
        );
        let message = decode(bytes).context("a message that cannot be read")?;
        if self.is_welcome
            || self.status == Status::Knocking
            || !matches!(message, ToGuest::Pong(_))
        {
            self.heard_at = self.now;
        }
        match message {
            ToGuest::Refused(Refusal::Version(theirs)) => {
                let theirs = plain(&theirs, limits::MAX_LABEL_CHARS);
                self.stop(Status::Failed(Failure::Refused(Refusal::Version(theirs))));
            }
            ToGuest::Refused(refusal) => self.stop(Status::Failed(Failure::Refused(refusal))),
            ToGuest::End { is_at_limit } => {
                self.is_at_limit = is_at_limit;
                self.stop(Status::Ended);
            }
            ToGuest::Knocking => (self.status, self.me) = (Status::Knocking, None),
            ToGuest::Welcome { me, next_input } => {
                (self.me, self.is_welcome, self.status) = (Some(me), true, Status::Connected);
                self.inputs = Outbox::new(checked_number(next_input)?, INPUT_COPIES);
                if let Some(playing) = &mut self.playing {
                    playing.forget_inputs();
                }
            }
            ToGuest::Pong(sent) => {
                let millis = (self.now.as_millis() as u32).wrapping_sub(sent);
                let sample = Duration::from_millis(millis.into()).min(Duration::from_secs(1));
                self.round_trip =
                    Some(self.round_trip.map_or(sample, |old| (old * 7 + sample) / 8));
            }
            // A datagram may overtake the welcome, and the stream will bring what it held.
            _ if !self.is_welcome => {}
            ToGuest::Lobby(lobby) => self.lobby = lobby.checked()?,
            ToGuest::Chat(line) => self.chat.add(line),
            ToGuest::Start(start) => self.start(start)?,
            ToGuest::Entries(batch) => {
                if let Some(playing) = &mut self.playing {
                    playing.accept(batch)?;
                }
            }
        }
        Ok(())
    }

    fn send_inputs(&mut self) {
        let (new, recent) = self.inputs.flush(self.now);
        if !recent.items.is_empty() && self.playing.as_ref().is_some_and(Match::is_predicted) {
            self.send(Lane::Datagram, &ToHost::Inputs(recent));
        }
        if !new.items.is_empty() {
            self.send(Lane::Stream, &ToHost::Inputs(new));
        }
    }

    fn send(&mut self, lane: Lane, message: &ToHost) {
        let bytes = encode(message);
        if let Some(link) = self.link.filter(|_| lane.carries(&bytes)) {
            self.outgoing.push(Outgoing::Send(link, lane, bytes));
        }
    }
}

/// So that counting on from it cannot overflow.
fn checked_number(number: u64) -> Result<u64> {
    ensure!(
        number < 1 << 48,
        "a number beyond all that play could reach"
    );
    Ok(number)
}
