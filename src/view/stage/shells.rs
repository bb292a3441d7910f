//! Draws projectiles, each with a glow, a light, a trail and a shadow.

use glam::{Affine3A, Quat, Vec3};

use super::Moment;
use super::effects::Effects;
use super::render_assets::{RenderAssets, Skin};
use crate::assets::Assets;
use crate::render::{Billboard, PointLight, Scene};
use crate::sim::{Behaviour, Course, WeaponIndex, World};

const METRES_BETWEEN_PUFFS: f32 = 0.45;

/// With more than this in the air, they would use up the scene's lights.
const MAX_LIT_SHELLS: usize = 8;

pub struct Shells {
    ball: Skin,
    glow: Skin,
}

/// Each kind of weapon glows in a colour of its own.
fn color_of(world: &World, weapon: WeaponIndex) -> Vec3 {
    Vec3::from(match world.rules.weapons[weapon].behaviour {
        Behaviour::Shell {} => [1.0, 0.65, 0.25],
        Behaviour::Banker { .. } => [1.0, 0.9, 0.2],
        Behaviour::Splitter { .. } => [1.0, 0.4, 0.8],
        Behaviour::Limpet { .. } => [0.4, 1.0, 0.3],
        Behaviour::PlumbBob { .. } => [0.7, 0.5, 1.0],
        Behaviour::Bowler { .. } => [0.9, 0.9, 0.9],
        Behaviour::Drill { .. } => [0.7, 0.8, 0.9],
        Behaviour::Arc { .. } => [0.35, 0.6, 1.0],
        Behaviour::Ember { .. } => [1.0, 0.25, 0.08],
        Behaviour::Resonator { .. } => [0.3, 1.0, 0.9],
        Behaviour::Prism { .. } => [1.0, 0.35, 0.45],
        Behaviour::Mason { .. } => [0.9, 0.75, 0.5],
    })
}

/// One tick's trails.
pub fn emit_trails(world: &World, effects: &mut Effects) {
    for projectile in &world.projectiles {
        let (from, to) = (projectile.previous_position, projectile.position);
        if projectile.course == Course::Beam {
            effects.streak(from, to, color_of(world, projectile.shot.weapon), 0.9);
            continue;
        }
        let puffs = effects.round_randomly(from.distance(to) / METRES_BETWEEN_PUFFS);
        for puff in 0..puffs {
            effects.start(
                "shell_trail",
                from.lerp(to, puff as f32 / puffs as f32) - (to - from),
                Vec3::Y,
            );
        }
    }
}

impl Shells {
    pub fn new(assets: &mut Assets, render_assets: &mut RenderAssets) -> Self {
        Self {
            ball: render_assets.skin(assets, "shell"),
            glow: render_assets.skin(assets, "spark"),
        }
    }

    pub fn show(&self, moment: &Moment, render_assets: &RenderAssets, scene: &mut Scene) {
        let world = moment.world;
        for (index, projectile) in world.projectiles.iter().enumerate() {
            let position = projectile.position_at(moment.tick_fraction);
            let color = color_of(world, projectile.shot.weapon);
            self.show_glow(moment, position, color, 1.0, scene);
            if index < MAX_LIT_SHELLS {
                scene.lights.push(PointLight {
                    position,
                    color: color * 0.8,
                    radius: 5.5,
                });
            }
            // Straight down, whatever the lamps do: it is there to tell the player where the shell is.
            if let Some(ground) = world.cast_ray(position, position.with_y(-1.0)) {
                let size = Vec3::splat(0.45 + 0.03 * position.distance(ground.position));
                let turn = Quat::from_rotation_arc(Vec3::Y, ground.normal);
                let under = Affine3A::from_scale_rotation_translation(
                    size,
                    turn,
                    ground.position + ground.normal * 0.05,
                );
                scene.instances.push(render_assets.blob_shadow(under, 0.75));
            }
        }
        let blink = 0.75 + 0.25 * (moment.seconds * 8.0).sin() as f32;
        for limpet in &world.limpets {
            let color = color_of(world, limpet.shot.weapon);
            self.show_glow(
                moment,
                limpet.position + limpet.normal * 0.3,
                color,
                blink,
                scene,
            );
        }
    }

    fn show_glow(
        &self,
        moment: &Moment,
        position: Vec3,
        color: Vec3,
        scale: f32,
        scene: &mut Scene,
    ) {
        // Far off, it stops shrinking, so that it can be followed across the largest room.
        let size = scale * (0.016 * position.distance(moment.camera.position)).max(0.7);
        for (skin, size, color) in [
            (&self.glow, 2.4 * size, color.extend(0.55)),
            (&self.ball, size, color.lerp(Vec3::ONE, 0.7).extend(1.0)),
        ] {
            scene.billboards.push(Billboard {
                position,
                size,
                texture: skin.at(moment.seconds),
                color,
                additive: true,
            });
        }
    }
}
