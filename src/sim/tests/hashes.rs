//! The rules revision, and the hash of the whole state.

use serde_json::Value;

use super::*;
use crate::fixtures::{self, ROOKIE};

fn state_hash(world: &World) -> u64 {
    StateHasher::default().hash(world)
}

#[test]
fn a_new_world_has_the_newest_revision_and_one_stored_without_any_has_the_first() {
    let mut stored = serde_json::to_value(firing_range(Mode::Classic)).unwrap();
    assert_eq!(stored["revision"], 2);
    stored.as_object_mut().unwrap().remove("revision");
    let old: World = serde_json::from_value(stored.clone()).unwrap();
    assert_eq!(old.revision, Revision::FIRST);
    assert_eq!(serde_json::to_value(old).unwrap(), stored);
}

#[test]
fn an_unknown_revision_is_refused() {
    let mut world = firing_range(Mode::Classic);
    for (revision, is_known) in [(0, false), (1, true), (2, true), (3, false)] {
        world.revision = Revision(revision);
        assert_eq!(world.check().is_ok(), is_known, "{revision}");
    }
}

#[test]
fn a_dungeon_run_keeps_its_revision_from_floor_to_floor() {
    let mut next = fixtures::world(Mode::Dungeon, &[ROOKIE], 1);
    let before = World {
        revision: Revision::FIRST,
        ..next.clone()
    };
    next.carry_on_from(&before);
    assert_eq!(next.revision, Revision::FIRST);
}

/// The JSON pointers of the numbers, flags and strings in a value. The first item of a long list
/// stands for the rest.
fn leaves(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, field)| leaves(field, format!("{path}/{key}"), found)),
        Value::Array(items) => {
            let count = if items.len() > 6 { 1 } else { items.len() };
            (0..count).for_each(|index| leaves(&items[index], format!("{path}/{index}"), found));
        }
        Value::Null => {}
        _ => found.push(path),
    }
}

#[test]
fn the_state_hash_changes_with_every_stored_field() {
    let mut level = Level::empty(HALL);
    level
        .movers
        .push(mover(vec3(-15.0, 8.0, 0.0), Vec3::ONE, Motion::default()));
    let mut battle = staged(Mode::Tournament, level, &[[0.0, 10.0], [19.0, 13.0]]);
    battle.put("wood", [0.0, 1.0, 0.0]);
    battle.play_shot("ember", LEVEL);
    battle.play_shot("limpet", aim(80.0, 0.0, 60.0));
    battle.act(0, Action::Fire);
    assert!(
        !battle.fires.is_empty() && !battle.limpets.is_empty() && !battle.projectiles.is_empty()
    );

    for world in [battle, fixtures::world(Mode::Dungeon, &[ROOKIE], 1)] {
        let stored = serde_json::to_value((&world, &world.level, &world.rules)).unwrap();
        let read = |stored: &Value| {
            let (world, level, rules) = serde::Deserialize::deserialize(stored).ok()?;
            Some(state_hash(&World {
                level,
                rules,
                ..world
            }))
        };
        let original = state_hash(&world);
        assert_eq!(read(&stored), Some(original));
        let mut paths = Vec::new();
        leaves(&stored, String::new(), &mut paths);
        let (mut edited, mut tried) = (stored.clone(), 0);
        for path in &paths {
            let leaf = stored.pointer(path).unwrap();
            *edited.pointer_mut(path).unwrap() = match leaf {
                Value::Bool(flag) => (!flag).into(),
                Value::String(text) => format!("{text}x").into(),
                _ if leaf.is_u64() => (leaf.as_u64().unwrap() ^ 2).into(),
                _ => (leaf.as_f64().unwrap() + 0.5).into(),
            };
            // The misspelt name of a variant does not read at all.
            if let Some(hash) = read(&edited) {
                assert_ne!(hash, original, "{path}");
                tried += 1;
            }
            *edited.pointer_mut(path).unwrap() = leaf.clone();
        }
        assert!(tried * 10 > paths.len() * 9, "{tried} of {}", paths.len());
    }
}

#[test]
fn a_kept_hasher_notices_a_new_level_but_not_the_sign_of_zero() {
    let (mut world, mut hasher) = (firing_range(Mode::Classic), StateHasher::default());
    let original = hasher.hash(&world);
    world.wind.x = -0.0;
    assert_eq!(hasher.hash(&world), original);
    Arc::make_mut(&mut world.level).size.y += 1.0;
    assert_ne!(hasher.hash(&world), original);
    assert_eq!(hasher.hash(&world), state_hash(&world));
}
