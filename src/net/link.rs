//! All that the host and a guest know of a network: links that open, carry bytes and close.
//!
//! `quic` does this with iroh, and the tests with queues in memory.

use std::net::SocketAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::failure::Failure;
use super::limits::MAX_DATAGRAM_BYTES;

/// A player's public key. A link proves that its other end holds the private half.
pub type Key = [u8; 32];

/// One connection. A player who comes back has a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LinkId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Arrives, and in order, but one lost packet holds up all behind it.
    Stream,
    /// Arrives at once, or never.
    Datagram,
}

impl Lane {
    pub fn carries(self, bytes: &[u8]) -> bool {
        self == Lane::Stream || bytes.len() <= MAX_DATAGRAM_BYTES
    }
}

/// The way that a link's packets take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    pub ping_ms: u32,
    pub is_relayed: bool,
}

#[derive(Debug)]
pub enum Incoming {
    Opened(LinkId, Key),
    Message(LinkId, Vec<u8>),
    Route(LinkId, Route),
    Closed(LinkId),
    DialFailed(Failure),
}

#[derive(Debug)]
pub enum Outgoing {
    /// Calls the host. `Opened` or `DialFailed` follows.
    Dial,
    Send(LinkId, Lane, Vec<u8>),
    /// Once what was sent has arrived.
    Close(LinkId),
}

/// Where a host can be reached.
#[derive(Default)]
pub struct Opened {
    pub port: u16,
    pub addresses: Vec<SocketAddr>,
    /// The one that it has reached.
    pub relay: Option<String>,
    /// The one that it could not.
    pub dead_relay: Option<String>,
}

/// One machine's end of a network, with its clock. Only `close` waits.
pub trait Transport {
    /// Since it was started.
    fn now(&self) -> Duration;

    /// Gives something once, when the socket is open or has failed to.
    fn take_opened(&mut self) -> Option<Result<Opened, Failure>>;

    fn receive(&mut self) -> Option<Incoming>;

    fn send(&mut self, outgoing: Vec<Outgoing>);

    /// Closes every link, and waits up to `timeout` for what was sent to arrive.
    fn close(self: Box<Self>, timeout: Duration);
}
