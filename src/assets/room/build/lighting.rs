//! A room's light: what its file and its models give, or else a sun or plain lamps.

use glam::Vec3;

use super::markers::Markers;
use super::{Builder, row};
use crate::assets::description::{PlacedLight, RoomDescription};
use crate::assets::limits;
use crate::assets::room::{Light, Sun, plain};
use crate::sim::Level;

/// The ambient light of a room with no roof.
const DAYLIGHT: Vec3 = Vec3::new(0.36, 0.4, 0.5);

pub struct Lighting {
    pub lights: Vec<Light>,
    pub ambient: Vec3,
    pub sun: Option<Sun>,
}

impl Lighting {
    /// `markers` holds the file's own lights too.
    pub fn of(room: &RoomDescription, level: &Level, markers: Markers, is_roofless: bool) -> Self {
        let is_unlit = room.lights.is_none() && markers.lights.is_empty();
        let sun = (room.sun.or(markers.sun)).or((is_unlit && is_roofless).then(Sun::default));
        // No sun gets through a mesh's roof.
        let is_sunlit = sun.is_some() && (room.size.is_some() || is_roofless);
        let ambient = if is_roofless {
            DAYLIGHT
        } else {
            plain::AMBIENT
        };
        Self {
            lights: match is_unlit && !is_sunlit {
                true => plain::lights(level),
                false => markers.lights,
            },
            ambient: room.ambient.unwrap_or(ambient),
            sun,
        }
    }
}

impl Builder<'_> {
    pub(super) fn lights(&mut self, placed: &[PlacedLight]) -> Vec<Light> {
        let count: u64 = placed.iter().map(|light| u64::from(light.copies)).sum();
        if !self.accept(self.tree.place_at(&["lights"]), limits::LIGHTS.check(count)) {
            return Vec::new();
        }
        let copies = |light: &PlacedLight| -> Vec<Light> {
            let at = |position| Light {
                position,
                color: light.color,
                intensity: light.intensity,
                radius: light.radius,
                corona: light.corona,
                softness: light.softness,
            };
            row(light.position, light.copies, light.step)
                .map(at)
                .collect()
        };
        placed.iter().flat_map(copies).collect()
    }
}
