//! One match in progress: its world, its recording, its bots and who sits where.
//!
//! Every source of commands goes through [`Game::submit`], and only [`Game::play`] lets time pass.
//! The app, the commands and the tests all play through this, so whatever is played is recorded.

mod online;
mod seats;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::Result;
pub use online::Role;
pub use seats::{Seat, Seats};

use crate::bots::Bots;
use crate::sim::dungeon::DungeonEvent;
use crate::sim::{
    Command, Controller, Event, Level, Phase, Playback, Recording, Save, Setup, World,
};

pub struct Game {
    save: Save,
    seats: Seats,
    bots: Bots,
    /// For the next tick.
    commands: Vec<Command>,
    /// Of the last tick.
    played: Vec<Command>,
    events: Vec<Event>,
    is_save_point: bool,
    /// How many it has begun since it was made.
    chapter: u32,
    /// None unless it is played over a network.
    role: Option<Role>,
    /// What a guest sees in place of the confirmed world.
    shown: Option<World>,
}

impl Game {
    pub fn new(world: World) -> Game {
        Game::resume(Save::new(world))
    }

    pub fn resume(save: Save) -> Game {
        Game {
            seats: Seats::hot_seat(&save.world),
            save,
            bots: Bots::default(),
            commands: Vec::new(),
            events: Vec::new(),
            is_save_point: false,
            played: Vec::new(),
            chapter: 0,
            role: None,
            shown: None,
        }
    }

    /// Bots play every tank, and fire a puzzle's stored solution where there is one.
    pub fn showing_solution(world: World) -> Game {
        Game {
            seats: Seats::by_controller(&world, Seat::Bot, Seat::Bot),
            bots: Bots::showing_solution(),
            ..Game::new(world)
        }
    }

    /// Plays on from a moment of a replay, unless the match is over by then. If no person has a
    /// living tank, the player gets the one whose turn it is.
    pub fn take_over(playback: &Playback) -> Option<Game> {
        let mut game = Game::resume(playback.take_over());
        let world = game.world();
        if world.outcome().is_some() {
            return None;
        }
        if !(game.seats.local()).any(|tank| world.tanks[tank].is_alive()) {
            let mut world = world.clone();
            let tank = world.active_tank;
            Arc::make_mut(&mut world.setup).players[tank].controller = Controller::Human;
            game.seats = Seats::hot_seat(&world);
            game.begin_chapter(world);
        }
        Some(game)
    }

    /// The one to show. A guest's has its player's latest commands in it, and that of its save has not.
    pub fn world(&self) -> &World {
        self.shown.as_ref().unwrap_or(&self.save.world)
    }

    pub fn recording(&self) -> &Recording {
        &self.save.recording
    }

    pub fn save(&self) -> &Save {
        &self.save
    }

    pub fn seats(&self) -> &Seats {
        &self.seats
    }

    /// Whether someone at this machine is to aim now.
    pub fn is_local_turn(&self) -> bool {
        self.world().phase == Phase::Aiming && self.seats.is_local(self.world().active_tank)
    }

    /// A game that someone plays from elsewhere goes on under this machine's menus.
    pub fn can_pause(&self) -> bool {
        !self.is_online() && !self.seats.any(Seat::Remote)
    }

    /// Queues a command for the next tick. A bot's tank obeys only its bot.
    pub fn submit(&mut self, command: Command) {
        if let Some(Seat::Local | Seat::Remote) = self.seats.get(command.tank) {
            self.commands.push(command);
        }
    }

    /// What has been submitted since the last tick.
    pub fn pending(&self) -> &[Command] {
        &self.commands
    }

    /// Lets the bots think, and one tick pass. Gives what happened.
    pub fn tick(&mut self) -> &[Event] {
        self.let_bots_think();
        let commands = self.take_pending();
        self.play(commands);
        &self.events
    }

    /// Queues what this machine's bots would do next.
    pub fn let_bots_think(&mut self) {
        let world = self.shown.as_ref().unwrap_or(&self.save.world);
        let is_ours = |tank| self.seats.get(tank) == Some(Seat::Bot);
        let has_work = match world.phase {
            Phase::Aiming if !world.is_real_time() => is_ours(world.active_tank),
            _ => self.seats.any(Seat::Bot),
        };
        if has_work {
            let mut from_bots = Vec::new();
            self.bots.think(world, &mut from_bots);
            self.commands.extend(
                from_bots
                    .into_iter()
                    .filter(|command| is_ours(command.tank)),
            );
        }
    }

    pub fn take_pending(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    /// Lets one tick pass with these commands and no others, as a guest does with its host's.
    pub fn play(&mut self, commands: impl IntoIterator<Item = Command>) {
        let Save {
            world, recording, ..
        } = &mut self.save;
        self.played = Vec::from_iter(commands);
        self.events.clear();
        let is_shot_or_turn = recording.step(world, &self.played, &mut self.events);
        self.is_save_point = is_shot_or_turn || self.events.iter().any(is_worth_saving);
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Whether the last tick did something that a player would hate to lose.
    pub fn is_save_point(&self) -> bool {
        self.is_save_point
    }

    /// Goes on in a world that no command led to.
    pub fn begin_chapter(&mut self, world: World) {
        self.save.recording.continue_from(&world);
        (self.save.world, self.shown) = (world, None);
        self.chapter += 1;
        self.commands.clear();
    }

    /// Goes on in a changed room.
    pub fn reshape(&mut self, level: Arc<Level>) -> Result<()> {
        let world = self.world().reshaped(level)?;
        self.begin_chapter(world);
        Ok(())
    }

    /// Takes a dungeon run down to the next floor, which `build` makes.
    pub fn descend(&mut self, build: impl FnOnce(&Setup) -> Result<World>) -> Result<()> {
        let before = self.world();
        let mut world = build(&Setup {
            floor: before.setup.floor.saturating_add(1),
            ..Setup::clone(&before.setup)
        })?;
        world.carry_on_from(before);
        self.begin_chapter(world);
        Ok(())
    }

    /// Takes a lost dungeon run back to its last checkpoint.
    pub fn continue_run(&mut self) {
        let mut world = self.world().clone();
        world.continue_run();
        self.begin_chapter(world);
    }

    /// Ticks until the match is over, or has gone far enough.
    #[cfg(test)]
    pub fn play_until(&mut self, is_enough: impl Fn(&World) -> bool) {
        while self.world().outcome().is_none() && !is_enough(self.world()) {
            self.tick();
        }
    }
}

fn is_worth_saving(event: &Event) -> bool {
    matches!(
        event,
        Event::Bought { .. }
            | Event::Sold { .. }
            | Event::Dungeon(DungeonEvent::CheckpointReached { .. })
    )
}
