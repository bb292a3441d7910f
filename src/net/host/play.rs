//! The host's match: it takes guests' input, covers for the absent, and sends out every tick.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::Vec2;

use super::{Feed, Host};
use crate::game::{Game, Role, Seat, Seats};
use crate::net::limits::{self, Allowance};
use crate::net::link::{Lane, Outgoing};
use crate::net::lobby::{MemberId, Occupant, Presence, Request, STAND_IN};
use crate::net::message::{Entry, MatchId, Start, TickEntry, ToGuest, encode};
use crate::net::sequence::{Batch, Outbox};
use crate::net::snapshot::Snapshot;
use crate::net::timer::TurnTimer;
use crate::sim::{
    Action, Command, Controller, Phase, Save, StateHasher, TICKS_PER_SECOND, TankIndex, World,
};

/// How often the state is hashed, beside every shot and turn.
const REAL_TIME_HASH_TICKS: u64 = TICKS_PER_SECOND as u64;
const TURN_HASH_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
/// The most ticks in one message to a guest that is catching up.
const CATCH_UP_TICKS: usize = 256;

pub(super) struct Match {
    id: MatchId,
    is_real_time: bool,
    /// The game's chapter that guests have been sent.
    chapter: u32,
    entries: Outbox<Entry>,
    /// The last entries that were sent.
    history: VecDeque<Entry>,
    /// The places as the game's save has them.
    saved_places: Vec<Occupant>,
    timer: TurnTimer,
    hasher: StateHasher,
    snapshots: Allowance,
}

impl Host {
    /// Starts a match between the lobby's places, in place of any other.
    pub fn start(&mut self, world: World) -> Result<()> {
        ensure!(
            world.tanks.len() == self.lobby.places.len(),
            "the players changed as the match began; start it again"
        );
        Snapshot::of(&world)?;
        self.planned = None;
        self.begin(self.dressed(world));
        Ok(())
    }

    /// Starts the match that was planned, with bots for whoever is missing.
    pub fn start_now(&mut self) -> Result<()> {
        let (save, is_resumed) = self
            .planned
            .take()
            .context("no match is waiting to start")?;
        for place in 0..self.lobby.places.len() {
            let occupant = &mut self.lobby.places[place].occupant;
            if *occupant == Occupant::Open {
                *occupant = Occupant::Computer(STAND_IN);
            }
        }
        self.begin(if is_resumed {
            save
        } else {
            self.dressed(save.world)
        });
        Ok(())
    }

    pub(super) fn start_if_filled(&mut self) {
        let lobby = &self.lobby;
        let is_filled = lobby.places.iter().all(|place| match place.occupant {
            Occupant::Open => false,
            Occupant::Computer(_) => true,
            Occupant::Member(id) => lobby
                .member(id)
                .is_some_and(|member| member.presence == Presence::Here),
        });
        if is_filled && self.planned.is_some() {
            let _ = self.start_now();
        }
    }

    /// A new match, whose players are those of the lobby.
    fn dressed(&self, mut world: World) -> Save {
        for (tank, player) in Arc::make_mut(&mut world.setup)
            .players
            .iter_mut()
            .enumerate()
        {
            self.lobby.places[tank].dress(player);
            (_, player.controller) = self.driver_of(tank);
        }
        Save::new(world)
    }

    fn begin(&mut self, save: Save) {
        self.end_match();
        let seats =
            Seats::from_iter((0..self.lobby.places.len()).map(|tank| self.driver_of(tank).0));
        let mut game = Game::online(save, seats, Role::Host);
        game.set_hosting(self.hosting());
        self.last_match = self.last_match.wrapping_add(1);
        self.playing = Some(Match {
            id: self.last_match,
            is_real_time: game.world().is_real_time(),
            chapter: game.chapter(),
            entries: Outbox::starting_at(self.next_entry),
            history: VecDeque::new(),
            saved_places: Vec::new(),
            timer: TurnTimer::new(self.lobby.settings.turn_seconds),
            hasher: StateHasher::default(),
            snapshots: Allowance::default(),
        });
        self.lobby.is_playing = true;
        self.send_lobby();
        // Guests load the room while the host does.
        self.send_snapshots(game.world());
        self.new_game = Some(game);
    }

    fn end_match(&mut self) {
        self.send_entries();
        if let Some(ended) = self.playing.take() {
            // The gap keeps a datagram that overtakes the next match's start out of this one.
            self.next_entry = ended.entries.end() + 1;
        }
        self.new_game = None;
        for guest in self.guests.values_mut() {
            guest.feed = Feed::NeedsSnapshot;
            guest.forget_inputs();
        }
    }

    pub(super) fn return_to_lobby(&mut self) {
        self.end_match();
        (self.planned, self.lobby.is_playing, self.lobby.is_fixed) = (None, false, false);
        for member in self.lobby.members.clone() {
            self.lobby
                .apply(member.id, &self.profile, Request::Ready(false));
            if member.presence == Presence::Gone {
                self.remove(member.id);
            }
        }
    }

    pub fn take_game(&mut self) -> Option<Game> {
        self.new_game.take()
    }

    pub fn seconds_left(&self) -> Option<u32> {
        self.playing.as_ref()?.timer.seconds_left()
    }

    /// Plays a tick. False if there is none to play, since the match is over.
    pub fn tick(&mut self, game: &mut Game) -> bool {
        if self.playing.is_none() || self.new_game.is_some() {
            return false;
        }
        self.send_chapter(game);
        self.send_snapshots(game.world());
        if game.world().outcome().is_some() {
            self.guests
                .values_mut()
                .for_each(|guest| guest.forget_inputs());
            game.take_pending();
            return false;
        }
        self.fill_seats(game);
        let inputs_played = self.take_inputs(game);
        self.enforce_timer(game);
        game.tick();

        let Some(playing) = &mut self.playing else {
            return false;
        };
        let world = game.world();
        playing.timer.observe(world);
        let interval = if playing.is_real_time {
            REAL_TIME_HASH_TICKS
        } else {
            TURN_HASH_TICKS
        };
        let is_hashed = game.is_save_point() || world.tick.is_multiple_of(interval);
        playing.entries.push(Entry::Tick(TickEntry {
            commands: Vec::from_iter(
                game.played()
                    .iter()
                    .map(|command| (command.tank, command.action.into())),
            ),
            inputs_played,
            hash: is_hashed.then(|| playing.hasher.hash(world)),
        }));
        true
    }

    /// Where a tank's commands should come from now, and what the rules should take it for.
    fn driver_of(&self, tank: TankIndex) -> (Seat, Controller) {
        let is_gone =
            |id| (self.lobby.member(id)).is_none_or(|member| member.presence == Presence::Gone);
        match self.lobby.places[tank].occupant {
            Occupant::Computer(controller) => (Seat::Bot, controller),
            Occupant::Member(MemberId::HOST) => match self.profile.bot {
                Some(skill) => (Seat::Bot, Controller::Bot(skill)),
                None => (Seat::Local, Controller::Human),
            },
            Occupant::Member(id)
                if let Some(guest) = self.guests.get(&id)
                    && !guest.is_watching
                    && !is_gone(id) =>
            {
                (
                    Seat::Remote,
                    guest.profile.bot.map_or(Controller::Human, Controller::Bot),
                )
            }
            _ => (Seat::Bot, STAND_IN),
        }
    }

    fn fill_seats(&mut self, game: &mut Game) {
        for tank in 0..self.lobby.places.len() {
            let (seat, controller) = self.driver_of(tank);
            game.seat(tank, seat, controller);
        }
        let places = self.lobby.places.iter().map(|place| place.occupant);
        if let Some(playing) = &mut self.playing
            && !places.clone().eq(playing.saved_places.iter().copied())
        {
            playing.saved_places = places.collect();
            game.set_hosting(self.hosting());
        }
    }

    fn take_inputs(&mut self, game: &mut Game) -> Vec<(TankIndex, u64)> {
        let entry = self
            .playing
            .as_ref()
            .map_or(0, |playing| playing.entries.end());
        let mut inputs_played = Vec::new();
        for (id, guest) in &mut self.guests {
            let is_driving = |tank: &TankIndex| game.seats().get(*tank) == Some(Seat::Remote);
            let Some(tank) = self.lobby.place_of(*id).filter(is_driving) else {
                guest.forget_inputs();
                continue;
            };
            let (first, mut room) = (guest.inputs.next(), limits::MAX_COMMANDS);
            let is_early = |due| (entry + 1..=entry + limits::MAX_TICKS_AHEAD).contains(&due);
            while let Some(input) = guest.inputs.ready().front()
                && !is_early(input.due)
                && input.actions.len() <= room
            {
                room -= input.actions.len();
                let actions = input.actions.iter().map(|packed| Action::from(*packed));
                for action in actions.filter(|action| !matches!(action, Action::HandOver(_))) {
                    game.submit(Command { tank, action });
                }
                guest.inputs.take();
            }
            if guest.inputs.next() != first {
                inputs_played.push((tank, guest.inputs.next()));
            }
            let is_silent = self.now.saturating_sub(guest.heard_at) >= limits::RELEASE_WAIT;
            if is_silent && !guest.is_released {
                for action in [Action::Drive(Vec2::ZERO), Action::Trigger(false)] {
                    game.submit(Command { tank, action });
                }
            }
            guest.is_released = is_silent;
        }
        inputs_played
    }

    /// The host's own bots are not timed, since `submit` leaves their tanks alone.
    fn enforce_timer(&self, game: &mut Game) {
        if !(self.playing.as_ref()).is_some_and(|playing| playing.timer.has_run_out()) {
            return;
        }
        for tank in 0..game.world().tanks.len() {
            let world = game.world();
            let action = match world.phase {
                Phase::Shopping if !world.tanks[tank].is_ready => Action::LeaveShop,
                Phase::Aiming if tank == world.active_tank => Action::Pass,
                _ => continue,
            };
            game.submit(Command { tank, action });
        }
    }

    fn send_chapter(&mut self, game: &Game) {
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

    fn send_snapshots(&mut self, world: &World) {
        let (now, Some(playing)) = (self.now, &mut self.playing) else {
            return;
        };
        let mut is_wanted = false;
        for guest in self
            .guests
            .values_mut()
            .filter(|guest| guest.link.is_some())
        {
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
        playing
            .history
            .drain(..playing.history.len().saturating_sub(limits::HISTORY_TICKS));
        let recent = playing.is_real_time.then_some((Lane::Datagram, recent));
        for (lane, batch) in recent.into_iter().chain([(Lane::Stream, new)]) {
            if batch.items.is_empty() {
                continue;
            }
            let bytes = encode(&ToGuest::Entries(batch));
            if lane.carries(&bytes) {
                let live = self
                    .guests
                    .values()
                    .filter(|guest| guest.feed == Feed::Live);
                let links = live.filter_map(|guest| guest.link);
                self.outgoing
                    .extend(links.map(|link| Outgoing::Send(link, lane, bytes.clone())));
            }
        }
    }
}
