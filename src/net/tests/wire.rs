//! One direction of a made-up link, which is as slow, lossy and corrupting as a test asks.

use std::time::Duration;

use crate::net::link::{Incoming, Key, Lane, LinkId, Outgoing};
use crate::sim::SimRng;

/// Datagrams are up to this much later than the delay, and so overtake each other.
const JITTER: Duration = Duration::from_millis(20);

pub struct Wire {
    id: LinkId,
    rng: SimRng,
    delay: Duration,
    loss: f32,
    /// The share of messages that are damaged, repeated or sent out of turn.
    pub corruption: f32,
    /// Each with when it arrives, and whether it would be sent again if it could not.
    under_way: Vec<(Duration, Lane, Incoming)>,
    /// When the last thing on the stream arrives. Nothing on it overtakes that.
    stream_clear: Duration,
    /// The size of every message so far, and how many there were.
    pub bytes: usize,
    pub messages: usize,
}

impl Wire {
    pub fn open(
        id: LinkId,
        key: Key,
        seed: u64,
        now: Duration,
        delay: Duration,
        loss: f32,
    ) -> Wire {
        Wire {
            id,
            rng: SimRng::new(seed),
            delay,
            loss,
            corruption: 0.0,
            under_way: vec![(now, Lane::Stream, Incoming::Opened(id, key))],
            stream_clear: now,
            bytes: 0,
            messages: 0,
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.rng = SimRng::new(seed);
    }

    pub fn send(&mut self, now: Duration, order: Outgoing) {
        let Outgoing::Send(_, lane, mut bytes) = order else {
            return self.carry(now, Lane::Stream, Incoming::Closed(self.id));
        };
        (self.bytes, self.messages) = (self.bytes + bytes.len(), self.messages + 1);
        if self.rng.chance(self.corruption) {
            let late = now + Duration::from_secs_f32(self.rng.between(0.0, 2.0));
            match self.rng.below(4) {
                0 => return self.carry(late, Lane::Datagram, Incoming::Message(self.id, bytes)),
                1 => self.carry(
                    late,
                    Lane::Datagram,
                    Incoming::Message(self.id, bytes.clone()),
                ),
                _ => damage(&mut bytes, &mut self.rng),
            }
        }
        self.carry(now, lane, Incoming::Message(self.id, bytes));
    }

    fn carry(&mut self, now: Duration, lane: Lane, incoming: Incoming) {
        let is_lost = self.rng.chance(self.loss);
        let arrival = match lane {
            Lane::Datagram if is_lost => return,
            Lane::Datagram => now + self.delay + JITTER.mul_f32(self.rng.between(0.0, 1.0)),
            Lane::Stream => {
                let crossings = if is_lost { 4 } else { 1 };
                self.stream_clear = self.stream_clear.max(now + self.delay * crossings);
                self.stream_clear
            }
        };
        self.under_way.push((arrival, lane, incoming));
    }

    /// After a cut, the stream's come late and the datagrams not at all.
    pub fn arrivals(&mut self, now: Duration) -> Vec<Incoming> {
        const STALE: Duration = Duration::from_millis(100);
        let mut due = Vec::from_iter(
            self.under_way
                .extract_if(.., |(arrival, ..)| *arrival <= now),
        );
        due.retain(|(arrival, lane, _)| *lane == Lane::Stream || now < *arrival + STALE);
        due.sort_by_key(|(arrival, ..)| *arrival);
        Vec::from_iter(due.into_iter().map(|(.., incoming)| incoming))
    }
}

/// Most of these leave a message that can still be read, and says something else.
fn damage(bytes: &mut Vec<u8>, rng: &mut SimRng) {
    const HUGE_NUMBER: [u8; 10] = [0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x01];
    let place = rng.below(bytes.len());
    match rng.below(10) {
        0 => bytes.truncate(place),
        1 => bytes.resize(bytes.len() << rng.below(12), rng.bits() as u8),
        2 | 3 => drop(bytes.splice(place..=place, HUGE_NUMBER)),
        4 | 5 => bytes[place] = rng.below(16) as u8,
        _ => bytes[place] ^= 1 << rng.below(8),
    }
}
