//! Who drives each tank right now.
//!
//! A world's `Controller` says what kind of player a tank has, and is stored. A seat says where
//! that player's commands come from on this machine, and never is.

use crate::sim::{Controller, TankIndex, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    /// At this machine's keyboard, mouse or gamepads.
    Local,
    /// Played by this machine's bots. A target's bot never acts.
    Bot,
    /// Its commands come from elsewhere.
    Remote,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Seats(Vec<Seat>);

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        Seats(Vec::from_iter(seats))
    }
}

impl Seats {
    /// People play here, and so do the bots.
    pub fn hot_seat(world: &World) -> Seats {
        Seats::by_controller(world, Seat::Local, Seat::Bot)
    }

    /// A replay is seen from the people's side, and its bots' commands come from the recording.
    pub fn watching(world: &World) -> Seats {
        Seats::by_controller(world, Seat::Local, Seat::Remote)
    }

    pub fn by_controller(world: &World, people: Seat, others: Seat) -> Seats {
        let seat = |tank| match world.player(tank).controller {
            Controller::Human => people,
            Controller::Bot(_) | Controller::Target => others,
        };
        Seats((0..world.tanks.len()).map(seat).collect())
    }

    pub fn get(&self, tank: TankIndex) -> Option<Seat> {
        self.0.get(tank).copied()
    }

    pub(super) fn set(&mut self, tank: TankIndex, seat: Seat) {
        self.0[tank] = seat;
    }

    pub fn is_local(&self, tank: TankIndex) -> bool {
        self.get(tank) == Some(Seat::Local)
    }

    /// The tanks that are driven from here, alive or not.
    pub fn local(&self) -> impl Iterator<Item = TankIndex> {
        (0..self.0.len()).filter(|&tank| self.is_local(tank))
    }

    pub fn any(&self, seat: Seat) -> bool {
        self.0.contains(&seat)
    }
}
