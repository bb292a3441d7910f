//! What the player has chosen: settings.toml.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::bindings::Bindings;
use super::pacing::LOWEST_SCALE;
use crate::net::Relay;
use crate::render::QualityLevel;
use crate::sim::{Controller, Mode, Player, Setup, World};
use crate::storage::migration::{self, Migrations};
use crate::storage::toml_file::Contents;
use crate::view::aiming::ArcLength;
use crate::view::camera::CameraMode;

pub const LARGEST_INTERFACE_SCALE: u8 = 8;
pub const MAX_NAME_LETTERS: usize = 14;
const MAX_WINDOW_SIDE: usize = 8192;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// Of the first person in every match. Empty gives the usual one.
    pub name: String,
    pub color: PlayerColor,
    /// A tank from the packs, by name. Empty gives the usual one.
    pub tank: String,
    /// Its finish, by name. Empty leaves it as it comes.
    pub look: String,
    pub window_size: (usize, usize),
    pub full_screen: bool,
    /// Real pixels to one of the interface's; 0 follows the window's size.
    pub interface_scale: u8,
    pub quality: QualityLevel,
    /// In percent, like the volumes.
    pub render_scale: u8,
    /// Also lets the quality drop, which it does first.
    pub lower_resolution_when_slow: bool,
    pub chunky_pixels: bool,
    pub shake: bool,
    pub flashes: bool,
    pub master_volume: u8,
    pub effects_volume: u8,
    pub music_volume: u8,
    pub muted: bool,
    pub camera: CameraMode,
    pub aiming_arc: ArcLength,
    pub overhead_map: bool,
    pub kill_replay: bool,
    pub slow_motion: bool,
    pub hints: bool,
    /// Lowest first, by name or path.
    pub packs: Vec<String>,
    /// Empty for the public relays, `none`, or an address.
    pub relay: String,
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: String::new(),
            color: PlayerColor::Orange,
            tank: String::new(),
            look: String::new(),
            window_size: (1280, 720),
            full_screen: false,
            interface_scale: 0,
            quality: QualityLevel::High,
            render_scale: 100,
            lower_resolution_when_slow: true,
            chunky_pixels: false,
            shake: true,
            flashes: true,
            master_volume: 80,
            effects_volume: 100,
            music_volume: 60,
            muted: false,
            camera: CameraMode::Free,
            aiming_arc: ArcLength::Short,
            overhead_map: true,
            kill_replay: true,
            slow_motion: true,
            hints: true,
            packs: Vec::new(),
            relay: String::new(),
            keys: Bindings::default(),
        }
    }
}

impl Settings {
    /// It is checked only here, since a default in place of a slip would contact the public relays.
    pub fn parsed_relay(&self) -> Result<Relay> {
        Relay::parse(&self.relay).context("The Relay setting")
    }

    /// Gives the first person in a match the player's name, colour and tank. Whoever else had that
    /// colour takes the one that this frees.
    pub fn personalised(&self, mut setup: Setup) -> Setup {
        let players = &mut setup.players;
        let Some(own) = players
            .iter()
            .position(|player| player.controller == Controller::Human)
        else {
            return setup;
        };
        if !self.name.trim().is_empty() {
            self.name.trim().clone_into(&mut players[own].name);
        }
        let (freed, wanted) = (players[own].color, self.color.rgb());
        for player in players.iter_mut().filter(|player| player.color == wanted) {
            player.color = freed;
        }
        players[own].color = wanted;
        if !self.tank.is_empty() {
            players[own].tank.get_or_insert_with(|| self.tank.clone());
        }
        if !self.look.is_empty() {
            players[own].look.get_or_insert_with(|| self.look.clone());
        }
        setup
    }

    /// As `personalised`, for a match that has been laid out already.
    pub fn personalised_world(&self, mut world: World) -> World {
        world.setup = self.personalised(Setup::clone(&world.setup)).into();
        world
    }

    /// The player as they appear in any match.
    pub fn own_player(&self) -> Player {
        let alone = Setup::new(Mode::Classic, &[Controller::Human], 0);
        self.personalised(alone).players.swap_remove(0)
    }
}

/// In the order of `Player::COLORS`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PlayerColor {
    Orange,
    SkyBlue,
    Green,
    Red,
    Pink,
    Yellow,
    DeepBlue,
    White,
}

impl PlayerColor {
    pub const ALL: [(PlayerColor, &str); 8] = [
        (Self::Orange, "Orange"),
        (Self::SkyBlue, "Sky blue"),
        (Self::Green, "Green"),
        (Self::Red, "Red"),
        (Self::Pink, "Pink"),
        (Self::Yellow, "Yellow"),
        (Self::DeepBlue, "Deep blue"),
        (Self::White, "White"),
    ];

    pub fn rgb(self) -> [u8; 3] {
        Player::COLORS[self as usize]
    }

    /// With its name on screen.
    pub fn of(rgb: [u8; 3]) -> (PlayerColor, &'static str) {
        Self::ALL
            .into_iter()
            .find(|(color, _)| color.rgb() == rgb)
            .unwrap_or(Self::ALL[0])
    }
}

impl Contents for Settings {
    const MIGRATIONS: Migrations<toml::Table> = migration::SETTINGS;

    fn check(&self) -> Result<()> {
        ensure!(
            self.name.chars().count() <= MAX_NAME_LETTERS && !self.name.contains(char::is_control),
            "it must be one line of at most {MAX_NAME_LETTERS} letters"
        );
        let (width, height) = self.window_size;
        ensure!(
            width.min(height) >= 1 && width.max(height) <= MAX_WINDOW_SIDE,
            "each side must be from 1 to {MAX_WINDOW_SIDE}"
        );
        ensure!(
            self.interface_scale <= LARGEST_INTERFACE_SCALE,
            "it must be from 0 to {LARGEST_INTERFACE_SCALE}"
        );
        let min = (LOWEST_SCALE * 100.0) as u8;
        ensure!(
            (min..=100).contains(&self.render_scale),
            "it must be from {min} to 100"
        );
        let volumes = [self.master_volume, self.effects_volume, self.music_volume];
        ensure!(
            volumes.iter().all(|volume| *volume <= 100),
            "it must be from 0 to 100"
        );
        Ok(())
    }
}
