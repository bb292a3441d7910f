//! One floor, from its file or from a seed: signs become things for the rules, and tiles a room.

use anyhow::{Context, Result, anyhow, ensure};

use super::description::{DungeonDescription, FloorDescription, LegendEntry, TileObjectName};
use super::map::Map;
use super::masonry::Site;
use super::theme::Theme;
use super::{DungeonTables, dressing, endless, gadgets, lamps};
use crate::assets::description::RoomDescription;
use crate::assets::kind::Kind;
use crate::assets::problem::Problem;
use crate::assets::tree::Tree;
use crate::assets::{Assets, name, printable};
use crate::sim::dungeon::{BlockLook, FloorError, FloorPlan, LockPlan, Prize, TileObject};
use crate::sim::{BlockTraits, MaterialIndex, SimRng};

pub struct Floor {
    pub plan: FloorPlan,
    pub room: RoomDescription,
}

impl DungeonDescription {
    /// With its name. Themes take turns, from a place that the seed chooses.
    pub(super) fn endless_theme(&self, number: u32, seed: u64) -> Result<(&String, &Theme)> {
        let count = self.themes.len().max(1);
        let turn = SimRng::new(seed).below(count) + number as usize;
        (self.themes.iter().nth(turn % count)).context("dungeon.toml has no themes")
    }
}

impl Assets {
    pub(super) fn floor(
        &mut self,
        tables: &DungeonTables,
        number: u32,
        seed: u64,
    ) -> Result<Floor> {
        match self.floor_names().get((number as usize).wrapping_sub(1)) {
            Some(name) => self.designed_floor(tables, name),
            None => self.endless_floor(tables, number, seed),
        }
    }

    fn designed_floor(&mut self, tables: &DungeonTables, name: &str) -> Result<Floor> {
        let (written, tree): (FloorDescription, _) = self.stack.document(Kind::Floor, name)?;
        let themes = &tables.description.themes;
        let theme = themes.get(&written.theme.to_lowercase()).ok_or_else(|| {
            let choices: Vec<&str> = themes.keys().map(String::as_str).collect();
            let advice = name::advice(&written.theme, &choices);
            (tree.place_at(&["theme"]))
                .error(format!("there is no theme `{}`; {advice}", written.theme))
        })?;
        let (shared, packs_own) = (
            &tables.description.legend,
            tables.legend_of(&tree.place.pack),
        );
        let built = Map::parse(&written.map, [&written.legend, &packs_own, shared])
            .and_then(|map| self.build_floor(tables, &map, theme));
        let mut floor = built.map_err(|error| locate_error(error, &written.map, &tree))?;
        (floor.plan.title, floor.plan.hint) = (printable(&written.title), printable(&written.hint));
        floor.plan.ending = printable(&written.ending);
        floor.plan.toughness = written.toughness;
        Ok(floor)
    }

    /// A warning at the ledge that can trap a player, if the floor loads and has one.
    pub(in crate::assets) fn trap_on_floor(&mut self, name: &str) -> Option<Problem> {
        let tables = self.dungeon_tables().ok()?;
        let trap = self.designed_floor(&tables, name).ok()?.plan.find_trap()?;
        let (written, tree): (FloorDescription, _) = self.stack.document(Kind::Floor, name).ok()?;
        Some(Problem {
            is_error: false,
            ..locate_error(trap, &written.map, &tree)
        })
    }

    fn endless_floor(&mut self, tables: &DungeonTables, number: u32, seed: u64) -> Result<Floor> {
        const TOUGHNESS_A_FLOOR: f32 = 0.11;
        let legend = &tables.description.legend;
        let (_, theme) = tables.description.endless_theme(number, seed)?;
        let sketch = endless::sketch(number, seed, &theme.patch);
        let sign = |&name: &&str| {
            let message = || format!("the legend has no entry `{name}`");
            legend
                .get(name)
                .ok_or_else(|| tables.tree.place_of(name).error(message()))
        };
        let map = Map {
            columns: sketch.columns,
            signs: sketch.names.iter().map(sign).collect::<Result<_, _>>()?,
        };
        let mut floor = self.build_floor(tables, &map, theme).map_err(|error| {
            let message = format!(
                "this legend spoils floor {number} of seed {seed}: {}",
                error.reason
            );
            tables.tree.place_at(&["legend"]).error(message)
        })?;
        floor.plan.toughness += TOUGHNESS_A_FLOOR * number as f32;
        Ok(floor)
    }

    fn build_floor(
        &self,
        tables: &DungeonTables,
        map: &Map,
        theme: &Theme,
    ) -> Result<Floor, FloorError> {
        let mut plan = FloorPlan {
            title: printable(&theme.title),
            hint: String::new(),
            ending: String::new(),
            grid: map.grid()?,
            objects: Vec::new(),
            toughness: 1.0,
        };
        for (tile, sign) in map.signs.iter().enumerate() {
            let object = (self.tile_object(tables, sign, theme))
                .map_err(|error| FloorError::at(tile, format!("{:?}: {error}", sign.sign)))?;
            plan.objects.extend(object.map(|object| (tile, object)));
        }
        plan.check()?;
        let site = Site {
            map,
            grid: &plan.grid,
            theme,
        };
        let mut room = site.room();
        room.gadgets = gadgets::on_walls(map, &plan.grid)?;
        lamps::light(&site, &mut room);
        dressing::dress(&site, &mut room);
        Ok(Floor { plan, room })
    }

    fn tile_object(
        &self,
        tables: &DungeonTables,
        sign: &LegendEntry,
        theme: &Theme,
    ) -> Result<Option<TileObject>> {
        let look = |usual: &str| {
            let own = sign.texture.as_deref().filter(|_| sign.tile.is_none());
            let texture = name::bare(own.unwrap_or(usual));
            let material = (self.materials().of_texture(&texture)).unwrap_or(MaterialIndex::STONE);
            BlockLook {
                texture,
                material,
                traits: BlockTraits::PLAIN,
            }
        };
        sign.traits.check("traits")?;
        Ok(Some(match (sign.thing, &sign.weapon, &sign.enemy) {
            (None, None, None) => return Ok(None),
            (Some(thing), None, None) => match thing {
                TileObjectName::Start => TileObject::Start,
                TileObjectName::Exit => TileObject::Exit,
                TileObjectName::Checkpoint => TileObject::Checkpoint,
                TileObjectName::Door => TileObject::Door(look("door")),
                TileObjectName::Blocks => TileObject::Heap(BlockLook {
                    traits: sign.traits,
                    ..look(&theme.blocks)
                }),
                TileObjectName::Gate => TileObject::Gate(look("door")),
                TileObjectName::Lock | TileObjectName::Dare => {
                    TileObject::Lock(lock_plan(tables, sign)?)
                }
                TileObjectName::Spare => TileObject::Prize(Prize::Spare),
                TileObjectName::Upgrade => TileObject::Prize(Prize::Upgrade),
                TileObjectName::Key => TileObject::Prize(Prize::Key),
                TileObjectName::Repair => TileObject::Prize(Prize::Repair),
                TileObjectName::Treasure => TileObject::Prize(Prize::Treasure),
            },
            (None, Some(weapon), None) => {
                let found = tables.rules.weapon_named(&weapon.to_lowercase());
                TileObject::Prize(Prize::Weapon(
                    found.with_context(|| format!("there is no weapon `{weapon}`"))?,
                ))
            }
            (None, None, Some(enemy)) => TileObject::Enemies {
                kind: tables.dungeon_rules.enemy_named(enemy)?,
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

fn lock_plan(tables: &DungeonTables, sign: &LegendEntry) -> Result<LockPlan> {
    const MAX_WAVES: usize = 16;
    const MAX_IN_A_WAVE: usize = 200;
    ensure!(
        sign.waves.len() <= MAX_WAVES,
        "a room may have at most {MAX_WAVES} waves"
    );
    let mut waves = Vec::new();
    for wave in &sign.waves {
        let enemies: usize = wave.values().map(|&count| usize::from(count)).sum();
        ensure!(
            enemies <= MAX_IN_A_WAVE,
            "a wave may have at most {MAX_IN_A_WAVE} enemies, and one has {enemies}"
        );
        let kinds = wave
            .iter()
            .map(|(name, &count)| Ok((tables.dungeon_rules.enemy_named(name)?, count)));
        waves.push(kinds.collect::<Result<_>>()?);
    }
    let prize = sign
        .prize
        .as_ref()
        .map(|name| match name.to_lowercase().as_str() {
            "repair" => Ok(Prize::Repair),
            "treasure" => Ok(Prize::Treasure),
            "spare" => Ok(Prize::Spare),
            "upgrade" => Ok(Prize::Upgrade),
            weapon => (tables.rules.weapon_named(weapon).map(Prize::Weapon)).with_context(|| {
                format!(
                    "there is no prize `{name}`; give repair, treasure, spare, upgrade or a weapon"
                )
            }),
        });
    Ok(LockPlan {
        is_dare: sign.thing == Some(TileObjectName::Dare),
        waves,
        prize: prize.transpose()?,
    })
}

/// A map's rows begin on the line after its key.
fn locate_error(error: FloorError, map: &str, tree: &Tree) -> Problem {
    let (place, columns) = (tree.place_at(&["map"]), Map::columns_in(map));
    match error.tile.zip(place.line) {
        Some((tile, line)) => (place.at_line(line + 1 + tile / columns)).error(format!(
            "column {}: {}",
            tile % columns + 1,
            error.reason
        )),
        None => place.error(error.reason),
    }
}
