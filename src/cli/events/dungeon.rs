//! The dungeon's own events as JSON.

use serde_json::{Value, json};

use super::point;
use crate::sim::World;
use crate::sim::dungeon::{DungeonEvent, Prize};

pub fn describe(world: &World, event: DungeonEvent) -> Option<(&'static str, Value)> {
    Some(match event {
        DungeonEvent::EnemyDestroyed {
            kind,
            tank,
            position,
            score,
            is_banked,
        } => (
            "enemy_destroyed",
            json!({
                "enemy": world.dungeon.rules.enemies[kind].name, "by": tank,
                "position": point(position), "score": score, "banked": is_banked,
            }),
        ),
        DungeonEvent::PickedUp {
            tank,
            prize,
            position,
        } => {
            let item = match prize {
                Prize::Key => "key",
                Prize::Repair => "repair",
                Prize::Treasure => "treasure",
                Prize::Weapon(weapon) => &world.rules.weapons[weapon].name,
            };
            (
                "pickup",
                json!({ "tank": tank, "item": item, "position": point(position) }),
            )
        }
        DungeonEvent::DoorOpened { tank, position } => {
            ("door", json!({ "tank": tank, "position": point(position) }))
        }
        DungeonEvent::CheckpointReached { tank, position } => (
            "checkpoint",
            json!({ "tank": tank, "position": point(position) }),
        ),
        DungeonEvent::TankReturned { tank } => (
            "tank_returned",
            json!({ "tank": tank, "spares": world.dungeon.spares }),
        ),
        DungeonEvent::ExitReached { tank, .. } => (
            "exit",
            json!({ "tank": tank, "floor": world.setup.floor, "score": world.dungeon.score }),
        ),
        _ => return None,
    })
}
