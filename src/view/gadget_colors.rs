//! The colour of each gadget, in the room and on the map. The two ends of a portal share one, and so
//! do the switches of one name and their doors.

use glam::Vec3;

use crate::sim::{GadgetKey, World};

const BUMPER_COLOR: Vec3 = Vec3::new(1.0, 0.55, 0.12);
const PORTAL_COLORS: [Vec3; 4] = [
    Vec3::new(0.25, 0.75, 1.0),
    Vec3::new(1.0, 0.35, 0.85),
    Vec3::new(0.45, 1.0, 0.6),
    Vec3::new(1.0, 0.95, 0.8),
];
const SWITCH_COLORS: [Vec3; 4] = [
    Vec3::new(0.4, 1.0, 0.3),
    Vec3::new(1.0, 0.9, 0.2),
    Vec3::new(0.4, 0.6, 1.0),
    Vec3::new(1.0, 0.45, 0.45),
];

pub fn gadget_color(world: &World, key: GadgetKey) -> Vec3 {
    match key {
        GadgetKey::Bumper(_) => BUMPER_COLOR,
        GadgetKey::Portal { index, .. } => PORTAL_COLORS[index % PORTAL_COLORS.len()],
        GadgetKey::Switch(switch) => SWITCH_COLORS[circuit(world, switch) % SWITCH_COLORS.len()],
    }
}

/// The first switch that has the same name.
pub fn circuit(world: &World, switch: usize) -> usize {
    let switches = &world.gadgets().switches;
    (switches.iter())
        .position(|other| other.name == switches[switch].name)
        .unwrap_or(switch)
}
