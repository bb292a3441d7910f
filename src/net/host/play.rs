//! The host's match: it takes guests' input, covers for the absent, and notes each tick as an entry.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::Vec2;

use super::plan::Planned;
use super::{Feed, Guest, Host};
use crate::game::{Game, Role, Seat, Seats};
use crate::net::limits::{self, TokenBucket};
use crate::net::lobby::{COVERING_BOT, MemberId, Occupant, Presence};
use crate::net::message::{Entry, MatchId, TickEntry};
use crate::net::sequence::{ENTRY_COPIES, Outbox};
use crate::net::snapshot::Snapshot;
use crate::net::timer::TurnTimer;
use crate::sim::{
    Action, Command, Controller, Save, StateHasher, TICKS_PER_SECOND, TankIndex, World,
};

/// How often the state is hashed, beside every shot and turn.
const REAL_TIME_HASH_TICKS: u64 = TICKS_PER_SECOND as u64;
const TURN_HASH_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;

pub(super) struct Match {
    pub id: MatchId,
    pub is_real_time: bool,
    /// The game's chapter that guests have been sent.
    pub chapter: u32,
    pub entries: Outbox<Entry>,
    /// The last entries that were sent.
    pub history: VecDeque<Entry>,
    /// The places as the game's save has them.
    saved_places: Vec<Occupant>,
    pub timer: TurnTimer,
    hasher: StateHasher,
    pub snapshots: TokenBucket,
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
        self.begin(self.with_lobby_players(world));
        Ok(())
    }

    /// Starts the match that was planned, with bots for whoever is missing.
    pub fn start_now(&mut self) -> Result<()> {
        let planned = self
            .planned
            .take()
            .context("no match is waiting to start")?;
        for place in &mut self.lobby.places {
            if place.occupant == Occupant::Open {
                place.occupant = Occupant::Computer(COVERING_BOT);
            }
        }
        self.begin(match planned {
            Planned::New(world) => self.with_lobby_players(world),
            Planned::Resumed(save) => save,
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
    fn with_lobby_players(&self, mut world: World) -> Save {
        let players = &mut Arc::make_mut(&mut world.setup).players;
        for (tank, player) in players.iter_mut().enumerate() {
            self.lobby.places[tank].apply_to(player);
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
            entries: Outbox::new(self.next_entry, ENTRY_COPIES),
            history: VecDeque::new(),
            saved_places: Vec::new(),
            timer: TurnTimer::new(self.lobby.settings.turn_seconds),
            hasher: StateHasher::default(),
            snapshots: TokenBucket::default(),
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
        for member in &mut self.lobby.members {
            member.is_ready = false;
        }
        let gone = self
            .lobby
            .members
            .iter()
            .filter(|it| it.presence == Presence::Gone);
        for id in Vec::from_iter(gone.map(|member| member.id)) {
            self.remove(id);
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
            self.guests.values_mut().for_each(Guest::forget_inputs);
            game.take_pending();
            return false;
        }
        self.fill_seats(game);
        let inputs_played = self.take_inputs(game);
        let Some(playing) = &mut self.playing else {
            return false;
        };
        // The host's own bots are not timed, since `submit` leaves their tanks alone.
        for command in playing.timer.overdue_commands(game.world()) {
            game.submit(command);
        }
        game.tick();

        let world = game.world();
        playing.timer.observe(world);
        let interval = if playing.is_real_time {
            REAL_TIME_HASH_TICKS
        } else {
            TURN_HASH_TICKS
        };
        let is_hashed = game.is_save_point() || world.tick.is_multiple_of(interval);
        let commands = game.played().iter();
        playing.entries.push(Entry::Tick(TickEntry {
            commands: commands.map(|it| (it.tank, it.action.into())).collect(),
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
            _ => (Seat::Bot, COVERING_BOT),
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
        let entry = self.playing.as_ref().map_or(0, |it| it.entries.end());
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
}
