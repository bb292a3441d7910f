//! The dungeon's data. One map gives two things that agree tile for tile: a plan for the rules,
//! and a room like any other for shells to bounce in and for the eye.
//!
//! ```text
//! floors/*.toml, or endless.rs -> map -> FloorPlan
//!                                     -> masonry, lamps, dressing -> RoomDescription -> Level, Scenery
//! ```

mod description;
mod draft;
mod dressing;
mod endless;
mod floor;
mod gadgets;
mod lamps;
mod map;
mod masonry;
#[cfg(test)]
mod tests;
mod theme;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use description::{DungeonDescription, Legend};
pub use draft::Sign;
use floor::Floor;
use glam::Vec3;

use super::description::RoomDescription;
use super::kind::Kind;
use super::pack::Pack;
use super::tree::Tree;
use super::{Assets, name};
use crate::sim::dungeon::{DungeonRules, Upgrade};
use crate::sim::{DataFile, Rules, Setup, World};

const DUNGEON_FILE: &str = "dungeon.toml";
const ENEMIES_FILE: &str = "enemies.toml";
const UPGRADES_FILE: &str = "upgrades.toml";

/// What every floor draws on.
struct DungeonTables {
    description: DungeonDescription,
    tree: Tree,
    rules: Arc<Rules>,
    dungeon_rules: Arc<DungeonRules>,
}

impl DungeonTables {
    /// The entries of the shared legend that one pack wrote. Its own floors prefer them, so that
    /// they keep their meaning when another pack, or a later release, uses the same sign.
    fn legend_of(&self, pack: &str) -> Legend {
        let mut legend = self.description.legend.clone();
        legend.retain(|name, _| *self.tree.place_at(&["legend", name, "sign"]).pack == *pack);
        legend
    }
}

impl Assets {
    /// The designed floors, in the order in which they are played. Endless ones follow.
    pub fn floor_names(&self) -> Vec<String> {
        self.stack.names(Kind::Floor)
    }

    /// The start of the floor that `setup` names.
    pub fn dungeon(&mut self, setup: &Setup) -> Result<World> {
        setup.check()?;
        let tables = self.dungeon_tables()?;
        let Floor { plan, room } = self.floor(&tables, setup.floor, setup.seed)?;
        let level = (self.described_room(&level_name(setup.floor, setup.seed), &room)?).level;
        World::on_floor(level, &tables.rules, tables.dungeon_rules, &plan, setup)
    }

    /// The room of the floor that a level was named after, so that a save or a replay has its looks.
    pub(super) fn floor_room(&mut self, level_name: &str) -> Option<RoomDescription> {
        let (number, seed) = level_name.strip_prefix("floor ")?.split_once(" of seed ")?;
        let tables = self.dungeon_tables().ok()?;
        let floor = self.floor(&tables, number.parse().ok()?, seed.parse().ok()?);
        Some(floor.ok()?.room)
    }

    /// The model that turns with an enemy's cannon, if its body has one.
    pub fn turret_of(&self, body: &str) -> Option<String> {
        let turret = format!("{}_turret", name::bare(body));
        // A pack that brings its own body must not get the turret of a pack below it.
        let mut packs = self.stack.packs.iter().rev();
        let has = |pack: &Pack, name: &str| pack.asset(Kind::Model, name).is_some();
        let top = packs.find(|pack| has(pack, &name::bare(body)) || has(pack, &turret))?;
        has(top, &turret).then_some(turret)
    }

    /// For each kind of enemy, the colour that the packs give it, if any.
    pub fn enemy_colors(&mut self, rules: &DungeonRules) -> Vec<Option<Vec3>> {
        let table = self.table::<DungeonDescription>(DUNGEON_FILE);
        let outlines = table.map(|(table, _)| table.outlines).unwrap_or_default();
        let named = |name: &str| Some(outlines.get(&name::bare(name))?.0);
        let kinds = rules.enemies.iter();
        kinds
            .map(|kind| named(&kind.name).or_else(|| named(&kind.model)))
            .collect()
    }

    fn dungeon_tables(&mut self) -> Result<DungeonTables> {
        let (description, tree): (DungeonDescription, _) = self.table(DUNGEON_FILE)?;
        let (enemies, enemies_tree) = self.table(ENEMIES_FILE)?;
        let (upgrades, upgrades_tree): (BTreeMap<String, Upgrade>, _) =
            self.table(UPGRADES_FILE)?;
        let dungeon_rules = DungeonRules {
            tank: description.tank,
            gun: description.gun,
            cannon: description.cannon,
            prizes: description.prizes,
            enemies: DungeonRules::name_enemies(enemies),
            upgrades: Vec::from_iter(
                upgrades
                    .into_iter()
                    .map(|(name, upgrade)| Upgrade { name, ..upgrade }),
            ),
        };
        dungeon_rules.check().map_err(|error| {
            let tree = match error.downcast_ref() {
                Some(DataFile::Enemies) => &enemies_tree,
                Some(DataFile::Upgrades) => &upgrades_tree,
                _ => &tree,
            };
            tree.locate(error)
        })?;
        for kind in &dungeon_rules.enemies {
            if self.stack.has(Kind::Model, &name::bare(&kind.model)) {
                continue;
            }
            let message = self.missing_message(Kind::Model, &kind.model);
            (self.stack.notices)
                .add_once(message, || enemies_tree.place_at(&[&kind.name, "model"]));
        }
        for (theme_name, theme) in &description.themes {
            for (key, model) in theme.props.all() {
                if !self.stack.has(Kind::Model, &name::bare(model)) {
                    let message = self.missing_message(Kind::Model, model);
                    let place = || tree.place_at(&["themes", theme_name, "props", key]);
                    self.stack.notices.add_once(message, place);
                }
            }
        }
        Ok(DungeonTables {
            description,
            tree,
            rules: self.rules()?,
            dungeon_rules: Arc::new(dungeon_rules),
        })
    }
}

fn level_name(number: u32, seed: u64) -> String {
    format!("floor {number} of seed {seed}")
}
