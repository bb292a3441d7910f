//! What a code has to carry besides its puzzle: whatever the maker's packs do to the physics.

use std::collections::BTreeSet;

use anyhow::Result;
use toml::{Table, Value};

use super::compact::{differences, section, without_defaults};
use crate::assets::Assets;
use crate::assets::description::RoomDescription;
use crate::assets::kind::Kind;
use crate::sim::{BlockPlan, Level, MaterialIndex, Puzzle, Rules, Weapon, World};

/// The sections for the numbers, weapons and materials that are not as in the base pack.
pub fn rules(world: &World, puzzle: &Puzzle, base: &Rules) -> Result<String> {
    let rules = &world.rules;
    let tuning = differences(
        Table::try_from(&rules.tuning)?,
        &Table::try_from(&base.tuning)?,
    );
    let mut weapons = Table::new();
    for weapon in &rules.weapons {
        let is_used = puzzle.weapons.contains_key(&weapon.name)
            || puzzle
                .solution
                .iter()
                .any(|shot| shot.weapon == weapon.name);
        if is_used && !base.weapons.contains(weapon) {
            let unnamed = Weapon {
                name: String::new(),
                ..weapon.clone()
            };
            weapons.insert(weapon.name.clone(), without_defaults(&unnamed)?.into());
        }
    }
    let weapons = section("weapons", &weapons);
    let mentions = section("puzzle", &Table::try_from(puzzle)?) + &weapons;
    let in_level = materials_in(&world.level);
    let mut materials = Table::new();
    for material in rules
        .materials
        .iter()
        .filter(|own| !base.materials.contains(own))
    {
        if in_level.contains(&material.index)
            || mentions.contains(&material.name)
            || base.material_named(&material.name).is_ok()
        {
            let mut numbers = Table::try_from(material)?;
            numbers.remove("name");
            materials.insert(material.name.clone(), numbers.into());
        }
    }
    Ok(section("rules", &tuning) + &weapons + &section("materials", &materials))
}

fn materials_in(level: &Level) -> BTreeSet<MaterialIndex> {
    let meshes = (level.movers.iter().map(|mover| &mover.mesh)).chain([&level.mesh]);
    let triangles = meshes.flat_map(|mesh| mesh.triangles().map(|(_, material)| material));
    triangles.chain(level.surfaces).collect()
}

/// A room's own file, with the base pack's textures in place of the maker's.
pub fn room(maker: &mut Assets, base: &Assets, name: &str) -> Option<String> {
    let (_, tree) = maker
        .stack
        .document::<RoomDescription>(Kind::Room, name)
        .ok()?;
    let mut room: Table = tree.read().ok()?;
    for unused in ["title", "description", "music", "blocks", "spawns"] {
        room.remove(unused);
    }
    for (key, value) in &mut room {
        replace_textures(value, key == "surfaces", &|texture| {
            let material = maker.materials().of_texture(texture);
            if base.has_texture(texture) && base.materials().of_texture(texture) == material {
                return None;
            }
            let material = material.unwrap_or(MaterialIndex::STONE);
            base.materials().get(material).texture.clone()
        });
    }
    Some(section("room", &room))
}

fn replace_textures(
    value: &mut Value,
    is_texture: bool,
    stand_in: &dyn Fn(&str) -> Option<String>,
) {
    match value {
        Value::String(name) if is_texture && let Some(other) = stand_in(name) => *name = other,
        Value::Array(items) => {
            (items.iter_mut()).for_each(|item| replace_textures(item, false, stand_in))
        }
        Value::Table(table) => {
            for (key, inner) in table {
                replace_textures(
                    inner,
                    is_texture || key == "texture" || key == "top",
                    stand_in,
                );
            }
        }
        _ => {}
    }
}

/// The last resort, for a room of the maker's own models: its triangles, as a replay has them.
pub fn level(level: &Level) -> Result<String> {
    Ok(section("level", &without_defaults(&physics_of(level))?))
}

/// Without what a puzzle makes no use of.
pub fn physics_of(level: &Level) -> Level {
    Level {
        name: String::new(),
        spawn_areas: Vec::new(),
        blocks: BlockPlan::default(),
        ..level.clone()
    }
}
