//! Weapons as data: an entry of weapons.toml is a behaviour and its numbers.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::sim::checks::within;

/// A place in `Rules::weapons`.
pub type WeaponIndex = usize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    /// Its table's name in weapons.toml.
    #[serde(default)]
    pub name: String,
    pub title: String,
    pub description: String,
    /// For one bundle.
    pub price: u32,
    /// Shots in a bundle.
    pub bundle: u32,
    /// Shots that every tank starts a Tournament with.
    #[serde(default)]
    pub issued: u32,
    /// Of a direct hit.
    pub damage: f32,
    /// The k of k / max(distance, 1 m).
    pub splash: f32,
    pub splash_radius: f32,
    /// Neither its hit nor its splash harms the tank that fired it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub spares_shooter: bool,
    /// A tank's plate stops none of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub passes_plates: bool,
    #[serde(flatten)]
    pub behaviour: Behaviour,
}

/// What sets a weapon apart. weapons.toml explains the numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "behaviour", rename_all = "snake_case", deny_unknown_fields)]
pub enum Behaviour {
    // The braces make serde refuse keys that belong to another behaviour.
    Shell {},
    Banker {
        gain_per_surface: f32,
    },
    Splitter {
        forks: u8,
        angle: f32,
    },
    Limpet {
        shots: u8,
        angle: f32,
        speed: f32,
    },
    PlumbBob {
        speed: f32,
    },
    Bowler {
        blocks: u8,
        friction: f32,
    },
    Drill {
        blocks: u8,
        through: Vec<String>,
        glances_off: Vec<String>,
    },
    Arc {
        conductors: Vec<String>,
        gap: f32,
        reach: f32,
        shock: f32,
    },
    Ember {
        burns: Vec<String>,
        gap: f32,
        reach: f32,
        turns: u8,
        burn: f32,
    },
    Resonator {
        shatters: Vec<String>,
        gap: f32,
        reach: f32,
    },
    Prism {
        speed: f32,
        range: f32,
        mirrors: Vec<String>,
        splits_in: Vec<String>,
        forks: u8,
        angle: f32,
    },
    Mason {
        builds: String,
        wide: u8,
        high: u8,
        block_size: f32,
        drop: f32,
    },
    Pinball {
        bounces: u8,
    },
    Hornets {
        count: u8,
        angle: f32,
        speed: f32,
        agility: f32,
    },
    Nova {
        gain_per_surface: f32,
        clears: f32,
    },
}

impl Behaviour {
    /// As weapons.toml spells it.
    pub fn name(&self) -> &'static str {
        match self {
            Behaviour::Shell { .. } => "shell",
            Behaviour::Banker { .. } => "banker",
            Behaviour::Splitter { .. } => "splitter",
            Behaviour::Limpet { .. } => "limpet",
            Behaviour::PlumbBob { .. } => "plumb_bob",
            Behaviour::Bowler { .. } => "bowler",
            Behaviour::Drill { .. } => "drill",
            Behaviour::Arc { .. } => "arc",
            Behaviour::Ember { .. } => "ember",
            Behaviour::Resonator { .. } => "resonator",
            Behaviour::Prism { .. } => "prism",
            Behaviour::Mason { .. } => "mason",
            Behaviour::Pinball { .. } => "pinball",
            Behaviour::Hornets { .. } => "hornets",
            Behaviour::Nova { .. } => "nova",
        }
    }

    /// The materials that it spreads through, from block to block.
    pub fn spreads_through(&self) -> Option<&[String]> {
        match self {
            Behaviour::Arc { conductors, .. } => Some(conductors),
            Behaviour::Ember { burns, .. } => Some(burns),
            Behaviour::Resonator { shatters, .. } => Some(shatters),
            _ => None,
        }
    }
}

impl Weapon {
    pub const SHELL_NAME: &str = "shell";
    /// The weapon that never runs out.
    pub const SHELL: WeaponIndex = 0;

    pub(in crate::sim) fn check(&self, check_material: impl Fn(&str) -> Result<()>) -> Result<()> {
        // A fork doubles or triples the projectiles, so a few go a long way.
        const MAX_FORKS: f32 = 5.0;
        let known = |names: &[String]| names.iter().try_for_each(|name| check_material(name));
        let damage = |key, value: &f32| within(key, *value, 0.0, 1e5);
        let metres = |key, value: &f32| within(key, *value, 0.0, 100.0);
        let count = |key, value: &u8, max| within(key, f32::from(*value), 1.0, max);
        let degrees = |angle: &f32| within("angle", *angle, 0.0, 80.0);
        let launch = |speed: &f32| within("speed", *speed, 1.0, 500.0);
        within("bundle", self.bundle as f32, 1.0, 99.0)?;
        damage("damage", &self.damage)?;
        damage("splash", &self.splash)?;
        metres("splash_radius", &self.splash_radius)?;
        match &self.behaviour {
            Behaviour::Shell {} => Ok(()),
            Behaviour::Banker { gain_per_surface } => {
                within("gain_per_surface", *gain_per_surface, 0.0, 100.0)
            }
            Behaviour::Splitter { forks, angle } => {
                count("forks", forks, MAX_FORKS).and(degrees(angle))
            }
            Behaviour::Limpet {
                shots,
                angle,
                speed,
            } => count("shots", shots, 16.0)
                .and(degrees(angle))
                .and(launch(speed)),
            Behaviour::PlumbBob { speed } => launch(speed),
            Behaviour::Bowler { friction, .. } => within("friction", *friction, 0.0, 100.0),
            Behaviour::Drill {
                through,
                glances_off,
                ..
            } => known(through).and(known(glances_off)),
            Behaviour::Arc {
                conductors,
                gap,
                reach,
                shock,
            } => known(conductors)
                .and(metres("gap", gap))
                .and(metres("reach", reach))
                .and(damage("shock", shock)),
            Behaviour::Ember {
                burns,
                gap,
                reach,
                turns,
                burn,
            } => known(burns)
                .and(metres("gap", gap))
                .and(metres("reach", reach))
                .and(count("turns", turns, 50.0))
                .and(damage("burn", burn)),
            Behaviour::Resonator {
                shatters,
                gap,
                reach,
            } => known(shatters)
                .and(metres("gap", gap))
                .and(metres("reach", reach)),
            Behaviour::Prism {
                speed,
                range,
                mirrors,
                splits_in,
                forks,
                angle,
            } => launch(speed)
                .and(within("range", *range, 1.0, 2000.0))
                .and(known(mirrors))
                .and(known(splits_in))
                .and(count("forks", forks, MAX_FORKS))
                .and(degrees(angle)),
            Behaviour::Mason {
                builds,
                wide,
                high,
                block_size,
                drop,
            } => known(std::slice::from_ref(builds))
                .and(count("wide", wide, 16.0))
                .and(count("high", high, 16.0))
                .and(within("block_size", *block_size, 0.5, 10.0))
                .and(metres("drop", drop)),
            Behaviour::Pinball { bounces } => count("bounces", bounces, 30.0),
            Behaviour::Hornets {
                count: hornets,
                angle,
                speed,
                agility,
            } => count("count", hornets, 16.0)
                .and(degrees(angle))
                .and(launch(speed))
                .and(within("agility", *agility, 0.0, 20.0)),
            Behaviour::Nova {
                gain_per_surface,
                clears,
            } => within("gain_per_surface", *gain_per_surface, 0.0, 100.0)
                .and(within("clears", *clears, 0.0, 20.0)),
        }
    }
}
