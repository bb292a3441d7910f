//! What a game needs in order to be played on several machines. `net` does the talking.

use super::{Game, Seat, Seats};
use crate::sim::{Action, Command, Controller, Event, Hosting, Save, TankIndex, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Host,
    Guest,
}

impl Game {
    pub fn online(save: Save, seats: Seats, role: Role) -> Game {
        Game {
            seats,
            role: Some(role),
            ..Game::resume(save)
        }
    }

    pub fn is_online(&self) -> bool {
        self.role.is_some()
    }

    pub fn is_guest(&self) -> bool {
        self.role == Some(Role::Guest)
    }

    /// The commands of the last tick, in the order that they were obeyed.
    pub fn played(&self) -> &[Command] {
        &self.played
    }

    /// Changes with each [`Game::begin_chapter`].
    pub fn chapter(&self) -> u32 {
        self.chapter
    }

    /// Gives a tank to another driver. The rules ask who drives, so they are told by a command.
    pub fn seat(&mut self, tank: TankIndex, seat: Seat, controller: Controller) {
        self.seats.set(tank, seat);
        if self.save.world.player(tank).controller != controller {
            let action = Action::HandOver(controller);
            self.commands.push(Command { tank, action });
        }
    }

    pub fn set_hosting(&mut self, hosting: Hosting) {
        self.save.hosting = Some(hosting);
    }

    /// Has [`Game::world`] give a guess in place of the confirmed world, or stop doing so.
    pub fn show(&mut self, world: Option<World>) {
        self.shown = world;
    }

    /// Has [`Game::events`] give these until the next tick.
    pub fn show_events(&mut self, events: Vec<Event>) {
        self.events = events;
    }
}
