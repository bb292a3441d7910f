//! The lamps, the sun and the starting places that a room's models bring with them.

use glam::Vec3;

use super::Builder;
use super::solids::placements;
use crate::assets::description::{PlacedLight, RoomDescription};
use crate::assets::kind::Kind;
use crate::assets::model::{LightKind, ModelLight};
use crate::assets::room::{Light, Sun};
use crate::assets::{limits, name};

/// An empty whose name starts with this is a starting place.
const SPAWN_PREFIX: &str = "spawn";

#[derive(Default)]
pub struct Markers {
    pub lights: Vec<Light>,
    pub sun: Option<Sun>,
    /// In the order of their names.
    pub starts: Vec<Vec3>,
}

impl Builder<'_> {
    /// `by_default` is for the meshes that do not say whether theirs count.
    pub(super) fn markers(&mut self, room: &RoomDescription, by_default: bool) -> Markers {
        let mut markers = Markers::default();
        for (index, placed) in room.meshes.iter().enumerate() {
            let is_wanted = placed.lights_and_spawns.unwrap_or(by_default);
            if !is_wanted
                || !self
                    .assets
                    .stack
                    .has(Kind::Model, &name::bare(&placed.model))
            {
                continue;
            }
            let key = self.assets.model(&placed.model);
            let model = self.assets[key].clone();
            let is_spawn = |name: &str| name.to_lowercase().starts_with(SPAWN_PREFIX);
            let mut spawns = Vec::from_iter(model.empties().filter(|node| is_spawn(&node.name)));
            // So that `spawn2` comes before `spawn10`.
            spawns.sort_by_key(|node| (node.name.len(), node.name.to_lowercase()));

            let (copies, place) = (
                placed.copies as usize,
                self.tree.place_of_item("meshes", index),
            );
            let lights = limits::LIGHTS.check(markers.lights.len() + model.lights.len() * copies);
            let starts = limits::ROOM_PARTS.check(markers.starts.len() + spawns.len() * copies);
            if !self.accept(place, lights.and(starts)) {
                break;
            }
            for transform in placements(placed) {
                let at = |point: Vec3| transform.transform_point3(point);
                (markers.starts).extend(
                    spawns
                        .iter()
                        .map(|node| at(node.transform.translation.into())),
                );
                for light in &model.lights {
                    if light.kind == LightKind::Directional {
                        let direction = transform.transform_vector3(light.direction);
                        markers.sun = Some(sun(light, direction));
                    } else {
                        let scale = placed.scale.abs().max_element();
                        markers.lights.push(lamp(light, at(light.position), scale));
                    }
                }
            }
        }
        markers
    }
}

/// The game's lamps fade out at a radius, so a light's strength becomes its reach. Blender's
/// 1,000 W, which it exports as 54,000 candela, reaches 25 m. A spot shines all round.
fn lamp(light: &ModelLight, position: Vec3, scale: f32) -> Light {
    const METRES_PER_ROOT_CANDELA: f32 = 0.107;
    let reach = light.intensity.max(0.0).sqrt() * METRES_PER_ROOT_CANDELA * scale;
    let radius = light
        .range
        .map_or(reach.clamp(10.0, 60.0), |range| range * scale);
    Light {
        position,
        color: light.color,
        intensity: 1.4,
        radius: radius.clamp(1.0, 4000.0),
        corona: 1.5,
        softness: PlacedLight::at(position).softness,
    }
}

/// Exporters disagree on a sun's strength by a factor of 683, so only its way and colour are taken.
fn sun(light: &ModelLight, direction: Vec3) -> Sun {
    Sun {
        direction: direction.normalize_or(Vec3::NEG_Y),
        color: light.color,
        ..Sun::default()
    }
}
