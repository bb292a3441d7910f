//! Draws projectiles as weapons.toml describes them: a model in a glow, with a light, a trail and
//! a shadow.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};

use super::effects::Effects;
use super::moment::Moment;
use super::render_assets::{Part, RenderAssets, Skin};
use crate::assets::{Assets, WeaponLook};
use crate::render::{Billboard, Light, PointLight, Scene};
use crate::sim::{Course, Projectile, WeaponIndex, World};

const METRES_BETWEEN_PUFFS: f32 = 0.45;

/// With more than this in the air, they would use up the scene's lights.
const MAX_LIT_SHELLS: usize = 8;
const LIGHT_METRES: f32 = 5.5;

/// A shell stops shrinking at this distance, so that it can be followed across the largest room.
const FULL_SIZE_METRES: f32 = 26.0;

/// Shells are lit evenly wherever they fly, so that they read in a dark corner.
const SHELL_LIGHT: [f32; 6] = [1.0, 1.1, 1.5, 0.7, 1.1, 1.0];

/// A model is about a metre long, so rolling it has half that for its radius.
const ROLLING_RADIUS: f32 = 0.45;

pub struct Shells {
    /// One for each of the rules' weapons.
    weapons: Vec<(WeaponLook, Vec<Part>)>,
    tracer: Skin,
    glow: Skin,
}

impl Shells {
    pub fn new(assets: &mut Assets, world: &World, render_assets: &mut RenderAssets) -> Self {
        let weapons = world.rules.weapons.iter().map(|weapon| {
            let look = assets.weapon_looks().get(weapon);
            let model = assets.model(&look.model);
            let surfaces = assets[model].surfaces();
            (look, render_assets.parts(assets, &surfaces))
        });
        Self {
            weapons: weapons.collect(),
            tracer: render_assets.skin(assets, "shell"),
            glow: render_assets.skin(assets, "spark"),
        }
    }

    /// One tick's trails.
    pub fn emit_trails(&self, world: &World, effects: &mut Effects) {
        for projectile in world.projectiles.iter().filter(is_a_tanks) {
            let (look, _) = &self.weapons[projectile.shot.weapon];
            let (from, to) = (projectile.previous_position, projectile.position);
            if projectile.course == Course::Beam {
                effects.streak(from, to, look.color, 0.9);
            }
            let puffs = effects.round_randomly(from.distance(to) / METRES_BETWEEN_PUFFS);
            for puff in 0..puffs {
                let place = from.lerp(to, puff as f32 / puffs as f32) - (to - from);
                effects.start(&look.trail, place, Vec3::Y);
            }
        }
    }

    pub fn explode(
        &self,
        weapon: WeaponIndex,
        position: Vec3,
        normal: Vec3,
        effects: &mut Effects,
    ) {
        for effect in &self.weapons[weapon].0.impact {
            effects.start(effect, position, normal);
        }
    }

    pub fn show(&self, moment: &Moment, scene: &mut Scene) {
        let world = moment.world;
        for (index, projectile) in world.projectiles.iter().filter(is_a_tanks).enumerate() {
            let weapon = projectile.shot.weapon;
            let (look, _) = &self.weapons[weapon];
            let (position, rotation) = pose(projectile, look.spin, moment);
            let scale = self.show_model(weapon, position, rotation, 1.0, moment, scene);
            if projectile.course != Course::Rolling {
                scene.billboards.push(Billboard {
                    position: position + rotation * Vec3::Z * (0.55 * scale),
                    size: 0.45 * scale,
                    texture: self.tracer.at(moment.seconds),
                    color: look.color.lerp(Vec3::ONE, 0.5).extend(1.0),
                    additive: true,
                });
            }
            if index < MAX_LIT_SHELLS {
                // Shells that fly together share one light's strength, or a swarm is lost in its glare.
                let others = world
                    .projectiles
                    .iter()
                    .filter(is_a_tanks)
                    .take(MAX_LIT_SHELLS);
                let gaps = others.map(|other| other.position.distance(projectile.position));
                let sharers: f32 = gaps.map(|gap| (1.0 - gap / LIGHT_METRES).max(0.0)).sum();
                scene.lights.push(PointLight {
                    position,
                    color: look.color * 0.8 / sharers,
                    radius: LIGHT_METRES,
                });
            }
            // The shadow falls straight down, whatever the lamps do, to show where the shell is.
            if let Some(ground) = world.cast_ray(position, position.with_y(-1.0)) {
                let size = Vec3::splat(0.45 + 0.03 * position.distance(ground.position));
                let turn = Quat::from_rotation_arc(Vec3::Y, ground.normal);
                let under = Affine3A::from_scale_rotation_translation(
                    size,
                    turn,
                    ground.position + ground.normal * 0.05,
                );
                scene
                    .instances
                    .push(moment.render_assets.blob_shadow(under, 0.75));
            }
        }
        let pulse = 0.75 + 0.25 * (moment.seconds * 8.0).sin() as f32;
        for limpet in &world.limpets {
            let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, limpet.normal);
            self.show_model(
                limpet.shot.weapon,
                limpet.position,
                rotation,
                pulse,
                moment,
                scene,
            );
        }
    }

    /// Returns the scale at which it was drawn.
    fn show_model(
        &self,
        weapon: WeaponIndex,
        position: Vec3,
        rotation: Quat,
        glow: f32,
        moment: &Moment,
        scene: &mut Scene,
    ) -> f32 {
        let ((look, parts), eye) = (&self.weapons[weapon], moment.camera.position);
        let scale = (position.distance(eye) / FULL_SIZE_METRES).max(1.0);
        let transform =
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position);
        let light = Light::Around(scene.add_light_colors(SHELL_LIGHT.map(Vec3::splat)));
        let instances = parts
            .iter()
            .map(|part| part.layer.on(part.mesh, transform, light, moment.seconds));
        scene.instances.extend(instances);
        // The glow lies behind the model, so that it outlines it and does not wash it out.
        scene.billboards.push(Billboard {
            position: position + (position - eye).normalize_or_zero() * (0.5 * scale),
            size: 2.0 * scale * glow,
            texture: self.glow.at(moment.seconds),
            color: look.color.extend(0.55),
            additive: true,
        });
        scale
    }
}

/// The dungeon draws its enemies' shells itself.
fn is_a_tanks(projectile: &&Projectile) -> bool {
    projectile.shot.enemy.is_none()
}

/// A shell points along its path and spins about it, unless it is rolling.
fn pose(projectile: &Projectile, turns_per_second: f32, moment: &Moment) -> (Vec3, Quat) {
    let position = projectile.position_at(moment.tick_fraction);
    let forward = projectile.velocity.normalize_or(Vec3::NEG_Z);
    let pointing = Quat::from_rotation_y(f32::atan2(-forward.x, -forward.z))
        * Quat::from_rotation_x(forward.y.clamp(-1.0, 1.0).asin());
    if projectile.course == Course::Rolling {
        let rolled = Quat::from_rotation_x(-position.dot(forward) / ROLLING_RADIUS);
        let lift = Vec3::Y * (ROLLING_RADIUS - Projectile::RADIUS);
        return (position + lift, pointing * rolled);
    }
    let turns = (moment.seconds * f64::from(turns_per_second)).fract() as f32;
    (position, pointing * Quat::from_rotation_z(turns * TAU))
}
