//! Sending the match to the guests: each new entry, a snapshot to start from, or what was missed.

use super::{Feed, Host};
use crate::game::Game;
use crate::net::limits;
use crate::net::link::{Lane, Outgoing};
use crate::net::lobby::MemberId;
use crate::net::message::{Entry, MatchId, Start, ToGuest, encode};
use crate::net::sequence::Batch;
use crate::net::snapshot::Snapshot;
use crate::sim::World;

/// The most ticks in one message to a guest that is catching up.
const CATCH_UP_TICKS: usize = 256;

impl Host {
    pub(super) fn send_chapter(&mut self, game: &Game) {
        if (self.playing.as_ref()).is_none_or(|playing| playing.chapter == game.chapter()) {
            return;
        }
        // It goes in a message of its own, which it may fill.
        self.send_entries();
        let snapshot = self.pack(game.world());
        if let (Some(playing), Some(snapshot)) = (&mut self.playing, snapshot) {
            playing.chapter = game.chapter();
            playing.entries.push(Entry::Chapter(snapshot));
            self.send_entries();
        }
    }

    pub(super) fn send_snapshots(&mut self, world: &World) {
        let (now, Some(playing)) = (self.now, &mut self.playing) else {
            return;
        };
        let mut is_wanted = false;
        for guest in self.guests.values_mut().filter(|it| it.link.is_some()) {
            if guest.feed == Feed::NeedsRepair && guest.repairs.spend(limits::REPAIRS, now) {
                guest.feed = Feed::NeedsSnapshot;
            }
            is_wanted |= guest.feed == Feed::NeedsSnapshot;
        }
        if !is_wanted || !playing.snapshots.spend(limits::SNAPSHOTS, now) {
            return;
        }
        let (id, next_entry, timer) = (playing.id, playing.entries.end(), playing.timer);
        self.send_entries();
        let Some(snapshot) = self.pack(world) else {
            return;
        };
        for (member, guest) in &mut self.guests {
            if let Some(link) = guest.link.filter(|_| guest.feed == Feed::NeedsSnapshot) {
                guest.feed = Feed::Live;
                let start = ToGuest::Start(Start {
                    id,
                    tank: self.lobby.place_of(*member).filter(|_| !guest.is_watching),
                    next_entry,
                    inputs_played: guest.inputs.next(),
                    timer,
                    snapshot: snapshot.clone(),
                });
                self.outgoing
                    .push(Outgoing::Send(link, Lane::Stream, encode(&start)));
            }
        }
    }

    /// A world that cannot be sent cannot be played together, so that ends the match.
    fn pack(&mut self, world: &World) -> Option<Snapshot> {
        let failed = |error: &anyhow::Error| {
            self.announce(format!("Stopped: {error:#}"));
            self.return_to_lobby();
        };
        Snapshot::of(world).inspect_err(failed).ok()
    }

    /// Sends a guest who is back all that they missed, if the host still has it.
    pub(super) fn catch_up(&mut self, member: MemberId, (id, from): (MatchId, u64)) {
        self.send_entries();
        let (Some(playing), Some(guest)) = (&mut self.playing, self.guests.get_mut(&member)) else {
            return;
        };
        let end = playing.entries.end();
        let oldest = end - playing.history.len() as u64;
        let Some(link) = guest
            .link
            .filter(|_| playing.id == id && (oldest..=end).contains(&from))
        else {
            return;
        };
        guest.feed = Feed::Live;
        let missed = &playing.history.make_contiguous()[(from - oldest) as usize..];
        let runs =
            missed.chunk_by(|one, next| matches!((one, next), (Entry::Tick(_), Entry::Tick(_))));
        let mut first = from;
        for items in runs.flat_map(|run| run.chunks(CATCH_UP_TICKS)) {
            let entries = ToGuest::Entries(Batch {
                first,
                items: items.to_vec(),
            });
            self.outgoing
                .push(Outgoing::Send(link, Lane::Stream, encode(&entries)));
            first += items.len() as u64;
        }
    }

    pub(super) fn send_entries_if_due(&mut self) {
        if (self.playing.as_ref()).is_some_and(|playing| playing.entries.is_due(self.now)) {
            self.send_entries();
        }
    }

    pub(super) fn send_entries(&mut self) {
        let Some(playing) = &mut self.playing else {
            return;
        };
        let (new, recent) = playing.entries.flush(self.now);
        playing.history.extend(new.items.iter().cloned());
        let expired = playing.history.len().saturating_sub(limits::HISTORY_TICKS);
        playing.history.drain(..expired);
        let recent = playing.is_real_time.then_some((Lane::Datagram, recent));
        for (lane, batch) in recent.into_iter().chain([(Lane::Stream, new)]) {
            if batch.items.is_empty() {
                continue;
            }
            let bytes = encode(&ToGuest::Entries(batch));
            if lane.carries(&bytes) {
                let live = self.guests.values().filter(|it| it.feed == Feed::Live);
                let links = live.filter_map(|guest| guest.link);
                self.outgoing
                    .extend(links.map(|link| Outgoing::Send(link, lane, bytes.clone())));
            }
        }
    }
}
