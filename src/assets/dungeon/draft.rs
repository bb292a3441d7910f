//! What the editor asks of the dungeon's data: a draft as a world, a floor as text, and the legend.

use anyhow::{Context, Result};

use super::description::{LegendEntry, TileName};
use super::theme::Theme;
use super::{DungeonTables, endless};
use crate::assets::kind::Kind;
use crate::assets::problem::Place;
use crate::assets::tree::Tree;
use crate::assets::{Assets, DRAFT, name, text};
use crate::sim::{Controller, Mode, Setup, World};

/// An entry of a legend, with what it takes to offer it and to draw it.
#[derive(Clone, Debug, Default)]
pub struct Sign {
    pub sign: char,
    pub name: String,
    pub texture: Option<String>,
    pub model: Option<String>,
    pub weapon: Option<String>,
    pub is_enemy: bool,
    /// It is a tile, and not a thing that stands on one.
    pub is_ground: bool,
    pub is_wall: bool,
    pub is_ramp: bool,
    /// Things that are next to it in a row stand on its like.
    pub bears_things: bool,
    /// It is a wall with something set in it or on it, which its picture shows.
    pub is_fitting: bool,
    /// It is a door or blocks.
    pub is_solid: bool,
    pub is_start: bool,
    /// A floor has exactly one.
    pub is_unique: bool,
    /// Its picture alone does not tell it from another.
    pub needs_letter: bool,
}

impl Assets {
    pub fn draft_dungeon(&mut self) -> Result<World> {
        let place = self.floor_names().iter().position(|name| name == DRAFT);
        let setup = Setup {
            floor: 1 + place.context("no floor is being edited")? as u32,
            ..Setup::new(Mode::Dungeon, &[Controller::Human], 1)
        };
        let world = self.dungeon(&setup)?;
        let trap = self.trap_on_floor(DRAFT);
        self.stack.notices.extend(trap);
        Ok(world)
    }

    pub fn floor_themes(&mut self) -> Vec<String> {
        let tables = self.dungeon_tables();
        tables.map_or(Vec::new(), |it| it.description.themes.into_keys().collect())
    }

    /// A floor's name and its file. An endless floor has none, and is written out as one.
    pub fn floor_source(&mut self, number: u32, seed: u64) -> Result<(String, String)> {
        if let Some(name) = self.floor_names().get((number as usize).wrapping_sub(1)) {
            return Ok((name.clone(), self.source(Kind::Floor, name)?));
        }
        let description = self.dungeon_tables()?.description;
        let (theme_name, theme) = description.endless_theme(number, seed)?;
        let sketch = endless::sketch(number, seed, &theme.patch);
        let sign = |&name: &&str| description.legend.get(name).map_or('#', |entry| entry.sign);
        let row = |names: &[&str]| String::from_iter(names.iter().map(sign).chain(['\n']));
        let map = String::from_iter(sketch.names.chunks(sketch.columns).map(row));
        let [title, theme] = [&theme.title, theme_name].map(|it| toml::Value::from(it.as_str()));
        let text = format!("title = {title}\ntheme = {theme}\nmap = '''\n{map}'''\n");
        Ok((format!("floor_{number}"), text))
    }

    /// The signs that a floor may use, in the order of the files: the shared ones, then its own.
    /// Entries that cannot be read are left out.
    pub fn floor_legend(&mut self, floor: &str) -> Vec<Sign> {
        let Ok(tables) = self.dungeon_tables() else {
            return Vec::new();
        };
        let floor = Tree::parse(&text::tidied(floor), &Place::nowhere(DRAFT)).unwrap_or_default();
        let themes = &tables.description.themes;
        let named = text_of(&floor, "theme").and_then(|name| themes.get(&name.to_lowercase()));
        let Some(theme) = named.or(themes.values().next()) else {
            return Vec::new();
        };
        let mut signs: Vec<Sign> = Vec::new();
        let legends = [&tables.tree, &floor]
            .into_iter()
            .filter_map(|it| it.get("legend"));
        for (name, written) in legends.flat_map(Tree::entries) {
            let Ok(entry) = written.read::<LegendEntry>() else {
                continue;
            };
            signs.retain(|earlier| earlier.sign != entry.sign);
            let mut sign = self.sign(&tables, theme, &entry, written);
            let looks = |it: &Sign| {
                (
                    it.texture.clone(),
                    it.model.clone(),
                    it.weapon.clone(),
                    it.is_solid,
                )
            };
            sign.needs_letter = signs.iter().any(|earlier| looks(earlier) == looks(&sign));
            sign.name.clone_from(name);
            signs.push(sign);
        }
        signs
    }

    /// A thing looks like the model or the texture that has its name.
    fn sign(
        &self,
        tables: &DungeonTables,
        theme: &Theme,
        entry: &LegendEntry,
        written: &Tree,
    ) -> Sign {
        let (thing, gadget) = (text_of(written, "thing"), text_of(written, "gadget"));
        let is_solid = matches!(thing, Some("door" | "gate" | "blocks"));
        let usual = match (entry.tile, thing) {
            (Some(TileName::Wall), _) => Some(gadget.unwrap_or(&theme.walls)),
            (Some(TileName::Deck | TileName::Ramp), _) => Some(&*theme.deck),
            (Some(_), _) => Some(&*theme.floor),
            (None, Some("blocks")) => Some(&*theme.blocks),
            (None, Some("gate")) => Some("grate"),
            (None, thing) => thing.filter(|thing| self.has_texture(thing)),
        };
        let enemies = &tables.dungeon_rules.enemies;
        let enemy = entry
            .enemy
            .as_ref()
            .and_then(|name| tables.dungeon_rules.enemy_named(name).ok());
        let model = enemy
            .map(|kind| &*enemies[kind].model)
            .or(thing)
            .map(name::bare);
        Sign {
            sign: entry.sign,
            texture: entry.texture.as_deref().or(usual).map(name::bare),
            model: model.filter(|model| self.stack.has(Kind::Model, model)),
            weapon: entry.weapon.as_ref().map(|name| name.to_lowercase()),
            is_enemy: entry.enemy.is_some(),
            is_ground: entry.tile.is_some(),
            is_wall: entry.tile == Some(TileName::Wall),
            is_ramp: entry.tile == Some(TileName::Ramp),
            bears_things: matches!(entry.tile, Some(TileName::Floor | TileName::Deck))
                && entry.harm == 0.0,
            is_fitting: gadget.is_some(),
            is_solid,
            is_start: thing == Some("start"),
            is_unique: matches!(thing, Some("start" | "exit")),
            ..Sign::default()
        }
    }
}

fn text_of<'a>(table: &'a Tree, key: &str) -> Option<&'a str> {
    Some(table.get(key)?.texts().first()?.1)
}
