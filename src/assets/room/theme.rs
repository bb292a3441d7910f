//! themes.toml: how a plain box is dressed as a place. None of it is solid, so a theme never
//! changes how a puzzle or a match plays.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use crate::assets::tree::Tree;
use crate::assets::tree::bounds::{positive, within};
use crate::assets::{Assets, name};
use crate::sim::Side;

pub const THEMES_FILE: &str = "themes.toml";

/// Each name is a texture's, and what has none is left out.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Theme {
    pub floor: Option<String>,
    pub ceiling: Option<String>,
    pub walls: Option<String>,
    pub skirting: Option<String>,
    pub cornice: Option<String>,
    pub piers: Option<String>,
    pub beams: Option<String>,
    pub sconces: Option<String>,
    pub lamps: Option<String>,
    pub medallion: Option<String>,
    /// They take turns, from each end of a wall to its middle.
    pub hangings: Vec<Hanging>,
    #[serde(deserialize_with = "within::<0, 8, _, _>")]
    pub sconce_color: Option<Vec3>,
    #[serde(deserialize_with = "within::<0, 8, _, _>")]
    pub lamp_color: Option<Vec3>,
    #[serde(deserialize_with = "within::<0, 2, _, _>")]
    pub ambient: Option<Vec3>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Hanging {
    pub texture: String,
    #[serde(deserialize_with = "positive::<100, _, _>")]
    pub width: f32,
    #[serde(deserialize_with = "positive::<100, _, _>")]
    pub height: f32,
    /// It stands on the floor, as a door does.
    #[serde(default)]
    pub standing: bool,
}

impl Hanging {
    /// Made smaller, if it must be, to fit within this width and height.
    pub(super) fn size_within(&self, space: Vec2) -> Vec2 {
        let size = Vec2::new(self.width, self.height);
        size * (space / size).min_element().min(1.0)
    }
}

impl Theme {
    pub(super) fn texture_of(&self, side: Side) -> Option<&str> {
        match side {
            Side::Floor => self.floor.as_deref(),
            Side::Ceiling => self.ceiling.as_deref(),
            _ => self.walls.as_deref(),
        }
    }
}

impl Assets {
    /// By the alphabet.
    pub fn theme_names(&self) -> Vec<String> {
        let mut names = Vec::from_iter(self.tables.themes.keys().cloned());
        names.sort();
        names
    }

    pub(super) fn theme(&self, name: &str) -> Option<&Theme> {
        self.tables.themes.get(&name::bare(name))
    }

    /// A theme is only looks, so one that no pack has is only a warning.
    pub(in crate::assets) fn expect_theme(&mut self, theme: &str, file: &Tree) {
        if !theme.is_empty() && self.theme(theme).is_none() {
            let advice = name::advice(theme, &self.theme_names());
            let message = format!("{THEMES_FILE} has no theme `{theme}`; {advice}");
            (self.stack.notices).add(file.place_at(&["theme"]).warning(message));
        }
    }
}
