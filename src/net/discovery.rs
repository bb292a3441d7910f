//! Games on the local network, which a host announces and a guest lists by multicast DNS.
//!
//! An advert is public, so it holds the host's key but not the secret of its code. Anyone on the
//! network can make one up, and it is read as warily as any other message.

use std::net::SocketAddr;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use mdns_sd::{Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::chat::plain;
use super::invite::MAX_ADDRESSES;
use super::is_loopback;
use super::link::Key;

const SERVICE: &str = "_bankshot._udp.local.";
const MAX_GAMES: usize = 32;
/// At four bytes a letter, this still fits the 255 bytes of a DNS text record.
const MAX_LETTERS: usize = 60;
const MAX_EVENTS_PER_POLL: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub struct Advert {
    pub key: Key,
    pub port: u16,
    /// The player's name.
    pub host: String,
    /// Such as `Classic, 2 players`.
    pub summary: String,
}

impl Advert {
    fn to_service(&self) -> Result<ServiceInfo> {
        // Named after the key, so that two games never clash, and no machine's name is given away.
        let short_key = u64::from_le_bytes(self.key.as_chunks().0[0]);
        let name = format!("bankshot-{short_key:016x}");
        let properties = [
            ("key", BASE64_URL_SAFE_NO_PAD.encode(self.key)),
            ("host", plain(&self.host, MAX_LETTERS)),
            ("summary", plain(&self.summary, MAX_LETTERS)),
        ];
        let machine = format!("{name}.local.");
        let service = ServiceInfo::new(SERVICE, &name, &machine, (), self.port, &properties[..]);
        Ok(service?)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LocalGame {
    pub advert: Advert,
    pub addresses: Vec<SocketAddr>,
    service_name: String,
}

impl LocalGame {
    fn read(service: &ResolvedService) -> Option<Self> {
        let text = |key| service.get_property_val_str(key).unwrap_or_default();
        let key = BASE64_URL_SAFE_NO_PAD.decode(text("key")).ok()?;
        let mut addresses: Vec<_> = (service.get_addresses_v4().into_iter())
            .map(|address| SocketAddr::from((address, service.port)))
            .collect();
        addresses.sort();
        addresses.truncate(MAX_ADDRESSES);
        let advert = Advert {
            key: key.try_into().ok()?,
            port: service.port,
            host: plain(text("host"), MAX_LETTERS),
            summary: plain(text("summary"), MAX_LETTERS),
        };
        (!addresses.is_empty()).then(|| Self {
            advert,
            addresses,
            service_name: service.fullname.clone(),
        })
    }
}

/// The library's thread, which runs until this is dropped.
struct Daemon(ServiceDaemon);

impl Daemon {
    fn start() -> Result<Self> {
        ensure!(
            !is_loopback(),
            "BANKSHOT_NETWORK keeps the game to this computer"
        );
        Ok(Self(
            ServiceDaemon::new().context("multicast DNS cannot start")?,
        ))
    }
}

impl Drop for Daemon {
    /// This also withdraws its adverts.
    fn drop(&mut self) {
        let _ = self.0.shutdown();
    }
}

pub struct Advertiser {
    daemon: Daemon,
    shown: Option<Advert>,
}

impl Advertiser {
    pub fn start() -> Result<Self> {
        let daemon = Daemon::start()?;
        Ok(Self {
            daemon,
            shown: None,
        })
    }

    /// Sends nothing while the advert stays the same.
    pub fn show(&mut self, advert: Advert) -> Result<()> {
        if self.shown.as_ref() != Some(&advert) {
            let service = self.shown.insert(advert).to_service()?;
            self.daemon.0.register(service.enable_addr_auto())?;
        }
        Ok(())
    }
}

pub struct Browser {
    events: Receiver<ServiceEvent>,
    games: Vec<LocalGame>,
    _daemon: Daemon,
}

impl Browser {
    pub fn start() -> Result<Self> {
        let daemon = Daemon::start()?;
        Ok(Self {
            events: daemon.0.browse(SERVICE)?,
            games: Vec::new(),
            _daemon: daemon,
        })
    }

    pub fn poll(&mut self) {
        for event in self.events.try_iter().take(MAX_EVENTS_PER_POLL) {
            apply(&mut self.games, event);
        }
    }

    /// In the order that they were found, so that none moves under the pointer.
    pub fn games(&self) -> &[LocalGame] {
        &self.games
    }
}

fn apply(games: &mut Vec<LocalGame>, event: ServiceEvent) {
    match event {
        ServiceEvent::ServiceResolved(service) if let Some(game) = LocalGame::read(&service) => {
            let is_same = |old: &LocalGame| old.service_name == game.service_name;
            match games.iter().position(is_same) {
                Some(index) => games[index] = game,
                None if games.len() < MAX_GAMES => games.push(game),
                None => {}
            }
        }
        ServiceEvent::ServiceRemoved(_, name) => games.retain(|game| game.service_name != name),
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(name: &str, properties: &[(&str, &str)]) -> ServiceEvent {
        let service = ServiceInfo::new(SERVICE, name, "a.local.", "192.0.2.7", 4000, properties);
        ServiceEvent::ServiceResolved(Box::new(service.unwrap().as_resolved_service()))
    }

    #[test]
    fn an_advert_is_listed_changed_and_withdrawn() {
        let mut games = Vec::new();
        for summary in ["Classic, 1 player", "Dungeon, 2 players"] {
            let advert = Advert {
                key: [7; 32],
                port: 4000,
                host: "Оля".to_owned(),
                summary: summary.to_owned(),
            };
            let service = advert.to_service().unwrap();
            let sent = service.get_properties().iter();
            let sent: Vec<_> = sent.map(|one| (one.key(), one.val_str())).collect();
            apply(&mut games, found("one", &sent));
            assert_eq!((games.len(), &games[0].advert), (1, &advert));
        }
        assert_eq!(games[0].addresses, ["192.0.2.7:4000".parse().unwrap()]);
        let gone = ServiceEvent::ServiceRemoved(SERVICE.to_owned(), format!("one.{SERVICE}"));
        apply(&mut games, gone);
        assert_eq!(games, []);
    }

    #[test]
    fn made_up_adverts_stay_short_plain_and_few() {
        let (mut games, key) = (Vec::new(), BASE64_URL_SAFE_NO_PAD.encode([1; 32]));
        apply(&mut games, found("no key", &[("host", "Ada")]));
        apply(&mut games, found("short key", &[("key", "AAAA")]));
        assert_eq!(games, []);
        let host = format!("\n\u{1b}{}", "x".repeat(200));
        for number in 0..100 {
            apply(
                &mut games,
                found(&number.to_string(), &[("key", &key), ("host", &host)]),
            );
        }
        assert_eq!(games.len(), MAX_GAMES);
        assert_eq!(games[0].advert.host, "x".repeat(MAX_LETTERS));
    }

    #[test]
    fn a_confined_game_sends_no_multicast() {
        assert!(is_loopback(), "tests are always confined");
        assert!(Browser::start().is_err() && Advertiser::start().is_err());
    }
}
