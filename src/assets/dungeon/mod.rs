//! The dungeon's data. One map gives two things that agree tile for tile: a plan for the rules,
//! and a room like any other for shells to bounce in and for the eye.
//!
//! ```text
//! floors/*.toml, or endless.rs -> map -> FloorPlan
//!                                     -> masonry, lamps -> RoomDescription -> Level, Scenery
//! ```

mod description;
mod endless;
mod lamps;
mod map;
mod masonry;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};

use super::description::RoomDescription;
use super::pack::Kind;
use super::problem::Problem;
use super::rules::locate;
use super::tables::Tree;
use super::{Assets, name, printable};
use crate::sim::dungeon::{DungeonRules, Flaw, FloorPlan, Prize, Skin, Thing};
use crate::sim::{Dice, MaterialIndex, Rules, Setup, World};
use description::{DungeonDescription, FloorDescription, Sign, Theme, ThingName};
use map::Map;
use masonry::Site;

const DUNGEON_FILE: &str = "dungeon.toml";
const ENEMIES_FILE: &str = "enemies.toml";

/// What every floor draws on.
struct Common {
    description: DungeonDescription,
    tree: Tree,
    rules: Arc<Rules>,
    dungeon_rules: Arc<DungeonRules>,
}

struct Floor {
    plan: FloorPlan,
    room: RoomDescription,
}

impl Assets {
    /// The designed floors, in the order in which they are played. Endless ones follow.
    pub fn floor_names(&self) -> Vec<String> {
        self.stack.names(Kind::Floor)
    }

    /// The start of the floor that `setup` names.
    pub fn dungeon(&mut self, setup: &Setup) -> Result<World> {
        setup.check()?;
        let common = self.common()?;
        let Floor { plan, room } = self.floor(&common, setup.floor, setup.seed)?;
        let level = (self.described_room(&level_name(setup.floor, setup.seed), &room)?).level;
        World::on_floor(level, &common.rules, common.dungeon_rules, &plan, setup)
    }

    /// The room of the floor that a level was named after, so that a save or a replay has its looks.
    pub(super) fn floor_room(&mut self, level_name: &str) -> Option<RoomDescription> {
        let (number, seed) = level_name.strip_prefix("floor ")?.split_once(" of seed ")?;
        let common = self.common().ok()?;
        Some(
            self.floor(&common, number.parse().ok()?, seed.parse().ok()?)
                .ok()?
                .room,
        )
    }

    fn common(&mut self) -> Result<Common> {
        let (description, tree): (DungeonDescription, _) = self.table(DUNGEON_FILE)?;
        let (enemies, enemies_tree) = self.table(ENEMIES_FILE)?;
        let dungeon_rules = DungeonRules {
            tank: description.tank,
            gun: description.gun,
            cannon: description.cannon,
            prizes: description.prizes,
            enemies: DungeonRules::name_enemies(enemies),
        };
        dungeon_rules.check().map_err(|error| {
            let is_enemy = error.to_string().starts_with(ENEMIES_FILE);
            locate(error, if is_enemy { &enemies_tree } else { &tree })
        })?;
        for kind in dungeon_rules
            .enemies
            .iter()
            .filter(|kind| !self.stack.has(Kind::Model, &name::bare(&kind.model)))
            .collect::<Vec<_>>()
        {
            let message = self.missing(Kind::Model, &kind.model);
            (self.stack.notices)
                .add_once(message, || enemies_tree.place_at(&[&kind.name, "model"]));
        }
        Ok(Common {
            description,
            tree,
            rules: self.rules()?,
            dungeon_rules: Arc::new(dungeon_rules),
        })
    }

    fn floor(&mut self, common: &Common, number: u32, seed: u64) -> Result<Floor> {
        match self.floor_names().get((number as usize).wrapping_sub(1)) {
            Some(name) => self.designed_floor(common, name),
            None => self.endless_floor(common, number, seed),
        }
    }

    fn designed_floor(&mut self, common: &Common, name: &str) -> Result<Floor> {
        let (written, tree): (FloorDescription, _) = self.stack.document(Kind::Floor, name)?;
        let themes = &common.description.themes;
        let theme = themes.get(&written.theme.to_lowercase()).ok_or_else(|| {
            let choices: Vec<&str> = themes.keys().map(String::as_str).collect();
            let advice = name::advice(&written.theme, &choices);
            (tree.place_at(&["theme"]))
                .error(format!("there is no theme `{}`; {advice}", written.theme))
        })?;
        let built = Map::parse(&written.map, [&written.legend, &common.description.legend])
            .and_then(|map| self.build_floor(common, &map, theme));
        let mut floor = built.map_err(|flaw| place_flaw(flaw, &written.map, &tree))?;
        (floor.plan.title, floor.plan.hint) = (printable(&written.title), printable(&written.hint));
        floor.plan.toughness = written.toughness;
        Ok(floor)
    }

    fn endless_floor(&mut self, common: &Common, number: u32, seed: u64) -> Result<Floor> {
        const TOUGHNESS_A_FLOOR: f32 = 0.04;
        let DungeonDescription { themes, legend, .. } = &common.description;
        // Themes take turns, from a place that the seed chooses.
        let turn = Dice::new(seed).below(themes.len().max(1)) + number as usize;
        let theme = (themes.values().nth(turn % themes.len().max(1)))
            .context("dungeon.toml has no themes")?;
        let sketch = endless::sketch(number, &mut Dice::stream(seed, number.into()));
        let sign = |&name: &&str| {
            let name = if name == endless::PATCH {
                &theme.patch
            } else {
                name
            };
            let message = || format!("the legend has no entry `{name}`");
            legend
                .get(name)
                .ok_or_else(|| common.tree.place_of(name).error(message()))
        };
        let map = Map {
            columns: sketch.columns,
            signs: sketch.names.iter().map(sign).collect::<Result<_, _>>()?,
        };
        let mut floor = self.build_floor(common, &map, theme).map_err(|flaw| {
            let message = format!(
                "this legend spoils floor {number} of seed {seed}: {}",
                flaw.reason
            );
            common.tree.place_at(&["legend"]).error(message)
        })?;
        let depth = number.saturating_sub(self.floor_names().len() as u32);
        floor.plan.toughness += TOUGHNESS_A_FLOOR * depth as f32;
        Ok(floor)
    }

    fn build_floor(&self, common: &Common, map: &Map, theme: &Theme) -> Result<Floor, Flaw> {
        let mut plan = FloorPlan {
            title: printable(&theme.title),
            hint: String::new(),
            grid: map.grid()?,
            things: Vec::new(),
            toughness: 1.0,
        };
        for (tile, sign) in map.signs.iter().enumerate() {
            let thing = self.thing(common, sign, theme);
            let thing =
                thing.map_err(|error| Flaw::at(tile, format!("{:?}: {error}", sign.sign)))?;
            plan.things.extend(thing.map(|thing| (tile, thing)));
        }
        plan.check()?;
        let room = Site {
            map,
            grid: &plan.grid,
            theme,
        }
        .room();
        Ok(Floor { plan, room })
    }

    fn thing(&self, common: &Common, sign: &Sign, theme: &Theme) -> Result<Option<Thing>> {
        let skin = |usual: &str| {
            let own = sign.texture.as_deref().filter(|_| sign.tile.is_none());
            let texture = name::bare(own.unwrap_or(usual));
            let material = (self.materials().of_texture(&texture)).unwrap_or(MaterialIndex::STONE);
            Skin { texture, material }
        };
        Ok(Some(match (sign.thing, &sign.weapon, &sign.enemy) {
            (None, None, None) => return Ok(None),
            (Some(thing), None, None) => match thing {
                ThingName::Start => Thing::Start,
                ThingName::Exit => Thing::Exit,
                ThingName::Checkpoint => Thing::Checkpoint,
                ThingName::Door => Thing::Door(skin("door")),
                ThingName::Blocks => Thing::Heap(skin(&theme.blocks)),
                ThingName::Key => Thing::Prize(Prize::Key),
                ThingName::Repair => Thing::Prize(Prize::Repair),
                ThingName::Treasure => Thing::Prize(Prize::Treasure),
            },
            (None, Some(weapon), None) => {
                let found = common.rules.weapon_named(&weapon.to_lowercase());
                Thing::Prize(Prize::Weapon(
                    found.with_context(|| format!("there is no weapon `{weapon}`"))?,
                ))
            }
            (None, None, Some(enemy)) => Thing::Enemies {
                kind: common.dungeon_rules.enemy_named(enemy)?,
                count: sign.count as u8,
            },
            _ => {
                return Err(anyhow!(
                    "give a sign only one of `thing`, `weapon` and `enemy`"
                ));
            }
        }))
    }
}

fn level_name(number: u32, seed: u64) -> String {
    format!("floor {number} of seed {seed}")
}

/// A map's rows begin on the line after its key.
fn place_flaw(flaw: Flaw, map: &str, tree: &Tree) -> Problem {
    let (place, columns) = (tree.place_at(&["map"]), Map::columns_in(map));
    match flaw.tile.zip(place.line) {
        Some((tile, line)) => (place.at_line(line + 1 + tile / columns)).error(format!(
            "column {}: {}",
            tile % columns + 1,
            flaw.reason
        )),
        None => place.error(flaw.reason),
    }
}
