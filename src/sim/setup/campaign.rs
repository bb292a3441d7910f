//! A match of a campaign: who stands where, what wins it, and what earns its medals.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::medal::{Harm, Medal};
use super::scene::{Pile, Scene, SlidingWall, Surfaces, Wall, default_room_size};
use super::{Controller, Player, Setup, TankIndex};
use crate::sim::checks::{BadValue, all_within, within};
use crate::sim::physics::{Gadgets, Level};

/// The player's tank, which fires first.
pub const HERO: TankIndex = 0;

/// A file of matches/. docs/campaign-files.md explains each key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CampaignMatch {
    pub title: String,
    pub briefing: String,
    /// With none, it is set in a plain box.
    #[serde(default)]
    pub room: Option<String>,
    #[serde(default = "default_room_size")]
    pub size: Vec3,
    #[serde(default)]
    pub surfaces: Surfaces,
    /// How a plain box is dressed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub theme: String,
    #[serde(default)]
    pub walls: Vec<Wall>,
    #[serde(default)]
    pub doors: Vec<SlidingWall>,
    #[serde(default)]
    pub gadgets: Gadgets,
    #[serde(default)]
    pub blocks: Vec<Pile>,
    /// How many of the room's own blocks the seed adds.
    #[serde(default)]
    pub scatter: u32,
    #[serde(default)]
    pub wind: Vec2,
    /// The strongest wind that the seed adds.
    #[serde(default)]
    pub gusts: f32,
    /// How many metres the seed may move each tank's start.
    #[serde(default)]
    pub spread: f32,
    #[serde(default)]
    pub goal: Goal,
    /// It is lost if the player has fired this many, and not won.
    #[serde(default)]
    pub shots: Option<u32>,
    /// If any are listed, nothing else harms an enemy.
    #[serde(default)]
    pub only: Vec<Harm>,
    /// Whether the aiming advice may say how to bank a shot.
    #[serde(default)]
    pub advice: bool,
    /// A piece by name. With none, a rival's plays, or else the usual one.
    #[serde(default)]
    pub music: Option<String>,
    /// The two for style.
    pub medals: [Medal; 2],
    pub player: Entrant,
    /// The others, in the order of their turns.
    pub tanks: Vec<Entrant>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Every enemy.
    #[default]
    Destroy,
    /// Destroy the enemies that are leaders.
    Leader,
    /// This many of the player's turns, and the answers to them.
    Survive(u32),
    /// Break every block of this material.
    Demolish(String),
}

/// A habit that narrows a bot's choice of shot, and that a player can learn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    /// Whatever its skill finds.
    #[default]
    Free,
    /// Only high lobs.
    Lob,
    /// Only low, straight shots.
    Flat,
    /// Always off a wall.
    Walls,
    /// Always off the ceiling.
    Ceiling,
    /// At the blocks beside and above its enemy.
    Wrecker,
    /// It drives aside before each shot.
    Runner,
    /// It fires its costliest weapon first.
    Arsenal,
}

/// One tank of a campaign match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entrant {
    /// (x, z).
    pub at: Vec2,
    /// With none, it faces a little beside its nearest enemy.
    #[serde(default)]
    pub facing: Option<f32>,
    /// In place of the match's.
    #[serde(default)]
    pub spread: Option<f32>,
    #[serde(default)]
    pub life: Option<f32>,
    /// The share of damage that its front plate stops.
    #[serde(default)]
    pub plate: f32,
    /// Only a banked shot harms it.
    #[serde(default)]
    pub armoured: bool,
    /// Shots by weapon. Shells are unlimited unless listed.
    #[serde(default)]
    pub weapons: BTreeMap<String, u32>,
    #[serde(default)]
    pub fuel: f32,
    #[serde(default)]
    pub shields: u32,
    #[serde(default)]
    pub repairs: u32,

    /// A table of rivals.toml, which gives those of the next five keys that are left out.
    #[serde(default)]
    pub rival: Option<String>,
    #[serde(default)]
    pub name: Option<String>,
    #[serde(default)]
    pub tank: Option<String>,
    #[serde(default)]
    pub color: Option<[u8; 3]>,
    /// A bot's name, or `target`.
    #[serde(default)]
    pub skill: Option<String>,
    #[serde(default)]
    pub style: Option<Style>,
    /// In place of its rival's opening line.
    #[serde(default)]
    pub says: Option<String>,
    #[serde(default)]
    pub ally: bool,
    /// An ally without whom the match is lost.
    #[serde(default)]
    pub vital: bool,
    #[serde(default)]
    pub leader: bool,
}

impl CampaignMatch {
    pub fn scene(&self) -> Scene<'_> {
        Scene {
            size: self.size,
            surfaces: &self.surfaces,
            theme: &self.theme,
            walls: &self.walls,
            doors: &self.doors,
            gadgets: &self.gadgets,
            blocks: &self.blocks,
        }
    }

    /// In the order of the world's tanks.
    pub fn entrants(&self) -> impl Iterator<Item = &Entrant> {
        std::iter::once(&self.player).chain(&self.tanks)
    }

    pub(super) fn players(&self, hero: Controller) -> Result<Vec<Player>> {
        const HOME_TEAM: u8 = 1;
        const AWAY_TEAM: u8 = 2;
        let player = |(index, entrant): (TankIndex, &Entrant)| {
            let controller = match &entrant.skill {
                _ if index == HERO => hero,
                Some(skill) => Controller::bot_named(skill)?,
                None => Controller::Target,
            };
            let usual = Player::new(index, controller);
            let is_home = index == HERO || entrant.is_ally();
            Ok(Player {
                name: entrant.name.clone().unwrap_or_else(|| usual.name.clone()),
                color: entrant.color.unwrap_or(usual.color),
                team: Some(if is_home { HOME_TEAM } else { AWAY_TEAM }),
                tank: entrant.tank.clone(),
                ..usual
            })
        };
        self.entrants().enumerate().map(player).collect()
    }

    /// Refuses what needs no rules and no room to be seen as wrong.
    pub fn check(&self) -> Result<()> {
        const MAX_WIND: f32 = 100.0;
        const MAX_TURNS: f32 = 999.0;
        let others = Setup::PLAYERS.end() - 1;
        ensure!(
            self.tanks.len() <= others && self.tanks.iter().any(|tank| !tank.is_ally()),
            BadValue::new(
                "tanks",
                format!("`tanks` must list from 1 to {others} tanks, with an enemy among them")
            )
        );
        all_within(&[
            ("wind", self.wind.length(), 0.0, MAX_WIND),
            ("gusts", self.gusts, 0.0, MAX_WIND),
            ("spread", self.spread, 0.0, Level::MAX_SIDE_METRES),
            (
                "scatter",
                self.scatter as f32,
                0.0,
                Setup::MAX_BLOCKS as f32,
            ),
            ("shots", self.shots.unwrap_or(1) as f32, 1.0, MAX_TURNS),
        ])?;
        match self.goal {
            Goal::Survive(turns) => within("goal.survive", turns as f32, 1.0, MAX_TURNS)?,
            Goal::Leader => ensure!(
                (self.tanks.iter()).any(|tank| tank.leader && !tank.is_ally()),
                BadValue::new(
                    "goal",
                    "the goal is the leader, so give an enemy `leader = true`"
                )
            ),
            Goal::Destroy | Goal::Demolish(_) => {}
        }
        self.player.check("player")?;
        (self.tanks.iter().enumerate())
            .try_for_each(|(index, tank)| tank.check(&format!("tanks.{index}")))
    }
}

impl Entrant {
    pub fn is_ally(&self) -> bool {
        self.ally || self.vital
    }

    fn check(&self, table: &str) -> Result<()> {
        const MAX_STOCK: f32 = 999.0;
        let most_shots = self.weapons.values().copied().max().unwrap_or(0);
        let numbers = [
            ("facing", self.facing.unwrap_or(0.0), -360.0, 360.0),
            (
                "spread",
                self.spread.unwrap_or(0.0),
                0.0,
                Level::MAX_SIDE_METRES,
            ),
            ("life", self.life.unwrap_or(1.0), 1.0, 1e5),
            ("plate", self.plate, 0.0, 1.0),
            ("weapons", most_shots as f32, 0.0, MAX_STOCK),
            ("fuel", self.fuel, 0.0, MAX_STOCK),
            ("shields", self.shields as f32, 0.0, MAX_STOCK),
            ("repairs", self.repairs as f32, 0.0, MAX_STOCK),
        ];
        (numbers.into_iter()).try_for_each(|(key, value, min, max)| {
            within(&format!("{table}.{key}"), value, min, max)
        })
    }
}

impl Controller {
    /// Anyone but a person.
    pub fn bot_named(name: &str) -> Result<Controller> {
        let bots = || (Controller::ALL.into_iter()).filter(|bot| *bot != Controller::Human);
        let found = bots().find(|bot| bot.name().eq_ignore_ascii_case(name.trim()));
        found.with_context(|| {
            let names = Vec::from_iter(bots().map(Controller::name)).join(", ");
            BadValue::new(
                name,
                format!("there is no skill `{name}`; there are {names}"),
            )
        })
    }
}
