//! Opening iroh's endpoint, with no more reach than the player chose, and calling a host with it.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use iroh::dns::DnsResolver;
use iroh::endpoint::{Builder, PortmapperConfig, QuicTransportConfig, presets};
use iroh::{
    Endpoint, EndpointAddr, PublicKey, RelayMode, RelayUrl, SecretKey, TransportAddr, Watcher,
};
use noq_proto::congestion::Bbr3Config;
use tokio::time::{sleep, timeout};

use super::failure::Failure;
use super::invite::Invite;
use super::link::{Key, Opened};
use super::quic::Streams;
use super::relay::{Relay, check_environment, is_loopback, parse_url};

const ALPN: &[u8] = b"bankshot";
const RELAY_WAIT: Duration = Duration::from_secs(6);
const ADDRESS_WAIT: Duration = Duration::from_secs(2);
const DIAL_WAIT: Duration = Duration::from_secs(8);

/// Who this machine is, how far it may reach, and whom it calls.
pub struct EndpointConfig {
    key: SecretKey,
    relays: RelayMode,
    /// The one that it would like; 0 for any.
    port: u16,
    /// With none, it is the host.
    host: Option<EndpointAddr>,
}

impl EndpointConfig {
    pub fn for_host(key: SecretKey, relay: &Relay, port: u16) -> Result<EndpointConfig> {
        check_environment()?;
        let relays = match relay {
            _ if is_loopback() => RelayMode::Disabled,
            Relay::None => RelayMode::Disabled,
            Relay::Public => RelayMode::Default,
            Relay::Url(url) => RelayMode::custom([parse_url(url)?]),
        };
        Ok(EndpointConfig {
            key,
            relays,
            port,
            host: None,
        })
    }

    /// A guest needs no relay but the host's, so it asks no other unless it is told to.
    pub fn for_guest(key: SecretKey, relay: &Relay, invite: &Invite) -> Result<EndpointConfig> {
        check_environment()?;
        let (own, host_relay) = match relay {
            _ if is_loopback() => (None, None),
            Relay::None => (None, None),
            Relay::Public => (invite.relay(), invite.relay()),
            Relay::Url(url) => (Some(url.clone()), invite.relay().or(Some(url.clone()))),
        };
        let url = |text: Option<String>| text.as_deref().map(parse_url).transpose();
        let addresses = (invite.addresses.iter())
            .filter(|address| !is_loopback() || address.ip().is_loopback());
        let routes = (addresses.copied().map(TransportAddr::Ip))
            .chain(url(host_relay)?.map(TransportAddr::Relay));
        Ok(EndpointConfig {
            key,
            relays: url(own)?.map_or(RelayMode::Disabled, |url| RelayMode::custom([url])),
            port: 0,
            host: Some(EndpointAddr::from_parts(
                PublicKey::from_bytes(&invite.key)?,
                routes,
            )),
        })
    }

    pub fn public_key(&self) -> Key {
        *self.key.public().as_bytes()
    }

    pub fn is_host(&self) -> bool {
        self.host.is_none()
    }

    fn has_relays(&self) -> bool {
        self.relays != RelayMode::Disabled
    }

    pub async fn open(&self) -> Result<(Endpoint, Opened)> {
        let endpoint = match self.builder(self.port)?.bind().await {
            Err(_) if self.port != 0 => self.builder(0)?.bind().await?,
            bound => bound?,
        };
        let opened = match self.is_host() {
            true => self.find_own_addresses(&endpoint).await,
            false => Opened::default(),
        };
        Ok((endpoint, opened))
    }

    fn builder(&self, port: u16) -> Result<Builder> {
        let quic = QuicTransportConfig::builder()
            // The usual controller takes every loss for congestion, and holds datagrams back.
            .congestion_controller_factory(Arc::new(Bbr3Config::default()))
            .max_concurrent_bidi_streams(u8::from(self.is_host()).into())
            .max_concurrent_uni_streams(0u8.into());
        // Left alone, iroh would fall back on public name servers, and map ports even with no relay.
        let resolver = DnsResolver::builder().disable_fallback();
        let builder = Endpoint::builder(presets::Minimal)
            .secret_key(self.key.clone())
            .alpns(Vec::from_iter(self.is_host().then(|| ALPN.to_vec())))
            .transport_config(quic.build())
            .relay_mode(self.relays.clone());
        #[cfg(test)]
        let builder = builder.ca_tls_config(
            iroh::tls::CaTlsConfig::embedded()
                .with_extra_roots(super::relay::trial_certificate().map(Into::into)),
        );
        let builder = match self.has_relays() {
            true => builder.dns_resolver(resolver.with_system_defaults().build()),
            false => (builder.dns_resolver(resolver.build()))
                .portmapper_config(PortmapperConfig::Disabled),
        };
        Ok(match is_loopback() {
            true => (builder.clear_ip_transports())
                .bind_addr(SocketAddr::from((Ipv4Addr::LOCALHOST, port)))?,
            false => builder.bind_addr(SocketAddr::from((Ipv4Addr::UNSPECIFIED, port)))?,
        })
    }

    async fn find_own_addresses(&self, endpoint: &Endpoint) -> Opened {
        let is_online = self.has_relays() && timeout(RELAY_WAIT, endpoint.online()).await.is_ok();
        let has_address = async {
            while endpoint.addr().ip_addrs().next().is_none() {
                sleep(Duration::from_millis(20)).await;
            }
        };
        let _ = timeout(ADDRESS_WAIT, has_address).await;
        let (own, sockets) = (endpoint.addr(), endpoint.bound_sockets());
        let port = sockets
            .iter()
            .find(|socket| socket.is_ipv4())
            .map_or(0, SocketAddr::port);
        let relay = own.relay_urls().next().filter(|_| is_online);
        // Every address lengthens the code. With a relay, one is enough to outlive it on one network.
        let max_addresses = if is_online { 1 } else { 4 };
        Opened {
            port,
            addresses: best_addresses(own.ip_addrs().copied().collect(), max_addresses),
            relay: relay.map(RelayUrl::to_string),
            dead_relay: self.first_relay().filter(|_| !is_online),
        }
    }

    fn first_relay(&self) -> Option<String> {
        let urls: Vec<RelayUrl> = self.relays.relay_map().urls();
        urls.first().map(RelayUrl::to_string)
    }

    pub async fn dial(&self, endpoint: &Endpoint) -> Result<Streams, Failure> {
        let call = async {
            let connection = endpoint.connect(self.host.clone()?, ALPN).await.ok()?;
            let (send, receive) = connection.open_bi().await.ok()?;
            Some((connection, send, receive))
        };
        if let Ok(Some(streams)) = timeout(DIAL_WAIT, call).await {
            return Ok(streams);
        }
        let relays = endpoint.home_relay_status().get();
        Err(match self.first_relay() {
            None => Failure::HostNotNearby,
            Some(_) if relays.iter().any(|relay| relay.is_connected()) => Failure::HostNotFound,
            Some(url) => Failure::RelayUnreachable(url),
        })
    }
}

/// Those of a home network first. One of IPv6 is given only if there is no other.
fn best_addresses(mut addresses: Vec<SocketAddr>, max: usize) -> Vec<SocketAddr> {
    addresses.sort_by_key(|address| match address {
        SocketAddr::V4(v4) => (false, v4.ip().octets()[0] != 192, !v4.ip().is_private()),
        SocketAddr::V6(_) => (true, false, false),
    });
    let ipv4_count = addresses.iter().filter(|address| address.is_ipv4()).count();
    addresses.truncate(ipv4_count.clamp(1, max));
    addresses
}
