//! The dungeon's own events as JSON.

use serde_json::{Value, json};

use super::point;
use crate::sim::World;
use crate::sim::dungeon::{DungeonEvent, Prize};

pub fn describe(world: &World, event: DungeonEvent) -> Option<(&'static str, Value)> {
    let rules = &world.dungeon.rules;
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
                "enemy": rules.enemies[kind].name, "by": tank,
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
                Prize::Spare => "spare",
                Prize::Upgrade => "upgrade",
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
        DungeonEvent::RunWon => (
            "ending",
            json!({ "floor": world.setup.floor, "score": world.dungeon.score }),
        ),
        DungeonEvent::EnemyFired { kind, position, .. } => (
            "enemy_fire",
            json!({ "enemy": rules.enemies[kind].name, "position": point(position) }),
        ),
        DungeonEvent::Crashed { kind, position } => (
            "enemy_crash",
            json!({ "enemy": rules.enemies[kind].name, "position": point(position) }),
        ),
        DungeonEvent::WoundUp {
            kind,
            attack,
            position,
        } => (
            "enemy_windup",
            json!({ "enemy": rules.enemies[kind].name, "attack": attack, "position": point(position) }),
        ),
        DungeonEvent::PhaseBegan { kind, phase, .. } => (
            "boss_phase",
            json!({ "enemy": rules.enemies[kind].name, "phase": phase + 1 }),
        ),
        DungeonEvent::RoomLocked { position } => {
            ("room_locked", json!({ "position": point(position) }))
        }
        DungeonEvent::WaveBegan { wave, position } => {
            ("wave", json!({ "wave": wave, "position": point(position) }))
        }
        DungeonEvent::RoomCleared { position } => {
            ("room_cleared", json!({ "position": point(position) }))
        }
        DungeonEvent::Upgraded { tank, upgrade } => (
            "upgrade",
            json!({ "tank": tank, "upgrade": rules.upgrades[upgrade].name }),
        ),
        DungeonEvent::Recalled { tank } => (
            "recall",
            json!({ "tank": tank, "position": point(world.tanks[tank].position) }),
        ),
        DungeonEvent::Overheated { tank } => ("overheat", json!({ "tank": tank })),
        _ => return None,
    })
}
