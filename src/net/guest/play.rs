//! A guest's match: it plays the host's ticks, checks their hashes, and shows its player's own
//! commands before the host has confirmed them.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Guest, Prediction, checked_number};
use crate::game::{Game, Role, Seat, Seats};
use crate::net::limits;
use crate::net::link::{Lane, Outgoing};
use crate::net::message::{Entry, Input, MatchId, PackedAction, Start, TickEntry, ToHost};
use crate::net::online::{Observer, Tick};
use crate::net::sequence::{Batch, Inbox};
use crate::net::snapshot::Snapshot;
use crate::net::timer::TurnTimer;
use crate::sim::{Command, Save, Setup, StateHasher, TICK_SECONDS, TankIndex, World};

/// Ticks that are kept in hand, against the uneven coming of packets.
const BUFFER_TICKS: f32 = 4.0;
/// Beyond the round trip: each side's wait to send, and one lost packet.
const SPARE_LEAD_TICKS: f32 = 5.0;
/// How much faster the game runs for each tick that it is behind where it should be.
const SPEED_PER_TICK: f32 = 0.03;
const MAX_SPEED: f32 = 16.0;
/// The most that one predicted tick catches up on.
const MAX_CONFIRMED_AT_ONCE: usize = 60;
/// Twice what all seats may send, which leaves room for bots and the host's own commands.
const MAX_TICK_COMMANDS: usize = 2 * limits::MAX_COMMANDS * *Setup::PLAYERS.end();
/// Well under what the host allows, since it may also hold some from before a new floor or match.
const MAX_UNCONFIRMED: usize = limits::MAX_UNCONFIRMED_INPUTS * 3 / 4;
/// So many full inputs fit in one message.
const MAX_INPUTS_AT_ONCE: usize = 8;
const MAX_WAITING_ENTRIES: usize = 4 * limits::HISTORY_TICKS;
const MAX_WAITING_BYTES: usize = 8 * limits::MAX_SNAPSHOT_BYTES;

pub(super) struct Match {
    id: MatchId,
    tank: Option<TankIndex>,
    /// A world to go on from, which the caller's game has not been given yet.
    snapshot: Option<Snapshot>,
    /// Until the caller has taken a game for it.
    is_new: bool,
    is_real_time: bool,
    /// Its hash was wrong, so it waits for a snapshot.
    is_desynced: bool,
    entries: Inbox<Entry>,
    /// This player's, each with its number.
    unconfirmed: VecDeque<(u64, Input)>,
    prediction: Option<Prediction>,
    timer: TurnTimer,
    hasher: StateHasher,
}

impl Match {
    pub fn resume_point(&self) -> Option<(MatchId, u64)> {
        (!self.is_desynced).then(|| (self.id, self.entries.end()))
    }

    pub fn is_predicted(&self) -> bool {
        self.is_real_time && self.tank.is_some()
    }

    pub fn forget_inputs(&mut self) {
        self.unconfirmed.clear();
    }

    pub fn accept(&mut self, batch: Batch<Entry>) -> Result<()> {
        let is_sane = |entry: &Entry| match entry {
            Entry::Tick(tick) => {
                tick.commands.len().max(tick.inputs_played.len()) <= MAX_TICK_COMMANDS
            }
            Entry::Chapter(_) => true,
        };
        ensure!(
            batch.items.iter().all(is_sane),
            "a tick with too many commands"
        );
        let bytes = |entry: &Entry| match entry {
            Entry::Chapter(snapshot) => snapshot.0.len(),
            Entry::Tick(_) => 0,
        };
        let has_chapter = batch.items.iter().any(|entry| bytes(entry) > 0);
        self.entries.accept(batch);
        ensure!(
            self.entries.ready().len() <= MAX_WAITING_ENTRIES
                && (!has_chapter
                    || self.entries.items().map(bytes).sum::<usize>() <= MAX_WAITING_BYTES),
            "more than this machine could keep up with"
        );
        Ok(())
    }

    fn unpack(&mut self, snapshot: &Snapshot) -> Result<World> {
        let world = snapshot.world().context("a match that cannot be played")?;
        ensure!(
            self.tank.is_none_or(|tank| tank < world.tanks.len()),
            "a match that lacks your tank"
        );
        (self.is_real_time, self.prediction) = (world.is_real_time(), None);
        Ok(world)
    }

    /// Goes on from a snapshot, if one is next.
    fn jump(&mut self, game: &mut Game) -> Result<bool> {
        let is_chapter = matches!(self.entries.ready().front(), Some(Entry::Chapter(_)));
        let snapshot = match self.snapshot.take() {
            Some(snapshot) => snapshot,
            None if is_chapter && let Some(Entry::Chapter(snapshot)) = self.entries.take() => {
                self.forget_inputs();
                snapshot
            }
            None => return Ok(false),
        };
        let world = self.unpack(&snapshot)?;
        let shape = |world: &World| (world.setup.mode, world.tanks.len());
        ensure!(
            shape(&world) == shape(game.world()),
            "another match in the middle of this one"
        );
        game.begin_chapter(world);
        Ok(true)
    }

    /// Plays the host's next tick. False if it has not come.
    fn confirm(&mut self, game: &mut Game, observe: Observer) -> bool {
        if self.is_desynced || !matches!(self.entries.ready().front(), Some(Entry::Tick(_))) {
            return false;
        }
        let Some(Entry::Tick(TickEntry {
            commands,
            inputs_played,
            hash,
        })) = self.entries.take()
        else {
            return false;
        };
        let unpacked = |(tank, action): (_, PackedAction)| Command {
            tank,
            action: action.into(),
        };
        game.play(commands.into_iter().map(unpacked));
        let world = &game.save().world;
        self.timer.observe(world);
        if let Some((_, played)) = inputs_played.iter().find(|it| Some(it.0) == self.tank) {
            self.unconfirmed.retain(|(number, _)| number >= played);
        }
        self.is_desynced = hash.is_some_and(|hash| hash != self.hasher.hash(world));
        observe(world, game.events());
        true
    }

    fn unconfirmed_commands(&self) -> impl Iterator<Item = (u64, Command)> {
        self.unconfirmed.iter().flat_map(|(_, input)| {
            let command = |packed: &PackedAction| {
                let (tank, action) = (self.tank?, (*packed).into());
                Some((input.due, Command { tank, action }))
            };
            input.actions.iter().filter_map(command)
        })
    }

    /// Taking turns, nothing that follows a shot can count.
    fn has_ended_turn(&self) -> bool {
        let mut commands = self.unconfirmed_commands();
        !self.is_real_time && commands.any(|(_, command)| command.action.ends_turn())
    }
}

impl Guest {
    pub(super) fn start(&mut self, start: Start) -> Result<()> {
        let same = self
            .playing
            .take()
            .filter(|old| old.id == start.id && old.tank == start.tank);
        let (is_new, mut unconfirmed) =
            same.map_or((true, VecDeque::new()), |old| (old.is_new, old.unconfirmed));
        unconfirmed.retain(|(number, _)| *number >= start.inputs_played);
        self.playing = Some(Match {
            id: start.id,
            tank: start.tank,
            snapshot: Some(start.snapshot),
            is_new,
            is_real_time: false,
            is_desynced: false,
            entries: Inbox::starting_at(checked_number(start.next_entry)?),
            unconfirmed,
            prediction: None,
            timer: start.timer,
            hasher: StateHasher::default(),
        });
        Ok(())
    }

    pub fn take_game(&mut self) -> Option<Game> {
        let playing = self.playing.as_mut().filter(|playing| playing.is_new)?;
        let (snapshot, own_tank) = (playing.snapshot.take()?, playing.tank);
        playing.is_new = false;
        let world = playing
            .unpack(&snapshot)
            .inspect_err(|fault| self.reject_host(fault))
            .ok()?;
        let seat = |tank| match self.profile.bot {
            _ if Some(tank) != own_tank => Seat::Remote,
            Some(_) => Seat::Bot,
            None => Seat::Local,
        };
        let seats = Seats::from_iter((0..world.tanks.len()).map(seat));
        Some(Game::online(Save::new(world), seats, Role::Guest))
    }

    pub fn is_behind(&self) -> bool {
        self.playing.as_ref().is_some_and(|playing| {
            playing.snapshot.is_some()
                || (!playing.is_desynced && !playing.entries.ready().is_empty())
        })
    }

    pub fn is_stopped(&self) -> bool {
        self.is_at_limit && !self.is_behind()
    }

    pub fn seconds_left(&self) -> Option<u32> {
        self.playing.as_ref()?.timer.seconds_left()
    }

    /// How many ticks ahead of the last confirmed one this player's input must be, to reach it in time.
    fn lead_ticks(&self) -> f32 {
        let round_trip = self.round_trip.unwrap_or(Duration::ZERO).as_secs_f32() / TICK_SECONDS;
        (round_trip + SPARE_LEAD_TICKS).min(limits::MAX_TICKS_AHEAD as f32 - SPARE_LEAD_TICKS)
    }

    /// How fast the caller's clock should run, to keep its distance from the host's.
    pub fn speed(&self) -> f32 {
        let Some(playing) = &self.playing else {
            return 1.0;
        };
        let behind = match &playing.prediction {
            Some(prediction) => {
                self.lead_ticks() - (prediction.next() as f32 - playing.entries.end() as f32)
            }
            None => playing.entries.ready().len() as f32 - BUFFER_TICKS,
        };
        (1.0 + behind * SPEED_PER_TICK).clamp(0.5, MAX_SPEED)
    }

    pub fn tick(&mut self, game: &mut Game, observe: Observer) -> Tick {
        let Some(mut playing) = self.playing.take_if(|playing| !playing.is_new) else {
            game.take_pending();
            return Tick::Waiting;
        };
        let was_desynced = playing.is_desynced;
        let tick = match playing.jump(game) {
            Err(fault) => {
                self.reject_host(&fault);
                return Tick::Waiting;
            }
            Ok(true) => Tick::Jumped,
            Ok(false) if playing.is_predicted() && !self.status.is_final() => {
                self.run_ahead(&mut playing, game, observe)
            }
            Ok(false) => self.follow(&mut playing, game, observe),
        };
        if playing.is_desynced && !was_desynced {
            let tick = game.save().world.tick;
            self.chat.notify(format!(
                "The match differed from the host's at tick {tick}, and is being repaired"
            ));
            if self.is_welcome {
                self.send(Lane::Stream, &ToHost::Repair);
            } else if let Some(link) = self.link.take() {
                // The greeting that is on its way asked only for what was missed.
                self.outgoing.push(Outgoing::Close(link));
            }
        }
        self.playing = Some(playing);
        tick
    }

    /// Shows the host's ticks one by one, with what this player has done since laid over them.
    fn follow(&mut self, playing: &mut Match, game: &mut Game, observe: Observer) -> Tick {
        self.send_commands(playing, game, 0);
        let is_played = playing.confirm(game, observe);
        let own = Vec::from_iter(playing.unconfirmed_commands().map(|(_, command)| command));
        let is_echoed = !own.is_empty() && !playing.is_real_time;
        playing.prediction = None;
        game.show(is_echoed.then(|| game.save().world.previewed(&own)));
        if is_played && !playing.has_ended_turn() {
            game.let_bots_think();
        }
        Tick::played_if(is_played)
    }

    /// Shows the world as it will be when this player's input reaches the host.
    fn run_ahead(&mut self, playing: &mut Match, game: &mut Game, observe: Observer) -> Tick {
        let mut prediction = (playing.prediction.take())
            .unwrap_or_else(|| Prediction::new(playing.entries.next() + self.lead_ticks() as u64));
        let mut confirmed = 0;
        while confirmed < MAX_CONFIRMED_AT_ONCE && playing.confirm(game, observe) {
            prediction.confirm(playing.entries.next(), game.events());
            confirmed += 1;
        }
        let is_over = game.save().world.outcome().is_some();
        if is_over || prediction.next() >= playing.entries.next() + limits::MAX_TICKS_AHEAD {
            game.take_pending();
            if is_over {
                game.show(None);
            }
            game.show_events(prediction.take_events());
            playing.prediction = Some(prediction).filter(|_| !is_over);
            return Tick::played_if(confirmed > 0);
        }
        game.let_bots_think();
        self.send_commands(playing, game, prediction.next());
        let own = Vec::from_iter(playing.unconfirmed_commands());
        let shown = prediction.advance(&game.save().world, playing.entries.next(), &own);
        game.show(Some(shown));
        game.show_events(prediction.take_events());
        playing.prediction = Some(prediction);
        Tick::Played
    }

    /// Past the limits, or with no host to hear them, commands are dropped as a blocked key's are.
    fn send_commands(&mut self, playing: &mut Match, game: &mut Game, due: u64) {
        for commands in game.take_pending().chunks(limits::MAX_COMMANDS) {
            if !self.is_welcome
                || playing.has_ended_turn()
                || playing.unconfirmed.len() >= MAX_UNCONFIRMED
            {
                return;
            }
            let actions = commands.iter().map(|it| it.action.into()).collect();
            let (number, input) = (self.inputs.end(), Input { due, actions });
            playing.unconfirmed.push_back((number, input.clone()));
            self.inputs.push(input);
            if self.inputs.unsent() >= MAX_INPUTS_AT_ONCE {
                self.send_inputs();
            }
        }
    }
}
