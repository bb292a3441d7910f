//! What all screens share: assets, settings, sound, the renderer and the state of the keys.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use anyhow::Result;

use super::Profile;
use super::actions::KeyAction;
use super::exports::Exports;
use super::input::Input;
use super::notices::Notices;
use super::previews::Previews;
use super::screens::MatchDraft;
use super::settings::Settings;
use crate::assets::{Assets, discover_packs};
use crate::platform::gamepad::Pads;
use crate::render::Renderer;
use crate::storage::Storage;
use crate::storage::progress::{self, Progress};
use crate::storage::toml_file::{self, Edits};
use crate::ui::{Gesture, Menu, Response, Row};
use crate::view::camera::SafeArea;
use crate::view::soundtrack::{InterfaceSound, Soundtrack, Volumes};

pub struct Context {
    pub assets: Assets,
    pub settings: Settings,
    pub progress: Progress,
    pub storage: Storage,
    pub exports: Exports,
    pub soundtrack: Soundtrack,
    pub renderer: Renderer,
    pub input: Input,
    pub pads: Pads,
    pub notices: Notices,
    pub previews: Previews,
    /// The set-up screen, as it was left.
    pub draft: MatchDraft,
    /// The last frame's size, in real pixels.
    pub screen_size: glam::Vec2,
    /// Goes up whenever the assets change, so that whatever was made from them can be made again.
    pub assets_version: u32,
    /// A pack's files have changed on disk since a match or the editor last took them up.
    pub packs_were_edited: bool,
    /// What the command that opened the window fails with, once it has closed.
    pub failure: Option<anyhow::Error>,
    settings_path: PathBuf,
    settings_edits: Edits<Settings>,
    packs: Vec<String>,
    /// The packs that the game started with, which the swap key comes back to.
    first_packs: Vec<String>,
}

impl Context {
    pub fn new(mut profile: Profile, soundtrack: fn(&mut Assets) -> Soundtrack) -> Self {
        let mut notices = Notices::default();
        for complaint in profile.complaints {
            notices.post(complaint);
        }
        let (width, height) = profile.settings.window_size;
        Self {
            soundtrack: soundtrack(&mut profile.assets),
            assets: profile.assets,
            settings_edits: Edits::since(&profile.settings),
            settings_path: profile.settings_path,
            settings: profile.settings,
            progress: profile.progress,
            storage: profile.storage,
            exports: Exports::default(),
            renderer: Renderer::new(0),
            input: Input::default(),
            pads: Pads::default(),
            notices,
            previews: Previews::default(),
            draft: MatchDraft::default(),
            screen_size: glam::Vec2::new(width as f32, height as f32),
            assets_version: 0,
            packs_were_edited: false,
            failure: None,
            first_packs: profile.packs.clone(),
            packs: profile.packs,
        }
    }

    /// Each frame's chores. Returns whether anything on the screen may have changed.
    pub fn update(&mut self, seconds: f32) -> bool {
        let has_reloaded = self.assets.refresh();
        if has_reloaded {
            self.packs_were_edited = true;
            self.previews.forget();
            self.assets_have_changed();
            self.notices
                .post_state("Pack", "reloaded. Rules and floors wait for a new match.");
        }
        self.notices.advance(seconds);
        for problem in self.assets.take_notices() {
            self.notices.post_pack_problem(problem.to_string());
        }
        for notice in (self.soundtrack.poll().into_iter())
            .chain(self.storage.take_notices())
            .chain(self.exports.take_notice())
        {
            self.notices.post(notice);
        }
        let share = |percent: u8| f32::from(percent) / 100.0;
        self.soundtrack.set_volumes(Volumes {
            master: share(self.settings.master_volume),
            effects: share(self.settings.effects_volume),
            music: share(self.settings.music_volume),
            muted: self.settings.muted,
        });
        self.previews.collect()
            || has_reloaded
            || !self.notices.is_empty()
            || self.exports.is_busy()
    }

    pub fn is_held(&self, action: KeyAction) -> bool {
        let mut keys = self.settings.keys.keys_and_buttons(action);
        keys.any(|key| self.input.is_down(key))
    }

    /// The part of the picture that the HUD leaves free.
    pub fn safe_area(&self) -> SafeArea {
        let aspect = self.screen_size.x / self.screen_size.y;
        SafeArea { aspect }
    }

    /// From -1 to 1, as one or the other is held.
    pub fn axis(&self, less: KeyAction, more: KeyAction) -> f32 {
        f32::from(self.is_held(more)) - f32::from(self.is_held(less))
    }

    /// Passes a gesture to a menu, with the sound that goes with its answer.
    pub fn operate<Id: Copy>(
        &mut self,
        menu: &mut Menu,
        rows: &[Row<Id>],
        gesture: Gesture,
    ) -> Option<Response<Id>> {
        let response = menu.handle(rows, gesture)?;
        self.soundtrack.play(match response {
            Response::Moved => InterfaceSound::Move,
            Response::Picked(..) => InterfaceSound::Select,
            Response::Back => InterfaceSound::Back,
        });
        Some(response)
    }

    /// Shows an error as a notice.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result
            .map_err(|error| self.notices.post(format!("{error:#}")))
            .ok()
    }

    pub fn save_settings(&mut self) {
        if self.settings_edits.look_at(&self.settings) {
            let (edits, path) = (self.settings_edits.clone(), self.settings_path.clone());
            self.storage
                .write_later("The change of settings", path, move |path| {
                    edits.write_to(path)
                });
        }
    }

    pub fn update_progress(&mut self, change: impl FnOnce(&mut Progress)) {
        let before = self.progress.clone();
        change(&mut self.progress);
        if self.progress != before {
            let (ours, path) = (
                self.progress.clone(),
                self.storage.data().join(progress::FILE),
            );
            self.storage
                .write_later("Your progress", path, move |path| {
                    toml_file::amend(
                        path,
                        |stored: Progress| Ok(stored.joined_with(ours.clone())),
                    )
                });
        }
    }

    pub fn toggle_mute(&mut self) {
        self.settings.muted ^= true;
        let state = if self.settings.muted { "off" } else { "on" };
        self.notices.post_state("Sound", state);
    }

    /// The packs in use, lowest first.
    pub fn packs(&self) -> &[String] {
        &self.packs
    }

    /// Returns whether they could be opened; if not, the old ones stay.
    pub fn use_packs(&mut self, packs: Vec<String>) -> bool {
        let swapped = self.assets.swap(&packs);
        if self.report(swapped).is_none() {
            return false;
        }

        self.packs = packs;
        self.assets_have_changed();
        true
    }

    /// Goes round the base game, each pack alone, and what the game started with. It only tries
    /// them on: the settings keep the packs that were chosen in the menu.
    pub fn swap_to_next_pack(&mut self) {
        let mut looks = vec![(Vec::new(), "the base game".to_owned())];
        let working = discover_packs()
            .into_iter()
            .filter(|pack| pack.error.is_none());
        looks.extend(working.map(|pack| (vec![pack.id], pack.title)));
        if looks.iter().all(|(packs, _)| *packs != self.first_packs) {
            looks.push((self.first_packs.clone(), self.first_packs.join(" + ")));
        }
        let current = looks.iter().position(|(packs, _)| *packs == self.packs);
        let (packs, title) =
            looks.swap_remove(current.map_or(0, |index| (index + 1) % looks.len()));
        if self.use_packs(packs) {
            self.notices.post_state("Pack", &title);
        }
    }

    fn assets_have_changed(&mut self) {
        self.soundtrack.reload(&mut self.assets);
        self.notices.drop_pack_problems();
        self.assets_version += 1;
    }
}

/// A different one each time, short enough to read out and type in again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}
