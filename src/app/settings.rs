//! What the player has chosen, and what they have achieved: settings.toml and progress.toml.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::actions::Bindings;
use super::kept::Contents;
use super::pacing::LOWEST_SCALE;
use crate::view::aiming::ArcLength;
use crate::view::camera::CameraMode;

pub const LARGEST_INTERFACE_SCALE: u8 = 8;
pub const MOST_STARS: u8 = 3;
const LONGEST_WINDOW_SIDE: usize = 8192;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    pub window_size: (usize, usize),
    pub full_screen: bool,
    /// Real pixels to one of the interface's; 0 follows the window's size.
    pub interface_scale: u8,
    /// In percent, like the volumes.
    pub render_scale: u8,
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
    fn check(&self) -> Result<()> {
        let (width, height) = self.window_size;
        ensure!(
            width.min(height) >= 1 && width.max(height) <= LONGEST_WINDOW_SIDE,
            "each side must be from 1 to {LONGEST_WINDOW_SIDE}"
        );
        ensure!(
            self.interface_scale <= LARGEST_INTERFACE_SCALE,
            "it must be from 0 to {LARGEST_INTERFACE_SCALE}"
        );
        let least = (LOWEST_SCALE * 100.0) as u8;
        ensure!(
            (least..=100).contains(&self.render_scale),
            "it must be from {least} to 100"
        );
        let volumes = [self.master_volume, self.effects_volume, self.music_volume];
        ensure!(
            volumes.iter().all(|volume| *volume <= 100),
            "it must be from 0 to 100"
        );
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Progress {
    /// Hints that the player has followed, which are not shown again.
    pub learned: BTreeSet<String>,
    /// The best result of each solved puzzle, by its name.
    pub stars: BTreeMap<String, u8>,
    pub dungeon: super::screens::BestScores,
}

impl Contents for Progress {
    fn check(&self) -> Result<()> {
        ensure!(
            self.stars.values().all(|stars| *stars <= MOST_STARS),
            "it must be from 0 to {MOST_STARS}"
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::app::actions::Action;
    use crate::app::kept::Kept;
    use crate::platform::input::Key;

    fn load(text: &str) -> (Kept<Settings>, Vec<String>, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        fs::write(&path, text).unwrap();
        let (settings, complaints) = Kept::load(path);
        (settings, complaints, folder)
    }

    fn saved_text() -> (Settings, String) {
        let (mut settings, _, folder) = load("");
        settings.window_size = (800, 600);
        settings.keys.rebind(Action::Fire, Key::Char('é'));
        settings.save().unwrap();
        let text = fs::read_to_string(folder.path().join("settings.toml")).unwrap();
        (settings.clone(), text)
    }

    #[test]
    fn what_is_saved_comes_back() {
        let (saved, text) = saved_text();
        let (loaded, complaints, _) = load(&text);
        assert!(text.starts_with("format = 1\n"));
        assert_eq!((&*loaded, complaints), (&saved, vec![]));
    }

    #[test]
    fn each_mistake_costs_one_value_and_the_file_is_set_aside() {
        let text = "shake = false\nmuted = yes\nmaster_volume = 300\nmusic_volume = 101\n\
                    hint = false\n[keys]\nfire = [\"Spacebar\"]\nraise = \"z\"\n";
        let (mut settings, complaints, folder) = load(text);
        let mut expected = Settings {
            shake: false,
            ..Settings::default()
        };
        expected.keys.set_keys(Action::Raise, vec![Key::Char('z')]);
        assert_eq!(*settings, expected);
        for culprit in [
            "line 2",
            "master_volume",
            "music_volume",
            "hint",
            "Spacebar",
        ] {
            let names_it = |complaint: &String| complaint.contains(culprit);
            assert!(complaints.iter().any(names_it), "{complaints:?}");
        }
        settings.muted = true;
        settings.save().unwrap();
        let aside = folder.path().join("settings.damaged-1.toml");
        assert_eq!(fs::read_to_string(aside).unwrap(), text);
    }

    #[test]
    fn a_file_cut_off_anywhere_keeps_its_whole_lines() {
        let (_, text) = saved_text();
        let second_line_end = text.match_indices('\n').nth(1).unwrap().0;
        for (end, _) in text.char_indices().skip(second_line_end).step_by(37) {
            assert_eq!(load(&text[..end]).0.window_size, (800, 600));
        }
    }

    #[test]
    fn a_newer_file_is_refused_by_name_and_left_alone() {
        let text = "format = 2\nshake = false\n";
        let (mut settings, complaints, folder) = load(text);
        assert!(settings.shake);
        assert!(complaints[0].starts_with("settings.toml: format 2"));
        settings.muted = true;
        settings.save().unwrap();
        let after = fs::read_to_string(folder.path().join("settings.toml"));
        assert_eq!(after.unwrap(), text);
    }

    #[test]
    fn two_games_keep_each_others_stars() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Kept::<Progress>::load(folder.path().join("progress.toml")).0;
        for (mut game, puzzle) in [(open(), "one"), (open(), "two")] {
            let earn = |progress: &mut Progress| _ = progress.stars.insert(puzzle.into(), 3);
            game.update(earn).unwrap();
        }
        assert_eq!(open().stars.len(), 2);
    }
}
