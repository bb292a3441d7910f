//! What the player has chosen: settings.toml.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::bindings::Bindings;
use super::pacing::LOWEST_SCALE;
use crate::render::QualityLevel;
use crate::storage::migration::{self, Migrations};
use crate::storage::toml_file::Contents;
use crate::view::aiming::ArcLength;
use crate::view::camera::CameraMode;

pub const LARGEST_INTERFACE_SCALE: u8 = 8;
const MAX_WINDOW_SIDE: usize = 8192;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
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
    pub hints: bool,
    /// Lowest first, by name or path.
    pub packs: Vec<String>,
    pub keys: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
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
            hints: true,
            packs: Vec::new(),
            keys: Bindings::default(),
        }
    }
}

impl Contents for Settings {
    const MIGRATIONS: Migrations<toml::Table> = migration::SETTINGS;

    fn check(&self) -> Result<()> {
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
