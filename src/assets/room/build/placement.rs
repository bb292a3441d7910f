//! Notices parts, lights and areas that lie outside their room, which is nearly always a slip.

use glam::{Vec3, Vec3Swizzles};

use super::Builder;
use crate::assets::bounds_of;
use crate::assets::description::PlacedLight;
use crate::assets::room::Fixture;
use crate::sim::{Area, Level, Tank};

impl Builder<'_> {
    /// Parts may be sunk into the walls, but one that is lost or vast is a slip.
    pub(super) fn check_fit(
        &mut self,
        level: &Level,
        fixture: Option<&Fixture>,
        key: &str,
        index: usize,
    ) {
        const MAX_ROOMS_ACROSS: f32 = 2.0;
        let Some(fixture) = fixture else {
            return;
        };
        let ((min, max), (low, high)) = (level.bounds(), bounds_of(&fixture.surfaces));
        let message = if low.cmpgt(max).any() || high.cmplt(min).any() {
            format!("this is outside the room, which runs from {min} to {max}; move it in")
        } else if (high - low).max_element() > MAX_ROOMS_ACROSS * level.size.max_element() {
            let across = (high - low).max_element();
            format!("this is {across:.0} m across, far larger than the room; scale it down")
        } else {
            return;
        };
        self.warn(self.tree.place_of_item(key, index), message);
    }

    pub(super) fn check_lights(&mut self, level: &Level, lights: &[PlacedLight]) {
        let (min, max) = level.bounds();
        for (index, light) in lights.iter().enumerate() {
            if light.position.distance(light.position.max(min).min(max)) >= light.radius {
                let message = format!(
                    "this light does not reach the room, which runs from {min} to {max}; move it in"
                );
                self.warn(self.tree.place_of_item("lights", index), message);
            }
        }
    }

    /// A marker in a wall would be passed over in silence.
    pub(super) fn check_starts(&mut self, level: &Level, starts: &[Vec3]) {
        let is_lost = |start: &&Vec3| level.open_air_at(start.xz(), Tank::SIZE.y).is_none();
        if let Some(start) = starts.iter().find(is_lost) {
            let message = format!(
                "no tank can stand at the spawn at {start:.1}; move it over the room's ground"
            );
            self.warn(self.tree.place_at(&["meshes"]), message);
        }
    }

    pub(super) fn check_areas(&mut self, level: &Level) {
        let half = level.size.xz() / 2.0;
        let spawns = (level.spawn_areas.iter().enumerate())
            .map(|(index, area)| (area, self.tree.place_of_item("spawns", index)));
        let blocks = (level.blocks.area.iter()).map(|area| (area, self.tree.place_at(&["blocks"])));
        for (Area { min, max }, place) in spawns.chain(blocks) {
            if min.cmpgt(*max).any() {
                self.errors
                    .push(place.error(format!("`min` {min} is beyond `max` {max}; swap them")));
            } else if min.cmpgt(half).any() || max.cmplt(-half).any() {
                let message = format!(
                    "this area is outside the room, which runs from {} to {half}",
                    -half
                );
                self.errors.push(place.error(message));
            }
        }
    }
}
