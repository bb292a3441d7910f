//! The lobby's rows for what is to be played, which the host changes and the guests read.

use crate::app::Context;
use crate::app::screens::setup::ROUNDS;
use crate::net::Settings;
use crate::sim::Mode;
use crate::ui::{Row, cycle};

const MODES: [Mode; 3] = [Mode::Classic, Mode::Tournament, Mode::Dungeon];
const TURN_SECONDS: [Option<u32>; 6] = [None, Some(15), Some(30), Some(45), Some(60), Some(120)];

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Mode,
    Room,
    Floor,
    Rounds,
    Tour,
    Wind,
    Timer,
}

impl Setting {
    pub fn of(mode: Mode) -> &'static [Setting] {
        match mode {
            Mode::Dungeon => &[Self::Mode, Self::Floor],
            Mode::Tournament => &[
                Self::Mode,
                Self::Room,
                Self::Rounds,
                Self::Tour,
                Self::Wind,
                Self::Timer,
            ],
            _ => &[Self::Mode, Self::Room, Self::Timer],
        }
    }

    pub fn row<Id>(
        self,
        id: Id,
        settings: &Settings,
        room_title: &str,
        can_change: bool,
    ) -> Row<Id> {
        let switch = |is_on| if is_on { "On" } else { "Off" }.to_owned();
        let (label, value, help) = match self {
            Self::Mode => (
                "Mode",
                settings.mode.title().to_owned(),
                describe_mode(settings.mode),
            ),
            Self::Room => (
                "Room",
                room_title.to_owned(),
                "The host's room and rules are used. Everyone keeps their own packs' looks.",
            ),
            Self::Floor => (
                "Floor",
                settings.floor.to_string(),
                "Any floor that the host has reached.",
            ),
            Self::Rounds => (
                "Rounds",
                settings.rounds.to_string(),
                "Between them, everyone shops at once.",
            ),
            Self::Tour => (
                "Tour",
                switch(settings.tours),
                "After the first round, each is in another room.",
            ),
            Self::Wind => (
                "Wind",
                switch(settings.wind),
                "It holds steady for a round, so one shot still teaches the next.",
            ),
            Self::Timer => (
                "Turn timer",
                (settings.turn_seconds).map_or("Off".to_owned(), |seconds| format!("{seconds} s")),
                "Whoever runs out of time loses the turn, or leaves the shop.",
            ),
        };
        let row = Row::new(id, label).help(help);
        if can_change {
            row.choice(value)
        } else {
            row.note(value)
        }
    }

    pub fn change(self, context: &Context, settings: &mut Settings, step: i32) {
        match self {
            Self::Mode => settings.mode = cycle(&MODES, &settings.mode, step),
            Self::Room => settings.room = cycle(&context.assets.room_names(), &settings.room, step),
            Self::Floor => {
                let floors = i64::from(context.progress.dungeon.deepest_floor.max(1));
                let skipped = i64::from(settings.floor) - 1 + i64::from(step);
                settings.floor = skipped.rem_euclid(floors) as u32 + 1;
            }
            Self::Rounds => settings.rounds = cycle(&ROUNDS, &settings.rounds, step),
            Self::Tour => settings.tours ^= true,
            Self::Wind => settings.wind ^= true,
            Self::Timer => {
                settings.turn_seconds = cycle(&TURN_SECONDS, &settings.turn_seconds, step)
            }
        }
    }
}

fn describe_mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Tournament => "Rounds, money and a shop, for up to eight.",
        Mode::Dungeon => "No turns: two fight the hordes together, and the rest watch.",
        _ => "One round, one weapon, and a direct hit kills. For up to eight.",
    }
}
