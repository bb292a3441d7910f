//! The glow round a lamp, which fades when something comes between it and the eye.

use glam::Vec3;

use super::moment::Moment;
use super::render_assets::Skin;
use crate::assets::{self};
use crate::render::Billboard;
use crate::sim::Struck;
use crate::view::cutaway::Sides;

pub struct Corona {
    light: assets::Light,
    pub fixed_to: Sides,
    /// From 0 to 1. It follows the lamp's visibility with a lag, as a dazzled eye does.
    strength: f32,
}

impl Corona {
    pub fn new(light: assets::Light, room_size: Vec3) -> Self {
        Self {
            light,
            fixed_to: Sides::holding(room_size, (light.position, light.position)),
            strength: f32::NAN,
        }
    }

    pub fn glow(&mut self, moment: &Moment, skin: &Skin) -> Option<Billboard> {
        const FADE_SECONDS: f32 = 0.15;
        let (lamp, eye) = (self.light.position, moment.camera.position);
        let hit = moment.world.cast_ray(lamp, eye);
        let target = f32::from(hit.is_none_or(|hit| matches!(hit.struck, Struck::Room(_))));
        let step = moment.elapsed / FADE_SECONDS;
        self.strength = match self.strength.is_nan() {
            true => target,
            false => self.strength + (target - self.strength).clamp(-step, step),
        };
        // It is drawn nearer and smaller than it seems, so that its own wall does not cut it.
        let distance = lamp.distance(eye);
        let share = (1.0 - self.light.corona / distance).max(0.3);
        let strength = self.strength * (distance / self.light.corona - 1.0).clamp(0.0, 1.0);
        (strength > 0.0).then(|| Billboard {
            position: eye.lerp(lamp, share),
            size: self.light.corona * share * 1.6,
            texture: skin.at(moment.seconds),
            color: (self.light.color / self.light.color.max_element().max(1.0)).extend(strength),
            additive: true,
        })
    }
}
