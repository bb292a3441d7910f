//! What gadgets, doors, blocks with traits and armour do, as JSON.

use glam::Vec3;
use serde_json::{Value, json};

use super::point;
use crate::sim::{Reaction, World};

pub fn describe(world: &World, reaction: Reaction, position: Vec3) -> (&'static str, Value) {
    let mut details = match reaction {
        Reaction::Bumped { bumper } => json!({ "bumper": bumper }),
        Reaction::EnteredPortal { portal, .. } | Reaction::LeftPortal { portal, .. } => {
            json!({ "portal": portal })
        }
        Reaction::Switched { switch, is_on } => {
            json!({ "switch": world.gadgets().switches[switch].name, "on": is_on })
        }
        Reaction::DoorStarted { mover } | Reaction::DoorStopped { mover } => {
            json!({ "switch": world.level.movers[mover].motion.switch })
        }
        Reaction::BlockCracked { hits_left } => json!({ "hits_left": hits_left }),
        Reaction::PlateHeld { tank } => json!({ "plate": tank }),
        Reaction::BlockExploded | Reaction::ArmourHeld => json!({}),
    };
    details["position"] = point(position);
    (reaction.name(), details)
}
