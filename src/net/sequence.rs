//! Numbered items that arrive once each and in order, however they travelled.
//!
//! Every item goes on the stream, so it is sure to arrive. In real time it also goes in the next few
//! datagrams, so that a lost packet costs one sending's wait and not a round trip.
//! Nothing here acknowledges or resends.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A little under two ticks, so that at 60 frames a second every second one sends.
const SEND_INTERVAL: Duration = Duration::from_millis(28);
/// In how many datagrams an item goes. A late input jolts its player's own tank, while prediction
/// hides a late entry, and entries are most of the traffic.
pub const INPUT_COPIES: usize = 3;
pub const ENTRY_COPIES: usize = 2;
/// An item further than this past a gap is dropped. The stream will bring it.
const MAX_EARLY: u64 = 256;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Batch<T> {
    pub first: u64,
    pub items: Vec<T>,
}

pub struct Outbox<T> {
    /// The number of the first item that has not been sent.
    next: u64,
    unsent: Vec<T>,
    /// What the last few sendings held.
    recent: VecDeque<Vec<T>>,
    copies: usize,
    sent_at: Duration,
}

impl<T: Clone> Outbox<T> {
    pub fn new(next: u64, copies: usize) -> Self {
        Self {
            next,
            unsent: Vec::new(),
            recent: VecDeque::new(),
            copies,
            sent_at: Duration::ZERO,
        }
    }

    /// The number that the next item will get.
    pub fn end(&self) -> u64 {
        self.next + self.unsent.len() as u64
    }

    pub fn unsent(&self) -> usize {
        self.unsent.len()
    }

    pub fn push(&mut self, item: T) {
        self.unsent.push(item);
    }

    pub fn is_due(&self, now: Duration) -> bool {
        now >= self.sent_at + SEND_INTERVAL
    }

    /// What is new, for the stream, and what is recent, for a datagram. Either may be empty.
    pub fn flush(&mut self, now: Duration) -> (Batch<T>, Batch<T>) {
        let new = Batch {
            first: self.next,
            items: std::mem::take(&mut self.unsent),
        };
        (self.next, self.sent_at) = (self.next + new.items.len() as u64, now);
        if self.recent.len() == self.copies {
            self.recent.pop_front();
        }
        self.recent.push_back(new.items.clone());
        let items = Vec::from_iter(self.recent.iter().flatten().cloned());
        let first = self.next - items.len() as u64;
        (new, Batch { first, items })
    }
}

pub struct Inbox<T> {
    /// The number of the first item that has not been taken.
    next: u64,
    ready: VecDeque<T>,
    early: BTreeMap<u64, T>,
}

impl<T> Default for Inbox<T> {
    fn default() -> Self {
        Self::starting_at(0)
    }
}

impl<T> Inbox<T> {
    pub fn starting_at(next: u64) -> Self {
        Self {
            next,
            ready: VecDeque::new(),
            early: BTreeMap::new(),
        }
    }

    pub fn next(&self) -> u64 {
        self.next
    }

    /// The number of the first item that is missing.
    pub fn end(&self) -> u64 {
        self.next + self.ready.len() as u64
    }

    pub fn ready(&self) -> &VecDeque<T> {
        &self.ready
    }

    /// All that it holds, in order or not.
    pub fn items(&self) -> impl Iterator<Item = &T> {
        self.ready.iter().chain(self.early.values())
    }

    pub fn accept(&mut self, batch: Batch<T>) {
        for (number, item) in (batch.first..u64::MAX).zip(batch.items) {
            if (self.end()..self.end() + MAX_EARLY).contains(&number) {
                self.early.insert(number, item);
            }
            while let Some(item) = self.early.remove(&self.end()) {
                self.ready.push_back(item);
            }
        }
    }

    pub fn take(&mut self) -> Option<T> {
        self.ready.pop_front().inspect(|_| self.next += 1)
    }
}
