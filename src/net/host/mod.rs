//! The host's side: bytes and the time come in, bytes go out. It never waits for a guest.
//!
//! This file keeps the members and handles their messages. `admission` decides who comes in, `plan`
//! sets out the first lobby, `play` runs the match, and `feed` sends it.

mod admission;
mod feed;
mod plan;
mod play;

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::time::Duration;

pub use admission::Knock;
use admission::Stranger;
pub use plan::Plan;
use plan::Planned;
use play::Match;

use super::chat::{Chat, ChatLine, plain};
use super::failure::Refusal;
use super::invite::Secret;
use super::limits::{self, TokenBucket};
use super::link::{Incoming, Key, Lane, LinkId, Outgoing, Route};
use super::lobby::{Lobby, MemberId, Presence, Profile, Request};
use super::message::{Input, MatchId, ToGuest, ToHost, decode, encode};
use super::sequence::Inbox;
use crate::game::Game;

/// The least time between two sendings of the lobby, and between two changes of its pings.
const LOBBY_INTERVAL: Duration = Duration::from_millis(100);
const ROUTE_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Host {
    pub lobby: Lobby,
    pub chat: Chat,
    pub secret: Secret,
    /// Where it listens, once it does, or else where it listened last time.
    pub port: u16,
    /// Whether someone is there to answer a knock.
    pub is_listed: bool,
    profile: Profile,
    now: Duration,
    outgoing: Vec<Outgoing>,

    strangers: BTreeMap<LinkId, Stranger>,
    guests: BTreeMap<MemberId, Guest>,
    last_id: MemberId,
    /// These need no secret to come back.
    admitted: BTreeSet<Key>,
    banned: BTreeSet<Key>,
    sent_lobby: Lobby,
    lobby_due: Duration,
    routes_due: Duration,

    planned: Option<Planned>,
    playing: Option<Match>,
    /// Until the caller takes it.
    new_game: Option<Game>,
    last_match: MatchId,
    /// Entries are numbered on through all matches.
    next_entry: u64,
}

#[derive(Default)]
struct Guest {
    key: Key,
    profile: Profile,
    link: Option<LinkId>,
    route: Option<Route>,
    heard_at: Duration,
    /// It came to watch, so a bot keeps any tank that is held for it.
    is_watching: bool,
    feed: Feed,
    inputs: Inbox<Input>,
    /// Its controls have been let go in this silence.
    is_released: bool,
    messages: TokenBucket,
    requests: TokenBucket,
    chat_lines: TokenBucket,
    repairs: TokenBucket,
}

/// What a guest gets of the match.
#[derive(Clone, Copy, Default, PartialEq)]
enum Feed {
    #[default]
    NeedsSnapshot,
    NeedsRepair,
    Live,
}

impl Guest {
    fn new(key: Key) -> Guest {
        Guest {
            key,
            ..Guest::default()
        }
    }

    fn forget_inputs(&mut self) {
        self.inputs = Inbox::starting_at(self.inputs.end());
    }
}

impl Host {
    pub fn receive(&mut self, now: Duration, incoming: Incoming) {
        self.now = now;
        match incoming {
            Incoming::Opened(link, key) => self.add_stranger(link, key),
            Incoming::Message(link, bytes) => match self.guest_on(link) {
                Some((id, _)) => {
                    if self.handle_message(id, &bytes).is_none() {
                        self.expel(id, Refusal::Misbehaved);
                    }
                }
                None => self.handle_stranger_message(link, &bytes),
            },
            Incoming::Route(link, route) => {
                if let Some((_, guest)) = self.guest_on(link) {
                    guest.route = Some(route);
                }
            }
            Incoming::Closed(link) => {
                self.strangers.remove(&link);
                if let Some((_, guest)) = self.guest_on(link) {
                    guest.link = None;
                }
            }
            Incoming::DialFailed(_) => {}
        }
    }

    /// Does what has fallen due. Call it after all that has arrived is received.
    pub fn update(&mut self, now: Duration) {
        self.now = now;
        self.expire_strangers();
        self.update_presence();
        if now >= self.routes_due {
            self.routes_due = now + ROUTE_INTERVAL;
            for member in &mut self.lobby.members {
                let guest = self.guests.get(&member.id);
                member.route = guest.and_then(|guest| guest.link.and(guest.route));
            }
        }
        self.start_if_filled();
        if now >= self.lobby_due {
            self.send_lobby();
        }
        self.send_entries_if_due();
    }

    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        mem::take(&mut self.outgoing)
    }

    /// The host's own.
    pub fn request(&mut self, request: Request) {
        match request {
            Request::Say(text) => self.say(MemberId::HOST, &text),
            Request::Kick(id) => self.kick(id),
            Request::Admit(id) => self.answer_knock(id, true),
            Request::Refuse(id) => self.answer_knock(id, false),
            Request::ReturnToLobby => self.return_to_lobby(),
            other => self.lobby.apply(MemberId::HOST, &self.profile, other),
        }
    }

    pub fn close(&mut self, is_at_limit: bool) {
        self.send_entries();
        self.send_to_all(&ToGuest::End { is_at_limit });
        let links = self.guests.values_mut().filter_map(|it| it.link.take());
        self.outgoing.extend(links.map(Outgoing::Close));
    }

    fn guest_on(&mut self, link: LinkId) -> Option<(MemberId, &mut Guest)> {
        let mut guests = self.guests.iter_mut();
        guests.find_map(|(id, guest)| (guest.link == Some(link)).then_some((*id, guest)))
    }

    /// None if no copy of the game would have sent this.
    fn handle_message(&mut self, id: MemberId, bytes: &[u8]) -> Option<()> {
        let (now, guest) = (self.now, self.guests.get_mut(&id)?);
        if bytes.len() > limits::MAX_GUEST_MESSAGE_BYTES
            || !guest.messages.spend(limits::MESSAGES, now)
        {
            return None;
        }
        guest.heard_at = now;
        match decode(bytes)? {
            ToHost::Hello(_) => return None,
            ToHost::Request(_) if !guest.requests.spend(limits::REQUESTS, now) => {}
            ToHost::Request(Request::Say(text)) => {
                let is_muted = self.lobby.member(id)?.is_muted;
                if !is_muted && guest.chat_lines.spend(limits::CHAT_LINES, now) {
                    self.say(id, &text);
                } else {
                    let link = guest.link?;
                    let why = if is_muted {
                        "The host has muted you"
                    } else {
                        "Not sent: one line a second is the most"
                    };
                    self.send(link, &ToGuest::Chat(ChatLine::notice(why.to_owned())));
                }
            }
            ToHost::Request(request) => {
                guest.is_watching &= request != Request::Sit || self.lobby.is_playing;
                self.lobby.apply(id, &guest.profile, request);
            }
            ToHost::Inputs(batch) => {
                let is_too_long = |input: &Input| input.actions.len() > limits::MAX_COMMANDS;
                if batch.items.iter().any(is_too_long) {
                    return None;
                }
                guest.inputs.accept(batch);
                if guest.inputs.ready().len() > limits::MAX_UNCONFIRMED_INPUTS {
                    return None;
                }
            }
            ToHost::Ping(time) => {
                let link = guest.link?;
                self.send_pong(link, time);
            }
            ToHost::Repair if guest.feed == Feed::Live => guest.feed = Feed::NeedsRepair,
            ToHost::Repair => {}
            ToHost::Goodbye => self.disconnect(id, "left"),
        }
        Some(())
    }

    fn update_presence(&mut self) {
        let mut lost = Vec::new();
        for member in &mut self.lobby.members {
            let guest = self.guests.get(&member.id);
            let Some(guest) = guest.filter(|_| member.presence != Presence::Gone) else {
                continue;
            };
            match self.now.saturating_sub(guest.heard_at) {
                silence if silence >= limits::COVER_WAIT => lost.push(member.id),
                silence if silence >= limits::RELEASE_WAIT => member.presence = Presence::Silent,
                _ => member.presence = Presence::Here,
            }
        }
        lost.into_iter()
            .for_each(|id| self.disconnect(id, "dropped out"));
    }

    /// A player's place is kept for as long as their match lasts.
    fn disconnect(&mut self, id: MemberId, how: &str) {
        let is_resuming = matches!(self.planned, Some(Planned::Resumed(_)));
        let is_kept = self.lobby.place_of(id).is_some() && (self.lobby.is_playing || is_resuming);
        let (Some(guest), Some(member)) = (self.guests.get_mut(&id), self.lobby.member_mut(id))
        else {
            return;
        };
        self.outgoing.extend(guest.link.take().map(Outgoing::Close));
        guest.forget_inputs();
        (member.presence, member.route) = (Presence::Gone, None);
        let mut notice = format!("{} {how}", member.name);
        if !is_kept {
            self.remove(id);
        } else if self.lobby.is_playing {
            notice += "; a bot takes over";
        }
        self.announce(notice);
    }

    fn remove(&mut self, id: MemberId) {
        self.guests.remove(&id);
        self.lobby.remove_member(id);
    }

    fn expel(&mut self, id: MemberId, refusal: Refusal) {
        let how = if refusal == Refusal::Kicked {
            "was removed by the host"
        } else {
            "was cut off for a bad message"
        };
        if let Some(link) = self.guests.get(&id).and_then(|guest| guest.link) {
            self.send(link, &ToGuest::Refused(refusal));
        }
        self.disconnect(id, how);
    }

    fn kick(&mut self, id: MemberId) {
        if let Some(guest) = self.guests.get(&id) {
            self.banned.insert(guest.key);
            self.expel(id, Refusal::Kicked);
            self.remove(id);
        }
    }

    fn say(&mut self, id: MemberId, text: &str) {
        let text = plain(text, limits::MAX_CHAT_CHARS);
        if let Some(member) = self.lobby.member(id).filter(|_| !text.is_empty()) {
            self.post(ChatLine {
                from: Some(id),
                name: member.name.clone(),
                text,
            });
        }
    }

    fn announce(&mut self, text: String) {
        self.post(ChatLine::notice(text));
    }

    fn post(&mut self, line: ChatLine) {
        self.send_to_all(&ToGuest::Chat(line.clone()));
        self.chat.add(line);
    }

    fn send_lobby(&mut self) {
        if self.lobby != self.sent_lobby {
            (self.sent_lobby, self.lobby_due) = (self.lobby.clone(), self.now + LOBBY_INTERVAL);
            self.send_to_all(&ToGuest::Lobby(self.lobby.clone()));
        }
    }

    fn send(&mut self, link: LinkId, message: &ToGuest) {
        self.outgoing
            .push(Outgoing::Send(link, Lane::Stream, encode(message)));
    }

    fn send_pong(&mut self, link: LinkId, time: u32) {
        let pong = encode(&ToGuest::Pong(time));
        self.outgoing
            .push(Outgoing::Send(link, Lane::Datagram, pong));
    }

    fn send_to_all(&mut self, message: &ToGuest) {
        let bytes = encode(message);
        let links = self.guests.values().filter_map(|guest| guest.link);
        self.outgoing
            .extend(links.map(|link| Outgoing::Send(link, Lane::Stream, bytes.clone())));
    }
}
