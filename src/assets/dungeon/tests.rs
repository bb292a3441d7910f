//! Floors can be walked, and mistakes in them have their line and column.

use std::collections::BTreeSet;

use super::*;
use crate::sim::dungeon::{FloorPlan, Prize, Shape, TileObject};
use crate::sim::{Controller, Mode};

fn first_floor_with(file: &str, text: &str) -> Result<World> {
    let pack = tempfile::tempdir()?;
    std::fs::create_dir(pack.path().join("floors"))?;
    std::fs::write(pack.path().join(file), text)?;
    let mut assets = Assets::load(&[pack.path()])?;
    assets.dungeon(&Setup::new(Mode::Dungeon, &[Controller::Human], 1))
}

/// The map's first row is on line 4.
fn floor_file(map: &str) -> String {
    format!(
        "title = 'T'\ntheme = 'keep'\nmap = '''\n{}\n'''\n",
        map.replace(' ', "\n")
    )
}

/// A walk over the plan that shares no code with `FloorPlan::check`. It opens each door as it comes to it.
fn walks_to_exit(plan: &FloorPlan) -> bool {
    let grid = &plan.grid;
    let thing =
        |tile| (plan.objects.iter()).find_map(|(own, thing)| (*own == tile).then_some(thing));
    let is_door = |tile| matches!(thing(tile), Some(TileObject::Door(_)));
    let mut waiting: Vec<_> = plan
        .tiles_with(|thing| *thing == TileObject::Start)
        .collect();
    let (mut seen, mut doors, mut keys) = (BTreeSet::new(), Vec::new(), 0);
    loop {
        while let Some(tile) = waiting.pop() {
            if !seen.insert(tile) {
                continue;
            }
            match thing(tile) {
                Some(TileObject::Exit) => return true,
                Some(TileObject::Prize(Prize::Key)) => keys += 1,
                _ => {}
            }
            for next in [tile - 1, tile + 1, tile - grid.columns, tile + grid.columns] {
                let is_along = |slope: glam::Vec2| (slope.x != 0.0) == (tile.abs_diff(next) == 1);
                let is_passable = match (grid.tiles[tile].shape, grid.tiles[next].shape) {
                    (_, Shape::Wall)
                    | (Shape::Floor, Shape::Deck)
                    | (Shape::Deck, Shape::Floor) => false,
                    (Shape::Ramp { slope, .. }, _) | (_, Shape::Ramp { slope, .. }) => {
                        is_along(slope)
                    }
                    _ => grid.tiles[next].harm == 0.0,
                };
                match (is_passable, is_door(next) && !is_door(tile)) {
                    (true, true) => doors.push(next),
                    (true, false) => waiting.push(next),
                    _ => {}
                }
            }
        }
        doors.retain(|door| !seen.contains(door));
        if keys == 0 || doors.is_empty() {
            return false;
        }
        keys -= 1;
        waiting.extend(doors.pop());
    }
}

#[test]
fn the_exits_of_200_seeded_floors_are_reachable_without_a_burn() {
    let mut assets = Assets::base();
    let tables = assets.dungeon_tables().unwrap();
    let mut layouts = BTreeSet::new();
    for seed in 0..200 {
        let number = 11 + seed as u32 % 25;
        let Floor { plan, room } = assets.floor(&tables, number, seed).unwrap();
        assert!(walks_to_exit(&plan), "floor {number} of seed {seed}");
        assert_eq!(
            plan.tiles_with(|thing| *thing == TileObject::Checkpoint)
                .count(),
            1
        );
        let is_boss = |thing: &TileObject| matches!(*thing, TileObject::Enemies { kind, .. } if tables.dungeon_rules.enemies[kind].boss);
        assert_eq!(
            plan.tiles_with(is_boss).count(),
            usize::from(number.is_multiple_of(5))
        );
        assert!(room.lights.unwrap().len() <= 80);
        layouts.insert(format!("{:?}", plan.objects));
    }
    assert_eq!(layouts.len(), 200);
}

#[test]
fn a_saved_floor_gets_its_looks_back_from_its_name_alone() {
    let setup = Setup {
        floor: 12,
        ..Setup::new(Mode::Dungeon, &[Controller::Human], 77)
    };
    let mut assets = Assets::base();
    let level = assets.dungeon(&setup).unwrap().level;
    let lights = Assets::base().scenery(&level).lights.clone();
    assert!(lights.iter().any(|light| light.corona > 0.0));
    assert_eq!(lights, assets.scenery(&level).lights);
}

#[test]
fn a_bad_map_is_refused_with_its_line_and_column() {
    for (map, complaint) in [
        (
            "##### #@?X# #####",
            ":5: column 3: '?' is not in the legend",
        ),
        (
            "##### #@.X. #####",
            ":5: column 5: the map's edge must be wall",
        ),
        (
            "##### #@..# #####",
            ":3: a floor needs one exit, and this has 0",
        ),
        (
            "##### #@.X# #.@.# #####",
            ":6: column 3: a floor needs one start",
        ),
        ("##### #@#X# #####", ":5: column 4: no way leads here"),
        ("###### #@.^X# ######", ":5: column 4: no way leads here"),
        (
            "###### #@/^X# ######",
            ":5: column 3: a ramp must be at least two tiles",
        ),
        (
            "###### #@DkX# ######",
            ":5: column 3: a player can come to this door with no key",
        ),
        // The key would do for the east door, but could be wasted on the west one.
        (
            "######### #.D@kDkX# #########",
            ":5: column 6: a player can come to this door with no key",
        ),
        (
            "###### #@.[X# ######",
            ":5: column 4: this lock's room is open to the start",
        ),
        (
            "####### #@G[PX# #######",
            ":5: column 4: this lock's room holds a checkpoint",
        ),
        (
            "####### #@G[]X# #######",
            ":5: column 4: this lock's room holds another lock",
        ),
        (
            "##### #@GX# #####",
            ":5: column 3: this gate is beside no room with a lock",
        ),
        (
            "##(## #@.X# #####",
            ":4: column 3: a portal needs two ends, and '(' has 1",
        ),
        (
            "*#### #@.X# #####",
            ":4: column 1: a gadget must be on a wall that has an open side",
        ),
        ("", ":3: a floor must be from 3 to 96 tiles"),
        (&"#".repeat(97), ":3: a map may be at most 96"),
    ] {
        let error = first_floor_with("floors/00.toml", &floor_file(map)).unwrap_err();
        let expected = format!("floors/00.toml{complaint}");
        assert!(error.to_string().starts_with(&expected), "{map}: {error}");
    }
}

#[test]
fn a_floor_s_own_legend_goes_over_the_shared_one() {
    let legend = "[legend]\nboss = { sign = 'c', enemy = 'warden' }";
    let world = first_floor_with(
        "floors/00.toml",
        &(floor_file("###### #@.cX# ######") + legend),
    )
    .unwrap();
    assert!(world.dungeon.boss().is_some() && world.dungeon.enemies.len() == 1);
}

#[test]
fn bad_numbers_and_names_are_refused_with_their_file_and_line() {
    for (file, text, complaint) in [
        (
            "enemies.toml",
            "[sentry]\n\nradius = 40",
            "enemies.toml:3: ",
        ),
        (
            "enemies.toml",
            "[sentry]\nbrood = { enemy = 'imp', seconds = 1, most = 2 }",
            "enemies.toml:2: ",
        ),
        (
            "enemies.toml",
            "[sentry]\nbrood = { enemy = 'warden', seconds = 1, most = 2 }",
            "enemies.toml:2: ",
        ),
        (
            "enemies.toml",
            "[tortoise]\n\nplating = 3",
            "enemies.toml:3: ",
        ),
        (
            "enemies.toml",
            "[hunter]\n[[hunter.phases]]\nbelow = 0.3\n[[hunter.phases]]\nbelow = 0.6",
            "enemies.toml:5: ",
        ),
        (
            "upgrades.toml",
            "[twin]\n\nadds = { shells = 200 }",
            "upgrades.toml:3: ",
        ),
        (
            "dungeon.toml",
            "[cannon.banking]\nwalls = 1",
            "dungeon.toml:2: ",
        ),
        ("dungeon.toml", "[gun]\nspeed = 0", "dungeon.toml:2: "),
        (
            "floors/00.toml",
            "title = 'T'\ntheme = 'kep'\nmap = ''",
            "floors/00.toml:2: there is no theme `kep`; did you mean `keep`?",
        ),
    ] {
        let error = first_floor_with(file, text).unwrap_err();
        assert!(error.to_string().starts_with(complaint), "{error}");
    }
}

#[test]
fn a_pack_s_sign_keeps_its_meaning_beside_a_base_sign_that_came_later() {
    let pack = tempfile::tempdir().unwrap();
    std::fs::create_dir(pack.path().join("floors")).unwrap();
    let write = |file: &str, text: &str| std::fs::write(pack.path().join(file), text).unwrap();
    // By name, one of these comes before the base pack's entry with its sign, and one after.
    write(
        "dungeon.toml",
        "[legend]\nzombie = { sign = 'h', enemy = 'sentry' }\napparition = { sign = 'G', enemy = 'sentry' }",
    );
    write("floors/00.toml", &floor_file("###### #@hGX# ######"));
    let mut assets = Assets::load(&[pack.path()]).unwrap();
    let mut setup = Setup::new(Mode::Dungeon, &[Controller::Human], 1);
    let own = assets.dungeon(&setup).unwrap().dungeon;
    assert!(
        own.enemies
            .iter()
            .map(|enemy| &own.kind_of(enemy).name)
            .eq(["sentry"; 2])
    );
    setup.floor = 2;
    assert!(!assets.dungeon(&setup).unwrap().dungeon.locks.is_empty());
}
