//! The numbers of flight, tanks, modes and supplies: the tables of rules.toml.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::sim::checks::{all_within, is_zero};

/// rules.toml, which explains each number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub flight: FlightRules,
    pub tank: TankRules,
    pub classic: ClassicRules,
    pub tournament: TournamentRules,
    pub shield: Supply,
    pub repair: Supply,
    pub fuel: Supply,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlightRules {
    pub gravity: f32,
    pub base_speed: f32,
    pub speed_per_power: f32,
    pub spent_speed: f32,
    pub longest_seconds: f32,
    pub pause_seconds: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TankRules {
    pub life: f32,
    pub drive_speed: f32,
    pub acceleration: f32,
    pub stalemate_turns: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassicRules {
    pub energy_kept: f32,
    pub splash: f32,
    pub splash_radius: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TournamentRules {
    pub starting_money: u32,
    pub money_per_damage: f32,
    pub bank_bonus: f32,
    pub kill_money: u32,
    pub round_money: u32,
    pub win_money: u32,
    pub strongest_wind: f32,
    pub crush_per_metre: f32,
    pub crush_reach: f32,
    pub starting_fuel: f32,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub plate: f32,
}

/// An item in the shop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Supply {
    pub price: u32,
    /// Life for a shield or a repair; metres for fuel.
    pub amount: f32,
}

impl Tuning {
    #[rustfmt::skip]
    pub(in crate::sim) fn check(&self) -> Result<()> {
        let Tuning { flight, tank, classic, tournament, shield, repair, fuel } = self;
        all_within(&[
            ("flight.gravity", flight.gravity, 0.5, 100.0),
            ("flight.base_speed", flight.base_speed, 0.0, 200.0),
            ("flight.speed_per_power", flight.speed_per_power, 0.01, 5.0),
            ("flight.spent_speed", flight.spent_speed, 0.5, 100.0),
            ("flight.longest_seconds", flight.longest_seconds, 1.0, 30.0),
            ("flight.pause_seconds", flight.pause_seconds, 0.0, 10.0),
            ("tank.life", tank.life, 1.0, 1e5),
            ("tank.drive_speed", tank.drive_speed, 0.1, 30.0),
            ("tank.acceleration", tank.acceleration, 1.0, 1000.0),
            ("tank.stalemate_turns", tank.stalemate_turns as f32, 1.0, 1000.0),
            ("classic.energy_kept", classic.energy_kept, 0.0, 1.0),
            ("classic.splash", classic.splash, 0.0, 1e5),
            ("classic.splash_radius", classic.splash_radius, 0.0, 100.0),
            ("tournament.money_per_damage", tournament.money_per_damage, 0.0, 1000.0),
            ("tournament.bank_bonus", tournament.bank_bonus, 0.0, 100.0),
            ("tournament.strongest_wind", tournament.strongest_wind, 0.0, 50.0),
            ("tournament.crush_per_metre", tournament.crush_per_metre, 0.0, 1e5),
            ("tournament.crush_reach", tournament.crush_reach, 0.0, 20.0),
            ("tournament.starting_fuel", tournament.starting_fuel, 0.0, 1000.0),
            ("tournament.plate", tournament.plate, 0.0, 1.0),
            ("shield.amount", shield.amount, 1.0, 1e5),
            ("repair.amount", repair.amount, 1.0, 1e5),
            ("fuel.amount", fuel.amount, 1.0, 100.0),
        ])
    }
}
