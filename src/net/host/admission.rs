//! Who comes in: those who know the secret, those whom the host accepts, and those who are back.

use std::time::Duration;

use super::{Feed, Guest, Host};
use crate::net::chat::plain;
use crate::net::failure::Refusal;
use crate::net::limits::{self, TokenBucket};
use crate::net::link::{Key, LinkId, Outgoing};
use crate::net::lobby::{MemberId, Presence};
use crate::net::message::{Hello, ToGuest, ToHost, decode, is_from_other_version, version};

/// Someone from the local network, who waits for the host to accept them.
#[derive(Clone, Debug, PartialEq)]
pub struct Knock {
    pub id: MemberId,
    pub name: String,
}

/// A link that has not been let in yet.
pub(super) struct Stranger {
    key: Key,
    deadline: Duration,
    knock: Option<(MemberId, Hello)>,
    messages: TokenBucket,
}

impl Host {
    pub fn knocks(&self) -> Vec<Knock> {
        let knocks = self.strangers.values().flat_map(|stranger| &stranger.knock);
        Vec::from_iter(knocks.map(|(id, hello)| {
            let name = Some(plain(&hello.profile.name, limits::MAX_NAME_CHARS))
                .filter(|name| !name.is_empty());
            Knock {
                id: *id,
                name: name.unwrap_or_else(|| "Someone".to_owned()),
            }
        }))
    }

    /// Silent links cannot keep others out: the oldest makes way.
    pub(super) fn add_stranger(&mut self, link: LinkId, key: Key) {
        if self.strangers.len() >= limits::MAX_STRANGERS
            && let Some((&oldest, _)) = self.strangers.iter().find(|(_, it)| it.knock.is_none())
        {
            self.strangers.remove(&oldest);
            self.outgoing.push(Outgoing::Close(oldest));
        }
        let stranger = Stranger {
            key,
            deadline: self.now + limits::GREETING_WAIT,
            knock: None,
            messages: TokenBucket::default(),
        };
        self.strangers.insert(link, stranger);
    }

    pub(super) fn expire_strangers(&mut self) {
        let now = self.now;
        let late = self.strangers.extract_if(.., |_, it| now >= it.deadline);
        for (link, stranger) in Vec::from_iter(late) {
            match stranger.knock {
                Some(_) => self.refuse(link, Refusal::NotAccepted),
                None => self.outgoing.push(Outgoing::Close(link)),
            }
        }
    }

    pub(super) fn handle_stranger_message(&mut self, link: LinkId, bytes: &[u8]) {
        let Some(stranger) = self.strangers.get_mut(&link) else {
            return;
        };
        if bytes.len() > limits::MAX_GUEST_MESSAGE_BYTES
            || !stranger.messages.spend(limits::MESSAGES, self.now)
        {
            return self.refuse(link, Refusal::Misbehaved);
        }
        if is_from_other_version(bytes) {
            return self.refuse(link, Refusal::Version(version()));
        }
        let (key, is_knocking) = (stranger.key, stranger.knock.is_some());
        match decode(bytes) {
            Some(ToHost::Hello(hello)) if !is_knocking => self.handle_hello(link, key, hello),
            Some(ToHost::Ping(time)) if is_knocking => self.send_pong(link, time),
            // A datagram may overtake the greeting.
            Some(ToHost::Ping(_)) => {}
            _ => self.refuse(link, Refusal::Misbehaved),
        }
    }

    fn handle_hello(&mut self, link: LinkId, key: Key, hello: Hello) {
        let has_knocked = |other: &Stranger| other.key == key && other.knock.is_some();
        let may_knock = self.is_listed
            && self.knocks().len() < limits::MAX_KNOCKS
            && !self.strangers.values().any(has_knocked);
        match hello.secret {
            _ if self.banned.contains(&key) => self.refuse(link, Refusal::Kicked),
            Some(secret) if secret != self.secret => self.refuse(link, Refusal::WrongSecret),
            None if !self.admitted.contains(&key) && !may_knock => {
                self.refuse(link, Refusal::NotAccepted)
            }
            None if !self.admitted.contains(&key) => {
                let id = self.new_id();
                if let Some(stranger) = self.strangers.get_mut(&link) {
                    (stranger.knock, stranger.deadline) =
                        (Some((id, hello)), self.now + limits::KNOCK_WAIT);
                }
                self.send(link, &ToGuest::Knocking);
            }
            _ => self.admit(link, key, hello),
        }
    }

    pub(super) fn answer_knock(&mut self, id: MemberId, is_accepted: bool) {
        let found = self.strangers.iter_mut().find_map(|(link, stranger)| {
            let (_, hello) = stranger.knock.take_if(|(knocker, _)| *knocker == id)?;
            Some((*link, stranger.key, hello))
        });
        match found {
            Some((link, key, hello)) if is_accepted => {
                self.admitted.insert(key);
                self.admit(link, key, hello);
            }
            Some((link, ..)) => self.refuse(link, Refusal::NotAccepted),
            None => {}
        }
    }

    fn refuse(&mut self, link: LinkId, refusal: Refusal) {
        self.strangers.remove(&link);
        self.send(link, &ToGuest::Refused(refusal));
        self.outgoing.push(Outgoing::Close(link));
    }

    pub(super) fn new_id(&mut self) -> MemberId {
        self.last_id.0 += 1;
        self.last_id
    }

    fn admit(&mut self, link: LinkId, key: Key, hello: Hello) {
        let known = self.guests.iter().find(|(_, guest)| guest.key == key);
        let known = known.map(|(id, _)| *id);
        let Some(id) = known.or_else(|| self.add_guest(key, &hello)) else {
            return self.refuse(link, Refusal::Full);
        };
        self.strangers.remove(&link);
        let has_place = self.lobby.place_of(id).is_some();
        let (Some(guest), Some(member)) = (self.guests.get_mut(&id), self.lobby.member_mut(id))
        else {
            return;
        };
        let old_link = guest.link.replace(link);
        guest.forget_inputs();
        (guest.heard_at, guest.feed) = (self.now, Feed::NeedsSnapshot);
        (guest.profile, guest.is_watching) = (hello.profile, hello.is_watching);
        let next_input = guest.inputs.next();
        let notice = match (known, member.presence) {
            (None, _) if has_place => Some("joined"),
            (None, _) => Some("is watching"),
            (Some(_), Presence::Gone) => Some("is back"),
            _ => None,
        }
        .map(|news| format!("{} {news}", member.name));
        member.presence = Presence::Here;
        if let Some(old_link) = old_link {
            self.refuse(old_link, Refusal::Replaced);
        }
        self.send(link, &ToGuest::Welcome { me: id, next_input });
        self.send(link, &ToGuest::Lobby(self.lobby.clone()));
        if let Some(resume) = hello.resume {
            self.catch_up(id, resume);
        }
        if let Some(notice) = notice {
            self.announce(notice);
        }
    }

    /// Watchers leave room for the players who are still expected.
    fn add_guest(&mut self, key: Key, hello: &Hello) -> Option<MemberId> {
        let expected = usize::from(hello.is_watching) * self.lobby.open_places();
        if self.guests.len() + expected >= limits::MAX_GUESTS {
            return None;
        }
        let id = self.new_id();
        self.guests.insert(id, Guest::new(key));
        self.lobby.add_member(id, &hello.profile.name);
        if !hello.is_watching {
            self.lobby.seat(id, &hello.profile);
        }
        // One who gives no name is called after the place that they got.
        self.lobby.rename(id, &hello.profile.name);
        Some(id)
    }
}
