//! Billboards with a life of their own: thrown, slowed, grown and faded as their recipe says.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{FloatExt, Vec3, Vec4};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::render_assets::Skin;
use crate::assets::{self, ParticleBlend};
use crate::render::{Billboard, Camera, Scene};

const MAX_PARTICLES: usize = 6000;

/// The share of its speed that debris keeps when it meets the ground or a wall.
const REBOUND: f32 = 0.35;

const MAX_BILLBOARDS_IN_A_STREAK: f32 = 10.0;
const FLASH_SECONDS: f32 = 0.36;
const SWAYS_A_SECOND: f32 = 0.55;

/// A particle fades out between these distances from the camera, counted in its own sizes. Nearer
/// ones would blind the player, and cost a whole screen of blending each.
const FADE_SIZES: [f32; 2] = [0.55, 1.1];

pub struct Recipe {
    pub settings: assets::Particles,
    pub skin: Skin,
}

/// Where a burst happens.
#[derive(Clone, Copy)]
pub struct Origin {
    pub position: Vec3,
    pub normal: Vec3,
    /// The room's light there.
    pub light: Vec3,
    /// The height that debris falls to.
    pub ground: f32,
}

struct Particle {
    recipe: Arc<Recipe>,
    position: Vec3,
    velocity: Vec3,
    age: f32,
    life: f32,
    tint: Vec3,
    ground: f32,
    sway_phase: f32,
}

#[derive(Default)]
pub struct Particles {
    alive: Vec<Particle>,
}

/// Evenly, within an angle of a unit axis.
pub fn direction_within(random: &mut Xoshiro256PlusPlus, axis: Vec3, degrees: f32) -> Vec3 {
    let along = 1.0 - random.random::<f32>() * (1.0 - degrees.to_radians().cos());
    let (sin, cos) = (random.random::<f32>() * TAU).sin_cos();
    let (one, other) = axis.any_orthonormal_pair();
    axis * along + (one * sin + other * cos) * (1.0 - along * along).max(0.0).sqrt()
}

fn between([from, to]: [f32; 2], share: f32) -> f32 {
    from.lerp(to, share)
}

impl Particles {
    pub fn clear(&mut self) {
        self.alive.clear();
    }

    pub fn burst(
        &mut self,
        recipe: &Arc<Recipe>,
        origin: &Origin,
        random: &mut Xoshiro256PlusPlus,
    ) {
        let settings = &recipe.settings;
        let glows =
            settings.self_lit || recipe.skin.self_lit || settings.blend == ParticleBlend::Add;
        for _ in 0..(settings.count as usize).min(MAX_PARTICLES - self.alive.len()) {
            let offset = direction_within(random, Vec3::Y, 180.0)
                * settings.radius
                * random.random::<f32>().cbrt();
            self.alive.push(Particle {
                recipe: recipe.clone(),
                position: origin.position + offset,
                velocity: direction_within(random, origin.normal, settings.spread)
                    * between(settings.speed, random.random()),
                age: 0.0,
                life: between(settings.life, random.random()),
                tint: if glows { Vec3::ONE } else { origin.light },
                ground: origin.ground,
                sway_phase: random.random::<f32>() * TAU,
            });
        }
    }

    /// One that stands still and glows in a colour.
    pub fn place(&mut self, recipe: &Arc<Recipe>, position: Vec3, tint: Vec3, life: f32) {
        if self.alive.len() < MAX_PARTICLES {
            self.alive.push(Particle {
                recipe: recipe.clone(),
                position,
                velocity: Vec3::ZERO,
                age: 0.0,
                life,
                tint,
                ground: 0.0,
                sway_phase: 0.0,
            });
        }
    }

    pub fn advance(&mut self, seconds: f32, (min, max): (Vec3, Vec3)) {
        self.alive.retain_mut(|particle| {
            let settings = &particle.recipe.settings;
            particle.velocity /= 1.0 + settings.drag * seconds;
            particle.velocity.y -= settings.gravity * seconds;
            let free = particle.position + particle.velocity * seconds;
            particle.position = free.max(min.with_y(particle.ground + 0.05)).min(max);
            if free != particle.position {
                let stopped = free.cmpne(particle.position);
                let keep = if settings.gravity > 0.0 { REBOUND } else { 1.0 };
                particle.velocity = Vec3::select(
                    stopped,
                    particle.velocity * -REBOUND,
                    particle.velocity * keep.sqrt(),
                );
            }
            particle.age += seconds;
            particle.age < particle.life
        });
    }

    /// `flash_strength` scales the particles that are large, bright and brief.
    pub fn show(&self, camera: &Camera, flash_strength: f32, scene: &mut Scene) {
        let forward = camera.forward();
        for particle in self
            .alive
            .iter()
            .filter(|particle| particle.age < particle.life)
        {
            let Recipe { settings, skin } = &*particle.recipe;
            let share = particle.age / particle.life;
            let size = between(settings.size, share);
            let mut position = particle.position;
            if settings.sway > 0.0 {
                let (sin, cos) =
                    (particle.sway_phase + particle.age * SWAYS_A_SECOND * TAU).sin_cos();
                position += Vec3::new(sin, 0.0, cos) * (settings.sway * particle.age.min(1.0));
            }
            let depth = (position - camera.position).dot(forward);
            let clear = ((depth / size - FADE_SIZES[0]) / (FADE_SIZES[1] - FADE_SIZES[0])).min(1.0);
            if clear <= 0.0 || clear.is_nan() {
                continue;
            }
            let color = match settings.end_color {
                Some(end) => settings.color.lerp(end, share),
                None => settings.color * Vec4::ONE.with_w((3.0 - 3.0 * share).min(1.0)),
            };
            let is_flash =
                settings.blend == ParticleBlend::Add && particle.life < FLASH_SECONDS && size > 1.0;
            let color = color
                * particle
                    .tint
                    .extend(clear * if is_flash { flash_strength } else { 1.0 });

            // A flat square would cut into the surface that it was born on, so it is drawn from
            // nearer, as the front of a ball would be.
            let nearer = 1.0 - 0.45 * size / depth;
            let tail = particle.velocity * -settings.streak.min(particle.age);
            let count =
                (2.0 * tail.length() / size).clamp(1.0, MAX_BILLBOARDS_IN_A_STREAK) as usize;
            scene.billboards.extend((0..count).map(|step| {
                let behind = step as f32 / count as f32;
                Billboard {
                    position: camera.position.lerp(position + tail * behind, nearer),
                    size: size * nearer,
                    texture: skin.through(share),
                    color: color.with_w(color.w * (1.0 - 0.7 * behind)),
                    additive: settings.blend == ParticleBlend::Add,
                }
            }));
        }
    }
}
